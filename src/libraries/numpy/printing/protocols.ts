// `repr`, `str` and `format` of arrays and scalars.
import { readElement } from '../../../engine';
import { call } from '../../../python/core/calling';
import { typeError } from '../../../python/core/errors';
import { typeName } from '../../../python/core/type';
import { format } from '../../../python/text/format';
import { implement, NDArray, NumpyScalar, toPython } from '../core/values';
import { arrayRepr, arrayStr } from './array-text';
import { scalarText } from './notation';
import { type PrintOptions, settings } from './options';

export function reprOf(array: NDArray, options: PrintOptions = settings().current): string {
  if (options.override_repr === null) return arrayRepr(array.tensor, options);
  const text = call(options.override_repr, [array]);
  if (typeof text !== 'string') throw typeError(`__repr__ returned non-string (type ${typeName(text)})`);
  return text;
}

implement(NDArray, {
  repr() {
    return reprOf(this);
  },
  str() {
    return arrayStr(this.tensor, settings().current);
  },
  format(specification) {
    if (this.tensor.rank === 0) return format(toPython(this.dtype, readElement(this.tensor)), specification);
    if (specification) throw typeError('unsupported format string passed to numpy.ndarray.__format__');
    return arrayStr(this.tensor, settings().current);
  },
});

implement(NumpyScalar, {
  repr() {
    const text = scalarText(this.element, this.dtype);
    if (settings().current.legacy) return text;
    return this.dtype === 'bool' ? `np.${text}_` : `np.${this.dtype}(${text})`;
  },
  str() {
    return scalarText(this.element, this.dtype);
  },
  format(specification) {
    return format(this.asNumber(), specification);
  },
});
