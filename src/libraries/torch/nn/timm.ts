// The few helpers of the timm package that vision Transformers import, so that their files can be pasted whole.

import { getAttribute } from '../../../python/core/attributes';
import { toFloat } from '../../../python/core/conversion';
import { PyModule } from '../../../python/core/module';
import { PyFloat } from '../../../python/core/number';
import { anything, flag, float, withDefault } from '../../../python/core/params';
import { binary } from '../../../python/operations/operators';
import { format } from '../../../python/text/format';
import { withoutGrad } from '../core/graph';
import { tensorValue } from '../core/params';
import { floatSetting, pythonFunction, send, setAttributes, setting } from '../core/python';
import { TorchTensor } from '../core/values';
import { floatDefault } from '../math/numbers';
import { bernoulli, rowMajor, uniform } from '../random/draws';
import { normalChance, refill, truncationParams } from './init';
import { tupleOf } from './layers/convolution';
import { callWith, layer } from './layers/define';

const dropPath = pythonFunction('timm.layers.drop_path', {
  doc: 'In training, zeros each whole item of the batch with probability drop_prob.',
  params: {
    x: tensorValue,
    drop_prob: floatDefault(float, 0),
    training: withDefault(flag, false),
    scale_by_keep: withDefault(flag, true),
  },
  run({ x, drop_prob, training, scale_by_keep }) {
    if (drop_prob === 0 || !training) return x;
    const kept = new TorchTensor(
      bernoulli(
        rowMajor(
          x.shape.map((length, axis) => (axis === 0 ? length : 1)),
          x.dtype,
        ),
        1 - drop_prob,
      ),
    );
    return binary('*', x, scale_by_keep && drop_prob < 1 ? binary('/', kept, new PyFloat(1 - drop_prob)) : kept);
  },
});

const dropPathType = layer('drop.DropPath', {
  doc: dropPath.doc,
  params: { drop_prob: floatSetting(0), scale_by_keep: setting(true) },
  build: setAttributes,
  inputs: { x: anything },
  forward: (module, { x }) => callWith(dropPath, [x], module, ['drop_prob', 'training', 'scale_by_keep']),
  describe: (module) => `drop_prob=${format(new PyFloat(toFloat(getAttribute(module, 'drop_prob'))), '.3f')}`,
});
dropPathType.module = 'timm.layers.drop';
dropPathType.attributes.set('__module__', dropPathType.module);

const truncatedNormal = pythonFunction('timm.layers.trunc_normal_', {
  doc: 'Fills with normal numbers that lie between a and b, by inverting the distribution.',
  params: { tensor: tensorValue, ...truncationParams },
  run({ tensor, mean, std, a, b }) {
    const [low, high] = [a, b].map((bound) => 2 * normalChance((bound - mean) / std) - 1);
    return withoutGrad(() => {
      send(
        refill(tensor, (like) => uniform(like, low, high)),
        'erfinv_',
      );
      send(tensor, 'mul_', new PyFloat(std * Math.SQRT2));
      send(tensor, 'add_', new PyFloat(mean));
      return send(tensor, 'clamp_', new PyFloat(a), new PyFloat(b));
    });
  },
});

const tupleMakers = [1, 2, 3, 4].map((count) =>
  pythonFunction(`timm.layers.to_${count}tuple`, {
    doc: `A tuple of the items given, or of one value ${count} times.`,
    params: { x: anything },
    run: ({ x }) => tupleOf(x, count),
  }),
);

const [layers, olderLayers] = ['timm.layers', 'timm.models.layers'].map(
  (name) =>
    new PyModule(name, { members: [dropPath, dropPathType, truncatedNormal, ...tupleMakers], isFragment: true }),
);
const models = new PyModule('timm.models', { values: { layers: olderLayers }, isFragment: true });

export const TIMM_MODULES = [
  new PyModule('timm', { values: { layers, models }, isFragment: true }),
  models,
  layers,
  olderLayers,
];
