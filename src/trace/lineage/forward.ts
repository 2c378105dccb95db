import { itemSize } from '../../engine/dtype';
import { addressOf, type Cell } from '../../engine/layout/layout';
import type { Link, Operation, Origin, Role } from '../../engine/operation';
import type { Storage } from '../../engine/storage';
import type { Snapshot } from '../../engine/tensor';
import { type History, isOperation } from '../history';
import type { AddressSet } from './address-set';
import { follow } from './follow';
import { Front } from './front';
import { Influence } from './influence';
import { linksOf, operationThatMade, versionRead } from './operations';
import { emptySetFor, mayTouch, takeReplaced } from './replaced';

const ROLES: readonly Role[] = ['value', 'selector'];

/** When some bytes were given their value. Without a time, the record of that was dropped. */
interface Birth {
  readonly time: number | undefined;
  readonly version: number;
  readonly addresses: AddressSet;
}

/** Latest first. A cell has several when parts of it were written through a narrower dtype. */
function birthsOf({ tensor, version: latest }: Snapshot, cell: Cell): Birth[] {
  const births: Birth[] = [];
  let rest = emptySetFor(tensor);
  rest.add(addressOf(tensor, cell));
  for (let version = latest; !rest.isEmpty; version--) {
    const operation = operationThatMade(tensor.storage, version);
    if (operation && version > 0 && !mayTouch(operation, rest)) continue;
    const links = operation && version > 0 ? linksOf(operation) : undefined;
    if (!operation || !links)
      return [...births, { time: version ? undefined : operation?.time, version, addresses: rest }];
    rest = rest.refined(itemSize(operation.result.dtype));
    const addresses = takeReplaced(operation, links, rest);
    if (!addresses.isEmpty) births.push({ time: operation.time, version, addresses });
  }
  return births;
}

class ForwardSearch {
  readonly influence = new Influence();
  private readonly fronts: Record<Role, Front> = { value: new Front(), selector: new Front() };

  mark(role: Role, storage: Storage, version: number, reached: AddressSet): void {
    if (reached.isEmpty) return;
    // Later writes change the front's set, and the generation has to stay as it is.
    this.influence.add(role, storage, { version, addresses: storage.version === version ? reached : reached.copy() });
    this.fronts[role].add(storage, version, reached);
  }

  noteRead(origin: Origin): void {
    for (const role of ROLES) if (this.fronts[role].holdsCellOf(origin)) this.fronts[role].addNumber(origin);
    const isChosen = origin.choosers?.some((chooser) => ROLES.some((role) => this.fronts[role].hasReached(chooser)));
    if (isChosen) this.fronts.selector.addNumber(origin);
  }

  replay(operation: Operation): void {
    if (!ROLES.some((role) => this.concerns(operation, this.fronts[role]))) return;
    const { result, version } = operation;
    const links = linksOf(operation);
    if (!links) {
      // Nobody knows any more which cells it replaced.
      for (const role of ROLES) this.fronts[role].forget(result.storage);
      this.influence.isComplete = false;
      return;
    }
    const reached = { value: emptySetFor(result), selector: emptySetFor(result) };
    for (const role of ROLES) this.advance(operation, links, role, reached);
    for (const role of ROLES) {
      if (version > 0) this.fronts[role].overwrite(operation, links);
      this.mark(role, result.storage, version, reached[role]);
    }
  }

  private concerns(operation: Operation, front: Front): boolean {
    const { lineage, result, version } = operation;
    const own = version > 0 && front.marksIn(result.storage, version - 1);
    if (own && mayTouch(operation, own)) return true;
    if (front.hasNumbers && lineage?.imports().some(({ origin }) => front.hasReached(origin))) return true;
    return lineage?.inputs.some((input) => front.marksIn(input.tensor.storage, input.version)) ?? false;
  }

  private advance(operation: Operation, links: readonly Link[], role: Role, reached: Record<Role, AddressSet>): void {
    const front = this.fronts[role];
    for (const link of links) {
      const { input } = link;
      const marked = front.marksIn(input.storage, versionRead(operation, input))?.inItemSize(itemSize(input.dtype));
      if (marked) follow(link, 'forward', marked, reached[link.role === 'selector' ? 'selector' : role]);
    }
    for (const { origin, first, end } of (front.hasNumbers && operation.lineage?.imports()) || []) {
      if (front.hasReached(origin)) for (let address = first; address < end; address++) reached[role].add(address);
    }
  }
}

/**
 * Everything that took its value from a cell, and everything that the cell helped to choose, the cell itself included.
 * The search yields between records, so that its caller can abandon it. It leaves out what was made after `until`.
 */
export function* searchReaders(
  history: History,
  snapshot: Snapshot,
  cell: Cell,
  until = Number.POSITIVE_INFINITY,
): Generator<void, Influence> {
  const births = birthsOf(snapshot, cell);
  const search = new ForwardSearch();
  const since = births.at(-1)?.time;
  search.influence.isComplete = since !== undefined && since >= history.completeSince;
  const markBornBefore = (time: number): void => {
    for (let birth = births.at(-1); birth && (birth.time ?? 0) < time; birth = births.at(-1)) {
      search.mark('value', snapshot.tensor.storage, birth.version, birth.addresses);
      births.pop();
    }
  };
  for (const event of history.timeline) {
    const { time = 0 } = event;
    if (time <= (since ?? 0) || time > until) continue;
    markBornBefore(time);
    if (isOperation(event)) search.replay(event);
    else search.noteRead(event);
    yield;
  }
  markBornBefore(Number.POSITIVE_INFINITY);
  return search.influence;
}
