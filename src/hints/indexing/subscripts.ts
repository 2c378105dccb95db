// The items of a subscript that a step read or wrote: how each is spelled, what it is, and which axis it stands on.

import type { Snapshot } from '../../engine/tensor';
import { TensorValue } from '../../libraries/tensor-value';
import { PyRange } from '../../python/containers/range';
import { PySequence, PyTuple } from '../../python/containers/sequences';
import { PySlice } from '../../python/containers/slice';
import { ellipsis } from '../../python/core/type';
import type { Value } from '../../python/core/value';
import { asOperand } from '../../python/syntax/spelling';
import type { Expression, Subscript } from '../../python/syntax/tree';
import type { Sighting, Step } from '../../trace/record';
import { notesOf, sightingOf } from '../steps';

export interface Item {
  /** For an item of a tuple variable it is `key[0]` or the like, which stands nowhere in the program. */
  readonly node: Expression;
  /** The tensor that the program gave, if it gave one. */
  readonly given?: Sighting;
  readonly kind: 'integer' | 'slice' | 'newAxis' | 'ellipsis' | 'array';
  /** The first axis that it stands on, and how many it takes. */
  readonly axis: number;
  readonly axisCount: number;
  /** An array's positions as int64, or its mask. A step that failed may not have got as far. */
  readonly array?: Snapshot;
}

export function targetsOf({ node }: Step): readonly Expression[] {
  if (node.kind === 'augmentedAssign' || node.kind === 'annotatedAssign') return [node.target];
  return node.kind === 'assign' ? node.targets.flatMap((each) => ('items' in each ? each.items : [each])) : [];
}

/** Its first operand is the tensor that is indexed. */
export function subscriptOf(step: Step): Subscript | undefined {
  const indexed = step.operands[0]?.node;
  return [step.node, ...targetsOf(step)].find(
    (node): node is Subscript => node.kind === 'subscript' && node.object === indexed,
  );
}

export const nodesIn = ({ index }: Subscript): readonly Expression[] =>
  index.kind === 'tuple' ? index.items : [index];

function kindOfValue(value: Value): Item['kind'] {
  if (value instanceof PySlice) return 'slice';
  if (value === null || value === ellipsis) return value === null ? 'newAxis' : 'ellipsis';
  const isArray =
    value instanceof TensorValue ? value.tensor.rank > 0 : value instanceof PySequence || value instanceof PyRange;
  return isArray ? 'array' : 'integer';
}

/** For a step whose values were not kept. */
function kindOfNode(node: Expression): Item['kind'] {
  if (node.kind === 'slice' || node.kind === 'ellipsis') return node.kind;
  const isNone = node.kind === 'constant' ? node.value === null : node.kind === 'attribute' && node.name === 'newaxis';
  return isNone ? 'newAxis' : 'integer';
}

function itemNode(object: Expression, position: number): Expression {
  const text = `${asOperand(object)}[${position}]`;
  const span = { source: { name: object.span.source.name, text }, start: 0, end: text.length, line: 1 };
  return { kind: 'subscript', span, object, index: { kind: 'constant', span, value: position } };
}

/** Empty unless the subscript is spelled out item by item, or is a variable that holds a tuple. */
export function itemsOf(step: Step): Item[] {
  const subscript = subscriptOf(step);
  const key = step.given?.values[1];
  const values = key instanceof PyTuple ? key.items : undefined;
  const index = subscript?.index;
  const held =
    index?.kind === 'name' || index?.kind === 'attribute'
      ? values?.map((_, position) => itemNode(index, position))
      : undefined;
  const nodes = held ?? (subscript ? nodesIn(subscript) : []);
  const notes = notesOf(step, 'index');
  if (nodes.some(({ kind }) => kind === 'starred') || notes.some(({ item }) => item >= nodes.length)) return [];
  if (values && values.length !== nodes.length) return [];
  const items = nodes.map((node, position) => {
    const note = notes.find(({ item }) => item === position);
    const array = note?.seen(note.tensor);
    const kind = array ? 'array' : values ? kindOfValue(values[position]) : kindOfNode(node);
    const takesNone = kind === 'newAxis' || kind === 'ellipsis';
    const value = values?.[position];
    const given = held
      ? step.operands.find(({ snapshot }) => value instanceof TensorValue && snapshot.tensor === value.tensor)
      : sightingOf(step, node);
    return {
      node,
      given,
      kind,
      array,
      axisCount: array?.tensor.dtype === 'bool' ? array.tensor.rank : Number(!takesNone),
    };
  });
  const unnamed = items.reduce((left, { axisCount }) => left - axisCount, step.operands[0]?.snapshot.tensor.rank);
  let next = 0;
  return items.map((item) => {
    const [axis, axisCount] = [next, item.kind === 'ellipsis' ? unnamed : item.axisCount];
    next += axisCount;
    return { ...item, axis, axisCount };
  });
}

export const countArrays = ({ notes }: Step): number => notes.filter(({ kind }) => kind === 'index').length;
