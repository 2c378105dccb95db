import { atom, COUNT, type Code, called, infix, lengthOf, listed, within } from './code';
import { isJdkType, itemAt, jdkCall, jdkConstant, jdkStaticCall, STATEMENT } from './jdk-calls';
import { checkClass, classNamed, importedFrom } from './names';
import { ND4J_CLASSES, nd4jCall } from './nd4j-calls';
import { assignable, cast, numberLiteral, position, zeroOf } from './numbers';
import { binary, choice, unary } from './operators';
import { attributeName, type Scope } from './scope';
import { characterLiteral, concatenated, stringLiteral } from './strings';
import { unquote } from './tokens';
import {
  type Assignment,
  type Call,
  type Expression,
  type Initialiser,
  type Method,
  nameWritten,
  Untranslatable,
} from './tree';
import { innermostType, isArray, isList, isMap, isNumeric, isWhole, itemType, type JavaType, UNKNOWN } from './types';

const WORDS: ReadonlyMap<string, Code> = new Map([
  ['true', atom('True', 'boolean')],
  ['false', atom('False', 'boolean')],
  ['null', atom('None', 'null')],
]);

export function translate(node: Expression, scope: Scope): Code {
  const of = (part: Expression): Code => translate(part, scope);
  switch (node.kind) {
    case 'number':
      return numberLiteral(node.text);
    case 'string':
      return stringLiteral(unquote(node.text));
    case 'character':
      return characterLiteral(unquote(node.text));
    case 'name':
      return WORDS.get(node.text) ?? scope.find(node.text) ?? undeclared(node.text, scope);
    case 'field':
      return field(node.receiver, node.name, scope);
    case 'element': {
      const item = itemAt(of(node.array), of(node.index));
      return node.array.kind === 'call' && node.array.name === 'shape' ? { ...item, range: COUNT } : item;
    }
    case 'call': {
      const code = call(node, scope);
      if (code.type === STATEMENT) throw new Untranslatable(`a use of what ${node.name} returns`);
      return code;
    }
    case 'new':
      return construct(node.type, node.args.map(of));
    case 'newArray':
      return emptyArray(node.type, node.sizes.map(of));
    case 'initialiser':
      return initialiser(node, node.type ?? UNKNOWN, scope);
    case 'unary':
      return unary(node.operator, of(node.operand));
    case 'binary':
      return combine(node.operator, of(node.left), of(node.right), scope);
    case 'choice':
      return choice(of(node.test), of(node.yes), of(node.no));
    case 'cast':
      return cast(of(node.operand), node.type);
    case 'assignment':
      return assignmentAsValue(node, scope);
    case 'lambda':
      throw new Untranslatable('a lambda');
  }
}

/** For a place that has this type. */
export function translateAs(node: Expression, type: JavaType, scope: Scope): Code {
  if (node.kind === 'initialiser' && !node.type) return initialiser(node, type, scope);
  return assignable(translate(node, scope), type);
}

function combine(operator: string, left: Code, right: Code, { unit }: Scope): Code {
  const joinsStrings = operator === '+' && [left, right].some(({ type }) => type !== UNKNOWN && !isNumeric(type));
  return joinsStrings ? concatenated([left, right], unit.mayHoldNull) : binary(operator, left, right);
}

function undeclared(name: string, scope: Scope): Code {
  const owner = importedFrom(name, undefined, scope);
  return owner ? staticField(owner, name) : atom(scope.unit.spell(name));
}

function staticField(owner: string, name: string): Code {
  return ND4J_CLASSES.includes(owner) ? atom(`${owner}.${name}`, owner) : jdkConstant(`${owner}.${name}`);
}

function field(receiver: Expression, name: string, scope: Scope): Code {
  const owner = classNamed(receiver, scope);
  if (owner && scope.unit.classes.has(owner)) {
    const variable = scope.findField(name);
    if (!variable) throw new Untranslatable(`the field ${owner}.${name}`);
    return variable;
  }
  if (owner) return staticField(owner, name);
  const object = translate(receiver, scope);
  return name === 'length' ? lengthOf(object) : atom(`${within('.', object)}.${attributeName(name)}`);
}

function ownCall([method, ...overloads]: readonly Method[], args: readonly Code[], { unit }: Scope): Code {
  const { name, parameters, hasVarargs, result } = method;
  if (overloads.length > 0 || name === 'main') throw new Untranslatable(`a call of the method ${name}`);
  const last = parameters.length - 1;
  const isLoose = hasVarargs && !(args.length === parameters.length && isArray(args[last].type));
  const given = args.map((value, index) => {
    const type = parameters[Math.min(index, last)]?.type ?? UNKNOWN;
    return assignable(value, isLoose && index >= last ? itemType(type) : type);
  });
  const packed = isLoose ? [...given.slice(0, last), atom(`[${listed(given.slice(last))}]`)] : given;
  return called(unit.spell(name), packed, result);
}

/** The function that `Shape.iterate` calls gets the coordinates in each array as one varargs parameter. */
function argument(node: Expression, callee: string, scope: Scope): Code {
  if (node.kind !== 'lambda' || callee !== 'iterate' || node.parameters.length !== 1) return translate(node, scope);
  const inner = scope.inner({ isInLambda: true });
  const { text } = inner.define(node.parameters[0], 'long[][]');
  return { text: `lambda *${text}: ${translate(node.body, inner).text}`, operator: 'lambda', type: UNKNOWN };
}

export function call({ receiver, name, args: nodes }: Call, scope: Scope): Code {
  const { unit } = scope;
  const args = nodes.map((node) => argument(node, name, scope));
  const written = receiver && classNamed(receiver, scope);
  if (receiver && !written) {
    const object = translate(receiver, scope);
    return isJdkType(object.type) && !isOpResult(receiver) ? jdkCall(object, name, args) : nd4jCall(object, name, args);
  }
  const methods = unit.methods.get(name);
  if (methods && (!written || unit.classes.has(written))) return ownCall(methods, args, scope);
  const owner = written ?? importedFrom(name, args, scope);
  if (!owner) return called(unit.spell(name), args);
  if (ND4J_CLASSES.includes(owner)) return nd4jCall(atom(owner, owner), name, args);
  return jdkStaticCall(`${owner}.${name}`, args, unit.mayHoldNull);
}

/** `exec` gives a list for most ops, but the array itself for a reduction. */
const isOpResult = (node: Expression): boolean => node.kind === 'call' && node.name === 'exec';

function construct(type: JavaType, args: readonly Code[]): Code {
  if (!isList(type) && !isMap(type)) return called(checkClass(type), args, type);
  const source = args.find((each) => !isWhole(each.type));
  const copied = source ? `${isList(type) ? '*' : '**'}${within('.', source)}` : '';
  return atom(isList(type) ? `[${copied}]` : `{${copied}}`, source && itemType(type) === UNKNOWN ? source.type : type);
}

function emptyArray(type: JavaType, [size, ...others]: readonly Code[]): Code {
  if (others.length === 0) return infix(atom(`[${zeroOf(itemType(type)).text}]`), '*', position(size), type);
  return atom(`[${emptyArray(itemType(type), others).text} for _ in range(${position(size).text})]`, type);
}

function initialiser({ items, hasRowsOnLines }: Initialiser, type: JavaType, scope: Scope): Code {
  if (!isArray(type)) throw new Untranslatable('braces around what is not an array');
  const values = items.map((item) => translateAs(item, itemType(type), scope));
  const listOf = (codes: readonly Code[]): Code => {
    const rows = codes.map(({ text }) => `\n${text},`.replaceAll('\n', '\n    '));
    return atom(hasRowsOnLines ? `[${rows.join('')}\n]` : `[${listed(codes)}]`, type);
  };
  const areLiterals = items.every(({ kind }) => ['number', 'unary', 'initialiser'].includes(kind));
  if (innermostType(type) !== 'float' || !areLiterals || !values.some(({ bare }) => bare)) return listOf(values);
  // One rounding for the whole table reads better than one for each number.
  const bare = listOf(values.map((value) => value.bare ?? value));
  return { ...called('Java.toFloat', [bare], type), bare };
}

/** The place that an assignment writes, and the value that it gets. */
export function assigned({ target, operator, value }: Assignment, scope: Scope): [place: Code, value: Code] {
  if (scope.around.isInLambda) throw new Untranslatable('an assignment in a lambda');
  const place = translate(target, scope);
  if (target.kind !== 'element') {
    const name = nameWritten(target);
    if (!/^[\p{L}_][\p{L}\p{N}_]*$/u.test(place.text) || WORDS.has(name))
      throw new Untranslatable(`an assignment to ${name}`);
    if (target.kind === 'field' || scope.find(name)?.isField !== false) scope.around.method?.globals.add(place.text);
  }
  if (!operator) return [place, translateAs(value, place.type, scope)];
  return [place, cast(combine(operator, place, translate(value, scope), scope), place.type)];
}

function assignmentAsValue(node: Assignment, scope: Scope): Code {
  if (node.target.kind !== 'name') throw new Untranslatable('an assignment to an element inside an expression');
  const [place, value] = assigned(node, scope);
  const stored = atom(`(${place.text} := ${value.text})`, place.type, place.range);
  if (!node.isPostfix) return stored;
  if (!isWhole(place.type)) throw new Untranslatable(`a use of what ${place.text}${node.operator?.repeat(2)} gives`);
  const before = binary(node.operator === '+' ? '-' : '+', stored, numberLiteral('1'));
  return { ...before, range: place.range };
}
