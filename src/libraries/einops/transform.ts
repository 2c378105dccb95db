// `rearrange`, `reduce` and `repeat`. Each is at most five steps: split, reorder, reduce, repeat and merge.
import { isFloat } from '../../engine';
import { PyDict } from '../../python/containers/dict';
import { PyList, PyTuple } from '../../python/containers/sequences';
import { call } from '../../python/core/calling';
import { equals } from '../../python/core/comparison';
import { tryString } from '../../python/core/conversion';
import { define } from '../../python/core/define';
import { isRaised, typeError, unsupportedError } from '../../python/core/errors';
import { toArray } from '../../python/core/iteration';
import { plain } from '../../python/core/number';
import { anything, restKeywords } from '../../python/core/params';
import { messageOf, repr, str } from '../../python/core/repr';
import { typeName } from '../../python/core/type';
import { isInt, type Keywords, type Value } from '../../python/core/value';
import { binary, inPlace } from '../../python/operations/operators';
import { TensorValue } from '../tensor-value';
import { type Backend, backendOf, named, stage } from './backends';
import { einopsError, einopsErrorType, notImplementedError } from './errors';
import { type Axis, spelled } from './pattern';
import { type Recipe, recipeFor } from './recipe';

/** Lengths stay Python values, so that one of the wrong type fails where it would in einops: in the library. */
export const productOf = (lengths: readonly Value[]): Value =>
  lengths.reduce((product, length) => inPlace('*', product, length), 1);

function solveLengths({ inputs }: Recipe, shape: readonly Value[], given: Keywords): (axis: Axis) => Value {
  const found = new Map<Axis, Value>(given);
  const lengthOf = (axis: Axis): Value => (typeof axis === 'string' ? (found.get(axis) ?? null) : axis.length);
  for (const [dimension, group] of inputs.entries()) {
    const length = shape[dimension];
    const unknown = group.find((axis) => typeof axis === 'string' && !given.has(axis));
    const known = productOf(group.filter((axis) => axis !== unknown).map(lengthOf));
    const isCheckable = isInt(plain(known));
    if (unknown === undefined) {
      if (isCheckable && !equals(length, known)) throw einopsError(`Shape mismatch, ${str(length)} != ${str(known)}`);
    } else if (isCheckable && !equals(binary('%', length, known), 0)) {
      throw einopsError(`Shape mismatch, can't divide axis of length ${str(length)} in chunks of ${str(known)}`);
    } else found.set(unknown, binary('//', length, known));
  }
  return lengthOf;
}

function reduced(backend: Backend, tensor: Value, operation: Value, axes: readonly number[]): Value {
  if (typeof operation !== 'string') return call(operation, [tensor, new PyTuple(axes)]);
  if (operation === 'mean' && tensor instanceof TensorValue && !isFloat(tensor.tensor.dtype))
    throw notImplementedError('reduce_mean is not available for non-floating tensors');
  return backend.reduce(tensor, operation, axes);
}

const singly = (axes: readonly Axis[]): Axis[][] => axes.map((axis) => [axis]);

const listed = (groups: readonly (readonly Axis[])[]): string => [...new Set(groups.map(spelled))].join(', ');

function reshapeName(groups: readonly (readonly Axis[])[], verb: string, otherwise: string): string {
  const compound = groups.filter(({ length }) => length > 1);
  return compound.length > 0 ? `${verb} ${listed(compound)}` : otherwise;
}

export function applyRecipe(recipe: Recipe, input: Value, given: Keywords): Value {
  const { inputs, outputs, operation } = recipe;
  const backend = backendOf(input);
  const lengthOf = solveLengths(recipe, toArray(backend.shapeOf(input)), given);
  const [before, after] = [inputs.flat(), outputs.flat()];
  const kept = after.filter((axis) => before.includes(axis));
  const [lost, added] = [before, after].map((axes) => axes.filter((axis) => !kept.includes(axis)));
  const order = [...kept, ...lost];
  let tensor = named(input, inputs);
  const advance = (name: string, groups: readonly (readonly Axis[])[], work: () => Value): void => {
    tensor = stage(name, tensor, () => named(work(), groups));
  };
  const reshapeTo = (name: string, groups: readonly (readonly Axis[])[]): void =>
    advance(name, groups, () =>
      backend.reshape(tensor, new PyList(groups.map((group) => productOf(group.map(lengthOf))))),
    );

  if (inputs.some(({ length }) => length !== 1))
    reshapeTo(reshapeName(inputs, 'split', 'drop axes of length 1'), singly(before));
  if (order.some((axis, position) => axis !== before[position]))
    advance('reorder', singly(order), () =>
      backend.transpose(
        tensor,
        order.map((axis) => before.indexOf(axis)),
      ),
    );
  if (lost.length > 0) {
    const axes = lost.map((axis) => order.indexOf(axis));
    const name = `${typeof operation === 'string' ? operation : 'reduce'} over ${listed(singly(lost))}`;
    advance(name, singly(kept), () => reduced(backend, tensor, operation, axes));
  }
  if (added.length > 0) {
    const lengths = after.map((axis) => (added.includes(axis) ? lengthOf(axis) : undefined));
    advance(`repeat along ${listed(singly(added))}`, singly(after), () => backend.repeat(tensor, lengths));
  }
  if (outputs.some(({ length }) => length !== 1))
    reshapeTo(reshapeName(outputs, 'merge', 'add axes of length 1'), outputs);
  return tensor;
}

function stacked(list: PyList): Value {
  const [first] = list.items;
  if (first === undefined) throw typeError("Rearrange/Reduce/Repeat can't be applied to an empty list");
  return stage('stack', first, () => backendOf(first).stack(list));
}

function transformed(given: Value, text: Value, operation: Value, lengths: Keywords): Value {
  const tensor = given instanceof PyList ? stacked(given) : given;
  const shape = backendOf(tensor).shapeOf(tensor);
  // The tensor is looked at first, which decides the error when the two are swapped.
  const pattern = tryString(text);
  if (pattern === undefined) throw unsupportedError(`A pattern of type '${typeName(text)}'`);
  try {
    const recipe = recipeFor(pattern, operation, [...lengths.keys()], toArray(shape).length);
    if (given instanceof PyList) for (const item of given.items) named(item, recipe.inputs.slice(1));
    return applyRecipe(recipe, tensor, lengths);
  } catch (thrown) {
    if (!isRaised(thrown, einopsErrorType)) throw thrown;
    throw einopsError(
      ` Error while processing ${str(operation)}-reduction pattern "${pattern}".\n Input tensor shape: ${str(shape)}. Additional info: ${repr(new PyDict(lengths))}.\n ${messageOf(thrown.exception)}`,
    );
  }
}

export const TRANSFORMS = [
  define('einops.rearrange', {
    doc: "Splits, reorders and merges named axes, as in 'b t (h d) -> b h t d'.",
    params: { tensor: anything, pattern: anything, axes_lengths: restKeywords },
    run: ({ tensor, pattern, axes_lengths }) => transformed(tensor, pattern, 'rearrange', axes_lengths),
  }),
  define('einops.reduce', {
    doc: 'Rearranges, and reduces the axes that the right side of the pattern lacks.',
    params: { tensor: anything, pattern: anything, reduction: anything, axes_lengths: restKeywords },
    run: ({ tensor, pattern, reduction, axes_lengths }) => transformed(tensor, pattern, reduction, axes_lengths),
  }),
  define('einops.repeat', {
    doc: 'Rearranges, and repeats the cells along the axes that only the right side of the pattern has.',
    params: { tensor: anything, pattern: anything, axes_lengths: restKeywords },
    run: ({ tensor, pattern, axes_lengths }) => transformed(tensor, pattern, 'repeat', axes_lengths),
  }),
];
