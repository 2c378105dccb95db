// The values that hold tensors. Their protocols and methods need the whole library, so they are attached elsewhere.

import { copy, type DType, isContiguous, type Shape, type Tensor } from '../../../engine';
import { PyType } from '../../../python/core/type';
import { PyObject, type Value } from '../../../python/core/value';
import { TensorValue } from '../../tensor-value';
import { implementWorded, type Protocols } from '../../wording';
import { worded } from './errors';

/** Python's messages name a class that is written in Python without its module. */
export class PythonClass extends PyType {
  override get fullName(): string {
    return this.name;
  }

  override repr(): string {
    return `<class '${this.module}.${this.name}'>`;
  }
}

const framework = (name: string): string => `tensorflow.python.framework.${name}`;

export const tensorType = new PyType('Tensor', { module: framework('tensor') });
const eagerTensorType = new PyType('EagerTensor', { bases: [tensorType], module: framework('ops') });
export const variableType = new PythonClass('Variable', { module: 'tensorflow.python.ops.variables' });
const resourceVariableType = new PythonClass('ResourceVariable', {
  bases: [variableType],
  module: 'tensorflow.python.ops.resource_variable_ops',
});
export const indexedSlicesType = new PythonClass('IndexedSlices', { module: framework('indexed_slices') });

/** Its tensor is dense and row-major. */
export abstract class TfTensor extends TensorValue {
  constructor(readonly tensor: Tensor) {
    super();
  }

  get shape(): Shape {
    return this.tensor.shape;
  }

  get dtype(): DType {
    return this.tensor.dtype;
  }
}

/** Nothing writes to its storage, so any number of them may share one. */
export class EagerTensor extends TfTensor {
  /** A slice of a variable can be assigned to. */
  assigner?: Value;

  get type(): PyType {
    return eagerTensorType;
  }

  override lend(): { tensor: Tensor; isWriteable: boolean } {
    return { tensor: this.tensor, isWriteable: false };
  }

  override references(): (Value | undefined)[] {
    return [this.assigner];
  }
}

const variableStorages = new WeakSet<Tensor['storage']>();

let nextSerial = 0;

export class Variable extends TfTensor {
  /** Puts variables in the order of their creation. */
  readonly serial = nextSerial++;

  /** It takes over the tensor, which nothing else may hold. */
  constructor(
    tensor: Tensor,
    readonly name: string,
    readonly trainable: boolean,
  ) {
    super(tensor);
    variableStorages.add(tensor.storage);
  }

  get type(): PyType {
    return resourceVariableType;
  }

  override lend(): { tensor: Tensor; isWriteable: boolean } {
    return { tensor: copy({ source: this.tensor }), isWriteable: true };
  }
}

/** Some rows of a larger tensor, which is zero elsewhere. The gradient of a gather is one. */
export class IndexedSlices extends PyObject {
  readonly type = indexedSlicesType;

  constructor(
    readonly values: Value,
    readonly indices: Value,
    readonly denseShape: Value,
  ) {
    super();
  }

  override references(): Value[] {
    return [this.values, this.indices, this.denseShape];
  }
}

/** Hands a tensor to the program. It is copied unless it is dense and can never change. */
export function eager(tensor: Tensor): EagerTensor {
  const canShare = isContiguous(tensor) && !variableStorages.has(tensor.storage);
  return new EagerTensor(canShare ? tensor : copy({ source: tensor }));
}

/** Gives a class some of `PyObject`'s protocol methods, with TensorFlow's wording for any fault in them. */
export function implement<Self extends PyObject>(kind: { prototype: Self }, methods: Protocols & ThisType<Self>): void {
  implementWorded(worded, kind, methods);
}
