import type { Shape, Tensor } from '../../../engine';
import type { Box, Diagram, Row, Tone } from '../../../pictures/diagnosis';
import { type Code, code, type Phrase } from '../../../pictures/phrase';
import { tupleText } from '../../../pictures/text';
import type { Rewrite } from '../../../python/syntax/edit';
import type { Argument, Operand } from './argument';
import type { Attempt } from './attempt';

/** What is wrong with a tensor. It is followed back to the step that made it so. */
export type Trait = 'shape' | 'dtype' | 'strides' | 'direction';

export interface Suspect {
  readonly operand: Pick<Operand, 'label' | 'tensor' | 'node'>;
  readonly trait: Trait;
}

/** The offending cells of an operand. `cells` is a mask of its shape, and `label` says what they are. */
export interface Lit {
  readonly operand: Operand;
  readonly cells: Tensor;
  readonly label: string;
}

/** Why an attempt failed. */
export interface Verdict {
  readonly title: string;
  readonly words: Phrase;
  readonly diagrams: readonly Diagram[];
  readonly lit?: Lit;
  readonly suspects: readonly Suspect[];
  /** What may have been meant, the likeliest first. A candidate that could not be spelled leaves a gap. */
  readonly rewrites: readonly (Rewrite | undefined)[];
}

/** Knows one kind of error. It answers only if the operands themselves show the fault. */
export type Examiner = (attempt: Attempt) => Verdict | undefined;

/** A mistake of spelling, which has nothing to draw and no tensor to blame. */
export function slip(title: string, words: Phrase, ...rewrites: Verdict['rewrites']): Verdict {
  return { title, words, diagrams: [], suspects: [], rewrites };
}

export const named = ({ label }: Pick<Argument, 'label'>): Code => code(label);

export const shapeCode = (shape: Shape): Code => code(tupleText(shape));

export const axesText = (count: number): string => `${count === 0 ? 'no' : count} ${count === 1 ? 'axis' : 'axes'}`;

export const box = (text: string | number, tone: Tone = 'plain'): Box => ({ text: String(text), tone });

export const gaps = (count: number): null[] => new Array<null>(Math.max(0, count)).fill(null);

export function shapeRow(
  { label, shape }: { readonly label: string; readonly shape: Shape },
  toneOf: (axis: number) => Tone | false = () => false,
  before: readonly (Box | null)[] = [],
): Row {
  const boxes = [...before, ...shape.map((length, axis) => box(length, toneOf(axis) || 'plain'))];
  return { label, boxes, note: shape.length === 0 ? 'no axes' : undefined };
}

/** A table whose columns are numbered as axes. */
export function byAxis(...rows: readonly Row[]): Diagram {
  const count = Math.max(...rows.map(({ boxes }) => boxes.length));
  const columns = Array.from({ length: count }, (_, axis) => String(axis));
  return { kind: 'table', heading: { label: 'axis', columns }, rows };
}

/** The row of a tensor that should have so many axes. Those that it has too many clash, and those that it lacks are marked. */
export function countedRow(party: { readonly label: string; readonly shape: Shape }, rank: number): Row {
  const missing = gaps(rank - party.shape.length).map(() => box('', 'missing'));
  return { label: party.label, boxes: [...shapeRow(party, (axis) => axis >= rank && 'clash').boxes, ...missing] };
}

/** A shape above the one that it has to equal. */
export function comparedRows(wanted: Shape, operand: Operand): Row[] {
  const toneOf = (axis: number): Tone | false => operand.shape[axis] !== wanted[axis] && 'clash';
  return [shapeRow({ label: 'must be', shape: wanted }, toneOf), shapeRow(operand, toneOf)];
}

/** A table whose columns have names. */
export function byName(columns: readonly string[], ...rows: readonly Row[]): Diagram {
  return { kind: 'table', heading: { label: '', columns }, rows };
}

export function suspecting(trait: Trait, ...operands: readonly (Operand | undefined)[]): Suspect[] {
  return operands.flatMap((operand) => (operand ? [{ operand, trait }] : []));
}
