// A mask that changes scores by too little to keep weight from them.
import type { Tensor } from '../../engine';
import { relaid } from '../../engine/tensor';
import { apply, where } from '../../ops/basics';
import { anyTrue, sumAlong } from '../../ops/reductions';
import { code, type Phrase, phrase } from '../../pictures/phrase';
import { shortText } from '../../pictures/text';
import { textOf } from '../../python/syntax/source';
import type { Step } from '../../trace/record';
import type { Evidence, Finding } from '../hint';
import { calledName, siteOf } from '../steps';
import { rangeOf, SAMPLE_SIZE, valuesOf } from '../values';
import { isCleared } from './analysis/afterwards';
import { allAlong, both, either, isWithin, mixedAlong, not, without } from './analysis/cells';
import { comesFromBooleans, isComputedFrom, isOneHot, isPadding, isRandom, stepThatRan } from './analysis/mask';
import type { Masking } from './analysis/maskings';
import { firstFound, type Softmax, softmaxDetector } from './analysis/softmax';
import {
  capitalised,
  causeAt,
  isAttentionCall,
  isDotProductAttention,
  keyNoun,
  siteStep,
  softmaxPictures,
  type ToldMask,
  told,
} from './analysis/telling';
import { constantIn, inputsBy, type Term } from './analysis/terms';
import { blocking } from './fixes/meanings';

/** Less than this share of a row is as good as hidden. */
const NOTICEABLE = 0.001;

/** Adding 0 and 1 does not say which was to hide. The side that would leave a row with nothing was not. */
function asMeant(masking: Masking, { axis, step }: Softmax): Masking {
  if (masking.how !== 'sum' || masking.liftedBy) return masking;
  const other = not(masking.hidden);
  const [empties, otherEmpties] = [masking.hidden, other].map((cells) => anyTrue(allAlong(cells, axis)));
  // PyTorch's layers take True to hide, so there the ones were meant to.
  const isOtherLikelier = isAttentionCall(step) && !isDotProductAttention(step) && masking.value > 0;
  return (empties === otherEmpties ? isOtherLikelier : empties) ? { ...masking, hidden: other } : masking;
}

/** A random draw that was scaled down, as in `logits + 0.1 * randn(n)`. */
function isNoise(evidence: Evidence, term: Term): boolean {
  const factors = inputsBy(term, 'multiply') ?? [];
  return factors.some((factor) => Math.abs(constantIn(factor) ?? 1) < 1) && isRandom(evidence, term);
}

/** A ReLU, dropout, a margin for the true class, or scores or a bias that happen to hold 0 and 1. */
function hasOtherPurpose(evidence: Evidence, masking: Masking, { step }: Softmax): boolean {
  const { mask, data, how, hidden } = masking;
  if (mask === data) return false;
  const isFactor = how === 'product' && data.tensor.size < mask.tensor.size;
  if (isFactor || isComputedFrom(mask, data)) return true;
  // Dropout scales up what it keeps.
  if (how !== 'sum') return (masking.scale > 1 || !told(evidence, masking).written) && isRandom(evidence, mask);
  if (isAttentionCall(step)) return false;
  const isBias = mask.tensor.rank === 1 && !comesFromBooleans(mask) && (mask.tensor.size < 3 || !isPadding(hidden));
  if (isBias || isPadding(hidden)) return isBias;
  return isOneHot(hidden) || isOneHot(not(hidden)) || (!isPadding(not(hidden)) && isNoise(evidence, data));
}

function actionOf({ how, value }: Masking, { name, step }: ToldMask): Phrase {
  if (how === 'product') return phrase`multiplying by ${name} makes a score 0, not ${code('-inf')}`;
  if (how === 'fill') return phrase`filling with ${code(shortText(value, 'float32'))} does not block a score`;
  const amount = shortText(Math.abs(value), 'float32');
  return step && isAttentionCall(step)
    ? phrase`a float mask is added to the scores, and ${name} moves them by only ${amount}`
    : phrase`${name} moves the scores by only ${amount}`;
}

function adviceFor({ liftedBy }: Masking, site: Step): Phrase {
  if (liftedBy) return ['Apply the mask last, just before the softmax.'];
  return isAttentionCall(site)
    ? phrase`Pass booleans, or floats that are 0 to keep and ${code('-inf')} to hide.`
    : phrase`Set the hidden scores to ${code('-inf')} before the softmax.`;
}

/** Of many weights, the first of those that share a mask will do: one head, say. */
function weightsUnder({ weights, isLog }: Softmax, cells: Tensor): Tensor {
  const all = valuesOf(weights);
  const some = all.size > SAMPLE_SIZE ? relaid(all, { ...all, shape: cells.shape }) : all;
  return isLog ? apply('exp', some) : some;
}

function largestShare(weights: Tensor, cells: Tensor, axis: number): string {
  const [, share] = rangeOf(sumAlong(where(cells, weights, 0), [axis]));
  return `${(100 * share).toFixed(share < 0.01 ? 1 : 0)}%`;
}

function leakThrough(masking: Masking, softmax: Softmax, evidence: Evidence): Finding | undefined {
  const { step, axis, blocked, weights: snapshot } = softmax;
  const { hidden } = masking;
  // If either side of an added mask is blocked anyway, that was the side to hide.
  if (blocked && masking.how === 'sum' && isWithin(not(hidden), blocked)) return undefined;
  const inMixedRows = both(hidden, mixedAlong(hidden, axis));
  const open = blocked ? without(inMixedRows, blocked) : inMixedRows;
  if (!anyTrue(open) || hasOtherPurpose(evidence, masking, softmax)) return undefined;
  const weights = weightsUnder(softmax, open);
  if (!anyTrue(both(open, apply('greater', weights, NOTICEABLE)))) return undefined;
  if (isCleared(evidence, { step, snapshot, cells: open, areNaN: false, areRows: false })) return undefined;
  const site = siteStep(evidence, softmax);
  const mask = told(evidence, masking);
  const wouldEmptyRows = anyTrue(allAlong(blocked ? either(hidden, blocked) : hidden, axis));
  const lifter = stepThatRan(evidence, masking.liftedBy);
  const action = lifter
    ? phrase`${code(calledName(lifter) ?? textOf(lifter.node.span))} lifts the scores that the mask had blocked`
    : actionOf(masking, mask);
  return {
    span: siteOf(lifter ?? site),
    message: phrase`${capitalised(action)}, so the hidden ${keyNoun(softmax)}s still get up to ${largestShare(weights, open, axis)} of a row's weight.`,
    advice: adviceFor(masking, site),
    causes: causeAt(mask.step, lifter ?? site, phrase`${capitalised(mask.name)} is applied here.`),
    illustrate: () => softmaxPictures(evidence, softmax, [masking], { label: 'meant to be hidden', cells: open }),
    rewrites: () => (wouldEmptyRows || lifter ? [] : blocking(evidence, masking, mask)),
  };
}

export const maskDoesNotMask = softmaxDetector('mask-does-not-mask', (softmax, evidence) =>
  firstFound(softmax.maskings, (masking) =>
    masking.blocks ? undefined : leakThrough(asMeant(masking, softmax), softmax, evidence),
  ),
);
