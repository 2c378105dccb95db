// The kernels of gather, scatter and compact.

import type { CompactArguments, GatherArguments, ScatterArguments, Selection } from '../../engine/backend';
import { denseLayout, type Layout } from '../../engine/layout/layout';
import { broadcastLayout } from '../../engine/layout/movement';
import { splitSelection } from '../../engine/selection';
import type { Tensor } from '../../engine/tensor';
import { elementsOf, wordsOf } from './arrays';
import { binaryFunction } from './functions';
import { type Mover, mover } from './move';
import { walkRows } from './walk';

/**
 * Pairs each cell of `other`, which broadcasts to the selection, with the cell of `indexed` that it names. Where no index
 * changes along a row, the whole row is one call.
 */
function walkSelection(indexed: Tensor, selection: Selection, other: Layout, visit: Mover): void {
  const { base, lookups } = splitSelection(indexed, selection);
  const indices = lookups.map(({ positions, stride, size }) => ({ words: wordsOf(positions), stride, size }));
  const layouts = [base, broadcastLayout(other, base.shape), ...lookups.map(({ positions }) => positions)];
  walkRows(layouts, (starts, steps, count) => {
    const run = steps.every((step, which) => which < 2 || step === 0) ? count : 1;
    for (let index = 0; index < count; index += run) {
      let address = starts[0] + index * steps[0];
      for (let which = 0; which < indices.length; which++) {
        const { words, stride, size } = indices[which];
        // Positions are in bounds, so the low word is all of one.
        const position = words[2 * (starts[which + 2] + index * steps[which + 2])];
        address += (position < 0 ? position + size : position) * stride;
      }
      visit(address, steps[0], starts[1] + index * steps[1], steps[1], run);
    }
  });
}

export function gather(result: Tensor, args: GatherArguments): void {
  const move = mover(result, args.source);
  walkSelection(args.source, args, result, (from, fromStep, to, toStep, count) =>
    move(to, toStep, from, fromStep, count),
  );
}

export function scatter(target: Tensor, args: ScatterArguments): void {
  const { values, combine } = args;
  if (!combine) {
    walkSelection(target, args, values, mover(target, values));
    return;
  }
  const [output, input, apply] = [elementsOf(target), elementsOf(values), binaryFunction(combine, target.dtype)];
  walkSelection(target, args, values, (to, toStep, from, fromStep, count) => {
    for (let index = 0; index < count; index++) {
      output[to + index * toStep] = apply(output[to + index * toStep], input[from + index * fromStep]);
    }
  });
}

export function findOutOfBounds(positions: Tensor, size: number): bigint | undefined {
  const words = wordsOf(positions);
  let found: bigint | undefined;
  walkRows([positions], ([start], [step], count) => {
    for (let index = 0; index < count && found === undefined; index++) {
      const address = start + index * step;
      const low = words[2 * address];
      const fitsOneWord = words[2 * address + 1] === low >> 31;
      if (!fitsOneWord || low < -size || low >= size) found = elementsOf(positions)[address] as bigint;
    }
  });
  return found;
}

export function countTrue(mask: Tensor): number {
  const flags = elementsOf(mask);
  let total = 0;
  walkRows([mask], ([start], [step], count) => {
    for (let index = 0; index < count; index++) if (flags[start + index * step]) total++;
  });
  return total;
}

export function compact(result: Tensor, { mask }: CompactArguments): void {
  const [output, flags] = [wordsOf(result), elementsOf(mask)];
  const { shape, rank } = mask;
  let row = 0;
  walkRows([mask, denseLayout(shape)], ([start, first], [step], count) => {
    for (let index = 0; index < count; index++) {
      if (!flags[start + index * step]) continue;
      for (let axis = rank - 1, position = first + index; axis >= 0; axis--) {
        output[2 * (row * rank + axis)] = position % shape[axis];
        position = Math.floor(position / shape[axis]);
      }
      row++;
    }
  });
}
