// NumPy and the standard modules.
import { words } from '../words';

export const OTHER_RECEIVERS = ['numpy.random.default_rng(0)', 'numpy.add'];

export const DIALECTS = {
  numpy: {
    maker: 'numpy.array',
    receivers: [
      ['make([0.5])', 'x'],
      ['make([0.5])[0]', 'x[()]'],
      ['numpy.ma.array([0.5])', 'numpy.ma.masked_greater(x, 0.4)'],
    ],
  },
};

export const SPECIAL_CALLS = {
  'functools.reduce': 'lambda x, y: x + y, a',
  'itertools.starmap': 'pow, a',
  'numpy.arange': 's, 9',
  'numpy.fromfunction': 'lambda x: x + v, (2,)',
  'numpy.linalg.svd': 'a, compute_uv=False',
  'numpy.ndarray.fill': 'v[:1], s',
  'numpy.random.multivariate_normal': 'v, [[1, 0], [0, 1]]',
  'numpy.random._generator.Generator.multivariate_normal': 'v, [[1, 0], [0, 1]]',
  'numpy.random.multinomial': '3, v',
  'numpy.random._generator.Generator.multinomial': '3, v',
  'heapq.nlargest': '1, v',
  'heapq.nsmallest': '1, v',
  'random.sample': 'list(v), 1',
  'numpy.full': '(3, 2), v',
  'numpy.fromiter': 'v, float',
  'numpy.dsplit': 'a[None], 2',
  // It gives a function, which is then called: `f(abs)(a)`.
  'numpy.vectorize': 'abs)(a',
  'numpy.apply_along_axis': 'sum, 0, a',
  'numpy.apply_over_axes': 'numpy.sum, a, 0',
  'numpy.put_along_axis': 'v, i[:1], w[:1], 0',
  'numpy.unravel_index': 'i, (2, 2)',
  'numpy.ravel_multi_index': '(i, j), (2, 2)',
  'numpy.unpackbits': "i.astype('uint8')",
  'numpy.polyfit': 'v, w, 1',
  'numpy.lexsort': '(v, w)',
  'numpy.histogram': 'v, 2',
  'numpy.ndarray.to_device': "a, 'cpu'",
  'MaskedArray.flat': 'w[:1]',
  'numpy.ndarray.setfield': 'v[:1], s, float',
  'numpy.ndarray.getfield': 'a, float',
  'numpy.ma.arange': 's, 9',
  'numpy.ma.fromfunction': 'lambda x: x + v, (2,)',
  'numpy.ma.apply_along_axis': 'sum, 0, a',
  'numpy.ma.apply_over_axes': 'numpy.sum, a, 0',
  'numpy.ma.polyfit': 'v, w, 1',
  'numpy.ma.corrcoef': 'a',
  'numpy.ma.count': 'numpy.ma.masked_greater(a, 0.6), 0',
  ...Object.fromEntries(
    words('getmask getmaskarray count_masked flatnotmasked_edges notmasked_edges').map((name) => [
      `numpy.ma.${name}`,
      'numpy.ma.masked_greater(a, 0.6)',
    ]),
  ),
};

const inBothStreams = (names) =>
  words(names)
    .map((name) => `numpy.random.${name} numpy.random._generator.Generator.${name}`)
    .join(' ');

export const EXEMPT = {
  'only the shape and dtype of the input count': words(`
    numpy.zeros_like numpy.ones_like numpy.empty_like numpy.imag numpy.ndarray.imag numpy.float64.imag
    numpy.tril_indices_from numpy.triu_indices_from numpy.diag_indices_from numpy.isreal numpy.iscomplex
    numpy.ma.zeros_like numpy.ma.ones_like numpy.ma.empty_like numpy.ma.masked_all_like
    MaskedArray.imag MaskedArray.fill_value MaskedArray.get_fill_value`),
  'its numbers are sizes, and no cell holds them': words(`
    numpy.zeros numpy.ones numpy.empty numpy.ndarray numpy.indices numpy.eye numpy.identity numpy.tri
    numpy.hanning numpy.hamming numpy.blackman numpy.bartlett numpy.kaiser
    numpy.ma.zeros numpy.ma.ones numpy.ma.empty numpy.ma.identity numpy.ma.masked_all numpy.ma.make_mask_none
    numpy.tril_indices numpy.triu_indices numpy.diag_indices numpy.mask_indices
    numpy.random.rand numpy.random.randn numpy.random.sample numpy.random.ranf numpy.random.random_sample
    ${inBothStreams('random standard_normal standard_exponential standard_cauchy')}`),
  'it takes no tensor': words(`
    abc.* collections.abc.* collections.defaultdict collections.namedtuple dataclasses.* enum.* logging.* os.path.*
    contextlib.ContextDecorator contextlib.ExitStack functools.total_ordering functools.partialmethod
    argparse.* re.* inspect.signature textwrap.* types.NoneType
    typing* warnings.* timeit.* time.sleep sys.exit string.capwords random.Random random.seed
    functools.update_wrapper functools.cache operator.methodcaller operator.attrgetter
    numpy.typing.* numpy.dtype numpy.iinfo numpy.finfo numpy.promote_types numpy.issubdtype numpy.isdtype
    numpy.fromstring json.* os.getenv sys.setrecursionlimit types.SimpleNamespace numpy.testing.assert_raises*
    io.StringIO numpy.loadtxt numpy.genfromtxt numpy.lib.array_utils.normalize_axis_* numpy.ma.make_mask_descr
    numpy.load numpy.lib.npyio.NpzFile safetensors.* pickle.* torch.load
    numpy.errstate numpy.seterr numpy.random.Generator numpy.random.get_state numpy.random.set_state`),
  'a masked array refuses it': words(`
    MaskedArray.base MaskedArray.ctypes MaskedArray.__array_interface__ MaskedArray.__sizeof__ MaskedArray.resize
    MaskedArray.getfield MaskedArray.setfield
    MaskedArray.to_device MaskedArray.byteswap MaskedArray.choose MaskedArray.partition MaskedArray.argpartition`),
  'it is abstract, and cannot be called': words(`
    numpy.generic numpy.number numpy.integer numpy.signedinteger numpy.unsignedinteger
    numpy.inexact numpy.floating numpy.complexfloating`),
  'it only moves the items of a Python list, which keep their origins': words(`
    bisect.insort_left bisect.insort_right heapq.heappush heapq.heappushpop heapq.heapify operator.delitem`),
  'it gives Python values, never a tensor': words(`
    math.ldexp math.trunc numpy.savetxt stridescope.sources stridescope.selectors stridescope.readers
    stridescope.puzzle`),
};
