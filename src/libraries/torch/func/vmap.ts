// `torch.vmap`: a call for each example, and a stack of the results.
import { allAxes, memoryOrder, step, type Tensor, view } from '../../../engine';
import { stack } from '../../../ops/concatenate';
import { broadcastTo, moveAxis, permute, select } from '../../../ops/views';
import { withoutOutput } from '../../../python/builtins/streams';
import { PySequence, PyTuple } from '../../../python/containers/sequences';
import { tryAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import { runtimeError, unsupportedError, valueError } from '../../../python/core/errors';
import { tick } from '../../../python/core/machine';
import { anything, int, keywordOnly, optional, rest, restKeywords } from '../../../python/core/params';
import { repr, str } from '../../../python/core/repr';
import { typeOf } from '../../../python/core/type';
import type { Keywords, Value } from '../../../python/core/value';
import { perform } from '../core/calls';
import { wrapDim } from '../core/dims';
import { requiresGrad } from '../core/graph';
import { mapping } from '../core/mapping';
import { pythonFunction, setting } from '../core/python';
import { TorchTensor } from '../core/values';
import { leavesOf, mapLeaves, spreadOver, structureText } from './trees';

interface Transform {
  readonly func: Value;
  readonly in_dims: Value;
  readonly out_dims: Value;
  readonly randomness: string;
}

/** An input that is mapped over. */
interface Batch {
  readonly value: TorchTensor;
  readonly axis: number;
}

const DEEPEST_BIT = 2 ** 30;

// PyTorch's nodes depend on its rule for each operator, so ours have no name.
const UNNAMED = { gradFn: () => undefined };

const nameOf = (func: Value): string => str(tryAttribute(func, '__name__') ?? func);

function batchesIn({ func, in_dims }: Transform, inputs: PyTuple): (Batch | undefined)[] {
  const refusal = (text: string): Error =>
    valueError(`vmap(${nameOf(func)}, in_dims=${str(in_dims)}, ...)(<inputs>): ${text}`);
  if (typeof in_dims !== 'number' && !(in_dims instanceof PyTuple))
    throw refusal(
      `expected \`in_dims\` to be int or a (potentially nested) tuple matching the structure of inputs, got: ${repr(typeOf(in_dims))}.`,
    );
  if (inputs.items.length === 0)
    throw valueError(
      `vmap(${nameOf(func)})(<inputs>): got no inputs. Maybe you forgot to add inputs, or you are trying to vmap over a function with no inputs. The latter is unsupported.`,
    );
  const dims = spreadOver(in_dims, inputs);
  if (!dims)
    throw refusal(
      `in_dims is not compatible with the structure of \`inputs\`. in_dims has structure ${structureText(in_dims)} but inputs has structure ${structureText(inputs)}.`,
    );
  return leavesOf(inputs).map((value, place) => {
    const dim = dims[place];
    if (dim === null) return undefined;
    if (typeof dim !== 'number')
      throw refusal(`Got in_dim=${str(dim)} for an input but in_dim must be either an integer dimension or None.`);
    if (!(value instanceof TorchTensor))
      throw refusal(
        `Got in_dim=${dim} for an input but the input is of type ${repr(typeOf(value))}. We cannot vmap over non-Tensor arguments, please use None as the respective in_dim`,
      );
    const { rank } = value.tensor;
    if (dim < -rank || dim >= rank)
      throw refusal(
        `Got in_dim=${dim} for some input, but that input is a Tensor of dimensionality ${rank} so expected in_dim to satisfy -${rank} <= in_dim < ${rank}.`,
      );
    return { value, axis: wrapDim(dim, rank) };
  });
}

function exampleCount(batches: readonly Batch[]): number {
  const sizes = batches.map(({ value, axis }) => value.shape[axis]);
  if (sizes.length === 0) throw valueError('vmap: Expected at least one Tensor to vmap over');
  if (new Set(sizes).size > 1)
    throw valueError(
      `vmap: Expected all tensors to have the same size in the mapped dimension, got sizes [${sizes.join(', ')}] for the mapped dimension`,
    );
  if (sizes[0] === 0) throw unsupportedError('vmap over a dimension of length 0');
  return sizes[0];
}

/** The examples along a new first axis, each laid out as it was. */
function stackedExamples(examples: readonly Tensor[]): Tensor {
  const order = memoryOrder(examples[0]);
  const inMemory = stack(
    examples.map((example) => permute(example, order)),
    0,
  );
  return permute(inMemory, [0, ...allAxes(order.length).map((axis) => order.indexOf(axis) + 1)]);
}

/** Where each result is the same view of its example, the whole is a view of the input, as it is in PyTorch. */
function tryAsView(examples: readonly TorchTensor[], batches: readonly Batch[]): TorchTensor | undefined {
  const [{ tensor: first }] = examples;
  for (const { value, axis } of batches) {
    const { storage, strides, dtype } = value.tensor;
    const isInStep = ({ tensor }: TorchTensor, place: number): boolean =>
      tensor.storage === storage && tensor.dtype === dtype && tensor.offset === first.offset + place * strides[axis];
    if (requiresGrad(value) || !examples.every(isInStep)) continue;
    const layout = {
      shape: [examples.length, ...first.shape],
      strides: [strides[axis], ...first.strides],
      offset: first.offset,
    };
    return perform({ sources: [value], backward: UNNAMED }, () => view(value.tensor, layout));
  }
  return undefined;
}

function joined(examples: readonly TorchTensor[], dim: number, batches: readonly Batch[], bit: number): TorchTensor {
  const [first] = examples;
  if (new Set(examples.map(({ shape }) => shape.join())).size > 1)
    throw unsupportedError('A function under vmap whose results differ in shape');
  const axis = wrapDim(dim, first.tensor.rank + 1);
  const isAllSame = examples.every(
    ({ tensor, mappedBy }) =>
      !(mappedBy & bit) && tensor.storage === first.tensor.storage && tensor.offset === first.tensor.offset,
  );
  const whole = examples.some(({ history }) => history) ? undefined : tryAsView(examples, batches);
  const result = perform({ sources: whole ? [whole] : examples, backward: UNNAMED }, () => {
    if (isAllSame) return moveAxis(broadcastTo(first.tensor, [examples.length, ...first.shape]), 0, axis);
    const all = whole?.tensor ?? step('stack the results', () => stackedExamples(examples.map(({ tensor }) => tensor)));
    return moveAxis(all, 0, axis);
  });
  result.mappedBy &= ~bit;
  return result;
}

function gathered(
  { func, out_dims }: Transform,
  outputs: readonly Value[],
  batches: readonly Batch[],
  bit: number,
): Value {
  const [name, [first]] = [nameOf(func), outputs];
  const isSole = first instanceof TorchTensor && out_dims instanceof PySequence && out_dims.items.length === 1;
  const dims = spreadOver(isSole ? out_dims.items[0] : out_dims, first);
  if (!dims)
    throw valueError(
      `vmap(${name}, ..., out_dims=${str(out_dims)})(<inputs>): out_dims is not compatible with the structure of \`outputs\`. out_dims has structure ${structureText(out_dims)} but outputs has structure ${structureText(first)}.`,
    );
  const leaves = outputs.map(leavesOf);
  return mapLeaves(first, (leaf, place) => {
    const [dim, examples] = [dims[place], leaves.map((all) => all[place])];
    if (typeof dim !== 'number') {
      if (!(leaf instanceof TorchTensor && leaf.mappedBy & bit)) return leaf;
      throw valueError(`vmap(${name}, ...): \`${name}\` can not return a BatchedTensor when out_dim is None`);
    }
    if (examples.every((example) => example instanceof TorchTensor)) return joined(examples, dim, batches, bit);
    throw valueError(
      `vmap(${name}, ...): \`${name}\` must only return Tensors, got type ${repr(typeOf(leaf))}. Did you mean to set out_dims= to None for output?`,
    );
  });
}

function exampleOf({ value, axis }: Batch, position: number, bit: number): TorchTensor {
  const example = perform({ sources: [value], backward: UNNAMED }, () => select(value.tensor, axis, position));
  example.mappedBy |= bit;
  return example;
}

function runMapped(transform: Transform, inputs: PyTuple, keywords: Keywords): Value {
  const { func, out_dims, randomness } = transform;
  if (leavesOf(out_dims).some((dim) => dim !== null && typeof dim !== 'number'))
    throw valueError(
      `vmap(${nameOf(func)}, ..., out_dims=${str(out_dims)}): \`out_dims\` must be an int, None or a python collection of ints representing where in the outputs the vmapped dimension should appear.`,
    );
  const found = batchesIn(transform, inputs);
  const batches = found.filter((batch) => batch !== undefined);
  const state = mapping();
  const outer = state.example;
  const bit = outer ? outer.bit * 2 : 1;
  if (bit > DEEPEST_BIT) throw unsupportedError('vmap nested so deeply');
  const callFor = (position: number): Value => {
    tick();
    const args = mapLeaves(inputs, (leaf, place) => (found[place] ? exampleOf(found[place], position, bit) : leaf));
    state.example = { bit, randomness };
    try {
      return call(func, (args as PyTuple).items, keywords);
    } finally {
      state.example = outer;
    }
  };
  // PyTorch calls the function once, so what it prints appears once.
  const outputs = allAxes(exampleCount(batches)).map((position) =>
    position === 0 ? callFor(0) : withoutOutput(() => callFor(position)),
  );
  return gathered(transform, outputs, batches, bit);
}

/** A function that a transform gives, named like the one that it was given. */
export function transformed(func: Value, doc: string, run: (inputs: PyTuple, keywords: Keywords) => Value): Value {
  return pythonFunction(`torch.func.${str(tryAttribute(func, '__name__') ?? 'wrapped')}`, {
    doc,
    params: { args: rest(anything), kwargs: restKeywords },
    run: ({ args, kwargs }) => run(new PyTuple(args), kwargs),
  });
}

export const vmap = pythonFunction('torch.vmap', {
  doc: 'Makes a function of one example into a function of a batch. in_dims and out_dims say where the batch is.',
  params: {
    func: anything,
    in_dims: setting(0),
    out_dims: setting(0),
    randomness: setting('error'),
    chunk_size: keywordOnly(optional(int)),
  },
  run({ randomness, chunk_size, ...settings }) {
    if (randomness !== 'error' && randomness !== 'different' && randomness !== 'same')
      throw runtimeError(
        `Only allowed values for randomness are 'error', 'different', or 'same'. Got ${str(randomness)}`,
      );
    if (chunk_size !== undefined && chunk_size <= 0)
      throw valueError(`vmap: chunk_size should be None or greater than 0. (got ${chunk_size})`);
    return transformed(settings.func, 'The function, for each example of a batch.', (inputs, keywords) =>
      runMapped({ ...settings, randomness }, inputs, keywords),
    );
  },
});
