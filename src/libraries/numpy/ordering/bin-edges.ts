// The edges of a histogram's bins: given, or spread evenly over a range.

import { type DType, isFloat, isInteger, quietly, readElement, step, type Tensor } from '../../../engine';
import { apply, cast } from '../../../ops/basics';
import { holdsAnywhere } from '../../../ops/reductions';
import { neighbours } from '../../../ops/sorting';
import { nonzero, take } from '../../../ops/take';
import { select } from '../../../ops/views';
import { toFloat, tryIndex } from '../../../python/core/conversion';
import { typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { takeExactly } from '../../../python/core/iteration';
import { PyFloat } from '../../../python/core/number';
import { repr, str } from '../../../python/core/repr';
import type { Value } from '../../../python/core/value';
import { binary } from '../../../python/operations/operators';
import { toTensor } from '../core/from-python';
import { rangeOf } from '../core/inspection';
import { resultType } from '../core/promotion';
import { newResult } from '../core/values';
import { evenlySpaced } from '../creation/spacing';
import { varianceOf } from '../reductions/moments';
import { quantileOfAll } from '../reductions/quantiles';
import { maximum, minimum } from '../ufuncs/arithmetic';
import { greaterEqual, lessEqual } from '../ufuncs/logic';
import { type Input, operandAs, toOperand } from '../ufuncs/operands';
import { reduceWith } from '../ufuncs/reduce';
import { placesAmong } from './searching';

type Ends = readonly [first: Value, last: Value];

function endsOf(samples: Tensor, range: Value | undefined): Ends {
  const found = (): Value[] =>
    samples.size === 0 ? [0, 1] : [minimum, maximum].map((extreme) => newResult(reduceWith(extreme, samples)));
  const ends = range === undefined ? found() : takeExactly(range, 2);
  const [first, last] = ends.map(toFloat);
  if (first > last) throw valueError('max must be larger than min in range parameter.');
  if (!Number.isFinite(first) || !Number.isFinite(last)) {
    throw valueError(
      `${range === undefined ? 'autodetected' : 'supplied'} range of [${ends.map(str).join(', ')}] is not finite`,
    );
  }
  if (first < last) return [ends[0], ends[1]];
  return [binary('-', ends[0], new PyFloat(0.5)), binary('+', ends[1], new PyFloat(0.5))];
}

function isBetween(samples: Tensor, first: Input, last: Input): Tensor {
  return apply('and', greaterEqual.on(samples, first), lessEqual.on(samples, last));
}

type WidthRule = (samples: Tensor) => number;

const numberIn = (tensor: Tensor): number => Number(readElement(tensor));

function spreadOver(binCount: (sampleCount: number) => number): WidthRule {
  return (samples) => {
    const { lowest, highest } = rangeOf(samples);
    return (highest - lowest) / binCount(samples.size);
  };
}

const bySquareRoot = spreadOver(Math.sqrt);
const sturges = spreadOver((count) => Math.log2(count) + 1);
const freedmanDiaconis: WidthRule = (samples) =>
  2 * (numberIn(quantileOfAll(samples, 0.75)) - numberIn(quantileOfAll(samples, 0.25))) * samples.size ** (-1 / 3);

const WIDTH_RULES = new Map<string, WidthRule>([
  ['sqrt', bySquareRoot],
  ['sturges', sturges],
  ['fd', freedmanDiaconis],
  ['rice', spreadOver((count) => 2 * count ** (1 / 3))],
  [
    'scott',
    (samples) => ((24 * Math.sqrt(Math.PI)) / samples.size) ** (1 / 3) * Math.sqrt(numberIn(varianceOf(samples))),
  ],
  ['auto', (samples) => Math.min(Math.max(freedmanDiaconis(samples), bySquareRoot(samples) / 2), sturges(samples))],
]);

function estimatedCount(name: string, samples: Tensor, [first, last]: Ends): number {
  if (name === 'doane' || name === 'stone') throw unsupportedError(`The bin estimator '${name}'`);
  const rule = WIDTH_RULES.get(name);
  if (!rule) throw valueError(`${repr(name)} is not a valid estimator for \`bins\``);
  const inside = take(samples, nonzero(isBetween(samples, first, last))[0], 0);
  const width = inside.size === 0 ? 0 : rule(inside);
  if (width === 0) return 1;
  return Math.ceil((toFloat(last) - toFloat(first)) / (isInteger(samples.dtype) ? Math.max(width, 1) : width));
}

function evenEdges(samples: Tensor, ends: Ends, count: number): Tensor {
  const operands = ends.map(toOperand);
  const types = operands.map(({ type }) => type);
  const asFloat = (dtype: DType): DType => (isFloat(dtype) ? dtype : 'float64');
  const [start, stop] = operands.map((operand) => operandAs(operand, asFloat(resultType(types))));
  const edges = cast(evenlySpaced(start, stop, count + 1, true).values, asFloat(resultType([...types, samples.dtype])));
  if (!holdsAnywhere(() => apply('greaterEqual', ...neighbours(edges, 0)))) return edges;
  throw valueError(`Too many bins for data range. Cannot create ${count} finite-sized bins.`);
}

/** `bins` is a count, the name of a rule for choosing one, or the edges themselves. */
export function binEdges(samples: Tensor, bins: Value, range: Value | undefined): Tensor {
  if (typeof bins === 'string') {
    const ends = endsOf(samples, range);
    return evenEdges(
      samples,
      ends,
      quietly(() => estimatedCount(bins, samples, ends)),
    );
  }
  const given = toTensor(bins);
  if (given.rank > 1) throw valueError('`bins` must be 1d, when an array');
  if (given.rank === 1) {
    if (!holdsAnywhere(() => apply('greater', ...neighbours(given, 0)))) return given;
    throw valueError('`bins` must increase monotonically, when an array');
  }
  const count = isFloat(given.dtype) ? undefined : tryIndex(bins);
  if (count === undefined) throw typeError('`bins` must be an integer, a string, or an array');
  if (count < 1) throw valueError('`bins` must be positive, when an integer');
  return evenEdges(samples, endsOf(samples, range), Number(count));
}

export function isWithin(samples: Tensor, edges: Tensor): Tensor {
  return step('within the edges', () => isBetween(samples, select(edges, 0, 0), select(edges, 0, edges.size - 1)));
}

/** For samples within the edges. A bin holds its left edge, and the last one its right edge too. */
export function binsOf(samples: Tensor, edges: Tensor): Tensor {
  return step('bin of each value', () =>
    apply('subtract', apply('minimum', placesAmong(edges, samples, 'right'), edges.size - 1), 1),
  );
}
