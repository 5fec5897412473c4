// Builds dist/. With --types, it also writes the library's declarations.
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });

await Promise.all([
  // Chunks sit beside the entry points, so that a path from any of them to the browser's files or the starters holds.
  build({
    entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts', thread: 'src/node/thread.ts' },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    // Libraries are bundled too: Node takes far longer over their thousand small files than over a few large ones.
    // These find files of their own at run time, so they stay outside.
    external: ['piscina', 'open', 'write-file-atomic'],
    mainFields: ['module', 'main'],
    banner: { js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);" },
  }),
  build({
    entryPoints: ['src/report/browser/main.ts', 'src/report/browser/worker.ts', 'src/report/browser/style.css'],
    outdir: 'dist/browser',
    bundle: true,
    minify: true,
    target: 'es2023',
    alias: { 'csv-stringify/sync': 'csv-stringify/browser/esm/sync' },
    external: ['crypto'],
  }),
]);
chmodSync('dist/cli.js', 0o755);

if (process.argv.includes('--types')) {
  const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
  execFileSync(process.execPath, [tsc], { stdio: 'inherit' });
}
