import { expect, test } from 'vitest';
import { plainText } from '../../src/pictures/phrase';
import { labelsOf, MATRIX, open, pictureOf, printed, ROOM } from './support';

const SETUP = `from stridescope import diff
x = np.array([[3, 1, 4, 1], [5, 9, 2, 6], [8, 0, 7, 3]])
f = np.sin(np.arange(72, dtype=np.float32)).reshape(2, 3, 3, 4)
m = np.tril(np.ones((4, 4), bool))
`;
const report = (mine: string, expected: string, options = ''): Promise<string> =>
  printed(`${SETUP}a = ${mine}\nb = ${expected}\ndiff(a, b${options})`);
const notes = async (mine: string, expected: string): Promise<string[]> =>
  (await report(mine, expected)).match(/(?<=Note: ).*/g) ?? [];

test('reports the dtypes, the count, the first cell and the largest gap', async () => {
  expect(
    await report('torch.tensor([[1., 2.5], [3., 9.]])', 'np.array([[1, 2], [3, 4]])'),
  ).toBe(`a and b differ in 2 of 4 cells.
  The dtypes differ: a is float32 and b is int64.
  First at [0, 1], where a has 2.5 and b has 2.
  The largest gap is 5, at [1, 1], where a has 9 and b has 4.
`);
});

test.each([
  ['[1.0, np.nan, np.inf]', 'np.array([1, np.nan, np.inf])', '', 'have equal values'],
  ['[np.nan, np.inf]', '[1.0, -np.inf]', '', 'differ in 2 of 2'],
  ['[5.0]', '[np.inf]', ', rtol=1', 'a and b differ.'],
  ['np.float32([0.1])', '[0.1]', ', rtol=0, atol=0', 'have equal values'],
  ['f * np.float32(1.000001)', 'f', '', 'agree within rtol=1e-5, atol=1e-6'],
  ['f * np.float32(1.000001)', 'f', ', rtol=0, atol=0', 'differ in 71 of 72'],
  ['x + 1', 'x', ', atol=1', 'agree within rtol=0, atol=1'],
  ['[2**63 - 1, -2**63]', '[2**63 - 2, 2**63 - 1]', '', 'The largest gap is 18446744073709551615'],
  ['[2**53 + 1, 0]', '[2.0**53, 0]', ', rtol=0, atol=0', 'differ in 1 of 2'],
  ['np.uint64([2**64 - 1])', '[-1]', '', 'a and b differ.'],
  [
    'x[:, :1]',
    'x[:, 0]',
    '',
    'The shapes differ: a is (3, 1) and b is (3,).\n  Axes of length 1 aside, a and b have equal',
  ],
  ['np.zeros((0, 3))', 'np.zeros((3, 0))', '', 'The shapes differ'],
  ["'x'", 'x', '', "TypeError: diff() argument 'a' must be a tensor, a list or a number, not str"],
  ['x', 'x', ', atol=-1', 'ValueError: atol must be finite and not negative'],
  ['np.ma.array([1], mask=[True])', '[1]', '', 'UnsupportedError'],
])('%s against %s%s', async (mine, expected, options, words) => {
  expect(await report(mine, expected, options)).toContain(words);
});

test.each([
  ['x.T', 'x', 'a is b transposed.'],
  ['f.transpose(0, 2, 1, 3)', 'f', 'a is b transposed, with axes 1 and 2 swapped.'],
  ['f.transpose(3, 0, 1, 2)', 'f', 'a is b transposed, with its axes in the order (3, 0, 1, 2).'],
  ['x.reshape(4, 3)', 'x.T', 'a is b transposed, and then reshaped. A reshape may stand where a transpose was meant.'],
  ['x.ravel()', 'x', 'a is b reshaped: row by row, they hold the same values.'],
  ['np.roll(f, 1, 2)', 'f', 'a is b shifted by one along axis 2: its position i holds what b has at i - 1.'],
  ['x[:, ::-1]', 'x', 'a is b flipped along axis 1.'],
  ['x[:, 1:]', 'x', 'a is b without its first position along axis 1.'],
  ['x[0]', 'np.tile(x[0], (2, 1))', 'They agree after broadcasting: b is a repeated to (2, 4).'],
  ['np.tril(m, -1)', 'm', 'The triangle is off by one: a is cut as by tril(…, -1), and b as by tril(…, 0).'],
  [
    'np.triu(f + 2)',
    'np.triu(f + 2, 1)',
    'The triangle is off by one: a is cut as by triu(…, 0), and b as by triu(…, 1).',
  ],
  [
    'np.where(m, 0, -np.inf)',
    'np.where(np.tril(m, -1), 0, -np.inf)',
    'The triangle is off by one: a is cut as by tril(…, 0), and b as by tril(…, -1).',
  ],
  ['~m', 'm', 'a is b inverted.'],
  ['np.where(m, 0, -1e9)', 'np.where(m, -1e9, 0)', 'a is b inverted: -1e9 and 0 have changed places.'],
  ['1 - f', 'f', 'a is b inverted: each value x became 1 - x.'],
  ['x - 1', 'x', 'a is b minus 1: every value is off by one.'],
  ['-f', 'f', 'a is b negated.'],
  ['f / 8', 'f', 'a is b times 0.125.'],
  ['x', 'x * 3', 'a is b divided by 3.'],
  ['np.tri(90, 80).T * 2', 'np.tri(90, 80) * 2', 'a is b transposed.'],
])('%s is related to %s', async (mine, expected, note) => {
  expect(await notes(mine, expected)).toEqual([note]);
});

test.each([
  ['[1, 0]', '[0, 1]'],
  ['[3, 5]', '[4, 6]'],
  ['[0, 1, 1, 0, 0]', '[0, 0, 1, 1, 0]'],
  ['np.ones((3, 3))', 'np.zeros((3, 3))'],
  ['np.zeros((2, 3))', 'np.zeros((3, 2))'],
  ['[[9, 1, 1], [9, 2, 2], [9, 3, 3]]', '[[1, 1, 1], [2, 2, 2], [3, 3, 3]]'],
  ['np.where(x == 9, 0, x).T', 'x'],
  ['np.eye(4)', 'np.eye(4) + np.eye(4)[::-1] * np.arange(4)'],
  // It is the transpose but for one cell, which no sample reaches.
  ['np.where(np.arange(7200).reshape(80, 90) == 3333, 5, np.tri(90, 80).T)', 'np.tri(90, 80)'],
])('%s is not related to %s', async (mine, expected) => {
  expect(await report(mine, expected)).toMatch(/^(?!.*Note).*differ/s);
});

test('draws both on one scale with the differing cells lit, also those of a broadcast', async () => {
  const { scene } = await open(
    'import stridescope\nb = np.broadcast_to([1, 2], (2, 2))\nstridescope.diff([[1, 2], [1, 7]], b)',
  );
  expect(labelsOf(scene)).toEqual(['mine', 'b', 'differs']);
  for (const label of ['mine', 'b']) {
    expect([...pictureOf(scene, label).tile.uses]).toEqual([0, 0, 0, 1]);
    expect(pictureOf(scene, label).domain).toEqual([1, 7]);
  }
});

test('the page compares a picture with the likeliest variable, or with the one that is chosen', async () => {
  const opened = await open(
    `${MATRIX}words = ['a']\nlisted = [1, 2]\nexpected = x + 1\nother = x * 2\nmine = x.copy()`,
  );
  const question = { pictureId: pictureOf(opened.scene, 'mine').id, isExact: false, room: ROOM };
  const first = await opened.service.inspect('difference', 'cell 1', question);
  expect(first.choices.map(({ name }) => name)).toEqual(['expected', 'other', 'x', 'listed']);
  expect(first.notes.map(plainText)).toContain('mine is expected minus 1: every value is off by one.');
  const second = await opened.service.inspect('difference', 'cell 1', { ...question, other: 'x' });
  expect(plainText(second.verdict)).toBe('mine and x have equal values (12 cells).');
});

test.each([
  ['[1, 5:, :]', 'All of them lie in [1, 5:, :].'],
  ['[:, 2:4, :3]', 'All of them lie in [:, 2:4, :3].'],
  ['[:, ::7]', undefined],
])('differences at %s of a large tensor are placed, unless they span it', async (place, words) => {
  const text = await printed(
    `from stridescope import diff\na = np.zeros((2, 8, 16))\nb = a.copy()\nb${place} = 1\ndiff(a, b)`,
  );
  expect(/All of them.*/.exec(text)?.[0]).toBe(words);
});

test.each([
  ['torch.testing.assert_close(a, b)', 'torch'],
  ['assert torch.allclose(a, b)', 'torch'],
  ['np.testing.assert_allclose(a, b)', 'np'],
  ['assert np.allclose(a, b)', 'np'],
])('%s lights the cells that fail it', async (check, library) => {
  const { scene, output } = await open(`a = ${library}.zeros((2, 3))\nb = a + 0\nb[1, 2] = 1\n${check}`);
  expect(output.error.type).toBe('AssertionError');
  for (const label of ['a', 'b']) {
    const { partLabel, tile } = pictureOf(scene, label);
    expect([partLabel, [...tile.uses]]).toEqual(['differs', [0, 0, 0, 0, 0, 1]]);
  }
});
