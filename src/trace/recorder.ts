import { isInteger } from '../engine/dtype';
import { nextTime, type Operation, type Origin } from '../engine/operation';
import type { EngineListener, Note } from '../engine/session';
import { type Storage, serialOfNextStorage } from '../engine/storage';
import { type Snapshot, snapshot, Tensor } from '../engine/tensor';
import { TensorValue } from '../libraries/tensor-value';
import { NativeFunction } from '../python/core/define';
import type { Observer, Operands, OperationNode, Scope, VariableOwner } from '../python/core/observer';
import { PyObject, type Value } from '../python/core/value';
import type { Source, Span } from '../python/syntax/source';
import type { Expression, Name } from '../python/syntax/tree';
import { HISTORY_LIMIT, History } from './history';
import { isList, listsAmong } from './lists';
import { fractionAmong, zeroBoundsAmong } from './lost-numbers';
import { type Outline, outlineOf } from './outlines';
import type { Change, Composite, RecordedNote, Sighting, StatementRun, Step, TraceNode, Variable } from './record';
import { type FoundTensor, findTensors, subscriptsIn } from './tensors-in';

/** What is known of an operation while it runs. */
interface Activity {
  readonly kind: 'step';
  readonly node: OperationNode;
  readonly operands: Operands;
  readonly firstSerial: number;
  readonly firstStorage: number;
  operations: Operation[] | undefined;
  hasRead: boolean;
  notes: RecordedNote[] | undefined;
}

/** Something that has begun and not ended. Most never touch a tensor, so its node is made only when needed. */
interface Open {
  readonly what: Scope | Activity | { readonly kind: 'composite'; readonly name: string; readonly startedAt: number };
  node: TraceNode | undefined;
  /** How many scopes have begun directly inside it: for a loop, its passes. */
  entered: number;
  /** For a loop, its variables in the current pass. */
  loopVariables?: [string, Value][];
}

const NONE: never[] = [];
const SHORT_LIST = 8;
/** Past this many steps and statements, those in loops no longer keep their Python values, whose size nothing counts. */
const SHORT_RUN = 5000;

/** V8 gives an array room for 17 items at its first push, and nearly all of a record's lists hold one or two. */
function appended<Item>(list: Item[], item: Item): Item[] {
  if (list.length < SHORT_LIST) return list.toSpliced(list.length, 0, item);
  list.push(item);
  return list;
}

const makerOf = (tensor: Tensor): Step | undefined => tensor.maker as Step | undefined;

/** Listens to the interpreter and the engine, and builds the record of a run. */
export class Recorder implements Observer, EngineListener {
  /** The last run of each statement that touched a tensor. */
  readonly statements = new Map<Span, StatementRun>();
  /** What each assigned name was last given, where that was no tensor. */
  readonly outlines = new Map<Name, Outline | undefined>();
  /** The definitions of the functions that have run. */
  readonly called = new Set<Span>();
  readonly history: History;
  /** Hears the value of each top-level statement that is only an expression. */
  onValue?: (node: Expression, value: Value) => void;
  /** Hears each step in which the program asked for a picture. */
  onShow?: (step: Step) => void;
  private readonly spansBySource = new Map<Source, Set<Span>>();
  private readonly open: Open[] = [];
  /** The tensor variables of the module, and then of each call in progress. */
  private readonly variables = [new Map<string, Tensor>()];
  private openPasses = 0;
  private nextSerial = 0;

  constructor(liveStorages: () => ReadonlySet<Storage>, limit = HISTORY_LIMIT) {
    this.history = new History(liveStorages, () => new Set(this.open.flatMap(({ node }) => node ?? [])), limit);
  }

  get depth(): number {
    return this.open.length;
  }

  enter(scope: Scope): number {
    if (scope.kind === 'call') {
      this.variables.push(new Map());
      this.called.add(scope.span);
    }
    if (scope.kind === 'pass') this.openPasses++;
    const parent = this.open[this.open.length - 1];
    if (parent && (parent.what.kind !== 'loop' || scope.kind === 'pass')) parent.entered++;
    return this.push(scope);
  }

  leave(mark: number): void {
    while (this.open.length > mark) {
      const { what, node, entered } = this.open[this.open.length - 1];
      if (node?.kind === 'statement') this.history.add(node, this.openPasses > 0);
      else if (what.kind === 'step') this.finish(what, null, true);
      else if (what.kind === 'call') this.variables.pop();
      else if (what.kind === 'pass') this.endPass(what, entered);
      this.open.pop();
      if (what.kind === 'statement' || what.kind === 'pass') this.history.enforceLimit();
    }
  }

  beginOperation(node: OperationNode, operands: Operands): number {
    return this.push({
      kind: 'step',
      node,
      operands,
      firstSerial: this.nextSerial,
      firstStorage: serialOfNextStorage(),
      operations: undefined,
      hasRead: false,
      notes: undefined,
    });
  }

  endOperation(mark: number, result: Value): void {
    this.leave(mark + 1);
    this.finish(this.open[mark].what as Activity, result, false);
    this.open.pop();
  }

  bind(target: Name, value: Value, owner: VariableOwner): void {
    const { name } = target;
    if (this.open.length > 0) this.noteLoopVariable(name, value);
    if (owner === 'comprehension') return;
    const variables = this.variables[owner === 'module' ? 0 : this.variables.length - 1];
    if (!(value instanceof TensorValue)) {
      variables.delete(name);
      if (this.open.at(-1)?.what.kind === 'statement') this.outlines.set(target, outlineOf(value));
      return;
    }
    this.outlines.delete(target);
    const { tensor } = value;
    const sharesWith = this.variablesOver(tensor.storage).find((variable) => variable.name !== name);
    variables.set(name, tensor);
    const statement = this.currentStatement();
    if (!statement) return;
    const binding = { snapshot: snapshot(tensor), node: target, madeBy: makerOf(tensor), name, sharesWith };
    const hidden = value.hiddenCells?.();
    statement.bindings = appended(statement.bindings, hidden ? { ...binding, hidden: snapshot(hidden) } : binding);
  }

  discard(node: Expression, value: Value): void {
    const found = findTensors([], value, node);
    const statement = found.length > 0 ? this.currentStatement() : undefined;
    if (statement) statement.values = found.map((each) => this.sight(each));
    if (this.open.length === 1) this.onValue?.(node, value);
  }

  operation(operation: Operation): void {
    this.history.add(operation, this.openPasses > 0);
    const activity = this.currentActivity();
    if (!activity) return;
    activity.operations = appended(activity.operations ?? NONE, operation);
  }

  isBeingMade({ serial }: Storage): boolean {
    return serial >= (this.currentActivity()?.firstStorage ?? 0);
  }

  read(origin: Origin): void {
    this.history.add(origin, this.openPasses > 0);
    const activity = this.currentActivity();
    if (activity) activity.hasRead = true;
  }

  note(note: Note): void {
    const activity = this.currentActivity();
    if (!activity) return;
    const tensors = Object.values(note).filter((field) => field instanceof Tensor);
    const snapshots = tensors.map(snapshot);
    const seen = (tensor: Tensor): Snapshot => ({
      tensor,
      version: snapshots.find((each) => each.tensor.storage === tensor.storage)?.version ?? 0,
    });
    activity.notes = appended(activity.notes ?? NONE, { ...note, time: nextTime(), seen });
  }

  beginComposite(name: string): number {
    return this.push({ kind: 'composite', name, startedAt: nextTime() });
  }

  endComposite(mark: number, result: Tensor): void {
    Object.assign(this.nodeAt(mark) as Composite, { result: snapshot(result), endedAt: nextTime() });
    this.leave(mark);
  }

  /** Those of `statements` that are written in one source. */
  statementsIn(source: Source): StatementRun[] {
    return Array.from(this.spansBySource.get(source) ?? [], (span) => this.statements.get(span) as StatementRun);
  }

  /** The module's tensor variables, as they are now. */
  globalTensors(): Variable[] {
    return Array.from(this.variables[0], ([name, tensor]) => ({ name, tensor }));
  }

  private push(what: Open['what']): number {
    return this.open.push({ what, node: undefined, entered: 0 }) - 1;
  }

  /** A `for` or `while` finds that it is over in a pass of its own, which gets no further than the loop's first line. */
  private endPass(pass: Scope, statements: number): void {
    this.openPasses--;
    const around = this.open[this.open.length - 2];
    if (around?.node?.kind !== 'loop') return;
    const isOver = statements < 2 && pass.span === around.node.span;
    if (!isOver) around.node.passCount = around.entered;
  }

  /** A comprehension binds its variables between passes, and a `for` in the first statement of each. */
  private noteLoopVariable(name: string, value: Value): void {
    const depth = this.open.length - 1;
    const isFirstOfPass = this.open[depth - 1]?.what.kind === 'pass' && this.open[depth - 1].entered === 1;
    const loop = this.open[isFirstOfPass ? depth - 2 : depth];
    if (loop?.what.kind !== 'loop' || value instanceof PyObject) return;
    loop.loopVariables ??= [];
    const known = loop.loopVariables.find(([own]) => own === name);
    if (known) known[1] = value;
    else loop.loopVariables.push([name, value]);
  }

  private currentActivity(): Activity | undefined {
    for (let depth = this.open.length - 1; depth >= 0; depth--) {
      const { what } = this.open[depth];
      if (what.kind === 'step') return what;
      if (what.kind !== 'composite') break;
    }
    return undefined;
  }

  private currentStatement(): StatementRun | undefined {
    const depth = this.open.length - 1;
    return this.open[depth]?.what.kind === 'statement' ? (this.nodeAt(depth) as StatementRun) : undefined;
  }

  private variablesOver(storage: Storage): Variable[] {
    let found: Variable[] = NONE;
    const scopes =
      this.variables.length === 1 ? this.variables : [this.variables[this.variables.length - 1], this.variables[0]];
    for (const scope of scopes) {
      for (const [name, tensor] of scope) if (tensor.storage === storage) found = appended(found, { name, tensor });
    }
    return found;
  }

  private sight([tensor, node, hidden]: FoundTensor, changes: readonly Change[] = NONE): Sighting {
    const version = changes.find(({ target }) => target.storage === tensor.storage)?.before;
    const seen = snapshot(tensor);
    const sighting = { snapshot: version === undefined ? seen : { tensor, version }, node, madeBy: makerOf(tensor) };
    return hidden ? { ...sighting, hidden: snapshot(hidden) } : sighting;
  }

  private noteStatement(statement: StatementRun): void {
    const { span } = statement;
    if (!this.statements.has(span))
      this.spansBySource.set(span.source, (this.spansBySource.get(span.source) ?? new Set<Span>()).add(span));
    this.statements.set(span, statement);
  }

  private nodeAt(depth: number): TraceNode {
    const open = this.open[depth];
    if (open.node) return open.node;
    const parent = depth > 0 ? this.nodeAt(depth - 1) : undefined;
    const node = this.createNode(open.what, parent, this.open[depth - 1]);
    if (node.kind === 'statement') this.noteStatement(node);
    if (parent) parent.children = appended(parent.children, node);
    open.node = node;
    return node;
  }

  private createNode(what: Open['what'], parent: TraceNode | undefined, around: Open | undefined): TraceNode {
    switch (what.kind) {
      case 'step':
        return {
          kind: 'step',
          parent,
          children: NONE,
          node: what.node,
          serial: this.nextSerial++,
          callee: undefined,
          operands: NONE,
          lists: NONE,
          results: NONE,
          changes: NONE,
          operations: NONE,
          notes: NONE,
          failed: false,
          isDropped: false,
        };
      case 'composite':
        return {
          kind: 'composite',
          parent,
          children: NONE,
          name: what.name,
          startedAt: what.startedAt,
          result: undefined,
        };
      case 'call':
        return { kind: 'call', parent, children: NONE, name: what.name, span: what.span };
      case 'loop':
        return { kind: 'loop', parent, children: NONE, span: what.span, passCount: 0, droppedPasses: 0 };
      case 'pass':
        return {
          kind: 'pass',
          parent,
          children: NONE,
          index: (around?.entered ?? 1) - 1,
          variables: around?.loopVariables?.map(([name, value]) => [name, value]) ?? NONE,
        };
      case 'statement':
        return {
          kind: 'statement',
          parent,
          children: NONE,
          span: what.span,
          serial: this.nextSerial++,
          bindings: NONE,
          values: NONE,
          isDropped: false,
        };
    }
  }

  private changesBy({ operations = NONE, firstStorage }: Activity): readonly Change[] {
    let changes: Change[] = NONE;
    for (const { result: target, version } of operations) {
      const { storage } = target;
      if (
        version === 0 ||
        storage.serial >= firstStorage ||
        changes.some((change) => change.target.storage === storage)
      )
        continue;
      const aliases = this.variablesOver(storage);
      changes = appended(changes, { target, before: version - 1, after: storage.version, aliases });
    }
    return changes;
  }

  /** Turns the innermost open operation into a step, if it did anything with tensors. */
  private finish(activity: Activity, result: Value, failed: boolean): void {
    const isMadeHere = ([tensor]: FoundTensor): boolean =>
      (makerOf(tensor)?.serial ?? Number.POSITIVE_INFINITY) >= activity.firstSerial;
    const made = typeof result === 'object' ? findTensors([], result, undefined).filter(isMadeHere) : NONE;
    const depth = this.open.length - 1;
    const didWork = activity.operations || activity.hasRead || activity.notes || this.open[depth].node;
    if (made.length === 0 && !didWork && !failed) return;

    const { values, nodes, callee } = activity.operands;
    const given: FoundTensor[] = [];
    for (let position = 0; position < values.length; position++) findTensors(given, values[position], nodes[position]);
    if (failed && !didWork && given.length === 0) return;

    const step = this.nodeAt(depth) as Step;
    step.failed = failed;
    if (failed || this.openPasses === 0 || step.serial < SHORT_RUN) step.given = activity.operands;
    if (callee instanceof NativeFunction) step.callee = callee.fullName;
    const zeroBounds = zeroBoundsAmong(activity.operands);
    if (zeroBounds) step.zeroBounds = zeroBounds;
    step.changes = this.changesBy(activity);
    step.operands = given.map((found) => this.sight(found, step.changes));
    step.results = made
      .filter(([tensor]) => !given.some(([operand]) => operand === tensor))
      .map(([tensor]) => snapshot(tensor));
    if (step.results.length > 1) {
      const subscripts = subscriptsIn(result);
      step.subscripts = step.results.map(({ tensor }) => subscripts.get(tensor));
    }
    step.operations = activity.operations ?? NONE;
    step.notes = activity.notes ?? NONE;
    const outcome = step.changes[0]?.target ?? step.results[0]?.tensor;
    const fraction = activity.operations && outcome && isInteger(outcome.dtype) ? fractionAmong(values) : undefined;
    if (fraction !== undefined) step.fraction = fraction;
    if (values.some(isList))
      step.lists = listsAmong(
        activity.operands,
        step.operations,
        made.map(([tensor]) => tensor),
      );
    for (const { tensor } of step.results) tensor.maker = step;
    if (step.notes.some(({ kind }) => kind === 'show')) this.onShow?.(step);
    this.history.add(step, this.openPasses > 0);
  }
}
