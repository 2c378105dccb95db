import { expect, test } from 'vitest';
import { Run, record } from '../trace/support';

const start = 'from stridescope import *\nx = np.arange(6).reshape(2, 3)\ny = x.T[::-1] + 1\n';

test('answers with sorted tuples, and takes negative and bare indices', () => {
  const { stdout } = record(
    `${start}print(sources(y, (-1, 1), x), readers(x, [0, 2], y), sources(x.T.sum(0), 1, x), sources(x.max(), (), x))`,
  );
  expect(stdout).toBe('[(1, 0)] [(0, 0)] [(1, 0), (1, 1), (1, 2)] [(1, 2)]\n');
});

test.each([
  ["show(x, axes='row, column')", ['row', 'column'], [undefined, undefined]],
  [
    "show(x, axes=['r', 'c'], labels={'c': 'abc', 0: [1, 2]})",
    ['r', 'c'],
    [
      ['1', '2'],
      ['a', 'b', 'c'],
    ],
  ],
  ["show(x, labels=[None, ['a', 'b', 'c']])", undefined, [undefined, ['a', 'b', 'c']]],
  [
    "show(x[:, :2], labels=['p', 'q'])",
    undefined,
    [
      ['p', 'q'],
      ['p', 'q'],
    ],
  ],
])('%s', (text, names, labels) => {
  const run = new Run();
  const shown = [];
  run.recorder.onShow = (step) => shown.push(...step.notes);
  run.execute(start + text);
  expect(shown).toMatchObject([{ kind: 'show', names, labels }]);
});

test.each([
  ['sources([1], 0, x)', 'TypeError', "sources() argument 'y' must be a tensor, not list"],
  ['sources(y, 0, x)', 'IndexError', 'the index 0 does not name one cell of a tensor with 2 axes'],
  ['readers(x, (0, 3), y)', 'IndexError', 'index 3 is out of bounds for axis 1 with size 3'],
  ['selectors(y, (0, 0.5), x)', 'TypeError', "'float' object cannot be interpreted as an integer"],
  ["show(x, axes='row')", 'ValueError', 'axes gives 1 names for a tensor with 2 axes'],
  ["show(x, labels={0: 'abc'})", 'ValueError', 'labels gives 3 labels for axis 0, which has length 2'],
  ["show(x, labels={'time': 'ab'})", 'ValueError', "there is no axis named 'time'"],
  ["show(x, labels='abcd')", 'ValueError', 'labels gives 4 labels, and no axis has that length'],
])('%s raises %s', (text, type, message) => {
  expect(new Run().attempt(start + text)).toMatchObject({ type, message });
});

test.each(['sources(y, (0, 0), x)', 'selectors(y, (0, 0), x)', 'readers(x, (0, 0), y)'])(
  '%s needs the record',
  (text) => {
    expect(new Run({ trace: false }).attempt(start + text)).toMatchObject({
      type: 'RuntimeError',
      message: expect.stringContaining('--no-trace'),
    });
  },
);
