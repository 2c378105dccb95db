// `list[int]` and `int | None`. Annotations are never evaluated, but aliases and `isinstance` use these too.

import { PyTuple } from '../containers/sequences';
import { getAttribute } from '../core/attributes';
import { call } from '../core/calling';
import { equals } from '../core/comparison';
import { define } from '../core/define';
import { typeError } from '../core/errors';
import { hash } from '../core/hash';
import { Placeholder } from '../core/module';
import { anything, instanceOf } from '../core/params';
import { repr } from '../core/repr';
import { ellipsis, noneType, PyType } from '../core/type';
import { type Keywords, PyObject, type Value } from '../core/value';
import type { Ordering } from '../syntax/tree';

const genericAliasType = new PyType('GenericAlias', { module: 'types' });
const unionType = new PyType('UnionType', { module: 'types' });
for (const { realNames } of [genericAliasType, unionType]) realNames.add('__args__').add('__parameters__');
genericAliasType.realNames.add('__origin__');

const GENERIC_TYPES = /^(list|tuple|dict|set|frozenset|type|numpy\.(ndarray|dtype|number|bool))$/;

function spell(value: Value): string {
  if (value === ellipsis) return '...';
  if (value === noneType) return 'None';
  if (value instanceof Placeholder) return value.name;
  return value instanceof PyType ? value.dottedName : repr(value);
}

abstract class TypeExpression extends PyObject {
  /** Two expressions are equal when this is. */
  protected abstract get spelling(): string;

  override compare(operator: Ordering, other: Value): Value | undefined {
    if (!(other instanceof TypeExpression) || (operator !== '==' && operator !== '!=')) return undefined;
    return (this.spelling === other.spelling) === (operator === '==');
  }

  override hash(): bigint {
    return hash(this.spelling);
  }
}

/** A type with arguments, or a name from `typing`. */
export class GenericAlias extends TypeExpression {
  readonly type = genericAliasType;

  constructor(
    private readonly text: string,
    readonly base?: PyType,
  ) {
    super();
  }

  protected get spelling(): string {
    return this.text;
  }

  override getItem(key: Value): Value {
    const parts = key instanceof PyTuple ? key.items : [key];
    return new GenericAlias(`${this.text}[${parts.map(spell).join(', ')}]`, this.base);
  }

  override call(positional: readonly Value[], keywords?: Keywords): Value {
    if (!this.base) throw typeError(`Cannot instantiate ${this.text}`);
    return call(this.base, positional, keywords);
  }

  override repr(): string {
    return this.text;
  }
}

export class TypeUnion extends TypeExpression {
  readonly type = unionType;

  constructor(readonly options: readonly Value[]) {
    super();
  }

  protected get spelling(): string {
    return this.options.map(spell).sort().join(' | ');
  }

  override repr(): string {
    return this.options.map(spell).join(' | ');
  }

  override getItem(): Value {
    return new Placeholder('Filling in the type variables of a union');
  }
}

export function subscriptType(type: PyType, key: Value): Value {
  if (type.lookup('__class_getitem__') !== undefined) return call(getAttribute(type, '__class_getitem__'), [key]);
  if (!type.ancestry.some(({ dottedName }) => GENERIC_TYPES.test(dottedName)))
    throw typeError(`type '${type.fullName}' is not subscriptable`);
  return new GenericAlias(type.dottedName, type).getItem(key);
}

function optionsOf(value: Value): readonly Value[] | undefined {
  if (value === null) return [noneType];
  if (value instanceof TypeUnion) return value.options;
  return value instanceof PyType || value instanceof GenericAlias ? [value] : undefined;
}

export function uniteTypes(left: Value, right: Value): Value | undefined {
  const first = optionsOf(left);
  const second = optionsOf(right);
  if (!first || !second || (left ?? right) === null) return undefined;
  const options = [...first, ...second.filter((option) => !first.some((known) => equals(known, option)))];
  return options.length === 1 ? options[0] : new TypeUnion(options);
}

/** The class method that lets a class take arguments, as in `Mapping[str, int]`. */
export const classGetItem = define('__class_getitem__', {
  doc: 'The class with these arguments, for annotations and bases.',
  params: { cls: instanceOf(PyType), item: anything },
  run: ({ cls, item }) => new GenericAlias(cls.dottedName, cls).getItem(item),
});
