// `np.ma.add` and its kin, with their `reduce`, `outer` and `accumulate`.

import { addMethods, type Definition, type Params } from '../../../python/core/define';
import { attributeError, typeError } from '../../../python/core/errors';
import { anything, instanceOf, omittable, restKeywords, unsupported, withDefault } from '../../../python/core/params';
import { PyType } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { asArray } from '../core/from-python';
import { NumpyScalar } from '../core/values';
import { worded } from '../core/wording';
import { construct } from './construction';
import { define, MaskedFunction, PASSED_ON, type Part, passed } from './define';
import { DIVISIONS, DOMAINS } from './domains';
import { choose, combine, power, scalarOrMasked, transform } from './elementwise';
import { extremeFill, filled } from './fill-values';
import { asMask } from './masks';
import { member, method, np, type Plain, replaced } from './plain';
import { dataOf, fullMaskOf, MaskedArray, maskOf } from './values';

const UNARY = `absolute arccos arccosh arcsin arcsinh arctan arctanh around ceil conjugate cos cosh exp fabs floor log log10
  log2 logical_not negative sin sinh sqrt tan tanh`;
const COMPARISONS = ['equal', 'not_equal', 'less', 'less_equal', 'greater', 'greater_equal'];
const BINARY =
  'add subtract multiply arctan2 hypot logical_and logical_or logical_xor bitwise_and bitwise_or bitwise_xor';

const operationType = new PyType('_MaskedBinaryOperation', { module: 'numpy.ma.core' });

class BinaryOperation extends MaskedFunction {
  constructor(name: string, run: (left: Value, right: Value, dtype: Value | undefined) => Value) {
    const params = { a: anything, b: anything, out: unsupported, dtype: passed };
    const definition: Definition<typeof params> = {
      doc: `np.${name} of two arrays, hidden wherever either is.`,
      params,
      run: ({ a, b, dtype }) => run(a, b, dtype),
    };
    super(`numpy.ma.${name}`, definition as Definition<Params>, worded);
  }

  override get type(): PyType {
    return operationType;
  }

  get picksExtreme(): boolean {
    return this.name === 'maximum' || this.name === 'minimum';
  }

  /** What a hidden cell counts as when cells are combined. */
  standIn(target: Value): Value {
    if (this.picksExtreme) return extremeFill(dataOf(target).dtype, this.name === 'maximum' ? 'lowest' : 'highest');
    return Number(this.name === 'multiply' || this.name === 'arctan2');
  }
}

function reduceWith(name: string, target: Value, standIn: Value, axis: Value, dtype?: Value): Value {
  const mask = maskOf(target);
  const values = np('atleast_1d', [filled(target, standIn)]);
  const result = method<Plain>(member(name), 'reduce', [values, axis], { dtype: mask && dtype });
  const hidden = mask && np<Plain>('all', [np('atleast_1d', [mask]), axis]);
  return result instanceof NumpyScalar ? scalarOrMasked(result, hidden) : new MaskedArray(result, asMask(hidden));
}

const self = instanceOf(BinaryOperation);

addMethods(operationType, [
  define('_MaskedBinaryOperation.reduce', {
    doc: 'Combines the cells along an axis. A result is hidden if all of its cells are.',
    params: { self, target: anything, axis: omittable(anything), dtype: passed },
    run({ self, target, axis = self.picksExtreme ? null : 0, dtype }) {
      if (COMPARISONS.includes(self.name)) throw typeError("'NoneType' object is not callable");
      const result = reduceWith(self.name, target, self.standIn(target), axis, dtype);
      if (!self.picksExtreme) return result;
      if (!(target instanceof MaskedArray)) return result instanceof MaskedArray ? result.data : result;
      return result instanceof NumpyScalar ? new MaskedArray(asArray(result)) : result;
    },
  }),
  define('_MaskedBinaryOperation.outer', {
    doc: 'Applies the function to every pair of cells, and hides a pair if either is hidden.',
    params: { self, a: anything, b: anything },
    run({ self, a, b }) {
      const inputs = [a, b].map((side) => (self.picksExtreme ? filled(side) : dataOf(side)));
      const result = method<Plain>(member(self.name), 'outer', inputs);
      const hasMask = maskOf(a) ?? maskOf(b);
      const mask = hasMask && method<Plain>(member('logical_or'), 'outer', [fullMaskOf(a), fullMaskOf(b)]);
      if (result instanceof NumpyScalar) return scalarOrMasked(result, mask);
      if (!mask || self.picksExtreme) return new MaskedArray(result, asMask(mask));
      np('broadcast_to', [inputs[0], np('shape', [result])]);
      return new MaskedArray(replaced(result, mask, inputs[0].tensor), asArray(mask));
    },
  }),
  define('_MaskedBinaryOperation.accumulate', {
    doc: 'Combines the cells along an axis, keeping every result. Nothing is hidden in it.',
    params: { self, target: anything, axis: withDefault(anything, 0) },
    run({ self, target, axis }) {
      if (self.picksExtreme) throw attributeError("'_extrema_operation' object has no attribute 'accumulate'");
      return new MaskedArray(method(member(self.name), 'accumulate', [filled(target, self.standIn(target)), axis]));
    },
  }),
]);

const unary = UNARY.split(/\s+/).map((name) =>
  define(name, {
    doc: `np.${name}, hidden where the array is${DOMAINS.has(name) ? ' or where the function has no finite value' : ''}.`,
    params: { a: anything, args: PASSED_ON.args, kwargs: restKeywords },
    run({ a, args, kwargs }) {
      const out = kwargs.get('out') ?? args[name === 'around' ? 1 : 0] ?? null;
      unsupported.convert(out, { owner: { name, fullName: `numpy.ma.${name}` }, name: 'out' });
      return transform(name, a, args, Object.fromEntries(kwargs));
    },
  }),
);

const binary = [...BINARY.split(' '), ...COMPARISONS].map(
  (name) => new BinaryOperation(name, (a, b, dtype) => combine(name, a, b, { dtype })),
);

const extremes = Object.entries({ maximum: 'greater', minimum: 'less' }).map(
  ([name, relation]) =>
    new BinaryOperation(name, (a, b, dtype) => {
      if (dtype !== undefined)
        throw typeError("_extrema_operation.__call__() got an unexpected keyword argument 'dtype'");
      const wins = combine(relation, a, b);
      return choose(filled(wins, false), maskOf(wins), a, b);
    }),
);

const divisions = DIVISIONS.map((name) =>
  define(name, {
    doc: `np.${name}, hidden where either array is or where the divisor is zero.`,
    params: { a: anything, b: anything, out: unsupported, dtype: passed },
    run: ({ a, b, dtype }) => combine(name, a, b, { dtype }),
  }),
);

const shifts = ['left_shift', 'right_shift'].map((name) =>
  define(name, {
    doc: `np.${name}, hidden where the array is.`,
    params: { a: anything, n: anything },
    run: ({ a, n }) => construct(np(name, [filled(a, 0), n]), { mask: maskOf(a) }),
  }),
);

const logicalReductions = Object.entries({ alltrue: 'logical_and', sometrue: 'logical_or' }).map(([name, ufunc]) =>
  define(name, {
    doc: `np.${ufunc} along an axis, passing over hidden cells.`,
    params: { target: anything, axis: withDefault(anything, 0), dtype: passed },
    run: ({ target, axis, dtype }) => reduceWith(ufunc, target, Number(name === 'alltrue'), axis, dtype),
  }),
);

export const ufuncs: Part = {
  functions: [
    ...unary,
    ...binary,
    ...extremes,
    ...divisions,
    ...shifts,
    ...logicalReductions,
    define('power', {
      doc: 'np.power, hidden where either array is or where the result is not finite.',
      params: { a: anything, b: anything, third: unsupported },
      run: ({ a, b }) => power(a, b),
    }),
  ],
};
