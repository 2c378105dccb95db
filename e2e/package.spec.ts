// What `npm pack` makes of the build, installed with no network in a folder that has nothing else.

import { execSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { startHost } from './fixtures';
import { whileServing } from './processes';

const PROGRAM = `from stridescope import load
x = np.arange(2000)
x[0] = 0.5
print(x.sum(), load("table.csv").shape, torch.eye(1), tf.range(2))
x[2000]`;
const TABLE = 'a,b\n1,2\n3,4\n';

let folder: string;
let packed: string[];
let expected: object;

const inFolder = (command) => execSync(command, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
const attempt = (command) => spawnSync(command, { cwd: folder, encoding: 'utf8', shell: true });
const write = (name, text) => writeFileSync(join(folder, name), text);
const installed = (path) => join(folder, 'node_modules/stridescope', path);

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), 'stridescope-'));
  const offline = '--offline --cache npm-cache --no-audit --no-fund';
  write('package.json', '{ "type": "module" }');
  const [{ filename, files }] = JSON.parse(inFolder(`npm pack "${resolve()}" --json --ignore-scripts ${offline}`));
  packed = files.map(({ path }) => path);
  inFolder(`npm install ./${filename} ${offline}`);
  write('program.py', PROGRAM);
  write('table.csv', TABLE);
  expected = { ...JSON.parse(attempt('npx --offline stridescope run --json program.py').stdout), file: undefined };
});

test.afterAll(() => rmSync(folder, { recursive: true }));

test('it holds the build and the notices of what is bundled, and brings no other package', () => {
  expect(packed.filter((path) => !/^dist\/(node|site)\//.test(path) && !/^LICEN/.test(path)).sort()).toEqual([
    'README.md',
    'package.json',
  ]);
  expect(readdirSync(join(folder, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['stridescope']);
  const notices = (part) => readFileSync(installed(`dist/${part}/third-party-notices.txt`), 'utf8');
  // From the page, a worker and a style sheet.
  for (const name of ['monaco-editor', 'papaparse', '@fontsource-variable/inter'])
    expect(notices('site')).toContain(`\n${name} `);
  expect(notices('node')).toMatch(/\ncommander [^=]+Permission is hereby granted/);
});

test('the command runs, serves and links', async ({ request }) => {
  expect(expected).toMatchObject({
    stdout: '1999000 (2, 2) tensor([[1.]]) tf.Tensor([0 1], shape=(2,), dtype=int32)\n',
    error: { type: 'IndexError', line: 5 },
    hints: [{ name: 'float-into-int', line: 3 }],
  });
  const visit = async (link: URL) => {
    expect(inFolder(`node_modules/.bin/stridescope link program.py --site ${link.origin}`)).toBe(`${link}\n`);
    const [, script] = /<script [^>]*src="([^"]+)"/.exec(await (await request.get(link.href)).text());
    await expect(await request.get(new URL(script, link).href)).toBeOK();
  };
  await whileServing([join(folder, 'node_modules/.bin/stridescope'), 'serve', 'program.py'], visit, { cwd: folder });
});

test('in Node the import gives what the command does, changes no global, and lets the process end', () => {
  write(
    'consumer.js',
    `const state = () => [globalThis, Object.prototype, Array.prototype, process.eventNames()].flatMap(Reflect.ownKeys);
    const before = state();
    const exported = await import('stridescope');
    const result = await exported.run(${JSON.stringify(PROGRAM)}, { files: { 'table.csv': ${JSON.stringify(TABLE)} } });
    const added = state().filter((key) => !before.includes(key)).map(String);
    console.log(JSON.stringify({ names: Object.keys(exported), result, added }));`,
  );
  expect(JSON.parse(inFolder('node consumer.js'))).toEqual({ names: ['run'], result: expected, added: [] });
});

test('in a browser it gives the same, with no bundler', async ({ page }) => {
  write('index.html', '<!doctype html>');
  const { address, stop } = await startHost(folder, { base: '/' });
  try {
    await page.goto(address);
    const result = await page.evaluate(
      async ([path, code, table]) => (await import(path)).run(code, { files: { 'table.csv': table } }),
      ['/node_modules/stridescope/dist/node/index.js', PROGRAM, TABLE],
    );
    expect(result).toEqual(expected);
  } finally {
    stop();
  }
});

test('its types compile for a strict consumer that has no others', () => {
  write(
    'consumer.ts',
    `import { type RunError, type RunHint, type RunOptions, type RunResult, run } from 'stridescope';
    const options: RunOptions = { timeoutSeconds: 1, trace: false, seed: undefined, files: { a: new Uint8Array(1) } };
    const result: RunResult = await run('', options);
    export const parts: [string, RunError | null, RunHint | undefined] = [result.stdout, result.error, result.hints[0]];
    // @ts-expect-error: it may be null
    result.error.line;
    // @ts-expect-error: there is no such option
    await run('', { timeout: 1 });`,
  );
  const tsc = `node "${resolve('node_modules/typescript/bin/tsc')}" consumer.ts --noEmit --lib es2015`;
  const strict = '--strict --exactOptionalPropertyTypes --noUncheckedIndexedAccess --skipDefaultLibCheck';
  for (const modules of ['--module nodenext', '--module esnext --moduleResolution bundler'])
    expect(attempt(`${tsc} ${strict} ${modules}`)).toMatchObject({ stdout: '', status: 0 });
});
