// `node scripts/compile.js FOLDER`: the source below the page as plain modules, one for each file, for the unit tests.
// Node runs those two to three times as fast as Vitest's own loader does, which turns each use of an import into a getter.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';

/** Tests replace modules of the page, so Vitest has to load it. The others start a program or a thread. */
const LEFT_OUT = /^src\/(ui\/|service-worker\/|cli\/main|backends\/webgpu\/worker\/(node|browser)\.ts)/;

const input = readdirSync('src', { recursive: true })
  .map((path) => join('src', path).replaceAll('\\', '/'))
  .filter((path) => /(?<!\.d)\.ts$/.test(path) && !LEFT_OUT.test(path));

await build({
  configFile: false,
  logLevel: 'warn',
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: process.argv[2],
    emptyOutDir: false,
    rolldownOptions: {
      input,
      checks: { bundlerTimings: false, ineffectiveDynamicImport: false },
      output: { preserveModules: true, preserveModulesRoot: 'src', entryFileNames: '[name].mjs' },
    },
  },
});
