import { readFileSync } from 'node:fs';
import { defineConfig, esmExternalRequirePlugin, type Plugin } from 'vite';
import { thirdPartyNotices } from './scripts/notices.ts';

const PUBLIC_ENTRY = 'src/package/index.ts';

const declarations: Plugin = {
  name: 'declarations',
  async generateBundle() {
    const { default: ts } = await import('typescript');
    const text = readFileSync(PUBLIC_ENTRY, 'utf8');
    const { outputText, diagnostics = [] } = ts.transpileDeclaration(text, { reportDiagnostics: true });
    for (const { messageText } of diagnostics) this.error(ts.flattenDiagnosticMessageText(messageText, '\n'));
    this.emitFile({ type: 'asset', fileName: 'index.d.ts', source: outputText });
  },
};

// The command line and the `run` import, with their dependencies bundled so that the package needs none. They share
// their chunks, and the import also works in a browser, so only `cli.js` and `gpu-worker.js` may import Node's modules.
export default defineConfig({
  publicDir: false,
  plugins: [
    declarations,
    thirdPartyNotices().write,
    // Turns Commander's `require` into imports. A polyfill for it would put `node:module` in a chunk that all share.
    esmExternalRequirePlugin({ external: [/^node:/] }),
  ],
  ssr: {
    noExternal: true,
    // The builds of fflate and Papa Parse for browsers run in Node too, and not the other way round.
    resolve: { conditions: ['browser', 'module'], mainFields: ['browser', 'module', 'main'] },
  },
  build: {
    ssr: true,
    emitAssets: true,
    target: 'node20',
    outDir: 'dist/node',
    rolldownOptions: {
      input: { index: PUBLIC_ENTRY, cli: 'src/cli/main.ts', 'gpu-worker': 'src/backends/webgpu/worker/node.ts' },
      platform: 'neutral',
    },
  },
});
