import { defineConfig } from 'vitest/config';
import { softwareAdapter } from './scripts/browser.js';

// The test processes inherit these, and the native library reads them as a process starts.
Object.assign(process.env, softwareAdapter());

/** They replace a module or a global, or load a native library. */
const APART = ['test/runtime/dropped.test.ts', 'test/notebook/shelf.test.ts', 'test/webgpu/*.test.ts'];

export default defineConfig({
  test: {
    testTimeout: 180_000,
    // By default one core is left idle, which on two doubles the time.
    maxWorkers: '100%',
    projects: [
      // Loading the libraries afresh for each file would take longer than the tests.
      { extends: true, test: { name: 'node', include: ['test/**/*.test.ts'], exclude: APART, isolate: false } },
      { extends: true, test: { name: 'apart', include: APART } },
      {
        extends: true,
        test: {
          name: 'components',
          include: ['test/**/*.test.tsx'],
          environment: 'happy-dom',
          setupFiles: 'test/ui/setup.ts',
        },
      },
    ],
  },
});
