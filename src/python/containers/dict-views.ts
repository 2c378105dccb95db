// `keys()`, `values()` and `items()`: windows on a dict that follow its changes.
import { equals } from '../core/comparison';
import { NativeIterator, toArray } from '../core/iteration';
import { joinReprs, reprOnce } from '../core/repr';
import { PyType } from '../core/type';
import { type PyIterator, PyObject, type Value } from '../core/value';
import type { BinaryOperator, Ordering } from '../syntax/tree';
import { type PyDict, picked } from './dict';
import { PyTuple } from './sequences';
import { AnySet, PySet } from './set';

export const dictKeysType = new PyType('dict_keys');
export const dictValuesType = new PyType('dict_values');
export const dictItemsType = new PyType('dict_items');
const valueIteratorType = new PyType('dict_valueiterator');
const itemIteratorType = new PyType('dict_itemiterator');

abstract class DictView extends PyObject {
  constructor(readonly dict: PyDict) {
    super();
  }

  abstract override iterate(): PyIterator;

  override length(): number {
    return this.dict.length();
  }

  override reversed(): PyIterator {
    return new NativeIterator(this.iterate().type, toArray(this).reverse());
  }

  override repr(): string {
    return reprOnce(this, '...', () => `${this.type.name}([${joinReprs(toArray(this))}])`);
  }

  override references(): Value[] {
    return [this.dict];
  }
}

export class DictValues extends DictView {
  readonly type = dictValuesType;

  iterate(): PyIterator {
    return new NativeIterator(
      valueIteratorType,
      picked(this.dict.entries(), ({ value }) => value),
    );
  }
}

/** A view whose members are distinct, so that it has the operators of a set. */
export abstract class SetLikeView extends DictView {
  abstract override contains(item: Value): boolean;

  override compare(operator: Ordering, other: Value): Value | undefined {
    if (!(other instanceof AnySet || other instanceof SetLikeView)) return undefined;
    const [inner, outer] = operator.startsWith('>') ? [other, this] : [this, other];
    const spare = outer.length() - inner.length();
    const isEquality = operator === '==' || operator === '!=';
    const sizesFit = isEquality ? spare === 0 : spare >= (operator.endsWith('=') ? 0 : 1);
    return (sizesFit && toArray(inner).every((item) => outer.contains(item))) !== (operator === '!=');
  }

  private intersection(other: Value): Value {
    if (other instanceof PySet && other.length() >= this.length()) return other.intersection(this);
    if (other instanceof SetLikeView && other.length() > this.length()) return other.intersection(this);
    return new PySet(toArray(other).filter((item) => this.contains(item)));
  }

  override binary(operator: BinaryOperator | 'divmod', other: Value, reflected: boolean): Value | undefined {
    if (operator === '&') return this.intersection(other);
    if (operator !== '|' && operator !== '-' && operator !== '^') return undefined;
    const [left, right] = reflected ? [other, this] : [this, other];
    const result = new PySet().update(left instanceof DictKeys ? left.dict : left);
    return operator === '|' ? result.update(right) : operator === '-' ? result.subtract(right) : result.toggle(right);
  }
}

export class DictKeys extends SetLikeView {
  readonly type = dictKeysType;

  iterate(): PyIterator {
    return this.dict.iterate();
  }

  contains(item: Value): boolean {
    return this.dict.contains(item);
  }
}

export class DictItems extends SetLikeView {
  readonly type = dictItemsType;

  iterate(): PyIterator {
    return new NativeIterator(
      itemIteratorType,
      picked(this.dict.entries(), ({ key, value }) => new PyTuple([key, value])),
    );
  }

  contains(item: Value): boolean {
    if (!(item instanceof PyTuple) || item.items.length !== 2) return false;
    const value = this.dict.get(item.items[0]);
    return value !== undefined && equals(value, item.items[1]);
  }
}
