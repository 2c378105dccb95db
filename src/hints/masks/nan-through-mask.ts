// Zero times an infinity or a NaN is NaN, so neither a mask's 0 nor a weight of 0 can hide one.
import { isFloat, type Tensor } from '../../engine';
import type { Operation } from '../../engine/operation';
import type { Snapshot } from '../../engine/tensor';
import { apply } from '../../ops/basics';
import { countTrue } from '../../ops/reductions';
import { transposedMatrices } from '../../ops/views';
import { code, phrase } from '../../pictures/phrase';
import { countText, exactText } from '../../pictures/text';
import { argumentsOf } from '../../trace/lineage/operations';
import type { Step } from '../../trace/record';
import type { Detector, Evidence, Finding, Hint } from '../hint';
import { labelOf, quote, resultName } from '../names';
import { siteOf } from '../steps';
import { firstTrue, SAMPLE_SIZE, valuesOf } from '../values';
import { isCleared } from './analysis/afterwards';
import {
  allAlong,
  anyAlong,
  both,
  either,
  isSurelyFinite,
  levelsOf,
  mayHoldNaN,
  nonzero,
  not,
  valueAt,
  without,
} from './analysis/cells';
import { isMask, stepThatRan } from './analysis/mask';
import { keysBehind } from './analysis/maskings';
import { endingBehind, firstFound, softmaxesIn } from './analysis/softmax';
import { applierIn, causeAt, picture } from './analysis/telling';
import {
  carry,
  constantIn,
  formulaOf,
  inputOf,
  makerOf,
  resultOf,
  rootTerm,
  type Term,
  uncopied,
} from './analysis/terms';
import { operandFor, writtenAs } from './analysis/written';
import { choosing } from './fixes/meanings';

type Look = (step: Step, operation: Operation, evidence: Evidence, earlier: readonly Hint[]) => Finding | undefined;

const isProduct = (operation: Operation): boolean =>
  argumentsOf(operation, 'map')?.operator === 'multiply' &&
  operation.result.rank > 0 &&
  isFloat(operation.result.dtype);

const multiplies = (operation: Operation): boolean => operation.primitive === 'matmul' || isProduct(operation);

const nonFinite = (values: Tensor): Tensor => not(apply('isfinite', values));

/** Whether a NaN in this tensor may have come from a step that already has a hint. */
function isExplained(snapshot: Snapshot, earlier: readonly Hint[]): boolean {
  const hinted = new Set(earlier.flatMap(({ step }) => step.operations));
  const since = [...hinted].reduce((first, { time }) => Math.min(first, time), Number.POSITIVE_INFINITY);
  const sources = new Set([makerOf(snapshot)]);
  for (const operation of sources) {
    if (!operation || operation.time < since) continue;
    if (hinted.has(operation)) return true;
    for (const input of operation.lineage?.inputs ?? []) sources.add(makerOf(input));
    if (operation.version > 0) sources.add(makerOf({ tensor: operation.result, version: operation.version - 1 }));
  }
  return false;
}

/** Times an infinity, even a tensor of nothing but zeros can only have been meant as a mask. */
function masksProduct(mask: Term, data: Term): boolean {
  const factor = constantIn(data);
  if (factor === undefined) return isMask(mask);
  return !Number.isFinite(factor) && mask.tensor.rank > 0 && (isMask(mask) || levelsOf(valuesOf(mask))?.[1] === 0);
}

const spoiledProduct: Look = (step, operation, evidence, earlier) => {
  const snapshot = resultOf(operation);
  if (!applierIn(step)) return undefined;
  const inputs = formulaOf(rootTerm(snapshot))?.inputs ?? [];
  const [mask, data] = [inputs, inputs.toReversed()].find(([one, other]) => one && masksProduct(one, other)) ?? [];
  if (!mask || !data || !mayHoldNaN(valuesOf(snapshot))) return undefined;
  const hidden = mask.lift(not(nonzero(valuesOf(mask))));
  const cells = both(hidden, apply('isnan', valuesOf(snapshot)));
  const cell = firstTrue(cells);
  const written = cell && writtenAs(evidence, { operation, mask, hidden });
  if (!written) return undefined;
  const met = valueAt(valuesOf(data), cell);
  if (Number.isNaN(met) && isExplained(data, earlier)) return undefined;
  if (isCleared(evidence, { step, snapshot, cells, areNaN: true, areRows: false })) return undefined;
  const value = code(Number.isNaN(met) ? 'NaN' : exactText(met, 'float64'));
  const isByNumber = constantIn(data) !== undefined;
  const source = isByNumber ? undefined : operandFor(step, data);
  const count = countText(countTrue(cells), 'cell');
  const effect = isByNumber
    ? phrase`${count} where ${quote(written.node)} is 0 became NaN instead of staying 0`
    : phrase`multiplying by ${quote(written.node)} left NaN in ${count} that it was to clear`;
  return {
    span: siteOf(step),
    message: phrase`0 times ${value} is NaN, so ${effect}.`,
    advice: phrase`Choose with ${code('where')} instead of multiplying.`,
    causes:
      source &&
      causeAt(stepThatRan(evidence, makerOf(data)), step, phrase`This leaves ${value} in ${quote(source.node)}.`),
    illustrate: () => [
      ...(source ? [picture(labelOf(source.node), source.snapshot, { label: 'not finite', cells })] : []),
      picture(labelOf(written.node), written.snapshot, { label: 'zero', cells: hidden }),
      picture(resultName(step), snapshot, { label: 'spoiled', cells }),
    ],
    rewrites: () => choosing(evidence, written, isByNumber),
  };
};

const spoiledAttention: Look = (step, operation, evidence, earlier) => {
  const { left, right } = argumentsOf(operation, 'matmul') ?? {};
  const ending = left && endingBehind(rootTerm(inputOf(operation, left)));
  const output = resultOf(operation);
  if (!ending || !right || !mayHoldNaN(valuesOf(output))) return undefined;
  const maker = stepThatRan(evidence, ending);
  const softmax = maker && softmaxesIn(maker).find((each) => each.ending === ending);
  if (!softmax?.blocked || softmax.weights.tensor.size !== left.size) return undefined;
  const values = inputOf(operation, right);
  const keys = keysBehind(softmax.maskings);
  // The rest takes several passes over all the scores.
  if (isSurelyFinite(valuesOf(values)) && (!keys || isSurelyFinite(keys))) return undefined;
  const last = left.rank - 1;
  const blocked = carry(softmax.blocked, softmax.weights.tensor, left);
  const badValues = anyAlong(nonFinite(valuesOf(values)), right.rank - 1);
  const inValues = transposedMatrices(badValues);
  const bad = keys?.rank === right.rank ? either(inValues, anyAlong(nonFinite(keys), keys.rank - 2)) : inValues;
  const hasOtherCause = either(anyAlong(without(bad, blocked), last), allAlong(blocked, last));
  const rows = without(anyAlong(apply('isnan', valuesOf(output)), output.tensor.rank - 1), hasOtherCause);
  const cell = firstTrue(both(both(bad, blocked), rows));
  if (!cell || isExplained(values, earlier)) return undefined;
  const [query, key] = cell.slice(-2);
  const isInValue = valueAt(inValues, cell) !== 0;
  const source = isInValue ? operandFor(step, values) : undefined;
  const writer = source && stepThatRan(evidence, makerOf(uncopied(rootTerm(values))));
  return {
    span: siteOf(step),
    message: phrase`Key ${key} is hidden from query ${query}, but ${isInValue ? 'its value' : 'it'} is not finite, and masking does not cancel that. The output has NaN in ${countText(countTrue(rows), 'row')} that cannot see it.`,
    advice: phrase`Replace what the hidden positions hold with zeros before the attention, by ${code('where')} and not by multiplying.`,
    causes: source && causeAt(writer, step, phrase`This leaves ${quote(source.node)} with cells that are not finite.`),
    illustrate: () => [
      picture(source ? labelOf(source.node) : 'values', values, { label: 'not finite', cells: badValues }),
      picture(step.operations.length > 1 ? 'attention output' : resultName(step), output, {
        label: 'spoiled',
        cells: rows,
      }),
    ],
  };
};

export const nanThroughMask: Detector = {
  name: 'nan-through-mask',
  suspects: ({ operations }) => operations.some(multiplies),
  examine: (step, evidence, earlier) =>
    firstFound(step.operations.filter(multiplies), (operation) => {
      // A small result is quicker to search than to find a mask for.
      if (operation.result.size <= SAMPLE_SIZE && !mayHoldNaN(valuesOf(resultOf(operation)))) return undefined;
      return (isProduct(operation) ? spoiledProduct : spoiledAttention)(step, operation, evidence, earlier);
    }),
};
