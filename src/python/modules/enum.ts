import { builtin } from '../builtins/signatures';
import { type ClassOptions, type ClassRequest, PyClass } from '../classes/class';
import { buildClass } from '../classes/creation';
import { defineClass } from '../classes/define-class';
import { PyInstance } from '../classes/instance';
import { callOn, findOverride } from '../classes/special-calls';
import { ClassDict } from '../containers/attribute-dict';
import { PyDict } from '../containers/dict';
import { PyList, PyTuple } from '../containers/sequences';
import { sorted } from '../containers/sorting';
import { findAttribute, getAttribute, missingAttributeError, tryAttribute } from '../core/attributes';
import { call } from '../core/calling';
import { equals } from '../core/comparison';
import { addProperties, setConstructor } from '../core/define';
import { attributeError, keyError, typeError, unsupportedError, valueError } from '../core/errors';
import { toArray } from '../core/iteration';
import { anything, instanceOf, int, keywordOnly, rest, string, withDefault } from '../core/params';
import { repr, str } from '../core/repr';
import { intType, objectType, PyType, stringType, typeType } from '../core/type';
import { type PyIterator, PyObject, type Value } from '../core/value';
import { GeneratedFunction } from '../evaluator/generated-function';
import { binary } from '../operations/operators';
import type { BinaryOperator } from '../syntax/tree';
import { format } from '../text/format';
import { IntMember, StringMember } from './enum-members';

const enumMetaclass = new PyType('EnumType', { module: 'enum', bases: [typeType] });
const autoType = new PyType('auto', { module: 'enum' });

/** An `auto()`, or arithmetic on one in the class's body. Its value is known once the earlier members are. */
class Automatic extends PyObject {
  readonly type = autoType;
  private value: Value | undefined;

  constructor(private readonly compute = (next: () => Value): Value => next()) {
    super();
  }

  static settle(given: Value, next: () => Value): Value {
    if (!(given instanceof Automatic)) return given;
    given.value ??= given.compute(next);
    return given.value;
  }

  override binary(operator: BinaryOperator | 'divmod', other: Value, reflected: boolean): Value {
    const [left, right] = reflected ? [other, this] : [this, other];
    return new Automatic((next) => binary(operator, Automatic.settle(left, next), Automatic.settle(right, next)));
  }

  override repr(): string {
    return 'auto(_auto_null)';
  }
}

setConstructor(
  autoType,
  builtin('auto', {
    doc: 'The next value of an enum.',
    params: {},
    run: () => new Automatic(),
  }),
);

export const nameOf = (member: Value): string => str(getAttribute(member, '_name_'));
export const valueIn = (member: Value): Value => getAttribute(member, '_value_');

export class EnumClass extends PyClass {
  /** By name, aliases included. */
  readonly members = new Map<string, PyObject>();

  constructor(name: string, options: ClassOptions) {
    super(name, options);
    const lookUp = new GeneratedFunction('EnumType.__call__', [{ name: 'value' }], ([value]) => this.memberFor(value));
    this.construct = (positional, keywords) =>
      lookUp.call(positional.length > 1 ? [new PyTuple(positional)] : positional, keywords);
  }

  override get type(): PyType {
    return enumMetaclass;
  }

  protected get distinct(): PyList {
    return new PyList([...new Set(this.members.values())]);
  }

  private find(value: Value): PyObject | undefined {
    return [...this.members.values()].find((member) => member === value || equals(valueIn(member), value));
  }

  private memberFor(value: Value): Value {
    const fallback = tryAttribute(this, '_missing_');
    const member = this.find(value) ?? (fallback === undefined ? null : call(fallback, [value]));
    if (member === null) throw valueError(`${repr(value)} is not a valid ${this.qualifiedName}`);
    return member;
  }

  private createMember(name: string, given: Value): PyObject {
    const Kind = this.inherits(intType) ? IntMember : this.inherits(stringType) ? StringMember : undefined;
    const value = Kind ? call(Kind === IntMember ? intType : stringType, [given]) : given;
    const member = this.adopt(Kind ? new Kind(this, value) : new PyInstance(this));
    member.ownAttributes.set('_value_', value).set('_name_', name);
    const initialize = findOverride(this, '__init__');
    if (initialize !== undefined) callOn(member, initialize, given instanceof PyTuple ? given.items : [given]);
    return member;
  }

  addMember(name: string, value: Value): void {
    const member = this.find(value) ?? this.createMember(name, value);
    this.members.set(name, member);
    // A member called `name` or `value` must not hide those properties from the other members.
    if (!enumType.attributes.has(name)) this.attributes.set(name, member);
  }

  override readAttribute(name: string): Value {
    const found = this.members.get(name) ?? findAttribute(this, name);
    if (found === undefined) throw missingAttributeError(this, name);
    return found;
  }

  override writeAttribute(name: string, value: Value): void {
    if (this.members.has(name)) throw attributeError(`cannot reassign member '${name}'`);
    super.writeAttribute(name, value);
  }

  override iterate(): PyIterator {
    return this.distinct.iterate();
  }

  override reversed(): PyIterator {
    return new PyList(this.distinct.items.reverse()).iterate();
  }

  override length(): number {
    return this.distinct.length();
  }

  override truth(): boolean {
    return true;
  }

  override contains(value: Value): boolean {
    return this.find(value) !== undefined;
  }

  override getItem(name: Value): Value {
    const member = typeof name === 'string' ? this.members.get(name) : undefined;
    if (!member) throw keyError(name);
    return member;
  }

  override repr(): string {
    return `<enum '${this.name}'>`;
  }
}

addProperties<EnumClass>(enumMetaclass, { __members__: ({ members }) => new ClassDict(members) });

function isMember([name, value]: readonly [string, Value]): boolean {
  const isReserved = name.startsWith('_') && (name.endsWith('_') || name.includes('__'));
  return !isReserved && !(value instanceof PyObject && value.getFor);
}

function nextValue(type: EnumClass, name: string): Value {
  const values = Array.from(type.members.values(), valueIn);
  const generate = tryAttribute(type, '_generate_next_value_');
  if (generate !== undefined) return call(generate, [name, 1, values.length, new PyList(values)]);
  if (type.inherits(stringEnumType)) return name.toLowerCase();
  return values.length === 0 ? 1 : binary('+', sorted(values).at(-1) ?? 0, 1);
}

export function deriveEnum<Built extends EnumClass>(
  request: ClassRequest,
  Kind: new (name: string, options: ClassOptions) => Built,
): Built {
  for (const base of request.bases) {
    if (base instanceof EnumClass && base.members.size > 0)
      throw typeError(`<enum '${request.name}'> cannot extend ${base.repr()}`);
    const builtIn = base.ancestry.find(({ isClass }) => !isClass) ?? objectType;
    if (![objectType, intType, stringType].includes(builtIn)) throw unsupportedError(`An enum of ${builtIn.name}`);
  }
  for (const name of ['__new__', '_ignore_'])
    if (request.namespace.has(name)) throw unsupportedError(`An enum with ${name}`);
  const entries = [...request.namespace];
  const type = buildClass({ ...request, namespace: new Map(entries.filter((entry) => !isMember(entry))) }, Kind);
  for (const [name, value] of entries.filter(isMember))
    type.addMember(
      name,
      Automatic.settle(value, () => nextValue(type, name)),
    );
  return type;
}

const self = instanceOf(PyObject);

export const enumType: PyClass = defineClass('enum.Enum', {
  methods: [
    builtin('Enum.__repr__', {
      doc: 'The class, name and value.',
      params: { self },
      run: ({ self }) => `<${self.type.name}.${nameOf(self)}: ${repr(valueIn(self))}>`,
    }),
    builtin('Enum.__str__', {
      doc: 'The class and name.',
      params: { self },
      run: ({ self }) => `${self.type.name}.${nameOf(self)}`,
    }),
    builtin('Enum.__format__', {
      doc: 'Lays out the text of the member.',
      params: { self, format_spec: string },
      run: ({ self, format_spec }) => format(str(self), format_spec),
    }),
    ...['__copy__', '__deepcopy__'].map((name) =>
      builtin(`Enum.${name}`, {
        doc: 'The member itself.',
        params: { self, args: rest(anything) },
        run: ({ self }) => self,
      }),
    ),
  ],
});
enumType.derive = (request) => deriveEnum(request, EnumClass);

addProperties<PyObject>(
  enumType,
  Object.fromEntries(
    Object.entries({ name: nameOf, value: valueIn }).map(([name, get]) => {
      const set = (): never => {
        throw attributeError(`<enum 'Enum'> cannot set attribute '${name}'`);
      };
      return [name, { get, set }];
    }),
  ),
);

/** An enum whose members print as their values. */
function valueEnum(name: string, base: PyType): PyClass {
  return defineClass(`enum.${name}`, {
    bases: [base, enumType],
    methods: [
      builtin(`${name}.__str__`, {
        doc: 'The value as text.',
        params: { self },
        run: ({ self }) => str(valueIn(self)),
      }),
      builtin(`${name}.__format__`, {
        doc: 'Lays out the value.',
        params: { self, format_spec: string },
        run: ({ self, format_spec }) => format(valueIn(self), format_spec),
      }),
    ],
  });
}

const intEnumType = valueEnum('IntEnum', intType);
const stringEnumType = valueEnum('StrEnum', stringType);

for (const base of [enumType, intEnumType, stringEnumType]) {
  const maker = builtin(base.name, {
    doc: 'An enum with these names, or these pairs of a name and a value.',
    params: { value: string, names: anything, start: keywordOnly(withDefault(int, 1)) },
    run({ value: name, names, start }) {
      const given = typeof names === 'string' ? new PyList(names.split(/[\s,]+/).filter(Boolean)) : names;
      const numbered = (item: Value, position: number): Value =>
        typeof item === 'string'
          ? new PyTuple([item, base === stringEnumType ? item.toLowerCase() : start + position])
          : item;
      const members = given instanceof PyDict ? given : new PyDict().update(new PyList(toArray(given).map(numbered)));
      const namespace = new Map(Array.from(members.entries(), ({ key, value }) => [str(key), value]));
      return deriveEnum({ name, bases: [base], namespace, keywords: new Map() }, EnumClass);
    },
  });
  setConstructor(base, maker);
}

const unique = builtin('enum.unique', {
  doc: 'Checks that no two names of an enum have the same value.',
  params: { enumeration: instanceOf(EnumClass) },
  run({ enumeration }) {
    const aliases = [...enumeration.members].filter(([name, member]) => name !== nameOf(member));
    if (aliases.length === 0) return enumeration;
    const list = aliases.map(([name, member]) => `${name} -> ${nameOf(member)}`).join(', ');
    throw valueError(`duplicate values found in ${enumeration.repr()}: ${list}`);
  },
});

export const ENUM_MEMBERS = [enumType, intEnumType, stringEnumType, autoType, unique];
