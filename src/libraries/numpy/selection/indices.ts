// Building subscripts, and converting between flat positions and indices.
import { broadcastShapes, isFloat, type Shape, sizeOf, type Tensor } from '../../../engine';
import { cast } from '../../../ops/basics';
import { stack } from '../../../ops/concatenate';
import { alongAxis, ravelPositions, unravelPositions } from '../../../ops/coordinates';
import { select } from '../../../ops/views';
import { PyTuple } from '../../../python/containers/sequences';
import { typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { isIterable, toArray } from '../../../python/core/iteration';
import { anything, rest, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { define, integers } from '../core/define';
import { asArray, isSequence, toTensor } from '../core/from-python';
import { firstOutside } from '../core/inspection';
import { elementwiseOrder } from '../core/result-order';
import { laidOut } from '../core/results';
import { derived, NDArray, NumpyScalar, newResult } from '../core/values';
import { IndexTrick } from '../creation/index-trick';
import { newOrder } from '../creation/options';
import { toBoundsMode, withinCount } from './modes';
import { nonzeroOf } from './where';

function toLane(value: Value): NDArray {
  const array = asArray(value);
  if (array.tensor.rank !== 1) throw valueError('Cross index must be 1 dimensional');
  if (array !== value && array.tensor.size === 0) return asArray(array, 'int64');
  return array.dtype === 'bool' ? nonzeroOf(array.tensor)[0] : array;
}

const openMesh = define('numpy.ix_', {
  doc: 'Turns each vector along an axis of its own, so that as a subscript they pick every combination.',
  params: { args: rest(anything) },
  run: ({ args }) =>
    new PyTuple(args.map(toLane).map((lane, axis) => derived(lane, alongAxis(lane.tensor, axis, args.length)))),
});

function toPlaces(value: Value): Tensor {
  const given = toTensor(value);
  if (!isFloat(given.dtype)) return cast(given, 'int64');
  throw typeError(
    given.size === 0 && isSequence(value)
      ? "indices must be integral: the provided empty sequence was inferred as float. Wrap it with 'np.array(indices, dtype=np.intp)'"
      : 'only int indices permitted',
  );
}

/** Column-major order is row-major order with the axes reversed. */
function inOrder<Item>(perAxis: readonly Item[], order: 'C' | 'F'): readonly Item[] {
  return order === 'C' ? perAxis : perAxis.toReversed();
}

function checkCountable(shape: Shape, complaint: string): void {
  if (sizeOf(shape) >= 2 ** 63) throw valueError(complaint);
  if (sizeOf(shape) > Number.MAX_SAFE_INTEGER) throw unsupportedError('A shape with more than 2**53 cells');
}

const unravelIndex = define('numpy.unravel_index', {
  doc: 'For each axis of a shape, the position on it of the cells at these flat positions.',
  params: { indices: anything, shape: integers, order: newOrder },
  run({ indices, shape, order }) {
    checkCountable(
      shape,
      "dimensions are too large; arrays and shapes with a total size greater than 'intp' are not supported.",
    );
    const [flat, size] = [toPlaces(indices), sizeOf(shape)];
    const stray = firstOutside(flat, 0, size);
    if (stray !== undefined) throw valueError(`index ${stray} is out of bounds for array with size ${size}`);
    if (shape.length === 0) {
      if (flat.rank > 0) throw valueError('multiple indices are not supported for 0d arrays');
      return new PyTuple([]);
    }
    const coordinates = inOrder(unravelPositions(flat, inOrder(shape, order)), order);
    if (flat.rank === 0) return new PyTuple(coordinates.map(NumpyScalar.holding));
    const table = new NDArray(stack(coordinates, flat.rank));
    return new PyTuple(shape.map((_, axis) => derived(table, select(table.tensor, flat.rank, axis))));
  },
});

const ravelMultiIndex = define('numpy.ravel_multi_index', {
  doc: 'The flat positions in a shape of the cells at these positions on each axis.',
  params: { multi_index: anything, dims: integers, mode: withDefault(anything, 'raise'), order: newOrder },
  run({ multi_index: index, dims: shape, mode, order }) {
    const rank = shape.length;
    const modes = isSequence(mode) ? toArray(mode).map(toBoundsMode) : shape.map(() => toBoundsMode(mode));
    if (modes.length !== rank)
      throw valueError(`list of clipmodes has wrong length (${modes.length} instead of ${rank})`);
    checkCountable(shape, 'invalid dims: array size defined by dims is larger than the maximum possible size.');
    const values = isIterable(index) ? toArray(index) : undefined;
    if (values?.length !== rank) throw valueError(`parameter multi_index must be a sequence of length ${rank}`);
    const given = values.map(toPlaces);
    const count = sizeOf(broadcastShapes(given.map((places) => places.shape)));
    if (count > 0 && shape.includes(0)) throw valueError('cannot unravel if shape has zero entries (is empty).');
    const coordinates = given.map((places, axis) =>
      withinCount(places, shape[axis], count > 0 ? modes[axis] : 'clip', 'invalid entry in coordinates array'),
    );
    return newResult(
      laidOut(ravelPositions(inOrder(coordinates, order), inOrder(shape, order)), elementwiseOrder(given)),
    );
  },
});

export const indexFunctions = [openMesh, unravelIndex, ravelMultiIndex];
export const subscriptMakers = {
  s_: new IndexTrick(
    'IndexExpression',
    's_[key] gives the key itself, so that slices can be kept in a variable.',
    (key) => key,
  ),
  index_exp: new IndexTrick('IndexExpression', 'index_exp[key] gives the key itself, always as a tuple.', (key) =>
    key instanceof PyTuple ? key : new PyTuple([key]),
  ),
};
