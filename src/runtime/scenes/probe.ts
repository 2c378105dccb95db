// Answers for the cell that is pointed at: what to light, what to say and where to draw arrows.
import { isFloat, itemSize } from '../../engine/dtype';
import { asItWas } from '../../engine/history';
import { addressOf, type Cell } from '../../engine/layout/layout';
import type { Role } from '../../engine/operation';
import { readElement } from '../../engine/read';
import { Mark, type Window } from '../../pictures/picture';
import type { Elsewhere, Probe } from '../../pictures/scene';
import type { History } from '../../trace/history';
import type { AddressSet } from '../../trace/lineage/address-set';
import { searchSources } from '../../trace/lineage/backward';
import { searchReaders } from '../../trace/lineage/forward';
import type { Influence } from '../../trace/lineage/influence';
import { sentencesFor } from './answer';
import { arrowsFor } from './arrows';
import { elsewhereSentences, findElsewhere } from './elsewhere';
import type { Exhibit } from './exhibit';
import { markBuckets, periodOf } from './found';
import { offstageInputs } from './offstage';
import { addressSentence, ownCell } from './sentences';
import { drawnLayout, type Subject } from './subject';

export interface Shown {
  readonly id: string;
  readonly subject: Subject;
  readonly window: Window;
}

function litIn({ snapshot }: Subject, sources: Influence, readers: Influence): Map<number, AddressSet> {
  const lights: [Influence, Role, number][] = [
    [sources, 'value', Mark.source],
    [sources, 'selector', Mark.selector],
    [readers, 'value', Mark.reader],
    [readers, 'selector', Mark.selected],
  ];
  const lit = new Map<number, AddressSet>();
  for (const [influence, role, bit] of lights) {
    const addresses = influence.addressesIn(snapshot, role);
    if (addresses) lit.set(bit, addresses);
  }
  return lit;
}

function marksFor({ subject, window }: Shown, lit: ReadonlyMap<number, AddressSet>): Uint8Array {
  const marks = new Uint8Array(window.rows.count * window.columns.count);
  for (const [bit, addresses] of lit) markBuckets(marks, bit, drawnLayout(subject), window, addresses);
  return marks;
}

function specialAt({ snapshot, usage }: Subject, cell: Cell): Probe['special'] {
  const then = isFloat(snapshot.tensor.dtype) && usage?.kind !== 'gradient' ? asItWas(snapshot) : undefined;
  const value = then ? Number(readElement(then, cell)) : 0;
  if (Number.isFinite(value)) return undefined;
  return Number.isNaN(value) ? 'NaN' : value > 0 ? '∞' : '-∞';
}

/** It yields often, so that a newer question can take its place. */
export function* probe(
  history: History,
  exhibit: Exhibit,
  subject: Subject,
  drawn: Cell,
  shown: readonly Shown[],
): Generator<void, Probe> {
  const { snapshot } = subject;
  const address = addressOf(drawnLayout(subject), drawn);
  if (address < 0 || (address + 1) * itemSize(snapshot.tensor.dtype) > snapshot.tensor.storage.byteLength) {
    return {
      marks: new Map(),
      arrows: [],
      sentences: [['This cell lies outside the buffer, so it is not read.'], addressSentence(subject, drawn)],
    };
  }
  const cell = ownCell(subject, drawn);
  const onStage = [...exhibit.subjects.values()];
  const offstage = offstageInputs(subject, onStage);
  const [since, until] = periodOf([...onStage, ...offstage, ...shown.map((each) => each.subject)]);
  const sources = yield* searchSources(snapshot, cell, since);
  const readers = yield* searchReaders(history, snapshot, cell, until);
  const [marks, elsewhere] = [new Map<string, Uint8Array>(), new Map<string, Elsewhere>()];
  for (const each of shown) {
    const lit = litIn(each.subject, sources, readers);
    if (lit.size === 0) continue;
    marks.set(each.id, marksFor(each, lit));
    const found = findElsewhere(drawnLayout(each.subject), each.window.arrangement, [...lit.values()]);
    if (found) elsewhere.set(each.id, found);
    yield;
  }
  const hidden = elsewhereSentences(
    [...exhibit.subjects].flatMap(([id, other]) => {
      const found = elsewhere.get(id);
      return found ? [[other, found] as const] : [];
    }),
  );
  return {
    marks,
    elsewhere,
    sentences: sentencesFor(exhibit, subject, drawn, { sources, readers, offstage, hidden }),
    arrows: arrowsFor(exhibit, subject, drawn, sources, readers),
    special: specialAt(subject, cell),
  };
}
