// TensorFlow, whose tensors, variables and ragged tensors each have methods.
import { words } from '../words';

const RAGGED = 'tensorflow.RaggedTensor';

export const DIALECTS = {
  tensorflow: {
    maker: 'tensorflow.constant',
    receivers: [
      ['make([0.5])', 'x'],
      ['tensorflow.Variable([0.5])', 'tensorflow.Variable(x)'],
      [`${RAGGED}.from_tensor([[0.5]])`, `${RAGGED}.from_tensor(x)`],
      ['tensorflow.TensorArray(float, 1)', 'tensorflow.TensorArray(x.dtype, 2).unstack(x)'],
    ],
    settle: `result.values if isinstance(result, (${RAGGED}, tensorflow.SparseTensor)) else result.stack() if isinstance(result, tensorflow.TensorArray) else result`,
  },
};

const SIGNAL = 'a[None]';
const IMAGE = 'a[None, ..., None]';
const SPARSE = 'tensorflow.sparse.from_dense(a)';

const each = (names, call) => words(names).map((name) => [name, call]);

const CALLS = {
  ...Object.fromEntries([
    ...each('math.logical_and math.logical_or math.logical_xor', 'm, ~m'),
    ...each('nn.max_pool nn.avg_pool nn.max_pool1d nn.avg_pool1d', `${SIGNAL}, 2, 1, 'SAME'`),
    ...each('nn.max_pool2d nn.avg_pool2d', `${IMAGE}, 2, 1, 'SAME'`),
    ...each('scan foldl foldr', 'tensorflow.add, a, v'),
    ...each('py_function numpy_function', 'abs, [v], float'),
    ...each('sparse.to_dense sparse.reorder', SPARSE),
    ...words('update add sub max min').flatMap((kind) => [
      [`tensor_scatter_nd_${kind}`, 'u, i[:, None], u[::-2]'],
      [`ResourceVariable.scatter_nd_${kind}`, 'u, i[:, None], u[::-2]'],
    ]),
    ...words('update add sub max min mul div').map((kind) => [
      `ResourceVariable.scatter_${kind}`,
      'u, tensorflow.IndexedSlices(u[::-2], i)',
    ]),
  ]),
  'signal.frame': 'u, 2, 1',
  'math.in_top_k': 'i, a, 1',
  'linalg.tensordot': 'a, b, 1',
  'linalg.einsum': "'xy,y->x', a, v",
  'nn.experimental.stateless_dropout': 'a, 0.5, [1, 2]',
  'nn.sparse_softmax_cross_entropy_with_logits': 'i, a',
  'nn.weighted_cross_entropy_with_logits': 'v, w, s',
  'nn.batch_normalization': 'a, v, w, s, t, 0.001',
  'nn.conv1d': `${SIGNAL}, b[None], 1, 'SAME'`,
  'nn.conv2d': `${IMAGE}, b[..., None, None], 1, 'SAME'`,
  'nn.convolution': `${SIGNAL}, b[None]`,
  'nn.atrous_conv2d': `${IMAGE}, b[..., None, None], 1, 'SAME'`,
  'nn.depthwise_conv2d': `${IMAGE}, b[..., None, None], [1, 1, 1, 1], 'SAME'`,
  'nn.dilation2d': `${IMAGE}, b[..., None], [1, 1, 1, 1], 'SAME', 'NHWC', [1, 1, 1, 1]`,
  'nn.space_to_depth': `${IMAGE}, 2`,
  'nn.depth_to_space': 'tensorflow.reshape(a, [1, 1, 1, 4]), 2',
  'nn.space_to_batch': `${SIGNAL}, [2], [[0, 0]]`,
  batch_to_space: 'a, [2], [[0, 0]]',
  'image.rot90': IMAGE,
  'image.non_max_suppression': 'tensorflow.concat([a, a + b], 1), v, 2',
  'image.resize': `${IMAGE}, [3, 3]`,
  'image.crop_to_bounding_box': `${IMAGE}, 0, 1, 2, 1`,
  'image.pad_to_bounding_box': `${IMAGE}, 0, 1, 3, 3`,
  'image.extract_patches': `${IMAGE}, [1, 2, 2, 1], [1, 1, 1, 1], [1, 1, 1, 1], 'VALID'`,
  'random.uniform': '[2], s, t',
  'random.normal': '[2], s, t',
  'random.truncated_normal': '[2], s, t',
  'random.stateless_categorical': 'a, 2, [1, 2]',
  'ragged.boolean_mask': 'a, b > 0.25',
  'sparse.SparseTensor': '[[0], [2]], v, [3]',
  'RaggedTensor.from_row_splits': 'u, [0, 1, 3]',
  reverse_sequence: 'a, j + 1, 1',
  pad: 'v, [[1, 1]], constant_values=s',
  strided_slice: 'a, [0, 1], [2, 2]',
  slice: 'a, [0, 1], [2, 1]',
  gather_nd: 'a, i',
  'ResourceVariable.gather_nd': 'a, i',
  'TensorArray.write': 'a, 0, v',
  'TensorArray.gather': 'a, [1]',
  scatter_nd: 'i[:, None], v, [3]',
  unravel_index: 'i, [2, 2]',
  cond: 'True, lambda: v, list',
  case: '[(True, lambda: v)]',
  switch_case: 'tf.constant(0), [lambda: v]',
  while_loop: 'lambda count: count < 1, lambda count: [count + t], [s]',
  'nest.pack_sequence_as': '[0, 0], [v, w]',
};

const inModule = (names) => words(names).map((name) => `tensorflow.${name}`);

export const SPECIAL_CALLS = Object.fromEntries(
  Object.entries(CALLS).map(([name, call]) => [
    /^(ResourceVariable|TensorArray)\./.test(name) ? name : `tensorflow.${name}`,
    call,
  ]),
);

export const EXEMPT = {
  'only the shape of the input counts': inModule('zeros_like ones_like shape shape_n size rank'),
  'it describes the rows, and not their values': words(`
    RaggedTensor.row_* RaggedTensor.nrows RaggedTensor.value_rowids RaggedTensor.bounding_shape TensorArray.size`),
  'its numbers are sizes or seeds': inModule(`
    zeros ones linalg.eye experimental.numpy.tri broadcast_dynamic_shape random.experimental.stateless_split`),
  'it takes no tensor': inModule('config.list_physical_devices dtypes.as_dtype name_scope device TensorArray Module'),
  'it raises or gives nothing': inModule(`
    debugging.assert_negative debugging.assert_non_positive debugging.assert_greater debugging.assert_rank
    debugging.assert_shapes`),
};
