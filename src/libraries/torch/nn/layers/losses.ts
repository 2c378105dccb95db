// Losses as layers. They keep their weights as buffers.

import { truthy } from '../../../../python/core/conversion';
import type { NativeFunction } from '../../../../python/core/define';
import { anything } from '../../../../python/core/params';
import { str } from '../../../../python/core/repr';
import type { PyType } from '../../../../python/core/type';
import type { Value } from '../../../../python/core/value';
import { floatSetting, setAttributes, setting } from '../../core/python';
import { crossEntropy, nllLoss } from '../functional/class-losses';
import { ctcLoss } from '../functional/ctc';
import { LOSSES } from '../functional/losses';
import { cosineEmbeddingLoss, gaussianLoss, multilabelLoss } from '../functional/pairs';
import { reductionOf } from '../functional/reduction';
import { registerBuffer } from '../module/members';
import { callWith, layer, type Settings } from './define';

const none = setting(null);
const reducing = { size_average: none, reduce: none, reduction: setting('mean') };
const classifying = {
  weight: none,
  size_average: none,
  ignore_index: setting(-100),
  reduce: none,
  reduction: reducing.reduction,
};

const choice = (value: Value = null): boolean | undefined => (value === null ? undefined : truthy(value));

function loss(name: string, target: NativeFunction, params: Settings, inputs = ['input', 'target']): PyType {
  const kept = Object.keys(params).filter((each) => each !== 'size_average' && each !== 'reduce');
  return layer(`loss.${name}`, {
    doc: target.doc,
    params,
    build(module, { size_average, reduce, reduction, ...others }) {
      setAttributes(module, {
        reduction: reductionOf({
          reduction: str(reduction),
          size_average: choice(size_average),
          reduce: choice(reduce),
        }),
      });
      for (const [key, value] of Object.entries(others)) {
        if (key.endsWith('weight')) registerBuffer(module, key, value);
        else setAttributes(module, { [key]: value });
      }
    },
    inputs: Object.fromEntries(inputs.map((each) => [each, anything])),
    forward: (module, args) => callWith(target, Object.values(args), module, kept),
  });
}

export const LOSS_LAYERS = [
  loss('CrossEntropyLoss', crossEntropy, { ...classifying, label_smoothing: floatSetting(0) }),
  loss('NLLLoss', nllLoss, classifying),
  loss('CTCLoss', ctcLoss, { blank: setting(0), reduction: reducing.reduction, zero_infinity: setting(false) }, [
    'log_probs',
    'targets',
    'input_lengths',
    'target_lengths',
  ]),
  loss('CosineEmbeddingLoss', cosineEmbeddingLoss, { margin: floatSetting(0), ...reducing }, [
    'input1',
    'input2',
    'target',
  ]),
  loss(
    'GaussianNLLLoss',
    gaussianLoss,
    { full: setting(false), eps: floatSetting(1e-6), reduction: reducing.reduction },
    ['input', 'target', 'var'],
  ),
  loss('MultiLabelSoftMarginLoss', multilabelLoss, { weight: none, ...reducing }),
  loss('MSELoss', LOSSES.MSELoss, reducing),
  loss('L1Loss', LOSSES.L1Loss, reducing),
  loss('SmoothL1Loss', LOSSES.SmoothL1Loss, { ...reducing, beta: floatSetting(1) }),
  loss('HuberLoss', LOSSES.HuberLoss, { reduction: reducing.reduction, delta: floatSetting(1) }),
  loss('BCELoss', LOSSES.BCELoss, { weight: none, ...reducing }),
  loss('BCEWithLogitsLoss', LOSSES.BCEWithLogitsLoss, { weight: none, ...reducing, pos_weight: none }),
  loss('KLDivLoss', LOSSES.KLDivLoss, { ...reducing, log_target: setting(false) }),
  loss('MarginRankingLoss', LOSSES.MarginRankingLoss, { margin: floatSetting(0), ...reducing }, [
    'input1',
    'input2',
    'target',
  ]),
  loss(
    'TripletMarginLoss',
    LOSSES.TripletMarginLoss,
    { margin: floatSetting(1), p: floatSetting(2), eps: floatSetting(1e-6), swap: setting(false), ...reducing },
    ['anchor', 'positive', 'negative'],
  ),
];
