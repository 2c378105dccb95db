// A value that does not broadcast into the shape that it has to fill.
import { fitsInto, type Shape, sameShape, tryBroadcastShapes } from '../../../../engine';
import { labelOf } from '../../../../hints/names';
import { TensorValue } from '../../../../libraries/tensor-value';
import { type Phrase, phrase } from '../../../../pictures/phrase';
import { PythonError } from '../../../../python/core/errors';
import { getItem } from '../../../../python/operations/items';
import type { Rewrite } from '../../../../python/syntax/edit';
import { asArgument } from '../../../../python/syntax/spelling';
import { isTensor, type Operand, toInteger } from '../argument';
import type { Attempt } from '../attempt';
import { Respelling } from '../respelling';
import { outOfPlace } from '../rewrites';
import { axesText, type Examiner, named, shapeCode, suspecting, type Verdict } from '../verdict';
import { alignedRight, clashAmong, mendings, type Party, partyOf, SHAPES } from './broadcasting';

const IN_PLACE = /^([^=!<>[]+=|<<=|>>=|(add|sub|mul|div)[_i]|copy_|masked_fill_|copyto|assign)$/;

/** The cells that a subscript writes to have the shape that reading them would give. */
function writtenPart({ positional: [data, key], step: { node } }: Attempt): Party | undefined {
  if (!isTensor(data)) return undefined;
  const target =
    node.kind === 'assign'
      ? node.targets.find((each) => each.kind === 'subscript' && each.object === data.node)
      : undefined;
  try {
    const part = getItem(data.value, key.value);
    return part instanceof TensorValue
      ? { label: target ? labelOf(target) : `part of ${data.label}`, shape: part.tensor.shape }
      : undefined;
  } catch (thrown) {
    if (thrown instanceof PythonError) return undefined;
    throw thrown;
  }
}

function askedShape(attempt: Attempt, { shape: own }: Operand): Party | undefined {
  const other = attempt.is('expand_as') && attempt.operand(1, 'other');
  if (other) return partyOf(other);
  const lengths = attempt.listed('shape', 'size').map(toInteger);
  const shape = lengths.map((length, axis) => (length === -1 ? own.at(axis - lengths.length) : length));
  return shape.length > 0 && shape.every((length) => length !== undefined && length >= 0)
    ? { label: 'asked for', shape: shape as Shape }
    : undefined;
}

/** `x[mask] = y[mask]`, for a `y` that has a value for every cell of `x`. */
function maskedToo(attempt: Attempt, value: Operand): Rewrite | undefined {
  const [data, mask] = [attempt.input, attempt.operand(1)];
  if (!attempt.is('[]=') || !data || mask?.tensor.dtype !== 'bool' || !mask.node || !sameShape(data.shape, value.shape))
    return undefined;
  return new Respelling(attempt, value).followedBy(`[${asArgument(mask.node)}]`);
}

function misfit(
  attempt: Attempt,
  value: Operand | undefined,
  target: Party | undefined,
  title: string,
  rule: Phrase,
): Verdict | undefined {
  if (!value || !target) return undefined;
  const surplus = value.shape.length - target.shape.length;
  // An assignment forgives leading axes of length 1.
  const lead = attempt.is('[]=') ? value.shape.slice(0, Math.max(0, surplus)) : [];
  if (fitsInto(value.shape.slice(lead.every((length) => length === 1) ? lead.length : 0), target.shape))
    return undefined;
  const clashes = (back: number): boolean =>
    (value.shape.at(back) ?? 1) !== 1 && value.shape.at(back) !== target.shape.at(back);
  const back =
    value.shape.findLastIndex((_, axis) => clashes(axis - value.shape.length) && axis >= surplus) - value.shape.length;
  const party = partyOf(value);
  const fault =
    -back <= value.shape.length
      ? phrase`Lined up from the right, the ${value.shape.at(back) ?? 1} of ${named(value)} has to fit into ${target.shape.at(back) ?? 1}.`
      : phrase`${named(value)} has ${axesText(value.shape.length)}, but must fit into ${shapeCode(target.shape)}.`;
  const isSurplus = (at: number): boolean => -back > value.shape.length && -at > target.shape.length;
  return {
    title,
    words: -back <= value.shape.length ? phrase`${fault} ${rule}` : fault,
    diagrams: [
      alignedRight(
        [target, party],
        (_, at) => clashes(at) || isSurplus(at),
        (each) => each === party,
      ),
    ],
    suspects: suspecting('shape', value, target.operand),
    rewrites: [maskedToo(attempt, value), ...mendings(attempt, party, target)],
  };
}

export const notFitting: Examiner = (attempt) => {
  const { input } = attempt;
  if (!input || !attempt.concerns(SHAPES)) return undefined;
  if (attempt.is('[]='))
    return misfit(attempt, attempt.operand(2), writtenPart(attempt), 'The values must fit the cells that they go to', [
      'Only a length of 1 is stretched.',
    ]);
  if (attempt.is('expand', 'expand_as', 'broadcast_to', 'broadcast'))
    return misfit(attempt, input, askedShape(attempt, input), 'Only a length of 1 can be expanded', [
      'New axes are added on the left only.',
    ]);
  if (!IN_PLACE.test(attempt.name)) return undefined;
  const value = attempt.operand(1, 'other', 'mask', 'src');
  if (!value || !tryBroadcastShapes([input.shape, value.shape]))
    return clashAmong(attempt, attempt.operands.map(partyOf));
  const verdict = misfit(
    attempt,
    value,
    partyOf(input),
    'An update in place cannot change the shape',
    phrase`The result would be larger than ${named(input)}.`,
  );
  // Where an axis of the target would have to stretch, the fault nearly always lies further back.
  const gainsAxes = sameShape(input.shape, value.shape.slice(-input.shape.length));
  return verdict && { ...verdict, rewrites: [...verdict.rewrites, gainsAxes ? outOfPlace(attempt) : undefined] };
};
