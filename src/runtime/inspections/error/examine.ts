// From the failure that ended a run to a verdict on it.
import type { Evidence } from '../../../hints/hint';
import type { Span } from '../../../python/syntax/source';
import type { Step } from '../../../trace/record';
import type { Failure } from '../../program';
import { Attempt } from './attempt';
import { failedStepAt } from './failed-step';
import { attentionHeads, attentionMask } from './kinds/attention';
import { einopsPattern, missingAxis, permutation } from './kinds/axes';
import { separateTensors, wrongBrackets } from './kinds/brackets';
import { broadcasting } from './kinds/broadcasting';
import { mixedTypes, needsFloat, overflowingFill } from './kinds/dtypes';
import { einsum } from './kinds/einsum';
import { gatherShape, updatesShape } from './kinds/gathering';
import {
  backwardStep,
  caretForPower,
  invertedNumbers,
  tensorAsBound,
  transposeOfMany,
  valuesAndIndices,
} from './kinds/habits';
import { indexShapes, maskShape, tooManyIndices } from './kinds/indexing';
import { joining } from './kinds/joining';
import { negativeStride, reshaping, unmergeable } from './kinds/layout';
import { cellwiseTarget, classTarget } from './kinds/losses';
import { notFitting } from './kinds/misfits';
import { channels, linearInput, normalisedShape } from './kinds/networks';
import { matrixProduct, productRank } from './kinds/products';
import { raggedRows } from './kinds/ragged';
import { outOfRange } from './kinds/range';
import { recurrent } from './kinds/recurrent';
import { arrayInSlice, floatBound, floatIndex, floatLength, maskType, subtractedMask } from './kinds/selector-types';
import { truthOfMask } from './kinds/truth';
import { unpacking } from './kinds/unpacking';
import { foreignKeyword, foreignWord } from './kinds/words';
import type { Examiner, Verdict } from './verdict';

/** Those that know one call come before those that know a rule of many. */
const EXAMINERS: readonly Examiner[] = [
  ...[separateTensors, einopsPattern, unmergeable, negativeStride, overflowingFill, reshaping, permutation],
  ...[floatLength, backwardStep, invertedNumbers, caretForPower, tensorAsBound, valuesAndIndices],
  ...[maskShape, tooManyIndices, indexShapes, gatherShape, updatesShape, outOfRange],
  ...[attentionMask, attentionHeads, productRank, matrixProduct, einsum],
  ...[linearInput, channels, normalisedShape, recurrent, classTarget, cellwiseTarget, joining],
  ...[
    missingAxis,
    notFitting,
    broadcasting,
    floatIndex,
    floatBound,
    maskType,
    subtractedMask,
    arrayInSlice,
    mixedTypes,
    needsFloat,
  ],
];

/** These say nothing about the program's tensors, whatever else is wrong with them. */
const UNRELATED = ['UnsupportedError', 'InternalError', 'TimeoutError', 'KeyboardInterrupt', 'MemoryError'];

/** Nor does a call that was refused before its tensors were looked at. Only its spelling can be at fault. */
const MISUSE =
  /unexpected keyword|multiple values|positional argument|takes exactly|invalid combination|unsupported operand/;

const MISSPELLINGS: readonly Examiner[] = [
  separateTensors,
  transposeOfMany,
  foreignKeyword,
  floatLength,
  valuesAndIndices,
];

/** These need no step, since the text shows the fault. */
const READERS = [truthOfMask, unpacking, wrongBrackets, raggedRows];

export interface Case {
  readonly verdict: Verdict;
  /** What failed, and its step if it is one. */
  readonly span: Span;
  readonly step: Step | undefined;
}

export function examine(failure: Failure, evidence: Evidence): Case | undefined {
  const { site, type } = failure;
  if (!site || UNRELATED.includes(type)) return undefined;
  const lacksAttribute = type === 'AttributeError';
  for (const read of lacksAttribute ? [foreignWord] : [foreignWord, ...READERS]) {
    const verdict = read(failure, evidence);
    if (verdict) return { verdict, span: site, step: undefined };
  }
  if (lacksAttribute) return undefined;
  const step = failedStepAt(evidence.recorder, site);
  if (!step?.given) return undefined;
  const attempt = new Attempt(step, step.given, failure, evidence);
  for (const examiner of MISUSE.test(failure.message) ? MISSPELLINGS : EXAMINERS) {
    const verdict = examiner(attempt);
    if (verdict) return { verdict, span: step.node.span, step };
  }
  return undefined;
}
