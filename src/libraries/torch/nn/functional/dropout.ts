// Zeroing cells at random. The draws are PyTorch's own, so a seed drops the same cells.
import { isFloat, note, step, type Tensor } from '../../../../engine';
import { apply, cast, constant } from '../../../../ops/basics';
import { toFloat } from '../../../../python/core/conversion';
import type { NativeFunction } from '../../../../python/core/define';
import { runtimeError, valueError } from '../../../../python/core/errors';
import { flag, param, withDefault } from '../../../../python/core/params';
import { str } from '../../../../python/core/repr';
import type { Value } from '../../../../python/core/value';
import { tensorValue } from '../../core/params';
import { floatSetting, pythonFunction, send } from '../../core/python';
import { preservedStrides } from '../../core/strides';
import { TorchTensor } from '../../core/values';
import { checkResultDType } from '../../core/writing';
import { mul } from '../../math/arithmetic';
import { bernoulli, type Like, rowMajor } from '../../random/draws';

export function dropoutChance(p: Value): number {
  const chance = toFloat(p);
  if (chance < 0 || chance > 1) throw valueError(`dropout probability has to be between 0 and 1, but got ${str(p)}`);
  return chance;
}

const cellwise = (data: Tensor): Like => ({
  shape: data.shape,
  strides: preservedStrides(data),
  offset: 0,
  dtype: data.dtype,
});

/** What to multiply `data` by: zero for a dropped cell, and for the others enough to keep the mean. */
export function dropoutFactors(data: Tensor, chance: number, like = cellwise(data)): Tensor {
  if (chance === 1) return constant(0, data.dtype);
  if (!isFloat(data.dtype)) checkResultDType('float32', data.dtype);
  const mask = step('draw the cells to keep', () => bernoulli({ ...like, dtype: 'bool' }, 1 - chance));
  note({ kind: 'mask', mask, aligned: mask, data, meaning: 'keeps' });
  return step('scale by 1 / (1 - p)', () => apply('divide', cast(mask, data.dtype), 1 - chance));
}

/** The kernel is given the input by position, and its complaint says so. */
const FIRST = { position: 1 };

/** With `spatialRank`, whole channels are dropped. */
function dropping(name: string, spatialRank?: number): NativeFunction {
  return pythonFunction(`torch.nn.functional.${name}`, {
    doc: `In training, zeros each ${spatialRank ? 'channel' : 'cell'} with probability p and scales up the others.`,
    params: {
      input: param((value, context) => tensorValue.convert(value, { ...context, ...FIRST })),
      p: floatSetting(0.5),
      training: withDefault(flag, true),
      inplace: withDefault(flag, false),
    },
    run({ input, p, training, inplace }) {
      const chance = dropoutChance(p);
      const drop = (value: TorchTensor): Value => {
        const { tensor, shape, dtype } = value;
        if (!training || chance === 0 || tensor.size === 0) return value;
        if (spatialRank && tensor.rank < 2)
          throw runtimeError('Feature dropout requires at least 2 dimensions in the input');
        const like = spatialRank
          ? rowMajor(
              shape.map((length, axis) => (axis < 2 ? length : 1)),
              dtype,
            )
          : undefined;
        return (inplace ? mul.callInPlace : mul.call)([value, new TorchTensor(dropoutFactors(tensor, chance, like))]);
      };
      const { rank } = input.tensor;
      if (spatialRank === 1 && rank !== 2 && rank !== 3)
        throw runtimeError(
          `dropout1d: Expected 2D or 3D input, but received a ${rank}D input. Note that dropout1d exists to provide channel-wise dropout on inputs with 1 spatial dimension, a channel dimension, and an optional batch dimension (i.e. 2D or 3D inputs).`,
        );
      // `dropout2d` alone takes any input for a batch.
      if (spatialRank === undefined || spatialRank === 2 || rank === spatialRank + 2) return drop(input);
      return send(drop(send(input, 'unsqueeze', 0) as TorchTensor), 'squeeze', 0);
    },
  });
}

export const DROPOUTS = [dropping('dropout'), ...[1, 2, 3].map((rank) => dropping(`dropout${rank}d`, rank))];
