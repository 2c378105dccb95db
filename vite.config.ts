import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { thirdPartyNotices } from './scripts/notices.ts';
import { ISOLATION_HEADERS } from './src/cli/site-server.ts';
import { describeRelease } from './src/service-worker/describe-release.ts';

// Links run strangers' code, so the built page may load nothing but its own files. Monaco needs inline styles.
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  // A sandboxed frame can start workers only from a blob.
  "worker-src 'self' blob:",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** In the page itself, so that it holds on any host. The development server needs inline scripts, and goes without. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY }, injectTo: 'head-prepend' },
  ],
};

const notices = thirdPartyNotices();

export default defineConfig({
  // Relative addresses, so that the site works from any sub-path.
  base: './',
  plugins: [react(), contentSecurityPolicy, notices.write, describeRelease()],
  worker: { format: 'es', plugins: () => [notices.gather] },
  server: { headers: ISOLATION_HEADERS },
  build: {
    outDir: 'dist/site',
    chunkSizeWarningLimit: 4000,
    rolldownOptions: {
      input: { index: 'index.html', 'service-worker': 'src/service-worker/main.ts' },
      // A service worker keeps its address from release to release, and reaches only what lies beside or below it.
      output: { entryFileNames: ({ name }) => (name === 'service-worker' ? '[name].js' : 'assets/[name]-[hash].js') },
    },
  },
});
