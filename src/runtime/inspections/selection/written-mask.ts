// The statements that make a mask of a pattern: its rows as lists, or its blocks as slices, whichever takes fewer lines.
import { type Shape, sizeOf } from '../../../engine/layout/layout';
import { inverse, type Selection } from '../../../pictures/selection';
import { nested } from '../export/code';
import { boolText, type Dialect } from './dialects/dialect';
import { flagsOf, pickOf } from './factors';

const WIDEST_LISTED = 8;

export function writtenMask(dialect: Dialect, name: string, pattern: Selection, shape: Shape): string[] {
  const holes = inverse(pattern, shape);
  const [blocks, value] = holes.length < pattern.length ? [holes, false] : [pattern, true];
  if (shape[shape.length - 1] <= WIDEST_LISTED && sizeOf(shape.slice(0, -1)) <= blocks.length) {
    const [opening, closing] = dialect.aroundLists;
    const start = `${name} = ${opening}`;
    const texts = Array.from(flagsOf(pattern, shape), (flag) => boolText(flag === 1));
    return [start + nested(texts, shape, start.length) + closing];
  }
  const inOrder = blocks.toSorted((one, other) =>
    one.reduce((order, [start], axis) => order || start - other[axis][0], 0),
  );
  const picks = inOrder.map((block) => block.map((interval, axis) => pickOf([interval], shape[axis])));
  return [
    `${name} = ${dialect.filledMask(shape, !value)}`,
    ...picks.map((each) => dialect.setInMask(name, each, value)),
  ];
}
