// What NumPy's ordinary functions do with a masked array. Some honour the mask, some lose it without a word, and
// those that are not listed here are refused.

import { PySequence } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import { truthy } from '../../../python/core/conversion';
import { unsupportedError } from '../../../python/core/errors';
import type { Value } from '../../../python/core/value';
import { NUMPY_DTYPES } from '../core/promotion';
import { NDArray } from '../core/values';
import { worded } from '../core/wording';
import { Ufunc } from '../ufuncs/ufunc';
import { plainOptions, rearranged } from './arranging';
import { toMasked } from './construction';
import { asanyarray } from './creation';
import { shown } from './define';
import { filled, separateChildOf } from './fill-values';
import { diff } from './joining';
import { copied } from './masks';
import { NUMERICAL_TREATMENTS } from './numerical-treatments';
import { sorted } from './ordering';
import { alias, method, np, toKeywords } from './plain';
import { type Call, every, hasOnly, isMasked, losesMask, named, ofFirst, onData, type Treatment } from './treatment';
import { dataOf, fullMaskOf, Masked, MaskedArray } from './values';
import { applyUfunc } from './wrapping';

/** The result is a masked array in name only. */
const joinsWithoutMask: Treatment = (given) => {
  const result = losesMask(given);
  return result instanceof NDArray ? new MaskedArray(result) : undefined;
};

/** Given one masked array in place of a list, NumPy joins its rows, among which hidden numbers read as zero. */
const joinsList: Treatment = (given) =>
  given.positional[0] instanceof PySequence ? joinsWithoutMask(given) : undefined;

/** `np.float32(m)` and its kin. */
const casts = ofFirst((array, given) =>
  array.tensor.rank === 0 ? onData(given) : method<Value>(array, 'astype', [given.callee.name], { copy: false }),
);

const fillsDiagonal: Treatment = (given) => {
  const [target] = given.positional;
  const { val = null, wrap } = named(given);
  if (!(target instanceof MaskedArray)) return losesMask(given);
  if (target.mask) np('fill_diagonal', [target.mask, fullMaskOf(val)], { wrap });
  return np('fill_diagonal', [target.data, dataOf(val)], { wrap });
};

const METHOD_NAMES: Readonly<Record<string, string>> = { amin: 'min', amax: 'max', around: 'round' };

const callsMethod = ofFirst((array, given) => {
  const name = METHOD_NAMES[given.callee.name] ?? given.callee.name;
  const options = named(given);
  if (['where', 'initial', 'correction'].some((keyword) => keyword in options)) return undefined;
  return method<Value>(array, name, [], name === 'argsort' ? { axis: -1, ...options } : options);
});

const movesBoth = ofFirst((array, { callee, positional, keywords }) =>
  rearranged(array, (each) => callee.call([each, ...positional.slice(1)], keywords)),
);

const keepsMask = ofFirst((array, given) => {
  const { shape, subok } = named(given);
  const data = onData(given);
  if (shape !== undefined || !(data instanceof NDArray)) return undefined;
  return subok === false ? data : separateChildOf(array, data, copied(array.mask));
});

/** `np.array` and its kin keep the class only when asked to. */
const converts: Treatment = (given) => {
  const [source] = given.positional;
  const { subok = false } = named(given);
  if (truthy(subok) && isMasked(source)) return given.callee.name === 'broadcast_to' ? undefined : keepsMask(given);
  const result = losesMask(given);
  return isMasked(source) && result === source.data ? alias(source.data) : result;
};

const clips: Treatment = (given) => {
  const { a_min, a_max, min = a_min, max = a_max, ...options } = named(given);
  return applyUfunc('clip', [given.positional[0], min ?? null, max ?? null], options);
};

const TREATMENTS = new Map<string, Treatment>([
  ...NUMERICAL_TREATMENTS,
  ...every(
    `shape ndim size isscalar iterable result_type shares_memory may_share_memory isrealobj iscomplexobj isfortran
    tril_indices_from triu_indices_from diag_indices_from common_type`,
    onData,
  ),
  ...every('array asarray ascontiguousarray asfortranarray copy broadcast_to', converts),
  ...every(
    `where array_equal array_equiv bincount histogram histogram2d interp searchsorted digitize isin outer
    einsum tensordot vdot convolve cov corrcoef pad select tril triu full copyto linalg.norm histogram_bin_edges`,
    losesMask,
  ),
  ...every('lib.stride_tricks.as_strided lib.stride_tricks.sliding_window_view', (given) =>
    truthy(named(given).subok ?? false) ? undefined : losesMask(given),
  ),
  ...every('concatenate stack vstack hstack dstack column_stack', joinsList),
  ...every('append resize', (given) => (given.positional.some(isMasked) ? joinsWithoutMask(given) : losesMask(given))),
  ...every(NUMPY_DTYPES.join(' '), casts),
  ...every('fill_diagonal', fillsDiagonal),
  ...every('diag', (given) =>
    given.positional[0] instanceof MaskedArray && given.positional[0].tensor.rank === 2
      ? movesBoth(given)
      : losesMask(given),
  ),
  ...every('sum prod mean var std min max amin amax any all argmin argmax cumsum cumprod', callsMethod),
  ...every('nonzero round around argsort take trace ravel', callsMethod),
  ...every(
    `reshape transpose swapaxes moveaxis rollaxis squeeze expand_dims flip fliplr flipud rot90 diagonal repeat tile
    split array_split hsplit vsplit dsplit take_along_axis matrix_transpose`,
    movesBoth,
  ),
  ...every('atleast_1d atleast_2d atleast_3d', (given) =>
    given.positional.length === 1 ? movesBoth(given) : undefined,
  ),
  ...every('roll', (given) => (toMasked(given.positional[0]).isHard ? undefined : movesBoth(given))),
  ...every('zeros_like ones_like empty_like full_like astype', keepsMask),
  ...every('clip', clips),
  ...every('ndarray.conj ndarray.conjugate', ({ positional }) => (positional.length === 1 ? positional[0] : undefined)),
  ...every(
    'asanyarray',
    ofFirst((_, given) =>
      hasOnly(named(given), 'dtype order') ? asanyarray.call(given.positional, given.keywords) : undefined,
    ),
  ),
  ...every(
    'sort',
    ofFirst((array, given) => {
      const { axis = -1, kind, ...others } = named(given);
      return Object.keys(others).length === 0 ? sorted(array, { axis, kind }) : undefined;
    }),
  ),
  ...every(
    'diff',
    ofFirst((array, given) => {
      const { n, axis, ...others } = named(given);
      return Object.keys(others).length === 0 ? diff.call([array], toKeywords({ n, axis })) : undefined;
    }),
  ),
  ...every('compress', ({ positional: [condition, array, ...others], keywords }) =>
    isMasked(array)
      ? method<Value>(array, 'compress', [condition, ...others], Object.fromEntries(keywords ?? []))
      : undefined,
  ),
  ...every(
    'argwhere flatnonzero',
    ofFirst((array, { callee }) => callee.call([filled(array, 0)])),
  ),
  ...every(
    'real imag',
    ofFirst((array, { callee }) => getAttribute(array, callee.name)),
  ),
]);

function treatUfunc({ positional, keywords }: Call, { name, rules }: Ufunc): Value {
  const out = positional[rules.arity];
  return applyUfunc(name, positional.slice(0, rules.arity), { out, ...Object.fromEntries(keywords ?? []) });
}

function treat(given: Call): Value | undefined {
  const { callee } = given;
  if (callee instanceof Ufunc) return treatUfunc(given, callee);
  if (callee.fullName === 'numpy.matmul') return applyUfunc('matmul', given.positional, plainOptions(given.keywords));
  // Another library's function, such as `plt.imshow`, draws the data, and the mask is laid over it.
  if (!callee.fullName.startsWith('numpy.')) return onData(given);
  return TREATMENTS.get(callee.fullName)?.(given);
}

/** The treatments look for the array in the first place, where a program may have passed it by name. */
function withFirstInPlace(given: Call): Call {
  const [name, param] = given.callee.params[0] ?? [];
  const first = given.positional.length === 0 && param?.passing === 'either' ? given.keywords?.get(name) : undefined;
  if (first === undefined) return given;
  return {
    ...given,
    positional: [first],
    keywords: new Map([...(given.keywords ?? [])].filter(([key]) => key !== name)),
  };
}

Masked.receiver = (callee, positional, keywords) => {
  const result = worded(() => treat(withFirstInPlace({ callee, positional, keywords })));
  if (result !== undefined) return shown(positional, result);
  throw unsupportedError(
    `${callee.fullName} of a masked array`,
    'use the function in np.ma, or .filled() or .compressed()',
  );
};
