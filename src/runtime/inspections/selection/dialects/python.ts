// What NumPy, PyTorch and TensorFlow share, being written with Python's brackets and operators.
import { subscript } from '../brackets';
import { type Condition, numberText } from '../conditions';
import { axisInView, type Pick, viewShape, wholePick } from '../factors';
import { boolText, type Dialect, listedAxes, listText } from './dialect';

/** `check` writes the call that tests for a NaN, an infinity or neither. */
export function conditionText(data: string, condition: Condition, check: (test: string) => string): string {
  if ('value' in condition) return `${data} ${condition.test} ${numberText(condition.value)}`;
  const { test, isNegated } = condition;
  if (test === 'even' || test === 'odd') return `${data} % 2 == ${Number(test === 'odd')}`;
  return `${isNegated ? '~' : ''}${test === 'true' ? data : check(test)}`;
}

/** The slice that leaves the axes of the lists whole, and for each list its axis in that slice. */
export function beforeLists(data: string, picks: readonly Pick[]): { view: string; lists: [number, Pick][] } {
  const sliced = picks.map((pick) => (pick.step ? pick : wholePick(pick.length)));
  return {
    view: subscript(data, sliced),
    lists: listedAxes(picks).map((axis) => [axisInView(picks, axis), picks[axis]]),
  };
}

/** One list goes in the brackets with the slices. Several would be paired there, so each gets brackets of its own. */
export function listsInBrackets(data: string, picks: readonly Pick[], write: (pick: Pick) => string): string {
  const [only, ...others] = listedAxes(picks);
  if (others.length === 0) return subscript(data, picks, new Map([[only, write(picks[only])]]));
  const { view, lists } = beforeLists(data, picks);
  const whole = viewShape(picks).map(wholePick);
  return lists.reduce((text, [axis, pick]) => subscript(text, whole, new Map([[axis, write(pick)]])), view);
}

/** The arguments of `diagonal`, which NumPy and PyTorch name differently. */
export function diagonalArguments(offset: number, [first, second]: readonly number[], keyword: string): string {
  const axes = first === 0 && second === 1 ? [] : [`${keyword}1=${first}`, `${keyword}2=${second}`];
  return [...(offset === 0 ? [] : [offset]), ...axes].join(', ');
}

export const WITH_BRACKETS = {
  slice: subscript,
  paired: (data, { picks, core }, cells) =>
    subscript(data, picks, new Map(core.map((axis, place) => [axis, listText(cells.map((cell) => cell[place]))]))),
  masked: (data, { picks, core }, mask) =>
    subscript(data, picks, new Map(core.map((axis, place) => [axis, place === 0 ? mask : null]))),
  not: (mask) => `~${mask}`,
  setInMask: (mask, picks, value) => `${subscript(mask, picks)} = ${boolText(value)}`,
} satisfies Partial<Dialect>;
