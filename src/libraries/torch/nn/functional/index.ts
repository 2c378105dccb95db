import { PyModule } from '../../../../python/core/module';
import { pdist } from '../../math/distances';
import { multiHeadAttentionForward } from '../attention/forward';
import { scaledDotProductAttention } from '../attention/scaled-dot-product';
import { FUNCTIONAL_NAMES } from '../real-names';
import { ACTIVATIONS, IN_PLACE_ACTIVATIONS } from './activations';
import { embeddingBag } from './bags';
import { crossEntropy, nllLoss } from './class-losses';
import { CONVOLUTIONS, TRANSPOSED_CONVOLUTIONS } from './convolution';
import { ctcLoss } from './ctc';
import { DROPOUTS } from './dropout';
import { LOOKUPS } from './embedding';
import { GATES } from './gates';
import { affineGrid, gridSample } from './grid-sampling';
import { instanceNorm } from './instance-norm';
import { cosineSimilarity, normalize, pairwiseDistance } from './lengths';
import { linear } from './linear';
import { LOSSES } from './losses';
import { NORMALISATION } from './normalisation';
import { pad } from './padding';
import { bilinear, cosineEmbeddingLoss, gaussianLoss, multilabelLoss } from './pairs';
import { channelShuffle, pixelShuffle, pixelUnshuffle } from './pixels';
import { POOLS } from './pooling';
import { interpolate } from './resizing';
import { UNPOOLS } from './unpooling';
import { fold, unfold } from './windows';

export const functionalModule = new PyModule('torch.nn.functional', {
  members: [
    ...Object.values(ACTIVATIONS).map((activation) => activation.function),
    ...IN_PLACE_ACTIVATIONS,
    ...Object.values(GATES),
    linear,
    ...LOOKUPS,
    ...DROPOUTS,
    ...NORMALISATION,
    instanceNorm,
    cosineSimilarity,
    pairwiseDistance,
    normalize,
    ...pdist.members,
    ...Object.values(LOSSES),
    ...CONVOLUTIONS,
    ...TRANSPOSED_CONVOLUTIONS,
    ...POOLS.flatMap((pools) => Object.values(pools)),
    crossEntropy,
    nllLoss,
    ctcLoss,
    cosineEmbeddingLoss,
    gaussianLoss,
    multilabelLoss,
    bilinear,
    embeddingBag,
    ...UNPOOLS,
    gridSample,
    affineGrid,
    pad,
    unfold,
    fold,
    interpolate,
    channelShuffle,
    pixelShuffle,
    pixelUnshuffle,
    scaledDotProductAttention,
    multiHeadAttentionForward,
  ],
  realNames: FUNCTIONAL_NAMES,
});
