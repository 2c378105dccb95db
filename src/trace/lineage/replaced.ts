// Which elements of a storage a write replaced.
import { itemSize } from '../../engine/dtype';
import type { Link, Operation } from '../../engine/operation';
import { byteExtent, type Tensor } from '../../engine/tensor';
import { AddressSet } from './address-set';
import { follow } from './follow';

export function emptySetFor({ storage, dtype }: Tensor): AddressSet {
  return new AddressSet(Math.ceil(storage.byteLength / itemSize(dtype)), itemSize(dtype));
}

/** A quick test that rules most writes out. */
export function mayTouch({ result }: Operation, marked: AddressSet): boolean {
  const { first, end } = byteExtent(result);
  return marked.hasAnyIn(Math.floor(first / marked.itemSize), Math.ceil(end / marked.itemSize));
}

/** Takes out of `marked` what a write replaced, and returns it. `marked` counts in elements no larger than the write's. */
export function takeReplaced({ result }: Operation, links: readonly Link[], marked: AddressSet): AddressSet {
  const [{ to, guard }] = links;
  const written = emptySetFor(result);
  follow(
    { role: 'value', input: result, from: to, to, guard },
    'forward',
    marked.inItemSize(written.itemSize),
    written,
  );
  return marked.take(written);
}
