// `einsum` with whole words for axes, which become letters for the library's own.
import { define } from '../../python/core/define';
import { runtimeError, valueError } from '../../python/core/errors';
import { anything, rest } from '../../python/core/params';
import type { Value } from '../../python/core/value';
import { TensorValue } from '../tensor-value';
import { backendOf, named, stage } from './backends';
import { einopsError, notImplementedError } from './errors';
import { ELLIPSIS, groupsOf, type Item, parseSide, spelled, splitAtArrow } from './pattern';
import { ranksOf } from './recipe';

export const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

function spell(items: readonly Item[], letterOf: (name: string) => string): string {
  const written = items.map((item) => {
    if (item === ELLIPSIS) return '...';
    const [axis] = item;
    if (axis === undefined) throw notImplementedError('Singleton () axes are not yet supported in einsum.');
    if (item.length > 1) throw notImplementedError('Shape rearrangement is not yet supported in einsum.');
    if (typeof axis !== 'string') throw notImplementedError('Anonymous axes are not yet supported in einsum.');
    return letterOf(axis);
  });
  return written.join('');
}

function equationOf(inputs: readonly Item[][], output: readonly Item[], pattern: string): string {
  const names: string[] = [];
  const introduce = (name: string): string => {
    if (!names.includes(name) && names.push(name) > LETTERS.length) throw runtimeError('Too many axes in einsum.');
    return LETTERS[names.indexOf(name)];
  };
  const recall = (name: string): string => {
    if (names.includes(name)) return LETTERS[names.indexOf(name)];
    throw einopsError(`Unknown axis ${name} on right side of einsum ${pattern}.`);
  };
  return `${inputs.map((items) => spell(items, introduce)).join(',')}->${spell(output, recall)}`;
}

function namedBy(tensor: Value, items: readonly Item[]): Value {
  if (!(tensor instanceof TensorValue)) return tensor;
  return named(tensor, groupsOf(items, tensor.tensor.rank - ranksOf(items).least));
}

/** The library's own steps know the axes only by their letters. */
function stageName(inputs: readonly Item[][], output: readonly Item[]): string {
  const summed = new Set(
    inputs
      .flat(2)
      .filter((axis) => !output.flat().includes(axis))
      .map((axis) => spelled([axis])),
  );
  const parts = [inputs.length > 1 && 'multiply', summed.size > 0 && `sum over ${[...summed].join(', ')}`];
  return parts.filter(Boolean).join(' and ') || 'reorder';
}

export const einsum = define('einops.einsum', {
  doc: 'Multiplies tensors whose axes are named by words, and sums over those that the output lacks. The pattern comes last.',
  params: { tensors_and_pattern: rest(anything) },
  run({ tensors_and_pattern: given }) {
    const [tensors, pattern] = [given.slice(0, -1), given.at(-1)];
    if (tensors.length === 0) {
      throw valueError(
        '`einops.einsum` takes at minimum two arguments: the tensors (at least one), followed by the pattern.',
      );
    }
    if (typeof pattern !== 'string')
      throw valueError(
        'The last argument passed to `einops.einsum` must be a string, representing the einsum pattern.',
      );
    if (!pattern.includes('->')) throw valueError("Einsum pattern must contain '->'.");
    const [left, right] = splitAtArrow(pattern);
    const inputs = left.split(',').map((side) => parseSide(side, { allowsUnderscore: true, allowsDuplicates: true }));
    const output = parseSide(right, { allowsUnderscore: true });
    const equation = equationOf(inputs, output, pattern);
    const backend = backendOf(tensors[0]);
    const result = stage(stageName(inputs, output), tensors[0], () => backend.einsum(equation, tensors));
    // A tensor that is passed twice keeps the names of its first place.
    for (const [position, tensor] of [...tensors.entries()].reverse()) namedBy(tensor, inputs[position]);
    return namedBy(result, output);
  },
});
