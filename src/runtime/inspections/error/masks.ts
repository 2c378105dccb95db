// The operand that a failed step takes as a mask.
import { isFloat, isInteger, type Tensor } from '../../../engine';
import { apply } from '../../../ops/basics';
import { countTrue } from '../../../ops/reductions';
import type { Operand } from './argument';
import type { Attempt } from './attempt';
import type { Lit } from './verdict';

/** The cells that a cast would change in meaning, if there are any. */
export function litIfAny(operand: Operand, cells: Tensor, label: string): Lit | undefined {
  return countTrue(cells) > 0 ? { operand, cells, label } : undefined;
}

export function oddCells(mask: Operand): Lit | undefined {
  const { tensor } = mask;
  return litIfAny(mask, apply('and', apply('notEqual', tensor, 0), apply('notEqual', tensor, 1)), 'neither 0 nor 1');
}

export function maskOf(attempt: Attempt): Operand | undefined {
  if (attempt.is('where')) return attempt.library === 'numpy' ? undefined : attempt.operand(0, 'condition');
  if (/^(masked_(fill|select|scatter)_?|boolean_mask)$/.test(attempt.name)) return attempt.operand(1, 'mask');
  if (attempt.is('scaled_dot_product_attention'))
    return [attempt.operand(3, 'attn_mask')].find((mask) => mask && isInteger(mask.tensor.dtype));
  const isLogical =
    attempt.is('~', '&', '|', '^') || (attempt.library === 'tensorflow' && attempt.name.startsWith('logical_'));
  const isWrong = ({ tensor }: Operand): boolean =>
    attempt.name.length === 1 ? isFloat(tensor.dtype) : tensor.dtype !== 'bool';
  // In `a > 0 & b < 1` the operand of `&` is data, and it is the brackets that are missing.
  return isLogical ? attempt.operands.find((operand) => isWrong(operand) && !oddCells(operand)) : undefined;
}
