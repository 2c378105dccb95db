// npm runs this before it packs the project, which it also does to install it from git. That needs a build. But it runs
// this after installing the project's own dependencies too, and `npm start` and `npm test` would then build twice.
import { lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const setting = (name) => process.env[`npm_config_${name}`];
const isThisFolder = (path) => realpathSync(path) === realpathSync('.');

/**
 * To prepare a clone, npm runs `npm install` in it and passes `--global` on. That links the clone in where the package is
 * about to be unpacked, and the clone is then deleted, which would leave a dead link.
 */
function unlinkClone() {
  const modules = process.platform === 'win32' ? 'node_modules' : 'lib/node_modules';
  const place = join(setting('global_prefix'), modules, process.env.npm_package_name);
  if (!lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink() || !isThisFolder(place)) return;
  unlinkSync(place);
  mkdirSync(place);
}

const isInClone = '_PACOTE_NO_PREPARE_' in process.env;
const isOwnInstallation =
  ['ci', 'install'].includes(process.env.npm_command) &&
  isThisFolder(setting('local_prefix') ?? '.') &&
  (isInClone || !setting('global'));

if (isOwnInstallation && setting('global')) unlinkClone();
// npm 10 packs with this script even when it is told to run none.
if (!isOwnInstallation && !setting('ignore_scripts')) await import('./build.js');
