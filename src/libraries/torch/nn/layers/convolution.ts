// Convolutions as layers.
import { PyTuple } from '../../../../python/containers/sequences';
import { getAttribute } from '../../../../python/core/attributes';
import { call } from '../../../../python/core/calling';
import { toSize } from '../../../../python/core/conversion';
import type { Arguments } from '../../../../python/core/define';
import { valueError } from '../../../../python/core/errors';
import { isIterable, toArray } from '../../../../python/core/iteration';
import { anything, flag, int, string, unsupported, withDefault } from '../../../../python/core/params';
import { repr } from '../../../../python/core/repr';
import type { PyType } from '../../../../python/core/type';
import type { Value } from '../../../../python/core/value';
import { pythonFunction, send, setAttributes, setting, valueStep } from '../../core/python';
import { CONVOLUTIONS, TRANSPOSED_CONVOLUTIONS } from '../functional/convolution';
import { pad } from '../functional/padding';
import { type Module, self } from '../module';
import { addParameters, callWith, layer, listed, ONE_INPUT, placement, sizeIn, tensorIn, textOf } from './define';
import { resetAffine } from './linear';

/** One number stands for all axes. */
export function tupleOf(value: Value, count: number): PyTuple {
  return new PyTuple(isIterable(value) ? toArray(value) : Array.from({ length: count }, () => value));
}

const sizesIn = (module: Module, name: string): number[] => toArray(getAttribute(module, name)).map(toSize);

const leading = { in_channels: int, out_channels: int, kernel_size: anything, stride: setting(1), padding: setting(0) };
const [dilation, groups, bias] = [setting(1), withDefault(int, 1), withDefault(flag, true)];
const trailing = { padding_mode: withDefault(string, 'zeros'), ...placement };
const params = { ...leading, dilation, groups, bias, ...trailing };

const PADDING_MODES = ['zeros', 'reflect', 'replicate', 'circular'];

function check({ in_channels, out_channels, groups, padding, stride, padding_mode }: Arguments<typeof params>): void {
  if (groups <= 0) throw valueError('groups must be a positive integer');
  for (const [name, channels] of Object.entries({ in_channels, out_channels }))
    if (channels % groups !== 0) throw valueError(`${name} must be divisible by groups`);
  if (typeof padding === 'string' && padding !== 'same' && padding !== 'valid')
    throw valueError(`Invalid padding string ${repr(padding)}, should be one of {'same', 'valid'}`);
  if (padding === 'same' && tupleOf(stride, 1).items.some((each) => toSize(each) !== 1))
    throw valueError("padding='same' is not supported for strided convolutions");
  if (!PADDING_MODES.includes(padding_mode))
    throw valueError(
      `padding_mode must be one of {${PADDING_MODES.map(repr).join(', ')}}, but got padding_mode='${padding_mode}'`,
    );
}

function build(module: Module, count: number, args: Arguments<typeof params> & { output_padding?: Value }): void {
  const { in_channels, out_channels, groups, padding, padding_mode, output_padding } = args;
  const transposed = output_padding !== undefined;
  check(args);
  if (transposed && padding_mode !== 'zeros')
    throw valueError(`Only "zeros" padding mode is supported for ${module.type.name}`);
  setAttributes(module, {
    in_channels,
    out_channels,
    kernel_size: tupleOf(args.kernel_size, count),
    stride: tupleOf(args.stride, count),
    padding: typeof padding === 'string' ? padding : tupleOf(padding, count),
    dilation: tupleOf(args.dilation, count),
    transposed,
    output_padding: tupleOf(output_padding ?? 0, count),
    groups,
    padding_mode,
  });
  const channels = transposed ? [in_channels, out_channels / groups] : [out_channels, in_channels / groups];
  addParameters(module, args.dtype, {
    weight: [...channels, ...sizesIn(module, 'kernel_size')],
    bias: args.bias && [out_channels],
  });
}

function describe(module: Module): string {
  const differs = (name: string, usual: number): boolean =>
    typeof getAttribute(module, name) === 'string' || sizesIn(module, name).some((each) => each !== usual);
  const unusual = Object.entries({ padding: 0, dilation: 1, output_padding: 0 }).filter(([name, usual]) =>
    differs(name, usual),
  );
  return [
    textOf(module, 'in_channels'),
    textOf(module, 'out_channels'),
    listed(module, 'kernel_size', 'stride', ...unusual.map(([name]) => name)),
    sizeIn(module, 'groups') !== 1 && listed(module, 'groups'),
    !tensorIn(module, 'bias') && 'bias=False',
    textOf(module, 'padding_mode') !== 'zeros' && listed(module, 'padding_mode'),
  ]
    .filter(Boolean)
    .join(', ');
}

/** As `pad` takes them. */
function borderWidths(module: Module): number[] {
  const [padding, dilations] = [getAttribute(module, 'padding'), sizesIn(module, 'dilation')];
  const pairs = sizesIn(module, 'kernel_size').map((size, axis) => {
    const same = (dilations[axis] * (size - 1)) / 2;
    const width = typeof padding === 'string' ? same * Number(padding === 'same') : sizesIn(module, 'padding')[axis];
    return [Math.floor(width), Math.ceil(width)];
  });
  return pairs.toReversed().flat();
}

const PASSED = ['stride', 'dilation', 'groups'];

export const CONVOLUTION_LAYERS: readonly PyType[] = [
  ...CONVOLUTIONS.map((target, position) =>
    layer(`conv.Conv${position + 1}d`, {
      doc: target.doc,
      params,
      build: (module, args) => build(module, position + 1, args),
      reset: resetAffine,
      inputs: ONE_INPUT,
      forward: (module, { input }) =>
        send(module, '_conv_forward', input, getAttribute(module, 'weight'), getAttribute(module, 'bias')),
      methods: [
        pythonFunction(`torch.nn.Conv${position + 1}d._conv_forward`, {
          doc: "Convolves with this weight and bias, and the layer's other settings.",
          params: { self, input: anything, weight: anything, bias: anything },
          run({ self, input, weight, bias }) {
            const mode = textOf(self, 'padding_mode');
            if (mode === 'zeros') return callWith(target, [input, weight, bias], self, [...PASSED, 'padding']);
            const padded = valueStep('pad', input, () => call(pad, [input, new PyTuple(borderWidths(self)), mode]));
            return callWith(target, [padded, weight, bias], self, PASSED);
          },
        }),
      ],
      describe,
    }),
  ),
  ...TRANSPOSED_CONVOLUTIONS.map((target, position) =>
    layer(`conv.ConvTranspose${position + 1}d`, {
      doc: target.doc,
      params: { ...leading, output_padding: setting(0), groups, bias, dilation, ...trailing },
      build: (module, args) => build(module, position + 1, args),
      reset: resetAffine,
      inputs: { ...ONE_INPUT, output_size: unsupported },
      forward: (module, { input }) =>
        callWith(target, [input], module, ['weight', 'bias', ...PASSED, 'padding', 'output_padding']),
      describe,
    }),
  ),
];
