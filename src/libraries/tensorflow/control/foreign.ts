// Calls of plain Python from what would be a graph.

import type { Tensor } from '../../../engine';
import { PyList } from '../../../python/containers/sequences';
import { call } from '../../../python/core/calling';
import type { NativeFunction } from '../../../python/core/define';
import { unsupportedError } from '../../../python/core/errors';
import { anything, items } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { convert, convertPreferring, isList } from '../core/conversion';
import { define, optionOr } from '../core/define';
import { toDType } from '../core/dtypes';
import { eager } from '../core/values';
import { toNumpy } from '../tensors/printing';

function foreignCall(
  path: string,
  given: string,
  prepare: (tensor: Tensor) => Value,
  unwrapsOne: boolean,
): NativeFunction {
  return define(path, {
    doc: `Calls a function with ${given}, and gives tensors of the dtypes in \`Tout\`.`,
    params: { func: anything, inp: items, Tout: anything, stateful: optionOr(true) },
    run({ func, inp, Tout: wanted }) {
      const dtypes = (isList(wanted) ? wanted.items : [wanted]).map(toDType);
      const answer = call(
        func,
        inp.map((input) => prepare(convert(input))),
      );
      const parts = isList(answer) && isList(wanted) ? answer.items : [answer];
      if (dtypes.length > 0 && parts.length !== dtypes.length)
        throw unsupportedError(
          `A function for ${path} that gives ${parts.length} results where Tout lists ${dtypes.length}`,
        );
      const results = dtypes.map((dtype, position) => {
        const tensor = convertPreferring(parts[position] ?? null, unwrapsOne ? undefined : dtype);
        if (tensor.dtype === dtype) return eager(tensor);
        throw unsupportedError(`A result of ${path} that is ${tensor.dtype} where Tout says ${dtype}`);
      });
      return !isList(wanted) || (unwrapsOne && results.length === 1) ? results[0] : new PyList(results);
    },
  });
}

export const foreignCalls = [
  foreignCall('py_function', 'tensors', eager, false),
  foreignCall('numpy_function', "NumPy's arrays", toNumpy, true),
];
