// Combining the values that are sent to one cell.

import {
  activeTapes,
  assign,
  type Combiner,
  copy,
  type DType,
  detach,
  type Element,
  gather,
  integerRange,
  isFloat,
  type Selection,
  scatter,
  step,
  type Tensor,
  withGradient,
} from '../../../engine';
import { apply, cast, constant, full, where } from '../../../ops/basics';
import { holdsAnywhere } from '../../../ops/reductions';
import { unsupportedError } from '../../../python/core/errors';
import { workingDType } from '../core/elementwise';

export const COMBINERS = { sum: 'add', mean: 'add', prod: 'multiply', amax: 'maximum', amin: 'minimum' } as const;

export type Reduction = keyof typeof COMBINERS;

export function toReduction(name: string): Reduction | undefined {
  const spelled = name === 'max' || name === 'min' ? `a${name}` : name;
  return Object.hasOwn(COMBINERS, spelled) ? (spelled as Reduction) : undefined;
}

export function neutralElement(combine: Combiner, dtype: DType): Element {
  if (combine === 'add' || combine === 'multiply') return Number(combine === 'multiply');
  if (dtype === 'bool') return Number(combine === 'minimum');
  const { lowest, highest } = isFloat(dtype) ? { lowest: -Infinity, highest: Infinity } : integerRange(dtype);
  return combine === 'maximum' ? lowest : highest;
}

/** Makes the selected cells count for nothing, and returns the values to combine with them. */
function leaveOut(target: Tensor, selection: Selection, values: Tensor, combine: Combiner): Tensor {
  const neutral = constant(neutralElement(combine, target.dtype), target.dtype);
  if (activeTapes().length === 0 || combine === 'add' || combine === 'multiply') {
    scatter({ target, ...selection, values: neutral });
    return values;
  }
  // A cell that is left out still takes a share of the gradient in PyTorch, if it equals the winner. The share is lost.
  const [before, best] = [detach(target), copy({ source: detach(target) })];
  scatter({ target: best, ...selection, values: neutral });
  scatter({ target: best, ...selection, values: detach(values), combine });
  const isRival = apply('equal', before, best);
  scatter({ target, ...selection, values: gather({ source: where(isRival, best, neutral), ...selection }) });
  if (!holdsAnywhere(() => apply('and', apply('equal', best, neutral), apply('invert', isRival)))) return values;
  // Where the winner is infinite itself, the stand-in would tie with it.
  return withGradient(
    'scatter_reduce',
    [values],
    () => values,
    () => {
      throw unsupportedError('The gradient of an infinite extreme with include_self=False');
    },
  );
}

/** `values` has the target's dtype, and broadcasts to the selection. */
export function reduceInto(
  target: Tensor,
  selection: Selection,
  values: Tensor,
  reduction: Reduction,
  includesSelf = true,
  working = workingDType(target.dtype),
): void {
  const { shape, dtype } = target;
  const combine = COMBINERS[reduction];
  const sent = includesSelf ? values : leaveOut(target, selection, values, combine);
  const totals = cast(target, working);
  scatter({ target: totals, ...selection, values: cast(sent, working), combine });
  assign(target, totals);
  if (reduction !== 'mean') return;
  const counts = step('count the values', () => {
    const tally = full(shape, Number(includesSelf), dtype);
    scatter({ target: tally, ...selection, values: constant(1, dtype), combine: 'add' });
    return where(apply('equal', tally, 0), 1, tally);
  });
  assign(target, apply(isFloat(dtype) ? 'divide' : 'floorDivide', target, counts));
}
