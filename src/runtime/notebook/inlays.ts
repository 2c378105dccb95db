// The short notes at the ends of lines.

import { isFloat, isInteger } from '../../engine/dtype';
import { asItWas } from '../../engine/history';
import { readElement } from '../../engine/read';
import { byteExtent, type Snapshot, type Tensor } from '../../engine/tensor';
import { Kind } from '../../pictures/picture';
import { countText, exactText, tupleText } from '../../pictures/text';
import type { Source } from '../../python/syntax/source';
import type { Binding } from '../../trace/record';
import type { Recorder } from '../../trace/recorder';
import { summaryOf } from '../scenes/exhibit';
import type { Inlay } from './messages';

/** Counting a larger tensor's cells for every line would slow the run down. */
const LARGEST_COUNTED = 2 ** 18;
/** Unless a smaller one holds a NaN: a line that named none would then be taken as free of them. */
const LARGEST_SEARCHED = 2 ** 24;
const MOST_BINDINGS = 3;

const FAULTS = [
  [Kind.nan, 'NaN'],
  [Kind.positiveInfinity, '∞'],
] as const;

function countable(snapshot: Snapshot, largest: number): Tensor | undefined {
  const { size, storage } = snapshot.tensor;
  return size <= (snapshot.version === storage.version ? largest : 4096) ? asItWas(snapshot) : undefined;
}

const holdsNaN = ({ snapshot }: Binding): boolean =>
  isFloat(snapshot.tensor.dtype) &&
  countable(snapshot, LARGEST_COUNTED) !== undefined &&
  Boolean(summaryOf(snapshot).counts?.[Kind.nan]);

export function describeTensor(snapshot: Snapshot, largest = LARGEST_COUNTED): string {
  const { shape, dtype, size, rank } = snapshot.tensor;
  const then = countable(snapshot, largest);
  if (then && rank === 0) return `${exactText(readElement(then), dtype)} ${dtype}`;
  const counts = then && !isInteger(dtype) ? summaryOf(snapshot).counts : undefined;
  if (counts && dtype === 'bool')
    return `${tupleText(shape)} ${countText(counts[Kind.ordinary])}/${countText(size)} True`;
  const faults = FAULTS.map(([kind, name]) => (counts?.[kind] ? `, ${countText(counts[kind])} ${name}` : ''));
  return `${tupleText(shape)} ${dtype}${faults.join('')}`;
}

function describeBinding({ snapshot, sharesWith }: Binding, largest: number): string {
  if (!sharesWith || snapshot.tensor.rank === 0) return describeTensor(snapshot, largest);
  const [own, other] = [byteExtent(snapshot.tensor), byteExtent(sharesWith.tensor)];
  // Two halves of one array share a buffer, and neither is a view of the other.
  if (own.first < other.first || other.end < own.end) return describeTensor(snapshot, largest);
  return `${tupleText(snapshot.tensor.shape)} ${sharesWith.tensor === snapshot.tensor ? 'same as' : 'view of'} ${sharesWith.name}`;
}

export function tensorInlays(recorder: Recorder, source: Source): Inlay[] {
  const statements = recorder.statementsIn(source);
  const largest = statements.some(({ bindings }) => bindings.some(holdsNaN)) ? LARGEST_SEARCHED : LARGEST_COUNTED;
  return statements.flatMap(({ span, bindings, values }) => {
    if (bindings.length === 0)
      return values.length === 1 ? [{ end: span.end, text: describeTensor(values[0].snapshot, largest) }] : [];
    const named = bindings
      .slice(0, MOST_BINDINGS)
      .map((binding) => `${binding.name} ${describeBinding(binding, largest)}`);
    // The targets of a `for` are a statement of their own, which does not end its line.
    const isWhole = bindings.length === 1 && !/^\s*in\b/.test(source.text.slice(span.end, span.end + 8));
    return [{ end: span.end, text: isWhole ? describeBinding(bindings[0], largest) : named.join(' · ') }];
  });
}
