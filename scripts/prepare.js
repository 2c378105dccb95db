// npm runs this before it packs the project, which it also does to install it from git. That needs a build. But it runs
// this after installing the project's own dependencies too, and `npm start` and `npm test` would then build twice.
import { realpathSync } from 'node:fs';

const setting = (name) => process.env[`npm_config_${name}`];

const isOwnInstallation =
  ['ci', 'install'].includes(process.env.npm_command) &&
  !setting('global') &&
  realpathSync(setting('local_prefix') ?? '.') === realpathSync('.');
// npm 10 packs with this script even when it is told to run none.
if (!isOwnInstallation && !setting('ignore_scripts')) await import('./build.js');
