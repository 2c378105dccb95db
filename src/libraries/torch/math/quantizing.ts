// Rounding to the levels of a quantized dtype, while staying a float.

import { isFloat, normalizeAxis, step, type Tensor, withGradient } from '../../../engine';
import { oneOver } from '../../../ops/arithmetic';
import { apply, cast, constant, where } from '../../../ops/basics';
import { alongAxis } from '../../../ops/coordinates';
import { holdsAnywhere } from '../../../ops/reductions';
import { runtimeError, unsupportedError } from '../../../python/core/errors';
import { elementwise } from '../core/elementwise';
import { FUNCTION_ONLY, operation, overload } from '../core/operation';
import { float, int, tensor } from '../core/params';
import { reshaped } from '../views/layouts';
import { savesOwnWork } from './lanes';

interface Levels {
  readonly input: Tensor;
  readonly quant_min: number;
  readonly quant_max: number;
}

/** The gradient passes straight through the rounding, and stops only where a cell is clamped. */
function snapped({ input, quant_min: lowest, quant_max: highest }: Levels, scale: Tensor, zero: Tensor): Tensor {
  if (!isFloat(input.dtype)) throw unsupportedError('Fake quantization of a tensor that is not a float');
  if (lowest > highest) throw runtimeError('`quant_min` should be less than or         equal to `quant_max`.');
  if (holdsAnywhere(() => apply('or', apply('less', zero, lowest), apply('greater', zero, highest))))
    throw runtimeError('`zero_point` must be between `quant_min` and `quant_max`.');
  const compute = (cells: Tensor): Tensor => {
    const [unit, offset] = [scale, zero].map((part) => cast(part, cells.dtype));
    const levelsOf = (values: Tensor): Tensor =>
      apply('add', apply('rint', apply('multiply', values, oneOver(unit))), offset);
    const clamp = (levels: Tensor): Tensor => apply('fmin', apply('fmax', levels, lowest), highest);
    const work = (): Tensor =>
      apply(
        'multiply',
        apply(
          'subtract',
          step('levels', () => clamp(levelsOf(cells))),
          offset,
        ),
        unit,
      );
    return withGradient('fake_quantize', [cells], work, (upstream, [values]) => {
      const levels = levelsOf(values);
      return [where(apply('equal', levels, clamp(levels)), upstream, 0)];
    });
  };
  return elementwise(compute, [input]);
}

const range = { quant_min: int, quant_max: int };
const FAKE = { forms: FUNCTION_ONLY, saves: savesOwnWork } as const;

export const QUANTIZING = [
  operation(
    'fake_quantize_per_tensor_affine',
    {
      ...FAKE,
      doc: 'Rounds each cell to a multiple of scale, within a range of levels around zero_point.',
      params: { input: tensor, scale: tensor, zero_point: tensor, ...range },
      gradFn: 'FakeQuantizePerTensorAffineCachemaskTensorQparamsBackward0',
      run: (args) => snapped(args, reshaped(args.scale, []), reshaped(args.zero_point, [])),
    },
    overload({
      saves: savesOwnWork,
      params: { input: tensor, scale: float, zero_point: int, ...range },
      gradFn: 'FakeQuantizePerTensorAffineCachemaskBackward0',
      run: (args) => snapped(args, constant(args.scale, 'float32'), constant(args.zero_point, 'int64')),
    }),
  ),
  operation('fake_quantize_per_channel_affine', {
    ...FAKE,
    doc: 'Like fake_quantize_per_tensor_affine, with a scale and a zero point for each position along axis.',
    params: { input: tensor, scale: tensor, zero_point: tensor, axis: int, ...range },
    gradFn: 'FakeQuantizePerChannelAffineCachemaskBackward0',
    run(args) {
      const { input, scale, zero_point: zero } = args;
      const axis = normalizeAxis(args.axis, input.rank);
      const fits = [scale, zero].every(({ rank, size }) => rank === 1 && size === input.shape[axis]);
      if (!fits || scale.dtype !== 'float32' || zero.dtype !== 'int32' || args.axis < 0)
        throw unsupportedError('Fake quantization without a float32 scale and an int32 zero point for each channel');
      return snapped(args, alongAxis(scale, axis, input.rank), alongAxis(zero, axis, input.rank));
    },
  }),
];
