// From what the user chose (a line, chips, passes) to a place in the record of the run.
import type { Chip, ChipChoice, ChipRow, Focus, PassSlider } from '../../pictures/scene';
import { countText } from '../../pictures/text';
import { repr } from '../../python/core/repr';
import type { Source } from '../../python/syntax/source';
import { shorten } from '../../python/syntax/spelling';
import {
  type Composite,
  enclosing,
  type Loop,
  type Pass,
  type StatementRun,
  type Step,
  stepsOf,
  type TraceNode,
} from '../../trace/record';
import type { Recorder } from '../../trace/recorder';
import { chipLabel, firstLineOf, linesOf, updateLabel } from './labels';

/** What is on stage: the steps so far of one statement, or the named parts so far of one step. */
export interface Selection {
  readonly statement: StatementRun;
  /** The last is the chosen one. Empty when only the inputs are shown. */
  readonly steps: readonly Step[];
  /** All of the statement's steps, shown or not. */
  readonly allSteps: readonly Step[];
  /** When the last step is open and one of its parts is chosen: that part and those before it. */
  readonly parts?: readonly Composite[];
  /** Whether the last step has not reached its own result yet. */
  readonly isUnfinished?: boolean;
}

export interface Navigation {
  readonly selection: Selection;
  readonly rows: readonly ChipRow[];
  readonly sliders: readonly PassSlider[];
}

/** A node to go to, whatever the user chose, and then its ancestors. */
type Route = readonly TraceNode[];

const DEEPEST_OPENED = 6;

function isWorthShowing(step: Step): boolean {
  return (
    step.results.length > 0 ||
    step.changes.length > 0 ||
    step.failed ||
    step.isDropped ||
    step.notes.some(({ kind }) => ['show', 'highlight', 'explanation', 'gradient'].includes(kind))
  );
}

function hasPictures(statement: StatementRun): boolean {
  const inside = (node: TraceNode): boolean =>
    (node.kind === 'step' && isWorthShowing(node)) || node.children.some(inside);
  return statement.bindings.length > 0 || statement.values.length > 0 || statement.children.some(inside);
}

/** The statement under the cursor, or else the cell's last that made a tensor. Both as they last ran. */
export function chooseStatement(
  recorder: Recorder,
  source: Source,
  line: number | undefined,
): StatementRun | undefined {
  const runs = recorder.statementsIn(source).sort((one, other) => other.serial - one.serial);
  const isUnderCursor = ({ span }: StatementRun): boolean =>
    line !== undefined && span.line <= line && line <= linesOf(span)[1];
  const outermost = (candidates: readonly StatementRun[]): StatementRun | undefined =>
    candidates.find((run) => !enclosing(run, 'call') && hasPictures(run)) ?? candidates.find(hasPictures);
  return outermost(runs.filter(isUnderCursor)) ?? outermost(runs);
}

/** Walks the tree with one pass chosen in each loop, and collects a slider for each choice. */
class Navigator {
  readonly sliders: PassSlider[] = [];

  constructor(
    private readonly chosen: Readonly<Record<string, number>>,
    private readonly route: Route,
  ) {}

  private choose(label: string, options: readonly TraceNode[], dropped: number): TraceNode | undefined {
    if (options.length === 0 || (options.length === 1 && dropped === 0)) return options[0];
    // The loop's own words are a key that survives lines being added above it.
    const key = `${label}#${this.sliders.filter((slider) => slider.label === label).length}`;
    const onRoute = options.findIndex((option) => this.route.includes(option));
    const wanted = Object.hasOwn(this.chosen, key) ? this.chosen[key] : options.length - 1;
    const position = onRoute >= 0 ? onRoute : Math.min(wanted, options.length - 1);
    const option = options[position];
    const description = option.kind === 'pass' ? describePass(option) : `call ${position + 1} of ${options.length}`;
    this.sliders.push({ key, label, count: options.length, position, description, dropped });
    return option;
  }

  private passOf(loop: Loop, accepts: (pass: TraceNode) => boolean = () => true): TraceNode | undefined {
    const passes = loop.children.filter((child) => child.kind === 'pass' && accepts(child));
    return this.choose(firstLineOf(loop.span), passes, loop.droppedPasses);
  }

  /** The run of the same statement in the chosen pass of each loop around it. */
  inChosenPasses(latest: StatementRun): StatementRun {
    const path: TraceNode[] = [];
    for (let node: TraceNode | undefined = latest; node; node = node.parent) path.unshift(node);
    const holds = (node: TraceNode): boolean =>
      (node.kind === 'statement' && node.span === latest.span) || node.children.some(holds);
    let [current] = path;
    while (current.kind !== 'statement' || current.span !== latest.span || current.children.some(holds)) {
      const next = (current.kind === 'loop' && this.passOf(current, holds)) || current.children.findLast(holds);
      if (!next) return latest;
      current = next;
    }
    return current;
  }

  /** The steps, statements and named parts directly inside a node, looking through calls and loops. */
  itemsIn(node: TraceNode): (Step | StatementRun | Composite)[] {
    const calls = node.children.filter((child) => child.kind === 'call');
    const call = calls.length > 0 ? this.choose(`${calls[0].name}()`, calls, 0) : undefined;
    return node.children.flatMap((child) => {
      if (child.kind === 'step') return isWorthShowing(child) || canOpen(child) ? [child] : [];
      if (child.kind === 'statement') return hasPictures(child) ? [child] : [];
      if (child.kind === 'composite') return child.result ? [child] : [];
      if (child.kind === 'call') return child === call ? this.itemsIn(child) : [];
      if (child.kind === 'pass') return [];
      const pass = this.passOf(child);
      return [...this.itemsIn(child), ...(pass ? this.itemsIn(pass) : [])];
    });
  }
}

function describePass({ index, variables, parent }: Pass): string {
  const values = variables.map(([name, value]) => `${name} = ${shorten(repr(value), 12)}`).join(', ');
  // The test that ends a `while` can be drawn, though it is not counted.
  const count = Math.max(index + 1, (parent as Loop).passCount);
  return `pass ${countText(index + 1)} of ${countText(count)}${values && `: ${values}`}`;
}

function canOpen(node: TraceNode): boolean {
  const isShown = (child: TraceNode): boolean => {
    if (child.kind === 'composite') return child.result !== undefined;
    return child.kind === 'statement' ? hasPictures(child) : child.children.some(isShown);
  };
  return node.kind === 'statement' ? node.children.length > 0 : node.children.some(isShown);
}

function pick(chips: readonly Chip[], choice: ChipChoice | undefined): number {
  const last = chips.length - 1;
  if (!choice || choice.index < 0) return last;
  if (chips[choice.index]?.label === choice.label) return choice.index;
  const sameLabel = chips.findIndex(({ label }) => label === choice.label);
  return sameLabel >= 0 ? sameLabel : Math.min(choice.index, last);
}

const plainChip = (label: string): Chip => ({ label, canOpen: false, failed: false });

function stepChips(steps: readonly Step[]): { chips: Chip[]; hasInput: boolean } {
  const input = steps[0]?.operands.find(({ node }) => node?.kind === 'name')?.node;
  const chips = steps.map((step, position) => ({
    label:
      (steps[position + 1]?.node === step.node && updateLabel(step)) ||
      chipLabel(step, (steps[position - 1]?.node ?? input)?.span),
    canOpen: canOpen(step),
    failed: step.failed,
  }));
  return input?.kind === 'name'
    ? { chips: [plainChip(input.name), ...chips], hasInput: true }
    : { chips, hasInput: false };
}

function routeTo(target: TraceNode | undefined): Route {
  const route: TraceNode[] = [];
  for (let node = target; node; node = node.parent) route.push(node);
  return route;
}

/** The step at which an exception began, if that lies in a few nested calls. An endless recursion stays closed. */
function routeToFailure(statement: StatementRun): Route {
  const failures: Step[] = [];
  for (let node = statement.children.at(-1); node && failures.length <= DEEPEST_OPENED; node = node.children.at(-1)) {
    if (node.kind !== 'step') continue;
    if (!node.failed) break;
    failures.push(node);
  }
  return failures.length > 1 && failures.length <= DEEPEST_OPENED ? routeTo(failures.at(-1)) : [];
}

export function navigate(latest: StatementRun, { path = [], passes = {} }: Focus, given?: Route): Navigation {
  const hasChoice = path.length > 0 || Object.keys(passes).length > 0;
  const route = given ?? (hasChoice ? [] : routeToFailure(latest));
  const navigator = new Navigator(passes, route);
  const rows: ChipRow[] = [];
  const choose = (chips: readonly Chip[], nodes: Route, first = 0): { selected: number; isOpen: boolean } => {
    const choice = path[rows.length];
    const onRoute = nodes.findIndex((node) => route.includes(node));
    const selected = onRoute >= 0 ? first + onRoute : choice?.label === '' ? first : pick(chips, choice);
    if (chips.length > 0) rows.push({ chips, selected });
    const goesOn = onRoute >= 0 ? nodes[onRoute] !== route[0] : path.length > rows.length;
    return { selected, isOpen: goesOn && chips[selected]?.canOpen === true };
  };

  const openStatement = (statement: StatementRun, hasRow: boolean): Selection => {
    const allSteps = navigator.itemsIn(statement).filter((item) => item.kind === 'step');
    if (!hasRow) return { statement, steps: allSteps, allSteps };
    const { chips, hasInput } = stepChips(allSteps);
    const { selected, isOpen } = choose(chips, allSteps, hasInput ? 1 : 0);
    const steps = allSteps.slice(0, selected + (hasInput ? 0 : 1));
    const selection = { statement, steps, allSteps };
    return isOpen ? openInside(selection, steps[steps.length - 1], []) : selection;
  };

  const openInside = (around: Selection, node: Step | Composite, earlier: readonly Composite[]): Selection => {
    const items = navigator.itemsIn(node).filter((item) => item.kind !== 'step');
    const chips = items.map((item) => ({
      label: item.kind === 'composite' ? item.name : firstLineOf(item.span),
      canOpen: canOpen(item),
      failed: item.kind === 'statement' && stepsOf(item).some(({ failed }) => failed),
    }));
    const last = items.at(-1);
    const [result] = node.kind === 'step' ? node.results : [];
    const endsInResult =
      last?.kind === 'statement' ||
      (node.kind === 'step' && result?.tensor === last?.result?.tensor && result?.version === last?.result?.version);
    const { selected, isOpen } = choose(
      endsInResult || node.kind === 'composite' ? chips : [...chips, plainChip('result')],
      items,
    );
    const item = items[selected];
    if (item?.kind === 'statement') return openStatement(item, isOpen);
    const parts = [...earlier, ...items.slice(0, selected + 1).filter((each) => each.kind === 'composite')];
    if (item && isOpen) return openInside(around, item, parts.slice(0, -1));
    return { ...around, parts, isUnfinished: item !== undefined && !(endsInResult && item === last) };
  };

  const selection = openStatement(navigator.inChosenPasses(latest), true);
  return { selection, rows, sliders: navigator.sliders };
}

/** The choices that bring a node on stage. */
export function focusOn(target: TraceNode): Focus {
  const route = routeTo(target);
  const outermost = route.findLast((node) => node.kind === 'statement') as StatementRun;
  const { rows, sliders } = navigate(outermost, {}, route);
  return {
    line: outermost.span.line,
    path: rows.map(({ chips, selected }) => ({ label: chips[selected].label, index: selected })),
    passes: Object.fromEntries(sliders.map(({ key, position }) => [key, position])),
  };
}
