// `random`, with CPython's exact stream for an integer seed.

import { addRealNames } from '../builtins/signatures';
import { isSequence } from '../containers/kinds';
import { PyList } from '../containers/sequences';
import { toFloat } from '../core/conversion';
import { type Arguments, addMethods, define, type NativeFunction, type Params, setConstructor } from '../core/define';
import { indexError, typeError, unsupportedError, valueError } from '../core/errors';
import { checkIntegerBits, checkItemCount } from '../core/limits';
import { currentMachine, perRun, tick } from '../core/machine';
import { PyModule } from '../core/module';
import { PyFloat, plain } from '../core/number';
import {
  anything,
  float,
  instanceOf,
  int,
  items,
  keywordOnly,
  optional,
  unboundedInt,
  unsupported,
  withDefault,
} from '../core/params';
import { PyType, typeName } from '../core/type';
import { type Int, isInt, normalizeInt, PyObject, type Value } from '../core/value';
import { cos, exp, log, sin } from '../numbers/elementary';
import { Twister } from '../numbers/twister';
import { getItem, length, setItem } from '../operations/items';
import { partitionPoint } from './bisect';

const randomType = new PyType('Random', { module: 'random' });
const unseeded = perRun(() => ({ count: 0 }));

class Random extends PyObject {
  readonly type = randomType;
  readonly twister = new Twister();
  /** `gauss` makes two numbers at a time. */
  spare: number | undefined;

  constructor(seed: Value) {
    super();
    this.seed(seed);
  }

  seed(given: Value): void {
    const seed = plain(given);
    this.spare = undefined;
    if (seed === null) {
      this.twister.seedWithWords([currentMachine().host.seed >>> 0, unseeded().count++]);
      return;
    }
    if (!isInt(seed)) throw unsupportedError(`A seed of type '${typeName(seed)}' for random`, 'use an int');
    const words: number[] = [];
    let rest = BigInt(seed < 0 ? -seed : seed);
    do {
      words.push(Number(BigInt.asUintN(32, rest)));
      rest >>= 32n;
    } while (rest > 0n);
    this.twister.seedWithWords(words);
  }

  bits(count: number): bigint {
    let result = 0n;
    for (let filled = 0; filled < count; filled += 32) {
      tick();
      result |= BigInt(this.twister.next32() >>> Math.max(filled + 32 - count, 0)) << BigInt(filled);
    }
    return result;
  }

  below(limit: Int): Int {
    const width = limit.toString(2).length;
    for (;;) {
      const value = this.bits(width);
      if (value < limit) return normalizeInt(value);
    }
  }

  unit(): number {
    return this.twister.nextDouble();
  }
}

function fromRange(random: Random, start: bigint, stop: bigint, step: bigint): Int {
  if (step === 0n) throw valueError('zero step for randrange()');
  const count = (stop - start + step + (step > 0n ? -1n : 1n)) / step;
  if (count <= 0n) throw valueError(`empty range in randrange(${start}, ${stop}${step === 1n ? '' : `, ${step}`})`);
  return normalizeInt(start + step * BigInt(random.below(count)));
}

/** CPython draws from a shrinking pool when that is smaller than a set of what it has drawn would be. */
function distinctPositions(random: Random, total: number, count: number): number[] {
  const setSize = 21 + (count > 5 ? 4 ** Math.ceil(Math.log(count * 3) / Math.log(4)) : 0);
  if (total > setSize) {
    const chosen = new Set<number>();
    while (chosen.size < count) chosen.add(Number(random.below(total)));
    return [...chosen];
  }
  const pool = Array.from({ length: total }, (_, position) => position);
  return Array.from({ length: count }, (_, drawn) => {
    const place = Number(random.below(total - drawn));
    const position = pool[place];
    pool[place] = pool[total - drawn - 1];
    return position;
  });
}

/** A way to draw positions, given the running totals of their weights. */
function weightedDraw(random: Random, totals: readonly number[], count: number): () => number {
  if (totals.length !== count) throw valueError('The number of weights does not match the population');
  const total = totals[count - 1];
  if (total <= 0) throw valueError('Total of weights must be greater than zero');
  if (!Number.isFinite(total)) throw valueError('Total of weights must be finite');
  return () => {
    const target = random.unit() * total;
    return partitionPoint(0, count - 1, (position) => target >= totals[position]);
  };
}

function runningTotals(weights: readonly Value[]): number[] {
  let total = 0;
  return weights.map((weight) => {
    total += toFloat(weight);
    return total;
  });
}

const shared = perRun(() => new Random(null));
const functions: NativeFunction[] = [];

/** Declares a function of the module, and the same as a method of `Random`. */
function declare<Declared extends Params>(
  name: string,
  doc: string,
  params: Declared,
  run: (random: Random, args: Arguments<Declared>) => Value,
): void {
  functions.push(define(`random.${name}`, { doc, params, run: (args) => run(shared(), args) }));
  addMethods(randomType, [
    define<Params>(`random.Random.${name}`, {
      doc,
      params: { self: instanceOf(Random), ...params },
      run: (args) => run(args.self as Random, args as Arguments<Declared>),
    }),
  ]);
}

const NORMAL_SCALE = (4 * exp(-0.5)) / Math.SQRT2;
const BELL = { mu: withDefault(float, 0), sigma: withDefault(float, 1) };

declare('seed', 'Starts the stream afresh from an integer.', { a: withDefault(anything, null) }, (random, { a }) => {
  random.seed(a);
  return null;
});
declare('random', 'A float from 0 up to, but not including, 1.', {}, (random) => new PyFloat(random.unit()));
declare(
  'uniform',
  'A float between a and b.',
  { a: float, b: float },
  (random, { a, b }) => new PyFloat(a + (b - a) * random.unit()),
);
declare('getrandbits', 'An integer of k random bits.', { k: int }, (random, { k }) => {
  if (k < 0) throw valueError('number of bits must be non-negative');
  checkIntegerBits(k);
  return normalizeInt(random.bits(k));
});
declare('randint', 'An integer from a to b, both included.', { a: unboundedInt, b: unboundedInt }, (random, { a, b }) =>
  fromRange(random, BigInt(a), BigInt(b) + 1n, 1n),
);
declare(
  'randrange',
  'An item of range(start, stop, step).',
  { start: unboundedInt, stop: optional(unboundedInt), step: withDefault(unboundedInt, 1) },
  (random, { start, stop, step }) => {
    if (stop !== undefined) return fromRange(random, BigInt(start), BigInt(stop), BigInt(step));
    if (step !== 1) throw typeError('Missing a non-None stop argument');
    if (start <= 0) throw valueError('empty range for randrange()');
    return random.below(start);
  },
);
declare('choice', 'One item of a sequence.', { seq: anything }, (random, { seq }) => {
  if (length(seq) === 0) throw indexError('Cannot choose from an empty sequence');
  return getItem(seq, random.below(length(seq)));
});
declare(
  'choices',
  'k items of a sequence, which may repeat.',
  {
    population: anything,
    weights: optional(items),
    cum_weights: keywordOnly(optional(items)),
    k: keywordOnly(withDefault(int, 1)),
  },
  (random, { population, weights, cum_weights: given, k }) => {
    if (weights && given) throw typeError('Cannot specify both weights and cumulative weights');
    checkItemCount(k);
    const count = length(population);
    const totals = weights ? runningTotals(weights) : given?.map(toFloat);
    const draw = totals ? weightedDraw(random, totals, count) : () => Math.floor(random.unit() * count);
    return new PyList(Array.from({ length: k }, () => getItem(population, draw())));
  },
);
declare(
  'sample',
  'k items from different places in a sequence.',
  { population: anything, k: int, counts: keywordOnly(unsupported) },
  (random, { population, k }) => {
    if (!isSequence(population)) {
      throw typeError('Population must be a sequence.  For dicts or sets, use sorted(d).');
    }
    if (k < 0 || k > length(population)) throw valueError('Sample larger than population or is negative');
    checkItemCount(k);
    return new PyList(
      distinctPositions(random, length(population), k).map((position) => getItem(population, position)),
    );
  },
);
declare('shuffle', 'Reorders a list in place.', { x: anything }, (random, { x }) => {
  for (let last = length(x) - 1; last > 0; last--) {
    const other = random.below(last + 1);
    // On the rows of an array this goes as wrong as it does in CPython, since both are views.
    const [forLast, forOther] = [getItem(x, other), getItem(x, last)];
    setItem(x, last, forLast);
    setItem(x, other, forOther);
  }
  return null;
});
declare('gauss', 'A float from a bell curve.', BELL, (random, { mu, sigma }) => {
  let value = random.spare;
  random.spare = undefined;
  if (value === undefined) {
    const angle = random.unit() * (2 * Math.PI);
    const radius = Math.sqrt(-2 * log(1 - random.unit()));
    [value, random.spare] = [cos(angle) * radius, sin(angle) * radius];
  }
  return new PyFloat(mu + value * sigma);
});

declare(
  'normalvariate',
  'A float from a bell curve, by the ratio of two uniform draws.',
  BELL,
  (random, { mu, sigma }) => {
    for (;;) {
      const [first, second] = [random.unit(), 1 - random.unit()];
      const value = (NORMAL_SCALE * (first - 0.5)) / second;
      if ((value * value) / 4 <= -log(second)) return new PyFloat(mu + value * sigma);
    }
  },
);

const OTHER_DRAWS = `betavariate binomialvariate expovariate gammavariate getstate lognormvariate paretovariate
  randbytes setstate triangular vonmisesvariate weibullvariate`;

addRealNames(randomType, OTHER_DRAWS);
setConstructor(
  randomType,
  define('random.Random', {
    doc: 'A stream of random numbers of its own.',
    params: { x: withDefault(anything, null) },
    run: ({ x }) => new Random(x),
  }),
);

export const randomModule = new PyModule('random', {
  members: [randomType, ...functions],
  realNames: `${OTHER_DRAWS} SystemRandom`,
});
