import { expect, test } from 'vitest';
import { run } from '../../src/package';

test.each([
  [[], 'the code must be a string, not undefined'],
  [[Buffer.from('1')], 'the code must be a string, not a value of type Uint8Array'],
  [['', null], 'options must be an object, not null'],
  [['', { timeout: 1 }], 'there is no option "timeout"; the options are timeoutSeconds, trace, seed, files'],
  [['', { timeoutSeconds: 0 }], 'options.timeoutSeconds must be a number above 0, or Infinity for no limit, not 0'],
  [['', { timeoutSeconds: '5' }], 'for no limit, not "5"'],
  [['', { trace: 'no' }], 'options.trace must be true or false, not "no"'],
  [['', { seed: 2 ** 32 }], 'options.seed must be a whole number from 0 to 4294967295, not 4294967296'],
  [['', { seed: 0.5 }], 'not 0.5'],
  [
    ['', { files: new Map() }],
    'options.files must be an object that has the contents of each path, not a value of type Map',
  ],
  [['', { files: { 'x.npy': [1] } }], 'options.files["x.npy"] must be a Uint8Array or a string'],
])('a bad argument rejects with its name: %#', async (args, message) => {
  await expect(run(...args)).rejects.toMatchObject({ name: 'TypeError', message: expect.stringContaining(message) });
});

test('each option has its effect', async () => {
  const drawn = async (seed) => (await run('print(np.random.rand())', { seed })).stdout;
  expect(await drawn(0)).toBe(await drawn(0));
  expect(await drawn(0)).not.toBe(await drawn(1));
  const trap = 'x = np.arange(2)\nx[0] = 0.5';
  expect((await run(trap, { trace: undefined })).hints).toMatchObject([{ name: 'float-into-int', line: 2 }]);
  expect((await run(trap, { trace: false })).hints).toEqual([]);
  expect((await run('while True: pass', { timeoutSeconds: 0.01 })).error?.type).toBe('TimeoutError');
});

test('the code loads the files that it is given, as they were at the call, and no other', async () => {
  const bytes = Buffer.from('3 4');
  const code = 'for path in ["./a.txt", "b.txt", "package.json"]:\n    print(np.loadtxt(path))';
  const running = run(code, { files: { 'a.txt': '1 2', './b.txt': bytes } });
  bytes.fill(0);
  expect(await running).toMatchObject({ stdout: '[1. 2.]\n[3. 4.]\n', error: { type: 'FileNotFoundError' } });
});

test('runs that overlap give what each gives alone', async () => {
  const observer =
    'import math\nprint(np.ones(2) / 3, torch.rand(2, requires_grad=True) * 2, hasattr(math, "mine"))\nx';
  const programs = [
    'np.set_printoptions(precision=1)\ntorch.set_default_dtype(torch.float64)\ntorch.set_grad_enabled(False)\nx = 1',
    observer,
    'import math\nmath.mine = 1\ntorch.manual_seed(5)\nwith torch.no_grad():\n    1 / 0',
    'x = np.arange(100_000.0)\nfor _ in range(5):\n    x = x + x[::-1]\nprint(x.sum(), tf.range(3))',
    observer,
  ];
  const alone = [];
  for (const code of programs) alone.push(await run(code, { seed: 1 }));
  expect(await Promise.all(programs.map((code) => run(code, { seed: 1 })))).toEqual(alone);
  expect(alone[4]).toEqual(alone[1]);
  expect(alone[1].stdout).toMatch(/^\[0\.33333333 0\.33333333\] tensor\(\[[^\]]+\], grad_fn=<MulBackward0>\) False\n$/);
  expect(alone[1].error?.type).toBe('NameError');
});
