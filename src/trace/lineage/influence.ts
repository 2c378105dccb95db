import { itemSize } from '../../engine/dtype';
import { type Cell, denseLayout, unravel } from '../../engine/layout/layout';
import { forEachRow } from '../../engine/layout/rows';
import type { Operation, Role } from '../../engine/operation';
import type { Storage } from '../../engine/storage';
import type { Snapshot } from '../../engine/tensor';
import type { AddressSet } from './address-set';
import { linksOf, operationThatMade } from './operations';
import { emptySetFor, mayTouch, takeReplaced } from './replaced';

/** Elements as they were from one version of a storage until each was next overwritten. */
interface Generation {
  readonly version: number;
  readonly addresses: AddressSet;
}

/** The answer to a lineage question: elements of many storages, each in a role. */
export class Influence {
  /** False when some of the history on the way had been dropped, so that there may be more. */
  isComplete = true;
  private readonly generations: Record<Role, Map<Storage, Generation[]>> = { value: new Map(), selector: new Map() };

  add(role: Role, storage: Storage, generation: Generation): void {
    const known = this.generations[role].get(storage);
    if (known) known.push(generation);
    else this.generations[role].set(storage, [generation]);
  }

  touches(storage: Storage): boolean {
    return this.generations.value.has(storage) || this.generations.selector.has(storage);
  }

  /** Those still in the storage at the snapshot, in the tensor's item size: one overwritten since no longer counts. */
  addressesIn({ tensor, version }: Snapshot, role: Role): AddressSet | undefined {
    const { storage, dtype } = tensor;
    const all = this.generations[role].get(storage) ?? [];
    const generations = all.filter((each) => each.version <= version).sort((one, other) => one.version - other.version);
    if (generations.length === 0) return undefined;
    const [first] = generations;
    if (generations.length === 1 && first.version === version) return first.addresses.inItemSize(itemSize(dtype));
    let alive = emptySetFor(tensor);
    for (let current = first.version, next = 0; current <= version; current++) {
      if (!alive.isEmpty) alive = this.survivors(operationThatMade(storage, current), alive) ?? emptySetFor(tensor);
      for (; generations[next]?.version === current; next++) {
        const { addresses } = generations[next];
        alive = alive.refined(addresses.itemSize);
        alive.addAll(addresses);
      }
    }
    return alive.inItemSize(itemSize(dtype));
  }

  /** In row-major order. */
  cellsIn(snapshot: Snapshot, role: Role): Cell[] {
    const { tensor } = snapshot;
    const addresses = this.addressesIn(snapshot, role);
    const cells: Cell[] = [];
    if (!addresses) return cells;
    forEachRow([tensor, denseLayout(tensor.shape)], ([start, position], [step], count) => {
      for (let index = 0; index < count; index++) {
        if (addresses.has(start + index * step)) cells.push(unravel(position + index, tensor.shape));
      }
    });
    return cells;
  }

  /** What a write left of the set, which it uses up. Undefined if the record of the write was dropped. */
  private survivors(write: Operation | undefined, alive: AddressSet): AddressSet | undefined {
    if (write && !mayTouch(write, alive)) return alive;
    const links = write && linksOf(write);
    if (!links) {
      this.isComplete = false;
      return undefined;
    }
    const left = alive.refined(itemSize(write.result.dtype));
    takeReplaced(write, links, left);
    return left;
  }
}
