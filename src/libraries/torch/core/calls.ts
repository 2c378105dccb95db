// Runs one call's work on the engine's tensors, and gives its results their place among views and in autograd's graph.

import { detach, isFloat, Tensor } from '../../../engine';
import { PyTuple } from '../../../python/containers/sequences';
import { runtimeError } from '../../../python/core/errors';
import { tick } from '../../../python/core/machine';
import { PyObject, type Value } from '../../../python/core/value';
import {
  edgeOf,
  GradNode,
  gradMode,
  guardSlot,
  isLeaf,
  replaceTensor,
  requiresGrad,
  restrictedViewError,
  runTape,
  type SavedTensor,
  save,
  savingListener,
  withTape,
} from './graph';
import { collectingKept, type Kept } from './keeping';
import { checkMappedCall, checkMappedWrite, mappingOf, vmapError } from './mapping';
import type { Operand } from './scalars';
import { ReturnTuple } from './tuples';
import { TorchTensor } from './values';

/**
 * What a body returns. A tensor that shares an argument's storage becomes a view of it, and the argument's very tensor
 * becomes the argument itself. An array becomes a tuple, and an object such as `{ values, indices }` a named one.
 */
export type Outcome = Tensor | readonly Tensor[] | Readonly<Record<string, Tensor>> | Value | undefined;

export interface SavingContext {
  /** The first result, and then all of them. */
  readonly result: Tensor;
  readonly results: readonly Tensor[];
  readonly isInPlace: boolean;
  /** Whether this argument requires a gradient. */
  needs(operand: Operand | undefined): boolean;
}

/** Anything but an argument's tensor or a result stands for something that PyTorch saves out of the program's reach. */
export type Saved = readonly (Operand | false | undefined)[];

/** One call, as autograd sees it. */
export interface Call {
  /** The tensors among its arguments. */
  readonly sources: readonly TorchTensor[];
  /** Names a tuple of results, as in `torch.return_types.max`. */
  readonly name?: string;
  readonly areResultsSeparate?: boolean;
  /** Without it, the results have no gradient. */
  readonly backward?: {
    gradFn(context: SavingContext): string | undefined;
    saves?(context: SavingContext): Saved;
  };
}

export function isTracked({ sources, backward }: Call): boolean {
  return backward !== undefined && sources.some(requiresGrad) && gradMode().isEnabled;
}

function nodeFor({ name, sources, backward }: Call, results: readonly TorchTensor[], changed?: TorchTensor): GradNode {
  // The result of an in-place function is its input as it is afterwards, so it has a stand-in to tell the two apart.
  const tensors = changed ? [detach(changed.tensor)] : results.map(({ tensor }) => tensor);
  const needs = (operand: Operand | undefined): boolean =>
    sources.some((source) => source.tensor === operand && requiresGrad(source));
  const context = { result: tensors[0], results: tensors, isInPlace: changed !== undefined, needs };
  const node = new GradNode(backward?.gradFn(context), sources.map(edgeOf));
  node.callName = name;
  const saved = backward?.saves?.(context).filter(Boolean) ?? [];
  if (saved.length === 0) return node;
  // An in-place function saves a copy of its own input, but not of the same tensor as another argument.
  const others = sources.filter((source, place) => source !== changed || sources.indexOf(source) < place);
  node.saved = saved.flatMap((operand) => {
    if (changed && operand === context.result)
      return [{ ...save(changed, 0), expectedVersion: changed.version.count + 1 }];
    const value = [...results, ...others].find(({ tensor }) => tensor === operand);

    const output = value && results.includes(value) ? results.indexOf(value) : undefined;
    return value ? [save(value, output)] : [];
  });
  return node;
}

function savedAmong(sources: readonly TorchTensor[], { tensor, shape }: Kept): SavedTensor[] {
  const itself = shape ? undefined : sources.find((source) => source.tensor === tensor);
  const value = itself ?? sources.find((source) => source.tensor.storage === tensor?.storage);
  return value ? [{ ...save(value), viewShape: itself ? undefined : (shape ?? tensor?.shape) }] : [];
}

function wrap(tensor: Tensor, { sources }: Call, isOneOfSeveral: boolean): TorchTensor {
  tick();
  const source = sources.find((each) => each.tensor.storage === tensor.storage);
  if (!source) return new TorchTensor(tensor);
  const itself = sources.find((each) => each.tensor === tensor);
  if (itself) return itself;
  const result = new TorchTensor(tensor);
  result.version = source.version;
  // The same bytes as another dtype are no view to autograd.
  if (tensor.dtype !== source.dtype) return result;
  const ownRestriction = isOneOfSeveral ? 'oneOfSeveral' : source.viewing?.restriction;
  result.viewing = {
    base: source.viewing?.base ?? source,
    restriction: gradMode().isEnabled ? ownRestriction : 'madeWithoutGrad',
    seenVersion: source.version.count,
  };
  // Such a view says that it requires a gradient, and then passes none on to its base.
  if (!gradMode().isEnabled && requiresGrad(source) && isFloat(tensor.dtype)) runTape().watch(tensor);
  return result;
}

/** Undefined for an outcome that is a Python value already. */
export function tensorsOf(outcome: Outcome): readonly Tensor[] | undefined {
  if (outcome instanceof Tensor) return [outcome];
  if (typeof outcome !== 'object' || outcome === null || outcome instanceof PyObject) return undefined;
  return Object.values(outcome);
}

/** Puts values in the places that the outcome's tensors have. */
export function packLike(outcome: Outcome, values: readonly Value[], name = ''): Value {
  if (outcome instanceof Tensor) return values[0];
  if (Array.isArray(outcome)) return new PyTuple(values);
  const fields = Object.keys(outcome ?? {}).map((field, position) => [field, values[position]]);
  return new ReturnTuple(name, Object.fromEntries(fields));
}

function addToGraph(results: readonly TorchTensor[], call: Call, kept: readonly Kept[]): void {
  const tape = runTape();
  const node = nodeFor(call, results);
  if (kept.length > 0) node.saved = [...(node.saved ?? []), ...kept.flatMap((each) => savedAmong(call.sources, each))];
  for (const [output, result] of results.entries()) {
    tick();
    const { tensor } = result;
    if (call.sources.includes(result) || !tape.slotOf(tensor)) continue;
    if (tensor.base && !result.viewing) {
      // It is a view of the body's own temporary tensor. A later write must go through this node, not round it.
      result.tensor = detach(tensor);
      tape.recordCall('alias', [tensor], [result.tensor], () => (upstreams) => upstreams);
    }
    result.history = { node, output };
    guardSlot(tape.watch(result.tensor), node, output);
  }
  if (node.saved) savingListener().hear?.(node);
}

export function perform(call: Call, work: () => Tensor): TorchTensor;
export function perform(call: Call, work: () => Outcome): Value;
export function perform(call: Call, work: () => Outcome): Value {
  const tracks = isTracked(call);
  const mappedBy = mappingOf(call.sources);
  if (mappedBy && call.name) checkMappedCall(call.name, call.sources);
  const kept: Kept[] = [];
  const outcome = tracks ? collectingKept(kept, () => withTape(true, work)) : work();
  const tensors = tensorsOf(outcome);
  if (mappedBy && call.name === 'where' && Array.isArray(outcome)) throw vmapError('where');
  if (!tensors) return (outcome as Value | undefined) ?? null;
  const results = tensors.map((tensor) => wrap(tensor, call, Array.isArray(outcome) && !call.areResultsSeparate));
  if (mappedBy) for (const result of results) if (!call.sources.includes(result)) result.mappedBy = mappedBy;
  if (tracks) addToGraph(results, call, kept);
  return packLike(outcome, results, call.name);
}

function checkChangeable(target: TorchTensor): void {
  const { viewing } = target;
  if (viewing?.restriction) throw restrictedViewError(target, 'is being');
  if (viewing && requiresGrad(target) && isLeaf(viewing.base))
    throw runtimeError('a view of a leaf Variable that requires grad is being used in an in-place operation.');
  if (requiresGrad(target) && isLeaf(target))
    throw runtimeError('a leaf Variable that requires grad is being used in an in-place operation.');
}

/** For work that writes to `target`, which is one of the call's sources. */
export function performInPlace(target: TorchTensor, call: Call, work: () => void): TorchTensor {
  const tracks = isTracked(call) && isFloat(target.dtype);
  if (target.version.isInference && !gradMode().isInference) {
    throw runtimeError(
      'Inplace update to inference tensor outside InferenceMode is not allowed.You can make a clone to get a normal tensor before doing inplace update.See https://github.com/pytorch/rfcs/pull/17 for more details.',
    );
  }
  checkMappedWrite(target, call.sources);
  if (tracks) checkChangeable(target);
  if (tracks) withTape(true, work);
  else work();
  const slot = tracks ? runTape().slotOf(target.tensor.base ?? target.tensor) : undefined;
  // The node is made from the history before the write, but saves the result as it is after it.
  const node = slot && nodeFor(call, [], target);
  target.version.count++;
  if (!slot || !node) return target;

  guardSlot(slot, node);
  const base = target.viewing?.base;
  if (base) base.history = { node: new GradNode('CopySlices', [base.history, { node, output: 0 }]), output: 0 };
  else target.history = { node, output: 0 };
  (base ?? target).retainAt?.(slot);
  if (base) target.retainAt?.(runTape().watch(target.tensor));
  if (node.saved) savingListener().hear?.(node);
  return target;
}

/** For a method such as `unsqueeze_`, whose work gives `target` another layout over the same memory. */
export function relayInPlace(target: TorchTensor, call: Call, work: () => Tensor): TorchTensor {
  if (isTracked(call)) {
    checkChangeable(target);
    const node = nodeFor(call, [], target);
    target.tensor = withTape(true, work);
    target.history = { node, output: 0 };
    target.retainAt?.(runTape().watch(target.tensor));
  } else {
    replaceTensor(target, work());
  }
  target.version.count++;
  if (target.viewing && isTracked(call)) target.viewing.seenVersion = target.version.count;
  return target;
}

/** `detach`: the same memory, outside the graph. `type` may be a subtype, such as `Parameter`. */
export function detached(value: TorchTensor, type?: TorchTensor['type']): TorchTensor {
  const result = new TorchTensor(detach(value.tensor), type);
  result.version = value.version;
  result.mappedBy = value.mappedBy;
  return result;
}
