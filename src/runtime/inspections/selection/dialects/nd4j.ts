import { allAxes, ravel } from '../../../../engine/layout/layout';
import { boundsOf, integerText, positionsText } from '../brackets';
import { numberText, type Operator } from '../conditions';
import { axisInView, coreShape, isWhole, type Pick, viewShape } from '../factors';
import type { Dialect } from './dialect';

const METHODS: Record<Operator, string> = { '<': 'lt', '>': 'gt', '<=': 'lte', '>=': 'gte', '==': 'eq', '!=': 'neq' };

/** The bounds of an interval are neither left out nor counted from the end. */
function indexText(pick: Pick): string {
  const { step, isInteger } = pick;
  if (isInteger) return `point(${integerText(pick)})`;
  if (!step) return `indices(${positionsText(pick)})`;
  const [start, end] = boundsOf(pick);
  return isWhole(pick) ? 'all()' : `interval(${[start, ...(step > 1 ? [step] : []), end].join(', ')})`;
}

/** Several `indices` are crossed with each other. */
function get(data: string, picks: readonly Pick[]): string {
  const needed = picks.slice(0, picks.findLastIndex((pick) => !isWhole(pick)) + 1);
  return needed.length === 0
    ? data
    : `${data}.get(${needed.map((pick) => `NDArrayIndex.${indexText(pick)}`).join(', ')})`;
}

const not = (mask: string): string => `Transforms.not_(${mask})`;

export const nd4j = (): Dialect => ({
  sliceMemory: () => 'view',
  slice: get,
  lists: get,
  pairedAxes: (_, rank) => allAxes(rank),
  paired: (data, factors, cells) =>
    `${data}.ravel().get(NDArrayIndex.indices(${cells.map((cell) => ravel(cell, coreShape(factors))).join(', ')}))`,
  masked: (data, { picks, core }, mask) =>
    `Masking.applyMask(${get(data, picks)}, ${mask}, ${axisInView(picks, core[0])})`,
  diagonal(data, { picks }, { offset, isMirrored }) {
    const [rows, columns, ...others] = viewShape(picks);
    const isMain = offset === 0 && !isMirrored && rows === columns && others.length === 0;
    return isMain ? { code: `Nd4j.diag(${get(data, picks)})`, memory: 'copy' } : undefined;
  },
  condition(data, condition) {
    if ('value' in condition) return `${data}.${METHODS[condition.test]}(${numberText(condition.value)})`;
    const masks: Partial<Record<string, string>> = { true: data, nan: `${data}.isNaN()`, inf: `${data}.isInfinite()` };
    const mask = masks[condition.test];
    return mask && condition.isNegated ? not(mask) : mask;
  },
  not,
  aroundLists: ['Nd4j.createFromArray(', ')'],
  filledMask: (shape, value) => `Nd4j.${value ? 'ones' : 'zeros'}(DataType.BOOL, ${shape.join(', ')})`,
  setInMask: (mask, picks, value) => `${get(mask, picks)}.assign(${Number(value)})`,
});
