// The statements that make a mask of a pattern: its rows as lists, or its blocks as slices, whichever takes fewer lines.
import { type Shape, sizeOf } from '../../../engine/layout/layout';
import { type Block, covers, inverse, type Selection } from '../../../pictures/selection';
import { nested } from '../export/code';
import { boolText, type Dialect } from './dialects/dialect';
import { flagsOf, pickOf } from './factors';

const WIDEST_LISTED = 8;
const MOST_GROWN = 16;

/** As far as the pattern allows, along one axis after another. */
function grown(start: Block, pattern: Selection): Block {
  let block = start;
  for (const axis of start.keys()) {
    for (const edge of pattern.flatMap((other) => other[axis])) {
      const larger = block.with(axis, [Math.min(block[axis][0], edge), Math.max(block[axis][1], edge)]);
      if (covers(pattern, larger)) block = larger;
    }
  }
  return block;
}

/** Assignments may overlap, so a row and a column that cross take two, where blocks that keep apart take three. */
function fewestBlocks(pattern: Selection): readonly Block[] {
  if (pattern.length > MOST_GROWN) return pattern;
  const blocks = pattern.map((block) => grown(block, pattern));
  for (let place = blocks.length - 1; place >= 0; place--)
    if (covers(blocks.toSpliced(place, 1), blocks[place])) blocks.splice(place, 1);
  return blocks.length < pattern.length ? blocks : pattern;
}

export function writtenMask(dialect: Dialect, name: string, pattern: Selection, shape: Shape): string[] {
  const [filled, holes] = [pattern, inverse(pattern, shape)].map(fewestBlocks);
  const [blocks, value] = holes.length < filled.length ? [holes, false] : [filled, true];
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
