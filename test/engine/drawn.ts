// Tensors of seeded values in drawn layouts, for holding one back end to another.

import fc from 'fast-check';
import { expect } from 'vitest';
import { cpuBackend } from '../../src/backends/cpu';
import { extentOf, isFloat, itemSize, literal, readAll, view } from '../../src/engine';
import { floatFormat, largestFloat, roundTo } from '../../src/engine/floats';
import { withSession } from '../../src/engine/session';
import { randomFrom } from '../random';
import { between, holds, listOf, narrower, permutationsOf, wrapped } from './support';

/** Either side of a word of bytes, a workgroup, and the blocks of the scan, the compaction and the reduction. */
const EDGES = [1, 3, 5, 31, 33, 255, 256, 257, 1023, 1024, 1025, 2047, 2049, 8193];

export const oneOf = (choices) => fc.constantFrom(...choices);

export function oddValues(dtype) {
  if (dtype === 'bool') return [0, 1];
  if (!isFloat(dtype)) {
    const half = 1n << BigInt(8 * itemSize(dtype) - 1);
    const sizes = [0n, 1n, 2n, 3n, 7n, 31n, 32n, 63n, 64n, half, half - 1n, half / 3n, 2n ** 24n + 1n, 2n ** 53n + 1n];
    return sizes.flatMap((size) => [wrapped(dtype, size), wrapped(dtype, -size)]);
  }
  const { exponentBits, fractionBits } = floatFormat(dtype);
  const normal = 2 ** (2 - 2 ** (exponentBits - 1));
  const tiny = [normal, normal * 0.75, normal * 2 ** -fractionBits];
  const sizes = [0, 0.5, 1, 1.5, 2, 2.5, 3, 10, 2 ** 31, 2 ** 32, 2 ** 63, largestFloat(dtype), 1 / 0, ...tiny];
  return [Number.NaN, ...sizes.flatMap((size) => [size, -size])].map((value) => roundTo(dtype, value));
}

/** `wild` values cover the whole dtype. `whole` ones are so small that floats add up exactly in any order. */
export function valueMaker(dtype, kind, random) {
  const odd = oddValues(dtype);
  const below = (count) => Math.floor(random() * count);
  const bits = () => (BigInt(below(2 ** 32)) << 32n) | BigInt(below(2 ** 32));
  if (dtype === 'bool') return () => below(2);
  if (kind === 'whole') return () => (isFloat(dtype) ? below(5) - 2 : wrapped(dtype, BigInt(below(5) - 2)));
  if (!isFloat(dtype))
    return () => (random() < 0.2 ? odd[below(odd.length)] : wrapped(dtype, BigInt.asIntN(1 + below(64), bits())));
  const reach = 2 ** floatFormat(dtype).exponentBits;
  const exponent = () => (kind === 'wild' && random() < 0.3 ? below(reach + 20) - reach / 2 - 20 : below(10) - 5);
  return () =>
    kind === 'wild' && random() < 0.1
      ? odd[below(odd.length)]
      : roundTo(dtype, (2 * random() - 1 + random() * 2 ** -31) * 2 ** exponent());
}

/** Axes in any order and direction, with gaps, and now and then an axis that repeats or overlaps another. */
function layoutsFor(shape) {
  const factors = listOf(shape.length, oneOf([1, 1, 1, 1, -1, 2, 0, 'overlaps']));
  return fc.tuple(permutationsOf(shape.length), factors, between(0, 5)).map(([order, factor, margin]) => {
    const strides = [];
    let room = 1;
    for (const axis of order) {
      strides[axis] = factor[axis] === 'overlaps' ? 1 : room * factor[axis];
      room = Math.max(room, Math.abs(strides[axis]) * shape[axis]);
    }
    return { shape, strides, offset: margin - Math.min(0, extentOf({ shape, strides, offset: 0 }).first) };
  });
}

/** Up to four axes, of which one may be long and one empty. */
export function shapesAtEdges({ leastRank = 0, lengths = EDGES, canBeEmpty = true } = {}) {
  const others = fc.array(oneOf([2, 3, 1, 2, 3, 1, 2, 3, 5, canBeEmpty ? 0 : 1]), {
    minLength: leastRank,
    maxLength: 3,
  });
  return fc
    .tuple(others, fc.option(oneOf(lengths), { freq: 6 }), between(0, 3))
    .map(([shape, long, place]) => (long === null ? shape : shape.toSpliced(place, 0, long)));
}

/** A function that makes the same tensor each time that it is called, in a drawn layout. */
export function drawTensor(draw, shape, dtype, values = 'wild') {
  const [layout, seed] = [draw(layoutsFor(shape)), draw(fc.nat())];
  return () => {
    const random = randomFrom(seed);
    const next = typeof values === 'function' ? () => values(random) : valueMaker(dtype, values, random);
    const length = extentOf(layout).end + 2;
    return view(literal({ shape: [length], dtype, values: Array.from({ length }, next) }), layout);
  };
}

/** `check` draws what it needs as it goes, since nearly every choice depends on an earlier one. */
export const forAll = (check, runs) =>
  holds(
    fc.property(fc.gen(), (generate) => check((arbitrary) => generate(() => arbitrary))),
    runs,
  );

export const drawNarrower = (draw, shape, dtype, values = undefined) =>
  drawTensor(draw, draw(narrower(shape)), dtype, values);
export const positionsIn = (length) => (random) => BigInt(Math.floor(random() * 2 * length) - length);

/** Each axis of the indexed shape either follows an axis of the selection, or has an index tensor. */
export function drawSelection(draw, indexedShape) {
  const shape = draw(shapesAtEdges({ lengths: [3, 255, 257, 1025] })).slice(0, 2);
  const follows = indexedShape.map((length) => (length < 9 && draw(fc.boolean()) ? shape.push(length) - 1 : undefined));
  const picks = indexedShape.map(
    (length, axis) => follows[axis] ?? drawNarrower(draw, shape, 'int64', positionsIn(length)),
  );
  return { shape, make: () => ({ shape, picks: picks.map((pick) => (typeof pick === 'number' ? pick : pick())) }) };
}

/** `tolerance(expected, position)` is how far a finite value may be off. NaN, the infinities and zeros' signs may not be. */
export function expectAsPlain(session, work, tolerance = () => 0) {
  const outcome = (each) =>
    withSession(each, () => {
      const result = work();
      return { shape: result.shape, dtype: result.dtype, values: Array.from(readAll(result)) };
    });
  const [expected, found] = [outcome({ backend: cpuBackend }), outcome(session)];
  const wrong = expected.values.flatMap((wanted, position) => {
    const got = found.values[position];
    const isNear = got !== wanted && Math.abs(Number(got) - Number(wanted)) < tolerance(Number(wanted), position);
    return Object.is(got, wanted) || isNear ? [] : [{ position, got, wanted }];
  });
  expect({ ...found, values: wrong.slice(0, 5) }).toEqual({ ...expected, values: [] });
}

/** So many units in the last place. */
export function units(dtype, count) {
  const { exponentBits, fractionBits } = floatFormat(dtype);
  return (value) => count * Math.max(Math.abs(value), 2 ** (2 - 2 ** (exponentBits - 1))) * 2 ** -fractionBits;
}
