// What masks did to some scores on their way to a softmax.

import { allAxes, isFloat, type Tensor } from '../../../engine';
import type { Operation } from '../../../engine/operation';
import { apply } from '../../../ops/basics';
import { anyTrue } from '../../../ops/reductions';
import { argumentsOf } from '../../../trace/lineage/operations';
import { valuesOf } from '../../values';
import { allAlong, distinct, levelsOf, nonzero, not, variesAlong, without } from './cells';
import { comesFromBooleans, type Hider, isArithmetic, isMask, isPadding } from './mask';
import {
  chainOf,
  constantIn,
  DEEPEST,
  type Formula,
  formulaOf,
  inputOf,
  inputsBy,
  isUniform,
  makerOf,
  rootTerm,
  type Term,
  uncopied,
} from './terms';

/** A score that is lowered this far gets a weight below 1e-30. */
export const BLOCKING = Math.log(1e-30);
/** No real score is this low. */
export const SURELY_A_FILL = -1e4;
/** A fill nearer to 0 than this is 0 itself, or `1e-9` written for `-1e9`. */
const TINY = 1e-3;
/** Scores that were typed in are searched for -inf up to this size. Larger ones were drawn or loaded. */
const LARGEST_TYPED = 4096;

/** One mask acting on scores. */
export interface Masking extends Hider {
  readonly how: 'fill' | 'sum' | 'product';
  /** What the mask acted on. */
  readonly data: Term;
  /** What the hidden scores became, or were changed by. */
  readonly value: number;
  /** What the scores were multiplied by afterwards. */
  readonly scale: number;
  readonly blocks: boolean;
  /** What brought the scores that it had blocked back into range. */
  readonly liftedBy?: Operation;
}

interface Reading {
  readonly scale: number;
  readonly depth: number;
  /** A fill that is no part of the program: PyTorch's attention zeroes the scores of empty rows for itself. */
  isOwnFill(condition: Term): boolean;
}

const scaledBy = (reading: Reading, factor: number): Reading => ({ ...reading, scale: reading.scale * factor });

/** A constant, or the other side of the `where` with a constant added. */
function fillIn(side: Term, other: Term): number | undefined {
  const [base, shift] = inputsBy(side, 'add') ?? [];
  return constantIn(side) ?? (base?.tensor === other.tensor ? constantIn(shift) : undefined);
}

function filled({ operation, inputs: [mask, whenTrue, whenFalse] }: Formula, reading: Reading): Masking[] {
  if (reading.isOwnFill(mask)) return maskingsOf(whenFalse, reading);
  const { scale } = reading;
  const [first, second] = [fillIn(whenTrue, whenFalse), fillIn(whenFalse, whenTrue)];
  const trueHides = first !== undefined && (second === undefined || first * scale <= second * scale);
  const [value, data] = trueHides ? [first, whenFalse] : [second, whenTrue];
  if (value === undefined) return [];
  const chosen = nonzero(valuesOf(mask));
  const hidden = mask.lift(trueHides ? chosen : not(chosen));
  const blocks = value * scale <= BLOCKING;
  const earlier = maskingsOf(data, reading).map((each) =>
    blocks ? each : { ...each, hidden: without(each.hidden, hidden) },
  );
  return [...earlier, { how: 'fill', operation, mask, data, hidden, value, scale, blocks }];
}

function multiplied({ operation, operator, inputs }: Formula, reading: Reading): Masking[] {
  const orders = operator === 'divide' ? [inputs] : [inputs, inputs.toReversed()];
  for (const [data, factor] of orders) {
    const value = constantIn(factor);
    // A whole tensor of ones is no scale: beside a mask it stands for the scores, as in a first experiment.
    const areScores = value === 1 && operator === 'multiply' && distinct(factor.tensor).size > 1 && isMask(data);
    if (value !== undefined && !areScores)
      return maskingsOf(data, scaledBy(reading, operator === 'divide' ? 1 / value : value));
  }
  const [data, mask] = (operator === 'multiply' && orders.find(([, factor]) => isMask(factor))) || [];
  // A temperature for each head leaves what is blocked far down.
  if (!data || !mask)
    return distinct(inputs[1].tensor).size < distinct(inputs[0].tensor).size
      ? maskingsOf(inputs[0], reading).filter(({ value }) => value <= SURELY_A_FILL)
      : [];
  const hidden = mask.lift(not(nonzero(valuesOf(mask))));
  const own = { how: 'product', operation, mask, data, hidden, value: 0, scale: reading.scale, blocks: false } as const;
  return [...maskingsOf(data, reading), own];
}

/** The maximum that is subtracted for safety, which changes no weight. */
function isShift(term: Term): boolean {
  const [, chosen = term] = inputsBy(term, 'where') ?? [];
  return [term, chosen].some((each) => makerOf(uncopied(each))?.primitive === 'reduce');
}

/** An addend of zeros and one other value: large and negative, or else 1 or so small that it can only be a slip. */
function added(operation: Operation, mask: Term, data: Term, sign: number, scale: number): Masking | undefined {
  const isSum = inputsBy(mask, 'add', 'subtract')?.every((input) => !isUniform(input));
  if (isSum || mask.tensor.rank === 0 || constantIn(mask) === 0) return undefined;
  const values = distinct(valuesOf(mask));
  const levels = levelsOf(values);
  const [level, ...others] = new Set(levels?.filter((each) => each !== 0));
  if (!levels || level === undefined || others.length > 0) return undefined;
  const value = level * sign;
  const blocks = value * scale <= BLOCKING;
  const isFeeble = levels.includes(0) && (Math.abs(value) === 1 || Math.abs(value) < TINY);
  // Scores may all be -1000, but a mask that hides everything has a history, or a value that no score has.
  const isPlausible = levels.includes(0) || value <= SURELY_A_FILL || comesFromBooleans(mask);
  if (!(blocks || isFeeble) || !isPlausible || isArithmetic(mask)) return undefined;
  const hidden = mask.lift(value * scale < 0 ? nonzero(values) : not(nonzero(values)));
  return { how: 'sum', operation, mask, data, hidden, value, scale, blocks };
}

function summed({ operation, operator, inputs }: Formula, reading: Reading): Masking[] {
  const signs = [1, operator === 'subtract' ? -1 : 1];
  if (isShift(inputs[1])) return maskingsOf(inputs[0], reading);
  const masks = inputs.map((addend, side) => added(operation, addend, inputs[1 - side], signs[side], reading.scale));
  return inputs.flatMap((addend, side) => {
    const [own, opposite, other] = [masks[side], masks[1 - side], inputs[1 - side]];
    if (own) return own.blocks || !opposite?.blocks ? [own] : [];
    if (isUniform(addend)) return [];
    // In `scores + bias * mask` the mask acts on the bias, and was never meant to hide a score.
    const isAllThereIs = opposite !== undefined || isUniform(other);
    const found = maskingsOf(addend, scaledBy(reading, signs[side]));
    return found.filter(({ blocks, how }) => blocks || how === 'sum' || isAllThereIs);
  });
}

/** Zeros that were written over the ends of rows, as `s[i, n:] = 0` does. A whole column of them is a reference class. */
function zeroedEnds(scores: Term, operation: Operation, value: number, scale: number): Masking[] {
  const { tensor } = scores;
  if (tensor.rank < 2 || operation.result.rank === 0 || tensor.storage.creation?.primitive === 'fill') return [];
  const cells = apply('equal', valuesOf(scores), value);
  const others = allAxes(tensor.rank - 1);
  if (!variesAlong(cells, ...others) || !isPadding(cells) || anyTrue(allAlong(cells, tensor.rank - 1))) return [];
  const hidden = scores.lift(cells);
  return [{ how: 'fill', operation, mask: scores, data: scores, hidden, value, scale, blocks: false }];
}

/** Scores that were typed in, joined, or written piece by piece show their masks only in their values. */
function written(scores: Term, { scale }: Reading): Masking[] {
  const operation = makerOf(scores);
  const isTyped = operation?.primitive === 'literal' && scores.tensor.size <= LARGEST_TYPED;
  if (!operation || !(scores.version > 0 || isTyped) || !isFloat(scores.tensor.dtype) || scale <= 0) return [];
  const source = argumentsOf(operation, 'assign')?.source ?? argumentsOf(operation, 'scatter')?.values;
  const last = source && constantIn(rootTerm(inputOf(operation, source)));
  const value =
    last !== undefined && last * scale <= BLOCKING && last <= SURELY_A_FILL ? last : Number.NEGATIVE_INFINITY;
  const values = distinct(valuesOf(scores));
  const cells = apply('lessEqual', values, value);
  if (!anyTrue(cells))
    return last !== undefined && Math.abs(last) < TINY ? zeroedEnds(scores, operation, last, scale) : [];
  return [
    { how: 'fill', operation, mask: scores, data: scores, hidden: scores.lift(cells), value, scale, blocks: true },
  ];
}

/** A floor or a `tanh` makes ordinary scores of those that were blocked. */
function lifted({ operation, inputs: [scores] }: Formula, reading: Reading): Masking[] {
  return maskingsOf(scores, { ...reading, scale: 1 })
    .filter(({ blocks, value }) => blocks && value <= SURELY_A_FILL)
    .map((masking) => ({ ...masking, blocks: false, liftedBy: operation }));
}

function bounded(formula: Formula, reading: Reading): Masking[] {
  const [scores, bound] = [formula.inputs[0], constantIn(formula.inputs[1])];
  if (bound === undefined) return [];
  return formula.operator === 'maximum' && bound > BLOCKING ? lifted(formula, reading) : maskingsOf(scores, reading);
}

/** In the order that they acted. */
export function maskingsOf(scores: Term, outer: Reading): Masking[] {
  if (outer.depth > DEEPEST || !outer.scale) return [];
  const reading = { ...outer, depth: outer.depth + 1 };
  const formula = formulaOf(scores);
  if (!formula) return written(scores, reading);
  const [first] = formula.inputs;
  switch (formula.operator) {
    case 'copy':
      return maskingsOf(first, reading);
    case 'negative':
      return maskingsOf(first, scaledBy(reading, -1));
    case 'maximum':
    case 'minimum':
      return bounded(formula, reading);
    case 'tanh':
      return lifted(formula, reading);
    case 'where':
      return filled(formula, reading);
    case 'multiply':
    case 'divide':
      return multiplied(formula, reading);
    case 'add':
    case 'subtract':
      return summed(formula, reading);
    default:
      return [];
  }
}

/** The right side of the matrix product that made the scores, laid out as (..., feature, key). */
export function keysBehind(maskings: readonly Masking[]): Tensor | undefined {
  for (const link of maskings.flatMap(({ data }) => chainOf(data))) {
    const operation = makerOf(link);
    const right = argumentsOf(operation, 'matmul')?.right;
    if (operation && right && right.shape.at(-1) === link.tensor.shape.at(-1))
      return valuesOf(inputOf(operation, right));
  }
  return undefined;
}
