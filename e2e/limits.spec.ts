// Each limit holds in a process that has little more memory than the limits allow, and little time.

import { spawnSync } from 'node:child_process';
import { expect, test } from '@playwright/test';
import { file } from './processes';

const PAST_A_LIMIT = [
  ['np.zeros((10**6, 10**6))', 'MemoryError', 'one tensor is 1 GiB'],
  ['torch.ones(10**5, 1) + torch.ones(10**5)', 'MemoryError', 'one tensor is 1 GiB'],
  ['tf.ones([10**5, 10**5])', 'MemoryError', 'one tensor is 1 GiB'],
  ['np.array([[[0] * 1000] * 1000] * 1000)', 'MemoryError', 'one tensor is 1 GiB'],
  ['kept = [np.zeros(2**26) for _ in range(5)]', 'MemoryError', 'all tensors alive is 2 GiB'],
  ['[0] * 10**10', 'MemoryError', '1 GiB for one list'],
  ['np.zeros(10**8).tolist()', 'MemoryError', '1 GiB for one list'],
  ['s = "a"\nwhile True: s += s', 'MemoryError', '1 GiB for one string'],
  ['kept = []\nwhile True: kept.append("x" * (10**8 + len(kept)))', 'MemoryError', 'alive exceed their limit of 1 GiB'],
  ['10**10**10', 'MemoryError', 'bits for one integer'],
  ['np.ones((1,) * 65)', 'ValueError', 'currently 64, found 65'],
  ['np.lib.stride_tricks.as_strided(np.ones(3), (10**6,), (8,))', 'ValueError', 'of a buffer of 24 bytes'],
  ['def f(): f()\nf()', 'RecursionError', 'maximum recursion depth'],
  ['deep = []\nfor _ in range(10**5): deep = [deep]\nrepr(deep)', 'RecursionError', 'maximum recursion depth'],
  [`${'['.repeat(201)}${']'.repeat(201)}`, 'SyntaxError', 'too many nested parentheses'],
];

function runCapped(args) {
  const settings = { encoding: 'utf8', timeout: 60_000, maxBuffer: 2 ** 28 } as const;
  return spawnSync(process.execPath, ['--max-old-space-size=1500', 'dist/node/cli.js', 'run', ...args], settings);
}

test('a run past a limit ends with a message that names it', () => {
  const { stdout, signal } = runCapped(['--json', ...PAST_A_LIMIT.map(([text], place) => file(`${place}.py`, text))]);
  expect(signal).toBeNull();
  const errors = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).error);
  expect(errors).toMatchObject(
    PAST_A_LIMIT.map(([, type, cause]) => ({ type, message: expect.stringContaining(cause) })),
  );
});

test('endless printing into one result ends at the limit of a string, and keeps what was printed', () => {
  const { stdout, signal } = runCapped(['--json', file('endless.py', 'while True: print("x" * 10**6)')]);
  expect(signal).toBeNull();
  expect(JSON.parse(stdout)).toMatchObject({
    stdout: expect.stringMatching(/^x{100}/),
    error: { type: 'MemoryError', message: expect.stringContaining('printed text') },
  });
});
