// The tuples that PyTorch returns: `torch.Size`, and those of `torch.return_types`.

import { type Shape, sizeOf } from '../../../engine';
import { PyRecord } from '../../../python/containers/record';
import { PyList, PyTuple, tupleType } from '../../../python/containers/sequences';
import { toSize, tryIndex } from '../../../python/core/conversion';
import { addMethods, define, setConstructor } from '../../../python/core/define';
import { typeError } from '../../../python/core/errors';
import { instanceOf, items, omittable, positionalOnly } from '../../../python/core/params';
import { joinReprs, repr } from '../../../python/core/repr';
import { PyType, typeName } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import type { BinaryOperator } from '../../../python/syntax/tree';

export const sizeType = new PyType('Size', { module: 'torch', bases: [tupleType] });

export class TorchSize extends PyTuple {
  constructor(readonly shape: Shape) {
    super(shape);
  }

  static of(items: readonly Value[]): TorchSize {
    const stranger = items.findIndex((item) => tryIndex(item) === undefined);
    if (stranger < 0) return new TorchSize(items.map(toSize));
    throw typeError(`torch.Size() takes an iterable of 'int' (item ${stranger} is '${typeName(items[stranger])}')`);
  }

  override get type(): PyType {
    return sizeType;
  }

  override like(items: Value[]): PyTuple {
    return TorchSize.of(items);
  }

  override binary(operator: BinaryOperator | 'divmod', other: Value, reflected: boolean): Value | undefined {
    if (operator === '+' && !reflected && other instanceof PyList)
      throw typeError('can only concatenate tuple (not list) to torch.Size');
    const follows = operator === '+' && reflected && other instanceof PyTuple;
    return follows ? TorchSize.of([...other.items, ...this.items]) : undefined;
  }

  override repr(): string {
    return `torch.Size([${joinReprs(this.items)}])`;
  }
}

setConstructor(
  sizeType,
  define('torch.Size', {
    doc: 'A tuple of the lengths of axes.',
    params: { iterable: positionalOnly(omittable(items)) },
    run: ({ iterable = [] }) => TorchSize.of(iterable),
  }),
);

addMethods(sizeType, [
  define('torch.Size.numel', {
    doc: 'How many elements a tensor of this size has.',
    params: { self: instanceOf(TorchSize) },
    run: ({ self }) => sizeOf(self.shape),
  }),
]);

const returnTypes = new Map<string, PyType>();

/** `torch.return_types.max` and the like, by the last part of the name. */
function returnType(name: string): PyType {
  const type = returnTypes.get(name) ?? new PyType(name, { module: 'torch.return_types', bases: [tupleType] });
  returnTypes.set(name, type);
  return type;
}

export class ReturnTuple extends PyRecord {
  private readonly names: readonly string[];

  constructor(name: string, fields: Readonly<Record<string, Value>>) {
    super(returnType(name), fields);
    this.names = Object.keys(fields);
  }

  withItems(items: readonly Value[]): ReturnTuple {
    return new ReturnTuple(this.type.name, Object.fromEntries(this.names.map((name, place) => [name, items[place]])));
  }

  override repr(): string {
    const lines = this.names.map((name, position) => `\n${name}=${repr(this.items[position])}`);
    return `${this.type.fullName}(${lines.join(',')})`;
  }
}
