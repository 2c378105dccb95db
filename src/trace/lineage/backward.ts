import TinyQueue from 'tinyqueue';
import { itemSize } from '../../engine/dtype';
import { addressOf, type Cell } from '../../engine/layout/layout';
import type { Operation, Origin, Role } from '../../engine/operation';
import type { Snapshot, Tensor } from '../../engine/tensor';
import { type AddressSet, unite } from './address-set';
import { follow } from './follow';
import { Influence } from './influence';
import { linksOf, operationThatMade, versionRead } from './operations';
import { emptySetFor, mayTouch, takeReplaced } from './replaced';

/** Elements whose sources are still to be found, in the version of their storage that `operation` made. */
interface Question {
  readonly operation: Operation;
  readonly role: Role;
  marked: AddressSet;
}

/** Walks the records from the latest back, so that each is visited once with all of the elements asked of it. */
class BackwardSearch {
  readonly influence = new Influence();
  private readonly queue = new TinyQueue<Question>([], (one, other) => other.operation.time - one.operation.time);
  private readonly waiting: Record<Role, Map<Operation, Question>> = { value: new Map(), selector: new Map() };
  private readonly seenOrigins: Record<Role, Set<Origin>> = { value: new Set(), selector: new Set() };

  askAbout(tensor: Tensor, version: number, address: number, role: Role): void {
    const marked = emptySetFor(tensor);
    marked.add(address);
    this.ask(tensor, version, role, marked);
  }

  *run(since: number): Generator<void> {
    for (let question = this.queue.pop(); question && question.operation.time >= since; question = this.queue.pop()) {
      this.waiting[question.role].delete(question.operation);
      this.answer(question);
      yield;
    }
  }

  private ask({ storage }: Tensor, version: number, role: Role, marked: AddressSet): void {
    if (marked.isEmpty) return;
    const operation = operationThatMade(storage, version);
    if (!operation) {
      this.influence.add(role, storage, { version, addresses: marked });
      this.influence.isComplete = false;
      return;
    }
    const known = this.waiting[role].get(operation);
    if (known) {
      known.marked = unite(known.marked, marked);
    } else {
      const question = { operation, role, marked };
      this.waiting[role].set(operation, question);
      this.queue.push(question);
    }
  }

  private answer({ operation, role, marked }: Question): void {
    const { result, version, lineage } = operation;
    // Passing a write one at a time, rather than skipping ahead, lets the questions of a long loop travel together.
    if (version > 0 && !mayTouch(operation, marked)) {
      this.ask(result, version - 1, role, marked);
      return;
    }
    const links = linksOf(operation);
    const own = marked.inItemSize(itemSize(result.dtype));
    if (!links) this.influence.isComplete = false;
    for (const link of links ?? []) {
      const reached = emptySetFor(link.input);
      follow(link, 'backward', own, reached);
      this.ask(link.input, versionRead(operation, link.input), link.role === 'selector' ? 'selector' : role, reached);
    }
    for (const { origin, first, end } of lineage?.imports() ?? []) {
      if (own.hasAnyIn(first, end)) this.askAboutNumber(origin, role);
    }
    if (version === 0 || !links) {
      this.influence.add(role, result.storage, { version, addresses: marked });
      return;
    }
    const older = marked.refined(own.itemSize);
    this.influence.add(role, result.storage, { version, addresses: takeReplaced(operation, links, older) });
    this.ask(result, version - 1, role, older);
  }

  private askAboutNumber(root: Origin, rootRole: Role): void {
    const pending: [Origin, Role][] = [[root, rootRole]];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [origin, role] = next;
      if (this.seenOrigins[role].has(origin)) continue;
      this.seenOrigins[role].add(origin);
      const { tensor, version = 0, address = 0, parents = [], choosers = [] } = origin;
      if (origin.isDropped) this.influence.isComplete = false;
      if (tensor) this.askAbout(tensor, version, address, role);
      for (const parent of parents) pending.push([parent, role]);
      for (const chooser of choosers) pending.push([chooser, 'selector']);
    }
  }
}

/**
 * Everything that a cell's value came from, and everything that chose it, the cell itself included. A selector's own
 * sources are selectors. The search yields between records, so that its caller can abandon it. It leaves out what was
 * made before `since`.
 */
export function* searchSources({ tensor, version }: Snapshot, cell: Cell, since = 0): Generator<void, Influence> {
  const search = new BackwardSearch();
  search.askAbout(tensor, version, addressOf(tensor, cell), 'value');
  yield* search.run(since);
  return search.influence;
}
