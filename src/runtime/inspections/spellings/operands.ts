// A step's operands under the user's names, with the variables that those names then need.
import { allAxes, isInteger, readElement, readNumbers, reduce, type Tensor } from '../../../engine';
import { snapshot } from '../../../engine/tensor';
import { toLists } from '../../../libraries/nd4j/core/to-python';
import { isSequence, toTensor } from '../../../libraries/numpy/core/from-python';
import { TensorValue } from '../../../libraries/tensor-value';
import { cast } from '../../../ops/basics';
import { countTrue } from '../../../ops/reductions';
import { isNumber, PyFloat, type PyNumber, plain } from '../../../python/core/number';
import { repr } from '../../../python/core/repr';
import { typeName } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { textOf } from '../../../python/syntax/source';
import { isLiteral, shorten } from '../../../python/syntax/spelling';
import type { Attribute, Expression } from '../../../python/syntax/tree';
import type { Sighting, Step } from '../../../trace/record';
import type { Bench, Variable } from './bench';
import type { Dialect } from './dialects/dialect';
import { type Term, Unspellable, type Whole, whole } from './intent';

const LONGEST_LITERAL = 48;
const LONGEST_GLOSS = 60;
const ROLES = {
  data: ['x', 'data'],
  other: ['y', 'other'],
  index: ['index', 'other_index'],
  mask: ['mask', 'condition'],
  values: ['values', 'updates'],
  lengths: ['lengths', 'sizes'],
} as const;

export type Role = keyof typeof ROLES;

export interface Argument {
  readonly value: Value;
  readonly node?: Expression;
  /** What to call it in the user's terms, where no expression of its own gave it. */
  readonly origin?: string;
  /** The step that was given it, if that is an earlier one than the step that is spelled. */
  readonly step?: Step;
}

/** What each operand is in every library. */
type Facts = Omit<Term, 'text'> & { readonly tensor: Tensor };

function factsOf(tensor: Tensor, form: Term['form']): Facts {
  const { shape, dtype, rank, size } = tensor;
  const extreme = (operator: 'minimum' | 'maximum'): number =>
    Number(readElement(reduce({ input: tensor, axes: allAxes(rank), operator })));
  const range = isInteger(dtype) && size > 0 ? ([extreme('minimum'), extreme('maximum')] as const) : undefined;
  return { tensor, form, shape, dtype, range, trueCount: countTrue(cast(tensor, 'bool')) };
}

/** It has the values that the tensor had when the step began. */
export function sightingOf(value: Value, { operands }: Step): Sighting | undefined {
  return operands.find(({ snapshot }) => value instanceof TensorValue && snapshot.tensor === value.heldTensor);
}

export function argumentsOf(step: Step): Argument[] {
  const { values = [], nodes = [] } = step.given ?? {};
  return values.map((value, position) => ({ value, node: nodes[position], step }));
}

export const isOwnAttribute = (node: Expression | undefined): node is Attribute =>
  node?.kind === 'attribute' && textOf(node.object.span) === 'self';

/** Call its methods inside `bench.inspect`. */
export class Operands {
  readonly variables = new Map<string, Variable>();
  /** The names that stand for an expression of the user's, which other libraries could not read. */
  readonly glosses = new Map<string, string>();
  private readonly facts = new Map<Value, Facts>();
  private readonly names = new Map<Value, string>();
  private readonly userNames: ReadonlySet<string>;

  constructor(
    private readonly bench: Bench,
    private readonly step: Step,
  ) {
    this.userNames = new Set(textOf(step.node.span).match(/(?<![.\w])[a-z_]\w*(?![\w(]|=[^=])/gi));
  }

  /** `role` says what to call it if the user has no name for it. */
  term(dialect: Dialect, argument: Argument, role: Role): Term {
    const { node } = argument;
    const value = plain(argument.value);
    const { tensor, ...facts } = this.factsAbout(argument);
    if (isNumber(value)) return { ...facts, text: this.numberText(dialect, value, node) };
    const isWrittenOut = facts.form === 'list' && node?.kind !== 'name' && tensor.size <= LONGEST_LITERAL;
    const listed = isWrittenOut ? repr(toLists(tensor)) : '';
    if (listed && listed.length <= LONGEST_LITERAL && !/nan|inf/.test(listed))
      return { ...facts, text: listed, listed: readNumbers(tensor) };
    const name = this.names.get(value) ?? this.nameFor(argument, role);
    this.names.set(value, name);
    this.variables.set(name, { tensor, isList: facts.form === 'list' });
    return { ...facts, text: name };
  }

  /** Keeps a name, or a name with a constant added or its sign changed. Anything else becomes its number. */
  whole(argument: Argument): Whole {
    const { value: given, node } = argument;
    const facts = this.factsAbout(argument);
    if (!facts.range || facts.tensor.size !== 1) throw new Unspellable(`a ${typeName(given)} in place of an integer`);
    const [value] = facts.range;
    const solve = (part: Expression | undefined, equal: number): boolean => {
      if (part?.kind === 'name') return this.bindNumber(part.name, equal);
      if (part?.kind === 'unary') return part.operator === '-' && solve(part.operand, 0 - equal);
      if (part?.kind !== 'binary' || part.right.kind !== 'constant' || typeof part.right.value !== 'number')
        return false;
      const sign = { '+': 1, '-': -1 }[part.operator as string];
      return sign !== undefined && solve(part.left, equal - sign * part.right.value);
    };
    return node && solve(node, value) ? { text: textOf(node.span), value } : whole(value);
  }

  private bindNumber(name: string, number: Value): boolean {
    const known = this.variables.get(name);
    if (this.bench.isReserved(name) || (known && !('number' in known))) return false;
    this.variables.set(name, { number });
    return true;
  }

  private numberText(dialect: Dialect, value: PyNumber, node: Expression | undefined): string {
    if (node && (isLiteral(node) || (node.kind === 'name' && this.bindNumber(node.name, value))))
      return textOf(node.span);
    return value instanceof PyFloat
      ? repr(value).replace('nan', dialect.nan).replace('inf', dialect.infinity).replace("-float('", "float('-")
      : repr(value);
  }

  factsAbout({ value: given, step = this.step }: Argument): Facts {
    const value = plain(given);
    const known = this.facts.get(value);
    if (known) return known;
    const isTensor = value instanceof TensorValue;
    if (isTensor && value.hiddenCells?.()) throw new Unspellable('a masked array, which only NumPy has');
    if (!isTensor && !isNumber(value) && !isSequence(value))
      throw new Unspellable(`an operand of type ${typeName(value)}`);
    const seen = sightingOf(value, step);
    const tensor = this.bench.bring(() => seen?.snapshot ?? snapshot(isTensor ? value.tensor : toTensor(value)));
    const isEmptyList = !isTensor && tensor.size === 0;
    const facts = factsOf(
      isEmptyList ? cast(tensor, 'int64') : tensor,
      isTensor ? 'tensor' : isNumber(value) ? 'number' : 'list',
    );
    this.facts.set(value, facts);
    return facts;
  }

  private nameFor({ node, origin }: Argument, role: Role): string {
    const isFree = (name: string): boolean => !this.variables.has(name) && !this.bench.isReserved(name);
    if (node?.kind === 'name' && isFree(node.name)) return node.name;
    const [usual, spare] = ROLES[role];
    const choices = [...(isOwnAttribute(node) ? [node.name] : []), usual, spare];
    const choice = (count: number): string => choices[count] ?? `${usual}${count}`;
    let count = 0;
    while (!isFree(choice(count)) || this.userNames.has(choice(count))) count++;
    this.glosses.set(choice(count), shorten(origin ?? (node ? textOf(node.span) : `the ${role}`), LONGEST_GLOSS));
    return choice(count);
  }
}
