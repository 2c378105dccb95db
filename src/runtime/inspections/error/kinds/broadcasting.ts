// Shapes that do not broadcast together.
import { type Shape, sameShape, tryBroadcastShapes } from '../../../../engine';
import type { Diagram } from '../../../../pictures/diagnosis';
import { phrase } from '../../../../pictures/phrase';
import type { Rewrite } from '../../../../python/syntax/edit';
import type { Operand } from '../argument';
import type { Attempt } from '../attempt';
import { fittings } from '../fitting';
import { keepingAxis } from '../lost-axes';
import { Respelling } from '../respelling';
import { box, byAxis, type Examiner, gaps, named, shapeRow, suspecting, type Verdict } from '../verdict';

export const SHAPES =
  /broadcast|must match the|ncompatible shapes|do not match|shape mismatch|cannot assign \d|number of sizes|remapping|setting an array element|[0-9]-dimensional input/;

const CELLWISE = /^([-+*/%&|^<>]+|[=!<>]=|where|masked_(fill|select)|add|sub|mul|div|maximum|minimum)$/;

/** A shape that takes part. It has no operand if it was made inside the call, or is only asked for. */
export interface Party {
  readonly label: string;
  readonly shape: Shape;
  readonly operand?: Operand;
}

export const partyOf = (operand: Operand): Party => ({ ...operand, operand });

const differ = (one = 1, other = 1): boolean => one !== other && one !== 1 && other !== 1;

/** `clashes` counts from the right, with -1 for the last axis. */
export function alignedRight(
  parties: readonly Party[],
  clashes: (party: Party, back: number) => boolean,
  canGrow = (_: Party) => true,
): Diagram {
  const rank = Math.max(...parties.map(({ shape }) => shape.length));
  const rows = parties.map((party) => {
    const lacking = gaps(rank - party.shape.length);
    const before = canGrow(party) ? lacking.map(() => box(1, 'implied')) : lacking;
    return shapeRow(party, (axis) => clashes(party, axis - party.shape.length) && 'clash', before);
  });
  return byAxis(...rows);
}

/** A table of positions or a mask that was made for the longest sequence is cut to the present one. */
function trimming(attempt: Attempt, long: Operand, { operand: short }: Party): Rewrite | undefined {
  const isKept =
    long.node?.kind === 'attribute' || (long.tensor.dtype === 'bool' && long.shape.at(-1) === long.shape.at(-2));
  if (!isKept || short?.node?.kind !== 'name') return undefined;
  const lengths = long.shape.map((length, axis) => [length, short.shape.at(axis - long.shape.length) ?? 1]);
  if (lengths.some(([own, wanted]) => differ(own, wanted) && own < wanted)) return undefined;
  const items = lengths.map(([own, wanted], axis) =>
    differ(own, wanted) ? `:${short.label}.shape[${axis - lengths.length}]` : ':',
  );
  return new Respelling(attempt, long).sliced(items.slice(0, items.findLastIndex((item) => item !== ':') + 1));
}

/** Two lists of points are subtracted to get the difference of every pair. */
function pairing(attempt: Attempt, [{ operand, shape }, other]: readonly Party[]): Rewrite | undefined {
  const arePoints = shape.length === 2 && other.shape.length === 2 && shape[1] === other.shape[1] && shape[1] > 1;
  return attempt.is('-') && arePoints && operand ? new Respelling(attempt, operand).spread([0, 2], 3) : undefined;
}

export function mendings(attempt: Attempt, { operand }: Party, target: Party): (Rewrite | undefined)[] {
  if (!operand) return [];
  const fitted = fittings(attempt, operand, target.shape);
  return [
    keepingAxis(operand.tensor),
    ...fitted,
    fitted.some(Boolean) ? undefined : trimming(attempt, operand, target),
  ];
}

function partiesOf(attempt: Attempt): Party[] {
  const { fault, operands } = attempt;
  if (CELLWISE.test(attempt.name)) return operands.map(partyOf);
  const shapes =
    fault?.kind === 'broadcast' ? fault.shapes : fault?.kind === 'broadcastTo' ? [fault.to, fault.from] : [];
  const isAttention = attempt.is('scaled_dot_product_attention');
  const unclaimed = isAttention ? [attempt.operand(3, 'attn_mask') ?? []].flat() : operands;
  const parties = shapes.map((shape): Party => {
    const found = unclaimed.findIndex((operand) => sameShape(operand.shape, shape));
    return found >= 0 ? partyOf(unclaimed.splice(found, 1)[0]) : { label: 'the scores', shape };
  });
  // Shapes from inside any other call could not be named.
  return parties.filter(({ operand }) => !operand).length <= Number(isAttention) ? parties : [];
}

export function clashAmong(attempt: Attempt, given: readonly Party[]): Verdict | undefined {
  const parties = given.filter(({ shape }) => shape.length > 0);
  const [pair] = parties.flatMap((one, position) =>
    parties
      .slice(position + 1)
      .flatMap((other) => (tryBroadcastShapes([one.shape, other.shape]) ? [] : [[one, other]])),
  );
  if (!pair) return undefined;
  const weight = ({ shape, operand }: Party): number => 2 * shape.length - Number(operand?.tensor.dtype === 'bool');
  const [large, small] = pair.toSorted((one, other) => weight(other) - weight(one));
  const back =
    small.shape.findLastIndex((length, axis) => differ(length, large.shape.at(axis - small.shape.length))) -
    small.shape.length;
  const rank = Math.max(...parties.map(({ shape }) => shape.length));
  const isEven = large.shape.length === small.shape.length;
  return {
    title: isEven ? 'Lengths must be equal, or 1' : 'Shapes line up from the right',
    words: phrase`On axis ${rank + back}, the ${small.shape.at(back) ?? 1} of ${named(small)} meets the ${large.shape.at(back) ?? 1} of ${named(large)}. Only a length of 1 is stretched to fit.`,
    diagrams: [
      alignedRight(parties, (party, at) => parties.some(({ shape }) => differ(shape.at(at), party.shape.at(at)))),
    ],
    suspects: suspecting('shape', small.operand, large.operand),
    rewrites: [
      ...mendings(attempt, small, large),
      large.operand && trimming(attempt, large.operand, small),
      pairing(attempt, pair),
    ],
  };
}

export const broadcasting: Examiner = (attempt) =>
  attempt.concerns(SHAPES) ? clashAmong(attempt, partiesOf(attempt)) : undefined;
