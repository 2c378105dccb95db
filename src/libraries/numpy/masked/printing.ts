// `str` and `repr`. With a mask, NumPy prints the cells as Python objects: unpadded, and with all their digits.

import { type Element, quietly, readElement, type Tensor } from '../../../engine';
import { concatenate } from '../../../ops/concatenate';
import { narrow } from '../../../ops/views';
import { addRealNames } from '../../../python/builtins/signatures';
import { PyDict } from '../../../python/containers/dict';
import { truthy } from '../../../python/core/conversion';
import { addMethods } from '../../../python/core/define';
import { unsupportedError } from '../../../python/core/errors';
import { perRun } from '../../../python/core/machine';
import { anything } from '../../../python/core/params';
import { repr, str } from '../../../python/core/repr';
import { PyType } from '../../../python/core/type';
import { PyObject, type Value } from '../../../python/core/value';
import { toPython } from '../core/values';
import { arrayText, type Framing, IMPLIED_DTYPES, pairedText } from '../printing/array-text';
import { settings } from '../printing/options';
import { define } from './define';
import { fillOf } from './fill-values';
import { np } from './plain';
import type { Masked, MaskedArray } from './values';

const display = perRun((): { value: Value } => ({ value: '--' }));

export const hiddenText = (): string => str(display().value);

const printOptionType = new PyType('_MaskedPrintOption', { module: 'numpy.ma.core' });
addRealNames(printOptionType, 'enable enabled');

class PrintOption extends PyObject {
  readonly type = printOptionType;

  override repr(): string {
    return hiddenText();
  }
}

export const printOption = new PrintOption();

addMethods(printOptionType, [
  define('_MaskedPrintOption.display', {
    doc: 'What is printed for a hidden cell.',
    params: { self: anything },
    run: () => display().value,
  }),
  define('_MaskedPrintOption.set_display', {
    doc: 'Sets what is printed for a hidden cell.',
    params: { self: anything, s: anything },
    run({ s }) {
      display().value = s;
    },
  }),
]);

/** NumPy cuts the middle out of long axes before it decides whether to summarise, and so may leave no sign of it. */
function shortened(tensor: Tensor): Tensor {
  const half = tensor.rank > 1 ? 50 : 750;
  return tensor.shape.reduce((cut, length, axis) => {
    if (length <= 2 * half) return cut;
    return concatenate([narrow(cut, axis, 0, half), narrow(cut, axis, length - half, half)], axis, cut.dtype);
  }, tensor);
}

function cellsText({ tensor, dtype }: Masked, mask: Tensor, framing: Framing): string {
  const options = settings().current;
  const { formatter } = options;
  if (formatter instanceof PyDict && ['all', 'object'].some((key) => formatter.get(key) !== undefined))
    throw unsupportedError('Printing a masked array through a formatter');
  const word = (element: Element, hides: Element): string => (hides ? hiddenText() : repr(toPython(dtype, element)));
  if (tensor.rank === 0) return word(readElement(tensor), readElement(mask));
  return quietly(() => pairedText([shortened(tensor), shortened(mask)], word, options, framing));
}

export function maskedStr(array: Masked): string {
  return array.mask ? cellsText(array, array.mask.tensor, { separator: ' ' }) : str(array.data);
}

export function maskedRepr(array: MaskedArray): string {
  const { tensor, mask, dtype, shape } = array;
  const opening = 'masked_array(';
  const isOneRow = shape.slice(0, -1).every((length) => length === 1);
  const label = (key: string): string => `${isOneRow ? key.padStart(`${opening}data`.length) : `  ${key}`}=`;
  const framing: Framing = { separator: ', ', prefix: label('data'), suffix: ',' };
  const options = settings().current;
  const fill = fillOf(array);
  const fields = {
    data: mask ? cellsText(array, mask.tensor, framing) : arrayText(tensor, options, framing),
    mask: mask ? arrayText(mask.tensor, options, framing) : 'False',
    fill_value: fill.dtype === dtype ? str(fill) : repr(fill),
  };
  const isAllHidden = mask !== undefined && quietly(() => truthy(np('all', [mask])));
  const needsDType = !IMPLIED_DTYPES.includes(dtype) || tensor.size === 0 || isAllHidden;
  const lines = Object.entries(needsDType ? { ...fields, dtype } : fields).map(([key, text]) => label(key) + text);
  const body = lines.join(',\n');
  return `${opening}${isOneRow ? body.trimStart() : `\n${body}`})`;
}
