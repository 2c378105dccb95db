// Where did this NaN start? And if it came of infinities, where did they?
import { addressOf, type Cell } from '../../../engine';
import { forEachAddress } from '../../../engine/layout/rows';
import type { Beginning } from '../../../pictures/diagnosis';
import { code, phrase } from '../../../pictures/phrase';
import type { Special } from '../../../pictures/picture';
import { subscriptText } from '../../../pictures/text';
import { emptySetFor } from '../../../trace/lineage/replaced';
import { inSlices } from '../../in-slices';
import type { Workbench } from '../../notebook/inspections';
import { ownCell } from '../../scenes/sentences';
import { drawnLayout, type Subject } from '../../scenes/subject';
import { startOf } from './beginning';
import { type Cells, isInfinite, oneAddress, searchTrail, type Test, type Trail, valuesAt } from './search';

export interface OriginQuestion {
  readonly pictureId: string;
  readonly special: Special;
  /** Without one, the question is about the first of all such cells. */
  readonly cell?: Cell;
}

function trailOf({ run, pause }: Workbench, starts: readonly Cells[], test: Test): Promise<Trail | undefined> {
  return inSlices(run.program, searchTrail(starts, test), pause);
}

function cellsAsked(subject: Subject, { cell, special }: OriginQuestion): Cells {
  const { snapshot } = subject;
  if (cell) return { ...snapshot, addresses: oneAddress(snapshot.tensor, addressOf(drawnLayout(subject), cell)) };
  const [addresses, valueAt] = [emptySetFor(snapshot.tensor), valuesAt(snapshot)];
  const wanted = { NaN: Number.NaN, '∞': Number.POSITIVE_INFINITY, '-∞': Number.NEGATIVE_INFINITY }[special];
  forEachAddress(snapshot.tensor, (address) => Object.is(valueAt?.(address), wanted) && addresses.add(address));
  return { ...snapshot, addresses };
}

export async function inspect(asked: Workbench, question: OriginQuestion): Promise<Beginning[] | undefined> {
  // The answer moves from cell to cell with its links, so among several cells each link names its own.
  const workbench = asked.run.request.cells.length > 1 ? { ...asked, cellId: '' } : asked;
  const { program } = workbench.run;
  const subject = workbench.find(question.pictureId)?.subject;
  if (!subject) return undefined;
  const { special, cell } = question;
  const start = program.inspect(() => cellsAsked(subject, question));
  const trail = await trailOf(workbench, [start], special === 'NaN' ? Number.isNaN : isInfinite);
  if (!trail) return undefined;
  const what = phrase`The ${cell ? '' : 'first '}${special} in ${code(cell ? subscriptText(subject.label, ownCell(subject, cell)) : subject.label)}`;
  const { beginning, step, sources } = program.inspect(() => startOf(workbench, trail, what));
  const earlier = sources && (await trailOf(workbench, sources, isInfinite));
  const second = earlier && program.inspect(() => startOf(workbench, earlier, ['That infinity']));
  // An infinity that is written in the same step, and has no picture, needs no sentence of its own.
  return second && (second.step !== step || second.beginning.visit?.pin) ? [beginning, second.beginning] : [beginning];
}
