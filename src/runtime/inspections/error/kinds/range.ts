// A position that its axis does not have.
import { isInteger, readElement, type Tensor } from '../../../../engine';
import { argumentOf, pathTo } from '../../../../hints/code';
import { firstTrue, rangeOf } from '../../../../hints/values';
import { apply, cast } from '../../../../ops/basics';
import { axisPositions } from '../../../../ops/coordinates';
import { countTrue } from '../../../../ops/reductions';
import { code, type Phrase, phrase } from '../../../../pictures/phrase';
import { countText, subscriptText } from '../../../../pictures/text';
import type { Rewrite } from '../../../../python/syntax/edit';
import { asArgument, asOperand } from '../../../../python/syntax/spelling';
import { isTensor, type Operand, toInteger, toOperand } from '../argument';
import type { Attempt } from '../attempt';
import { resizedLayer } from '../layers';
import { type Lookup, lookupsOf } from '../lookups';
import { changed, replacedIn, stretch, withKeyword } from '../rewrites';
import { byAxis, type Examiner, type Lit, named, shapeRow, suspecting } from '../verdict';

const RANGE = /out of (bounds|range)|is not in \[|does not index into|outside the valid range|Class values/;

interface Offence {
  readonly index: number;
  readonly words: Phrase;
  readonly least: number;
  readonly greatest: number;
  readonly lit?: Lit;
}

function outside({ size, wraps, column, ignored }: Lookup, positions: Tensor): Tensor {
  const beyond = apply('greaterEqual', positions, Math.min(size, Number.MAX_SAFE_INTEGER));
  let cells = apply('or', beyond, apply('less', positions, wraps ? -size : 0));
  if (ignored !== undefined) cells = apply('and', cells, apply('notEqual', positions, ignored));
  if (column === undefined) return cells;
  return apply('and', cells, apply('equal', axisPositions(positions.shape, positions.rank - 1), column));
}

function offenceIn(lookup: Lookup, operand: Operand): Offence | undefined {
  if (!isInteger(operand.tensor.dtype)) return undefined;
  const positions = cast(operand.tensor, 'int64');
  const cells = outside(lookup, positions);
  const cell = firstTrue(cells);
  if (!cell) return undefined;
  const index = Number(readElement(positions, cell));
  const more = countTrue(cells) - 1;
  const others = more > 0 ? `, and ${countText(more, 'more cell')} ${more === 1 ? 'is' : 'are'} out of range` : '';
  const [least, greatest] = rangeOf(positions);
  const holder =
    isTensor(operand) || operand.node?.kind === 'name'
      ? phrase`${code(subscriptText(operand.label, cell))} is`
      : phrase`${named(operand)} holds`;
  const lit = cell.length > 0 ? { operand, cells, label: 'out of range' } : undefined;
  return { index, least, greatest, words: phrase`${holder} ${index}${others}`, lit };
}

function offenceOf(lookup: Lookup): Offence | undefined {
  const operand = toOperand(lookup.index);
  if (operand) return offenceIn(lookup, operand);
  const index = toInteger(lookup.index);
  if (index === undefined || (index < lookup.size && index >= (lookup.wraps ? -lookup.size : 0))) return undefined;
  const isLiteral = !lookup.index.node || lookup.index.label === String(index);
  return {
    index,
    least: index,
    greatest: index,
    words: isLiteral ? phrase`the index is ${index}` : phrase`${named(lookup.index)} is ${index}`,
  };
}

/** `x[j, i]`, where each index would fit the other's axis. */
function exchanging({ step, name }: Attempt, lookups: readonly Lookup[]): Rewrite | undefined {
  const [one, other] = lookups.map(({ index }) => index.node);
  if (
    !name.startsWith('[]') ||
    lookups.length !== 2 ||
    !one ||
    !other ||
    one.kind === 'slice' ||
    other.kind === 'slice'
  )
    return undefined;
  const between = one.span.source.text.slice(one.span.end, other.span.start);
  return replacedIn(step.node, stretch(one, other), asArgument(other) + between + asArgument(one));
}

/** Ends the `range` of the loop around the step one sooner. */
function oneFewerPass({ evidence, step }: Attempt): Rewrite | undefined {
  const loop = pathTo(evidence, step.node.span).findLast((node) => node.kind === 'for')?.iterable;
  if (loop?.kind !== 'call' || loop.callee.kind !== 'name' || loop.callee.name !== 'range') return undefined;
  const stop = loop.positional[Math.min(1, loop.positional.length - 1)];
  const text = asArgument(stop);
  return replacedIn(
    loop,
    stop,
    stop.kind === 'constant'
      ? String(Number(stop.value) - 1)
      : / *\+ *1$/.test(text)
        ? text.replace(/ *\+ *1$/, '')
        : `${text} - 1`,
  );
}

function mendings(
  attempt: Attempt,
  lookups: readonly Lookup[],
  { index, size, wraps, ignored }: Lookup,
  { least, greatest, lit }: Offence,
): (Rewrite | undefined)[] {
  const { node } = attempt.step;
  const isOnePast = greatest === size && size > 0;
  const countsFromOne = isOnePast && lit && least >= 1 && least < greatest && isTensor(index);
  const isLast =
    isOnePast &&
    wraps &&
    (index.node?.kind === 'constant' || index.node?.kind === 'call' || index.node?.kind === 'subscript') &&
    typeof index.value === 'number';
  const marksPadding =
    ignored !== undefined &&
    least === -1 &&
    node.kind === 'call' &&
    !attempt.failure.innerCall &&
    !argumentOf(node, -1, 'ignore_index');
  return [
    countsFromOne ? changed(index.node, (own) => `${asOperand(own)} - 1`) : undefined,
    isLast ? replacedIn(node, index.node, '-1') : undefined,
    isOnePast && !lit ? oneFewerPass(attempt) : undefined,
    exchanging(attempt, lookups),
    marksPadding ? withKeyword(node, 'ignore_index=-1') : undefined,
    attempt.is('embedding') && least >= 0 ? resizedLayer(attempt, 'num_embeddings', greatest + 1) : undefined,
  ];
}

export const outOfRange: Examiner = (attempt) => {
  if (!attempt.concerns(RANGE) || attempt.fault?.kind === 'axis') return undefined;
  const lookups = lookupsOf(attempt);
  const offences = lookups.flatMap((lookup) => {
    const offence = Number.isFinite(lookup.size) ? offenceOf(lookup) : undefined;
    return offence ? [{ lookup, offence }] : [];
  });
  // Libraries check plain integers before arrays, so with several the message tells which one is meant.
  const [first] = [
    ...offences.filter(({ offence }) => attempt.concerns(new RegExp(`(?<![\\d-])${offence.index}\\b`))),
    ...offences,
  ];
  if (!first) return undefined;
  const { lookup, offence } = first;
  const { data, axis, size, wraps } = lookup;
  const label = !data ? 'classes' : axis === undefined ? `${data.label}, flattened` : `axis ${axis} of ${data.label}`;
  const owner = !data
    ? phrase`There are ${size} classes`
    : axis === undefined
      ? phrase`${named(data)} has ${countText(size, 'cell')}`
      : phrase`Axis ${axis} of ${named(data)} has length ${size}`;
  const isFromEnd = offence.index < 0;
  const rule =
    size === 0
      ? 'An empty axis has no positions'
      : !isFromEnd
        ? `Positions run from 0 to ${size - 1}`
        : wraps
          ? `Negative positions reach back to ${-size}`
          : 'Negative positions do not count from the end here';
  return {
    title: rule,
    words: phrase`${owner}, but ${offence.words}.`,
    diagrams: [
      ...(data && data.shape.length > 1 ? [byAxis(shapeRow(data, (own) => own === axis && 'clash'))] : []),
      { kind: 'strip', label, size, index: offence.index, wraps },
    ],
    lit: offence.lit,
    suspects: suspecting('shape', data),
    rewrites: mendings(attempt, lookups, lookup, offence),
  };
};
