import { expect, test } from 'vitest';
import { MATRIX, open } from './support';

const inlaysOf = async (text) =>
  (await open(text)).output.inlays.toSorted((one, other) => one.end - other.end).map((inlay) => inlay.text);

test.each([
  ['v = x.T', '(4, 3) view of x'],
  ['top, bottom = np.split(x, [1])', 'top (1, 4) view of x · bottom (2, 4) view of x'],
  ['rows, columns = x.shape', 'rows 3 · columns 4'],
  ['half, doubled = x.size // 2, x * 2', 'half 6 · doubled (3, 4) int64'],
  ['name, size = "x", x.size', 'size 12'],
  ['shape = x.shape + (1,)', '(3, 4, 1)'],
  ['shape = torch.ones(2, 5).size()', '[2, 5]'],
  ['first = x[1, 1].item()', '5'],
  ['scale = 1 / 4', '0.25'],
  ['scale = 3 ** -0.5', '≈0.57735'],
  ['huge = 10 ** 400', 'int'],
  ['isFlat = x.ndim == 1', 'False'],
  ['found = np.nonzero(x > 9)', 'tuple of 2 · (2,) · (2,)'],
  ['out = (x, None)', 'tuple of 2 · (3, 4) · None'],
  ['rows = [row for row in x.T]', 'list of 4 · (3,) · (3,) · (3,) · …'],
  ['batch = {"ids": x, "step": 2}', 'dict of 2 · ids (3, 4) · step 2'],
  ['class Layer: pass\nlayer = Layer()\nlayer.mask = x > 8', '(3, 4) 3/12 True'],
  ['total = 0\nfor step in range(4): total += step', '6'],
  ['for item in [x, 7]: last = item', '7'],
  ['for item in [7, x]: last = item', '(3, 4) same as x'],
])('%s ends with its inlay', async (line, inlay) => {
  expect((await inlaysOf(MATRIX + line)).at(-1)).toBe(inlay);
});

test('a value that the line spells out, a string and a line that never ran have no inlay', async () => {
  const text = 'n = 3\nB, T = 2, -5\nshape = (2, 3)\nword = "a" * n\nnothing = []\nif n < 0: m = n + 1';
  expect(await inlaysOf(text)).toEqual([]);
});

test('inlays count ∞, and look into large tensors once a small one has a NaN', async () => {
  const large = 'x = np.full((600, 600), np.inf)\ny = x - x';
  expect(await inlaysOf(large)).toEqual(['(600, 600) float64', '(600, 600) float64']);
  expect(await inlaysOf(`${large}\nz = y.sum(0)`)).toEqual([
    '(600, 600) float64, 360,000 ∞',
    '(600, 600) float64, 360,000 NaN',
    '(600,) float64, 600 NaN',
  ]);
});
