import { apply } from '../../ops/basics';
import { alignMask } from '../../ops/indexing';
import { countTrue } from '../../ops/reductions';
import { phrase } from '../../pictures/phrase';
import { asArgument, asOperand } from '../../python/syntax/spelling';
import type { Subscript } from '../../python/syntax/tree';
import type { Step } from '../../trace/record';
import { replacement } from '../code';
import type { Detector, Evidence, Illustration } from '../hint';
import { moduleName, nameOf, quote, resultName } from '../names';
import { faultIn, libraryIn } from '../steps';
import { valuesOf } from '../values';
import { countArrays, type Item, itemsOf, subscriptOf } from './subscripts';

/** How many positions each array holds, if they are vectors that were meant to cross. */
function countsOf(step: Step, arrays: readonly Item[], evidence: Evidence): number[] | undefined {
  if (step.failed) {
    const fault = faultIn(evidence);
    const areVectors =
      fault?.kind === 'indexShapes' &&
      fault.shapes.length === arrays.length &&
      fault.shapes.every(({ length }) => length === 1);
    return areVectors && !fault.shapes.flat().includes(0) ? fault.shapes.flat() : undefined;
  }
  const masks = arrays.flatMap(({ array }) =>
    array?.tensor.dtype === 'bool' && array.tensor.rank === 1 ? [array] : [],
  );
  const counts = masks.length === arrays.length ? masks.map((mask) => countTrue(valuesOf(mask))) : [];
  return counts.filter((count) => count > 1).length > 1 ? counts : undefined;
}

function crossings(step: Step, subscript: Subscript, items: readonly Item[], evidence: Evidence): string[] {
  const tensor = asOperand(subscript.object);
  const arrays = items.filter(({ kind }) => kind === 'array');
  if (libraryIn(step) === 'numpy' && arrays.length === items.length)
    return [`${tensor}[${moduleName(evidence, 'numpy')}.ix_(${items.map(({ node }) => asArgument(node)).join(', ')})]`];
  const [first, second] = arrays;
  if (arrays.length > 2 || second.axis !== first.axis + 1) return [];
  const [before, after] = [items.slice(0, items.indexOf(first)), items.slice(items.indexOf(second) + 1)];
  const around = (middle: string): string =>
    `${tensor}[${[...before.map(({ node }) => asArgument(node)), middle, ...after.map(({ node }) => asArgument(node))].join(', ')}]`;
  const [rows, columns] = [asOperand(first.node), asArgument(second.node)];
  if (step.node === subscript && before.length + after.length === 0)
    return [`${tensor}[${asArgument(first.node)}][:, ${columns}]`];
  const kinds = arrays.map(({ given }) => given?.snapshot.tensor.dtype === 'bool');
  if (!kinds.includes(true)) return [around(`${rows}[:, None], ${columns}`)];
  return step.node !== subscript && !kinds.includes(false)
    ? [around(`${rows}[:, None] & ${asOperand(second.node)}`)]
    : [];
}

function pictures(step: Step, arrays: readonly Item[]): Illustration[] {
  const [[indexed], [result]] = [step.operands, step.results];
  const { rank } = indexed.snapshot.tensor;
  const masks = arrays.flatMap(({ array, axis }) =>
    array && !step.failed ? [alignMask(valuesOf(array), axis, rank)] : [],
  );
  if (masks.length === 0) return [];
  const lit = { label: 'where they cross', cells: masks.reduce((one, other) => apply('and', one, other)) };
  const outcome = result
    ? { label: resultName(step), snapshot: result }
    : { label: `${nameOf(indexed)} after`, snapshot: { ...indexed.snapshot, version: step.changes[0].after } };
  return [{ label: nameOf(indexed), snapshot: indexed.snapshot, lit }, outcome];
}

export const pairedIndices: Detector = {
  name: 'paired-indices',
  suspects: (step) => step.failed || countArrays(step) > 1,
  examine(step, evidence) {
    const [subscript, items] = [subscriptOf(step), itemsOf(step)];
    const arrays = items.filter(({ kind }) => kind === 'array');
    const counts = arrays.length > 1 ? countsOf(step, arrays, evidence) : undefined;
    if (!subscript || !counts) return undefined;
    const [first, second] = arrays.map(({ node }) => quote(node));
    const paired = phrase`${arrays.length > 2 ? 'The indices' : phrase`${first} and ${second}`} are paired one to one`;
    const block = counts.join(' × ');
    return {
      span: subscript.span,
      message: step.failed
        ? phrase`${paired}, which fails for ${counts.join(' and ')} positions. They do not pick the ${block} block where they cross.`
        : phrase`${paired}, so they pick ${Math.max(...counts)} single cells, not the ${block} block where they cross.`,
      advice: phrase`For the block, index one axis at a time, or shape the indices so that they broadcast against each other.`,
      illustrate: () => pictures(step, arrays),
      rewrites: () => crossings(step, subscript, items, evidence).map((text) => replacement(subscript, text)),
    };
  },
};
