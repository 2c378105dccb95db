import { existsSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { defineConfig, type Plugin, type ViteUserConfig } from 'vitest/config';
import { softwareAdapter } from './scripts/browser.js';

// The test processes inherit these, and the native library reads them as a process starts.
Object.assign(process.env, softwareAdapter());

/** The folder that `scripts/compile.js` has filled. Without it the tests run on the source. */
const { COMPILED } = process.env;

const onCompiled: Plugin = {
  name: 'on-compiled',
  enforce: 'pre',
  resolveId(id, importer) {
    if (!COMPILED || !importer || !id.startsWith('.')) return undefined;
    const path = relative('src', resolve(dirname(importer), id)).replace(/\.ts$/, '');
    return [`${path}.mjs`, `${path}/index.mjs`].map((file) => resolve(COMPILED, file)).find(existsSync);
  },
};

/** They replace a global or load a native library. */
const APART = ['test/notebook/shelf.test.ts', 'test/service-worker.test.ts', 'test/webgpu/*.test.ts'];
/** It replaces a module that `scripts/compile.js` would compile. */
const ON_SOURCE = ['test/runtime/dropped.test.ts'];

const project = (test: ViteUserConfig['test']) => ({ extends: true as const, plugins: [onCompiled], test });

export default defineConfig({
  test: {
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // By default one core is left idle, which on two doubles the time.
    maxWorkers: '100%',
    server: { deps: { external: [/\.mjs$/] } },
    projects: [
      // Loading the libraries afresh for each file would take longer than the tests.
      project({ name: 'node', include: ['test/**/*.test.ts'], exclude: [...APART, ...ON_SOURCE], isolate: false }),
      project({ name: 'apart', include: APART }),
      // Each file starts afresh, since the page keeps its state in modules.
      project({
        name: 'components',
        include: ['test/**/*.test.tsx'],
        environment: 'happy-dom',
        setupFiles: 'test/ui/setup.ts',
      }),
      { extends: true, test: { name: 'source', include: ON_SOURCE } },
    ],
  },
});
