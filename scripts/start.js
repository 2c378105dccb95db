// `npm start`: installs what is missing, builds the site and serves it on loopback.
import { fail, succeeds } from './commands.js';

if (!succeeds('node scripts/build.js')) fail('The build failed.');

// In this process, so that ending it ends the server.
process.argv.splice(2, 0, 'serve');
await import('../dist/node/cli.js');
