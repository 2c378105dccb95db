// The functions of `tf.experimental.numpy` that promote no dtype, and so do just what NumPy's do.

import { copy } from '../../../engine';
import { getAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import { unsupportedError } from '../../../python/core/errors';
import { anything, rest, restKeywords } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { numpy } from '../../numpy';
import { toTensor } from '../../numpy/core/from-python';
import { NDArray } from '../../numpy/core/values';
import { convert, isList, isTensor } from '../core/conversion';
import { define } from '../core/define';

const NAMES = 'diagonal diff flip fliplr flipud isnan moveaxis nanmean rot90 swapaxes take_along_axis';

/** The array has the tensor itself, so gradients pass. */
const asArray = (value: Value): Value => (isTensor(value) ? new NDArray(convert(value), undefined, false) : value);

export const numpyLike = NAMES.split(' ').map((name) =>
  define(`experimental.numpy.${name}`, {
    doc: `NumPy's \`${name}\`, which gives a tensor.`,
    params: { args: rest(anything), kwargs: restKeywords },
    run({ args, kwargs }) {
      if (kwargs.has('out')) throw unsupportedError(`The argument 'out' of tensorflow.experimental.numpy.${name}`);
      const keywords = new Map([...kwargs].map(([key, value]) => [key, asArray(value)]));
      // NumPy's `take_along_axis` alone takes no lists for its two arrays.
      const arrays = args.map((each) =>
        name === 'take_along_axis' && isList(each) ? new NDArray(toTensor(each)) : asArray(each),
      );
      return copy({ source: toTensor(call(getAttribute(numpy, name), arrays, keywords)) });
    },
  }),
);
