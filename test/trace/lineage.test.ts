import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cellsOf, holds } from '../engine/support';
import { record } from './support';

const ROLES = ['value', 'selector'];

describe('backward and forward agree', () => {
  // Each leaves `y` a square float64 matrix of the same size.
  const STEPS = [
    'y = y.T',
    'y = y[::-1] + x',
    'y = np.where(m, y, x.T)',
    'y = np.where(y > 0.5, y[:, ::-1], 0.0)',
    'y = y[i]',
    'y = y[:, i]',
    'y = y[i[:, None], i[::-1]]',
    'y = y - y.sum(1, keepdims=True)',
    'y = y * y.max(0)',
    'y = np.maximum(y, x[0])',
    'y = y.cumsum(0)',
    'y = np.minimum.accumulate(y, axis=1)',
    'y = np.sort(y, axis=1)',
    'y = y[y[:, 0].argsort()]',
    'y = y @ x',
    'y = np.concatenate([y[1:], x[:1]])',
    'y = y.copy(); y[m] = 0',
    'y = y.copy(); y[m] = x[m]',
    'y[i] = x',
    'y[1:] = y[:-1]',
    'y[0] += x[:, 1]',
    'np.add.at(y, i, x)',
    'x[0] = 0.25',
    'm[0] = ~m[1]',
    'i[0] = i[1]',
    'y[0, 1] = x[1, 0].item() * 2 + float(y[1, 1])',
    'y[i[0], i[1]] = y[i[2], int(x[0].argmax())]',
    'y = y.copy(); y.view(np.uint8)[0, 1::8] = m[1]',
    'y = y.copy(); y.view(np.int32)[1, ::2] = x.view(np.int32)[0, 1::2]',
    'y = y.copy(); np.lib.stride_tricks.as_strided(y, (2, 2), (8, 8))[:] = x[:2, :2]',
  ];
  const chains = fc.array(fc.constantFrom(...STEPS), { minLength: 2, maxLength: 6, size: 'max' });

  function runChain(size, steps) {
    const start = `rng = np.random.default_rng(1)
x = rng.random((${size}, ${size}))
m = rng.random(x.shape) < 0.6
i = rng.integers(-${size}, ${size}, ${size})
y = x + 0`;
    const run = record([start, ...steps].join('\n'));
    return { run, tensors: ['x', 'm', 'i', 'y'].map((name) => run.value(name).tensor) };
  }

  test('on every pair of cells of small tensors', () => {
    const property = fc.property(chains, (steps) => {
      const { run, tensors } = runChain(3, steps);
      const [backward, forward] = [[], []];
      for (const [own, tensor] of tensors.entries()) {
        for (const cell of cellsOf(tensor.shape)) {
          const [sources, readers] = [run.sourcesOf(tensor, cell), run.readersOf(tensor, cell)];
          expect(sources.isComplete && readers.isComplete).toBe(true);
          for (const [which, other] of tensors.entries()) {
            for (const role of ROLES) {
              for (const found of run.cellsIn(sources, other, role))
                backward.push(`${role} ${which}[${found}] ${own}[${cell}]`);
              for (const found of run.cellsIn(readers, other, role))
                forward.push(`${role} ${own}[${cell}] ${which}[${found}]`);
            }
          }
        }
      }
      expect(forward.sort()).toEqual(backward.sort());
    });
    holds(property, 60);
  });

  test('on samples of tensors large enough for sets to turn dense on the way', () => {
    const samples = [
      [0, 1],
      [1, 0],
      [1, 1],
      [17, 39],
      [39, 5],
    ];
    const property = fc.property(chains, (steps) => {
      const {
        run,
        tensors: [x, m, , y],
      } = runChain(40, steps);
      const holdsCell = (influence, tensor, cell, role) =>
        run.cellsIn(influence, tensor, role).some(([row, column]) => row === cell[0] && column === cell[1]);
      const allSources = samples.map((cell) => run.sourcesOf(y, cell));
      for (const input of [x, m]) {
        const found = ROLES.flatMap((role) => run.cellsIn(allSources[3], input, role).slice(-1));
        for (const cell of [...samples.slice(0, 2), ...found]) {
          const readers = run.readersOf(input, cell);
          for (const role of ROLES) {
            expect(samples.map((each) => holdsCell(readers, y, each, role))).toEqual(
              allSources.map((sources) => holdsCell(sources, input, cell, role)),
            );
          }
        }
      }
    });
    holds(property, 30);
  });
});

/** For each cell of `y`, the flat positions of its sources in `within`. The forward search must say the same. */
function table(text, within = 'x', role = 'value') {
  const run = record(`import math\nx = np.array([3.0, 9.0, 1.0, 9.0])\ni = np.array([2, 0, 2])\n${text}`);
  const [input, output] = [within, 'y'].map((name) => run.value(name).tensor);
  const [inputCells, outputCells] = [input, output].map(({ shape }) => cellsOf(shape));
  const positions = (cells) => cells.map((cell) => inputCells.map(String).indexOf(String(cell)));
  const backward = outputCells.map((cell) => positions(run.cellsIn(run.sourcesOf(output, cell), input, role)));
  const readers = inputCells.map((cell) => run.cellsIn(run.readersOf(input, cell), output, role).map(String));
  const forward = outputCells.map((cell) =>
    positions(inputCells.filter((_, at) => readers[at].includes(String(cell)))),
  );
  expect(forward).toEqual(backward);
  return backward;
}

describe('winners', () => {
  test.each([
    ['y = x.max()', [[1]]],
    ['y = x.reshape(2, 2).T.min(axis=(0, 1))', [[2]]],
    ['y = x.argmax()', [[1]]],
    ['y = x.reshape(2, 2).argmin(0)', [[2], [1]]],
    ['x[2] = np.nan; y = x.max()', [[2]]],
    ['x[0] = np.nan; y = np.fmax.reduce(x)', [[1]]],
    ['x[:] = np.nan; x[2] = -np.inf; y = np.fmax.reduce(x)', [[2]]],
    ['y = np.maximum(x, x[::-1])', [[3], [1], [1], [3]]],
    ['x[0] = np.nan; y = np.fmin(x, x[::-1])', [[3], [2], [2], [3]]],
    ['y = np.minimum.accumulate(x)', [[0], [0], [2], [2]]],
    ['x[2] = np.nan; y = np.maximum.accumulate(x)', [[0], [1], [2], [2]]],
    ['y = np.sort(x)', [[2], [0], [1], [3]]],
    ['y = x.argsort(); y[0] = 0', [[], [0], [1], [3]]],
    ['y = x.reshape(2, 2).max(0, initial=5)', [[], [1]]],
    ['y = x.max(initial=np.nan)', [[]]],
    ['x[:] = np.nan; y = np.fmax.reduce(x, initial=0)', [[]]],
    ['y = x.reshape(2, 2).max(1); x[0] = 100', [[1], [3]]],
  ])('%s', (text, expected) => expect(table(text)).toEqual(expected));

  test('the loser of a maximum is its selector', () => {
    expect(table('y = np.maximum(x, 5)', 'x', 'selector')).toEqual([[0], [], [2], []]);
  });
});

describe('writes', () => {
  test.each([
    ['y = np.zeros(3); y[i] = x[:3]', [[1], [], [2]]],
    ['y = np.zeros(3); y[i] = x[:3]; i[:] = 1', [[1], [], [2]]],
    ['y = x[1:] * 1; np.add.at(y, i, x[:3])', [[1], [2], [0, 2, 3]]],
    ['y = np.zeros(3); np.lib.stride_tricks.as_strided(y, (2, 2), (8, 8))[:] = x.reshape(2, 2)', [[0], [2], [3]]],
    ['y = x.copy(); y[1:] = y[:-1]', [[0], [0], [1], [2]]],
    ['y = np.zeros(4); alias = y.reshape(2, 2).T; alias[0] = x[2:]', [[2], [], [3], []]],
    ['y = x * 2; x[1] = 0', [[0], [], [2], [3]]],
    ['y = x.view(np.float32)[1:4] + 0', [[0], [1], [1]]],
    ['y = np.zeros(2); y.view(np.int64)[:] = x.view(np.int64)[2:]', [[2], [3]]],
    ['y = x[:2].copy(); y.view(np.int32)[0] = x.view(np.int32)[7]', [[0, 3], [1]]],
    ['y = x[:2].copy(); y.view(np.int32)[:2] = 0', [[], [1]]],
    ['y = x * 2; x.view(np.uint8)[0] = 1', [[0], [1], [2], [3]]],
  ])('%s', (text, expected) => expect(table(text)).toEqual(expected));

  test('of repeated indices, only the last chose the cell', () => {
    expect(table('y = np.zeros(3); y[i] = x[:3]', 'i', 'selector')).toEqual([[1], [], [2]]);
  });
});

describe('Python numbers', () => {
  test.each([
    ['x[1].item()', [1]],
    ['x.item(2)', [2]],
    ['x.tolist()[3]', [3]],
    ['int(x[1])', [1]],
    ['float(x[2]) ** 2 - int(x[0])', [0, 2]],
    ['sum(x[:3])', [0, 1, 2]],
    ['sum(x.tolist())', [0, 1, 2, 3]],
    ['max(x)', [1]],
    ['min(x.tolist())', [2]],
    ['math.sqrt(x[1])', [1]],
    ['round(abs(-x[0].item()))', [0]],
    ['[v * 2 for v in x][2]', [2]],
    ['next(v for v in x if v < 2)', [2]],
    ['(lambda a, b: a + b)(*x[1:3])', [1, 2]],
    ['x.size + len(x)', []],
  ])('%s', (expression, expected) => {
    expect(table(`y = np.array([${expression}])`)).toEqual([expected]);
    expect(table(`y = np.zeros(1); y[0] = ${expression}`)).toEqual([expected]);
  });

  test('a number remembers the cell as it was when it was read', () => {
    expect(table('a = x[0].item(); b = x[1].item(); x[0] = 7; y = np.array([a, b])')).toEqual([[], [1]]);
  });

  test('printing a scalar first does not lose its origin', () => {
    expect(table('v = list(np.tile(x, 5)); print(v); y = np.stack(v[-2:])')).toEqual([[2], [3]]);
  });

  test('a running total in a function has every term as a source', () => {
    const text =
      'def total(a):\n    s = 0\n    for v in a.tolist():\n        s += v\n    return s\ny = np.full(1, total(np.tile(x[1:], 7000)))';
    expect(table(text)).toEqual([[1, 2, 3]]);
  });
});

describe('an integer index that was read from a tensor is a selector', () => {
  test.each([
    ['y = x[i[1]]', 'i', [[1]]],
    ['y = x[i[1].item() + 1] * 2', 'i', [[1]]],
    ['y = x[i[i[0]]]', 'i', [[0, 2]]],
    ['y = i[int(x.argmin())]', 'x', [[2]]],
    ['y = np.array([x[k] for k in i])', 'i', [[0], [1], [2]]],
    ['y = x.reshape(2, 2)[i[1], [1, 0]]', 'i', [[1], [1]]],
    ['y = np.zeros(3); y[i[0]] = 5', 'i', [[], [], [0]]],
    ['y = np.zeros(3); y[i[0]] = 5; y[2] = 1', 'i', [[], [], []]],
    ['y = np.zeros(3); y[i[0]] += 1; y[i[2]] += 1', 'i', [[], [], [0, 2]]],
    ['y = np.zeros((2, 2)); y[i[1]] = x[:2]', 'i', [[1], [1], [], []]],
    ['y = np.zeros((2, 2)); y[i[1], [1]] = 4', 'i', [[], [1], [], []]],
  ])('%s', (text, within, expected) => {
    expect(table(text, within, 'selector')).toEqual(expected);
    expect(table(text, within).flat()).toEqual([]);
  });
});
