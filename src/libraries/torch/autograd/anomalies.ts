// Anomaly mode: the first node to pass on a NaN is named.
import type { Derivation, Gradients, Slot, Tensor } from '../../../engine';
import { apply } from '../../../ops/basics';
import { holdsAnywhere } from '../../../ops/reductions';
import { runtimeError, unsupportedError } from '../../../python/core/errors';
import { backwardPass, edgeAt, type GradNode, type InnerNode, innerNodeAt, leafAt } from '../core/graph';

/** PyTorch has several nodes for each of these calls, and we show only the last. So it is with any that ends in a view. */
const COMPOSED_CALLS =
  /(normalize|cosine_.*|rms_norm|kl_div|functional_l1_loss|margin.*|gaussian.*|functional_cross_entropy|pairwise.*|einsum|tensordot|cov|corrcoef|nanmean)$/;

const isComposed = ({ callName = '', knownName = 'View' }: GradNode): boolean =>
  COMPOSED_CALLS.test(callName) || /^(Unsafe)?View|^(Clone|Transpose|Squeeze|ToCopy)/.test(knownName);

const hasNan = (gradient: Tensor | undefined): boolean =>
  gradient !== undefined && holdsAnywhere(() => apply('isnan', gradient));

const blamed = (name: string, output: number): Error =>
  runtimeError(`Function '${name}' returned nan values in its ${output}th output.`);

function unnamed({ callName = 'a layer' }: GradNode): Error {
  const place = callName.replace('nn_functional_', '');
  return unsupportedError(
    `Naming the step of ${place} that returned nan values`,
    'the first NaN of the backward pass is there',
  );
}

function placeAmong({ inputs }: GradNode, input: Slot): number {
  const source = leafAt.get(input)?.history ?? edgeAt.get(input);
  return inputs.findIndex((edge) => edge && edge.node === source?.node);
}

/** Makes a listener for one backward pass. */
export function nanDetector(): (derivation: Derivation, upstreams: Gradients, passedOn: Gradients) => void {
  const reached = new Map<GradNode, InnerNode>();
  return ({ inputs, outputs }, [upstream], passedOn) => {
    const node = backwardPass().visited.at(-1);
    if (!node) return;
    const entered = innerNodeAt.get(outputs[0]);
    if (entered && isComposed(node) && hasNan(upstream)) throw unnamed(node);
    if (entered) reached.set(node, entered);
    const inner = reached.get(node);
    for (const [place, input] of inputs.entries()) {
      if (!input) continue;
      const [within, output] = [inner?.inputs.indexOf(input) ?? -1, placeAmong(node, input)];
      if (Math.max(within, output) < 0 || !hasNan(passedOn[place])) continue;
      if (inner && within >= 0) throw blamed(inner.name, within);
      throw isComposed(node) ? unnamed(node) : blamed(node.name, output);
    }
  };
}
