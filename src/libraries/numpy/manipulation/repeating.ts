import { allAxes, readElement } from '../../../engine';
import { apply } from '../../../ops/basics';
import { holdsAnywhere } from '../../../ops/reductions';
import { repeatBy, repeatEach, tile as tileTensor } from '../../../ops/repeat';
import { unsqueeze } from '../../../ops/views';
import { valueError } from '../../../python/core/errors';
import { anything, int, optional } from '../../../python/core/params';
import { checkLength, define, integersOrBools, tensorLike } from '../core/define';
import { isSequence, tooDeep } from '../core/from-python';
import { viewOfNew } from '../core/results';
import { newArray } from '../core/values';
import { copyOf, toTensorUnder } from '../creation/conversion';
import { oneLane } from './arguments';

export const tile = define('numpy.tile', {
  doc: 'A new array of whole copies side by side, with a count for each axis.',
  params: { A: tensorLike, reps: integersOrBools },
  run({ A, reps }) {
    const source = unsqueeze(A, allAxes(reps.length - A.rank));
    if (reps.every((count) => count === 1)) return copyOf(source);
    const counts = [...allAxes(A.rank - reps.length).fill(1), ...reps.map(checkLength)];
    return viewOfNew(tileTensor(source, counts));
  },
});

export const repeat = define('numpy.repeat', {
  doc: 'Repeats each position along an axis, or each cell, a number of times in a row.',
  params: { a: tensorLike, repeats: anything, axis: optional(int) },
  run({ a, repeats, axis: wanted }) {
    const counts = toTensorUnder('safe', repeats, 'int64');
    if (counts.rank > 1) throw isSequence(repeats) ? tooDeep(1) : valueError('object too deep for desired array');
    const [source, axis] = oneLane(a, wanted);
    const length = source.shape[axis];
    if (counts.size === 1) {
      const count = Number(readElement(counts));
      return newArray(repeatEach(source, length === 0 ? 0 : checkLength(count), axis));
    }
    if (counts.size !== length) {
      throw valueError(`operands could not be broadcast together with shape (${length},) (${counts.size},)`);
    }
    if (holdsAnywhere(() => apply('less', counts, 0))) throw valueError('repeats may not contain negative values.');
    return newArray(repeatBy(source, counts, axis));
  },
});
