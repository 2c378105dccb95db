// PyTorch's recurrences, distributions, loaders and transforms.
import { functions, layers, under, words } from '../words';

const PACKED = 'torch.nn.utils.rnn.pack_sequence([v])';

export const SPECIAL_CALLS = {
  ...layers('RNN GRU LSTM RNNCell GRUCell LSTMCell', '2, 2'),
  ...layers('InstanceNorm1d', '2'),
  ...layers('InstanceNorm2d', '1', 'a[None]'),
  ...layers('InstanceNorm3d', '1', 'a[None, None]'),
  ...layers('Bilinear', '2, 2, 1', 'a, b'),
  ...layers('EmbeddingBag', '2, 2', 'i[None]'),
  ...layers('CTCLoss', '', 'a, j[:1], [2], [1]'),
  ...layers('CosineEmbeddingLoss', '', 'a, b, torch.ones(2)'),
  ...layers('MultiLabelSoftMarginLoss', '', 'a, b'),
  ...layers('GaussianNLLLoss', '', 'a, b, v'),
  ...functions('bilinear', 'v, w, a[None]'),
  ...functions('embedding_bag', 'i[None], a'),
  ...functions('ctc_loss', 'a, j[:1], [2], [1]'),
  ...functions('cosine_embedding_loss', 'a, b, torch.ones(2)'),
  ...functions('gaussian_nll_loss', 'a, b, v'),
  ...functions('max_unpool1d', 'v[None], j[None], 2'),
  ...functions('max_unpool2d', 'v[None, None], j[None, None], 2'),
  ...functions('grid_sample', 'a[None, None], b[None, None] / 9'),
  ...functions('affine_grid', 'v[None, :, None].expand(1, 2, 3), (1, 1, 2, 2)'),
  ...under('torch.nn.utils.rnn', 'pack_padded_sequence', 'a, [2, 1]).data.clone('),
  ...under('torch.nn.utils.rnn', 'pack_sequence', '[v, w]).data.clone('),
  ...under('torch.nn.utils.rnn', 'pad_packed_sequence unpack_sequence', `${PACKED})[0].clone(`),
  ...under('torch.nn.utils.rnn', 'unpad_sequence', 'a, [2, 1], True'),
  ...under('torch.distributions', 'Normal Gumbel', 'v, w).rsample('),
  'torch.distributions.Uniform': '-v, w).rsample(',
  'torch.distributions.Independent': 'torch.distributions.Normal(v, w), 1).rsample(',
  'torch.distributions.kl_divergence': 'torch.distributions.Normal(v, 1), torch.distributions.Normal(w, 1)',
  'torch.utils.checkpoint.checkpoint': 'torch.exp, a, use_reentrant=False',
  'torch.view_as_real': 'torch.view_as_complex(a)',
};

export const EXEMPT = {
  'it takes no tensor': words(
    'torch.distributions.Distribution torch.utils.data.Dataset torch.utils.data.IterableDataset',
  ),
  'it overwrites its input with values that come from no tensor': words('torch.nn.init.orthogonal_'),
  'it gives no tensor': words(
    'torch.utils.data.Sampler torch.utils.data.WeightedRandomSampler torch.autograd.gradcheck torch.amp.GradScaler torch.cuda.amp.GradScaler',
  ),
};
