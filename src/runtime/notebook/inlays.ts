// The short notes at the ends of lines.

import { isFloat, isInteger } from '../../engine/dtype';
import { asItWas } from '../../engine/history';
import { readElement } from '../../engine/read';
import { byteExtent, type Snapshot, type Tensor } from '../../engine/tensor';
import { Kind } from '../../pictures/picture';
import { countText, exactText, tupleText } from '../../pictures/text';
import { namesBoundBy, namesInTarget } from '../../python/syntax/bindings';
import { forEachChild, type TreeNode } from '../../python/syntax/children';
import type { Source, Span } from '../../python/syntax/source';
import { isLiteral } from '../../python/syntax/spelling';
import type { Block, Expression, Name } from '../../python/syntax/tree';
import { type Binding, type StatementRun, stepsOf } from '../../trace/record';
import type { Recorder } from '../../trace/recorder';
import { summaryOf } from '../scenes/summary';
import type { Inlay } from './messages';
import { outlineText } from './outline-text';

/** Counting a larger tensor's cells for every line would slow the run down. */
const LARGEST_COUNTED = 2 ** 18;
/** Unless a smaller one holds a NaN: a line that named none would then be taken as free of them. */
const LARGEST_SEARCHED = 2 ** 24;
const MOST_NAMES = 4;
const ASSIGNMENTS: ReadonlySet<TreeNode['kind']> = new Set(['assign', 'annotatedAssign', 'augmentedAssign']);

const FAULTS = [
  [Kind.nan, 'NaN'],
  [Kind.positiveInfinity, '∞'],
] as const;

function countable(snapshot: Snapshot, largest: number): Tensor | undefined {
  const { size, storage } = snapshot.tensor;
  return size <= (snapshot.version === storage.version ? largest : 4096) ? asItWas(snapshot) : undefined;
}

const holdsNaN = ({ snapshot }: Binding): boolean =>
  isFloat(snapshot.tensor.dtype) &&
  countable(snapshot, LARGEST_COUNTED) !== undefined &&
  Boolean(summaryOf(snapshot).counts?.[Kind.nan]);

export function describeTensor(snapshot: Snapshot, largest = LARGEST_COUNTED): string {
  const { shape, dtype, size, rank } = snapshot.tensor;
  const then = countable(snapshot, largest);
  if (then && rank === 0) return `${exactText(readElement(then), dtype)} ${dtype}`;
  const counts = then && !isInteger(dtype) ? summaryOf(snapshot).counts : undefined;
  if (counts && dtype === 'bool')
    return `${tupleText(shape)} ${countText(counts[Kind.ordinary])}/${countText(size)} True`;
  const faults = FAULTS.map(([kind, name]) => (counts?.[kind] ? `, ${countText(counts[kind])} ${name}` : ''));
  return `${tupleText(shape)} ${dtype}${faults.join('')}`;
}

function describeBinding({ snapshot, sharesWith }: Binding, largest: number): string {
  if (!sharesWith || snapshot.tensor.rank === 0) return describeTensor(snapshot, largest);
  const [own, other] = [byteExtent(snapshot.tensor), byteExtent(sharesWith.tensor)];
  // Two halves of one array share a buffer, and neither is a view of the other.
  if (own.first < other.first || other.end < own.end) return describeTensor(snapshot, largest);
  return `${tupleText(snapshot.tensor.shape)} ${sharesWith.tensor === snapshot.tensor ? 'same as' : 'view of'} ${sharesWith.name}`;
}

interface Described {
  readonly name: string;
  readonly start: number;
  readonly text: string;
}

/** A value that the line spells out needs no note. */
function isSpelledOut(node: Expression): boolean {
  return node.kind === 'tuple' || node.kind === 'list' ? node.items.every(isSpelledOut) : isLiteral(node);
}

/** The names that an assignment gives values to, unless it spells those out. */
function targetsOf(node: TreeNode): Name[] {
  if (node.kind === 'augmentedAssign') return namesInTarget(node.target);
  const isAssignment = node.kind === 'assign' || node.kind === 'annotatedAssign';
  return isAssignment && node.value && !isSpelledOut(node.value) ? namesBoundBy(node) : [];
}

/** The tensor that `self.mask = ...` stores, which no name is bound to. */
function storedBy(node: TreeNode, run: StatementRun): Snapshot | undefined {
  if (node.kind !== 'assign' || node.targets.some(({ kind }) => kind !== 'attribute')) return undefined;
  const results = stepsOf(run).find((step) => step.node === node.value)?.results;
  return results?.length === 1 ? results[0] : undefined;
}

function assignmentsIn(block: Block): TreeNode[] {
  const found: TreeNode[] = [];
  const visit = (node: TreeNode): void => {
    if (ASSIGNMENTS.has(node.kind)) found.push(node);
    else forEachChild(node, visit);
  };
  for (const statement of block) visit(statement);
  return found;
}

function describeOutlines(targets: readonly Name[], { outlines }: Recorder): Described[] {
  return targets.flatMap((target) => {
    const outline = outlines.get(target);
    const text = outline === undefined ? undefined : outlineText(outline);
    return text ? [{ name: target.name, start: target.span.start, text }] : [];
  });
}

export function inlaysOf(recorder: Recorder, source: Source, block: Block): Inlay[] {
  const runs = recorder.statementsIn(source);
  const largest = runs.some(({ bindings }) => bindings.some(holdsNaN)) ? LARGEST_SEARCHED : LARGEST_COUNTED;
  const assignments = new Map(assignmentsIn(block).map((node) => [node.span, node]));

  const textAt = (span: Span): string | undefined => {
    const [run, node] = [recorder.statements.get(span), assignments.get(span)];
    const lone = run?.values.length === 1 ? run.values[0].snapshot : run && node && storedBy(node, run);
    if (lone) return describeTensor(lone, largest);
    // A name that an early pass of a loop gave a tensor may have been given a number by the last.
    const bindings = run?.bindings.filter((binding) => !recorder.outlines.has(binding.node as Name)) ?? [];
    const tensors = bindings.slice(0, MOST_NAMES).map((binding) => ({
      name: binding.name,
      start: binding.node?.span.start ?? 0,
      text: describeBinding(binding, largest),
    }));
    const targets = node ? targetsOf(node) : [];
    const described = [...tensors, ...describeOutlines(targets, recorder)].sort(
      (one, other) => one.start - other.start,
    );
    if (described.length === 1 && targets.length === 1) return described[0].text;
    return described
      .slice(0, MOST_NAMES)
      .map(({ name, text }) => `${name} ${text}`)
      .join(' · ');
  };

  return [...new Set([...runs.map(({ span }) => span), ...assignments.keys()])].flatMap((span) => {
    const text = textAt(span);
    return text ? [{ end: span.end, text }] : [];
  });
}
