// Selections of every kind that has a spelling, each with a tensor to index and the flags that it should pick.
import fc from 'fast-check';
import { cellsOf, sizeOf } from '../../src/engine';
import { blockOf, unionOf } from '../../src/pictures/selection';
import { DIALECTS } from '../../src/runtime/inspections/selection/dialects';
import { expressionsFor } from '../../src/runtime/inspections/selection/search';

const bools = (length) => fc.array(fc.boolean(), { minLength: length, maxLength: length });
const upTo = (length) => fc.integer({ min: 0, max: length - 1 });

/** Each of these gives a test of one position. */
const slice = (length) =>
  fc
    .tuple(upTo(length), upTo(length), fc.integer({ min: 1, max: 3 }))
    .map(([one, other, step]) => [Math.min(one, other), Math.max(one, other), step])
    .map(
      ([first, last, step]) =>
        (position) =>
          position >= first && position <= last && (position - first) % step === 0,
    );
const whole = fc.constant(() => true);
const list = (length) => bools(length).map((flags) => (position) => flags[position]);
const withGap = (length) => fc.constantFrom(1, length - 2).map((gap) => (position) => position !== gap);
const sliced = (length) => fc.oneof(whole, slice(length));

/** Each of these gives a test of a cell and its value. */
const product = (shape, along) =>
  fc.tuple(...shape.map(along)).map((tests) => (cell) => tests.every((test, axis) => test(cell[axis])));

function onTwoAxes(shape) {
  const axes = fc.subarray([...shape.keys()], { minLength: 2, maxLength: 2 });
  return fc.tuple(axes, fc.integer({ min: -2, max: 2 }), bools(23)).chain(([[rows, columns], offset, flags]) => {
    const patterns = fc.constantFrom(
      (row, column) => column - row === offset,
      (row, column) => shape[columns] - 1 - column - row === offset,
      (row, column) => column - row <= offset,
      (row, column) => column - row >= offset,
      (row, column) => flags[(row * shape[columns] + column) % flags.length],
    );
    const others = product(shape, (length, axis) => (axis === rows || axis === columns ? whole : sliced(length)));
    return fc.tuple(patterns, others).map(
      ([pattern, other]) =>
        (cell) =>
          other(cell) && pattern(cell[rows], cell[columns]),
    );
  });
}

const byValue = fc.constantFrom(
  (_, value) => value < 0,
  (_, value) => value > 0.25,
  (_, value) => value <= 0.1,
  (_, value) => value >= 12,
  (_, value) => value !== 3,
  (_, value) => value % 2 === 0,
  (_, value) => !Number.isFinite(value),
  (_, value) => !Number.isNaN(value),
  (_, value) => value === Number.NEGATIVE_INFINITY,
);

const VALUES = {
  int32: [-7, -2, 0, 1, 3, 4, 12, 130],
  float32: [-1.5, 0, 0.1, 0.2, 0.3, 3, 12.5, Number.NaN, Number.NEGATIVE_INFINITY].map(Math.fround),
  bool: [0, 1],
};

const shapes = fc.oneof(
  { weight: 5, arbitrary: fc.array(fc.constantFrom(4, 5, 3, 2, 1), { minLength: 1, maxLength: 4 }) },
  fc.array(fc.constantFrom(3, 12, 17), { minLength: 1, maxLength: 2 }),
);

/** `mask` is a variable over some neighbouring axes, which the selection may or may not follow. */
export const selections = fc
  .tuple(shapes, fc.constantFrom(...Object.keys(VALUES)), fc.nat(), fc.nat())
  .chain(([shape, dtype, one, other]) => {
    const size = sizeOf(shape);
    const [first, last] = [one % shape.length, other % shape.length].sort();
    const maskShape = shape.slice(first, last + 1);
    return bools(sizeOf(maskShape)).chain((mask) => {
      const masked = (cell) => mask[maskShape.reduce((at, length, axis) => at * length + cell[first + axis], 0)];
      const tests = fc.oneof(
        product(shape, sliced),
        product(shape, (length) => fc.oneof(sliced(length), list(length), withGap(length))),
        ...(shape.length > 1 ? [{ weight: 3, arbitrary: onTwoAxes(shape) }] : []),
        product(shape, (length) => (length > 3 ? withGap(length) : sliced(length))),
        byValue,
        fc.constantFrom(masked, (cell) => !masked(cell)),
        bools(size).map((flags) => (_cell, _value, position) => flags[position]),
      );
      const values = fc.array(fc.constantFrom(...VALUES[dtype]), { minLength: size, maxLength: size });
      return fc.tuple(tests, values).map(([test, held]) => {
        const cells = Array.from(cellsOf(shape), (cell) => [...cell]);
        const positions = [...cells.keys()].filter((position) => test(cells[position], held[position], position));
        const selected = positions.map((position) => cells[position]);
        return { shape, dtype, values: held, mask: mask.map(Number), maskShape, positions, selected };
      });
    });
  })
  .filter(({ positions }) => positions.length > 0);

export function expressionsOf(library, { shape, dtype, values, mask, maskShape, selected }) {
  const scope = {
    dialect: DIALECTS[library](),
    data: { text: 'x', shape, dtype, values: () => Float64Array.from(values) },
    masks: [{ text: 'm', shape: maskShape, values: () => Float64Array.from(mask) }],
    freshName: (name) => name,
  };
  return expressionsFor(scope, unionOf(selected.map(blockOf)), Number.POSITIVE_INFINITY);
}

/** The expression on `at`, whose cells hold their own positions. A condition still reads the values of `x`. */
export const onPositions = ({ setup = [], code }) => [...setup, `result = ${code.replace(/\bx\b/, 'at')}`].join('\n');
