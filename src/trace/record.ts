// The record of a run: a tree of statements, loops, passes and calls, whose leaves are the steps that touched tensors.
import type { Operation } from '../engine/operation';
import type { Note } from '../engine/session';
import type { Snapshot, Tensor } from '../engine/tensor';
import type { Operands, OperationNode } from '../python/core/observer';
import type { Value } from '../python/core/value';
import type { Span } from '../python/syntax/source';
import type { Expression } from '../python/syntax/tree';

interface Nested {
  readonly parent: TraceNode | undefined;
  children: TraceNode[];
}

/** A tensor at one moment of the run. */
export interface Sighting {
  readonly snapshot: Snapshot;
  /** The expression that gave it, where there is one. */
  readonly node: Expression | undefined;
  readonly madeBy: Step | undefined;
  /** The mask of a masked array. */
  readonly hidden?: Snapshot;
}

export interface Variable {
  readonly name: string;
  readonly tensor: Tensor;
}

export interface Binding extends Sighting {
  readonly name: string;
  /** An older variable over the same storage. */
  readonly sharesWith: Variable | undefined;
}

/** What a step did to a storage that existed before it. */
export interface Change {
  /** The view that was written through. */
  readonly target: Tensor;
  readonly before: number;
  readonly after: number;
  /** The variables over that storage at the time. */
  readonly aliases: readonly Variable[];
}

/** A note, with its time on the clock of the operations, and the version that each of its tensors had then. */
export type RecordedNote = Note & { readonly time: number; seen(tensor: Tensor): Snapshot };

/** One operation as the user wrote it: a call, a subscript, an operator or a store. */
export interface Step extends Nested {
  readonly kind: 'step';
  readonly node: OperationNode;
  /** Later steps have larger serial numbers. */
  readonly serial: number;
  /** The built-in function or method that it called, whatever the program calls it: `torch.Tensor.masked_fill`. */
  callee: string | undefined;
  operands: readonly Sighting[];
  /** The tensors that it made of arguments that were Python lists. */
  lists: readonly Sighting[];
  results: readonly Snapshot[];
  /** Where there are several results, how each is reached in the step's value. */
  subscripts?: readonly (string | undefined)[];
  changes: readonly Change[];
  /** The primitives that ran for it, not counting those of the Python functions that it called. */
  operations: readonly Operation[];
  notes: readonly RecordedNote[];
  /** Whether an exception ended it. */
  failed: boolean;
  /** All that it was given, which may have changed since. Late in a long loop it is kept only if the step failed. */
  given?: Operands;
  /** The bounds of its slices that were not written as 0 and came to 0. */
  zeroBounds?: readonly Expression[];
  /** A Python float with a fractional part that it was given, if it wrote or made integers. */
  fraction?: number;
  /** Whether its inputs were let go to stay within the history limit. */
  isDropped: boolean;
}

/** A named part of a library call. */
export interface Composite extends Nested {
  readonly kind: 'composite';
  readonly name: string;
  result: Snapshot | undefined;
  /** On the clock of the operations. */
  readonly startedAt: number;
  endedAt?: number;
}

export interface StatementRun extends Nested {
  readonly kind: 'statement';
  readonly span: Span;
  readonly serial: number;
  /** The tensors that it gave names to. */
  bindings: Binding[];
  /** The tensors in its value, if it is only an expression. */
  values: readonly Sighting[];
  isDropped: boolean;
}

export interface Loop extends Nested {
  readonly kind: 'loop';
  readonly span: Span;
  /** All that have run, kept or not. */
  passCount: number;
  droppedPasses: number;
}

export interface Pass extends Nested {
  readonly kind: 'pass';
  /** From 0. Passes that touched no tensor are counted but not kept. */
  readonly index: number;
  /** The loop's variables in this pass. */
  readonly variables: readonly (readonly [name: string, value: Value])[];
}

export interface Call extends Nested {
  readonly kind: 'call';
  readonly name: string;
  /** Of the function's definition. */
  readonly span: Span;
}

export type TraceNode = Step | Composite | StatementRun | Loop | Pass | Call;

export function enclosing<Kind extends TraceNode['kind']>(
  node: TraceNode,
  kind: Kind,
): Extract<TraceNode, { kind: Kind }> | undefined {
  let ancestor = node.parent;
  while (ancestor && ancestor.kind !== kind) ancestor = ancestor.parent;
  return ancestor as Extract<TraceNode, { kind: Kind }> | undefined;
}

/** The statement or the loop at the top level of a cell that it ran in. */
export function rootOf(node: TraceNode): TraceNode {
  return node.parent ? rootOf(node.parent) : node;
}

/** The steps of the statement itself, in order: not those inside its calls and comprehensions. */
export function stepsOf(statement: StatementRun): Step[] {
  return statement.children.filter((child) => child.kind === 'step');
}
