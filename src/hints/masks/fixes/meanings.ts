// Making a mask do what it was meant to: hide the other cells, block scores, or clear values.
import type { Rewrite } from '../../../python/syntax/edit';
import { asOperand } from '../../../python/syntax/spelling';
import type { Expression } from '../../../python/syntax/tree';
import type { Step } from '../../../trace/record';
import { argumentsIn, replacements } from '../../code';
import type { Evidence } from '../../hint';
import { sightingOf } from '../../steps';
import type { Masking } from '../analysis/maskings';
import { isAttentionCall, isDotProductAttention, type ToldMask } from '../analysis/telling';
import { isUniform, rootTerm } from '../analysis/terms';
import type { WrittenMask } from '../analysis/written';
import {
  complementIn,
  dialectOf,
  fillingText,
  hiddenText,
  keptText,
  loose,
  otherOperand,
  recomputed,
  replaced,
  textFor,
  tight,
  truthOf,
} from './code';

/** For booleans, or 0 and 1. */
export function negated(evidence: Evidence, mask: WrittenMask): Rewrite {
  const { node, snapshot } = mask;
  if (snapshot.tensor.dtype === 'bool') return replaced(evidence, node, truthOf(mask, false));
  const inner = complementIn(node);
  return replaced(evidence, node, inner ? textFor(inner) : loose(`1 - ${asOperand(node)}`));
}

/** The one argument or stored value that is a constant. */
function fillNodeOf(step: Step): Expression | undefined {
  const { node } = step;
  if (node.kind === 'assign') return node.value;
  const constants = (node.kind === 'call' ? argumentsIn(node) : []).filter((argument) => {
    const tensor = sightingOf(step, argument)?.snapshot;
    return !tensor || isUniform(rootTerm(tensor));
  });
  return constants.length === 1 ? constants[0] : undefined;
}

/** Sets the hidden scores to -inf, or gives PyTorch's attention the booleans that make it do so. */
export function blocking(evidence: Evidence, masking: Masking, { step, written: mask }: ToldMask): Rewrite[] {
  const dialect = step && dialectOf(evidence, step);
  if (!step || !dialect || masking.scale < 0) return [];
  // `tril` fills too, but its constant is a diagonal.
  if (masking.how === 'fill' && (mask || step.node.kind === 'assign')) {
    const fill = fillNodeOf(step);
    return fill ? [replacements(step.node, [[fill, dialect.minusInfinity]])] : [];
  }
  if (!mask) return [];
  const { node, trueHides } = mask;
  if (isAttentionCall(step)) {
    const wantsHidden = !isDotProductAttention(step);
    const opposite = wantsHidden ? hiddenText(mask) : keptText(mask);
    return [replaced(evidence, node, trueHides === wantsHidden ? tight(`${asOperand(node)}.bool()`) : opposite)];
  }
  const scores = otherOperand(mask);
  return scores ? recomputed(evidence, step, fillingText(dialect, textFor(scores), mask, dialect.minusInfinity)) : [];
}

/** `where` in the place of a product with the mask. A number has no `masked_fill`. */
export function choosing(evidence: Evidence, mask: WrittenMask, isByNumber: boolean): Rewrite[] {
  const dialect = dialectOf(evidence, mask.step);
  const other = otherOperand(mask);
  if (!dialect || !other) return [];
  const chosen = isByNumber
    ? tight(`${dialect.module}.where(${keptText(mask).bare}, ${textFor(other).bare}, 0.0)`)
    : fillingText(dialect, textFor(other), mask, '0.0');
  return recomputed(evidence, mask.step, chosen);
}
