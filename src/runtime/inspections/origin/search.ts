// Follows values of one sort, such as NaNs, back through the cells that held them, to the first primitive that gave one.
import TinyQueue from 'tinyqueue';
import { itemSize, readSpan, type Tensor } from '../../../engine';
import { asItWas } from '../../../engine/history';
import type { Operation, Origin } from '../../../engine/operation';
import type { Snapshot } from '../../../engine/tensor';
import { type AddressSet, unite } from '../../../trace/lineage/address-set';
import { follow } from '../../../trace/lineage/follow';
import { linksOf, operationThatMade, versionRead } from '../../../trace/lineage/operations';
import { emptySetFor, mayTouch, takeReplaced } from '../../../trace/lineage/replaced';

export type Test = (value: number) => boolean;

/** A sign can turn on the way, as in `-log(0)`, so either infinity is followed. */
export const isInfinite: Test = (value) => Math.abs(value) === Number.POSITIVE_INFINITY;

/** Some addresses of a tensor's storage, at one version. */
export interface Cells extends Snapshot {
  readonly addresses: AddressSet;
}

/** The value at each address that the tensor spans, until the engine is next called. Undefined if they were dropped. */
export function valuesAt(snapshot: Snapshot): ((address: number) => number) | undefined {
  const then = asItWas(snapshot);
  if (!then) return undefined;
  const { first, elements } = readSpan(then);
  return (address) => Number(elements[address - first]);
}

/** The cells that an operation read to give these elements of its result, for each input that gave a value. */
export function valueSources(operation: Operation, addresses: AddressSet): Cells[] | undefined {
  return linksOf(operation)
    ?.filter(({ role }) => role === 'value')
    .map((link) => {
      const reached = emptySetFor(link.input);
      follow(link, 'backward', addresses, reached);
      return { tensor: link.input, version: versionRead(operation, link.input), addresses: reached };
    });
}

export interface Trail {
  readonly test: Test;
  /** The operations that passed the values on, latest first, with the elements concerned. The last is where they began. */
  readonly passed: ReadonlyMap<Operation, AddressSet>;
  /** False when records on the way had been dropped, so that the beginning may lie further back. */
  readonly isComplete: boolean;
}

class TrailSearch implements Trail {
  readonly passed = new Map<Operation, AddressSet>();
  isComplete = true;
  private readonly queue = new TinyQueue<Operation>([], (one, other) => other.time - one.time);
  private readonly waiting = new Map<Operation, AddressSet>();
  private readonly seenOrigins = new Set<Origin>();

  constructor(readonly test: Test) {}

  /** Only those of the cells that pass the test are followed. */
  ask(cells: Cells): void {
    if (cells.addresses.isEmpty) return;
    const valueAt = valuesAt(cells);
    if (!valueAt) {
      this.askBehind(cells);
      return;
    }
    const kept = emptySetFor(cells.tensor);
    cells.addresses.forEach((address) => {
      if (this.test(valueAt(address))) kept.add(address);
    });
    this.enqueue(cells.tensor, cells.version, kept);
  }

  *run(): Generator<void> {
    for (let operation = this.queue.pop(); operation; operation = this.queue.pop()) {
      const marked = this.waiting.get(operation) as AddressSet;
      this.waiting.delete(operation);
      this.answer(operation, marked);
      yield;
    }
  }

  /** What a call makes and at once writes over, such as the zeros under a gradient, is never kept. Its sources tell what it held. */
  private askBehind({ tensor: { storage }, version, addresses }: Cells): void {
    const wasNeverKept = version === 0 && storage.oldestVersion === 0 && !storage.writeThatMade(1)?.undo;
    const sources = wasNeverKept && storage.creation ? valueSources(storage.creation, addresses) : undefined;
    if (!sources) this.isComplete = false;
    for (const cells of sources ?? []) this.ask(cells);
  }

  private enqueue({ storage }: Tensor, version: number, marked: AddressSet): void {
    if (marked.isEmpty) return;
    const operation = operationThatMade(storage, version);
    const known = operation && this.waiting.get(operation);
    if (!operation) this.isComplete = false;
    else this.waiting.set(operation, known ? unite(known, marked) : marked);
    if (operation && !known) this.queue.push(operation);
  }

  private answer(operation: Operation, marked: AddressSet): void {
    const { result, version, lineage } = operation;
    let own = marked;
    if (version > 0) {
      const links = mayTouch(operation, marked) ? linksOf(operation) : [];
      if (!links) {
        this.isComplete = false;
        return;
      }
      const older = marked.refined(itemSize(result.dtype));
      own = links.length > 0 ? takeReplaced(operation, links, older) : emptySetFor(result);
      this.enqueue(result, version - 1, older);
    }
    own = own.inItemSize(itemSize(result.dtype));
    if (own.isEmpty) return;
    this.passed.set(operation, own);
    const sources = valueSources(operation, own);
    if (!sources) this.isComplete = false;
    for (const cells of sources ?? []) this.ask(cells);
    for (const { origin, first, end } of lineage?.imports() ?? [])
      if (own.hasAnyIn(first, end)) this.askAboutNumber(origin);
  }

  private askAboutNumber(root: Origin): void {
    const pending = [root];
    for (let origin = pending.pop(); origin; origin = pending.pop()) {
      if (this.seenOrigins.has(origin)) continue;
      this.seenOrigins.add(origin);
      const { tensor, version = 0, address = 0, parents = [], isDropped } = origin;
      if (isDropped) this.isComplete = false;
      for (const parent of parents) pending.push(parent);
      if (tensor) this.ask({ tensor, version, addresses: oneAddress(tensor, address) });
    }
  }
}

export function oneAddress(tensor: Tensor, address: number): AddressSet {
  const addresses = emptySetFor(tensor);
  addresses.add(address);
  return addresses;
}

/** It yields between records, so that its caller can abandon it. */
export function* searchTrail(starts: readonly Cells[], test: Test): Generator<void, Trail> {
  const search = new TrailSearch(test);
  for (const cells of starts) search.ask(cells);
  yield* search.run();
  return search;
}
