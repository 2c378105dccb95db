// `pad`. Its widths run from the last dimension backwards, and a negative one crops.
import { assign, denseLayout, fill, type Tensor } from '../../../../engine';
import { type BorderRule, interior, type PadWidths, padByRule } from '../../../../ops/pad';
import { runtimeError } from '../../../../python/core/errors';
import { optional, withDefault } from '../../../../python/core/params';
import { checkKernel } from '../../core/elementwise';
import { ints, scalar, string, tensor } from '../../core/params';
import { checkedElement, intScalar, type Scalar } from '../../core/scalars';
import { channelsLastOrder, cloned, isChannelsLast, laidOut } from '../../core/strides';
import { notImplementedError, sizeText } from '../../core/wording';
import { functional, INTERNAL, laidOutLike } from './define';

const RULES: ReadonlyMap<string, { rule: BorderRule; kernel: string }> = new Map([
  ['reflect', { rule: 'reflect', kernel: 'reflection' }],
  ['replicate', { rule: 'edge', kernel: 'replication' }],
  ['circular', { rule: 'wrap', kernel: 'circular' }],
]);

function widthsOf({ rank }: Tensor, pad: readonly number[]): PadWidths {
  if (pad.length % 2 !== 0) throw runtimeError('Padding length must be divisible by 2');
  if (pad.length > 2 * rank)
    throw runtimeError(
      `Padding length should be less than or equal to two times the input dimension but got padding length ${pad.length} and input of dimension ${rank}`,
    );
  return Array.from({ length: rank }, (_, axis) => {
    const first = 2 * (rank - 1 - axis);
    return [pad[first] ?? 0, pad[first + 1] ?? 0];
  });
}

const positivePart = (widths: PadWidths, sign: number): PadWidths =>
  widths.map(([before, after]) => [Math.max(sign * before, 0), Math.max(sign * after, 0)]);

function cropped(input: Tensor, widths: PadWidths): Tensor {
  const cuts = positivePart(widths, -1);
  if (cuts.some(([before, after], axis) => before + after > input.shape[axis]))
    throw runtimeError('narrow(): length must be non-negative.');
  return cuts.flat().some(Boolean) ? interior(input, cuts) : input;
}

function withConstant(input: Tensor, widths: PadWidths, value: Scalar): Tensor {
  const [kept, borders] = [cropped(input, widths), positivePart(widths, 1)];
  if (!borders.flat().some(Boolean)) return cloned(kept);
  const { dtype, rank } = input;
  const shape = borders.map(([before, after], axis) => before + kept.shape[axis] + after);
  const order = isChannelsLast(input) ? channelsLastOrder(rank) : undefined;
  const result = fill({ shape, dtype, order, value: checkedElement(value, dtype), origin: value.origin });
  assign(interior(result, borders), kept);
  return laidOut(result, denseLayout(shape, order).strides);
}

function checkReach(input: Tensor, widths: PadWidths, rule: BorderRule): void {
  for (let axis = input.rank - 1; axis >= 0; axis--) {
    const [width, length] = [Math.max(...widths[axis]), input.shape[axis]];
    if (width <= 0) continue;
    if (rule === 'wrap' && width > length) throw runtimeError('Padding value causes wrapping around more than once.');
    if (length === 0 || (rule === 'reflect' && width >= length))
      throw runtimeError(
        `Argument #${2 * (input.rank - axis) + 2}: Padding size should be less than the corresponding input dimension, but got: padding (${widths[axis].join(', ')}) at dimension ${axis} of input ${sizeText(input.shape)}`,
      );
  }
}

function padded(input: Tensor, pad: readonly number[], mode: string, value = intScalar(0)): Tensor {
  const widths = widthsOf(input, pad);
  if (mode === 'constant') return withConstant(input, widths, value);
  const { rule, kernel } = RULES.get(mode) ?? {};
  if (!rule) throw notImplementedError(`Unrecognised padding mode ${mode}`);
  if (Number(value.value) !== 0) throw runtimeError(`Padding mode "${mode}" doesn't take in value argument`);
  const count = pad.length / 2;
  if (count < 1 || count > 3 || ![1, 2].includes(input.rank - count))
    throw notImplementedError(`Padding size ${pad.length} is not supported for ${input.rank}D input tensor.`);
  checkReach(input, widths, rule);
  if (rule === 'wrap') return laidOut(padByRule(cropped(input, widths), positivePart(widths, 1), rule));
  if (input.shape.slice(-count - 1).includes(0))
    throw runtimeError(
      `Expected ${count + 1}D or ${count + 2}D (batch mode) tensor with possibly 0 batch size and other non-zero dimensions for input, but got: ${sizeText(input.shape)}`,
    );
  checkKernel(input.dtype, { kernel: `${kernel}_pad${count}d`, lacks: ['bool'] });
  const result = cloned(cropped(padByRule(input, positivePart(widths, 1), rule), widths));
  return input.rank === count + 2 ? laidOutLike(result, input) : laidOut(result);
}

export const pad = functional('pad', {
  doc: 'Adds a border. pad holds (before, after) for the last dimension, then for the one before it, and so on.',
  params: { input: tensor, pad: ints, mode: withDefault(string, 'constant'), value: optional(scalar) },
  gradFn({ pad, mode }) {
    if (mode === 'constant') return 'ConstantPadNdBackward0';
    if (mode === 'circular') return 'CopySlices';
    return `${mode === 'reflect' ? 'Reflection' : 'Replication'}Pad${pad.length / 2}DBackward0`;
  },
  saves: ({ input, mode }) => (mode === 'constant' ? [] : [mode === 'circular' ? INTERNAL : input]),
  run: ({ input, pad, mode, value }) => padded(input, pad, mode, value),
});
