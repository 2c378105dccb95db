// `checkpoint`. Gradients come from the first run of the function, but the backward pass runs it again as PyTorch's does,
// since its side effects then happen twice.

import { quietly } from '../../../engine';
import { PyTuple } from '../../../python/containers/sequences';
import { call } from '../../../python/core/calling';
import { errorOf, exceptionType, isRaised, unsupportedError, valueError } from '../../../python/core/errors';
import {
  anything,
  flag,
  keywordOnly,
  optional,
  rest,
  restKeywords,
  unsupported,
  unsupportedUnless,
} from '../../../python/core/params';
import { PyType } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { renamed } from '../core/composing';
import { backwardPass, type GradNode, gradFnOf, type SavedTensor, savingListener, withoutGrad } from '../core/graph';
import { gradMode } from '../core/mode';
import { define } from '../core/operation';
import { differ } from '../core/overtaking';
import { isInGraph } from '../core/params';
import { TorchTensor } from '../core/values';
import { defaultGenerator } from '../random/generator';

const stopType = new PyType('_StopRecomputationError', { bases: [exceptionType], module: 'torch.utils.checkpoint' });

/** The nodes of the work that save tensors. It is cut short after `limit` of them. */
function savingNodes(work: () => void, limit?: number): GradNode[] {
  const [nodes, state] = [[] as GradNode[], savingListener()];
  const outer = state.hear;
  state.hear = (node) => {
    if (nodes.push(node) === limit) throw errorOf(stopType);
  };
  try {
    work();
  } catch (thrown) {
    if (!isRaised(thrown, stopType)) throw thrown;
  } finally {
    state.hear = outer;
  }
  return nodes;
}

function checkRepeated(first: readonly GradNode[], second: readonly GradNode[]): void {
  const [before, after] = [first, second].map((nodes) => nodes.flatMap(({ saved = [] }) => saved));
  const hasChanged = ({ value, expectedVersion }: SavedTensor, place: number): boolean =>
    value.version.count === expectedVersion && differ(value.tensor, after[place].value.tensor);
  if (before.length === after.length && !before.some(hasChanged)) return;
  throw unsupportedError(
    'A checkpointed function that computes something else when the backward pass runs it again',
    'PyTorch then fails, or gives the gradient of the second run',
  );
}

/** Returns a way to do work with the random state and the autocast of now, and with autograd on. */
function asNow(): (work: () => void) => void {
  const [generator, mode] = [defaultGenerator(), gradMode()];
  const present = () => ({
    random: new TorchTensor(quietly(() => generator.getState())),
    modes: { autocast: undefined, ...mode },
  });
  const adopt = ({ random, modes }: ReturnType<typeof present>): void => {
    generator.setState(random);
    Object.assign(mode, modes);
  };
  const then = present();
  return (work) => {
    const later = present();
    adopt(then);
    try {
      work();
    } finally {
      adopt(later);
    }
  };
}

/** A reentrant checkpoint is one node, and is run again in full. Any other stops at the last tensor that it saves. */
function checkpointed(run: () => Value, isReentrant: boolean): Value {
  const asBefore = asNow();
  let output: Value = null;
  const nodes = savingNodes(() => {
    output = run();
  });
  let lastPass: readonly GradNode[] | undefined;
  const runAgain = (): void => {
    const { visited } = backwardPass();
    if (lastPass === visited) return;
    lastPass = visited;
    asBefore(() => checkRepeated(nodes, savingNodes(run, isReentrant ? undefined : nodes.length)));
  };
  if (isReentrant) return asOneNode(output, runAgain);
  for (const node of nodes) node.onReached = runAgain;
  return output;
}

function asOneNode(output: Value, onReached: () => void): Value {
  const named = (value: Value): Value => {
    if (!isInGraph(value)) return value;
    const result = renamed('CheckpointFunctionBackward', value);
    Object.assign(gradFnOf(result) ?? {}, { onReached });
    return result;
  };
  return output instanceof PyTuple ? new PyTuple(output.items.map(named)) : named(output);
}

export const checkpoint = define('torch.utils.checkpoint.checkpoint', {
  doc: 'Calls the function, and calls it again in the backward pass, where PyTorch has not kept its steps.',
  params: {
    function: anything,
    args: rest(anything),
    use_reentrant: keywordOnly(optional(flag)),
    preserve_rng_state: keywordOnly(unsupportedUnless(true)),
    context_fn: keywordOnly(unsupported),
    determinism_check: keywordOnly(unsupportedUnless('default')),
    debug: keywordOnly(unsupportedUnless(false)),
    early_stop: keywordOnly(unsupportedUnless(true)),
    kwargs: restKeywords,
  },
  run({ function: callee, args, use_reentrant = true, kwargs }) {
    if (use_reentrant && kwargs.size > 0)
      throw valueError(`Unexpected keyword arguments: ${[...kwargs.keys()].join(',')}`);
    const run = (): Value => call(callee, args, kwargs);
    // As one node, it has no gradient unless an argument requires one.
    const hasGradient = gradMode().isEnabled && (!use_reentrant || args.some(isInGraph));
    return hasGradient ? checkpointed(run, use_reentrant) : withoutGrad(run);
  },
});
