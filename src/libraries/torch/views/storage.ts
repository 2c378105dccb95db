// What `storage()` and `untyped_storage()` give: the whole buffer under a tensor.

import { assign, type DType, denseLayout, itemSize, readAll, type Tensor, view } from '../../../engine';
import { full } from '../../../ops/basics';
import { select } from '../../../ops/views';
import { PyList } from '../../../python/containers/sequences';
import { toSize } from '../../../python/core/conversion';
import { addMethods, addProperties, setConstructor } from '../../../python/core/define';
import { indexError, runtimeError, unsupportedError } from '../../../python/core/errors';
import { NativeIterator } from '../../../python/core/iteration';
import { checkItemCount } from '../../../python/core/limits';
import { anything, instanceOf, positionalOnly, withDefault } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { PyType, typeName, typeOf } from '../../../python/core/type';
import { isInt, type PyIterator, PyObject, type Value } from '../../../python/core/value';
import { generatorType } from '../../../python/evaluator/generator';
import { addressOfStorage } from '../../addresses';
import { defaultDType, dtypeObject } from '../core/dtypes';
import { fromData, isSequence } from '../core/from-python';
import { define } from '../core/operation';
import { device, dtype } from '../core/params';
import { cpu } from '../core/placement';
import { checkedTensor, itemAt, toPython, tryScalar } from '../core/scalars';

export const typedStorageType = new PyType('TypedStorage', { module: 'torch.storage' });
export const untypedStorageType = new PyType('UntypedStorage', { module: 'torch.storage' });

export class StorageValue extends PyObject {
  readonly type: PyType;
  readonly cells: Tensor;

  constructor(source: Tensor, isTyped: boolean) {
    super();
    this.type = isTyped ? typedStorageType : untypedStorageType;
    const dtype = isTyped ? source.dtype : 'uint8';
    this.cells = view(source, denseLayout([Math.floor(source.storage.byteLength / itemSize(dtype))]), dtype);
  }

  items(): Value[] {
    checkItemCount(this.cells.size);
    return Array.from({ length: this.cells.size }, (_, position) => itemAt(this.cells, [position]));
  }

  private cellAt(key: Value): Tensor {
    const [index, { size }] = [toSize(key), this.cells];
    if (index < -size || index >= size) throw indexError(`index ${index} out of range for storage of size ${size}`);
    return select(this.cells, 0, index < 0 ? index + size : index);
  }

  override length(): number {
    return this.cells.size;
  }

  override iterate(): PyIterator {
    return new NativeIterator(generatorType, this.items());
  }

  override getItem(key: Value): Value {
    return itemAt(this.cellAt(key));
  }

  override setItem(key: Value, value: Value): void {
    const scalar = tryScalar(value);
    if (!scalar) throw runtimeError(`cannot set item with value type ${repr(typeOf(value))}`);
    assign(this.cellAt(key), checkedTensor(scalar, this.cells.dtype));
  }

  override repr(): string {
    const { dtype, size } = this.cells;
    checkItemCount(size);
    const lines = Array.from(readAll(this.cells), (element) => repr(toPython(dtype, element)));
    const details = this.type === typedStorageType ? `dtype=torch.${dtype}, ` : '';
    return ` ${lines.join('\n ')}\n[${this.type.fullName}(${details}device=cpu) of size ${size}]`;
  }
}

/** From a number of elements, or from the elements themselves. */
function newStorage(contents: Value, dtype: DType, isTyped: boolean): StorageValue {
  if (isSequence(contents)) return new StorageValue(fromData(contents, dtype), isTyped);
  if (!isInt(contents) || contents < 0) throw unsupportedError(`Making a storage from this ${typeName(contents)}`);
  return new StorageValue(full([toSize(contents)], 0, dtype), isTyped);
}

const contents = positionalOnly(withDefault(anything, 0));

setConstructor(
  typedStorageType,
  define('torch.TypedStorage', {
    doc: 'A flat buffer of elements.',
    params: { contents, dtype, device },
    run: ({ contents, dtype = defaultDType() }) => newStorage(contents, dtype, true),
  }),
);

setConstructor(
  untypedStorageType,
  define('torch.UntypedStorage', {
    doc: 'A flat buffer of bytes.',
    params: { contents, device },
    run: ({ contents }) => newStorage(contents, 'uint8', false),
  }),
);

const ANSWERS: readonly (readonly [name: string, doc: string, answer: (self: StorageValue) => Value])[] = [
  ['size', 'How many elements it has.', ({ cells }) => cells.size],
  ['nbytes', 'How many bytes it has.', ({ cells }) => cells.storage.byteLength],
  ['element_size', 'The bytes that one element takes.', ({ cells }) => itemSize(cells.dtype)],
  [
    'data_ptr',
    'The address of its first byte.',
    ({ cells }) => (cells.size === 0 ? 0 : addressOfStorage(cells.storage)),
  ],
  ['tolist', 'Its elements as a list.', (self) => new PyList(self.items())],
  ['untyped', 'The same memory as bytes.', ({ cells }) => new StorageValue(cells, false)],
];

for (const type of [typedStorageType, untypedStorageType]) {
  const params = { self: instanceOf(StorageValue) };
  addMethods(
    type,
    ANSWERS.map(([name, doc, answer]) =>
      define(`${type.fullName}.${name}`, { doc, params, run: ({ self }) => answer(self) }),
    ),
  );
  addProperties(type, { device: () => cpu, is_cuda: () => false });
  for (const name of 'clone copy_ cpu cuda fill_ resize_ resizable share_memory_ is_shared to type _cdata'.split(' '))
    type.realNames.add(name);
}
addProperties<StorageValue>(typedStorageType, { dtype: ({ cells }) => dtypeObject(cells.dtype) });
