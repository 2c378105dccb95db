// How PyTorch lays out a new tensor in memory. `stride()` shows it, and whether a later `view` works depends on it.
import {
  type AxisOrder,
  allAxes,
  copy,
  type DType,
  denseLayout,
  isContiguous,
  type Layout,
  memoryOrder,
  permuteAxes,
  type Shape,
  sameShape,
  type Tensor,
  view,
} from '../../../engine';

export type Strides = readonly number[];

/** With the second axis innermost: batch, the spatial axes, then channels. */
export function channelsLastOrder(rank: number): AxisOrder {
  return [0, ...allAxes(rank).slice(2), 1];
}

export function isContiguousIn(layout: Layout, order: AxisOrder): boolean {
  return isContiguous(permuteAxes(layout, order));
}

/** Whether the cells fill a stretch of memory, in some order of the axes, with no gap and no overlap. */
export function isDense(layout: Layout): boolean {
  return isContiguousIn(layout, memoryOrder(layout));
}

/** The order that most closely follows these strides. The first operand that moves along two axes settles them. */
export function followedOrder(shape: Shape, operands: readonly Strides[]): AxisOrder {
  const goesOutside = (axis: number, other: number): boolean | undefined => {
    for (const strides of operands) {
      if (strides[axis] === 0 || strides[other] === 0) continue;
      if (strides[axis] !== strides[other]) return strides[axis] > strides[other];
      if (shape[axis] > shape[other]) return true;
    }
    return undefined;
  };
  const innermostFirst = allAxes(shape.length).reverse();
  for (let next = 1; next < shape.length; next++) {
    let place = next;
    for (let earlier = next - 1; earlier >= 0; earlier--) {
      const swaps = goesOutside(innermostFirst[earlier], innermostFirst[place]);
      if (swaps === false) break;
      if (!swaps) continue;
      [innermostFirst[earlier], innermostFirst[place]] = [innermostFirst[place], innermostFirst[earlier]];
      place = earlier;
    }
  }
  return innermostFirst.reverse();
}

/** For a copy of one tensor, or a new one like it: `torch.preserve_format`. */
export function preservedStrides(layout: Layout): Strides {
  const { shape, strides } = layout;
  return isDense(layout) ? strides : denseLayout(shape, followedOrder(shape, [strides])).strides;
}

/** For the result of an element-wise function, whose operands broadcast to `shape`. */
export function elementwiseStrides(operands: readonly Layout[], shape: Shape): Strides {
  const rank = shape.length;
  if (operands.every((operand) => sameShape(operand.shape, shape))) {
    if (operands.every((operand) => isContiguous(operand))) return denseLayout(shape).strides;
    if (rank === 4 && operands.every((operand) => isContiguousIn(operand, channelsLastOrder(rank))))
      return denseLayout(shape, channelsLastOrder(rank)).strides;
    const [first] = operands;
    if (isDense(first) && operands.every(({ strides }) => sameShape(strides, first.strides))) return first.strides;
  }
  if (rank < 2) return denseLayout(shape).strides;
  const aligned = operands.map((operand) =>
    shape.map((length, axis) => {
      const own = axis - (rank - operand.shape.length);
      return own >= 0 && operand.shape[own] === length ? operand.strides[own] : 0;
    }),
  );
  return denseLayout(shape, followedOrder(shape, aligned)).strides;
}

/** Whether two dense layouts of this shape put every cell in the same place. An axis of length 1 can have any stride. */
function placeAlike(shape: Shape, one: Strides, other: Strides): boolean {
  return shape.includes(0) || shape.every((length, axis) => length === 1 || one[axis] === other[axis]);
}

/** A new tensor with exactly these dense strides. It is copied only if its cells lie in another order. */
export function laidOut(tensor: Tensor, strides: Strides = denseLayout(tensor.shape).strides): Tensor {
  if (sameShape(tensor.strides, strides)) return tensor;
  const { shape, offset } = tensor;
  if (placeAlike(shape, tensor.strides, strides)) return view(tensor, { shape, strides, offset });
  return madeWith(strides, (order) => copy({ source: tensor, order }));
}

/** Has a primitive make its result in the order of these dense strides, and then gives it exactly those. */
export function madeWith(strides: Strides, make: (order: AxisOrder | undefined) => Tensor): Tensor {
  const tensor = make(strides.length < 2 ? undefined : memoryOrder({ shape: [], strides, offset: 0 }));
  return sameShape(tensor.strides, strides) ? tensor : view(tensor, { shape: tensor.shape, strides, offset: 0 });
}

/** `clone`. */
export function cloned(source: Tensor, dtype?: DType, strides = preservedStrides(source)): Tensor {
  return madeWith(strides, (order) => copy({ source, dtype, order }));
}

/** `to`: the tensor itself when it has the dtype already. */
export function converted(source: Tensor, dtype: DType): Tensor {
  return source.dtype === dtype ? source : cloned(source, dtype);
}

/** `contiguous`: the tensor itself when it is row-major already. */
export function contiguous(source: Tensor): Tensor {
  return isContiguous(source) ? source : copy({ source });
}

/** `unsqueeze`. PyTorch gives the new axis the stride that it would have if it were longer. */
export function withNewAxis({ shape, strides, offset }: Layout, axis: number): Layout {
  const stride = axis < shape.length ? shape[axis] * strides[axis] : 1;
  return { shape: shape.toSpliced(axis, 0, 1), strides: strides.toSpliced(axis, 0, stride), offset };
}

/** Whether the strides suggest a channels-last format, which some functions then keep. Gaps are allowed. */
export function isChannelsLast({ shape, strides }: Layout): boolean {
  if ((shape.length !== 4 && shape.length !== 5) || strides[1] === 0) return false;
  let least = strides[1];
  for (const axis of channelsLastOrder(shape.length).toReversed()) {
    // With one cell for each batch item, either format would do, and row-major wins.
    if (shape[axis] === 0 || strides[axis] < least || (axis === 0 && least === strides[1])) return false;
    least = strides[axis] * shape[axis];
  }
  return true;
}
