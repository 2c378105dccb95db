import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { softwareAdapter } from '../scripts/browser.js';
import { file, whileServing } from './processes';

function stridescope(args, input = '', settings = {}) {
  const env = { ...process.env, ...softwareAdapter(), ...settings };
  return spawnSync(process.execPath, ['dist/node/cli.js', ...args], { input, env, encoding: 'utf8' });
}

test('it prints what Python would, from standard input', () => {
  expect(stridescope(['run', '-'], 'import numpy as np\nprint(np.eye(2))')).toMatchObject({
    stdout: '[[1. 0.]\n [0. 1.]]\n',
    stderr: '',
    status: 0,
  });
});

test('an error goes to standard error as a traceback, with status 1', () => {
  const { stdout, stderr, status } = stridescope(['run', '-'], 'def f(x):\n    return x[3]\nprint("before")\nf([])');
  expect([stdout, status]).toEqual(['before\n', 1]);
  expect(stderr).toBe(
    'Traceback (most recent call last):\n  File "<stdin>", line 4\n    f([])\n    ^^^^^\n  File "<stdin>", line 2\n    return x[3]\n           ^^^^\nIndexError: list index out of range\n',
  );
});

test('a traceback ends with the notes of its error, and names a limit that Python does not', () => {
  const lastLines = (text) => stridescope(['run', '-'], text).stderr.trimEnd().split('\n').slice(-2);
  expect(lastLines('error = ValueError("bad")\nerror.add_note("in layer 3")\nraise error')).toEqual([
    'ValueError: bad',
    'in layer 3',
  ]);
  expect(lastLines('def f(): f()\nf()')).toEqual([
    'RecursionError: maximum recursion depth exceeded',
    expect.stringContaining('1,000 calls'),
  ]);
  expect(lastLines('('.repeat(201))).toEqual([
    'SyntaxError: too many nested parentheses',
    expect.stringContaining('200 brackets'),
  ]);
});

test('text over the limit for a notebook is refused by name', () => {
  expect(stridescope(['run', '-'], `print(1)\n#${'x'.repeat(2_000_000)}`)).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('over the limit of 2 MB'),
    status: 1,
  });
});

test('sys.exit sets the status, or prints its words as Python does', () => {
  expect(stridescope(['run', '-'], 'import sys\nsys.exit(3)')).toMatchObject({ stderr: '', status: 3 });
  expect(stridescope(['run', '-'], 'import sys\nsys.exit("no data")')).toMatchObject({
    stderr: 'no data\n',
    status: 1,
  });
});

test('a hint goes to standard error with its cause and a fix that has run, and leaves the status at 0', () => {
  expect(stridescope(['run', '-'], 'x = np.arange(2)\nx[0] = 0.5\nprint(x)')).toMatchObject({
    stdout: '[0 1]\n',
    stderr: [
      '<stdin>:2: hint [float-into-int]: `x` holds `int64`, so `0.5` was stored as `0`.',
      '    Line 1: `np.arange(2)` made it `int64`.',
      '    Create it with a float dtype, or round the values first if whole numbers are meant.',
      '    Fix, on line 1: np.arange(2, dtype=float)\n',
    ].join('\n'),
    status: 0,
  });
});

test('--json gives a line for each file, each run afresh', () => {
  const first = file(
    'first.py',
    'import numpy as np\nnp.set_printoptions(precision=1)\nx = np.ones(2).T / 3\nprint(x)',
  );
  const second = file('second.py', 'import numpy as np\nprint(np.array([1 / 3]))\nprint(x)');
  const { stdout, status } = stridescope(['run', '--json', first, second, 'missing.py']);
  const none = { cpu: 0, webgpu: 0 };
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { file: first, stdout: '[0.3 0.3]\n', error: null, hints: [], ops: { cpu: 2, webgpu: 0 } },
    {
      file: second,
      stdout: '[0.33333333]\n',
      error: { type: 'NameError', message: "name 'x' is not defined", line: 3 },
      hints: [],
      ops: none,
    },
    {
      file: 'missing.py',
      stdout: '',
      error: { type: 'FileNotFoundError', message: "cannot read 'missing.py': there is no such file", line: 0 },
      hints: [],
      ops: none,
    },
  ]);
  expect(status).toBe(1);
});

test('--timeout ends a loop that swallows exceptions', () => {
  const { stderr, status } = stridescope(
    ['run', '--timeout', '0.2', '-'],
    'while True:\n    try:\n        while True: pass\n    except BaseException: pass',
  );
  expect(stderr).toContain('TimeoutError: the run passed its time limit of 0.2 s');
  expect(status).toBe(1);
});

test('--no-trace runs the same, and says why it has no lineage', () => {
  const { stdout, stderr } = stridescope(
    ['run', '--no-trace', '-'],
    'from stridescope import sources\nx = np.ones(2)\nprint(x)\nsources(x, 0, x)',
  );
  expect(stdout).toBe('[1. 1.]\n');
  expect(stderr).toContain('--no-trace');
});

test('an .ipynb runs as its cells, with its seed', () => {
  const cells = [
    { cell_type: 'markdown', source: 'Not code.' },
    { cell_type: 'code', source: '%matplotlib inline\nx = np.random.rand(2)' },
    { cell_type: 'code', source: 'print(x.shape, x[0])' },
  ];
  const metadata = { stridescope: { version: 1, seed: 7, cells: [] } };
  const notebook = file('lesson.ipynb', JSON.stringify({ nbformat: 4, metadata, cells }));
  const { stdout, stderr } = stridescope(['run', notebook, notebook, file('empty.ipynb', '')]);
  expect(stdout).toMatch(/^(\(2,\) 0\.\d+\n)\1$/);
  expect(stderr).toMatch(/empty\.ipynb': It is empty/);
});

test('bad options are refused with their cause', () => {
  expect(stridescope(['link', '-', '--site', 'localhost:3000']).stderr).toContain('--site must be an address');
  expect(stridescope(['run', '--timeout', 'soon', '-']).stderr).toContain('Give a number of seconds');
  expect(stridescope(['run', '--backend', 'tpu', '-'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('cpu, webgpu'),
  });
});

const ON_GPU = 'x = np.arange(4) * 2\nprint(x, np.exp(x / 2)[0])';

test('--backend webgpu runs on the GPU, and notes what had to run on the CPU', () => {
  const { stdout } = stridescope(['run', '--json', '--backend', 'webgpu', '-'], ON_GPU);
  const { stdout: printed, ops } = JSON.parse(stdout);
  expect([printed, ops.cpu]).toEqual(['[0 2 4 6] 1.0\n', 1]);
  expect(ops.webgpu).toBeGreaterThan(2);
  expect(stridescope(['run', '--backend', 'webgpu', '-'], ON_GPU)).toMatchObject({
    status: 0,
    stderr: "<stdin>:2: note: this ran on the CPU, because WebGPU cannot compute exp to float64's precision\n",
  });
});

test('without the webgpu package it says so once, and uses the CPU', () => {
  const folder = mkdtempSync(join(tmpdir(), 'stridescope-'));
  cpSync('dist/node', folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  const program = file('program.py', ON_GPU);
  const args = [join(folder, 'cli.js'), 'run', '--backend', 'webgpu', program, program];
  const outcome = spawnSync(process.execPath, args, { encoding: 'utf8' });
  rmSync(folder, { recursive: true });
  expect(outcome).toMatchObject({
    status: 0,
    stdout: '[0 2 4 6] 1.0\n'.repeat(2),
    stderr:
      'stridescope: the CPU ran in place of WebGPU, because the optional package "webgpu" is missing (add it with: npm install webgpu)\n',
  });
});

test('serve opens a file in an isolated page, and link prints the same link', async ({ page }) => {
  const program = file('program.py', 'import numpy as np\nserved = np.eye(3)');
  await whileServing([process.execPath, 'dist/node/cli.js', 'serve', program], async (link) => {
    await page.goto(link.href);
    await expect(page.getByRole('figure', { name: /^served \(3, 3\)/ })).toBeVisible();
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    expect(stridescope(['link', program, '--site', link.origin]).stdout).toBe(`${link}\n`);
    expect(stridescope(['serve'], '', { PORT: link.port })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`cannot serve on port ${link.port}`),
    });
  });
});
