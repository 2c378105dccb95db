// Shape, strides and offset are the whole model of a view. Strides and offsets count elements, not bytes.
export type Shape = readonly number[];
/** One position along each axis. */
export type Cell = readonly number[];
/** The axes from the one that varies slowest in memory to the one that varies fastest. */
export type AxisOrder = readonly number[];

export interface Layout {
  readonly shape: Shape;
  readonly strides: readonly number[];
  readonly offset: number;
}

export const MAXIMUM_RANK = 64;

export function sizeOf(shape: Shape): number {
  let size = 1;
  for (const length of shape) {
    if (length === 0) return 0;
    size *= length;
  }
  return size;
}

export function sameShape(left: Shape, right: Shape): boolean {
  return left.length === right.length && left.every((length, axis) => length === right[axis]);
}

export function sameLayout(left: Layout, right: Layout): boolean {
  return left.offset === right.offset && sameShape(left.shape, right.shape) && sameShape(left.strides, right.strides);
}

/** 0, 1, ... up to `rank`. As an order, it is C's: row-major. */
export function allAxes(rank: number): number[] {
  // It also counts other things, and filling the heap would end the process where this ends only the run.
  if (rank > 2 ** 26) throw new RangeError(`a list of ${rank} positions is too large`);
  const axes: number[] = [];
  for (let axis = 0; axis < rank; axis++) axes.push(axis);
  return axes;
}

export function otherAxes(rank: number, axes: readonly number[]): number[] {
  return allAxes(rank).filter((axis) => !axes.includes(axis));
}

export function orderOf(order: 'C' | 'F', rank: number): AxisOrder {
  return order === 'C' ? allAxes(rank) : allAxes(rank).reverse();
}

/** Shared, since a loop over elements keeps several scalars for each pass. */
const SCALAR_LAYOUT: Layout = { shape: [], strides: [], offset: 0 };

/** The layout without gaps whose axes vary in this order. */
export function denseLayout(shape: Shape, order?: AxisOrder): Layout {
  if (shape.length === 0) return SCALAR_LAYOUT;
  const strides = shape.map(() => 0);
  let stride = 1;
  for (let position = shape.length - 1; position >= 0; position--) {
    const axis = order ? order[position] : position;
    strides[axis] = stride;
    stride *= Math.max(shape[axis], 1);
  }
  return { shape, strides, offset: 0 };
}

/** The stride of an axis of length 1 is never used, so it does not count; nor does any stride of an empty layout. */
export function isContiguous({ shape, strides }: Layout, order: 'C' | 'F' = 'C'): boolean {
  if (shape.includes(0)) return true;
  const dense = denseLayout(shape, orderOf(order, shape.length)).strides;
  return strides.every((stride, axis) => shape[axis] === 1 || stride === dense[axis]);
}

/** Whether no stride is larger than one before it, so that the order in memory is that of the axes. */
export function isRowMajor({ strides }: Layout): boolean {
  for (let axis = 1; axis < strides.length; axis++)
    if (Math.abs(strides[axis]) > Math.abs(strides[axis - 1])) return false;
  return true;
}

/** The axes by the size of their strides, largest first. Equal ones stay in order. */
export function memoryOrder({ strides }: Layout): AxisOrder {
  return allAxes(strides.length).sort((first, second) => Math.abs(strides[second]) - Math.abs(strides[first]));
}

export function addressOf({ strides, offset }: Layout, cell: Cell): number {
  let address = offset;
  for (let axis = 0; axis < strides.length; axis++) address += cell[axis] * strides[axis];
  return address;
}

/** The lowest address that a layout reaches, and the one after the highest. They are equal when it is empty. */
export function extentOf({ shape, strides, offset }: Layout): { first: number; end: number } {
  let first = offset;
  let last = offset;
  for (let axis = 0; axis < shape.length; axis++) {
    if (shape[axis] === 0) return { first: offset, end: offset };
    const reach = (shape[axis] - 1) * strides[axis];
    if (reach < 0) first += reach;
    else last += reach;
  }
  return { first, end: last + 1 };
}

/** The cell at this position in row-major order. */
export function unravel(position: number, shape: Shape): number[] {
  const cell = shape.map(() => 0);
  let remaining = position;
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    cell[axis] = remaining % shape[axis];
    remaining = Math.floor(remaining / shape[axis]);
  }
  return cell;
}

export function ravel(cell: Cell, shape: Shape): number {
  return cell.reduce((position, index, axis) => position * shape[axis] + index, 0);
}

/** In row-major order. */
export function* cellsOf(shape: Shape): Generator<number[]> {
  const size = sizeOf(shape);
  for (let position = 0; position < size; position++) yield unravel(position, shape);
}
