// What the scripts share. It runs before anything is installed, so it imports only Node's own modules.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** Runs a command line with its output showing, and returns whether it succeeded. */
export function succeeds(command, environment = {}) {
  const options = { shell: true, stdio: ['ignore', 'inherit', 'inherit'], env: { ...process.env, ...environment } };
  return spawnSync(command, options).status === 0;
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}

const packagesIn = (lockFile) => (existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, 'utf8')).packages : {});

/** npm ends an installation by listing what it has put in place. Packages for other platforms are the optional ones. */
function isInstalled(folder) {
  const installed = packagesIn(`${folder}/node_modules/.package-lock.json`);
  return Object.entries(packagesIn(`${folder}/package-lock.json`)).every(
    ([path, { version, optional }]) =>
      path === '' || (installed[path] ? installed[path].version === version : optional),
  );
}

/** Installs a folder's locked packages, unless those are installed already. */
export function installPackages(folder = '.') {
  if (isInstalled(folder)) return;
  console.error('Installing packages…');
  // An npm that runs this script passes its own flags on, and may be writing JSON to standard output.
  const flags = '--include=dev --no-global --no-dry-run --no-json --no-audit --no-fund';
  if (!succeeds(`npm ci --prefix ${folder} ${flags} >&2`)) fail('The packages could not be installed.');
}
