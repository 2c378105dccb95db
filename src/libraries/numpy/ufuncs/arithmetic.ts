import { isFloat, isInteger, kindOf, map, type Tensor } from '../../../engine';
import { apply } from '../../../ops/basics';
import { holdsAnywhere } from '../../../ops/reductions';
import { typeError, valueError } from '../../../python/core/errors';
import * as composed from './compositions';
import { anyLoop, exactLoop, type Loop, numberLoop } from './loops';
import { binaryUfunc, type Ufunc, unaryUfunc } from './ufunc';

function exceptBool(message: string): Loop {
  return (common) => {
    if (common === 'bool') throw typeError(message);
    return common;
  };
}

function checkExponents([, exponent]: readonly Tensor[], where: Tensor | undefined): void {
  if (kindOf(exponent.dtype) !== 'int') return;
  const negatives = (): Tensor => apply('less', exponent, 0);
  if (holdsAnywhere(() => (where ? apply('and', negatives(), where) : negatives()))) {
    throw valueError('Integers to negative integer powers are not allowed.');
  }
}

export const add = binaryUfunc('add', anyLoop, 'add', 'Adds cell by cell.', { identity: 0 });
export const subtract = binaryUfunc(
  'subtract',
  exceptBool(
    'numpy boolean subtract, the `-` operator, is not supported, use the bitwise_xor, the `^` operator, or the logical_xor function instead.',
  ),
  'subtract',
  'Subtracts cell by cell.',
);
export const multiply = binaryUfunc('multiply', anyLoop, 'multiply', 'Multiplies cell by cell.', { identity: 1 });
export const divide = binaryUfunc(
  'divide',
  (common) => (isFloat(common) ? common : 'float64'),
  'divide',
  'Divides cell by cell. Integers give floats.',
);
export const floorDivide = binaryUfunc('floor_divide', numberLoop, 'floorDivide', 'Divides and rounds down.');
export const remainder = binaryUfunc('remainder', numberLoop, 'remainder', 'The remainder, signed like the divisor.');
export const divmod = binaryUfunc('divmod', numberLoop, composed.divmod, 'The floored quotient and the remainder.', {
  results: (loop) => [loop, loop],
});
export const power = binaryUfunc('power', numberLoop, 'power', 'Raises each cell of x1 to the power in x2.', {
  check: checkExponents,
});
export const negative = unaryUfunc(
  'negative',
  exceptBool(
    'The numpy boolean negative, the `-` operator, is not supported, use the `~` operator or the logical_not function instead.',
  ),
  'negative',
  'Flips the sign of each cell.',
);
export const positive = unaryUfunc(
  'positive',
  exactLoop('positive', (common) => common !== 'bool'),
  composed.unchanged,
  'A copy of the numbers, as unary plus gives.',
);
export const absolute = unaryUfunc('absolute', anyLoop, 'absolute', 'The size of each cell, without its sign.');
export const square = unaryUfunc('square', numberLoop, composed.withItself('multiply'), 'Each cell times itself.');
export const reciprocal = unaryUfunc(
  'reciprocal',
  numberLoop,
  composed.reciprocal,
  'One divided by each cell, in the same dtype.',
);
const conjugate = unaryUfunc(
  'conjugate',
  numberLoop,
  composed.unchanged,
  'The complex conjugate, which for real numbers is a copy.',
);

function extreme(name: 'maximum' | 'minimum', doc: string): Ufunc {
  return binaryUfunc(name, anyLoop, name, doc, { isReorderable: true });
}

function extremeOfNumbers(name: 'fmax' | 'fmin', plainly: 'maximum' | 'minimum', doc: string): Ufunc {
  const compute = composed.onFloats(name, (inputs, order) => map({ operator: plainly, inputs, order }));
  return binaryUfunc(name, anyLoop, compute, doc, {
    isReorderable: true,
    combiner: (loop) => (isFloat(loop) ? name : plainly),
  });
}

export const maximum = extreme('maximum', 'The larger of each pair of cells. NaN wins.');
export const minimum = extreme('minimum', 'The smaller of each pair of cells. NaN wins.');
export const fmax = extremeOfNumbers('fmax', 'maximum', 'The larger of each pair of cells. NaN loses.');
export const fmin = extremeOfNumbers('fmin', 'minimum', 'The smaller of each pair of cells. NaN loses.');

export const arithmeticUfuncs = [
  ...[add, subtract, multiply, divide, floorDivide, remainder, divmod, power, negative, positive, absolute, square],
  ...[reciprocal, conjugate, maximum, minimum, fmax, fmin],
  binaryUfunc('fmod', numberLoop, 'fmod', 'The remainder, signed like the dividend.'),
  binaryUfunc('float_power', () => 'float64', 'power', 'Raises to a power, always in float64.'),
  binaryUfunc('gcd', exactLoop('gcd', isInteger), 'gcd', 'The greatest common divisor of each pair.', { identity: 0 }),
  binaryUfunc('lcm', exactLoop('lcm', isInteger), composed.lcm, 'The least common multiple of each pair.'),
  unaryUfunc(
    'sign',
    exactLoop('sign', (common) => common !== 'bool'),
    'sign',
    'Gives -1, 0 or 1 by the sign of each cell.',
  ),
];
