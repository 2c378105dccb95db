import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as engine from '../../src/engine';
import { forAll as forAllDrawn, oneOf } from './drawn';
import { arityOf, compute, converted, operatorsFor } from './model';
import {
  addressAt,
  between,
  build,
  cellsOf,
  dtypes,
  elementsOf,
  inSession,
  listOf,
  narrower,
  permutationsOf,
  range,
  recipes,
  shapes,
  valueAt,
  valuesOf,
  wholeBuffer,
} from './support';

const { isFloat } = engine;

const forAll = (check, runs = 40) => forAllDrawn((draw) => inSession(() => check(draw)), runs);
const drawTensor = (draw, shape, dtype, elements) => build(draw(recipes(shape, dtype, elements)));
const drawNarrower = (draw, shape, dtype, elements) => drawTensor(draw, draw(narrower(shape)), dtype, elements);
/** Which zero a sum gives depends on where it starts. */
const unsigned = (values) => values.map((value) => (value === 0 ? 0 : value));
const laneOf = (tensor, cell, axis) => range(tensor.shape[axis]).map((at) => valueAt(tensor, cell.with(axis, at)));
const ranksBelow = (left, right) => left < right || (Number.isNaN(right) && !Number.isNaN(left));

/** Each axis of the indexed shape either follows an axis of its own in the selection, or has an index array. */
function drawSelection(draw, indexedShape) {
  const shape = [...draw(shapes({ mostRank: 2 }))];
  const follows = indexedShape.map((length) => (draw(fc.boolean()) ? shape.push(length) - 1 : undefined));
  const picks = indexedShape.map(
    (length, axis) => follows[axis] ?? drawNarrower(draw, shape, 'int64', between(-length, length - 1).map(BigInt)),
  );
  const named = (cell) =>
    picks.map((pick, axis) =>
      typeof pick === 'number' ? cell[pick] : (Number(valueAt(pick, cell)) + indexedShape[axis]) % indexedShape[axis],
    );
  return { shape, picks, named };
}

describe.each(engine.ALL_DTYPES)('%s', (dtype) => {
  const extremes = isFloat(dtype) ? ['maximum', 'minimum', 'fmax', 'fmin'] : ['maximum', 'minimum'];
  const combiners = [...extremes, 'add', 'multiply', ...(isFloat(dtype) ? [] : ['xor'])];
  const elementsFor = (operator) => elementsOf(dtype, operator === 'add' || operator === 'multiply');

  test('fill, literal and readAll', () => {
    forAll((draw) => {
      const [shape, value] = [draw(shapes()), draw(elementsOf(dtype))];
      expect(valuesOf(engine.fill({ shape, dtype, value }))).toEqual(cellsOf(shape).map(() => value));
      const recipe = draw(recipes(shape, dtype));
      const expected = cellsOf(shape).map((cell) => recipe.pool[addressAt(recipe.layout, cell) % recipe.pool.length]);
      expect(Array.from(engine.readAll(build(recipe)))).toEqual(expected);
    }, 20);
  });

  if (dtype !== 'bool')
    test('iota', () => {
      const [start, step] = [converted(dtype, 5), converted(dtype, -3)];
      const values = inSession(() => valuesOf(engine.iota({ count: 60, dtype, start, step })));
      expect(values).toEqual(range(60).map((position) => converted(dtype, 5 - 3 * position)));
    });

  test('copy to any dtype and order', () => {
    forAll((draw) => {
      const [shape, to] = [draw(shapes()), draw(dtypes)];
      const elements =
        isFloat(dtype) && engine.isInteger(to) ? between(-24, 24).map((eighths) => eighths / 8) : undefined;
      const source = drawTensor(draw, shape, dtype, elements);
      const order = draw(permutationsOf(shape.length));
      const result = engine.copy({ source, dtype: to, order });
      expect(valuesOf(result)).toEqual(valuesOf(source).map((value) => converted(to, value)));
      expect(engine.isContiguous(engine.permuteAxes(result, order))).toBe(true);
    });
  });

  test('copy of long rows', () => {
    forAll((draw) => {
      const source = build({
        dtype,
        layout: { shape: [2, 40], strides: [45, 1], offset: 3 },
        pool: draw(listOf(23, elementsOf(dtype))),
      });
      expect(valuesOf(engine.copy({ source }))).toEqual(valuesOf(source));
    }, 2);
  });

  test('map', () => {
    forAll((draw) => {
      const shape = draw(shapes({ mostRank: 3 }));
      const both = [drawTensor(draw, shape, dtype), drawNarrower(draw, shape, dtype)];
      if (draw(fc.boolean())) both.reverse();
      for (const operator of operatorsFor(dtype)) {
        const inputs = both.slice(0, arityOf(operator, dtype));
        const result = engine.map({
          operator,
          inputs,
          order: draw(permutationsOf(Math.max(...inputs.map(({ rank }) => rank)))),
        });
        const expected = cellsOf(result.shape).map((cell) =>
          compute(operator, dtype, ...inputs.map((input) => valueAt(input, cell))),
        );
        expect(valuesOf(result), operator).toEqual(expected);
      }
    }, 25);
  });

  test('where', () => {
    forAll((draw) => {
      const shape = draw(shapes());
      const inputs = [
        drawNarrower(draw, shape, 'bool'),
        drawTensor(draw, shape, dtype),
        drawNarrower(draw, shape, dtype),
      ];
      const expected = cellsOf(shape).map((cell) => valueAt(inputs[valueAt(inputs[0], cell) ? 1 : 2], cell));
      expect(valuesOf(engine.map({ operator: 'where', inputs }))).toEqual(expected);
    }, 20);
  });

  test('reduce', () => {
    forAll((draw) => {
      const operator = draw(oneOf([...combiners, 'argmax', 'argmin']));
      const findsPosition = operator.startsWith('arg');
      const initial = !findsPosition && draw(fc.boolean()) ? draw(elementsFor(operator)) : undefined;
      const shape = draw(shapes({ canBeEmpty: initial !== undefined }));
      const input = drawTensor(draw, shape, dtype, elementsFor(operator));
      const axes = draw(fc.subarray(range(shape.length)));
      const others = engine.otherAxes(shape.length, axes);
      const expected = cellsOf(others.map((axis) => shape[axis])).map((kept) => {
        const lane = cellsOf(axes.map((axis) => shape[axis])).map((inner) =>
          valueAt(
            input,
            shape.map((_, axis) => inner[axes.indexOf(axis)] ?? kept[others.indexOf(axis)]),
          ),
        );
        if (!findsPosition)
          return (initial === undefined ? lane : [initial, ...lane]).reduce((total, value) =>
            compute(operator, dtype, total, value),
          );
        const isBest = (value) => lane.every((other) => (operator === 'argmax' ? value >= other : value <= other));
        return BigInt(lane.findIndex(lane.some(Number.isNaN) ? Number.isNaN : isBest));
      });
      const result = engine.reduce({ input, axes, operator, initial, order: draw(permutationsOf(others.length)) });
      expect(unsigned(valuesOf(result))).toEqual(unsigned(expected));
    }, 60);
  });

  test('scan', () => {
    forAll((draw) => {
      const [shape, operator] = [draw(shapes({ leastRank: 1, mostRank: 3 })), draw(oneOf(combiners))];
      const [input, axis] = [drawTensor(draw, shape, dtype), draw(between(0, shape.length - 1))];
      const expected = cellsOf(shape).map((cell) =>
        laneOf(input, cell, axis)
          .slice(0, cell[axis] + 1)
          .reduce((total, value) => compute(operator, dtype, total, value)),
      );
      expect(valuesOf(engine.scan({ input, axis, operator, order: draw(permutationsOf(shape.length)) }))).toEqual(
        expected,
      );
    }, 25);
  });

  test('sort is stable both ways, with NaN as the largest', () => {
    forAll((draw) => {
      const [shape, descending] = [draw(shapes({ leastRank: 1, mostRank: 3 })), draw(fc.boolean())];
      const [input, axis] = [drawTensor(draw, shape, dtype), draw(between(0, shape.length - 1))];
      const expected = cellsOf(shape).map((cell) => {
        const lane = laneOf(input, cell, axis);
        const compare = (one, other) => ranksBelow(lane[other], lane[one]) - ranksBelow(lane[one], lane[other]);
        return BigInt(range(lane.length).sort((one, other) => (descending ? -1 : 1) * compare(one, other))[cell[axis]]);
      });
      expect(valuesOf(engine.sort({ input, axis, descending, order: draw(permutationsOf(shape.length)) }))).toEqual(
        expected,
      );
    }, 25);
  });

  test('gather', () => {
    forAll((draw) => {
      const source = drawTensor(draw, draw(shapes({ mostRank: 3, canBeEmpty: false })), dtype);
      const { shape, picks, named } = drawSelection(draw, source.shape);
      const result = engine.gather({ source, shape, picks, order: draw(permutationsOf(shape.length)) });
      expect(valuesOf(result)).toEqual(cellsOf(shape).map((cell) => valueAt(source, named(cell))));
    }, 25);
  });

  test('scatter writes in row-major order, and nothing else', () => {
    forAll((draw) => {
      const target = drawTensor(draw, draw(shapes({ mostRank: 3, canBeEmpty: false })), dtype);
      const { shape, picks, named } = drawSelection(draw, target.shape);
      const [values, combine] = [
        drawNarrower(draw, shape, dtype),
        draw(oneOf([undefined, undefined, 'add', 'maximum'])),
      ];
      const expected = valuesOf(wholeBuffer(target));
      for (const cell of cellsOf(shape)) {
        const [address, value] = [addressAt(target, named(cell)), valueAt(values, cell)];
        expected[address] = combine ? compute(combine, dtype, expected[address], value) : value;
      }
      engine.scatter({ target, shape, picks, values, combine });
      expect(valuesOf(wholeBuffer(target))).toEqual(expected);
    }, 25);
  });

  test('assign reads all of its values before it writes any', () => {
    forAll((draw) => {
      const shape = draw(shapes({ mostRank: 3 }));
      const buffer = build({ dtype, layout: engine.denseLayout([600]), pool: draw(listOf(23, elementsOf(dtype))) });
      const [target, values] = [shape, draw(narrower(shape))].map((own) =>
        engine.view(buffer, draw(recipes(own, dtype)).layout),
      );
      const where = draw(fc.boolean()) ? drawNarrower(draw, shape, 'bool') : undefined;
      const expected = valuesOf(buffer);
      for (const cell of cellsOf(shape)) {
        if (!where || valueAt(where, cell)) expected[addressAt(target, cell)] = valueAt(values, cell);
      }
      engine.assign(target, values, where);
      expect(valuesOf(buffer)).toEqual(expected);
    }, 20);
  });

  test('matmul', () => {
    forAll((draw) => {
      const batch = draw(shapes({ mostRank: 2 }));
      const [rows, depth, columns] = draw(shapes({ leastRank: 3, mostRank: 3 }));
      const left = drawTensor(draw, [...draw(narrower(batch)), rows, depth], dtype, elementsFor('add'));
      const right = drawTensor(draw, [...draw(narrower(batch)), depth, columns], dtype, elementsFor('add'));
      const result = engine.matmul({ left, right });
      const expected = cellsOf(result.shape).map((cell) =>
        range(depth)
          .map((at) => compute('multiply', dtype, valueAt(left, cell.with(-1, at)), valueAt(right, cell.with(-2, at))))
          .reduce((total, product) => compute('add', dtype, total, product), converted(dtype, 0)),
      );
      expect(result.shape.slice(-2)).toEqual([rows, columns]);
      expect(unsigned(valuesOf(result))).toEqual(unsigned(expected));
    }, 20);
  });
});

test('compact lists the True cells in row-major order', () => {
  forAll((draw) => {
    const mask = drawTensor(draw, draw(shapes()), 'bool');
    const cells = cellsOf(mask.shape).filter((cell) => valueAt(mask, cell));
    const result = engine.compact({ mask });
    expect(result.shape).toEqual([cells.length, mask.rank]);
    expect(engine.readNumbers(result)).toEqual(cells.flat());
  }, 100);
});

test('a long float32 sum does not drift', () => {
  const total = inSession(() => {
    const input = engine.fill({ shape: [100_000], dtype: 'float32', value: 0.1 });
    return engine.readElement(engine.reduce({ input, axes: [0], operator: 'add', initial: 0 }));
  });
  expect(Math.abs(total - 10_000)).toBeLessThan(0.01);
});

test.each([
  ['floorDivide', 'float64', -1, Number.POSITIVE_INFINITY, -1],
  ['floorDivide', 'float64', 1, 0.1, 9],
  ['remainder', 'float64', 4, -2, -0],
  ['remainder', 'float32', -1, 3, 2],
  ['power', 'float64', 1, Number.NaN, 1],
  ['power', 'int8', 3, 5, -13],
  ['power', 'uint64', 3n, 41n, 3n ** 41n % 2n ** 64n],
  ['nextafter', 'float16', 0, 1, 2 ** -24],
  ['nextafter', 'bfloat16', 1, 0, 1 - 2 ** -8],
  ['nextafter', 'float64', 1, 2, 1 + Number.EPSILON],
  ['logaddexp', 'float64', Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY],
])('%s on %s of %s and %s', (operator, dtype, left, right, expected) => {
  const result = inSession(() => {
    const inputs = [left, right].map((value) => engine.literal({ shape: [], dtype, values: [value] }));
    return engine.readElement(engine.map({ operator, inputs }));
  });
  expect(result).toBe(expected);
});
