// An index of `gather`, `scatter` or `take_along_axis` whose shape does not suit the tensor.

import { sameShape, sizeOf } from '../../../../engine';
import { phrase } from '../../../../pictures/phrase';
import { countText } from '../../../../pictures/text';
import { asArgument } from '../../../../python/syntax/spelling';
import type { Operand } from '../argument';
import type { Attempt } from '../attempt';
import { reordering, squeezing } from '../fitting';
import { ALONG_DIM, lookupsOf } from '../lookups';
import { Respelling } from '../respelling';
import {
  axesText,
  byAxis,
  comparedRows,
  countedRow,
  type Examiner,
  named,
  shapeCode,
  shapeRow,
  suspecting,
  type Verdict,
} from '../verdict';

function shortSource(attempt: Attempt, index: Operand): Verdict | undefined {
  const source = attempt.concerns(/no larger size than src/) ? attempt.operand(3, 'src') : undefined;
  if (source?.shape.length !== index.shape.length) return undefined;
  const first = index.shape.findIndex((length, at) => length > source.shape[at]);
  if (first < 0) return undefined;
  const toneOf = (at: number) => index.shape[at] > source.shape[at] && 'clash';
  return {
    title: 'Each cell of the index needs a value of its own',
    words: phrase`On axis ${first}, ${named(index)} has ${index.shape[first]} and ${named(source)} has ${source.shape[first]}. The values are not broadcast.`,
    diagrams: [byAxis(shapeRow(index, toneOf), shapeRow(source, toneOf))],
    suspects: suspecting('shape', source, index),
    rewrites: [index.node && new Respelling(attempt, source).followedBy(`.expand_as(${asArgument(index.node)})`)],
  };
}

export const updatesShape: Examiner = (attempt) => {
  const [data, index, updates] = [attempt.input, attempt.operand(1, 'indices'), attempt.operand(2, 'updates')];
  if (!attempt.name.startsWith('tensor_scatter_nd_') || !data || !index || !updates || index.shape.length < 2)
    return undefined;
  const depth = index.shape[index.shape.length - 1];
  const wanted = [...index.shape.slice(0, -1), ...data.shape.slice(depth)];
  if (depth > data.shape.length || sameShape(updates.shape, wanted) || !attempt.concerns(/dimensions of/))
    return undefined;
  return {
    title: 'Each row of coordinates needs one update',
    words: phrase`${named(index)} names ${countText(sizeOf(index.shape.slice(0, -1)), 'place')} of shape ${shapeCode(data.shape.slice(depth))}, and ${named(updates)} is ${shapeCode(updates.shape)}.`,
    diagrams: [byAxis(...comparedRows(wanted, updates))],
    suspects: suspecting('shape', updates, index),
    rewrites: [squeezing(attempt, updates, (shape) => sameShape(shape, wanted))],
  };
};

export const gatherShape: Examiner = (attempt) => {
  const broadcasts = attempt.is('take_along_axis', 'take_along_dim');
  if (!broadcasts && !(attempt.library === 'torch' && ALONG_DIM.test(attempt.name))) return undefined;
  const [{ data, axis } = {}] = lookupsOf(attempt);
  const index = attempt.operand(broadcasts ? 1 : 2, 'index', 'indices');
  if (!data || !index || axis === undefined) return undefined;
  const [rank, own] = [data.shape.length, index.shape.length];
  const suspects = suspecting('shape', index, data);
  if (rank !== own) {
    if (!attempt.concerns(/same number of dimensions/)) return undefined;
    const others = [...data.shape.keys()].filter((at) => at !== axis);
    const isOnePerLane = sameShape(index.shape, data.shape.toSpliced(axis, 1));
    const respelling = new Respelling(attempt, index);
    return {
      title: 'The index needs as many axes as the tensor',
      words: phrase`${named(data)} has ${axesText(rank)} and ${named(index)} has ${own}. Each cell of the index picks along axis ${axis}, and its own place gives the other coordinates.`,
      diagrams: [
        byAxis(
          shapeRow(data, (at) => at === axis && 'agreed'),
          countedRow(index, rank),
        ),
      ],
      suspects,
      rewrites: [
        isOnePerLane ? respelling.spread(others, rank) : undefined,
        squeezing(attempt, index, ({ length }) => length === rank),
      ],
    };
  }
  const clashes = (at: number): boolean =>
    at !== axis &&
    (broadcasts
      ? index.shape[at] !== data.shape[at] && index.shape[at] !== 1 && data.shape[at] !== 1
      : index.shape[at] > data.shape[at]);
  const first = data.shape.findIndex((_, at) => clashes(at));
  if (first < 0) return shortSource(attempt, index);
  if (!attempt.concerns(/no larger than|broadcast|must match/)) return undefined;
  const toneOf = (at: number) => (at === axis ? 'agreed' : clashes(at) && 'clash');
  return {
    title: `The index may be longer only on axis ${axis}, which it picks along`,
    words: phrase`On axis ${first}, ${named(index)} has ${index.shape[first]} and ${named(data)} has ${data.shape[first]}.`,
    diagrams: [byAxis(shapeRow(data, toneOf), shapeRow(index, toneOf))],
    suspects,
    rewrites: [
      reordering(attempt, index, (shape) => sameShape(shape.toSpliced(axis, 1), data.shape.toSpliced(axis, 1))),
    ],
  };
};
