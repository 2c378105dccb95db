// A mask of 0 and -∞, or of 0 and a fill, that a step adds to scores. No library notes one, since to it this is any sum.
import type { Operation } from '../../engine/operation';
import type { Tensor } from '../../engine/tensor';
import { argumentsOf, versionRead } from '../../trace/lineage/operations';
import type { Step } from '../../trace/record';
import { blockingValueOf } from './mask-kind';
import { layMask } from './notes';
import { findAlike, type Subject } from './subject';

const MOST_SUMS = 20;

/** A term may have been converted to the dtype of the other first. */
function subjectRead(subjects: readonly Subject[], operation: Operation, tensor: Tensor): Subject | undefined {
  const { creation } = tensor.storage;
  const source = argumentsOf(creation, 'copy')?.source;
  return (
    findAlike(subjects, { tensor, version: versionRead(operation, tensor) }) ??
    (creation && source && findAlike(subjects, { tensor: source, version: versionRead(creation, source) }))
  );
}

/** Lays it over the scores, as a mask of bools would be. */
export function layAddedMasks(subjects: Subject[], step: Step): void {
  const sums = step.operations.filter((operation) => argumentsOf(operation, 'map')?.operator === 'add');
  for (const sum of sums.slice(0, MOST_SUMS)) {
    const terms = (argumentsOf(sum, 'map')?.inputs ?? []).flatMap((term) => subjectRead(subjects, sum, term) ?? []);
    if (terms.length < 2 || terms.some(({ snapshot }) => snapshot.tensor.rank === 0)) continue;
    const values = terms.map(({ snapshot }) => blockingValueOf(snapshot));
    // Two masks that are added make a mask.
    if (values.filter((value) => value !== undefined).length !== 1) continue;
    const [mask, data] = (values[0] === undefined ? terms.toReversed() : terms).map(({ snapshot }) => snapshot);
    layMask(subjects, { mask, aligned: mask, data, meaning: 'hides', added: values[0] ?? values[1] }, step);
  }
}
