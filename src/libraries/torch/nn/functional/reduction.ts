// How a loss turns its many terms into a result.
import { step, type Tensor } from '../../../../engine';
import { valueError } from '../../../../python/core/errors';
import { flag, optional, param, withDefault } from '../../../../python/core/params';
import { str } from '../../../../python/core/repr';
import { meanOf, sumOf } from '../../math/totals';

export const reduction = withDefault(param(str), 'mean');

/** `size_average` and `reduce`, which came before `reduction` and still overrule it. */
export const legacy = optional(flag);

export interface Reducible {
  readonly reduction: string;
  readonly size_average?: boolean | undefined;
  readonly reduce?: boolean | undefined;
}

export function reductionOf({ reduction, size_average, reduce }: Reducible): string {
  if (size_average === undefined && reduce === undefined) return reduction === 'elementwise_mean' ? 'mean' : reduction;
  if (reduce === false) return 'none';
  return size_average === false ? 'sum' : 'mean';
}

export function checkedReduction(args: Reducible): 'none' | 'mean' | 'sum' {
  const name = reductionOf(args);
  if (name === 'none' || name === 'mean' || name === 'sum') return name;
  throw valueError(`${name} is not a valid value for reduction`);
}

export function reduceLoss(args: Reducible, terms: () => Tensor): Tensor {
  const name = checkedReduction(args);
  if (name === 'none') return terms();
  const input = step('loss of each element', terms);
  return step(name, () => (name === 'mean' ? meanOf : sumOf)({ input }));
}

/** For a loss that PyTorch composes of other functions, the last of which is `termName`. */
export function composedName(args: Reducible, termName: string): string {
  return { none: termName, mean: 'MeanBackward0', sum: 'SumBackward0' }[checkedReduction(args)];
}
