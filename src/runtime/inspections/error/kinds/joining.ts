// Tensors that cannot be concatenated or stacked.
import { allAxes, type Shape, sameShape } from '../../../../engine';
import { replacement } from '../../../../hints/code';
import { moduleName } from '../../../../hints/names';
import { phrase } from '../../../../pictures/phrase';
import type { Rewrite } from '../../../../python/syntax/edit';
import { asArgument } from '../../../../python/syntax/spelling';
import { type Argument, itemsOf, type Operand, toInteger, toOperand } from '../argument';
import type { Attempt } from '../attempt';
import { reordering, squeezing } from '../fitting';
import { Respelling } from '../respelling';
import { replacedIn, withKeyword } from '../rewrites';
import {
  axesText,
  byAxis,
  countedRow,
  type Examiner,
  named,
  shapeCode,
  shapeRow,
  suspecting,
  type Verdict,
} from '../verdict';

const MOST_ROWS = 5;
const CONCATENATING = { numpy: 'concatenate', torch: 'cat', tensorflow: 'concat', nd4j: 'concat' };

interface Joining {
  readonly parts: readonly Operand[];
  /** Missing for a stack, in which every length must agree. */
  readonly axis: number | undefined;
  readonly written: Argument | undefined;
}

export function joiningOf(attempt: Attempt): Joining | undefined {
  if (!attempt.is('cat', 'concat', 'concatenate', 'stack', 'hstack', 'vstack', 'array')) return undefined;
  const isJava = attempt.library === 'nd4j';
  const listed = attempt.argument(0, 'tensors', 'values', 'arrays');
  const given = isJava
    ? attempt.positional.slice(attempt.is('concat', 'stack') ? 1 : 0).flatMap(itemsOf)
    : listed
      ? itemsOf(listed)
      : [];
  const parts = given.flatMap((argument) => toOperand(argument) ?? []);
  const written = attempt.argument(isJava ? 0 : 1, 'dim', 'axis');
  if (parts.length < 2 || parts.length < given.length) return undefined;
  if (attempt.is('stack', 'array')) return { parts, axis: undefined, written };
  const rank = Math.max(...parts.map(({ shape }) => shape.length));
  // `vstack` makes rows of vectors first.
  if (attempt.is('vstack') && parts.some(({ shape }) => shape.length === 1 && rank > 1)) return undefined;
  if (attempt.is('vstack', 'hstack'))
    return { parts, written: undefined, axis: attempt.is('hstack') ? Math.min(1, rank - 1) : rank > 1 ? 0 : undefined };
  const axis = written ? toInteger(written) : 0;
  return axis === undefined || axis < -rank || axis >= rank
    ? undefined
    : { parts, written, axis: axis < 0 ? axis + rank : axis };
}

/** Joins along the one axis on which the lengths differ. */
function alongOther(
  { step: { node }, library = 'numpy', name }: Attempt,
  { axis, written }: Joining,
  other: number,
): Rewrite | undefined {
  if (node.kind !== 'call' || /^([hv]stack|array)$/.test(name)) return undefined;
  if (axis !== undefined)
    return written
      ? replacedIn(node, written.node, String(other))
      : withKeyword(node, `${library === 'torch' ? 'dim' : 'axis'}=${other}`);
  const isSameAxis = other === (toInteger(written) ?? 0);
  return isSameAxis && node.callee.kind === 'attribute'
    ? replacedIn(node, { span: node.callee.nameSpan }, CONCATENATING[library])
    : undefined;
}

/** Sequences of different lengths become a batch by being padded. */
function padding(attempt: Attempt): Rewrite | undefined {
  const [list, ...others] = attempt.positional;
  if (attempt.library !== 'torch' || !attempt.is('stack') || !list?.node || others.length + attempt.keywords.size > 0)
    return undefined;
  const torch = moduleName(attempt.evidence, 'torch');
  return replacement(
    attempt.step.node,
    `${torch}.nn.utils.rnn.pad_sequence(${asArgument(list.node)}, batch_first=True)`,
  );
}

function scalarParts(attempt: Attempt): Verdict | undefined {
  const listed = attempt.argument(0, 'tensors', 'values', 'arrays');
  const scalar =
    listed &&
    itemsOf(listed)
      .map(toOperand)
      .find((part) => part?.shape.length === 0);
  const { node } = attempt.step;
  if (!scalar || node.kind !== 'call' || !attempt.is(...Object.values(CONCATENATING))) return undefined;
  return {
    title: 'Concatenating needs an axis to join along',
    words: phrase`${named(scalar)} is a single number, with no axes. Stacking adds one.`,
    diagrams: [byAxis(countedRow(scalar, 1))],
    suspects: suspecting('shape', scalar),
    rewrites: [
      node.callee.kind === 'attribute' ? replacedIn(node, { span: node.callee.nameSpan }, 'stack') : undefined,
    ],
  };
}

export const joining: Examiner = (attempt) => {
  if (attempt.concerns(/zero-dimensional|concatenate scalars/)) return scalarParts(attempt);
  const found = attempt.concerns(/size|shape|dimension|rank/i) ? joiningOf(attempt) : undefined;
  if (!found) return undefined;
  const { parts, axis } = found;
  const apart = (shape: Shape): Shape => (axis === undefined || axis >= shape.length ? shape : shape.with(axis, 0));
  const [first] = parts;
  const odd = parts.find(({ shape }) => !sameShape(apart(shape), apart(first.shape)));
  if (!odd) return undefined;
  const shown = parts.length > MOST_ROWS ? [...new Set([first, parts[1], odd])] : parts;
  const [small, large] = odd.shape.length > first.shape.length ? [first, odd] : [odd, first];
  const isEven = small.shape.length === large.shape.length;
  const differing = allAxes(large.shape.length).filter((at) =>
    parts.some(({ shape }) => shape[at] !== large.shape[at]),
  );
  const clash = differing.find((at) => at !== axis && odd.shape[at] !== first.shape[at]) ?? 0;
  const toneOf = (at: number) => (at === axis ? 'agreed' : differing.includes(at) && 'clash');
  const fits = (target: Operand) => (shape: Shape) => sameShape(apart(shape), apart(target.shape));
  const lacksAxis = axis !== undefined && sameShape(small.shape, large.shape.toSpliced(axis, 1));
  return {
    title:
      axis === undefined
        ? 'Stacking needs equal shapes'
        : isEven
          ? `Only axis ${axis}, which is joined, may differ`
          : 'The parts need the same number of axes',
    words: isEven
      ? phrase`On axis ${clash}, ${named(first)} has ${first.shape[clash]} and ${named(odd)} has ${odd.shape[clash]}.`
      : phrase`${named(large)} has ${axesText(large.shape.length)}, and ${named(small)} is ${shapeCode(small.shape)}.`,
    diagrams: [
      byAxis(...shown.map((part) => (isEven ? shapeRow(part, toneOf) : countedRow(part, large.shape.length)))),
    ],
    suspects: suspecting('shape', odd, first),
    rewrites: isEven
      ? [
          differing.join() === '0' ? padding(attempt) : undefined,
          differing.length === 1 ? alongOther(attempt, found, differing[0]) : undefined,
          reordering(attempt, odd, fits(first)),
        ]
      : [
          lacksAxis
            ? new Respelling(attempt, small).spread(allAxes(large.shape.length).toSpliced(axis, 1), large.shape.length)
            : undefined,
          squeezing(attempt, large, fits(small)),
        ],
  };
};
