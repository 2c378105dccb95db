// Questions about dtypes: their limits, the default one, and what a mixture gives.

import { type DType, floatFormat, integerRange, isFloat, isInteger, itemSize, largestFloat } from '../../../engine';
import { isCallable } from '../../../python/core/calling';
import { addProperties, setConstructor } from '../../../python/core/define';
import { typeError, unsupportedError } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import { anything, optional } from '../../../python/core/params';
import { isInstance, PyType } from '../../../python/core/type';
import { normalizeInt, PyObject, type Value } from '../../../python/core/value';
import type { Ordering } from '../../../python/syntax/tree';
import { format } from '../../../python/text/format';
import { DTypeObject, defaultDType, dtypeObject, setDefaultDType } from '../core/dtypes';
import { define, FUNCTION_ONLY, operation, type Topic } from '../core/operation';
import { dtypeLike, operand } from '../core/params';
import { canCast, promoteTypes, resultType } from '../core/promotion';
import { kindName } from '../core/python';
import { tensorType } from '../core/values';
import { StorageValue } from '../views/storage';

const finfoType = new PyType('finfo', { module: 'torch' });
const iinfoType = new PyType('iinfo', { module: 'torch' });

function floatLimits(dtype: DType): Record<string, Value> {
  const { exponentBits, fractionBits } = floatFormat(dtype);
  const smallest = 2 ** (2 - 2 ** (exponentBits - 1));
  const limits = {
    resolution: Number(`1e-${Math.floor(fractionBits * Math.log10(2))}`),
    min: -largestFloat(dtype),
    max: largestFloat(dtype),
    eps: 2 ** -fractionBits,
    smallest_normal: smallest,
    tiny: smallest,
  };
  return Object.fromEntries(Object.entries(limits).map(([name, value]) => [name, new PyFloat(value)]));
}

function integerLimits(dtype: DType): Record<string, Value> {
  const { lowest, highest } = integerRange(dtype);
  return { min: normalizeInt(lowest), max: normalizeInt(highest) };
}

class TypeInfo extends PyObject {
  readonly type: PyType;
  readonly limits: Readonly<Record<string, Value>>;

  constructor(readonly dtype: DType) {
    super();
    this.type = isFloat(dtype) ? finfoType : iinfoType;
    this.limits = isFloat(dtype) ? floatLimits(dtype) : integerLimits(dtype);
  }

  override repr(): string {
    const parts = Object.entries(this.limits).map(([name, value]) => `${name}=${format(value, 'g')}`);
    return `${this.type.name}(${parts.join(', ')}, dtype=${this.dtype})`;
  }

  override compare(operator: Ordering, other: Value): Value | undefined {
    if (!(other instanceof TypeInfo) || (operator !== '==' && operator !== '!=')) return undefined;
    return (this.dtype === other.dtype) === (operator === '==');
  }
}

for (const { type, limits } of [new TypeInfo('float32'), new TypeInfo('int32')]) {
  addProperties<TypeInfo>(type, { bits: ({ dtype }) => 8 * itemSize(dtype), dtype: ({ dtype }) => dtype });
  for (const name of Object.keys(limits)) addProperties<TypeInfo>(type, { [name]: (self) => self.limits[name] });
}

setConstructor(
  finfoType,
  define('torch.finfo', {
    doc: 'The limits and precision of a float dtype.',
    params: { type: optional(dtypeLike) },
    run({ type = defaultDType() }) {
      if (isFloat(type)) return new TypeInfo(type);
      throw typeError("torch.finfo() requires a floating point input type. Use torch.iinfo to handle 'torch.finfo'");
    },
  }),
);

setConstructor(
  iinfoType,
  define('torch.iinfo', {
    doc: 'The limits of an integer dtype.',
    params: { type: dtypeLike },
    run({ type }) {
      if (isInteger(type)) return new TypeInfo(type);
      if (type === 'bool') throw typeError('torch.bool is not supported by torch.iinfo');
      throw typeError("torch.iinfo() requires an integer input type. Use torch.finfo to handle 'torch.iinfo'");
    },
  }),
);

export const typeInfo = {
  members: [
    finfoType,
    iinfoType,
    define('torch.get_default_dtype', {
      doc: 'The dtype that Python floats get.',
      params: {},
      run: () => dtypeObject(defaultDType()),
    }),
    define('torch.set_default_dtype', {
      doc: 'Sets the dtype that Python floats get.',
      params: { d: anything },
      run({ d }) {
        if (!(d instanceof DTypeObject))
          throw typeError('invalid dtype object: only floating-point types are supported as the default type');
        if (!isFloat(d.dtype)) throw typeError('only floating-point types are supported as the default type');
        setDefaultDType(d.dtype);
      },
    }),
    define('torch.is_storage', {
      doc: 'Whether the object is the storage of a tensor.',
      params: { obj: anything },
      run: ({ obj }) => obj instanceof StorageValue,
    }),
    define('torch.typename', {
      doc: "The name of a tensor's type, such as torch.FloatTensor, or of the class of another object.",
      params: { obj: anything },
      run({ obj }) {
        if (isCallable(obj) && !(obj instanceof PyType)) throw unsupportedError('torch.typename of a function');
        return kindName(obj);
      },
    }),
    define('torch.is_tensor', {
      doc: 'Whether the object is a tensor.',
      params: { obj: anything },
      run: ({ obj }) => isInstance(obj, tensorType),
    }),
  ],
  operations: [
    operation('result_type', {
      doc: 'The dtype that arithmetic on these two gives.',
      forms: FUNCTION_ONLY,
      params: { tensor: operand, other: operand },
      run: ({ tensor, other }) => dtypeObject(resultType([tensor, other])),
    }),
    operation('promote_types', {
      doc: 'The smallest dtype that is of no lower kind or size than either.',
      forms: FUNCTION_ONLY,
      params: { type1: dtypeLike, type2: dtypeLike },
      run: ({ type1, type2 }) => dtypeObject(promoteTypes(type1, type2)),
    }),
    operation('can_cast', {
      doc: 'Whether a result of one dtype may be stored in a tensor of another.',
      forms: FUNCTION_ONLY,
      params: { from_: dtypeLike, to: dtypeLike },
      run: ({ from_, to }) => canCast(from_, to),
    }),
  ],
} satisfies Topic;
