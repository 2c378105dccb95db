// What the conformance suites cannot record: real NumPy and CPython run these, and we must say that we do not.
import { expect, test } from 'vitest';
import { run } from '../../src/runtime/run';

test.each([
  'np.arange(4)[::2j]',
  'np.array([1j])',
  'np.mgrid[0:1j:2]',
  'np.s_[::2j].step * 2',
  'np.linalg.svd(np.eye(2))',
  'np.linalg.pinv([[np.nan]])',
  'np.random.multivariate_normal(np.zeros(3), np.eye(3) + 1)',
  'np.savetxt("table.txt", np.eye(2))',
  'np.fromstring("1, x", sep=",")',
  'print(np.poly1d([1, 2]))',
  '1 in np.arange(3).data',
  'np.interp(4, [1, 7, 3, 5], [1, 2, 3, 4])',
  'np.median([1, 2], keepdims=True, out=np.zeros((2, 3)))',
  'np.nditer(np.eye(2), flags=["multi_index"]).multi_index = (1, 1)',
  'np.set_printoptions(legacy="1.13")',
  'import os; os.listdir()',
  'import random; random.seed("text")',
  'import timeit; timeit.timeit("1 + 1")',
])('%s is unsupported', async (code) => {
  expect((await run(code)).error?.type).toBe('UnsupportedError');
});
