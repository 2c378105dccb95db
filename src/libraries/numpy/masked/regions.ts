// Finding, dropping and hiding whole runs, rows and columns.

import { allAxes, quietly, readNumbers, unravel } from '../../../engine';
import { PyList } from '../../../python/containers/sequences';
import { PySlice, WHOLE_SLICE } from '../../../python/containers/slice';
import { truthy } from '../../../python/core/conversion';
import type { NativeFunction } from '../../../python/core/define';
import { errorOf, notImplementedErrorType } from '../../../python/core/errors';
import { NativeIterator } from '../../../python/core/iteration';
import { anything, flag, int, omittable, optional, withDefault } from '../../../python/core/params';
import { PyType } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { checkAxis, integers } from '../core/define';
import { NumpyScalar } from '../core/values';
import { construct, unlisted } from './construction';
import { define, type Part } from './define';
import { isAnyTrue, method, np, tuple } from './plain';
import { spreadMask } from './products';
import { extreme } from './reductions';
import { part, read } from './subscripts';
import { fullMaskOf, type MaskedArray, masked } from './values';

/** The runs of hidden or of visible cells in the flattened array. `position` makes each end that is inside it. */
function runs(array: MaskedArray, ofHidden: boolean, position = (at: number): Value => at): PyList {
  if (!array.mask) return new PyList(ofHidden ? [] : [new PySlice(0, array.tensor.size, null)]);
  const flags = quietly(() => readNumbers(fullMaskOf(array).tensor));
  const ends = allAxes(flags.length + 1).filter((at) => flags[at] !== flags[at - 1]);
  const bound = (at: number): Value => (at === 0 || at === flags.length ? at : position(at));
  const starts = allAxes(ends.length - 1).filter((which) => Boolean(flags[ends[which]]) === ofHidden);
  return new PyList(starts.map((which) => new PySlice(bound(ends[which]), bound(ends[which + 1]), null)));
}

function flatEdges(array: MaskedArray): Value {
  const places = np('flatnonzero', [np('logical_not', [fullMaskOf(array)])]);
  return places.tensor.size > 0 ? np('take', [places, new PyList([0, -1])]) : null;
}

/** The coordinates of the first visible cell of each lane that has one, and those of the last. */
function edges(array: MaskedArray, axis: number): Value {
  const grids = np('indices', [tuple(array.shape)]);
  const coordinates = array.shape.map((_, which) =>
    construct(np('take', [grids, which, 0]), { mask: fullMaskOf(array) }),
  );
  const ends = (['min', 'max'] as const).map((end) =>
    tuple(coordinates.map((grid) => method(extreme(end, grid, { axis }), 'compressed'))),
  );
  return new PyList(ends);
}

/** Drops, along each of the axes, the slices that hold a hidden cell. */
function withoutHiddenSlices(
  { data, mask, shape }: MaskedArray,
  axes: readonly number[] = allAxes(shape.length),
): Value {
  if (!mask || !isAnyTrue(mask)) return data;
  if (truthy(np('all', [mask]))) return np('array', [new PyList([])]);
  return axes.reduce((kept, given) => {
    const axis = checkAxis(given, shape.length);
    const others = allAxes(shape.length).filter((each) => each !== axis);
    return np('compress', [np('logical_not', [np('any', [mask, tuple(others)])]), kept, axis]);
  }, data);
}

function checkMatrix(array: MaskedArray, name: string): MaskedArray {
  if (array.tensor.rank === 2) return array;
  throw errorOf(notImplementedErrorType, `${name} works for 2D arrays only.`);
}

/** Without an axis it hides both, and with one that a matrix lacks, neither. */
function hideLines(array: MaskedArray, axis: number | undefined): MaskedArray {
  const lanes = [...(axis ? [] : [1]), ...(axis === undefined || Math.abs(axis) === 1 ? [0] : [])];
  return spreadMask(checkMatrix(array, 'mask_rowcols'), lanes);
}

const compressDoc = (lines: string): string => `A plain matrix without the ${lines} that hold a hidden cell.`;
const maskDoc = (lines: string): string => `Hides the whole of the ${lines} that hold a hidden cell.`;

const byLines: NativeFunction[] = [
  ...Object.entries({ rows: 'rows', cols: 'columns' }).flatMap(([name, lines], axis) => [
    define(`compress_${name}`, {
      doc: compressDoc(lines),
      params: { a: unlisted },
      run: ({ a }) => withoutHiddenSlices(checkMatrix(a, `compress_${name}`), [axis]),
    }),
    define(`mask_${name}`, {
      doc: `${maskDoc(lines)} As in NumPy, \`axis\` has no effect.`,
      params: { a: unlisted, axis: omittable(anything) },
      run: ({ a }) => hideLines(a, axis),
    }),
  ]),
  define('compress_rowcols', {
    doc: compressDoc('rows and columns'),
    params: { x: unlisted, axis: optional(integers) },
    run: ({ x, axis }) => withoutHiddenSlices(checkMatrix(x, 'compress_rowcols'), axis),
  }),
  define('mask_rowcols', {
    doc: maskDoc('rows and columns'),
    params: { a: unlisted, axis: optional(int) },
    run: ({ a, axis }) => hideLines(a, axis),
  }),
];

const generatorType = new PyType('generator');

function* enumerate(array: MaskedArray, skipsHidden: boolean): Generator<Value> {
  for (let position = 0; position < array.tensor.size; position++) {
    const cell = tuple(unravel(position, array.shape));
    const value = read(array, cell);
    if (value !== masked || !skipsHidden) yield tuple([cell, value]);
  }
}

const clumps = Object.entries({ masked: 'hidden', unmasked: 'visible' }).map(([name, word]) =>
  define(`clump_${name}`, {
    doc: `A slice for each run of ${word} cells.`,
    params: { a: unlisted },
    run: ({ a }) => runs(a, name === 'masked', (at) => NumpyScalar.of('int64', BigInt(at))),
  }),
);

export const regions: Part = {
  functions: [
    ...byLines,
    ...clumps,
    define('compress_nd', {
      doc: 'A plain array without the slices that hold a hidden cell.',
      params: { x: unlisted, axis: optional(integers) },
      run: ({ x, axis }) => withoutHiddenSlices(x, axis),
    }),
    define('flatnotmasked_contiguous', {
      doc: 'A slice for each run of visible cells in the flattened array.',
      params: { a: unlisted },
      run: ({ a }) => runs(a, false),
    }),
    define('notmasked_contiguous', {
      doc: 'A slice for each run of visible cells, in a list for each lane along an axis.',
      params: { a: unlisted, axis: optional(int) },
      run({ a, axis }) {
        if (a.tensor.rank > 2) throw errorOf(notImplementedErrorType, 'Currently limited to at most 2D array.');
        if (axis === undefined || a.tensor.rank === 1) return runs(a, false);
        const isDown = checkAxis(axis, 2) === 0;
        const lane = (which: number): MaskedArray => (isDown ? part(a, WHOLE_SLICE, which) : part(a, which));
        return new PyList(allAxes(a.shape[isDown ? 1 : 0]).map((which) => runs(lane(which), false)));
      },
    }),
    define('flatnotmasked_edges', {
      doc: 'The flat positions of the first and the last visible cell.',
      params: { a: unlisted },
      run: ({ a }) => flatEdges(a),
    }),
    define('notmasked_edges', {
      doc: 'The positions of the first and the last visible cell along an axis.',
      params: { a: unlisted, axis: optional(int) },
      run: ({ a, axis }) => (axis === undefined || a.tensor.rank === 1 ? flatEdges(a) : edges(a, axis)),
    }),
    define('ndenumerate', {
      doc: 'The index and value of each visible cell, or with compressed=False of every cell.',
      params: { a: unlisted, compressed: withDefault(flag, true) },
      run: ({ a, compressed }) => new NativeIterator(generatorType, enumerate(a, compressed)),
    }),
  ],
};
