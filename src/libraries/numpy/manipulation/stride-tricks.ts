// `np.lib.stride_tricks`: views whose strides the program chooses.

import {
  allAxes,
  type DType,
  denseLayout,
  extentOf,
  isContiguous,
  itemSize,
  type Layout,
  type Tensor,
  view,
  windowsOf,
} from '../../../engine';
import { toSize } from '../../../python/core/conversion';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { PyModule } from '../../../python/core/module';
import { flag, keywordOnly, optional, param, withDefault } from '../../../python/core/params';
import { arrayLike, checkAxis, checkLength, define, integers, integersOrBools } from '../core/define';
import { NDArray } from '../core/values';
import { keepsSubclass } from '../creation/options';
import { arrayUtilities } from './addresses';

/** NumPy builds these views on a stand-in for the array, so their `base` is neither the array nor None. */
function stridedView(array: NDArray, layout: Layout, writeable: boolean): NDArray {
  const standIn = new NDArray(array.tensor, array.base ?? array, array.writeable);
  // It may see cells that the array does not, so for gradients it is a view of the whole.
  return new NDArray(view(array.tensor.base ?? array.tensor, layout), standIn, writeable && array.writeable);
}

export function inElements(byteStrides: readonly number[], dtype: DType): number[] {
  const strides = byteStrides.map((bytes) => bytes / itemSize(dtype));
  if (strides.every(Number.isInteger)) return strides;
  throw unsupportedError(
    'A stride that is no multiple of the item size',
    `strides count bytes, and one ${dtype} takes ${itemSize(dtype)}`,
  );
}

function checkReach({ dtype, storage }: Tensor, layout: Layout): void {
  const { first, end } = extentOf(layout);
  const [before, after] = [-first * itemSize(dtype), end * itemSize(dtype) - storage.byteLength];
  const complaint = 'Given shape and strides would access memory out of bounds. View';
  if (before > 0) throw valueError(`${complaint} starts ${before} bytes before lowest address`);
  if (after > 0) throw valueError(`${complaint} ends ${after} bytes after highest address`);
}

const integerList = optional(param((value) => toArray(value).map(toSize)));

const asStrided = define('numpy.lib.stride_tricks.as_strided', {
  doc: 'A view with any shape and any strides, in bytes, that stays inside the buffer.',
  params: {
    x: arrayLike,
    shape: integerList,
    strides: integerList,
    subok: keepsSubclass(false),
    writeable: withDefault(flag, true),
    // Every view is checked here. Asking for it only gives the error NumPy's words.
    check_bounds: keywordOnly(optional(flag)),
  },
  run({ x, shape: lengths, strides: byteStrides, writeable, check_bounds }) {
    const { tensor } = x;
    const shape = lengths?.map(checkLength) ?? tensor.shape;
    const own = isContiguous(tensor) ? denseLayout(shape).strides : tensor.strides;
    if ((byteStrides ?? own).length !== shape.length) throw valueError('mismatch in length of strides and shape');
    const strides = byteStrides ? inElements(byteStrides, tensor.dtype) : own;
    const layout = { shape, strides, offset: tensor.offset };
    if (check_bounds) checkReach(tensor, layout);
    return stridedView(x, layout, writeable);
  },
});

const slidingWindowView = define('numpy.lib.stride_tricks.sliding_window_view', {
  doc: 'A view of every window of a given shape, with the axes of the window last.',
  params: {
    x: arrayLike,
    window_shape: integers,
    axis: optional(integersOrBools),
    subok: keywordOnly(keepsSubclass(false)),
    writeable: keywordOnly(withDefault(flag, false)),
  },
  run({ x, window_shape: lengths, axis, writeable }) {
    const { rank } = x.tensor;
    if (lengths.some((length) => length < 0)) throw valueError('`window_shape` cannot contain negative values');
    const axes = axis?.map((own) => checkAxis(own, rank)) ?? allAxes(rank);
    if (axes.length !== lengths.length) {
      const given = `got ${lengths.length} window_shape elements and`;
      throw valueError(
        axis
          ? `Must provide matching length window_shape and axis; ${given} ${axes.length} axes elements.`
          : `Since axis is \`None\`, must provide window_shape for all dimensions of \`x\`; ${given} \`x.ndim\` is ${rank}.`,
      );
    }
    const layout = axes.reduce<Layout>((whole, own, which) => {
      if (whole.shape[own] < lengths[which]) throw valueError('window shape cannot be larger than input array shape');
      return windowsOf(whole, own, lengths[which]);
    }, x.tensor);
    return stridedView(x, layout, writeable);
  },
});

export const strideTricks = new PyModule('numpy.lib.stride_tricks', { members: [asStrided, slidingWindowView] });

export const lib = new PyModule('numpy.lib', {
  values: { stride_tricks: strideTricks, array_utils: arrayUtilities },
  realNames:
    'Arrayterator NumpyVersion add_docstring add_newdoc format introspect mixins npyio recfunctions scimath user_array',
});
