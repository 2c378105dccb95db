import { PyModule } from '../../../python/core/module';
import type { Topic } from '../core/operation';
import { biasModule } from './attention/bias';
import { backendType, sdpaKernel } from './attention/kernels';
import { multiheadAttentionType } from './attention/multihead';
import { TRANSFORMER_LAYERS } from './attention/transformer';
import { pruneModule } from './derived/pruning';
import { flexModule } from './flex';
import { functionalModule } from './functional';
import { ACTIVATIONS } from './functional/activations';
import { CONVOLUTIONS, TRANSPOSED_CONVOLUTIONS } from './functional/convolution';
import { cosineSimilarity, pairwiseDistance } from './functional/lengths';
import { rmsNorm } from './functional/normalisation';
import { channelShuffle, pixelShuffle, pixelUnshuffle } from './functional/pixels';
import { initModule } from './init';
import { ACTIVATION_LAYERS } from './layers/activations';
import { COLLECTIONS } from './layers/collections';
import { moduleListType, sequentialType } from './layers/containers';
import { CONVOLUTION_LAYERS } from './layers/convolution';
import { INSTANCE_NORMS } from './layers/instance-norm';
import { LINEAR_LAYERS } from './layers/linear';
import { LOOKUP_LAYERS } from './layers/lookups';
import { LOSS_LAYERS } from './layers/losses';
import { NORMALISATION_LAYERS } from './layers/normalisation';
import { SPATIAL_LAYERS } from './layers/spatial';
import { moduleType } from './module';
import { bufferType, parameterType } from './parameter';
import { ATTENTION_NAMES, NN_NAMES } from './real-names';
import { RECURRENT_CELLS } from './recurrent/cells';
import { RECURRENT_LAYERS } from './recurrent/layers';
import { rnnModule } from './recurrent/padding';
import { TIMM_MODULES } from './timm';
import { utilsModule } from './utils';

const parameterModule = new PyModule('torch.nn.parameter', { members: [parameterType, bufferType], isFragment: true });

const attentionModule = new PyModule('torch.nn.attention', {
  members: [backendType, sdpaKernel],
  values: { flex_attention: flexModule, bias: biasModule },
  realNames: ATTENTION_NAMES,
});

const nnModule = new PyModule('torch.nn', {
  members: [
    moduleType,
    parameterType,
    bufferType,
    sequentialType,
    moduleListType,
    ...COLLECTIONS,
    ...LINEAR_LAYERS,
    ...ACTIVATION_LAYERS,
    ...NORMALISATION_LAYERS,
    ...LOSS_LAYERS,
    ...CONVOLUTION_LAYERS,
    ...SPATIAL_LAYERS,
    ...LOOKUP_LAYERS,
    ...INSTANCE_NORMS,
    ...RECURRENT_CELLS,
    ...RECURRENT_LAYERS,
    multiheadAttentionType,
    ...TRANSFORMER_LAYERS,
  ],
  values: {
    functional: functionalModule,
    init: initModule,
    utils: utilsModule,
    parameter: parameterModule,
    attention: attentionModule,
  },
  realNames: NN_NAMES,
});

export const nn: Topic = {
  operations: [ACTIVATIONS.relu.operation],
  members: [
    rmsNorm,
    cosineSimilarity,
    pairwiseDistance,
    channelShuffle,
    pixelShuffle,
    pixelUnshuffle,
    ...CONVOLUTIONS,
    ...TRANSPOSED_CONVOLUTIONS,
  ],
  values: { nn: nnModule },
  modules: [
    nnModule,
    functionalModule,
    initModule,
    utilsModule,
    rnnModule,
    pruneModule,
    parameterModule,
    attentionModule,
    flexModule,
    biasModule,
    ...TIMM_MODULES,
  ],
};
