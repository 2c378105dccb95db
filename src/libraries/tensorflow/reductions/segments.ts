// Reductions over groups of rows, which a tensor of ids names.

import {
  type Combiner,
  type DType,
  type Element,
  integerRange,
  isFloat,
  largestFloat,
  readElement,
  readNumbers,
  scatter,
  step,
  type Tensor,
  withGradient,
} from '../../../engine';
import { apply, cast, constant, full, where } from '../../../ops/basics';
import { booleanMask } from '../../../ops/boolean-mask';
import { axisPositions } from '../../../ops/coordinates';
import { alignMask } from '../../../ops/indexing';
import { holdsAnywhere } from '../../../ops/reductions';
import { addToBins } from '../../../ops/sorting';
import { selectionAt, take } from '../../../ops/take';
import { broadcastTo, flatten, reshape } from '../../../ops/views';
import type { NativeFunction } from '../../../python/core/define';
import { cellText, findCell, holdsNaN, refuseNaN, startsWith } from '../core/checks';
import { convert, type Input } from '../core/conversion';
import { define, operand, tensorLike } from '../core/define';
import { kernelShape } from '../core/errors';
import { indexAttribute, Op } from '../core/op';
import { divide, truncatedQuotient } from '../math/binary';
import { sqrt } from '../math/unary';

/** Each row of `rows` belongs to the segment that its int64 id names. */
interface Segments {
  readonly rows: Tensor;
  readonly ids: Tensor;
  readonly count: number;
}

const COMBINERS = { Sum: 'add', Prod: 'multiply', Max: 'maximum', Min: 'minimum' } as const;
type Kind = keyof typeof COMBINERS;

/** An extreme starts from the dtype's last finite value, which an empty segment therefore keeps. */
function startOf(combine: Combiner, dtype: DType): Element {
  if (combine !== 'maximum' && combine !== 'minimum') return Number(combine === 'multiply');
  if (isFloat(dtype)) return combine === 'maximum' ? -largestFloat(dtype) : largestFloat(dtype);
  return integerRange(dtype)[combine === 'maximum' ? 'lowest' : 'highest'];
}

/** The kernel takes the next cell whenever a comparison fails, so a NaN and all before it count only if it comes last. */
function areForgotten({ rows, ids, count }: Segments): Tensor {
  const places = broadcastTo(axisPositions(rows.shape, 0), rows.shape);
  const lastOf = (marked: Tensor): Tensor => take(combined({ rows: marked, ids, count }, 'maximum'), ids, 0);
  const [lastNaN, last] = [lastOf(where(apply('isnan', rows), places, -1)), lastOf(places)];
  return apply('and', apply('lessEqual', places, lastNaN), apply('less', places, last));
}

function combined({ rows, ids, count }: Segments, combine: Combiner, start = startOf(combine, rows.dtype)): Tensor {
  const scattered = (values: Tensor): Tensor => {
    const target = full(rows.shape.with(0, count), start, rows.dtype);
    scatter({ target, ...selectionAt(target, ids, 0), values, combine });
    return target;
  };
  if (combine !== 'maximum' && combine !== 'minimum') return scattered(rows);
  // Wider rows may go through vector instructions, which treat NaN otherwise.
  if (rows.size > ids.size) refuseNaN(`A segment ${combine} over the rows of`, rows);
  const work = (): Tensor => scattered(holdsNaN(rows) ? where(areForgotten({ rows, ids, count }), start, rows) : rows);
  // The rows that equal their segment's extreme share its gradient, and the start takes none of it.
  return withGradient(combine, [rows, ids], work, (upstream, [cells, places], extremes) => {
    const wins = apply('equal', cells, take(extremes, places, 0));
    const counts = combined({ rows: cast(wins, cells.dtype), ids: places, count }, 'add');
    return [where(wins, take(apply('divide', upstream, counts), places, 0), 0)];
  });
}

/** The number of rows in each segment, shaped to broadcast against the result. */
function sizesOf({ rows, ids, count }: Segments, dtype: DType): Tensor {
  return step('rows in each segment', () => alignMask(addToBins(ids, constant(1, dtype), count), 0, rows.rank));
}

function unsortedSegments(kind: Kind, data: Input, segmentIds: Input, segmentCount: Input): Segments {
  const op = new Op(`UnsortedSegment${kind}`, [data, segmentIds, segmentCount]);
  const tensor = op.input(data);
  const given = cast(
    op.input(segmentIds, indexAttribute('Tindices', ...(kind === 'Sum' ? ['int16' as const] : []))),
    'int64',
  );
  const { shape, values } = op.integers(segmentCount, 'Tnumsegments');
  if (shape.length > 0) throw op.invalid(`num_segments should be a scalar, not shape ${kernelShape(shape)}`);
  if (!startsWith(tensor.shape, given.shape)) {
    throw op.invalid(
      `data.shape = ${kernelShape(tensor.shape)} does not start with segment_ids.shape = ${kernelShape(given.shape)}`,
    );
  }
  const [count] = values;
  if (count < 0) throw op.invalid(`Input num_segments == ${count} must not be negative.`);
  const stray = findCell(() => apply('greaterEqual', given, count));
  if (stray)
    throw op.invalid(`segment_ids${cellText(stray)} = ${readElement(given, stray)} is out of range [0, ${count})`);
  const [rows, ids] = [reshape(tensor, [given.size, ...tensor.shape.slice(given.rank)]), flatten(given)];
  if (!holdsAnywhere(() => apply('less', ids, 0))) return { rows, ids, count };
  const counts = step('id is not negative', () => apply('greaterEqual', ids, 0));
  const kept = (source: Tensor): Tensor => step('drop negative ids', () => booleanMask(source, counts, 0));
  return { rows: kept(rows), ids: kept(ids), count };
}

function sortedSegments(kind: Kind | 'Mean', data: Input, segmentIds: Input): Segments {
  const op = new Op(`Segment${kind}`, [data, segmentIds]);
  const rows = op.input(data);
  const ids = cast(op.input(segmentIds, indexAttribute('Tindices')), 'int64');
  if (rows.rank === 0) throw op.invalid('input must be at least rank 1');
  if (ids.rank !== 1) throw op.invalid('segment_ids should be a vector.');
  if (ids.size !== rows.shape[0]) throw op.invalid('segment_ids should be the same size as dimension 0 of input.');
  const values = readNumbers(ids);
  const count = (values.at(-1) ?? -1) + 1;
  if (values.length > 0 && count <= 0) throw op.invalid('segment ids must be >= 0');
  for (const [position, id] of values.entries()) {
    if (values[position + 1] < id) throw op.invalid('segment ids are not increasing');
    if ((id < 0 || id >= count) && values[position + 1] !== id)
      throw op.invalid(
        `Segment id ${id} out of range [0, ${count}), possibly because 'segment_ids' input is not sorted.`,
      );
  }
  return { rows, ids, count };
}

function combineSorted(kind: Kind, segments: Segments): Tensor {
  const { dtype } = segments.rows;
  if (kind === 'Sum' || kind === 'Prod') return combined(segments, COMBINERS[kind]);
  const infinity = kind === 'Max' ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
  const extremes = combined(segments, COMBINERS[kind], isFloat(dtype) ? infinity : undefined);
  return where(apply('greater', sizesOf(segments, 'int64'), 0), extremes, 0);
}

export function segmentTotals(kind: Kind, data: Input, ids: Input, count: Input): Tensor {
  return combined(unsortedSegments(kind, data, ids, count), COMBINERS[kind]);
}

const NOUNS: Record<Kind, string> = { Sum: 'sum', Prod: 'product', Max: 'maximum', Min: 'minimum' };

const ofEachKind = (Object.keys(COMBINERS) as Kind[]).flatMap((kind) => [
  define(`math.segment_${kind.toLowerCase()}`, {
    doc: `The ${NOUNS[kind]} of the rows that share an id. The ids are sorted.`,
    params: { data: operand, segment_ids: operand },
    run: ({ data, segment_ids }) => combineSorted(kind, sortedSegments(kind, data, segment_ids)),
  }),
  define(`math.unsorted_segment_${kind.toLowerCase()}`, {
    doc: `The ${NOUNS[kind]} of the rows that share an id. A row with a negative id is dropped.`,
    params: { data: operand, segment_ids: operand, num_segments: operand },
    run: ({ data, segment_ids, num_segments }) => segmentTotals(kind, data, segment_ids, num_segments),
  }),
]);

const divisorsOf = (segments: Segments): Tensor => apply('maximum', sizesOf(segments, segments.rows.dtype), 1);

function scaledSum(path: string, doc: string, scale: (sizes: Tensor) => Tensor): NativeFunction {
  return define(path, {
    doc,
    params: { data: tensorLike, segment_ids: tensorLike, num_segments: operand },
    run({ data, segment_ids, num_segments }) {
      const segments = unsortedSegments('Sum', data, segment_ids, convert(num_segments));
      return divide(combined(segments, 'add'), scale(divisorsOf(segments)));
    },
  });
}

export const segmentFunctions = [
  ...ofEachKind,
  define('math.segment_mean', {
    doc: 'The mean of the rows that share an id. The ids are sorted.',
    params: { data: operand, segment_ids: operand },
    run({ data, segment_ids }) {
      const segments = sortedSegments('Mean', data, segment_ids);
      const [sums, sizes] = [combined(segments, 'add'), divisorsOf(segments)];
      return isFloat(sums.dtype) ? apply('divide', sums, sizes) : truncatedQuotient(sums, sizes);
    },
  }),
  scaledSum('math.unsorted_segment_mean', 'The mean of the rows that share an id.', (sizes) => sizes),
  scaledSum(
    'math.unsorted_segment_sqrt_n',
    'The sum of the rows that share an id, over the root of their number.',
    sqrt,
  ),
];
