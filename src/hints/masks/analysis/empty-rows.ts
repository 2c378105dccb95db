// What a softmax made of its empty rows, and whether the program minds.
import type { Tensor } from '../../../engine';
import type { Snapshot } from '../../../engine/tensor';
import { apply } from '../../../ops/basics';
import { anyTrue } from '../../../ops/reductions';
import type { OperationNode } from '../../../python/core/observer';
import { enclosing, type Step } from '../../../trace/record';
import type { Evidence } from '../../hint';
import { allSteps, calledName, notesOf, perEvidence } from '../../steps';
import { firstTrue, valuesOf } from '../../values';
import { isCleared } from './afterwards';
import { allAlong, either, isWithin, valueAt } from './cells';
import type { Softmax } from './softmax';

/** Following rows through a model costs about as much as running it, so a line that has dealt with them is trusted. */
const CLEARINGS_TO_TRUST = 4;

const clearingsByLine = perEvidence(() => new Map<OperationNode, number>());

export function outcomeOf({ weights, axis, isLog }: Softmax, rows: Tensor): 'nan' | 'zeros' | 'spread' {
  const values = valuesOf(weights);
  const row = firstTrue(rows) ?? [];
  const lane = Array.from({ length: values.shape[axis] }, (_, index) => valueAt(values, row.with(axis, index)));
  if (lane.some(Number.isNaN)) return 'nan';
  return !isLog && lane.every((weight) => weight === 0) ? 'zeros' : 'spread';
}

export function areRowsCleared(evidence: Evidence, softmax: Softmax, rows: Tensor, mayBeSlicedAway: boolean): boolean {
  const { step, weights } = softmax;
  const clearings = clearingsByLine(evidence);
  const { node } = enclosing(step, 'step') ?? step;
  const count = clearings.get(node) ?? 0;
  if (count >= CLEARINGS_TO_TRUST) return true;
  const areNaN = outcomeOf(softmax, rows) === 'nan';
  if (!isCleared(evidence, { step, snapshot: weights, cells: rows, areNaN, areRows: true, mayBeSlicedAway }))
    return false;
  clearings.set(node, count + 1);
  return true;
}

function gradientsFrom(step: Step): readonly Snapshot[] {
  if (/^grad(ient)?$/.test(calledName(step) ?? '')) return step.results;
  return notesOf(step, 'gradient').map(({ gradient, seen }) => seen(gradient));
}

const backwardPasses = perEvidence((evidence) => allSteps(evidence).filter((step) => gradientsFrom(step).length > 0));

/** The backward pass that multiplies by the NaN of rows which the program dropped, and gives NaN. */
export function spoiledBackwardPass(evidence: Evidence, softmax: Softmax, rows: Tensor): Step | undefined {
  const { step, weights, ending, blockers, axis } = softmax;
  const pass = backwardPasses(evidence).find(({ serial }) => serial > step.serial);
  if (!pass || outcomeOf(softmax, rows) !== 'nan') return undefined;
  // A fill passes no gradient on, so its rows do harm only if they were multiplied by something before they were dropped.
  const fills = blockers.filter(({ how }) => how === 'fill').map(({ hidden }) => hidden);
  const areFilled = fills.length > 0 && isWithin(rows, allAlong(fills.reduce(either), axis));
  if (areFilled && isCleared(evidence, { step, snapshot: weights, cells: rows, areNaN: true, areRows: true }))
    return undefined;
  const spoiled = [weights, ...(ending.lineage?.inputs ?? [])].map(({ tensor }) => tensor.storage);
  const readsThem = pass.operations.some(({ lineage }) =>
    lineage?.inputs.some(({ tensor }) => spoiled.includes(tensor.storage)),
  );
  return readsThem && gradientsFrom(pass).some((each) => anyTrue(apply('isnan', valuesOf(each)))) ? pass : undefined;
}
