// The flat buffer behind a view, with every other view on it.
import { itemSize } from '../../engine/dtype';
import { denseLayout, extentOf, isContiguous, type Layout, sameLayout, sizeOf } from '../../engine/layout/layout';
import { overlapsItself } from '../../engine/layout/locate';
import { capacityOf, relaid, type Tensor } from '../../engine/tensor';
import { code, joinPhrases, type Phrase, phrase } from '../../pictures/phrase';
import { countText, tupleText } from '../../pictures/text';
import type { Variable } from '../../trace/record';
import { newSubject, type Subject } from './subject';
import { countUses } from './usage';

const MOST_LANES = 6;

function orderText(layout: Layout): string {
  const [isRowMajor, isColumnMajor] = [isContiguous(layout, 'C'), isContiguous(layout, 'F')];
  if (isRowMajor && isColumnMajor) return 'contiguous';
  if (isRowMajor || isColumnMajor) return isRowMajor ? 'contiguous in C order' : 'contiguous in F order';
  return 'not contiguous';
}

function gapsAndOverlaps(view: Tensor): string[] {
  if (isContiguous(view, 'C') || isContiguous(view, 'F')) return [];
  const { first, end } = extentOf(view);
  const counts = overlapsItself(view) ? countUses(view) : undefined;
  if (overlapsItself(view) && !counts) return ['may overlap itself'];
  const span = counts?.subarray(Math.max(0, first), Math.max(0, end));
  const gaps = span ? span.filter((count) => count === 0).length : end - first - sizeOf(view.shape);
  const shared = span?.filter((count) => count > 1).length ?? 0;
  return [
    ...(gaps > 0 ? [`skips ${countText(gaps, 'element')}`] : []),
    ...(shared > 0 ? [`overlaps itself on ${countText(shared, 'element')}`] : []),
  ];
}

export function layoutFacts(label: string, view: Tensor, colours: readonly number[]): Phrase {
  const size = itemSize(view.dtype);
  const strides = joinPhrases(
    view.strides.map((stride, axis) => [code(stride, colours[axis])]),
    ', ',
  );
  const bytes = code(tupleText(view.strides.map((stride) => stride * size)));
  const steps =
    view.rank > 0
      ? phrase`, strides ${code('(')}${strides}${code(view.rank === 1 ? ',)' : ')')} elements = ${bytes} bytes`
      : [];
  return phrase`${code(label)}: offset ${code(view.offset)}${steps}; ${[orderText(view), ...gapsAndOverlaps(view)].join(', ')}.`;
}

/** `others` are tensors that may lie on the same storage. */
export function memorySubject({ label, snapshot }: Subject, others: readonly Variable[]): Subject {
  const { tensor, version } = snapshot;
  const count = capacityOf(tensor);
  const lanes = [{ label, layout: plainLayout(tensor) }];
  for (const other of others) {
    const isKnown = lanes.some((lane) => lane.label === other.name);
    if (other.tensor.storage !== tensor.storage || other.tensor.dtype !== tensor.dtype || isKnown) continue;
    if (lanes.length < MOST_LANES) lanes.push({ label: other.name, layout: plainLayout(other.tensor) });
  }
  const subject = newSubject('memory', { tensor: relaid(tensor, denseLayout([count])), version });
  const counts = sameLayout(tensor, subject.snapshot.tensor) ? undefined : countUses(tensor);
  return { ...subject, lanes, usage: counts && { kind: 'reads', counts } };
}

/** Without the storage, so that it can be sent to the page. */
export function plainLayout({ shape, strides, offset }: Layout): Layout {
  return { shape, strides, offset };
}
