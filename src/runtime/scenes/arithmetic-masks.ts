// Masks that act by arithmetic: zeros and -∞ that are added, or bools that multiply. No library notes these as masks.
import type { Operation } from '../../engine/operation';
import type { Tensor } from '../../engine/tensor';
import { argumentsOf, versionRead } from '../../trace/lineage/operations';
import type { Step } from '../../trace/record';
import { blockingValueOf } from './mask-kind';
import { layMask, type Masking } from './notes';
import { findAlike, type Subject } from './subject';

const MOST_OPERATIONS = 20;

/** A term may have been converted to the dtype of the other first. */
function subjectRead(subjects: readonly Subject[], operation: Operation, tensor: Tensor): Subject | undefined {
  const { creation } = tensor.storage;
  const source = argumentsOf(creation, 'copy')?.source;
  return (
    findAlike(subjects, { tensor, version: versionRead(operation, tensor) }) ??
    (creation && source && findAlike(subjects, { tensor: source, version: versionRead(creation, source) }))
  );
}

type Effect = Pick<Masking, 'meaning' | 'added'>;

function effectOf({ snapshot }: Subject, operator: string): Effect | undefined {
  if (operator === 'multiply') return snapshot.tensor.dtype === 'bool' ? { meaning: 'keeps' } : undefined;
  const added = blockingValueOf(snapshot);
  return added === undefined ? undefined : { meaning: 'hides', added };
}

/** Lays each over the data that it acts on. */
export function layArithmeticMasks(subjects: Subject[], step: Step): void {
  const candidates = step.operations.flatMap((operation) => {
    const args = argumentsOf(operation, 'map');
    return args?.operator === 'add' || args?.operator === 'multiply' ? [{ operation, ...args }] : [];
  });
  for (const { operation, operator, inputs } of candidates.slice(0, MOST_OPERATIONS)) {
    const terms = inputs.flatMap((term) => subjectRead(subjects, operation, term) ?? []);
    if (terms.length < 2 || terms.some(({ snapshot }) => snapshot.tensor.rank === 0)) continue;
    const [first, second] = terms.map((term) => effectOf(term, operator));
    // Two masks make a mask.
    const effect = first && second ? undefined : (first ?? second);
    const [mask, data] = (first ? terms : terms.toReversed()).map(({ snapshot }) => snapshot);
    if (effect) layMask(subjects, { mask, aligned: mask, data, ...effect }, step);
  }
}
