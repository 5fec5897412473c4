import { defineConfig } from 'vitest/config';
import { grammars } from './scripts/grammars.mjs';

const project = (name, include, exclude = []) => ({
  plugins: [grammars()],
  test: { name, include, exclude, testTimeout: 300_000, hookTimeout: 300_000 },
});

export default defineConfig({
  test: {
    projects: [
      project('unit', ['test/**/*.test.ts'], ['test/browser/**', 'test/install/**']),
      project('browser', ['test/browser/*.test.ts']),
      project('install', ['test/install/*.test.ts']),
    ],
  },
});
