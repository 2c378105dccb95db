// `tf.nest`: lists, tuples and dicts, nested to any depth, around tensors or anything else.

import { PyDict } from '../../../python/containers/dict';
import { PyRange } from '../../../python/containers/range';
import { PyList, PyTuple, tupleType } from '../../../python/containers/sequences';
import { call } from '../../../python/core/calling';
import { lessThan } from '../../../python/core/comparison';
import { typeError, valueError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { anything, flag, items, keywordOnly, rest, unsupportedUnless, withDefault } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { typeOf } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { isList } from './conversion';
import { define, defineUnnamed } from './define';

const sortedKeys = (dict: PyDict): Value[] => [...dict.keys()].sort((one, other) => (lessThan(one, other) ? -1 : 1));

function childrenOf(structure: Value): readonly Value[] | undefined {
  if (structure instanceof PyDict) return sortedKeys(structure).map((key) => structure.getItem(key));
  if (structure instanceof PyRange) return toArray(structure);
  return isList(structure) ? structure.items : undefined;
}

/** The leaves from left to right. A dict's come in the order of its sorted keys. */
export function flatten(structure: Value): Value[] {
  return childrenOf(structure)?.flatMap(flatten) ?? [structure];
}

export function mapLeaves(structure: Value, change: (leaf: Value) => Value): Value {
  const children = childrenOf(structure)?.map((child) => mapLeaves(child, change));
  if (!children) return change(structure);
  if (structure instanceof PyDict) {
    const keys = sortedKeys(structure);
    return new PyDict([...structure.keys()].map((key) => [key, children[keys.indexOf(key)]]));
  }
  if (!(structure instanceof PyTuple)) return new PyList(children);
  const isNamed = structure.type !== tupleType && structure.type.construct;
  return isNamed ? call(structure.type, children) : new PyTuple(children);
}

export function packAs(structure: Value, leaves: readonly Value[]): Value {
  let next = 0;
  return mapLeaves(structure, () => leaves[next++]);
}

function haveSameStructure(one: Value, other: Value): boolean {
  const [own, theirs] = [one, other].map(childrenOf);
  if (!own || !theirs) return own === theirs;
  const [ownKeys, theirKeys] = [one, other].map((each) => each instanceof PyDict && sortedKeys(each).map(repr).join());
  return (
    ownKeys === theirKeys &&
    own.length === theirs.length &&
    own.every((child, position) => haveSameStructure(child, theirs[position]))
  );
}

function haveSameTypes(one: Value, other: Value): boolean {
  const [own, theirs = []] = [one, other].map(childrenOf);
  return (
    !own || (typeOf(one) === typeOf(other) && own.every((child, position) => haveSameTypes(child, theirs[position])))
  );
}

export function checkSameStructure(one: Value, other: Value, checksTypes = true): void {
  const message = "The two structures don't have the same nested structure.";
  if (!haveSameStructure(one, other)) throw valueError(message);
  if (checksTypes && !haveSameTypes(one, other)) throw typeError(message);
}

/** The items of a dict, or of a sequence of pairs. */
export const pairsIn = (given: Value): Value[][] =>
  given instanceof PyDict
    ? [...given.keys()].map((key) => [key, given.getItem(key)])
    : toArray(given).map((pair) => toArray(pair));

const expand_composites = unsupportedUnless(false);

export const nestFunctions = [
  defineUnnamed('nest.flatten', {
    doc: 'The leaves of nested lists, tuples and dicts, as one list.',
    params: { structure: anything, expand_composites },
    run: ({ structure }) => new PyList(flatten(structure)),
  }),
  defineUnnamed('nest.is_nested', {
    doc: 'Whether this is a list, a tuple or a dict.',
    params: { seq: anything },
    run: ({ seq }) => childrenOf(seq) !== undefined,
  }),
  defineUnnamed('nest.pack_sequence_as', {
    doc: 'The structure, with other leaves.',
    params: { structure: anything, flat_sequence: items, expand_composites },
    run({ structure, flat_sequence: leaves }) {
      const count = flatten(structure).length;
      if (count === leaves.length) return packAs(structure, leaves);
      throw valueError(
        `Could not pack sequence. Structure had ${count} atoms, but flat_sequence had ${leaves.length} items.`,
      );
    },
  }),
  define('nest.map_structure', {
    doc: 'Applies a function to the matching leaves of structures that are nested alike.',
    params: {
      func: anything,
      structure: rest(anything),
      check_types: keywordOnly(withDefault(flag, true)),
      expand_composites: keywordOnly(expand_composites),
    },
    run({ func, structure: structures, check_types }) {
      if (structures.length === 0) throw valueError('Must provide at least one structure');
      for (const other of structures) checkSameStructure(structures[0], other, check_types);
      const columns = structures.map(flatten);
      const results = columns[0].map((_, leaf) =>
        call(
          func,
          columns.map((column) => column[leaf]),
        ),
      );
      return packAs(structures[0], results);
    },
  }),
];
