// A backward pass over the engine's tape, with PyTorch's checks before it and its ways of storing gradients after it.

import { assign, denseLayout, isFloat, type Slot, sameShape, type Tensor } from '../../../engine';
import { apply, full } from '../../../ops/basics';
import { call } from '../../../python/core/calling';
import { runtimeError, unsupportedError } from '../../../python/core/errors';
import type { Value } from '../../../python/core/value';
import { gradientsOf } from '../../gradients';
import {
  backwardPass,
  edgeOf,
  GradNode,
  gradMode,
  inGradMode,
  leafAt,
  requiresGrad,
  runTape,
  withTape,
} from '../core/graph';
import { cloned, isDense } from '../core/strides';
import { TorchSize } from '../core/tuples';
import { TorchTensor } from '../core/values';
import { nanDetector } from './anomalies';
import { noteGradients } from './noting';

export interface Pass {
  readonly roots: readonly TorchTensor[];
  /** One for each root. A root with one element can do without. */
  readonly seeds: readonly (TorchTensor | undefined)[];
  readonly retainsGraph: boolean | undefined;
  readonly createsGraph: boolean;
}

function seedFor(root: TorchTensor, seed: TorchTensor | undefined, place: number): Tensor | undefined {
  if (seed && !sameShape(seed.shape, root.shape)) {
    const [given, wanted] = [seed, root].map(({ shape }) => new TorchSize(shape).repr());
    throw runtimeError(
      `Mismatch in shape: grad_output[${place}] has a shape of ${given} and output[${place}] has a shape of ${wanted}.`,
    );
  }
  if (seed || !requiresGrad(root)) return seed?.tensor;
  if (root.tensor.size !== 1) throw runtimeError('grad can be implicitly created only for scalar outputs');
  return full(root.shape, 1, root.dtype);
}

export function slotOf(value: TorchTensor): Slot {
  edgeOf(value);
  return runTape().watch(value.tensor);
}

/** `finish` gets the gradients of the `wanted` slots, or of every leaf. */
function runPass<Result>(
  { roots, seeds, createsGraph, retainsGraph = createsGraph }: Pass,
  wanted: (() => Slot[]) | undefined,
  finish: (gradients: ReadonlyMap<Slot, Tensor>) => Result,
): Result {
  const starts = roots.map((root, place) => seedFor(root, seeds[place], place));
  const lacking = roots.findIndex((root) => !requiresGrad(root));
  if (lacking >= 0)
    throw runtimeError(`element ${lacking} of tensors does not require grad and does not have a grad_fn`);
  const pass = backwardPass();
  const outer = pass.visited;
  const { detectsAnomalies, checksNan } = gradMode();
  pass.visited = [];
  try {
    const work = (): Result => {
      const gradients = gradientsOf(
        roots.map((root, place) => [slotOf(root), starts[place] as Tensor]),
        {
          wanted: wanted?.(),
          onPull: detectsAnomalies && checksNan ? nanDetector() : undefined,
        },
      );
      return finish(gradients);
    };
    return inGradMode(createsGraph, () => withTape(createsGraph, work));
  } finally {
    if (!retainsGraph) for (const node of pass.visited) node.isFreed = node.saved !== undefined;
    pass.visited = outer;
  }
}

/** A gradient for a program to hold. Under `create_graph` it has a history of its own, whose name we do not know. */
export function gradientValue(gradient: Tensor, like?: Tensor, name?: string): TorchTensor {
  const { strides } = like && isDense(like) ? like : denseLayout(gradient.shape);
  const value = new TorchTensor(cloned(gradient, like?.dtype, strides));
  if (isFloat(value.dtype) && runTape().slotOf(value.tensor))
    value.history = { node: new GradNode(name, []), output: 0 };
  return value;
}

export function accumulate(value: TorchTensor, gradient: Tensor, isInPlace = !gradMode().isEnabled): void {
  const { grad, tensor } = value;
  if (!sameShape(gradient.shape, tensor.shape))
    throw unsupportedError('The gradient of a tensor whose shape has changed since it was used');
  if (!grad) {
    value.grad = gradientValue(gradient, tensor, 'CopyBackwards');
  } else if (isInPlace) {
    assign(grad.tensor, apply('add', grad.tensor, gradient));
    grad.version.count++;
  } else {
    value.grad = gradientValue(apply('add', grad.tensor, gradient), tensor, 'AddBackward0');
  }
}

/** The hooks that a leaf calls once its `grad` is up to date. */
export const afterAccumulating = new WeakMap<TorchTensor, Set<{ readonly hook: Value }>>();

/** `backward`: adds to the `grad` of every leaf behind the roots, or of just these tensors. */
export function backward(pass: Pass, inputs?: readonly TorchTensor[]): void {
  const wanted = (): Slot[] =>
    (inputs ?? []).map((input) => {
      if (requiresGrad(input)) return slotOf(input);
      throw runtimeError("can't retain_grad on Tensor that has requires_grad=False");
    });
  runPass(pass, inputs && wanted, (gradients) => {
    const leaves: TorchTensor[] = [];
    for (const [slot, gradient] of gradients) {
      const value = leafAt.get(slot) ?? inputs?.find((input) => !input.retainAt && slotOf(input) === slot);
      if (!value || !requiresGrad(value)) continue;
      accumulate(value, gradient);
      leaves.push(value);
      for (const { hook } of [...(afterAccumulating.get(value) ?? [])]) withTape(false, () => call(hook, [value]));
    }
    noteGradients(leaves);
  });
}

/** `autograd.grad`: undefined for an input that the roots do not depend on. */
export function gradients(pass: Pass, inputs: readonly TorchTensor[]): (TorchTensor | undefined)[] {
  const wanted = (): Slot[] =>
    inputs.map((input) => {
      if (requiresGrad(input)) return slotOf(input);
      throw runtimeError('One of the differentiated Tensors does not require grad');
    });
  return runPass(pass, wanted, (found) =>
    inputs.map((input) => {
      const gradient = found.get(slotOf(input));
      return gradient && gradientValue(gradient);
    }),
  );
}
