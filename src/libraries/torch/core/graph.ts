// The graph that PyTorch shows: a node for each call, with its `grad_fn` name and the tensors that it saved. The
// gradients themselves come from the engine's tape, which runs only during the calls that autograd follows.
import { detach, isFloat, type Shape, type Slot, sameShape, setTaping, Tape, type Tensor } from '../../../engine';
import { runtimeError, unsupportedError } from '../../../python/core/errors';
import { addressOf } from '../../../python/core/identity';
import { perRun } from '../../../python/core/machine';
import { PyType } from '../../../python/core/type';
import { PyObject, type Value } from '../../../python/core/value';
import { nativeTypeName } from './dtypes';
import { gradMode } from './mode';
import type { TorchTensor } from './values';
import { sizeText } from './wording';

/** One result of a node. */
export interface Edge {
  readonly node: GradNode;
  readonly output: number;
}

export interface SavedTensor {
  readonly value: TorchTensor;
  readonly expectedVersion: number;
  /** Which of the node's own results it is, if it is one. */
  readonly output?: number;
  /** PyTorch keeps a view of it in this shape, and names that when it has changed. */
  readonly viewShape?: Shape;
  /** The memory as it was, since a write through `data` or NumPy leaves the version alone. */
  readonly storage: Tensor['storage'];
  readonly writeCount: number;
}

const UNSAVEABLE =
  'Inference tensors cannot be saved for backward. Please do not use Tensors created in inference mode in computation tracked by autograd. To work around this, you can make a clone to get a normal tensor and use it in autograd, or use `torch.no_grad()` instead of `torch.inference_mode()`.';

export function save(value: TorchTensor, output?: number): SavedTensor {
  if (value.version.isInference) throw runtimeError(UNSAVEABLE);
  const { storage } = value.tensor;
  return { value, expectedVersion: value.version.count, output, storage, writeCount: storage.version };
}

const nodeTypes = new Map<string, PyType>();

export class GradNode extends PyObject {
  /** Undefined for a node that keeps nothing for the backward pass, which can then go through it any number of times. */
  saved: readonly SavedTensor[] | undefined;
  isFreed = false;
  /** A program's own `backward` finds that its saved tensors are stale only when it asks for them. */
  readonly checksWhenRead: boolean = false;
  /** The function whose call made it. */
  callName: string | undefined;
  /** Runs when a backward pass comes to it. */
  onReached: (() => void) | undefined;

  constructor(
    /** Undefined where we do not know what PyTorch calls it. */
    readonly knownName: string | undefined,
    readonly inputs: readonly (Edge | undefined)[],
    /** The leaf whose gradient this node accumulates. */
    readonly variable?: TorchTensor,
  ) {
    super();
  }

  get name(): string {
    if (this.knownName !== undefined) return this.knownName;
    throw unsupportedError("Showing the name of this tensor's grad_fn", 'print tensor.detach() instead');
  }

  get qualifiedName(): string {
    const { name } = this;
    return ['AccumulateGrad', 'CopySlices', 'CopyBackwards'].includes(name) ? `torch::autograd::${name}` : name;
  }

  get type(): PyType {
    const { name } = this;
    const type = nodeTypes.get(name) ?? new PyType(name, { bases: [nodeType] });
    nodeTypes.set(name, type);
    return type;
  }

  override references(): Iterable<Value | undefined> {
    const saved = this.isFreed ? [] : (this.saved ?? []);
    return [this.variable, ...this.inputs.map((edge) => edge?.node), ...saved.map(({ value }) => value)];
  }

  override repr(): string {
    return `<${this.type.module === 'builtins' ? '' : `${this.type.module}.`}${this.name} object at 0x${addressOf(this).toString(16)}>`;
  }
}

export const nodeType = new PyType('Node', { module: 'torch.autograd.graph' });

export { gradMode };

export const runTape = perRun(() => new Tape());

/** The tensors whose `grad` a backward pass adds to. */
export const leafAt = new WeakMap<Slot, TorchTensor>();

/** The result that each slot of the tape holds. A slot inside a call has none. */
export const edgeAt = new WeakMap<Slot, Edge>();

/** One of the nodes that PyTorch has for a call that we show as one. Only anomaly mode names it. */
export interface InnerNode {
  readonly name: string;
  readonly inputs: readonly (Slot | undefined)[];
}

export const innerNodeAt = new WeakMap<Slot, InnerNode>();

export function asInnerNode(name: string, inputs: readonly Tensor[], result: Tensor): Tensor {
  const tape = runTape();
  const slot = tape.slotOf(result);
  if (slot) innerNodeAt.set(slot, { name, inputs: inputs.map((input) => tape.slotOf(input)) });
  return result;
}

export function withTape<Result>(isStarted: boolean, work: () => Result): Result {
  const tape = runTape();
  const wasStarted = setTaping(tape, isStarted);
  try {
    return work();
  } finally {
    setTaping(tape, wasStarted);
  }
}

export function inGradMode<Result>(isEnabled: boolean, work: () => Result): Result {
  const mode = gradMode();
  const wasEnabled = mode.isEnabled;
  mode.isEnabled = isEnabled;
  try {
    return work();
  } finally {
    mode.isEnabled = wasEnabled;
  }
}

/** Does work that autograd does not follow, as inside `torch.no_grad()`. */
export function withoutGrad<Result>(work: () => Result): Result {
  return inGradMode(false, () => withTape(false, work));
}

export function requiresGrad(value: TorchTensor): boolean {
  return value.history !== undefined || value.viewing?.base.history !== undefined;
}

export function isLeaf(value: TorchTensor): boolean {
  return gradFnOf(value) === undefined;
}

export function gradFnOf(value: TorchTensor): GradNode | undefined {
  const node = edgeOf(value)?.node;
  return node?.variable ? undefined : node;
}

/** PyTorch names a node without its suffix in errors. */
function forwardName(node: GradNode): string {
  return node.qualifiedName.replace(/Backward0?(?=\d*$)/, '');
}

export function restrictedViewError(view: TorchTensor, change: string): Error {
  const { history } = view;
  if (view.viewing?.restriction === 'oneOfSeveral' && history) {
    return runtimeError(
      `Output ${history.output} of ${forwardName(history.node)} is a view and ${change} modified inplace. This view is the output of a function that returns multiple views. Such functions do not allow the output views to be modified inplace. You should replace the inplace operation by an out-of-place one.`,
    );
  }
  if (view.viewing?.restriction === 'fromFunction' && history) {
    return runtimeError(
      `Output ${history.output} of ${forwardName(history.node)} is a view and ${change} modified inplace. This view was created inside a custom Function (or because an input was returned as-is) and the autograd logic to handle view+inplace would override the custom backward associated with the custom Function, leading to incorrect gradients. This behavior is forbidden. You can fix this by cloning the output of the custom Function.`,
    );
  }
  const modeThen = change === 'is being' ? change : 'its base or another view of its base has been';
  return runtimeError(
    `A view was created in no_grad mode and ${modeThen} modified inplace with grad mode enabled. Given that this use case is ambiguous and error-prone, it is forbidden. You can clarify your code by moving both the view and the inplace either both inside the no_grad block (if you don't want the inplace to be tracked) or both outside (if you want the inplace to be tracked).`,
  );
}

/** Once a view's memory has been written to, its gradient goes straight to its base. */
export function edgeOf(value: TorchTensor): Edge | undefined {
  const { viewing, version } = value;
  const baseEdge = viewing?.base.history;
  if (viewing && baseEdge && viewing.seenVersion !== version.count) {
    if (viewing.restriction) throw restrictedViewError(value, 'its base or another view of its base has been');
    value.history = { node: new GradNode('AsStridedBackward0', [baseEdge]), output: 0 };
    viewing.seenVersion = version.count;
  }
  return value.history;
}

/** `requires_grad_`. */
export function setRequiresGrad(value: TorchTensor, isRequired: boolean): void {
  if (!isLeaf(value)) {
    if (isRequired) return;
    throw runtimeError(
      "you can only change requires_grad flags of leaf variables. If you want to use a computed variable in a subgraph that doesn't require differentiation use var_no_grad = var.detach().",
    );
  }
  if (isRequired && !isFloat(value.dtype))
    throw runtimeError('Only Tensors of floating point and complex dtype can require gradients');
  if (isRequired && value.version.isInference && !gradMode().isInference)
    throw runtimeError('Setting requires_grad=True on inference tensor outside InferenceMode is not allowed.');
  value.history = isRequired
    ? (value.history ?? { node: new GradNode('AccumulateGrad', [], value), output: 0 })
    : undefined;
  if (isRequired) leafAt.set(runTape().watch(value.tensor), value);
  else runTape().forget(value.tensor);
}

/** Gives a value other cells, as assigning to `data` does. It keeps its place in the graph. */
export function replaceTensor(value: TorchTensor, tensor: Tensor): void {
  const { history, tensor: old } = value;
  value.tensor = tensor;
  if (!history) return;
  value.tensor = detach(tensor);
  const tape = runTape();
  if (history.node.variable) {
    const slot = tape.watch(value.tensor);
    slot.onGradient = tape.slotOf(old)?.onGradient;
    leafAt.set(slot, value);
  } else if (sameShape(old.shape, tensor.shape)) {
    tape.recordCall('data', [old], [value.tensor], () => (upstreams) => upstreams);
  } else {
    throw unsupportedError('Changing the shape of a computed tensor that requires a gradient');
  }
}

function staleError(node: GradNode, { value, expectedVersion, output, viewShape }: SavedTensor): Error {
  const edge = output === undefined ? gradFnOf(value) && edgeOf(value) : { node, output };
  const ownSource = edge && `${edge.output} of ${forwardName(edge.node)}`;
  const source = viewShape && requiresGrad(value) ? '0 of AsStrided' : ownSource;
  const maker = source ? `, which is output ${source},` : '';
  const shape = viewShape ?? value.shape;
  const hint = gradMode().detectsAnomalies
    ? 'the backtrace further above shows the operation that failed to compute its gradient. The variable in question was changed in there or anywhere later. Good luck!'
    : 'enable anomaly detection to find the operation that failed to compute its gradient, with torch.autograd.set_detect_anomaly(True, check_nan=False).';
  return runtimeError(
    `one of the variables needed for gradient computation has been modified by an inplace operation: [${nativeTypeName(value.dtype)} ${sizeText(shape)}]${maker} is at version ${value.version.count}; expected version ${expectedVersion} instead. Hint: ${hint}`,
  );
}

/** Hears of each new node that saves tensors. */
export const savingListener = perRun((): { hear?: (node: GradNode) => void } => ({}));

/** The nodes that the backward pass in progress has gone through, in order. */
export const backwardPass = perRun((): { visited: GradNode[] } => ({ visited: [] }));

export function checkSaved(node: GradNode): void {
  if (node.isFreed) {
    throw runtimeError(
      'Trying to backward through the graph a second time (or directly access saved tensors after they have already been freed). Saved intermediate values of the graph are freed when you call .backward() or autograd.grad(). Specify retain_graph=True if you need to backward through the graph a second time or if you need to access saved tensors after calling backward.',
    );
  }
  const stale = node.saved?.find(({ value, expectedVersion }) => value.version.count !== expectedVersion);
  if (stale) throw staleError(node, stale);
  const isAltered = ({ value, storage, writeCount }: SavedTensor): boolean =>
    value.tensor.storage !== storage || storage.version !== writeCount;
  if (!node.checksWhenRead && node.saved?.some(isAltered)) {
    throw unsupportedError(
      'A backward pass that needs a tensor which was changed through .data or NumPy',
      'PyTorch would silently give a wrong gradient here',
    );
  }
}

/** Makes a backward pass through this slot of the tape fail where PyTorch's pass through the node would. */
export function guardSlot(slot: Slot, node: GradNode, output = 0): void {
  edgeAt.set(slot, { node, output });
  slot.beforePull = () => {
    if (!node.checksWhenRead) checkSaved(node);
    node.onReached?.();
    backwardPass().visited.push(node);
  };
}
