// PyTorch's layers and their functions.
import { functions, layers, under, words } from '../words';

/** A batch of images with this many spatial dimensions. */
const images = (count, name = 'a') => `${name}.view(1, 1, ${'1, '.repeat(count - 1)}4)`;

const spatialCalls = (count) => ({
  ...layers(`Conv${count}d ConvTranspose${count}d`, '1, 1, 1', images(count)),
  ...layers(`MaxPool${count}d AvgPool${count}d AdaptiveMaxPool${count}d AdaptiveAvgPool${count}d`, '1', images(count)),
  ...layers(`BatchNorm${count}d`, '1', images(count)),
  ...layers(`ZeroPad${count}d ReplicationPad${count}d CircularPad${count}d`, '1', images(count)),
  ...layers(`ReflectionPad${count}d`, `(1, 1${', 0, 0'.repeat(count - 1)})`, images(count)),
  ...layers(`ConstantPad${count}d`, '1, s', images(count)),
  ...layers(`Dropout${count}d`, '', images(count)),
  ...under('torch', `conv${count}d conv_transpose${count}d`, `${images(count)}, ${images(count, 'b')}`),
  ...functions(
    `max_pool${count}d avg_pool${count}d adaptive_max_pool${count}d adaptive_avg_pool${count}d`,
    `${images(count)}, 1`,
  ),
  ...functions(`dropout${count}d`, images(count)),
});

const LINEAR = 'torch.nn.Linear(2, 2)';
const [ENCODER_LAYER, DECODER_LAYER] = ['Encoder', 'Decoder'].map(
  (side) => `torch.nn.Transformer${side}Layer(2, 1, 2, 0)`,
);

export const SPECIAL_CALLS = {
  ...spatialCalls(1),
  ...spatialCalls(2),
  ...spatialCalls(3),
  ...layers(
    `Identity Flatten Dropout ReLU ReLU6 Hardtanh LeakyReLU PReLU ELU CELU SELU SiLU GELU GLU Mish Softplus LogSigmoid
    Hardsigmoid Hardswish Hardshrink Softshrink Sigmoid Tanh Tanhshrink Softsign`,
    '',
  ),
  ...layers('Softmax LogSoftmax Softmin', '1'),
  ...layers('LayerNorm RMSNorm', '2'),
  ...layers('Linear', '2, 2'),
  ...layers('Threshold', '0, 2'),
  ...layers('GroupNorm', '1, 2'),
  ...layers('Unflatten', '1, (1, 2)'),
  ...layers('Embedding', '2, 2', 'i'),
  ...layers('Sequential', 'torch.nn.Tanh()'),
  ...layers('CrossEntropyLoss NLLLoss', '', 'a, i'),
  ...layers(
    'MSELoss L1Loss SmoothL1Loss HuberLoss BCELoss BCEWithLogitsLoss KLDivLoss CosineSimilarity PairwiseDistance',
    '',
    'a, b',
  ),
  ...layers('MarginRankingLoss', '9', 'v, w, i'),
  ...layers('TripletMarginLoss', '9', 'v, w, i'),
  ...layers('Unfold PixelShuffle PixelUnshuffle', '1', 'a[None]'),
  ...layers('Fold', '(1, 2), 1'),
  ...layers('Upsample', '3', 'a[None]'),
  ...layers('MultiheadAttention', '2, 1', 'a, b, b, m'),
  ...layers('TransformerEncoderLayer', '2, 1, 2, 0', 'a, None, m'),
  ...layers('TransformerDecoderLayer', '2, 1, 2, 0', 'a, b'),
  ...layers('TransformerEncoder', `${ENCODER_LAYER}, 1`, 'a, None, m'),
  ...layers('TransformerDecoder', `${DECODER_LAYER}, 1`, 'a, b'),
  ...layers('Transformer', '2, 1, 1, 1, 2, 0', 'a, b'),
  ...functions('threshold', 'a, 0, 2'),
  ...functions('embedding', 'i, a'),
  ...functions('prelu', '-a, v'),
  ...functions('layer_norm', 'a, (2,), v'),
  'torch.rms_norm': 'a, (2,), v',
  ...functions('instance_norm', 'a[None]'),
  ...functions('group_norm', 'a, 1, v, w'),
  ...functions('batch_norm', 'a, v, w'),
  ...functions('cross_entropy nll_loss', 'a, i, v'),
  ...functions('margin_ranking_loss triplet_margin_loss', 'v, w, i, 9'),
  ...functions('pad', 'a, (1, 0), value=s'),
  ...functions('unfold interpolate', 'a[None], 1'),
  ...functions('fold', 'a, (1, 2), 1'),
  ...functions('scaled_dot_product_attention', 'a, b, b, m'),
  ...functions(
    'multi_head_attention_forward',
    'a, b, b, 2, 1, torch.ones(6, 2), None, None, None, False, 0.0, torch.ones(2, 2), None',
  ),
  ...under('torch', 'pixel_shuffle pixel_unshuffle channel_shuffle', 'a[None], 1'),
  'torch.nn.init.constant_': 'torch.ones(2), s',
  ...layers('utils.weight_norm', LINEAR),
  ...layers('utils.remove_weight_norm', `torch.nn.utils.weight_norm(${LINEAR})`),
  ...layers('utils.prune.l1_unstructured', `${LINEAR}, 'weight', 1`),
  ...layers('utils.prune.custom_from_mask', `${LINEAR}, 'weight', b > 0`),
  ...layers('utils.prune.remove', `torch.nn.utils.prune.custom_from_mask(${LINEAR}, 'weight', b > 0), 'weight'`),
  'torch.nn.utils.rnn.pad_sequence': '[v, u]',
  'torch.nn.attention.flex_attention.create_mask': 'lambda b_, h_, q_, k_: m[q_], 1, 1, 2, 2',
  'torch.nn.attention.flex_attention.flex_attention':
    'a[None, None], b[None, None], b[None, None], lambda s_, b_, h_, q_, k_: s_ * v[k_]',
  'timm.layers.DropPath': '0.5)(a',
};

export const DIALECTS = { timm: { maker: 'torch.tensor' } };

export const EXEMPT = {
  'it overwrites its input with values that come from no tensor': [
    ...words('uniform_ normal_ trunc_normal_ ones_ zeros_ eye_ xavier_* kaiming_*').map(
      (name) => `torch.nn.init.${name}`,
    ),
    'timm.layers.trunc_normal_',
  ],
  'it takes no tensor': words(`
    torch.nn.Module torch.nn.ModuleList torch.nn.ModuleDict torch.nn.ParameterDict torch.nn.init.calculate_gain
    torch.nn.attention.flex_attention.BlockMask torch.nn.attention.flex_attention.and_masks
    torch.nn.attention.flex_attention.or_masks torch.nn.attention.flex_attention.noop_mask
    torch.nn.attention.flex_attention._mask_mod_signature torch.nn.attention.sdpa_kernel`),
  'it gives no tensor': words('torch.optim.* torch.nn.attention.flex_attention.create_block_mask'),
  'it reads the gradients, and not the cells': words('torch.nn.utils.clip_grad_*'),
};
