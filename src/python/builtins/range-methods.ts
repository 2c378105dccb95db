// `range` and `slice`, which both hold a start, a stop and a step.

import { PyRange, rangeType } from '../containers/range';
import { PyTuple } from '../containers/sequences';
import { PySlice, sliceType } from '../containers/slice';
import { addMethods, addProperties, setConstructor } from '../core/define';
import { valueError } from '../core/errors';
import { plain } from '../core/number';
import { anything, omittable, unboundedInt } from '../core/params';
import { repr } from '../core/repr';
import { isInt, normalizeInt } from '../core/value';
import { builtin, receiver } from './signatures';

const self = receiver<PyRange>(rangeType);

const newRange = builtin('range', {
  doc: 'The integers from start up to but not including stop; a single argument is the stop.',
  params: { start: unboundedInt, stop: omittable(unboundedInt), step: omittable(unboundedInt) },
  run: ({ start, stop, step = 1 }) => (stop === undefined ? new PyRange(0, start, 1) : new PyRange(start, stop, step)),
});

const rangeMethods = [
  builtin('range.count', {
    doc: 'One if the value is in the range, else zero.',
    params: { self, value: anything },
    run: ({ self, value }) => Number(self.contains(value)),
  }),
  builtin('range.index', {
    doc: 'The position of the value in the range.',
    params: { self, value: anything },
    run({ self, value }) {
      const position = self.find(value);
      if (position !== undefined) return position;
      throw valueError(isInt(plain(value)) ? `${repr(value)} is not in range` : 'sequence.index(x): x not in sequence');
    },
  }),
];

const newSlice = builtin('slice', {
  doc: 'What `start:stop:step` means in a subscript; a single argument is the stop.',
  params: { start: anything, stop: omittable(anything), step: omittable(anything) },
  run: ({ start, stop, step = null }) =>
    stop === undefined ? new PySlice(null, start, null) : new PySlice(start, stop, step),
});

const sliceIndices = builtin('slice.indices', {
  doc: 'The start, stop and step that the slice has in a sequence of this length.',
  params: { self: receiver<PySlice>(sliceType), length: unboundedInt },
  run({ self, length }) {
    if (length < 0) throw valueError('length should not be negative');
    return new PyTuple(self.indices(BigInt(length)).map(normalizeInt));
  },
});

export function installRangeMethods(): void {
  setConstructor(rangeType, newRange);
  setConstructor(sliceType, newSlice);
  addMethods(rangeType, rangeMethods);
  addMethods(sliceType, [sliceIndices]);
  for (const type of [rangeType, sliceType]) {
    addProperties<PyRange | PySlice>(type, {
      start: ({ start }) => start,
      stop: ({ stop }) => stop,
      step: ({ step }) => step,
    });
  }
}
