// `enum.Flag`: members that are bits, and their combinations.

import { builtin } from '../builtins/signatures';
import { defineClass } from '../classes/define-class';
import { PyList } from '../containers/sequences';
import { call } from '../core/calling';
import { typeError, unsupportedError, valueError } from '../core/errors';
import { plain } from '../core/number';
import { anything, instanceOf, items, positionalOnly } from '../core/params';
import { repr } from '../core/repr';
import { notImplemented, typeName, typeOf } from '../core/type';
import { PyObject, type Value } from '../core/value';
import { deriveEnum, EnumClass, enumType, nameOf, valueIn } from './enum';

function asBits(given: Value): number {
  const value = plain(given);
  if (typeof value === 'number' && value >= 0 && value < 2 ** 31) return value;
  throw unsupportedError(`A Flag with the value ${repr(value)}`);
}

const bitsOf = (member: Value): number => asBits(valueIn(member));

class FlagClass extends EnumClass {
  private readonly combinations = new Map<number, PyObject>();

  /** The members of one bit. Those of none or of several count as aliases. */
  protected override get distinct(): PyList {
    const isOneBit = (bits: number): boolean => bits > 0 && (bits & (bits - 1)) === 0;
    return new PyList([...new Set(this.members.values())].filter((member) => isOneBit(bitsOf(member))));
  }

  get allBits(): number {
    return this.distinct.items.reduce<number>((bits, member) => bits | bitsOf(member), 0);
  }

  within(bits: number): Value[] {
    return this.distinct.items.filter((member) => bits & bitsOf(member));
  }

  combination(value: Value): Value {
    if (typeof value === 'string' || value === null) return null;
    const bits = asBits(value);
    if (bits & ~this.allBits) throw valueError(`${this.repr()} invalid value ${bits}`);
    const member = this.combinations.get(bits) ?? this.createBlank();
    member.ownAttributes?.set('_value_', bits).set('_name_', this.within(bits).map(nameOf).join('|') || null);
    this.combinations.set(bits, member);
    return member;
  }

  override contains(value: Value): boolean {
    if (typeof plain(value) === 'number') throw unsupportedError('Looking for a number in a Flag class');
    return typeOf(value) === this;
  }

  override repr(): string {
    return `<flag '${this.name}'>`;
  }
}

const self = instanceOf(PyObject);
const classOf = (member: PyObject): FlagClass => member.type as FlagClass;
const isNamed = (member: PyObject): boolean => member.ownAttributes?.get('_name_') !== null;

const OPERATORS: Readonly<Record<string, (left: number, right: number) => number>> = {
  or: (left, right) => left | right,
  and: (left, right) => left & right,
  xor: (left, right) => left ^ right,
};

const ANSWERS: Readonly<Record<string, readonly [doc: string, answer: (member: PyObject) => Value]>> = {
  __invert__: ['The other flags.', (member) => call(member.type, [classOf(member).allBits & ~bitsOf(member)])],
  __bool__: ['Whether any flag is set.', (member) => bitsOf(member) !== 0],
  __len__: ['How many flags are set.', (member) => classOf(member).within(bitsOf(member)).length],
  __iter__: ['The flags that are set.', (member) => new PyList(classOf(member).within(bitsOf(member))).iterate()],
  __repr__: [
    'The class, names and value.',
    (member) => `<${member.type.name}${isNamed(member) ? `.${nameOf(member)}` : ''}: ${bitsOf(member)}>`,
  ],
  __str__: ['The class and names.', (member) => member.type.name + (isNamed(member) ? `.${nameOf(member)}` : '(0)')],
};

export const flagType = defineClass('enum.Flag', {
  bases: [enumType],
  methods: [
    ...Object.entries(ANSWERS).map(([name, [doc, answer]]) =>
      builtin(`Flag.${name}`, { doc, params: { self }, run: ({ self }) => answer(self) }),
    ),
    ...Object.entries(OPERATORS).map(([name, combine]) =>
      builtin(`Flag.__${name}__`, {
        doc: `The bitwise ${name} of two sets of flags.`,
        params: { self, other: anything },
        run: ({ self, other }) =>
          typeOf(other) === self.type ? call(self.type, [combine(bitsOf(self), bitsOf(other))]) : notImplemented,
      }),
    ),
    builtin('Flag.__contains__', {
      doc: 'Whether all of these flags are set.',
      params: { self, other: anything },
      run({ self, other }) {
        if (typeOf(other) === self.type) return (bitsOf(other) & ~bitsOf(self)) === 0;
        throw typeError(`unsupported operand type(s) for 'in': '${typeName(other)}' and '${self.type.name}'`);
      },
    }),
  ],
  classMethods: [
    builtin('Flag._missing_', {
      doc: 'The combination of flags that has this value.',
      params: { cls: instanceOf(FlagClass), value: anything },
      run: ({ cls, value }) => cls.combination(value),
    }),
  ],
});

flagType.attributes.set(
  '_generate_next_value_',
  builtin('Flag._generate_next_value_', {
    doc: 'The bit after the highest so far.',
    params: { name: positionalOnly(anything), start: anything, count: anything, last_values: items },
    run: ({ last_values }) => 2 ** (32 - Math.clz32(Math.max(0, ...last_values.map(asBits)))),
  }),
);

flagType.construct = undefined;
flagType.derive = (request) => {
  if (request.keywords.size > 0 || request.bases.some(({ ancestry }) => ancestry.some(({ name }) => name === 'int')))
    throw unsupportedError('A Flag with a boundary or an int base');
  const type = deriveEnum(request, FlagClass);
  if ([...type.members.values()].some((member) => bitsOf(member) & ~type.allBits))
    throw unsupportedError('A Flag with a bit that has no member of its own');
  return type;
};
