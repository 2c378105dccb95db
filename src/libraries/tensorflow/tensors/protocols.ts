// How tensors and variables behave as Python containers and numbers, and the attributes that they share.

import { isInteger, originAt, quietly, readElement, readNumbers } from '../../../engine';
import { getAttribute } from '../../../python/core/attributes';
import { truthy } from '../../../python/core/conversion';
import { addMethods, addProperties, define as defineNative, setConstructor } from '../../../python/core/define';
import { attributeError, typeError, valueError } from '../../../python/core/errors';
import { addressOf } from '../../../python/core/identity';
import { NativeIterator } from '../../../python/core/iteration';
import { anything, instanceOf, optional } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { PyType } from '../../../python/core/type';
import { PyObject, type Value } from '../../../python/core/value';
import type { Ordering } from '../../../python/syntax/tree';
import { toPython } from '../../numpy/core/values';
import { wholePart } from '../../tensor-value';
import { convert } from '../core/conversion';
import { dtypeObject } from '../core/dtypes';
import { CPU, tupleShape, worded } from '../core/errors';
import { partialShape, TensorShape } from '../core/tensor-shape';
import {
  EagerTensor,
  eager,
  IndexedSlices,
  implement,
  indexedSlicesType,
  TfTensor,
  tensorType,
  Variable,
  variableType,
} from '../core/values';
import { getItem } from '../indexing/subscripts';
import { negative } from '../math/unary';
import { toNumpy } from './printing';

const iteratorType = new PyType('_TensorIterator');

function* rows(source: TfTensor, backwards: boolean): Generator<Value> {
  const [count] = source.shape;
  for (let row = 0; row < count; row++) yield worded(() => getItem(source, backwards ? count - 1 - row : row));
}

function soleElement({ tensor }: TfTensor): number | bigint {
  if (tensor.rank > 0) throw typeError('only 0-dimensional arrays can be converted to Python scalars');
  return readElement(tensor);
}

implement(TfTensor, {
  getItem(key) {
    return getItem(this, key);
  },
  iterate() {
    if (this.tensor.rank === 0) throw typeError('Cannot iterate over a scalar tensor.');
    return new NativeIterator(iteratorType, rows(this, false));
  },
  truth() {
    const { size } = this.tensor;
    if (size > 1)
      throw valueError('The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()');
    return size === 1 && truthy(toPython(this.dtype, readElement(this.tensor)));
  },
  asIndex() {
    if (this.tensor.rank > 0) throw typeError('only integer scalar arrays can be converted to a scalar index');
    if (isInteger(this.dtype)) return wholePart(readElement(this.tensor));
    throw attributeError(`'numpy.${this.dtype}' object has no attribute '__index__'`);
  },
  asInt() {
    return wholePart(soleElement(this));
  },
  asFloat() {
    return Number(soleElement(this));
  },
  originOf() {
    return this.tensor.size === 1 ? originAt(this.tensor) : undefined;
  },
});

/** TensorFlow has a message of its own for the methods that NumPy's users reach for. */
const NUMPY_HABITS = new Set(['T', 'astype', 'ravel', 'transpose', 'reshape', 'clip', 'size', 'tolist', 'data']);
const GRAPH_ATTRIBUTES = new Set(['name', 'op', 'graph', 'value_index']);

const numpyHabit = (name: string): Error =>
  attributeError(
    `EagerTensor object has no attribute '${name}'. \nIf you are looking for NumPy's methods, call .numpy() first.`,
  );

implement(EagerTensor, {
  length() {
    if (this.tensor.rank === 0) throw typeError('Scalar tensor has no `len()`');
    return this.shape[0];
  },
  reversed() {
    if (this.tensor.rank === 0) throw typeError('Scalar tensor has no `len()`');
    return new NativeIterator(iteratorType, rows(this, true));
  },
  hash() {
    throw typeError('Tensor is unhashable. Instead, use tensor.ref() as the key.');
  },
  round() {
    throw numpyHabit('astype');
  },
  missingAttribute(name) {
    if (NUMPY_HABITS.has(name)) throw numpyHabit(name);
    if (GRAPH_ATTRIBUTES.has(name))
      throw attributeError(`Tensor.${name} is undefined when eager execution is enabled.`);
    return name === 'assign' ? this.assigner : undefined;
  },
});

implement(Variable, {
  hash() {
    throw typeError(`Variable is unhashable. Instead, use variable.ref() as the key. (Variable: ${repr(this)})`);
  },
});

const referenceType = new PyType('Reference', { module: 'tensorflow.python.util.object_identity' });

/** Stands for one tensor, by identity, in a set or as the key of a dict. */
class Reference extends PyObject {
  readonly type = referenceType;

  constructor(readonly target: TfTensor) {
    super();
  }

  override hash(): bigint {
    return BigInt(addressOf(this.target));
  }

  override compare(operator: Ordering, other: Value): Value | undefined {
    if (operator !== '==' && operator !== '!=') return undefined;
    return (other instanceof Reference && other.target === this.target) === (operator === '==');
  }

  override repr(): string {
    return `<Reference wrapping ${repr(this.target)}>`;
  }

  override references(): Value[] {
    return [this.target];
  }
}

addMethods(referenceType, [
  defineNative('tensorflow.Reference.deref', {
    doc: 'The tensor that it stands for.',
    params: { self: instanceOf(Reference) },
    run: ({ self }) => self.target,
  }),
]);

const self = instanceOf(TfTensor);

for (const type of [tensorType, variableType]) {
  const owner = `tensorflow.${type.name}`;
  addProperties<TfTensor>(type, {
    shape: ({ shape }) => new TensorShape(shape),
    dtype: ({ dtype }) => dtypeObject(dtype),
    device: () => CPU,
  });
  addMethods(type, [
    defineNative(
      `${owner}.numpy`,
      { doc: 'A copy of the values in NumPy.', params: { self }, run: ({ self }) => toNumpy(self.tensor) },
      worded,
    ),
    defineNative(`${owner}.get_shape`, {
      doc: 'The shape.',
      params: { self },
      run: ({ self }) => new TensorShape(self.shape),
    }),
    defineNative(`${owner}.ref`, {
      doc: 'A hashable stand-in.',
      params: { self },
      run: ({ self }) => new Reference(self),
    }),
    defineNative(`${owner}.set_shape`, {
      doc: 'Raises unless the tensor has this shape. `None` stands for any length.',
      params: { self, shape: partialShape },
      run({ self, shape }) {
        if (shape.isCompatibleWith(new TensorShape(self.shape))) return;
        throw valueError(
          `Tensor's shape ${tupleShape(self.shape)} is not compatible with supplied shape ${shape.str()}.`,
        );
      },
    }),
  ]);
}

addMethods(
  tensorType,
  ['__copy__', '__deepcopy__'].map((method) =>
    defineNative(`tensorflow.Tensor.${method}`, {
      doc: 'The tensor itself, which can never change.',
      params: { self, memo: optional(anything) },
      run: ({ self }) => self,
    }),
  ),
);

addProperties<TfTensor>(tensorType, { ndim: ({ tensor }) => tensor.rank });

implement(IndexedSlices, {
  unary(operator) {
    return operator === '-'
      ? new IndexedSlices(eager(negative(this.values)), this.indices, this.denseShape)
      : undefined;
  },
});

addProperties<IndexedSlices>(indexedSlicesType, {
  values: ({ values }) => values,
  indices: ({ indices }) => indices,
  dense_shape: ({ denseShape }) => denseShape,
  dtype: ({ values }) => getAttribute(values, 'dtype'),
  shape: ({ denseShape }) =>
    new TensorShape(denseShape === null ? undefined : quietly(() => readNumbers(convert(denseShape)))),
});

setConstructor(
  indexedSlicesType,
  defineNative('tensorflow.IndexedSlices', {
    doc: 'Some rows of a larger tensor, and their positions in it.',
    params: { values: anything, indices: anything, dense_shape: optional(anything) },
    run: ({ values, indices, dense_shape = null }) => new IndexedSlices(values, indices, dense_shape),
  }),
);
