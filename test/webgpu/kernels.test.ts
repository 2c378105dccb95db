// Each kernel against the plain CPU one, over drawn layouts, and sizes at the edges of words, workgroups and blocks.

import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import * as engine from '../../src/engine';
import { drawNarrower, drawSelection, drawTensor, forAll, oneOf, shapesAtEdges, valueMaker } from '../engine/drawn';
import { between, faultOf, narrower, permutationsOf, range, wholeBuffer } from '../engine/support';
import { randomFrom } from '../random';
import { openDevice } from './support';
import { expectSame, expectSameOnGpu } from './twins';

const RUNS = Number(process.env.RUNS ?? 5);

let device: Awaited<ReturnType<typeof openDevice>>;
beforeAll(async () => {
  device = await openDevice();
});

const same = (work, tolerance = undefined) => expectSameOnGpu(device, work, tolerance);

// One of each width, since moving depends on nothing else.
describe.each(['bool', 'float16', 'float32', 'int64'])('moving %s', (dtype) => {
  test('fill, and copy into any order', () => {
    forAll((draw) => {
      const shape = draw(shapesAtEdges());
      const [source, order] = [drawTensor(draw, shape, dtype), draw(permutationsOf(shape.length))];
      const value = valueMaker(dtype, 'wild', randomFrom(draw(fc.nat())))();
      same(() => engine.fill({ shape, dtype, value }));
      same(() => engine.copy({ source: source(), order }));
    }, RUNS);
  });

  test('where, with broadcasting', () => {
    forAll((draw) => {
      const shape = draw(shapesAtEdges());
      const inputs = ['bool', dtype, dtype].map((each) => drawNarrower(draw, shape, each));
      same(() => engine.map({ operator: 'where', inputs: inputs.map((make) => make()) }));
    }, RUNS);
  });

  test('assign changes only its cells, and the last of an overlap wins', () => {
    forAll((draw) => {
      const shape = draw(shapesAtEdges());
      const [target, values] = [drawTensor(draw, shape, dtype), drawNarrower(draw, shape, dtype)];
      const where = draw(fc.boolean()) ? drawNarrower(draw, shape, 'bool') : undefined;
      same(() => {
        const written = target();
        engine.assign(written, values(), where?.());
        return wholeBuffer(written);
      });
    }, 2 * RUNS);
  });

  test('gather', () => {
    forAll((draw) => {
      const shape = draw(shapesAtEdges({ canBeEmpty: false }));
      const [source, selection] = [drawTensor(draw, shape, dtype), drawSelection(draw, shape)];
      same(() => engine.gather({ source: source(), ...selection.make() }));
    }, RUNS);
  });
});

test.each(['uint8', 'int32', 'int64', 'bfloat16', 'float32', 'float64'])('iota of %s', (dtype) => {
  const [start, step] = engine.isFloat(dtype) ? [-7.3, 0.1] : dtype === 'int64' ? [2n ** 40n, -(3n ** 20n)] : [200, -7];
  for (const count of [1, 1023, 4099]) same(() => engine.iota({ count, dtype, start, step }));
});

test('a write may read another part of its own storage', () => {
  same(() => {
    const all = engine.iota({ count: 600, dtype: 'int32', start: 0, step: 1 });
    const half = (offset, stride) => engine.view(all, { shape: [300], strides: [stride], offset });
    engine.assign(half(0, 1), half(599, -1));
    return all;
  });
});

test.each([
  ['bool', undefined],
  ['float16', undefined],
  ['float64', undefined],
  ['int32', 'add'],
  ['int64', 'add'],
  ['int8', 'add'],
  ['float32', 'add'],
  ['float32', 'maximum'],
  ['int64', 'subtract'],
])('scatter into %s with %s gives what a loop would', (dtype, combine) => {
  forAll((draw) => {
    const shape = draw(shapesAtEdges({ canBeEmpty: false, lengths: [7, 300] }));
    const [target, selection] = [drawTensor(draw, shape, dtype), drawSelection(draw, shape)];
    const values = drawNarrower(draw, selection.shape, dtype, combine ? 'tame' : 'wild');
    same(() => {
      const written = target();
      engine.scatter({ target: written, ...selection.make(), values: values(), combine });
      return wholeBuffer(written);
    });
  }, RUNS);
});

test.each([
  [2, 0],
  [1, 1],
])('40,000 floats scattered to %i cells leave %i kernel to the CPU', (cells, onCpu) => {
  const work = () => {
    const target = engine.fill({ shape: [cells], dtype: 'float32', value: 0 });
    const shape = [40_000 / cells, cells];
    const values = engine.fill({ shape: [], dtype: 'float32', value: Math.fround(0.1) });
    engine.scatter({ target, shape, picks: [1], values, combine: 'add' });
    return target;
  };
  expect(expectSame(device, work).cpu).toBe(onCpu);
});

describe('along axes', () => {
  const valuesFor = (operator, dtype) => (engine.isFloat(dtype) && operator === 'add' ? 'whole' : 'wild');
  const LONG = [9, 257, 1024, 1025, 8191, 8193, 20_000];

  test.each([
    ['add', 'float32'],
    ['add', 'float64'],
    ['add', 'int64'],
    ['multiply', 'int8'],
    ['maximum', 'float32'],
    ['minimum', 'uint64'],
    ['fmax', 'float16'],
    ['xor', 'bool'],
    ['argmax', 'float32'],
    ['argmin', 'float64'],
    ['argmax', 'bool'],
  ])('reduce %s of %s', (operator, dtype) => {
    forAll((draw) => {
      const shape = draw(shapesAtEdges({ lengths: LONG }));
      const axes = draw(fc.subarray(range(shape.length)));
      const isEmpty = axes.some((axis) => shape[axis] === 0);
      fc.pre(!(isEmpty && operator.startsWith('arg')));
      const input = drawTensor(draw, shape, dtype, valuesFor(operator, dtype));
      const hasInitial = !operator.startsWith('arg') && (isEmpty || draw(fc.boolean()));
      const initial = hasInitial ? valueMaker(dtype, 'whole', randomFrom(draw(fc.nat())))() : undefined;
      // Over several axes the CPU goes in memory order, which decides which of two zeros `fmax` meets first.
      const reduced = () => engine.reduce({ input: input(), axes, operator, initial });
      same(() => (operator === 'fmax' ? engine.map({ operator: 'absolute', inputs: [reduced()] }) : reduced()));
    }, RUNS);
  });

  test('a long float32 sum is as accurate as the pairwise one', () => {
    const values = Array.from({ length: 300_000 }, randomFrom(3)).map(Math.fround);
    const input = () => engine.literal({ shape: [values.length], dtype: 'float32', values });
    same(
      () => engine.reduce({ input: input(), axes: [0], operator: 'add' }),
      (sum) => sum * 3e-7,
    );
  });

  test.each([
    ['add', 'float32'],
    ['add', 'int64'],
    ['maximum', 'float32'],
    ['xor', 'uint8'],
    ['subtract', 'int32'],
    ['add', 'float16'],
  ])('scan %s of %s', (operator, dtype) => {
    forAll((draw) => {
      const shape = draw(shapesAtEdges({ leastRank: 1, lengths: LONG }));
      const axis = draw(fc.boolean()) ? shape.indexOf(Math.max(...shape)) : draw(between(0, shape.length - 1));
      const input = drawTensor(draw, shape, dtype, valuesFor(operator, dtype));
      same(() => engine.scan({ input: input(), axis, operator }));
    }, RUNS);
  });

  test('a scan of more than a block of blocks', () => {
    const ones = () =>
      engine.view(engine.fill({ shape: [], dtype: 'int32', value: 1 }), {
        shape: [2 ** 20 + 5],
        strides: [0],
        offset: 0,
      });
    const last = (tensor) => engine.view(tensor, { shape: [4000], strides: [-262], offset: tensor.size - 1 });
    same(() => last(engine.scan({ input: ones(), axis: 0, operator: 'add' })));
  });

  test('a float product meets its zero before it overflows', () => {
    const input = () => engine.iota({ count: 400, dtype: 'float32', start: 0, step: 1 });
    same(() => engine.reduce({ input: input(), axes: [0], operator: 'multiply' }));
    same(() => engine.scan({ input: input(), axis: 0, operator: 'multiply' }));
  });

  test('an operator that depends on order walks a short lane, and leaves a long one to the CPU', () => {
    const difference = (count) => () =>
      engine.reduce({
        input: engine.iota({ count, dtype: 'int32', start: 5, step: 1 }),
        axes: [0],
        operator: 'subtract',
      });
    expect(expectSame(device, difference(3000)).cpu).toBe(0);
    expect(expectSame(device, difference(40_000)).cpu).toBe(1);
  });

  test.each(['bool', 'int16', 'float32', 'int64', 'float64'])('sort of %s is stable, with NaN last', (dtype) => {
    forAll((draw) => {
      const shape = draw(shapesAtEdges({ leastRank: 1, lengths: [2, 33, 255, 256, 257, 513, 769, 2049] }));
      const axis = draw(fc.boolean()) ? shape.indexOf(Math.max(...shape)) : draw(between(0, shape.length - 1));
      const [input, descending] = [drawTensor(draw, shape, dtype, draw(oneOf(['wild', 'whole']))), draw(fc.boolean())];
      same(() => engine.sort({ input: input(), axis, descending }));
    }, RUNS);
  });
});

describe('answers that Python waits for', () => {
  // A copy, so that only the device has the cells.
  const onDevice = (source) => engine.copy({ source });

  test('compact', () => {
    forAll((draw) => {
      const share = draw(oneOf([0, 0.01, 0.5, 1]));
      const mask = drawTensor(draw, draw(shapesAtEdges()), 'bool', (random) => Number(random() < share));
      same(() => engine.compact({ mask: mask() }));
      same(() => engine.compact({ mask: onDevice(mask()) }));
    }, 2 * RUNS);
  });

  test.each([-6n, 5n, 2n ** 32n, -(2n ** 32n) + 1n])('the position %s is out of bounds', (index) => {
    const faults = [];
    same(() => {
      const values = range(3000).map((position) => (position === 2500 ? index : BigInt((position % 10) - 5)));
      const picks = [onDevice(engine.literal({ shape: [3000], dtype: 'int64', values }))];
      const source = engine.fill({ shape: [5], dtype: 'int8', value: 1 });
      faults.push(faultOf(() => engine.gather({ source, shape: [3000], picks })));
      return source;
    });
    expect(faults).toEqual([0, 1].map(() => ({ kind: 'outOfBounds', index, axis: 0, size: 5 })));
  });
});

describe('matmul', () => {
  const drawProduct = (draw, dtype, values, lengths) => {
    const [rows, depth, columns] = [0, 1, 2].map(() => draw(oneOf(lengths)));
    const batch = draw(oneOf([[], [], [2], [2, 3]]));
    const side = (shape) => drawTensor(draw, [...draw(narrower(batch)), ...shape], dtype, values);
    const [left, right] = [side([rows, depth]), side([depth, columns])];
    return { depth, work: () => engine.matmul({ left: left(), right: right() }) };
  };

  test.each(['bool', 'int8', 'int64', 'float16', 'float64'])('of %s is exact', (dtype) => {
    forAll(
      (draw) => same(drawProduct(draw, dtype, draw(oneOf(['wild', 'tame'])), [0, 1, 3, 15, 16, 17, 33]).work),
      RUNS,
    );
  });

  test('of float32 differs by rounding alone', () => {
    forAll((draw) => {
      const { depth, work } = drawProduct(draw, 'float32', 'tame', [0, 1, 15, 17, 63, 64, 65, 130]);
      same(work, () => depth * 2e-5);
    }, RUNS);
  });

  test('of float32 keeps NaN, the infinities, and values too large or too small for the hardware', () => {
    const choices = [0, 1, -2, 0, 1, -2, 2 ** -140, 2 ** -70, 2 ** 100, 1 / 0, Number.NaN];
    forAll((draw) => {
      const pool = [0, ...draw(fc.subarray(choices, { minLength: 1 }))];
      const { work } = drawProduct(
        draw,
        'float32',
        (random) => pool[Math.floor(random() ** 3 * pool.length)],
        [1, 2, 5, 65],
      );
      same(work, (value) => Math.abs(value) * 1e-6 + (Math.abs(value) < 1e-12 ? 0 : 1e-12));
    }, 2 * RUNS);
  });
});
