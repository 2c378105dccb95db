// A hint's tensors as pictures, with its cells lit.
import { copy, readAll, type Tensor } from '../../../engine';
import { overlapsItself } from '../../../engine/layout/locate';
import { forEachAddress } from '../../../engine/layout/rows';
import { capacityOf, snapshot } from '../../../engine/tensor';
import type { Illustration } from '../../../hints/hint';
import { firstTrue, valuesOf } from '../../../hints/values';
import { anyTrue } from '../../../ops/reductions';
import { broadcastTo } from '../../../ops/views';
import type { Picture } from '../../../pictures/picture';
import type { Step } from '../../../trace/record';
import { identifyAxes } from '../../scenes/axes';
import type { Exhibit } from '../../scenes/exhibit';
import { newSubject, type Subject } from '../../scenes/subject';

/** Pictures light addresses, so this is undefined if a lit cell shares one with a cell that is not. */
function litAddresses(tensor: Tensor, cells: Tensor): Uint16Array | undefined {
  const flags = readAll(broadcastTo(cells, tensor.shape));
  const counts = new Uint16Array(capacityOf(tensor));
  let [position, isExact] = [0, true];
  forEachAddress(tensor, (address) => {
    if (flags[position++]) counts[address] = 1;
  });
  if (!overlapsItself(tensor)) return counts;
  position = 0;
  forEachAddress(tensor, (address) => {
    if (!flags[position++] && counts[address]) isExact = false;
  });
  return isExact ? counts : undefined;
}

function subjectFor(illustration: Illustration): Subject {
  const { label, snapshot: seen, lit } = illustration;
  const subject = newSubject(label, seen, seen.tensor.maker as Step | undefined, /^\w+$/.test(label));
  if (!lit || !anyTrue(lit.cells)) return subject;
  const counts = litAddresses(seen.tensor, lit.cells);
  if (counts) return { ...subject, usage: { kind: 'part', counts }, part: { label: lit.label, tensor: seen.tensor } };
  const apart = snapshot(copy({ source: valuesOf(seen) }));
  return { ...subjectFor({ ...illustration, snapshot: apart }), library: subject.library };
}

/** The sliders start at the first lit cell. */
function add(exhibit: Exhibit, subject: Subject, cells: Tensor | undefined): Picture {
  const picture = exhibit.add(subject);
  const { tile, grid } = picture;
  const cell = cells && tile?.arrangement.placements.includes('slider') && firstTrue(broadcastTo(cells, grid));
  if (!tile || !cell) return picture;
  const { placements } = tile.arrangement;
  const positions = placements.map((placement, axis) => (placement === 'slider' ? cell[axis] : 0));
  const window = { rows: tile.rows, columns: tile.columns, arrangement: { placements, positions } };
  return { ...picture, tile: exhibit.tile(subject, window) };
}

/** A tensor from inside a library call was never held by a value, so it takes the `library` of the hint's step. */
export function picturesOf(illustrations: readonly Illustration[], exhibit: Exhibit, library?: string): Picture[] {
  const subjects = illustrations
    .map(subjectFor)
    .map((subject) => ({ ...subject, library: subject.library ?? library }));
  identifyAxes(subjects);
  exhibit.shareColours(subjects);
  return subjects.map((subject, position) => add(exhibit, subject, illustrations[position].lit?.cells));
}
