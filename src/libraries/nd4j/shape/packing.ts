// The packed shape info: rank, sizes, strides, offset, element-wise stride and order, in one buffer of integers.
import { allAxes, type Layout, note } from '../../../engine';
import { type Param, param } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { integersIn, toIntegers } from '../core/define';
import { checkCount, illegalArgument } from '../core/errors';
import { toIndexTensor } from '../core/from-python';
import { elementWiseStride } from '../core/strides';
import { intList } from '../core/to-python';
import { DataBuffer, type INDArray, type Order } from '../core/values';

export interface ShapeInfo extends Layout {
  readonly elementWiseStride: number;
  readonly order: string;
}

export const packedLength = (rank: number): number => 2 * rank + 4;

function slotLabels(rank: number): string[] {
  const each = (word: string): string[] => allAxes(rank).map((axis) => `${word} ${axis}`);
  return ['rank', ...each('size'), ...each('stride'), 'offset', 'ews', 'order'];
}

export function showPacked({ tensor }: DataBuffer): void {
  note({ kind: 'axes', tensor, names: ['slot'], labels: [slotLabels((tensor.size - packedLength(0)) / 2)] });
}

export function pack({ shape, strides, offset, elementWiseStride, order }: ShapeInfo): DataBuffer {
  const slots = [shape.length, ...shape, ...strides, offset, elementWiseStride, order.charCodeAt(0)];
  const buffer = new DataBuffer(toIndexTensor(intList(slots)));
  showPacked(buffer);
  note({
    kind: 'explanation',
    text: `\`ews\` is the element-wise stride, and ${order.charCodeAt(0)} is the character code of the order, \`'${order}'\`.`,
  });
  return buffer;
}

/** ND4J keeps a view's offset elsewhere, so the slot for it is always 0. */
export function infoOf(layout: Layout, order: Order): ShapeInfo {
  const { shape, strides } = layout;
  return { shape, strides, offset: 0, elementWiseStride: elementWiseStride(layout, order), order };
}

export function packedInfoOf({ tensor, order }: INDArray): DataBuffer {
  return pack(infoOf(tensor, order));
}

/** The integers of a buffer or a list. */
function toSlots(value: Value): number[] {
  return value instanceof DataBuffer ? integersIn(value.tensor) : toIntegers(value);
}

export function unpack(value: Value): ShapeInfo {
  const packed = toSlots(value);
  const [rank = 0, ...others] = packed;
  if (rank < 0) throw illegalArgument(`a shape info cannot have rank ${rank}`);
  checkCount(packedLength(rank), packed.length);
  const [offset, elementWiseStride, order] = others.slice(-3);
  const [shape, strides] = [others.slice(0, rank), others.slice(rank, 2 * rank)];
  return { shape, strides, offset, elementWiseStride, order: String.fromCharCode(order) };
}

export const slots: Param<number[]> = param(toSlots);
export const info: Param<ShapeInfo> = param(unpack);
/** A list is the sizes themselves, and a buffer is packed. */
export const sizesOrPacked: Param<readonly number[]> = param((value) =>
  value instanceof DataBuffer ? unpack(value).shape : toIntegers(value),
);
