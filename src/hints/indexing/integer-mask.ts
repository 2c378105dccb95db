import { isInteger, readElement, sameShape } from '../../engine';
import type { Snapshot } from '../../engine/tensor';
import { code, phrase } from '../../pictures/phrase';
import { exactText } from '../../pictures/text';
import { encloses } from '../../python/syntax/source';
import { asArgument, asOperand } from '../../python/syntax/spelling';
import type { Expression, Subscript } from '../../python/syntax/tree';
import { type Sighting, type Step, stepsOf } from '../../trace/record';
import { pathTo, replacement, replacements } from '../code';
import type { Detector, Evidence, Finding } from '../hint';
import { labelOf, moduleName, nameOf, quote, resultName } from '../names';
import { calledName, laterUsers, libraryIn, notesOf, sightingOf } from '../steps';
import { leadingCells, rangeOf, sampleOf, valuesOf } from '../values';
import { itemsOf, subscriptOf } from './subscripts';

const GIVES_POSITIONS = /arg|nonzero|^(sort|topk|max|min|unique|searchsorted|bucketize|digitize|multinomial|cumsum)$/;
const FURTHEST_BACK = 8;
const LONGEST_TALLY = 4;

function isCastOfBooleans({ tensor: { storage }, version }: Snapshot): boolean {
  const { primitive, lineage } = storage.creation ?? {};
  return version === 0 && primitive === 'copy' && lineage?.inputs[0].tensor.dtype === 'bool';
}

function isMask(snapshot: Snapshot): boolean {
  const { size, dtype } = snapshot.tensor;
  if (size < 2 || !isInteger(dtype)) return false;
  if (isCastOfBooleans(snapshot)) return true;
  const values = valuesOf(snapshot);
  if (rangeOf(sampleOf(values)).some((bound) => bound !== 0 && bound !== 1)) return false;
  const [least, greatest] = rangeOf(values);
  return least === 0 && greatest === 1;
}

/** `totals[ids] = values` has a value for each position, and a short `counts[[0, 0, 1]] += 1` is more likely a tally. */
function isScatter(step: Step, index: Snapshot, evidence: Evidence): boolean {
  const statement = pathTo(evidence, step.node.span).findLast(
    (node) => node.kind === 'assign' || node.kind === 'augmentedAssign',
  );
  const isUpdate = statement?.kind === 'augmentedAssign';
  if (!statement || (statement !== step.node && !(isUpdate && statement.target === step.node))) return false;
  const { length } = index.tensor.shape;
  const steps = step.parent?.kind === 'statement' ? stepsOf(step.parent) : [];
  const values = steps.map((each) => sightingOf(each, statement.value)).find(Boolean)?.snapshot.tensor;
  const hasOneEach = values !== undefined && sameShape(values.shape.slice(0, length), index.tensor.shape);
  return hasOneEach || (isUpdate && index.tensor.size <= LONGEST_TALLY && !isCastOfBooleans(index));
}

function holdsPositions(sighting: Sighting | undefined, reach = FURTHEST_BACK): boolean {
  const maker = sighting?.madeBy;
  if (!maker || reach === 0) return false;
  const name = calledName(maker) ?? '';
  if (
    GIVES_POSITIONS.test(name) ||
    (name === 'where' && maker.operations.some(({ primitive }) => primitive === 'compact'))
  )
    return true;
  const [source] = maker.operands;
  return source !== undefined && isInteger(source.snapshot.tensor.dtype) && holdsPositions(source, reach - 1);
}

function asBooleans(step: Step, node: Expression, evidence: Evidence): string {
  const isNumpy = libraryIn(step) === 'numpy';
  if (step.operands.some((operand) => operand.node === node))
    return `${asOperand(node)}${isNumpy ? '.astype(bool)' : '.bool()'}`;
  return isNumpy
    ? `${moduleName(evidence, 'numpy')}.array(${asArgument(node)}, dtype=bool)`
    : `${moduleName(evidence, 'torch')}.tensor(${asArgument(node)}).bool()`;
}

function usedAsIndex(step: Step, evidence: Evidence): Finding | undefined {
  const item = itemsOf(step).find(({ array }) => array);
  if (!item?.array) return undefined;
  const { node, given, axis, array } = item;
  const [[indexed], { index }] = [step.operands, subscriptOf(step) as Subscript];
  const isWritten = encloses(index.span, node.span);
  const { shape, storage } = indexed.snapshot.tensor;
  const fits = shape[axis] > 2 && sameShape(array.tensor.shape, shape.slice(axis, axis + array.tensor.rank));
  // A tensor that indexes itself holds pointers, as a forest of parents does.
  if (!fits || given?.snapshot.tensor.storage === storage || holdsPositions(given) || !isMask(array)) return undefined;
  if (isScatter(step, array, evidence)) return undefined;
  const what =
    shape.length === 1 ? 'elements 0 and 1' : axis === 0 ? 'rows 0 and 1' : `positions 0 and 1 of axis ${axis}`;
  return {
    span: (isWritten ? node : index).span,
    message: phrase`${quote(node)} holds integers, so it picks ${what} instead of filtering.`,
    advice: phrase`Only a boolean index is a mask. Convert it first.`,
    illustrate: () => [
      { label: labelOf(node), snapshot: given?.snapshot ?? array },
      {
        label: nameOf(indexed),
        snapshot: indexed.snapshot,
        lit: { label: 'picked', cells: leadingCells(shape, axis, 2) },
      },
    ],
    rewrites: () => (isWritten ? [replacements(step.node, [[node, asBooleans(step, node, evidence)]])] : []),
  };
}

/** `a & ~b` is right for zeros and ones, since only the lowest bit is left. */
const isAnd = (step: Step): boolean =>
  ('operator' in step.node && step.node.operator === '&') || calledName(step) === 'bitwise_and';

function inverted(step: Step, evidence: Evidence): Finding | undefined {
  const [[mask], [result]] = [step.operands, step.results];
  const { node } = mask;
  if (!node || !result || !isMask(mask.snapshot)) return undefined;
  const users = laterUsers(evidence, result.tensor.storage, step);
  if (users.length > 0 && users.every(isAnd)) return undefined;
  const { dtype } = result.tensor;
  const first = readElement(valuesOf(result));
  const fromZero = BigInt(first) + BigInt(readElement(valuesOf(mask.snapshot)));
  const [zero, one] = [fromZero, fromZero - 1n].map((value) => code(exactText(value, dtype)));
  const around = pathTo(evidence, step.node.span).findLast((each) => each !== step.node);
  const standsAlone = around && /^(assign|return|expression|call|subscript|tuple|list)$/.test(around.kind);
  const comparison = `${asOperand(node)} == 0`;
  return {
    span: step.node.span,
    message: phrase`${quote(node)} holds integers, so ${code(calledName(step) ?? '~')} flips all their bits: 0 becomes ${zero} and 1 becomes ${one}, and both count as True.`,
    advice: phrase`Compare with 0 to negate it, or convert it to booleans first.`,
    illustrate: () => [
      { label: nameOf(mask), snapshot: mask.snapshot },
      { label: resultName(step), snapshot: result },
    ],
    rewrites: () => [replacement(step.node, standsAlone ? comparison : `(${comparison})`)],
  };
}

function isInversion(step: Step): boolean {
  const { node, operands } = step;
  if (operands.length !== 1) return false;
  return node.kind === 'unary' ? node.operator === '~' : /^(invert|bitwise_(not|invert))$/.test(calledName(step) ?? '');
}

export const integerMask: Detector = {
  name: 'integer-mask',
  suspects: (step) => isInversion(step) || notesOf(step, 'index').length === 1,
  examine: (step, evidence) => (isInversion(step) ? inverted(step, evidence) : usedAsIndex(step, evidence)),
};
