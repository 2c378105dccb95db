// `torch.testing.assert_close`.

import { type DType, isFloat, quietly, readElement, reduce, type Tensor, unravel } from '../../../engine';
import { apply, cast, where } from '../../../ops/basics';
import { showDiffering } from '../../../ops/differing';
import { anyTrue, sumAlong } from '../../../ops/reductions';
import { flatten } from '../../../ops/views';
import { PyDict } from '../../../python/containers/dict';
import { PySequence, PyTuple } from '../../../python/containers/sequences';
import { call, isCallable } from '../../../python/core/calling';
import { toFloat, truthy } from '../../../python/core/conversion';
import type { Arguments } from '../../../python/core/define';
import { assertionErrorType, errorOf, runtimeError, typeError, valueError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { isNumber, PyFloat, plain } from '../../../python/core/number';
import {
  anything,
  flag,
  keywordOnly,
  optional,
  type Param,
  unsupportedUnless,
  withDefault,
} from '../../../python/core/params';
import { repr, str } from '../../../python/core/repr';
import { typeOf } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { getItem } from '../../../python/operations/items';
import { format } from '../../../python/text/format';
import { NDArray, NumpyScalar } from '../../numpy/core/values';
import { fromData } from '../core/from-python';
import { define } from '../core/operation';
import { bool } from '../core/params';
import { floatDType, promoteTypes } from '../core/promotion';
import { toPython } from '../core/scalars';
import { TorchSize } from '../core/tuples';
import { TorchTensor } from '../core/values';

const TOLERANCES: Partial<Record<DType, readonly [relative: number, absolute: number]>> = {
  float16: [1e-3, 1e-5],
  bfloat16: [0.016, 1e-5],
  float32: [1.3e-6, 1e-5],
  float64: [1e-7, 1e-7],
};

const option = (fallback: boolean): Param<boolean> => keywordOnly(withDefault(flag, fallback));

const params = {
  actual: anything,
  expected: anything,
  allow_subclasses: keywordOnly(unsupportedUnless(true)),
  rtol: keywordOnly(optional(anything)),
  atol: keywordOnly(optional(anything)),
  equal_nan: option(false),
  check_device: option(true),
  check_dtype: option(true),
  check_layout: option(true),
  check_stride: option(false),
  msg: keywordOnly(optional(anything)),
};

type Options = Arguments<typeof params>;
type Tolerances = readonly [relative: Value, absolute: Value];

function tolerancesFor({ rtol, atol }: Options, dtypes: readonly DType[]): Tolerances {
  if (rtol !== undefined && atol !== undefined) return [rtol, atol];
  const loosest = (which: number): Value =>
    new PyFloat(Math.max(...dtypes.map((dtype) => TOLERANCES[dtype]?.[which] ?? 0)));
  return [loosest(0), loosest(1)];
}

function misses(actual: Tensor, expected: Tensor, [rtol, atol]: Tolerances, equalsNan: boolean): Tensor {
  const [left, right] = [actual, expected].map((side) => cast(side, floatDType(side.dtype)));
  const gap = apply('absolute', apply('subtract', left, right));
  const allowed = apply('add', apply('absolute', apply('multiply', right, toFloat(rtol))), toFloat(atol));
  const isExact = toFloat(rtol) === 0 && toFloat(atol) === 0;
  let matches = apply('equal', actual, expected);
  if (!isExact) matches = apply('or', matches, apply('and', apply('isfinite', gap), apply('lessEqual', gap, allowed)));
  if (equalsNan) matches = apply('or', matches, apply('and', apply('isnan', left), apply('isnan', right)));
  return apply('invert', matches);
}

function describeMisses(actual: Tensor, expected: Tensor, missed: Tensor, [rtol, atol]: Tolerances): string {
  const { shape, size, rank } = actual;
  const wide = !isFloat(actual.dtype) ? 'int64' : rank === 0 ? 'float64' : actual.dtype;
  const [left, right] = [actual, expected].map((side) => flatten(cast(side, wide)));
  const gaps = where(flatten(missed), apply('absolute', apply('subtract', left, right)), 0);
  const [top, bottom] = [gaps, apply('absolute', right)].map((each) =>
    cast(each, rank === 0 ? 'float64' : floatDType(wide)),
  );
  const isExact = toFloat(rtol) === 0 && toFloat(atol) === 0;
  const cellText = (tensor: Tensor, place: number): string => str(toPython(tensor.dtype, readElement(tensor, [place])));
  const greatest = (kind: string, differences: Tensor, tolerance: Value): string => {
    const place = Number(readElement(reduce({ input: differences, axes: [0], operator: 'argmax' })));
    const limit = isExact ? '' : ` (up to ${str(tolerance)} allowed)`;
    if (rank === 0) return `${kind} difference: ${cellText(differences, 0)}${limit}`;
    return `Greatest ${kind.toLowerCase()} difference: ${cellText(differences, place)} at index ${repr(new PyTuple(unravel(place, shape)))}${limit}`;
  };
  const count = Number(readElement(sumAlong(cast(flatten(missed), 'int64'), [0])));
  return [
    `${rank === 0 ? 'Scalars' : 'Tensor-likes'} are not ${isExact ? 'equal' : 'close'}!\n`,
    rank === 0
      ? `Expected ${cellText(flatten(expected), 0)} but got ${cellText(flatten(actual), 0)}.`
      : `Mismatched elements: ${count} / ${size} (${format(new PyFloat(count / size), '.1%')})`,
    greatest('Absolute', gaps, atol),
    greatest('Relative', where(flatten(missed), apply('divide', top, bottom), 0), rtol),
  ].join('\n');
}

function compareTensors(actual: Tensor, expected: Tensor, options: Options): string | undefined {
  const attributes = {
    shape: ({ shape }: Tensor) => new TorchSize(shape).repr(),
    'stride()': ({ strides }: Tensor) => options.check_stride && repr(new PyTuple(strides)),
    dtype: ({ dtype }: Tensor) => options.check_dtype && `torch.${dtype}`,
  };
  for (const [name, text] of Object.entries(attributes))
    if (text(actual) !== text(expected))
      return `The values for attribute '${name}' do not match: ${text(actual)} != ${text(expected)}.`;
  const tolerances = tolerancesFor(options, [actual.dtype, expected.dtype]);
  const [left, right] = [actual, expected].map((side) => cast(side, promoteTypes(actual.dtype, expected.dtype)));
  const missed = misses(left, right, tolerances, options.equal_nan);
  showDiffering([actual, expected], missed);
  return anyTrue(missed) ? quietly(() => describeMisses(left, right, missed, tolerances)) : undefined;
}

const isScalar = (value: Value): boolean => isNumber(plain(value)) || value instanceof NumpyScalar;
const kindOf = (value: Value): string => repr(typeOf(plain(value)));

function tensorOf(value: Value): Tensor {
  if (value instanceof TorchTensor || value instanceof NDArray) return value.tensor;
  const bare = value instanceof NumpyScalar ? value.asNumber() : plain(value);
  return fromData(value, bare instanceof PyFloat ? 'float64' : undefined);
}

function compareLeaves(actual: Value, expected: Value, options: Options): string | undefined {
  const pair = [actual, expected];
  if (pair.includes(null))
    return actual === expected ? undefined : `None mismatch: ${str(actual)} is not ${str(expected)}`;
  if (pair.every((each) => typeof plain(each) === 'boolean'))
    return plain(actual) === plain(expected) ? undefined : `Booleans mismatch: ${str(actual)} is not ${str(expected)}`;
  if (
    pair.every(isScalar) &&
    options.check_dtype &&
    kindOf(actual) !== kindOf(expected) &&
    !pair.some((each) => each instanceof NumpyScalar)
  )
    return `The (d)types do not match: ${kindOf(actual)} != ${kindOf(expected)}.`;
  const areAlike =
    pair.every(isScalar) || [TorchTensor, NDArray].some((kind) => pair.every((each) => each instanceof kind));
  if (areAlike) return compareTensors(tensorOf(actual), tensorOf(expected), options);
  throw typeError(`No comparison pair was able to handle inputs of type ${kindOf(actual)} and ${kindOf(expected)}.`);
}

/** What is wrong with the first pair that differs. `path` leads to these two through their containers. */
function complaintAbout(actual: Value, expected: Value, options: Options, path = ''): string | undefined {
  const placed = (complaint: string | undefined): string | undefined =>
    complaint && path ? `${complaint}\n\nThe failure occurred for item ${path}` : complaint;
  let keys: Value[];
  if (actual instanceof PySequence && expected instanceof PySequence) {
    if (actual.length() !== expected.length())
      return placed(`The length of the sequences mismatch: ${actual.length()} != ${expected.length()}`);
    keys = [...actual.items.keys()];
  } else if (actual instanceof PyDict && expected instanceof PyDict) {
    keys = toArray(actual);
    if (actual.length() !== expected.length() || keys.some((key) => !expected.contains(key)))
      return placed('The keys of the mappings do not match:');
  } else {
    return placed(compareLeaves(actual, expected, options));
  }
  for (const key of keys) {
    const complaint = complaintAbout(getItem(actual, key), getItem(expected, key), options, `${path}[${repr(key)}]`);
    if (complaint) return complaint;
  }
  return undefined;
}

export const assertClose = define('torch.testing.assert_close', {
  doc: 'Raises AssertionError unless two tensors, or containers of them, agree within a tolerance.',
  params,
  run(options) {
    const { actual, expected, rtol, atol, msg } = options;
    if ((rtol === undefined) !== (atol === undefined))
      throw valueError(
        `Both 'rtol' and 'atol' must be either specified or omitted, but got no ${rtol === undefined ? 'rtol' : 'atol'}.`,
      );
    const complaint = complaintAbout(actual, expected, options);
    if (complaint === undefined) return;
    throw errorOf(assertionErrorType, msg === undefined ? complaint : isCallable(msg) ? call(msg, [complaint]) : msg);
  },
});

export const check = define('torch._check', {
  doc: 'Raises RuntimeError unless the condition holds. The message is a function that gives the text.',
  params: { cond: bool, message: optional(anything) },
  run({ cond, message }) {
    if (cond) return;
    if (message !== undefined) throw runtimeError(str(call(message, [])));
    throw runtimeError(
      'Expected cond to be True, but got False. (Could this error message be improved? If so, please report an enhancement request to PyTorch.)',
    );
  },
});

export const assertTrue = define('torch._assert', {
  doc: "Python's assert, as a function.",
  params: { condition: anything, message: anything },
  run({ condition, message }) {
    if (!truthy(condition)) throw errorOf(assertionErrorType, message);
  },
});
