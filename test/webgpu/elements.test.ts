// The operators and conversions, on every pair of odd values and on seeded ones from the whole range of the dtype.

import { beforeAll, describe, expect, test } from 'vitest';
import * as engine from '../../src/engine';
import { oddValues, units, valueMaker } from '../engine/drawn';
import { randomFrom } from '../random';
import { words } from '../trace/words';
import { openDevice } from './support';
import { expectSame, expectSameOnGpu } from './twins';

const RANDOM_COUNT = Number(process.env.ELEMENTS ?? 1500);

const COMPARISONS = words('equal notEqual less lessEqual greater greaterEqual');
const NUMBER = words('negative absolute sign add subtract multiply floorDivide remainder fmod maximum minimum');
const INTEGER = [...NUMBER, ...COMPARISONS, ...words('invert power and or xor shiftLeft shiftRight gcd')];
const EXACT = [
  ...[...NUMBER, ...COMPARISONS],
  ...words('divide sqrt floor ceil trunc rint isnan isinf isfinite signbit copysign nextafter fmax fmin hypot'),
];
const APPROXIMATE = words(
  'cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan arcsin arccos arctan sinh cosh tanh arcsinh arccosh arctanh erf erfc power arctan2 logaddexp',
);
const UNARY = new Set([
  ...words('negative absolute sign invert sqrt floor ceil trunc rint isnan isinf isfinite signbit'),
  ...APPROXIMATE.slice(0, -3),
]);

// Each shader takes a while to compile, so the dtypes that differ only in width share the operators out.
const share = (operators, turn, turns) => operators.filter((_, position) => position % turns === turn);
const OPERATORS = {
  bool: [...COMPARISONS.slice(0, 3), ...words('invert and or xor add multiply maximum minimum')],
  int8: share(INTEGER, 0, 3),
  int16: share(INTEGER, 1, 3),
  int32: INTEGER,
  int64: INTEGER,
  uint8: share(INTEGER, 2, 3),
  uint16: share(INTEGER, 0, 3),
  uint32: share(INTEGER, 1, 3),
  uint64: INTEGER,
  float16: [...share(EXACT, 0, 2), 'exp'],
  bfloat16: [...share(EXACT, 1, 2), 'tanh'],
  float32: [...EXACT, ...APPROXIMATE],
  float64: EXACT,
};

let device: Awaited<ReturnType<typeof openDevice>>;
beforeAll(async () => {
  device = await openDevice();
});

function operands(...dtypes) {
  const random = randomFrom(7);
  const odd = dtypes.map(oddValues);
  const pairs = odd.reduce((count, { length }) => count * length, 1);
  return dtypes.map((dtype, which) => {
    const next = valueMaker(dtype, 'wild', random);
    const oddAt = (position) => odd[which][Math.floor(position / (which ? odd[0].length : 1)) % odd[which].length];
    return Array.from({ length: pairs + RANDOM_COUNT }, (_, position) => (position < pairs ? oddAt(position) : next()));
  });
}

const tensorOf = (dtype, values) => engine.literal({ shape: [values.length], dtype, values });

function toleranceOf(operator, dtype, [first, second]) {
  if (!engine.isFloat(dtype)) return undefined;
  // The CPU's hypot is itself a unit off at times, and so is its floor of a quotient that is too large to be whole.
  if (operator === 'hypot' || (operator === 'floorDivide' && dtype === 'float64')) return units(dtype, 2.1);
  if (!APPROXIMATE.includes(operator)) return undefined;
  const near = units(dtype, dtype === 'float32' ? 4 : 1.1);
  // The first can cancel, and the second magnifies the error of a logarithm by the exponent.
  if (operator === 'logaddexp') return (value, at) => near(value) + near(Math.max(first[at], second[at]));
  if (operator === 'power')
    return (value, at) => near(value) * Math.max(1, Math.abs(second[at] * Math.log(Math.abs(first[at]))) / 2);
  return near;
}

describe.each(engine.ALL_DTYPES)('%s', (dtype) => {
  test.each(OPERATORS[dtype])('%s', (operator) => {
    const values = UNARY.has(operator) ? operands(dtype) : operands(dtype, dtype);
    const work = () => engine.map({ operator, inputs: values.map((each) => tensorOf(dtype, each)) });
    expectSameOnGpu(device, work, toleranceOf(operator, dtype, values));
  });

  const place = engine.ALL_DTYPES.indexOf(dtype);
  const isCommon = (each) => ['bool', 'int64', 'float32', 'float64'].includes(each);
  const targets = engine.ALL_DTYPES.filter(
    (to, other) => (isCommon(dtype) && isCommon(to)) || (place + other) % 3 === 0,
  );
  test.each(targets)('converts to %s', (to) => {
    const [values] = operands(dtype);
    expectSameOnGpu(device, () => engine.copy({ source: tensorOf(dtype, values), dtype: to }));
  });
});

test.each(['equal', 'less', 'greaterEqual'])('%s takes an int64 and a uint64', (operator) => {
  const [signed, unsigned] = operands('int64', 'uint64');
  expectSameOnGpu(device, () =>
    engine.map({ operator, inputs: [tensorOf('int64', signed), tensorOf('uint64', unsigned)] }),
  );
});

test('float32 functions are exact where the answer is', () => {
  const cases = [
    ['exp', [0]],
    ['exp2', [-140, -3, 10]],
    ['log2', [0.125, 1024]],
    ['log10', [1e-3, 1, 1000, 1e10]],
    ['cbrt', [-27, 8, 1000]],
    ['power', [2, 3, -5, 10, 9], [10, 5, 3, -2, 0.5]],
  ];
  for (const [operator, ...values] of cases)
    expectSameOnGpu(device, () => engine.map({ operator, inputs: values.map((each) => tensorOf('float32', each)) }));
});

test('a float64 function that needs more than float32 runs on the CPU', () => {
  const work = () => engine.map({ operator: 'exp', inputs: [tensorOf('float64', operands('float64')[0])] });
  expect(expectSame(device, work)).toEqual({ cpu: 1, webgpu: 0 });
});

test.each(['float16', 'float32', 'float64'])('moving %s keeps every bit of a NaN', (dtype) => {
  const bytes = [1, 0, 0x80, 0xff, 1, 0x7c, 0xf0, 0x7f, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff];
  expectSameOnGpu(device, () => {
    const length = bytes.length / engine.itemSize(dtype);
    const source = engine.view(tensorOf('uint8', bytes), { shape: [length], strides: [-1], offset: length - 1 }, dtype);
    return engine.view(engine.copy({ source }), engine.denseLayout([bytes.length]), 'uint8');
  });
});
