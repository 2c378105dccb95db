// The short notes at the ends of lines.

import { isInteger } from '../../engine/dtype';
import { asItWas } from '../../engine/history';
import { readElement } from '../../engine/read';
import { byteExtent, type Snapshot } from '../../engine/tensor';
import { Kind } from '../../pictures/picture';
import { countText, exactText, tupleText } from '../../pictures/text';
import type { Source } from '../../python/syntax/source';
import type { Binding } from '../../trace/record';
import type { Recorder } from '../../trace/recorder';
import { summaryOf } from '../scenes/exhibit';
import type { Inlay } from './messages';

/** Counting a larger tensor's cells for every line would slow the run down. */
const LARGEST_COUNTED = 2 ** 18;
const MOST_BINDINGS = 3;

export function describeTensor(snapshot: Snapshot): string {
  const { shape, dtype, size, rank } = snapshot.tensor;
  const isCurrent = snapshot.version === snapshot.tensor.storage.version;
  const then = size <= (isCurrent ? LARGEST_COUNTED : 4096) ? asItWas(snapshot) : undefined;
  if (then && rank === 0) return `${exactText(readElement(then), dtype)} ${dtype}`;
  const counts = then && !isInteger(dtype) ? summaryOf(snapshot).counts : undefined;
  if (counts && dtype === 'bool')
    return `${tupleText(shape)} ${countText(counts[Kind.ordinary])}/${countText(size)} True`;
  return `${tupleText(shape)} ${dtype}${counts?.[Kind.nan] ? `, ${countText(counts[Kind.nan])} NaN` : ''}`;
}

function describeBinding({ snapshot, sharesWith }: Binding): string {
  if (!sharesWith || snapshot.tensor.rank === 0) return describeTensor(snapshot);
  const [own, other] = [byteExtent(snapshot.tensor), byteExtent(sharesWith.tensor)];
  // Two halves of one array share a buffer, and neither is a view of the other.
  if (own.first < other.first || other.end < own.end) return describeTensor(snapshot);
  return `${tupleText(snapshot.tensor.shape)} ${sharesWith.tensor === snapshot.tensor ? 'same as' : 'view of'} ${sharesWith.name}`;
}

export function tensorInlays(recorder: Recorder, source: Source): Inlay[] {
  return recorder.statementsIn(source).flatMap(({ span, bindings, values }) => {
    if (bindings.length === 0)
      return values.length === 1 ? [{ end: span.end, text: describeTensor(values[0].snapshot) }] : [];
    const named = bindings.slice(0, MOST_BINDINGS).map((binding) => `${binding.name} ${describeBinding(binding)}`);
    // The targets of a `for` are a statement of their own, which does not end its line.
    const isWhole = bindings.length === 1 && !/^\s*in\b/.test(source.text.slice(span.end, span.end + 8));
    return [{ end: span.end, text: isWhole ? describeBinding(bindings[0]) : named.join(' · ') }];
  });
}
