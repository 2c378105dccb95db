import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cellsOf, literal, readNumbers, sizeOf } from '../../src/engine';
import { plainText } from '../../src/pictures/phrase';
import { blockOf, including, inverse, unionOf, without } from '../../src/pictures/selection';
import { Bench } from '../../src/runtime/inspections/spellings/bench';
import { DIALECTS } from '../../src/runtime/inspections/spellings/dialects';
import { LIBRARIES } from '../../src/runtime/inspections/spellings/intent';
import { expressionsOf, onPositions, selections } from './selections';
import { MATRIX, open, pictureOf, picturesOf, valuesOf } from './support';

const SEED = 10;
const cells = (...listed) => unionOf(listed.map(blockOf));
const where = (shape, test) =>
  cells(...Array.from(cellsOf(shape), (cell) => [...cell]).filter((cell) => test(...cell)));
/** `block('1:3, 0:2')`. */
const block = (text) => text.split(', ').map((interval) => interval.split(':').map(Number));
const blocks = (...texts) => unionOf(texts.map(block));

test('adding, removing and inverting blocks agrees with a set of cells', () => {
  const shape = [4, 3, 5];
  const interval = (length) =>
    fc.uniqueArray(fc.nat(length), { minLength: 2, maxLength: 2 }).map((ends) => ends.sort());
  const strokes = fc.array(fc.tuple(fc.constantFrom('add', 'remove', 'invert'), fc.tuple(...shape.map(interval))));
  const all = Array.from(cellsOf(shape), (cell) => [...cell]);
  const has = (within, cell) => within.every(([start, end], axis) => start <= cell[axis] && cell[axis] < end);
  const agrees = (made) => {
    let [selection, flags] = [[], all.map(() => false)];
    for (const [kind, each] of made) {
      selection =
        kind === 'invert' ? inverse(selection, shape) : (kind === 'add' ? including : without)(selection, each);
      flags = flags.map((flag, at) => (kind === 'invert' ? !flag : has(each, all[at]) ? kind === 'add' : flag));
    }
    expect(all.map((cell) => selection.filter((each) => has(each, cell)).length)).toEqual(flags.map(Number));
  };
  fc.assert(fc.property(strokes, agrees), { seed: SEED });
});

describe.each(LIBRARIES)('in %s', (library) => {
  test('every expression picks exactly the selected cells, with the shape and the memory that it claims', async () => {
    const bench = await Bench.beside(undefined);
    const variable = (shape, dtype, values) => ({
      tensor: bench.inspect(() => literal({ shape, dtype, values })),
      isList: false,
    });
    const forms = new Set();
    const picksExactly = (example) => {
      const { shape, dtype, values, mask, maskShape, positions } = example;
      const variables = new Map([
        ['x', variable(shape, dtype, values)],
        ['m', variable(maskShape, 'bool', mask)],
        ['at', variable(shape, 'int32', [...Array(sizeOf(shape)).keys()])],
      ]);
      const expressions = expressionsOf(library, example);
      expect(expressions).not.toEqual([]);
      for (const expression of expressions) {
        forms.add(expression.form);
        const code = `${onPositions(expression)}\nresult`;
        const { tensors: [tensor] = [], sharesMemory, message } = bench.run(DIALECTS[library], code, variables);
        const picked = tensor && bench.inspect(() => readNumbers(tensor)).sort((one, other) => one - other);
        expect({ message, picked, shape: tensor?.shape, sharesMemory }, code).toEqual({
          picked: positions,
          shape: expression.shape,
          sharesMemory: ['view', 'itself'].includes(expression.memory),
        });
      }
    };
    fc.assert(fc.property(selections, picksExactly), { seed: SEED, numRuns: 200 });
    expect(forms.size).toBe(library === 'nd4j' ? 9 : 10);
  });

  test('a slice comes first whenever there is one', () => {
    const startsWithSlice = (example) => {
      const along = example.shape.map((_, axis) =>
        [...new Set(example.selected.map((cell) => cell[axis]))].sort((one, other) => one - other),
      );
      const isEven = (own) => own.every((position, at) => at < 2 || position - own[at - 1] === own[1] - own[0]);
      const isSlice = along.every(isEven) && sizeOf(along.map(({ length }) => length)) === example.selected.length;
      expect(expressionsOf(library, example)[0].form === 'slice').toBe(isSlice);
    };
    fc.assert(fc.property(selections, startsWithSlice), { seed: SEED });
  });
});

/** Runs cells, and asks about a picture of the first. */
async function ask(texts, label, selection, { focus = {}, adding = undefined } = {}) {
  const { service, look } = await open(...[texts].flat());
  const scene = look(focus, 1);
  const pictureId = (typeof label === 'number' ? picturesOf(scene).at(label) : pictureOf(scene, label)).id;
  const answer = await service.inspect('selection', 'cell 1', { pictureId, selection, ownerId: 'cell 1', adding });
  const codes = answer.expressions.map(({ setup = [], code }) => [...setup, code].join('\n'));
  return { ...answer, codes, remark: answer.remark && plainText(answer.remark) };
}

const CUBE = 'x = np.zeros((2, 3, 4))';
const SQUARE = 'x = np.zeros((4, 4))';
const LARGE = 'x = np.broadcast_to(np.zeros(1), (1500, 1500))';
const SIGNED = 'x = np.array([[1, -2, 3], [-4, -5, 6]])';
const ND4J = 'from nd4j import Nd4j\nx = Nd4j.zeros(4, 4)';

test.each([
  ['x[1]', MATRIX, blocks('1:2, 0:4')],
  ['x[-1]', MATRIX, blocks('2:3, 0:4')],
  ['x[:, ::2]', MATRIX, blocks('0:3, 0:1', '0:3, 2:3')],
  ['x[1:, 1:3]', MATRIX, blocks('1:3, 1:3')],
  ['x[..., 0]', CUBE, blocks('0:2, 0:3, 0:1')],
  ['x[:, 1]', CUBE, blocks('0:2, 1:2, 0:4')],
  ['x[::2, [0, 1, 3]]', SQUARE, where([4, 4], (row, column) => row % 2 === 0 && column !== 2)],
  ['x[np.ix_([0, 1, 3], [0, 1, 3])]', SQUARE, where([4, 4], (row, column) => row !== 2 && column !== 2)],
  ['x.diagonal(1)', SQUARE, where([4, 4], (row, column) => column === row + 1)],
  ['x[np.tri(4, dtype=bool)]', SQUARE, where([4, 4], (row, column) => column <= row)],
  ['x[x < 0]', SIGNED, cells([0, 1], [1, 0], [1, 1])],
  ['x[~keep]', `keep = np.array([[1, 0, 1], [0, 0, 1]]) > 0\n${SIGNED}`, cells([0, 1], [1, 0], [1, 1])],
  ['x[[0, 1], :, [1, 3]]', CUBE, blocks('0:1, 0:3, 1:2', '1:2, 0:3, 3:4')],
  [
    'mask = np.zeros((9, 9), dtype=bool)\nmask[:, 2] = True\nmask[4] = True\nx[mask]',
    'x = np.zeros((9, 9))',
    blocks('4:5, 0:9', '0:9, 2:3'),
  ],
  ['x[100:-6, -1]', LARGE, blocks('100:1494, 1499:1500')],
  ['x[np.r_[0:100, 200:300]]', LARGE, blocks('0:100, 0:1500', '200:300, 0:1500')],
  [
    'mask = np.zeros((1500, 1500), dtype=bool)\nmask[:900, :900] = True\nmask[-500:, -500:] = True\nx[mask]',
    LARGE,
    blocks('0:900, 0:900', '1000:1500, 1000:1500'),
  ],
  ['x[x.isnan()]', 'x = torch.tensor([[0., 1, 1], [1, 0, 0]])\nx = x / x', cells([0, 0], [1, 1], [1, 2])],
  ['flow.gather_nd(x, [[0, 1], [2, 0]])', 'import tensorflow as flow\nx = flow.zeros([3, 3])', cells([0, 1], [2, 0])],
  ['x.get(NDArrayIndex.point(1), NDArrayIndex.interval(0, 2, 3))', ND4J, cells([1, 0], [1, 2])],
])('the simplest is %s', async (simplest, code, selection) => {
  expect((await ask(code, 'x', selection)).codes[0]).toBe(simplest);
});

describe('the name of a picture', () => {
  const row = blocks('1:2, 0:4');
  const adding = 'slice';
  /** What the new cell draws, below the first. */
  const resultOf = async (code, { newCell }) => valuesOf(picturesOf((await open(code, newCell.text)).scene).at(-1));

  test('is its expression when it has no variable', async () => {
    expect((await ask(`${MATRIX}x + 1`, -1, row, { adding })).newCell).toEqual({ text: '(x + 1)[1]' });
  });

  test('holds although a later cell changes it', async () => {
    const { remark, newCell } = await ask([MATRIX, 'x += 1'], 'x', row, { adding });
    expect({ remark, newCell }).toEqual({ newCell: { text: 'x[1]' } });
  });

  test.each([
    ['written to', `${MATRIX}x *= 2`, { line: 1 }, 'has changed'],
    ['given to another', `${MATRIX}x = x * 2`, { line: 1 }, 'has changed'],
    ['a local', `def f():\n    ${MATRIX}    return x * 2\ny = f()`, { line: 2 }, 'local to f'],
  ])('is explained, and its values written out, when it is %s', async (_, code, focus, words) => {
    const answer = await ask(code, 'x', row, { focus, adding });
    expect(answer.codes[0]).toBe('x[1]');
    expect(answer.remark).toContain(words);
    expect(await resultOf(code, answer)).toEqual([4, 5, 6, 7]);
  });

  test('is not run again when it is random', async () => {
    const code = 'np.random.rand(3, 4)';
    const drawn = valuesOf(picturesOf((await open(code)).scene)[0]);
    expect(await resultOf(code, await ask(code, 0, row, { adding }))).toEqual(drawn.slice(4, 8));
  });

  test('is refused a cell when its values are too many to write out', async () => {
    const { newCell } = await ask('x = np.zeros((99, 99))\nx += 1', 'x', row, { focus: { line: 1 }, adding });
    expect(newCell.refusal).toContain('9,801 values are too many');
  });

  test('is indexed without the copies that broadcasting drew', async () => {
    expect((await ask(`${MATRIX}v = np.arange(4)\nx + v`, 'v', blocks('0:3, 1:3'))).codes[0]).toBe('v[1:3]');
  });

  test('is a stand-in for a Python list', async () => {
    const { codes, remark } = await ask(`${MATRIX}rows = [2, 0]\nx[rows]`, 'rows', blocks('0:1'));
    expect([codes[0], remark]).toEqual(['t[0]', 't stands for this picture.']);
  });
});

test('a mask variable counts as it was when the cell ended', async () => {
  const first = `keep = np.array([[1, 0, 1], [0, 0, 1]]) > 0\nx = np.zeros((2, 3))`;
  const { codes } = await ask([first, 'keep[0, 1] = True'], 'x', cells([0, 0], [0, 2], [1, 2]));
  expect(codes[0]).toBe('x[keep]');
});

test('a new cell imports the classes of ND4J that it needs', async () => {
  const { newCell } = await ask(ND4J, 'x', blocks('1:2, 0:4'), { adding: 'slice' });
  expect(newCell.text).toBe('from nd4j import NDArrayIndex\n\nx.get(NDArrayIndex.point(1))');
});
