// Each Wasm kernel against the plain one, bit for bit, over drawn layouts and lengths at the edges of vectors and tiles.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cpuBackend } from '../../src/backends/cpu';
import { FLOAT_FUNCTIONS } from '../../src/backends/cpu/float-functions';
import { NARROW_COMBINERS, NARROW_FUNCTIONS } from '../../src/backends/cpu/integer-functions';
import { TunedCpu } from '../../src/backends/wasm';
import { conversionOf } from '../../src/backends/wasm/vectors/conversions';
import { formulaOf } from '../../src/backends/wasm/vectors/operators';
import * as engine from '../../src/engine';
import { withSession } from '../../src/engine/session';
import {
  drawNarrower,
  drawSelection,
  drawTensor,
  expectAsPlain,
  forAll,
  oddValues,
  oneOf,
  positionsIn,
  shapesAtEdges,
  units,
  valueMaker,
} from '../engine/drawn';
import { between, faultOf, permutationsOf, range, wholeBuffer } from '../engine/support';
import { randomFrom } from '../random';

const RUNS = Number(process.env.RUNS ?? 8);
const LENGTHS = [1, 7, 15, 16, 17, 33, 63, 64, 65, 129, 300, 1025];
const COMPARISONS = ['equal', 'notEqual', 'less', 'lessEqual', 'greater', 'greaterEqual'];
const OF_FLOATS =
  'add subtract multiply divide floorDivide remainder fmod power maximum minimum fmax fmin arctan2 hypot copysign logaddexp nextafter'.split(
    ' ',
  );

let ran = [];

/** The Wasm back end, with a note in `ran` of each kernel that it did not leave to the plain one. */
function watchedBackend() {
  const watched = (wrap, kernels) =>
    Object.fromEntries(Object.entries(kernels).map(([name, kernel]) => [name, wrap(name, kernel)]));
  const plain = cpuBackend.kernels;
  let fellBack = false;
  const noting = (_, kernel) => (result, args) => {
    fellBack = true;
    kernel(result, args);
  };
  // The back end takes its fallbacks from the plain one as it is made.
  cpuBackend.kernels = watched(noting, plain);
  const { running } = new TunedCpu({ smallestWork: 0 });
  cpuBackend.kernels = plain;
  const counting = (name, kernel) => (result, args) => {
    fellBack = false;
    kernel(result, args);
    if (!fellBack) ran.push(name);
  };
  return { ...running, kernels: watched(counting, running.kernels) };
}

const backend = watchedBackend();
const same = (work, tolerance = undefined) => expectAsPlain({ backend }, work, tolerance);
const shapes = (options = {}) => shapesAtEdges({ lengths: LENGTHS, ...options });

/** The plain kernels would agree with themselves, so each check also makes sure that Wasm did the work. */
function inWasm(kernel, check) {
  ran = [];
  check();
  expect(ran).toContain(kernel);
}
const always = (kernel, check, runs = RUNS) => inWasm(kernel, () => forAll(check, runs));

const dense =
  (shape, dtype, kind = 'wild', seed = 1) =>
  () =>
    engine.literal({
      shape,
      dtype,
      values: Array.from({ length: engine.sizeOf(shape) }, valueMaker(dtype, kind, randomFrom(seed))),
    });

describe.each(engine.ALL_DTYPES)('%s', (dtype) => {
  const odd = oddValues(dtype);
  const values = [...odd, ...Array.from({ length: 35 }, valueMaker(dtype, 'wild', randomFrom(7)))];
  const along = (shape) => engine.literal({ shape, dtype, values });
  const isFloat = engine.isFloat(dtype);

  test('every operator, on every pair of odd values', () => {
    const unary = Object.keys(isFloat ? FLOAT_FUNCTIONS : NARROW_FUNCTIONS);
    const binary = [...(isFloat ? OF_FLOATS : Object.keys(NARROW_COMBINERS)), ...COMPARISONS];
    const operators = [...unary, ...binary].filter((each) => formulaOf(each, dtype));
    expect(operators).toEqual(expect.arrayContaining(['add', 'equal']));
    for (const operator of operators) {
      const operands = unary.includes(operator) ? [[values.length]] : [[values.length, 1], [values.length]];
      inWasm('map', () => same(() => engine.map({ operator, inputs: operands.map(along) })));
    }
  });

  test('every cast', () => {
    const targets = engine.ALL_DTYPES.filter((each) => conversionOf(dtype, each));
    expect(targets).toEqual(expect.arrayContaining(['bool', 'float64']));
    for (const to of targets)
      inWasm('copy', () => same(() => engine.copy({ source: along([values.length]), dtype: to })));
  });

  test('arithmetic and comparison in any layout', () => {
    always('map', (draw) => {
      const shape = draw(shapes());
      const [inputs, order] = [
        [drawTensor(draw, shape, dtype), drawNarrower(draw, shape, dtype)],
        draw(permutationsOf(shape.length)),
      ];
      for (const operator of ['add', 'equal'])
        same(() => engine.map({ operator, inputs: inputs.map((make) => make()), order }));
    });
  });
});

test('a byte of a mask that is neither 0 nor 1 is true', () => {
  const flags = () =>
    new engine.Tensor(
      engine.iota({ count: 70, dtype: 'uint8', start: 0, step: 4 }).storage,
      'bool',
      engine.denseLayout([70]),
    );
  const ones = () => engine.fill({ shape: [70], dtype: 'bool', value: 1 });
  for (const operator of ['and', 'xor', 'equal'])
    inWasm('map', () => same(() => engine.map({ operator, inputs: [flags(), ones()] })));
  inWasm('map', () => same(() => engine.map({ operator: 'invert', inputs: [flags()] })));
  inWasm('copy', () => same(() => engine.copy({ source: flags(), dtype: 'float32' })));
  inWasm('compact', () => same(() => engine.compact({ mask: flags() })));
});

test.each(['float16', 'bfloat16'])('every %s goes to float32 and back, and so does each tie between two', (dtype) => {
  const all = () =>
    engine.view(
      engine.copy({ source: engine.iota({ count: 2 ** 16, dtype: 'int32', start: 0, step: 1 }), dtype: 'uint16' }),
      engine.denseLayout([2 ** 16]),
      dtype,
    );
  const singles = () => engine.copy({ source: all(), dtype: 'float32' });
  const shifted = (offset) => engine.view(singles(), { shape: [2 ** 16 - 1], strides: [1], offset });
  const half = () => engine.fill({ shape: [], dtype: 'float32', value: 0.5 });
  const ties = () =>
    engine.map({
      operator: 'multiply',
      inputs: [engine.map({ operator: 'add', inputs: [shifted(0), shifted(1)] }), half()],
    });
  inWasm('copy', () => same(singles));
  for (const source of [singles, ties]) inWasm('copy', () => same(() => engine.copy({ source: source(), dtype })));
});

test('exp of float32 is the plain one but for a rare last place', () => {
  const count = 200_000;
  const work = () =>
    engine.map({ operator: 'exp', inputs: [engine.iota({ count, dtype: 'float32', start: -110, step: 205 / count })] });
  let off = 0;
  inWasm('map', () => same(work, (value) => (off++ < 10 ? units('float32', 1.01)(value) : 0)));
});

// One of each width, since moving depends on nothing else.
describe.each(['bool', 'float16', 'float32', 'int64'])('moving %s', (dtype) => {
  test('fill, and copy into any order', () => {
    always('copy', (draw) => {
      const shape = draw(shapes());
      const [source, order] = [drawTensor(draw, shape, dtype), draw(permutationsOf(shape.length))];
      const value = valueMaker(dtype, 'wild', randomFrom(draw(fc.nat())))();
      same(() => engine.fill({ shape, dtype, value }));
      same(() => engine.copy({ source: source(), order }));
      same(source);
    });
  });

  test.each([[[70, 67]], [[3, 16, 130]], [[20_000]]])('a transpose and a copy of %j', (shape) => {
    for (const order of [range(shape.length), range(shape.length).reverse()])
      inWasm('copy', () => same(() => engine.copy({ source: dense(shape, dtype)(), order })));
  });

  test('where, with broadcasting', () => {
    always('map', (draw) => {
      const shape = draw(shapes());
      const inputs = [
        drawTensor(draw, shape, 'bool'),
        drawNarrower(draw, shape, dtype),
        drawNarrower(draw, shape, dtype),
      ];
      same(() => engine.map({ operator: 'where', inputs: inputs.map((make) => make()) }));
    });
  });

  test('assign changes only its cells', () => {
    always(
      'copy',
      (draw) => {
        const shape = draw(shapes());
        const [target, values] = [
          drawTensor(draw, shape, dtype),
          drawNarrower(draw, shape, draw(oneOf([dtype, dtype, 'int16']))),
        ];
        const where = draw(fc.boolean()) ? drawNarrower(draw, shape, 'bool') : undefined;
        same(() => {
          const written = target();
          engine.assign(written, values(), where?.());
          return wholeBuffer(written);
        });
      },
      3 * RUNS,
    );
  });

  test('gather, of cells and of whole rows', () => {
    always('gather', (draw) => {
      const shape = draw(shapes({ canBeEmpty: false }));
      const [source, selection] = [drawTensor(draw, shape, dtype), drawSelection(draw, shape)];
      same(() => engine.gather({ source: source(), ...selection.make() }));
      const [width, rows] = [draw(oneOf(LENGTHS)), drawTensor(draw, [5, 1], 'int64', positionsIn(4))];
      same(() => engine.gather({ source: dense([4, width], dtype)(), shape: [5, width], picks: [rows(), 1] }));
    });
  });
});

test.each(['int32', 'uint32', 'int64', 'float32', 'float64'])('iota of %s', (dtype) => {
  const [start, step] = engine.isFloat(dtype)
    ? [-7.3, 0.1]
    : dtype === 'int64'
      ? [2n ** 40n, -(3n ** 36n)]
      : [200, -7e6];
  inWasm('iota', () => same(() => engine.iota({ count: 1023, dtype, start, step })));
});

test.each([
  ['bool', undefined],
  ['float64', undefined],
  ['int8', 'add'],
  ['float32', 'add'],
  ['int64', 'maximum'],
])('scatter into %s with %s gives what a loop would', (dtype, combine) => {
  always('scatter', (draw) => {
    const shape = draw(shapes({ canBeEmpty: false, lengths: [7, 40] }));
    const [target, selection] = [drawTensor(draw, shape, dtype), drawSelection(draw, shape)];
    const values = drawNarrower(draw, selection.shape, dtype, 'tame');
    const rows = drawTensor(draw, [9, 1], 'int64', positionsIn(3));
    const into = (written, args) => {
      engine.scatter({ target: written, combine, ...args });
      return wholeBuffer(written);
    };
    same(() => into(target(), { ...selection.make(), values: values() }));
    same(() =>
      into(dense([3, 85], dtype, 'tame')(), {
        shape: [9, 85],
        picks: [rows(), 1],
        values: dense([9, 85], dtype, 'tame', 2)(),
      }),
    );
  });
});

test.each([5n, -6n, 2n ** 32n, -(2n ** 63n), 2n ** 63n - 1n])(
  'the position %s is found outside an axis of 5',
  (index) => {
    const check = (last) =>
      withSession({ backend }, () =>
        engine.checkBounds(engine.literal({ shape: [3], dtype: 'int64', values: [4n, -5n, last] }), 0, 5),
      );
    check(0n);
    expect(faultOf(() => check(index))).toMatchObject({ kind: 'outOfBounds', index });
  },
);

test('compact', () => {
  always(
    'compact',
    (draw) => {
      const share = draw(oneOf([0.02, 0.5, 1]));
      const mask = drawTensor(draw, draw(shapes({ leastRank: 1 })), 'bool', (random) => Number(random() < share));
      same(() => engine.compact({ mask: mask() }));
    },
    3 * RUNS,
  );
  same(() => engine.compact({ mask: dense([3, 331, 150], 'bool')() }));
});

describe('along axes', () => {
  test.each([
    ['add', 'float32'],
    ['add', 'float64'],
    ['add', 'int64'],
    ['multiply', 'int16'],
    ['multiply', 'float32'],
    ['maximum', 'float32'],
    ['minimum', 'uint8'],
    ['logaddexp', 'float64'],
    ['or', 'bool'],
    ['argmax', 'float32'],
    ['argmin', 'uint64'],
    ['argmax', 'bool'],
  ])('%s of %s', (operator, dtype) => {
    const seeks = operator.startsWith('arg');
    always(
      'reduce',
      (draw) => {
        const shape = draw(shapes({ canBeEmpty: false, leastRank: 1 }));
        const axes = draw(fc.subarray(range(shape.length), { minLength: 1 }));
        const input = drawTensor(draw, shape, dtype, operator === 'add' ? 'tame' : 'wild');
        const initial =
          !seeks && draw(fc.boolean()) ? valueMaker(dtype, 'whole', randomFrom(draw(fc.nat())))() : undefined;
        const order = draw(permutationsOf(shape.length - axes.length));
        same(() => engine.reduce({ input: input(), axes, operator, initial, order }));
        if (!seeks) same(() => engine.scan({ input: input(), axis: axes[0], operator }));
      },
      2 * RUNS,
    );
  });

  test.each(['bool', 'int16', 'uint64', 'float32', 'float64'])('sort of %s is stable either way', (dtype) => {
    always(
      'sort',
      (draw) => {
        const shape = draw(shapes({ leastRank: 1 }));
        const input = drawTensor(draw, shape, dtype, draw(oneOf(['wild', 'whole'])));
        const [axis, descending] = [draw(between(0, shape.length - 1)), draw(fc.boolean())];
        same(() => engine.sort({ input: input(), axis, descending }));
      },
      2 * RUNS,
    );
  });

  test.each(['float32', 'float64'])("sums of %s keep NumPy's and PyTorch's orders", (dtype) => {
    for (const shape of [[3, 9001], [5000, 37], [2, 300, 70], [150_000]]) {
      const input = withSession({ backend }, dense(shape, dtype, 'tame'));
      for (const axes of [[0], [shape.length - 1], range(shape.length)]) {
        for (const cascades of [false, true])
          inWasm('reduce', () => same(() => engine.reduce({ input, axes, operator: 'add', initial: 0, cascades })));
      }
    }
  });
});

describe('matmul', () => {
  const product = (draw, dtype, values, sizes) => {
    const [rows, depth, columns] = sizes.map((choices) => draw(oneOf(choices)));
    const batch = draw(fc.array(between(1, 3), { maxLength: 2 }));
    const shared = batch.map((length) => (draw(fc.boolean()) ? length : 1));
    const [left, right] = [
      drawTensor(draw, [...batch, rows, depth], dtype, values),
      drawTensor(draw, [...shared, depth, columns], dtype, values),
    ];
    same(() => engine.matmul({ left: left(), right: right() }));
  };

  test.each(['float32', 'float64', 'int8', 'int32', 'uint64'])('of small %s matrices', (dtype) => {
    always(
      'matmul',
      (draw) =>
        product(draw, dtype, 'tame', [
          [1, 4, 5, 6, 11],
          [1, 3, 40],
          [1, 7, 8, 9, 16, 21],
        ]),
      2 * RUNS,
    );
  });

  test.each([1500, 3000, 30_000])('a mean of %i ones is 1 to within what `allclose` allows', (depth) => {
    const filled = (shape, value) => engine.fill({ shape, dtype: 'float32', value: Math.fround(value) });
    inWasm('matmul', () =>
      same(
        () => engine.matmul({ left: filled([5, depth], 1 / depth), right: filled([depth, 40], 1) }),
        () => 5e-6,
      ),
    );
  });

  test('of large float32 matrices, which add up in single precision', () => {
    always(
      'matmul',
      (draw) =>
        product(draw, 'float32', 'whole', [
          [61, 70],
          [80, 1100],
          [64, 67],
        ]),
      Math.ceil(RUNS / 4),
    );
    always('matmul', (draw) => product(draw, 'bfloat16', 'whole', [[61], [80], [67]]), 1);
    const [left, right] = [dense([64, 500], 'float32', 'tame'), dense([500, 16], 'float32', 'tame', 2)];
    same(
      () => engine.matmul({ left: left(), right: right() }),
      () => 1e-3,
    );
  });
});
