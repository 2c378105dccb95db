// `npm run build`: installs what is missing, and makes the static site in dist/site and the package's code in dist/node.
import { installPackages } from './commands.js';

installPackages();
// With any other value React's development build would be shipped.
process.env.NODE_ENV = 'production';
const { build } = await import('vite');
const untimed = { rolldownOptions: { checks: { bundlerTimings: false } } };
const quiet = { logLevel: 'warn', build: untimed, worker: untimed };
await Promise.all(['vite.config.ts', 'vite.node.config.ts'].map((configFile) => build({ ...quiet, configFile })));
// Standard output may be that of `npm pack`, which scripts read.
console.error('Built dist/site and dist/node');
