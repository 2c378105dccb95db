import { itemSize } from '../../engine/dtype';
import type { Link, Operation, Origin } from '../../engine/operation';
import type { Storage } from '../../engine/storage';
import { type AddressSet, unite } from './address-set';
import { takeReplaced } from './replaced';

/** The elements and the Python numbers that a cell has reached in one role, as the run is replayed. */
export class Front {
  /** With the version in which each set was last added to. */
  private readonly marks = new Map<Storage, { addresses: AddressSet; readonly version: number }>();
  private readonly numbers = new Map<Origin, boolean>();

  /** Nothing, if a write whose record was dropped may have replaced them. */
  marksIn(storage: Storage, version: number): AddressSet | undefined {
    const known = this.marks.get(storage);
    if (!known || known.addresses.isEmpty) return undefined;
    const isUpToDate = version === known.version || (version > known.version && known.version >= storage.oldestVersion);
    return isUpToDate ? known.addresses : undefined;
  }

  add(storage: Storage, version: number, added: AddressSet): void {
    const known = this.marksIn(storage, version);
    this.marks.set(storage, { addresses: known ? unite(known, added) : added, version });
  }

  overwrite(write: Operation, links: readonly Link[]): void {
    const known = this.marks.get(write.result.storage);
    if (!known || known.version >= write.version) return;
    known.addresses = known.addresses.refined(itemSize(write.result.dtype));
    takeReplaced(write, links, known.addresses);
  }

  forget(storage: Storage): void {
    this.marks.delete(storage);
  }

  holdsCellOf({ tensor, address = 0, version = 0 }: Origin): boolean {
    const marked = tensor && this.marksIn(tensor.storage, version);
    if (!marked) return false;
    const ratio = itemSize(tensor.dtype) / marked.itemSize;
    return marked.hasAnyIn(Math.floor(address * ratio), Math.ceil((address + 1) * ratio));
  }

  addNumber(origin: Origin): void {
    this.numbers.set(origin, true);
  }

  get hasNumbers(): boolean {
    return this.numbers.size > 0;
  }

  /** Without recursion, since a running total makes a chain as long as its loop. */
  hasReached(root: Origin): boolean {
    const { numbers } = this;
    if (!root.parents || numbers.size === 0) return numbers.get(root) === true;
    const pending = [root];
    while (pending.length > 0) {
      const origin = pending[pending.length - 1];
      const unknown = numbers.has(origin) ? undefined : origin.parents?.find((parent) => !numbers.has(parent));
      if (unknown) pending.push(unknown);
      else if (pending.pop() && !numbers.has(origin)) {
        numbers.set(origin, origin.parents?.some((parent) => numbers.get(parent)) ?? false);
      }
    }
    return numbers.get(root) === true;
  }
}
