// The largest and smallest cells, and where they are.

import { allAxes, reduce, type Tensor, withGradient } from '../../../engine';
import { apply, cast, where } from '../../../ops/basics';
import { sumAlong } from '../../../ops/reductions';
import { indexError, runtimeError } from '../../../python/core/errors';
import { keywordOnly, optional } from '../../../python/core/params';
import type { Saved, SavingContext } from '../core/calls';
import { checkKernel } from '../core/elementwise';
import { type Operation, operation, overload, WITH_OUT } from '../core/operation';
import { dims, int, keepdim, tensor } from '../core/params';
import { refuseUnsigned } from '../core/unsigned';
import { type Extreme, extremeOfPair } from './clamping';
import { checkLanes, pickedFromEach, type Reducing, reduced, savesIndices } from './lanes';
import { backwardName } from './pointwise';

export const savesInputAndResults = ({ input }: Reducing, { results }: SavingContext): Saved => [input, ...results];

/** For work that picks one value from the whole tensor. Every cell with that value gets an equal share of the gradient. */
export function sharedAmongEquals(name: string, input: Tensor, work: () => Tensor): Tensor {
  return withGradient(name, [input], work, (upstream, [cells], result) => {
    const isEqual = apply(
      'or',
      apply('equal', cells, result),
      apply('and', apply('isnan', cells), apply('isnan', result)),
    );
    const count = sumAlong(cast(isEqual, upstream.dtype), allAxes(cells.rank));
    return [where(isEqual, apply('divide', upstream, count), 0)];
  });
}

function checkHasCells(name: string, input: Tensor): void {
  if (input.size > 0) return;
  throw runtimeError(
    `${name}(): Expected reduction dim to be specified for input.numel() == 0. Specify the reduction dim with the 'dim' argument.`,
  );
}

export function extremeAlong(name: string, operator: Extreme, args: Reducing): Tensor {
  const { input, dim } = args;
  if (dim === undefined || (typeof dim !== 'number' && dim.length === 0)) checkHasCells(name, input);
  return reduced(args, (axes) => {
    checkLanes(name, input, axes);
    checkKernel(input.dtype, { kernel: `${operator.slice(0, 3)}_values_cpu` });
    return reduce({ input, axes, operator });
  });
}

function extremeFunctions(name: 'max' | 'min', operator: Extreme, what: string): Operation[] {
  const finder = `arg${name}` as const;
  const extreme = operation(
    name,
    {
      doc: `The ${what} element; or with dim, the ${what} of each lane and its position; or the ${what} of two tensors' cells.`,
      forms: WITH_OUT,
      params: { input: tensor },
      gradFn: backwardName(name, 1),
      saves: savesInputAndResults,
      run: ({ input }) => sharedAmongEquals(name, input, () => extremeAlong(name, operator, { input })),
    },
    overload({
      params: { input: tensor, other: tensor },
      gradFn: backwardName(operator),
      saves: 'inputs',
      run: ({ input, other }) => extremeOfPair(operator, input, other),
    }),
    overload({
      params: { input: tensor, dim: int, keepdim },
      gradFn: backwardName(name),
      saves: savesIndices,
      run: (args) =>
        pickedFromEach(name, args, (lanes, axis) => {
          refuseUnsigned(lanes.dtype, `${name}_cpu`);
          return reduce({ input: lanes, axes: [axis], operator: finder });
        }),
    }),
  );
  const valuesOnly = operation(`a${name}`, {
    doc: `The ${what} value along some dimensions, without its position.`,
    forms: WITH_OUT,
    params: { input: tensor, dim: optional(dims), keepdim },
    gradFn: backwardName(`a${name}`),
    saves: savesInputAndResults,
    run: (args) => extremeAlong(`a${name}`, operator, args),
  });
  const positionsOnly = operation(finder, {
    doc: `The position of the ${what} cell of each lane, or with no dim of the flattened tensor. The first of equals wins.`,
    forms: WITH_OUT,
    params: { input: tensor, dim: optional(int), keepdim },
    gradFn: null,
    run(args) {
      const { input, dim } = args;
      if (input.dtype === 'bool') throw runtimeError(`${finder}(): does not support bool input`);
      if (dim === undefined && input.size === 0)
        throw indexError(`${finder}(): Expected reduction dim to be specified for input.numel() == 0.`);
      return reduced(args, (axes) => {
        checkLanes(finder, input, axes);
        return reduce({ input, axes, operator: finder });
      });
    },
  });
  return [extreme, valuesOnly, positionsOnly];
}

export const EXTREMES = [
  ...extremeFunctions('max', 'maximum', 'largest'),
  ...extremeFunctions('min', 'minimum', 'smallest'),
  operation('aminmax', {
    doc: 'The smallest and the largest value, in the whole tensor or along one dimension.',
    forms: WITH_OUT,
    params: { input: tensor, dim: keywordOnly(optional(int)), keepdim: keywordOnly(keepdim) },
    gradFn: 'AminmaxBackward0',
    saves: savesInputAndResults,
    run(args) {
      if (args.dim === undefined && args.input.size === 0)
        throw runtimeError(
          'aminmax(): cannot compute aminmax over an empty dimension as the operation has no identity.',
        );
      return { min: extremeAlong('aminmax', 'minimum', args), max: extremeAlong('aminmax', 'maximum', args) };
    },
  }),
];
