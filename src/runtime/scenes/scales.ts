// The values that a picture's colours span, and which pictures share them.
import type { Picture } from '../../pictures/picture';
import { passesValuesOn, type Subject } from './subject';
import { summaryOf } from './summary';

/** A smaller tensor shows its numbers. */
const FEWEST_CELLS_FOR_ROOT = 500;
// As a share of the largest, the typical value below which each root is taken. Attention over 128 keys has 1/64.
const SQUARE_ROOT_BELOW = 0.06;
const CUBE_ROOT_BELOW = 0.02;

export type ColourScale = Pick<Picture, 'domain' | 'root'>;

export const spans = ({ domain }: ColourScale, [low, high]: Picture['domain']): boolean =>
  domain[0] <= low && high <= domain[1];

export function scaleFor(subjects: readonly Subject[]): ColourScale {
  const bounds = subjects.flatMap(({ snapshot }) => summaryOf(snapshot).range ?? []);
  if (bounds.length === 0) return { domain: [0, 0] };
  const domain = [Math.min(...bounds), Math.max(...bounds)] as const;
  const [{ snapshot }] = subjects.toSorted((one, other) => other.snapshot.tensor.size - one.snapshot.tensor.size);
  const share = (summaryOf(snapshot).typical ?? Number.POSITIVE_INFINITY) / Math.max(-domain[0], domain[1]);
  if (snapshot.tensor.size < FEWEST_CELLS_FOR_ROOT || share >= SQUARE_ROOT_BELOW) return { domain };
  return { domain, root: share < CUBE_ROOT_BELOW ? 3 : 2 };
}

/** Subjects over one storage share their colours, as do the sides of a comparison, and a copy takes those of its source. */
export function sharedScale(
  subject: Subject,
  subjects: readonly Subject[],
  known: ReadonlyMap<Subject, ColourScale>,
): ColourScale {
  const { storage, dtype } = subject.snapshot.tensor;
  const relatives = subjects.filter(
    ({ snapshot: { tensor }, comparedIn }) =>
      (tensor.storage === storage && tensor.dtype === dtype) ||
      (comparedIn !== undefined && comparedIn === subject.comparedIn),
  );
  const own = scaleFor(relatives);
  const sources = relatives.flatMap((each) =>
    passesValuesOn(each) ? each.inputs.filter(({ snapshot }) => snapshot.tensor.dtype === dtype) : [],
  );
  return sources.map((source) => known.get(source)).find((scale) => scale && spans(scale, own.domain)) ?? own;
}
