import { defineConfig } from 'vitest/config';

const project = (name, include, exclude = []) => ({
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
