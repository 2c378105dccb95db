import { forEachAddress } from '../../engine/layout/rows';
import { readAll } from '../../engine/read';
import type { Tensor } from '../../engine/tensor';
import { capacityOf } from '../../engine/tensor';
import type { Subject } from './subject';

/** `differing` has as many cells as the subject, each of which has an address of its own. */
export function lightDiffering(subject: Subject, differing: Tensor): void {
  const { tensor } = subject.snapshot;
  const counts = new Uint16Array(capacityOf(tensor));
  const flags = readAll(differing);
  let position = 0;
  forEachAddress(tensor, (address) => {
    counts[address] = Number(flags[position++]);
  });
  subject.usage = { kind: 'part', counts };
  subject.part = { label: 'differs', tensor };
}
