// What each library calls the things that people bring to it from another.
import type { LibraryName } from '../../../hints/steps';

/** In a spelling, `$x` is the tensor, `$all` the arguments, `$1` and `$2` the first two, and `$lib` the library's module. */
type Spellings = Readonly<Record<string, string>>;

/** Names that the library has as functions, which take the tensor first. */
const asFunctions = (names: string, prefix = ''): Spellings =>
  Object.fromEntries(names.split(' ').map((name) => [name, `$lib.${prefix}${name}($x, $all)`]));

const LENGTH: Spellings = { length: 'len($x)', len: 'len($x)' };

const NUMPY_METHODS: Spellings = {
  ...LENGTH,
  ...asFunctions('abs sqrt exp log isnan isinf flip roll tril triu tile moveaxis expand_dims'),
  ...asFunctions('append insert delete'),
  unsqueeze: '$lib.expand_dims($x, $all)',
  permute: '$x.transpose($all)',
  t: '$x.T',
  expand: '$lib.broadcast_to($x, ($all))',
  gather: '$lib.take_along_axis($x, $2, $1)',
  masked_fill: '$lib.where($1, $2, $x)',
  clamp: '$x.clip($all)',
  clone: '$x.copy()',
  contiguous: '$lib.ascontiguousarray($x)',
  dim: '$x.ndim',
  numel: '$x.size',
  float: '$x.astype($lib.float32)',
  long: '$x.astype($lib.int64)',
  bool: '$x.astype(bool)',
  reverse: '$x[::-1]',
  index: '$lib.flatnonzero($x == $1)[0]',
  count: '($x == $1).sum()',
};

const TORCH_METHODS: Spellings = {
  ...LENGTH,
  copy: '$x.clone()',
  astype: '$x.to($all)',
  expand_dims: '$x.unsqueeze($all)',
  strides: '$x.stride()',
  reverse: '$x.flip(0)',
};

const TENSORFLOW_METHODS: Spellings = {
  ...LENGTH,
  ...asFunctions('sum mean max min prod any all', 'reduce_'),
  ...asFunctions('abs argmax argmin cumsum squeeze'),
  T: '$lib.transpose($x)',
  reshape: '$lib.reshape($x, [$all])',
  view: '$lib.reshape($x, [$all])',
  flatten: '$lib.reshape($x, [-1])',
  unsqueeze: '$lib.expand_dims($x, $all)',
  astype: '$lib.cast($x, $all)',
  size: '$lib.size($x)',
};

const renamed = (names: Spellings): Spellings =>
  Object.fromEntries(Object.entries(names).map(([name, own]) => [name, `$lib.${own}($all)`]));

const NUMPY_FUNCTIONS = renamed({ cat: 'concatenate', tensor: 'array', unsqueeze: 'expand_dims', clamp: 'clip' });
const TORCH_FUNCTIONS = renamed({ array: 'tensor', expand_dims: 'unsqueeze', take_along_axis: 'take_along_dim' });
const TENSORFLOW_FUNCTIONS = renamed({
  ...Object.fromEntries(['sum', 'mean', 'max', 'min', 'any', 'all'].map((name) => [name, `reduce_${name}`])),
  array: 'constant',
  tensor: 'constant',
  arange: 'range',
  cat: 'concat',
  concatenate: 'concat',
  unsqueeze: 'expand_dims',
});

export interface Vocabulary {
  readonly library: Exclude<LibraryName, 'nd4j'>;
  readonly title: string;
  /** How an `AttributeError` names its tensors. */
  readonly type: RegExp;
  readonly methods: Spellings;
  readonly functions: Spellings;
}

export const VOCABULARIES: readonly Vocabulary[] = [
  { library: 'numpy', title: 'NumPy', type: /^'numpy\.ndarray'/, methods: NUMPY_METHODS, functions: NUMPY_FUNCTIONS },
  { library: 'torch', title: 'PyTorch', type: /^'Tensor'/, methods: TORCH_METHODS, functions: TORCH_FUNCTIONS },
  {
    library: 'tensorflow',
    title: 'TensorFlow',
    type: /^\S*EagerTensor/,
    methods: TENSORFLOW_METHODS,
    functions: TENSORFLOW_FUNCTIONS,
  },
];

/** PyTorch's keywords, as NumPy and TensorFlow spell them. */
export const KEYWORDS = new Map([
  ['dim', 'axis'],
  ['keepdim', 'keepdims'],
]);

/** Names that need nothing but another spelling. */
export const NAMES = new Map([
  ['true', 'True'],
  ['false', 'False'],
  ['null', 'None'],
  ['none', 'None'],
  ['xrange', 'range'],
  ['NaN', 'np.nan'],
  ['numpy', 'np'],
  ...['nan', 'inf', 'newaxis'].map((name) => [name, `np.${name}`] as const),
]);

/** Functions that a printed tensor, or code after `from numpy import *`, calls with no module. */
export const FUNCTIONS = new Map([
  ['tensor', 'torch.tensor'],
  ...['array', 'arange', 'zeros', 'ones'].map((name) => [name, `np.${name}`] as const),
]);
