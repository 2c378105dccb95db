// What to call the tensor behind a picture in code, and whether that still means it below the picture's cell.
import { type Layout, sameLayout } from '../../../engine/layout/layout';
import { relaid, type Snapshot } from '../../../engine/tensor';
import { code, type Phrase, phrase } from '../../../pictures/phrase';
import { isDottedName } from '../../../pictures/text';
import { asOperand } from '../../../python/syntax/spelling';
import type { Expression } from '../../../python/syntax/tree';
import { enclosing, type Variable } from '../../../trace/record';
import { libraryOf } from '../../../trace/tensors-in';
import type { Subject } from '../../scenes/subject';

const LONGEST_EXPRESSION = 40;
/** The steps that are expressions, rather than statements. */
const STEP_KINDS = new Set(['call', 'subscript', 'attribute', 'binary', 'unary', 'compare']);

export interface Naming {
  /** What the brackets follow. */
  readonly text: string;
  /** The program's own words for the tensor, if it has any. They may mean another one by the end of the cell. */
  readonly source?: string;
  /** Whether `text` is a variable that holds the tensor as it is drawn when the cell ends. */
  readonly isCurrent: boolean;
  readonly remark?: Phrase;
}

function isSame({ tensor, version }: Snapshot, other: Snapshot): boolean {
  const isAlike = tensor.dtype === other.tensor.dtype && libraryOf(tensor) === libraryOf(other.tensor);
  return (
    tensor.storage === other.tensor.storage && version === other.version && isAlike && sameLayout(tensor, other.tensor)
  );
}

const isAttribute = (label: string): boolean => isDottedName(label.replace(/\[\d+\]/g, '')) && /\.\w+$/.test(label);

/** A label may be cut short, or describe a part of a call or a Python list. */
function sourceOf({ label, isNamed, madeBy, snapshot: { tensor } }: Subject): string | undefined {
  if (isAttribute(label)) return label;
  if (!libraryOf(tensor)) return undefined;
  if (isNamed) return isDottedName(label) ? label : undefined;
  const { node, results } = madeBy ?? {};
  if (!node || results?.length !== 1 || results[0].tensor !== tensor) return undefined;
  return STEP_KINDS.has(node.kind) ? asOperand(node as Expression) : undefined;
}

export function namingOf(
  subject: Subject,
  snapshot: Snapshot,
  variables: readonly (Variable & Snapshot)[],
  standIn: string,
): Naming {
  const { label, isNamed, madeBy } = subject;
  const holders = variables.filter((variable) => isSame(variable, snapshot));
  const holder = holders.find(({ name }) => name === label) ?? holders[0];
  if (holder) return { text: holder.name, isCurrent: true };
  const source = snapshot === subject.snapshot ? sourceOf(subject) : undefined;
  if (!source || source.length > LONGEST_EXPRESSION)
    return { text: standIn, source, isCurrent: false, remark: phrase`${code(standIn)} stands for this picture.` };
  const own = { text: source, source, isCurrent: false };
  if (!isNamed || isAttribute(label)) return own;
  const call = madeBy && enclosing(madeBy, 'call');
  const isTaken = variables.some(({ name }) => name === label);
  const fate = call
    ? phrase`It is local to ${code(call.name)}.`
    : [isTaken ? 'It has changed by the end of this cell.' : 'No variable holds it at the end of this cell.'];
  return { ...own, remark: phrase`${code(label)} means the tensor as it is drawn here. ${fate}` };
}

/** For each axis of a layout, the axis that it has in a broadcast of it. Undefined if the broadcast reshaped it too. */
function axesWithin(own: Layout, drawn: Layout): (number | undefined)[] | undefined {
  const axes: (number | undefined)[] = [];
  let before = drawn.shape.length;
  for (let axis = own.shape.length - 1; axis >= 0; axis--) {
    const isMatch = (length: number, other: number): boolean =>
      other < before && length === own.shape[axis] && drawn.strides[other] === own.strides[axis];
    if (own.shape[axis] > 1) before = drawn.shape.findLastIndex(isMatch);
    if (before < 0) return undefined;
    axes.unshift(own.shape[axis] > 1 ? before : undefined);
  }
  return axes;
}

/** The tensor to index. For one that is drawn with its broadcast copies, `axes` are those of the picture that it has. */
export function indexedOf({ snapshot, stretched }: Subject): { snapshot: Snapshot; axes?: (number | undefined)[] } {
  if (!stretched) return { snapshot };
  const axes = snapshot.tensor.rank > 0 ? axesWithin(snapshot.tensor, stretched) : undefined;
  return axes ? { snapshot, axes } : { snapshot: { ...snapshot, tensor: relaid(snapshot.tensor, stretched) } };
}
