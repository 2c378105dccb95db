// Makes a class from its bases and the names that its body bound.
import { PyFrozenSet } from '../containers/set';
import { getAttribute } from '../core/attributes';
import { call } from '../core/calling';
import { baseExceptionType, typeError, unsupportedError, valueError } from '../core/errors';
import { toArray } from '../core/iteration';
import { Placeholder } from '../core/module';
import { str } from '../core/repr';
import { boolType, noneType, objectType, PyType, typeName, typeOf, typeType } from '../core/type';
import { type Keywords, PyObject, type Value } from '../core/value';
import { GenericAlias } from '../operations/type-expressions';
import { type ClassOptions, type ClassRequest, PyClass } from './class';
import { ClassMethod, SlotMember, StaticMethod } from './descriptors';
import { isAbstract } from './property';
import { callOn } from './special-calls';
import { Super } from './super';

export const abstractMetaclass = new PyType('ABCMeta', { module: 'abc', bases: [typeType] });

/** The name that `__private` has inside the class of this name. */
export function mangle(name: string, className: string): string {
  const stem = className.replace(/^_+/, '');
  return stem && name.startsWith('__') && !name.endsWith('__') ? `_${stem}${name}` : name;
}

function asBase(value: Value): PyType {
  const base = value instanceof GenericAlias ? value.base : value;
  if (base instanceof PyType) return base;
  if (base === undefined || (base instanceof PyObject && base.call)) {
    throw unsupportedError(`Deriving a class from ${str(value)}`);
  }
  throw typeError(`bases must be types, not ${typeName(value)}`);
}

function checkBases(bases: readonly PyType[]): void {
  for (const base of bases) {
    if (base === boolType || base === noneType) throw typeError(`type '${base.name}' is not an acceptable base type`);
    if (base.inherits(typeType)) throw unsupportedError('A metaclass');
    if (!base.isClass && !base.allocate && !base.inherits(baseExceptionType)) {
      throw unsupportedError(`Deriving a class from ${base.fullName}`);
    }
  }
  const holders = bases.flatMap(({ ancestry }) => ancestry.find(({ allocate }) => allocate) ?? []);
  for (const first of holders) {
    const second = holders.find((other) => !other.inherits(first) && !first.inherits(other));
    if (!second) continue;
    if (!first.isClass && !second.isClass) throw typeError('multiple bases have instance lay-out conflict');
    throw unsupportedError(`Deriving a class from both ${first.fullName} and ${second.fullName}`);
  }
}

/** Gives the class the descriptors that its `__slots__` ask for. */
export function installSlots(type: PyClass, slots: Value): void {
  const names = (typeof slots === 'string' ? [slots] : toArray(slots)).map((name) => mangle(str(name), type.name));
  const inheritsDict = type.bases.some((base) => base instanceof PyClass && base.hasInstanceDict);
  type.hasInstanceDict = inheritsDict || names.includes('__dict__');
  for (const name of names) {
    if (name === '__dict__' || name === '__weakref__') continue;
    if (type.attributes.has(name)) throw valueError(`'${name}' in __slots__ conflicts with class variable`);
    type.attributes.set(name, new SlotMember(name, type));
  }
}

function fill(type: PyClass, namespace: ReadonlyMap<string, Value>): void {
  const { attributes } = type;
  for (const [name, value] of namespace) if (name !== '__qualname__') attributes.set(name, value);
  attributes.set('__module__', type.module);
  if (!attributes.has('__doc__')) attributes.set('__doc__', null);
  if (attributes.has('__eq__') && !attributes.has('__hash__')) attributes.set('__hash__', null);
  if (attributes.has('__del__')) throw unsupportedError('A __del__ method');
  for (const name of ['__new__', '__init_subclass__', '__class_getitem__']) {
    const method = attributes.get(name);
    if (method === undefined || typeOf(method).name !== 'function') continue;
    attributes.set(name, name === '__new__' ? new StaticMethod(method) : new ClassMethod(method));
  }
  const slots = attributes.get('__slots__');
  if (slots !== undefined) installSlots(type, slots);
}

function findAbstractMethods(type: PyClass): Set<string> {
  const inherited = type.bases.flatMap((base) => [...((base instanceof PyClass && base.abstractMethods) || [])]);
  const isStillAbstract = (name: string): boolean => {
    const member = type.lookup(name);
    // A library's abstract class only lists such a method.
    if (member === undefined || member === objectType.attributes.get(name)) return inherited.includes(name);
    return !(member instanceof Placeholder) && isAbstract(member);
  };
  return new Set([...type.attributes.keys(), ...inherited].filter(isStillAbstract));
}

/** What `type` does to make a class. `Kind` lets a stand-in for a metaclass make a kind of its own. */
export function buildClass<Built extends PyClass>(
  { name, bases, namespace, keywords, onCreated }: ClassRequest,
  Kind: new (name: string, options: ClassOptions) => Built,
): Built {
  const metaclass = keywords.get('metaclass') ?? typeType;
  if (metaclass !== typeType && metaclass !== abstractMetaclass) throw unsupportedError('A metaclass');
  const module = str(namespace.get('__module__') ?? '__main__');
  const qualifiedName = str(namespace.get('__qualname__') ?? name);
  const type = new Kind(name, { bases, module, qualifiedName, isShared: false });
  fill(type, namespace);
  onCreated?.(type);
  if (metaclass === abstractMetaclass || bases.some((base) => base instanceof PyClass && base.abstractMethods)) {
    type.realNames.add('register');
    type.abstractMethods = findAbstractMethods(type);
    type.attributes.set('__abstractmethods__', new PyFrozenSet(type.abstractMethods));
  }
  for (const [key, member] of [...type.attributes]) {
    const learnName = typeOf(member).lookup('__set_name__');
    if (learnName !== undefined) callOn(member, learnName, [type, key]);
  }
  const passed = new Map([...keywords].filter(([keyword]) => keyword !== 'metaclass'));
  call(getAttribute(new Super(type, type), '__init_subclass__'), [], passed);
  return type;
}

export function createClass(
  name: string,
  baseValues: readonly Value[],
  namespace: Map<string, Value>,
  keywords: Keywords = new Map(),
  onCreated?: ClassRequest['onCreated'],
): PyType {
  const bases = baseValues.length > 0 ? baseValues.map(asBase) : [objectType];
  const request = { name, bases, namespace, keywords, onCreated };
  for (const ancestor of bases.flatMap(({ ancestry }) => ancestry)) {
    if (ancestor instanceof PyClass && ancestor.derive) return ancestor.derive(request);
  }
  checkBases(bases);
  return buildClass(request, PyClass);
}
