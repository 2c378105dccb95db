// Calling a function on parts of a masked array, fitting its visible points, and `mr_`.

import { allAxes, cellsOf } from '../../../engine';
import { PyTuple } from '../../../python/containers/sequences';
import { PySlice, WHOLE_SLICE } from '../../../python/containers/slice';
import { call } from '../../../python/core/calling';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { tick } from '../../../python/core/machine';
import { anything, int, optional } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { getItem } from '../../../python/operations/items';
import { checkAxis, integers } from '../core/define';
import { plainArray } from '../core/subclass';
import type { NDArray } from '../core/values';
import { IndexTrick } from '../creation/index-trick';
import { construct, maskedLike } from './construction';
import { define, PASSED_ON, type Part, passed, shown } from './define';
import { shrunk, union } from './masks';
import { member, np, tuple } from './plain';
import { part } from './subscripts';
import { dataOf, fullMaskOf, MaskedArray, maskOf } from './values';

const applyAlongAxis = define('apply_along_axis', {
  doc: 'Calls a function on each vector along an axis, mask and all, and puts its results in place of that axis.',
  params: { func1d: anything, axis: int, arr: maskedLike, ...PASSED_ON },
  run({ func1d, axis: wanted, arr, args, kwargs }) {
    const axis = checkAxis(wanted, arr.tensor.rank);
    const outer = arr.shape.toSpliced(axis, 1);
    const results = Array.from(cellsOf(outer), (cell) => {
      tick();
      const key: Value[] = [...cell];
      return call(func1d, [part(arr, ...key.toSpliced(axis, 0, WHOLE_SLICE)), ...args], kwargs);
    });
    if (results.length === 0) throw unsupportedError('numpy.ma.apply_along_axis of an empty array');
    const parts = results.map(dataOf);
    const inner = parts[0].shape;
    const order = allAxes(outer.length).toSpliced(axis, 0, ...inner.map((_, own) => outer.length + own));
    const assembled = (each: readonly NDArray[]): NDArray =>
      np('transpose', [np('reshape', [np('stack', [tuple(each)]), tuple([...outer, ...inner])]), tuple(order)]);
    const hasMask = results.some((result) => maskOf(result) !== undefined);
    return new MaskedArray(
      np('copy', [assembled(parts), 'C']),
      hasMask ? np('copy', [assembled(results.map(fullMaskOf)), 'C']) : undefined,
    );
  },
});

const applyOverAxes = define('apply_over_axes', {
  doc: 'Calls a reducing function on one axis after another, keeping each as an axis of length 1.',
  params: { func: anything, a: maskedLike, axes: integers },
  run({ func, a, axes }) {
    const { rank } = a.tensor;
    return axes.reduce<Value>(
      (array, wanted) => {
        const axis = wanted < 0 ? wanted + rank : wanted;
        const result = call(func, [array, axis]);
        const lost = rank - dataOf(result).tensor.rank;
        if (lost !== 0 && lost !== 1) throw valueError('function is not returning an array of the correct shape');
        return lost === 0 ? result : np('expand_dims', [result, axis]);
      },
      construct(a, { order: 'C' }),
    );
  },
});

const polyfit = define('polyfit', {
  doc: 'np.polyfit of the points that nothing hides.',
  params: {
    x: maskedLike,
    y: maskedLike,
    deg: anything,
    rcond: passed,
    full: passed,
    w: optional(maskedLike),
    cov: passed,
  },
  run({ x, y, w, ...options }) {
    const hidden = union(x.mask, y.mask && y.tensor.rank === 2 ? np('any', [y.mask, 1]) : y.mask, w?.mask);
    const visible = ({ data }: MaskedArray): Value => (hidden ? getItem(data, np('logical_not', [hidden])) : data);
    return np<Value>('polyfit', [visible(x), visible(y)], { ...options, w: w && visible(w) });
  },
});

const vander = define('vander', {
  doc: 'np.vander, with a row of zeros for each hidden cell.',
  params: { x: maskedLike, n: passed },
  run: ({ x, n = null }) => np('where', [np('expand_dims', [fullMaskOf(x), 1]), false, np('vander', [x.data, n])]),
});

export const joinedRows = new IndexTrick(
  'mr_class',
  'mr_[parts] joins arrays along the first axis, masks and all.',
  (key) => {
    const items = key instanceof PyTuple ? key.items : [key];
    if (items.some((item) => typeof item === 'string')) throw unsupportedError('A directive in numpy.ma.mr_');
    const data = getItem(member('r_'), tuple(items.map(plainArray))) as NDArray;
    const masks = items.map((item) => fullMaskOf(item instanceof PySlice ? getItem(member('r_'), item) : item));
    return shown(items, new MaskedArray(data, shrunk(getItem(member('r_'), tuple(masks)) as NDArray)));
  },
);

export const applying: Part = { functions: [applyAlongAxis, applyOverAxes, polyfit, vander] };
