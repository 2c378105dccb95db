// Questions about dtypes, and about what kind of thing a value is.

import { type DType, type Element, integerRange, isFloat, isInteger, kindOf, readElement } from '../../../engine';
import { full } from '../../../ops/basics';
import { PyTuple } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import type { NativeFunction } from '../../../python/core/define';
import { isRaised, typeError, typeErrorType, valueError } from '../../../python/core/errors';
import { iterate } from '../../../python/core/iteration';
import { isNumber, PyFloat, plain } from '../../../python/core/number';
import { anything, type Param, param, positionalOnly, rest, withDefault } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { PyType, typeOf } from '../../../python/core/type';
import { isInt, type Value } from '../../../python/core/value';
import { casting, define, dtypeLike, tensorLike } from '../core/define';
import { DTypeObject, dtypeObject, genericType, toDType } from '../core/dtypes';
import { toTensor } from '../core/from-python';
import { canCast, NUMPY_DTYPES, promote, resultType, type WeakType } from '../core/promotion';
import { NDArray, NumpyScalar, newResult } from '../core/values';

function dtypeOf(value: Value): DType {
  return value instanceof NDArray ? value.dtype : toDType(value);
}

function operandType(value: Value): DType | WeakType {
  const bare = plain(value);
  if (typeof bare === 'boolean') return 'bool';
  if (isInt(bare)) return 'weak int';
  return bare instanceof PyFloat ? 'weak float' : dtypeOf(bare);
}

function smallestHolding(element: Element, dtype: DType): DType {
  if (dtype === 'bool') return dtype;
  if (isFloat(dtype)) {
    // NumPy's bounds are round numbers a little under the largest floats.
    const magnitude = Math.abs(Number(element));
    if (!Number.isFinite(magnitude) || magnitude < 65000) return 'float16';
    return magnitude < 3.4e38 && dtype === 'float64' ? 'float32' : dtype;
  }
  const holds = (candidate: DType): boolean => {
    const { lowest, highest } = integerRange(candidate);
    return kindOf(candidate) === (element < 0 ? 'int' : 'uint') && element >= lowest && element <= highest;
  };
  return NUMPY_DTYPES.find(holds) ?? dtype;
}

const scalarType: Param<PyType> = param((value) =>
  value instanceof PyType && value.inherits(genericType) ? value : dtypeObject(toDType(value)).scalarType,
);

const KINDS = new Map<string, (dtype: DType) => boolean>([
  ['bool', (dtype) => dtype === 'bool'],
  ['signed integer', (dtype) => kindOf(dtype) === 'int'],
  ['unsigned integer', (dtype) => kindOf(dtype) === 'uint'],
  ['integral', isInteger],
  ['real floating', isFloat],
  ['complex floating', () => false],
  ['numeric', (dtype) => dtype !== 'bool'],
]);

function isNumpyDType(value: Value): boolean {
  return value instanceof DTypeObject || (value instanceof PyType && value.inherits(genericType));
}

function isOfKind(dtype: DType, kind: Value): boolean {
  if (typeof kind === 'string') {
    const test = KINDS.get(kind);
    if (!test) throw valueError(`kind argument is a string, but ${repr(kind)} is not a known kind name.`);
    return test(dtype);
  }
  if (isNumpyDType(kind)) return kind === dtypeObject(dtype) || kind === dtypeObject(dtype).scalarType;
  throw typeError(`kind argument must be comprised of NumPy dtypes or strings only, but is a ${repr(typeOf(kind))}.`);
}

/** The float that holds them all, with every integer counted as float64. */
export function commonFloat(dtypes: readonly DType[]): DType {
  if (dtypes.includes('bool')) throw typeError("can't get common type for non-numeric array");
  return promote('float16', ...dtypes.map((dtype) => (isFloat(dtype) ? dtype : 'float64')));
}

export function isScalar(value: Value): boolean {
  return value instanceof NumpyScalar || typeof value === 'string' || isNumber(plain(value));
}

export const questions: readonly NativeFunction[] = [
  define('numpy.result_type', {
    doc: 'The dtype that arithmetic on these arrays, numbers and dtypes would give.',
    params: { arrays_and_dtypes: rest(anything) },
    run({ arrays_and_dtypes: values }) {
      if (values.length === 0) throw valueError('at least one array or dtype is required');
      const isLoneLargeInt = values.length === 1 && typeof values[0] === 'bigint';
      return dtypeObject(isLoneLargeInt ? toTensor(values[0]).dtype : resultType(values.map(operandType)));
    },
  }),
  define('numpy.promote_types', {
    doc: 'The smallest dtype that both dtypes can be cast to safely.',
    params: { type1: positionalOnly(dtypeLike), type2: positionalOnly(dtypeLike) },
    run: ({ type1, type2 }) => dtypeObject(promote(type1, type2)),
  }),
  define('numpy.common_type', {
    doc: 'The scalar type of the float that suits all of these arrays.',
    params: { arrays: rest(anything) },
    run: ({ arrays }) =>
      dtypeObject(commonFloat(arrays.map((array) => toDType(getAttribute(array, 'dtype'))))).scalarType,
  }),
  define('numpy.can_cast', {
    doc: 'Whether a casting rule allows going from one dtype to another.',
    params: { from_: anything, to: anything, casting: withDefault(casting, 'safe') },
    run({ from_: from, to, casting: rule }) {
      if (isNumber(plain(from))) {
        throw typeError(
          'can_cast() does not support Python ints, floats, and complex because the result used to depend on the value.\nThis change was part of adopting NEP 50, we may explicitly allow them again in the future.',
        );
      }
      if (from === null || to === null) throw typeError("did not understand one of the types; 'None' not accepted");
      return canCast(dtypeOf(from), toDType(to), rule);
    },
  }),
  define('numpy.min_scalar_type', {
    doc: 'The smallest dtype of its kind that holds a number; an array keeps its own.',
    params: { a: positionalOnly(tensorLike) },
    run: ({ a }) => dtypeObject(a.rank > 0 ? a.dtype : smallestHolding(readElement(a), a.dtype)),
  }),
  define('numpy.issubdtype', {
    doc: 'Whether a dtype is another, or belongs to a family such as np.integer.',
    params: { arg1: scalarType, arg2: scalarType },
    run: ({ arg1, arg2 }) => arg1.inherits(arg2),
  }),
  define('numpy.isdtype', {
    doc: "Whether a dtype is of a named kind such as 'integral', or of any in a tuple.",
    params: { dtype: anything, kind: anything },
    run({ dtype, kind }) {
      if (!isNumpyDType(dtype)) {
        throw typeError(`dtype argument must be a NumPy dtype, but it is a ${repr(typeOf(dtype))}.`);
      }
      const kinds = kind instanceof PyTuple ? kind.items : [kind];
      return kinds.map((each) => isOfKind(toDType(dtype), each)).includes(true);
    },
  }),
  define('numpy.isscalar', {
    doc: 'Whether a value is a number or a string; an array with no axes is not.',
    params: { element: anything },
    run: ({ element }) => isScalar(element),
  }),
  define('numpy.iterable', {
    doc: 'Whether a loop can run over a value.',
    params: { y: anything },
    run({ y }) {
      try {
        iterate(y);
        return true;
      } catch (thrown) {
        if (isRaised(thrown, typeErrorType)) return false;
        throw thrown;
      }
    },
  }),
  define('numpy.isreal', {
    doc: 'True for each cell without an imaginary part, which is every cell here.',
    params: { x: anything },
    run: ({ x }) => isNumber(plain(x)) || newResult(full(toTensor(x).shape, 1, 'bool')),
  }),
  define('numpy.iscomplex', {
    doc: 'True for each cell with an imaginary part, which is no cell here.',
    params: { x: tensorLike },
    run: ({ x }) => newResult(full(x.shape, 0, 'bool')),
  }),
  define('numpy.isrealobj', {
    doc: 'Whether the dtype is not complex, which holds for every array here.',
    params: { x: anything },
    run: () => true,
  }),
  define('numpy.iscomplexobj', {
    doc: 'Whether the dtype is complex, which holds for no array here.',
    params: { x: anything },
    run: () => false,
  }),
];
