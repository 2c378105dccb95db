// The operation that failed, in one form for operators, subscripts, functions, methods and layers.
import type { Fault } from '../../../engine';
import type { Evidence } from '../../../hints/hint';
import { labelOf } from '../../../hints/names';
import { calledName, type LibraryName, libraryIn } from '../../../hints/steps';
import { NativeFunction } from '../../../python/core/define';
import type { InnerCall } from '../../../python/core/errors';
import type { Operands } from '../../../python/core/observer';
import { typeName } from '../../../python/core/type';
import type { Step } from '../../../trace/record';
import type { Failure } from '../../program';
import { type Argument, argumentFrom, isTensor, itemsOf, type Operand, toInteger, toOperand } from './argument';

interface Form {
  readonly name: string;
  readonly positional: readonly Argument[];
  readonly keywords: ReadonlyMap<string, Argument>;
  readonly title?: string;
}

function operatorOf({ node }: Step, { nodes }: Operands): string {
  if (node.kind === 'binary' || node.kind === 'unary') return node.operator;
  if (node.kind === 'compare') return node.operators[0];
  if (node.kind === 'subscript') return '[]';
  if (node.kind === 'augmentedAssign' && nodes[0] === node.target) return `${node.operator}=`;
  const targets = node.kind === 'assign' ? node.targets : node.kind === 'augmentedAssign' ? [node.target] : [];
  return targets.length > 0 && nodes[1] ? '[]=' : node.kind;
}

function writtenForm(step: Step, given: Operands): Form {
  const { node } = step;
  const all = given.values.map((value, position) => argumentFrom(value, given.nodes[position], `argument ${position}`));
  if (node.kind !== 'call') return { name: operatorOf(step, given), positional: all, keywords: new Map() };
  // With `**`, there is no telling which of the values came by keyword.
  if (node.keywords.some(({ name }) => name === undefined)) return { name: '', positional: [], keywords: new Map() };
  const firstKeyword = all.length - node.keywords.length;
  return {
    name: calledName(step) ?? '',
    positional: all.slice(isTensor(all[0]) ? 0 : 1, firstKeyword),
    keywords: new Map(node.keywords.map(({ name = '' }, position) => [name, all[firstKeyword + position]])),
  };
}

function innerForm({ node }: Step, given: Operands, { caller, callee, positional, keywords }: InnerCall): Form {
  const title = node.kind === 'call' && caller === given.callee ? labelOf(node.callee) : typeName(caller);
  return {
    title,
    name: callee instanceof NativeFunction ? callee.name : '',
    positional: positional.map((value, position) =>
      argumentFrom(value, given.nodes[given.values.indexOf(value)], position === 0 ? 'input' : `${title}.weight`),
    ),
    keywords: new Map(
      Array.from(keywords ?? [], ([name, value]) => [name, argumentFrom(value, undefined, `${title}.${name}`)]),
    ),
  };
}

export class Attempt implements Form {
  /** A function's or a method's own name, or an operator: `+`, `+=`, `[]` or `[]=`. */
  readonly name: string;
  /** A method's tensor comes first, as it does in the function of the same name. */
  readonly positional: readonly Argument[];
  readonly keywords: ReadonlyMap<string, Argument>;
  /** What to call it in a sentence. A layer goes by the program's name for it. */
  readonly title: string;
  readonly library: LibraryName | undefined;
  readonly fault: Fault | undefined;

  constructor(
    readonly step: Step,
    readonly given: Operands,
    readonly failure: Failure,
    readonly evidence: Evidence,
  ) {
    const form = failure.innerCall ? innerForm(step, given, failure.innerCall) : writtenForm(step, given);
    this.name = form.name;
    this.positional = form.positional;
    this.keywords = form.keywords;
    this.title = form.title ?? form.name;
    this.library = failure.innerCall ? 'torch' : libraryIn(step);
    this.fault = failure.detail as Fault | undefined;
  }

  is(...names: readonly string[]): boolean {
    return names.includes(this.name);
  }

  /** A call may have several faults. The message tells which of them the library met first, and nothing more. */
  concerns(topic: RegExp): boolean {
    return topic.test(this.failure.message);
  }

  /** A position of -1 is for what can only be given by keyword. */
  argument(position: number, ...names: readonly string[]): Argument | undefined {
    return names.map((name) => this.keywords.get(name)).find(Boolean) ?? this.positional[position];
  }

  operand(position: number, ...names: readonly string[]): Operand | undefined {
    return toOperand(this.argument(position, ...names));
  }

  integer(position: number, ...names: readonly string[]): number | undefined {
    return toInteger(this.argument(position, ...names));
  }

  /** Axes or lengths: the items of a keyword's value, or else of all that follows the tensor, in brackets or not. */
  listed(...names: readonly string[]): Argument[] {
    const keyword = this.argument(-1, ...names);
    return (keyword ? [keyword] : this.positional.slice(1)).flatMap(itemsOf);
  }

  /** The tensor that it acts on. */
  get input(): Operand | undefined {
    return this.operand(0, 'input', 'a', 'x', 'tensor', 'params');
  }

  get operands(): Operand[] {
    return [...this.positional, ...this.keywords.values()].flatMap((argument) => toOperand(argument) ?? []);
  }
}
