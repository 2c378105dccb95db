// The layers without parameters that work on the space of a sequence or an image.
import { PySequence, PyTuple } from '../../../../python/containers/sequences';
import { getAttribute } from '../../../../python/core/attributes';
import { call } from '../../../../python/core/calling';
import { toFloat } from '../../../../python/core/conversion';
import { PyFloat } from '../../../../python/core/number';
import { anything } from '../../../../python/core/params';
import { repr } from '../../../../python/core/repr';
import type { PyType } from '../../../../python/core/type';
import type { Value } from '../../../../python/core/value';
import { type Fields, setAttributes, setting } from '../../core/python';
import { pad } from '../functional/padding';
import { channelShuffle, pixelShuffle, pixelUnshuffle } from '../functional/pixels';
import { POOLS } from '../functional/pooling';
import { interpolate } from '../functional/resizing';
import { fold, unfold } from '../functional/windows';
import type { Module } from '../module';
import { tupleOf } from './convolution';
import { layer, listed, ONE_INPUT, type Settings, textOf, wrapper } from './define';

const window = { kernel_size: anything, stride: setting(null), padding: setting(0) };
const off = setting(false);

const withStride = ({ kernel_size, stride }: Fields): Fields => ({ stride: stride ?? kernel_size });

function poolLayers(pools: (typeof POOLS)[number], position: number): PyType[] {
  const suffix = `Pool${position + 1}d`;
  const averaging = { ...window, ceil_mode: off, count_include_pad: setting(true) };
  const asTuples = (settings: Fields): Fields =>
    Object.fromEntries(Object.keys(window).map((name) => [name, tupleOf(settings[name] ?? settings.kernel_size, 1)]));
  const sized = { describe: (module: Module) => listed(module, 'output_size') };
  return [
    wrapper(
      `pooling.Max${suffix}`,
      pools.max,
      { ...window, dilation: setting(1), return_indices: off, ceil_mode: off },
      {
        prepare: withStride,
        describe: (module) => listed(module, ...Object.keys(window), 'dilation', 'ceil_mode'),
      },
    ),
    wrapper(
      `pooling.Avg${suffix}`,
      pools.average,
      position === 0 ? averaging : { ...averaging, divisor_override: setting(null) },
      {
        prepare: position === 0 ? asTuples : withStride,
        describe: (module) => listed(module, ...Object.keys(window)),
      },
    ),
    wrapper(`pooling.AdaptiveMax${suffix}`, pools.adaptiveMax, { output_size: anything, return_indices: off }, sized),
    wrapper(`pooling.AdaptiveAvg${suffix}`, pools.adaptiveAverage, { output_size: anything }, sized),
  ];
}

const PADDING_KINDS = {
  Zero: 'constant',
  Constant: 'constant',
  Reflection: 'reflect',
  Replication: 'replicate',
  Circular: 'circular',
};

function paddingLayer(kind: string, mode: string, count: number): PyType {
  const params: Settings = kind === 'Constant' ? { padding: anything, value: anything } : { padding: anything };
  return layer(`padding.${kind}Pad${count}d`, {
    doc: pad.doc,
    params,
    build: (module, settings) => setAttributes(module, { ...settings, padding: tupleOf(settings.padding, 2 * count) }),
    inputs: ONE_INPUT,
    forward: (module, { input }) =>
      call(pad, [
        input,
        getAttribute(module, 'padding'),
        mode,
        kind === 'Constant' ? getAttribute(module, 'value') : null,
      ]),
    describe: (module) => (kind === 'Constant' ? listed(module, 'padding', 'value') : textOf(module, 'padding')),
  });
}

function asFloats(factor: Value): Value {
  if (factor instanceof PySequence) return new PyTuple(factor.items.map(asFloats));
  return factor === null ? null : new PyFloat(toFloat(factor));
}

const patches = { kernel_size: anything, dilation: setting(1), padding: setting(0), stride: setting(1) };
const none = setting(null);

export const SPATIAL_LAYERS = [
  ...POOLS.flatMap(poolLayers),
  ...Object.entries(PADDING_KINDS).flatMap(([kind, mode]) => [1, 2, 3].map((count) => paddingLayer(kind, mode, count))),
  wrapper('fold.Unfold', unfold, patches),
  wrapper('fold.Fold', fold, { output_size: anything, ...patches }),
  wrapper('channelshuffle.ChannelShuffle', channelShuffle, { groups: anything }),
  wrapper('pixelshuffle.PixelShuffle', pixelShuffle, { upscale_factor: anything }),
  wrapper('pixelshuffle.PixelUnshuffle', pixelUnshuffle, { downscale_factor: anything }),
  wrapper(
    'upsampling.Upsample',
    interpolate,
    { size: none, scale_factor: none, mode: setting('nearest'), align_corners: none, recompute_scale_factor: none },
    {
      prepare: ({ scale_factor }) => ({ scale_factor: asFloats(scale_factor) }),
      describe: (module) =>
        `${listed(module, getAttribute(module, 'scale_factor') === null ? 'size' : 'scale_factor')}, mode=${repr(getAttribute(module, 'mode'))}`,
    },
  ),
];
