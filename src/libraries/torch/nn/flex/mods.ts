// A `mask_mod` or a `score_mod` is written for one cell. It is called once for all cells, on indices that broadcast, so
// that its steps are whole pictures.

import type { Tensor } from '../../../../engine';
import { allAxes, fitsInto, note, type Shape, sizeOf, unravel, watchingKernels } from '../../../../engine';
import { positions } from '../../../../ops/basics';
import { stack } from '../../../../ops/concatenate';
import { alongAxis } from '../../../../ops/coordinates';
import { reshape, select } from '../../../../ops/views';
import { PyTuple } from '../../../../python/containers/sequences';
import { getAttribute, tryAttribute } from '../../../../python/core/attributes';
import { call, isCallable } from '../../../../python/core/calling';
import {
  exceptionType,
  FatalError,
  isRaised,
  runtimeError,
  unsupportedError,
  valueError,
} from '../../../../python/core/errors';
import { anything, rest } from '../../../../python/core/params';
import { messageOf, repr, str } from '../../../../python/core/repr';
import { typeOf } from '../../../../python/core/type';
import type { Value } from '../../../../python/core/value';
import { requiredArguments } from '../../../../python/modules/inspect';
import { contains, length } from '../../../../python/operations/items';
import { binary } from '../../../../python/operations/operators';
import { requiresGrad } from '../../core/graph';
import { vmapError } from '../../core/mapping';
import { assertionError, pythonFunction } from '../../core/python';
import { TorchTensor } from '../../core/values';
import { filled } from '../layers/define';

export const AXIS_NAMES = ['b', 'h', 'q_idx', 'kv_idx'];

const MOST_SINGLE_CALLS = 4096;

function argumentNames(mod: Value): string[] {
  if (typeOf(mod).name !== 'partial') return requiredArguments(mod);
  const [target, args, keywords] = ['func', 'args', 'keywords'].map((name) => getAttribute(mod, name));
  return argumentNames(target)
    .slice(length(args))
    .filter((name) => !contains(keywords, name));
}

/** A `score_mod` takes the score before the four indices. */
export function takesScore(mod: Value): boolean {
  const count = argumentNames(mod).length;
  if (count !== 4 && count !== 5) throw assertionError(`Expected 4 or 5 positional args, got ${count}`);
  return count === 5;
}

function callMod(mod: Value, args: readonly Tensor[]): Tensor {
  const result = call(
    mod,
    args.map((tensor) => new TorchTensor(tensor)),
  );
  if (!(result instanceof TorchTensor)) {
    const name = str(tryAttribute(mod, '__name__') ?? mod);
    throw valueError(
      `vmap(${name}, ...): \`${name}\` must only return Tensors, got type ${repr(typeOf(result))}. Did you mean to set out_dims= to None for output?`,
    );
  }
  if (requiresGrad(result)) throw unsupportedError('A gradient through a score_mod');
  return result.tensor;
}

/** Undefined if it did more than look up cells and combine them, since that could mix the cells' separate calls. */
function tryAllAtOnce(mod: Value, shape: Shape, scores: readonly Tensor[]): Tensor | undefined {
  const indices = shape.map((count, axis) => alongAxis(positions(count), axis, shape.length));
  for (const tensor of [...scores, ...indices]) note({ kind: 'axes', tensor, names: AXIS_NAMES });
  let isCellwise = true;
  const watch = (name: string, result: Tensor): void => {
    isCellwise &&= result.rank <= shape.length && ['map', 'copy', 'gather', 'fill', 'iota'].includes(name);
  };
  try {
    const result = watchingKernels(watch, () => callMod(mod, [...scores, ...indices]));
    return isCellwise && [0, shape.length].includes(result.rank) && fitsInto(result.shape, shape) ? result : undefined;
  } catch (thrown) {
    if (isRaised(thrown, exceptionType) && messageOf(thrown.exception).startsWith('Boolean value of Tensor'))
      throw vmapError('truth');
    if (isCellwise || thrown instanceof FatalError || !isRaised(thrown, exceptionType)) throw thrown;
    return undefined;
  }
}

function cellByCell(mod: Value, shape: Shape, scores: readonly Tensor[]): Tensor {
  if (sizeOf(shape) > MOST_SINGLE_CALLS)
    throw unsupportedError(
      `A mod that does not broadcast, over more than ${MOST_SINGLE_CALLS} cells`,
      'index in one go, as table[b, q_idx]',
    );
  const ranges = shape.map((count) => positions(count));
  const cells = allAxes(sizeOf(shape)).map((place) => {
    const cell = unravel(place, shape);
    const score = scores.map((all) => cell.reduce((part, position) => select(part, 0, position), all));
    const result = callMod(mod, [...score, ...cell.map((position, axis) => select(ranges[axis], 0, position))]);
    if (result.rank > 0) throw unsupportedError('A mod that gives more than one value for a cell');
    return result;
  });
  return reshape(stack(cells, 0), shape);
}

/** What the mod gives for each cell of this shape. The result broadcasts to it. */
export function evaluateMod(mod: Value, shape: Shape, scores?: Tensor): Tensor {
  const leading = scores ? [scores] : [];
  const result = tryAllAtOnce(mod, shape, leading) ?? cellByCell(mod, shape, leading);
  if (result.rank > 0) note({ kind: 'axes', tensor: result, names: AXIS_NAMES });
  return result;
}

const indices = { b: anything, h: anything, q_idx: anything, kv_idx: anything };

export const noopMask = pythonFunction('torch.nn.attention.flex_attention.noop_mask', {
  doc: 'The mask_mod that lets every query attend to every key.',
  params: { batch: anything, head: anything, token_q: anything, token_kv: anything },
  run: () => filled([], 1, 'bool'),
});

export const COMBINERS = (['and', 'or'] as const).map((word) =>
  pythonFunction(`torch.nn.attention.flex_attention.${word}_masks`, {
    doc: `A mask_mod that is True where ${word === 'and' ? 'all of these are' : 'any of these is'}.`,
    params: { mask_mods: rest(anything) },
    run({ mask_mods }) {
      if (!mask_mods.every(isCallable))
        throw runtimeError(`All inputs should be callable mask_mods: ${repr(new PyTuple(mask_mods))}`);
      const combined = pythonFunction(`torch.nn.attention.flex_attention.${word}_mask`, {
        doc: 'A combination of mask_mods.',
        params: indices,
        run: (args) =>
          mask_mods.reduce<Value>(
            (sofar, mod) => binary(word === 'and' ? '&' : '|', sofar, call(mod, Object.values(args))),
            filled([], Number(word === 'and'), 'bool'),
          ),
      });
      // Programs give it a `__name__` of their own.
      return Object.assign(combined, { ownAttributes: new Map<string, Value>() });
    },
  }),
);
