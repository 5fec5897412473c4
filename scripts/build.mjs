// Builds dist/. With --types, it also writes the library's declarations.
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';
import { grammars } from './grammars.mjs';
import { listInto, noticesOf } from './notices.mjs';

rmSync('dist', { recursive: true, force: true });

const libraries = { node: [], main: [], worker: [] };

const forBrowsers = (name) => ({
  input: `src/report/browser/${name}.ts`,
  platform: 'browser',
  plugins: [grammars(), listInto(libraries[name])],
  resolve: { alias: { 'csv-stringify/sync': 'csv-stringify/browser/esm/sync' } },
  output: {
    file: `dist/browser/${name}.js`,
    format: 'iife',
    minify: true,
    codeSplitting: false,
    comments: { legal: true },
  },
});

await Promise.all([
  // Libraries are bundled too: Node takes far longer over their thousand small files than over a few large ones.
  // Chunks sit beside the entry points, so that a path from any of them to the browser's files or the starters holds.
  build({
    input: {
      cli: 'src/cli/main.ts',
      index: 'src/index.ts',
      simulator: 'src/node/simulator.ts',
      painter: 'src/node/painter.ts',
      workbook: 'src/node/workbook.ts',
    },
    platform: 'node',
    plugins: [grammars(), listInto(libraries.node)],
    // These find files of their own at run time, or load them only when needed.
    external: ['piscina', 'open', 'whatwg-encoding', 'canvas'],
    resolve: { mainFields: ['module', 'main'] },
    output: { dir: 'dist', comments: { legal: true, jsdoc: false, annotation: false } },
  }),
  build(forBrowsers('main')),
  build(forBrowsers('worker')),
]);
// A page carries its worker packed, at under half the size.
writeFileSync(
  'dist/browser/worker.txt',
  gzipSync(readFileSync('dist/browser/worker.js'), { level: 9 }).toString('base64'),
);
rmSync('dist/browser/worker.js');
copyFileSync('src/report/browser/style.css', 'dist/browser/style.css');
writeFileSync('dist/NOTICES.txt', noticesOf(Object.values(libraries).flat()));
writeFileSync('dist/browser/static-notices.txt', noticesOf(libraries.main));
writeFileSync('dist/browser/live-notices.txt', noticesOf([...libraries.main, ...libraries.worker]));
chmodSync('dist/cli.js', 0o755);

if (process.argv.includes('--types')) {
  const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
  execFileSync(process.execPath, [tsc], { stdio: 'inherit' });
}
