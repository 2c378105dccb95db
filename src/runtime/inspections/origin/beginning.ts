// From the trail of a NaN or an infinity to what is said about its first operation.
import type { Operation } from '../../../engine/operation';
import { calledName } from '../../../hints/steps';
import type { Beginning } from '../../../pictures/diagnosis';
import { code, type Phrase, phrase } from '../../../pictures/phrase';
import { complete } from '../../../trace/lineage/search';
import type { Composite, Step } from '../../../trace/record';
import type { Workbench } from '../../notebook/inspections';
import { isBackwardPass } from '../../scenes/leaf-gradients';
import { quoteStep, stepThatRan } from '../visits';
import { type Event, numberText, reasonFor } from './reason';
import { type Cells, isInfinite, oneAddress, searchTrail, type Trail, valueSources, valuesAt } from './search';
import { type Stage, stageOf, visitOnStage } from './staging';

const DROPPED: Phrase = ['Its earlier history was dropped to stay within 512 MB, so where it started is not known.'];
const UNRECORDED: Phrase = ['No step of the program made it, so there is nothing to go to.'];

export interface Start {
  readonly beginning: Beginning;
  readonly step?: Step;
  /** For a NaN that came of infinities, the cells that went into it. */
  readonly sources?: readonly Cells[];
}

/** A step may spoil many cells, and the numbers that are quoted must be those behind the one that is pinned. */
function firstEvent(trail: Trail, stage: Stage | undefined): { event: Event; sources: Cells[] } {
  const cellsOf = ({ result: tensor, version }: Operation, address: number): Cells => ({
    tensor,
    version,
    addresses: oneAddress(tensor, address),
  });
  const { passed } = stage ? complete(searchTrail([cellsOf(stage.operation, stage.address)], trail.test)) : trail;
  const [operation, addresses] = [...passed][passed.size - 1];
  const [address] = addresses.toArray();
  const made = cellsOf(operation, address);
  const sources = valueSources(operation, made.addresses) ?? [];
  const inputs = sources.map((cells) => {
    const valueAt = valuesAt(cells);
    return valueAt
      ? cells.addresses
          .toArray()
          .sort((one, other) => one - other)
          .map(valueAt)
      : [];
  });
  return { event: { operation, inputs, value: valuesAt(made)?.(address) ?? Number.NaN }, sources };
}

/** What the primitive's numbers mean in the call that the user wrote. */
function meaningIn(step: Step, part: Composite | undefined, { inputs }: Event): Phrase {
  const [first, second] = inputs.flat();
  const name = calledName(step) ?? '';
  if (isBackwardPass(step)) return [' That is in the backward pass. The gradient button below names the operation.'];
  if (part?.name === 'subtract the maximum')
    return [
      ` Softmax subtracts the largest score of a row from each${first < 0 ? ', and every score of this row is -∞' : ''}.`,
    ];
  if (first !== 0 || second !== 0) return [];
  if (part?.name === 'divide by the count' || /mean$|^average$/.test(name)) return [' It is a mean of no values.'];
  return /^(std|var)$/.test(name) ? [' There are too few values to have a spread.'] : [];
}

function givenBy(step: Step, { operation, value }: Event): Phrase {
  const text = numberText(value, operation.result.dtype);
  if (/load|from(file|buffer|txt)/.test(calledName(step) ?? ''))
    return phrase`The ${text} was already in the data that was loaded.`;
  if (operation.lineage?.imports().length)
    return phrase`The ${text} came in as a Python number, which was worked out from other cells.`;
  return phrase`The ${text} was not computed: it is a constant of this step.`;
}

/** `what` is the subject of the sentence. */
export function startOf(workbench: Workbench, trail: Trail, what: Phrase): Start {
  const oldest = [...trail.passed.keys()].findLast(({ lineage }) => lineage);
  const step = oldest && stepThatRan(workbench, oldest);
  if (!step)
    return {
      beginning: { words: phrase`${what} cannot be followed back`, reason: trail.isComplete ? UNRECORDED : DROPPED },
    };
  const stage = stageOf(step, oldest, trail);
  const visit = visitOnStage(workbench, step, stage);
  if (!trail.isComplete)
    return { beginning: { words: phrase`${what} goes back at least to ${quoteStep(step)}`, reason: DROPPED, visit } };
  const { event, sources } = firstEvent(trail, stage);
  const computed = reasonFor(event);
  const inCell = visit.pin?.position.length ? phrase`, in cell ${code(`[${visit.pin.position.join(', ')}]`)}` : [];
  const reason = computed ? [...computed, ...meaningIn(step, stage?.part, event)] : givenBy(step, event);
  return {
    beginning: { words: phrase`${what} starts at ${quoteStep(step)}${inCell}`, reason, visit },
    step,
    sources: Number.isNaN(event.value) && event.inputs.flat().some(isInfinite) ? sources : undefined,
  };
}
