// The members of an enum that derives from `int` or `str`, each of which also acts as its value.
import { absolute, round } from '../builtins/number-functions';
import { PyInstance } from '../classes/instance';
import { compare } from '../core/comparison';
import { toFloat, toIndex, truthy } from '../core/conversion';
import { hash } from '../core/hash';
import { iterate } from '../core/iteration';
import type { PyType } from '../core/type';
import type { Int, PyIterator, Value } from '../core/value';
import { contains, getItem, length } from '../operations/items';
import { binary, unary } from '../operations/operators';
import type { BinaryOperator, Ordering, UnaryOperator } from '../syntax/tree';

abstract class ValueMember extends PyInstance {
  constructor(
    type: PyType,
    readonly value: Value,
  ) {
    super(type);
  }

  override truth(): boolean {
    return truthy(this.value);
  }

  override hash(): bigint {
    return hash(this.value);
  }

  override compare(operator: Ordering, other: Value): Value {
    return compare(operator, this.value, other);
  }

  override binary(operator: BinaryOperator | 'divmod', other: Value, reflected: boolean): Value {
    return reflected ? binary(operator, other, this.value) : binary(operator, this.value, other);
  }
}

export class IntMember extends ValueMember {
  override asNumber(): Value {
    return this.value;
  }

  override asIndex(): Int {
    return toIndex(this.value);
  }

  override asFloat(): number {
    return toFloat(this.value);
  }

  override absolute(): Value {
    return absolute(this.value);
  }

  override round(digits: number | undefined): Value {
    return round(this.value, digits);
  }

  override unary(operator: UnaryOperator): Value {
    return unary(operator, this.value);
  }
}

export class StringMember extends ValueMember {
  override asString(): string {
    return this.value as string;
  }

  override length(): number {
    return length(this.value);
  }

  override iterate(): PyIterator {
    return iterate(this.value);
  }

  override getItem(key: Value): Value {
    return getItem(this.value, key);
  }

  override contains(item: Value): boolean {
    return contains(this.value, item);
  }
}
