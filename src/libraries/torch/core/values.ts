// The tensor as Python sees it. Its protocols and methods need the whole library, so each topic attaches its own.

import type { DType, Shape, Slot, Tensor } from '../../../engine';
import { addProperties } from '../../../python/core/define';
import { attributeError, unsupportedError } from '../../../python/core/errors';
import { PyType, typeOf } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { TensorValue } from '../../tensor-value';
import { implementWorded, type Protocols } from '../../wording';
import type { Edge } from './graph';
import { gradMode } from './mode';
import { worded } from './wording';

/** A type whose errors leave out its module: `'Tensor' object has no attribute 'x'`. */
export class TensorType extends PyType {
  override get fullName(): string {
    return this.name;
  }
}

export const tensorType = new TensorType('Tensor', { module: 'torch' });

/** Counts in-place changes. A tensor shares one with its views, and with what `detach` gives. */
export interface Version {
  count: number;
  /** It was made inside `inference_mode`. */
  readonly isInference?: boolean;
}

/** How a view relates to the tensor that it was taken from. */
export interface Viewing {
  /** Never a view itself. */
  readonly base: TorchTensor;
  /** Autograd forbids changing a view that is one of several results, or that it did not see being made. */
  readonly restriction: 'oneOfSeveral' | 'madeWithoutGrad' | 'fromFunction' | undefined;
  /** The version that the view's `history` describes. */
  seenVersion: number;
}

export class TorchTensor extends TensorValue {
  override readonly ownAttributes = new Map<string, Value>();
  version: Version = { count: 0, isInference: gradMode().isInference };
  viewing: Viewing | undefined;
  /** Its place in autograd's graph. Read it with `edgeOf`, which brings a view's up to date. */
  history: Edge | undefined;
  grad: TorchTensor | undefined;
  /** A bit for each running `vmap` whose examples it differs between. */
  mappedBy = 0;
  /** Set by `retain_grad`. It has the gradient that reaches this slot of the tape stored in `grad`. */
  retainAt: ((slot: Slot) => void) | undefined;

  constructor(
    /** No other `TorchTensor` has the same object. Methods such as `unsqueeze_` replace it. */
    public tensor: Tensor,
    /** `Tensor`, or a subtype such as `Parameter`. */
    readonly type: PyType = tensorType,
  ) {
    super();
  }

  get shape(): Shape {
    return this.tensor.shape;
  }

  get dtype(): DType {
    return this.tensor.dtype;
  }

  override references(): Iterable<Value | undefined> {
    return [this.grad, this.history?.node, ...this.ownAttributes.values()];
  }
}

/** A complex tensor is a `Tensor` to Python, but no function of real tensors takes it. */
export function refuseComplex(value: Value): void {
  if (typeOf(value) === tensorType && !(value instanceof TorchTensor))
    throw unsupportedError('This use of a complex tensor', 'take torch.view_as_real of it first');
}

/** Gives tensors attributes that can only be read. */
export function addFixedProperties(getters: Readonly<Record<string, (self: TorchTensor) => Value>>): void {
  for (const [name, get] of Object.entries(getters)) {
    const set = (): never => {
      throw attributeError(`attribute '${name}' of 'torch._C.TensorBase' objects is not writable`);
    };
    addProperties(tensorType, { [name]: { get, set } });
  }
}

/** Gives tensors some of `PyObject`'s protocol methods, with PyTorch's wording for any fault in them. */
export function implement(methods: Protocols & ThisType<TorchTensor>): void {
  implementWorded(worded, TorchTensor, methods);
}
