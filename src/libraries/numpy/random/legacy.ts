// What `RandomState` and the functions of the module have that a `Generator` lacks or spells otherwise.

import { isFloat, readNumbers } from '../../../engine';
import { PyDict } from '../../../python/containers/dict';
import { PySequence, PyTuple } from '../../../python/containers/sequences';
import { getAttribute, setAttribute } from '../../../python/core/attributes';
import { toFloat, truthy, tryIndex } from '../../../python/core/conversion';
import { setConstructor } from '../../../python/core/define';
import { indexError, typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import { anything, flag, rest, withDefault } from '../../../python/core/params';
import { intType } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { define } from '../core/define';
import { dtypeObject } from '../core/dtypes';
import { toTensor } from '../core/from-python';
import { checkCast } from '../core/promotion';
import { NDArray } from '../core/values';
import { axisLength } from '../creation/options';
import { keyArray, restoreTwister, seed } from './bit-generators';
import { BitSource, WORD } from './bit-source';
import { CHOICE_PARAMS, choice } from './choice';
import { notNegative } from './constraints';
import { distribution } from './distributions';
import { drawIntegers, INTEGER_PARAMS } from './integers';
import { MersenneTwister } from './mersenne-twister';
import { standardGamma } from './samplers';
import { sample } from './sampling';
import { SeedSequence } from './seed-sequence';
import { permutation, shuffle } from './shuffling';
import { type Drawing, drawing, RandomState, randomStateType, type Stream } from './streams';

function seedWord(word: number | bigint): number {
  if (word < 0 || word >= WORD) throw valueError('Seed must be between 0 and 2**32 - 1');
  return Number(word);
}

function reseed(source: MersenneTwister, value: Value): MersenneTwister {
  const integer = value instanceof NDArray ? undefined : tryIndex(value);
  source.seeds = undefined;
  if (value === null) source.seedWithSequence(new SeedSequence(null));
  else if (integer !== undefined) source.state.seedWithWord(seedWord(integer));
  else {
    const tensor = toTensor(value);
    if (tensor.size === 0) throw valueError('Seed must be non-empty');
    if (isFloat(tensor.dtype)) checkCast(tensor, 'int64', 'safe');
    // An array of one element counts as an integer, although a list of one does not.
    const isOneWord = value instanceof NDArray && tensor.size === 1;
    if (tensor.rank > 1 && !isOneWord) throw valueError('Seed array must be 1-d');
    const words = readNumbers(tensor).map(seedWord);
    if (isOneWord) source.state.seedWithWord(words[0]);
    else source.state.seedWithWords(words);
  }
  return source;
}

setConstructor(
  randomStateType,
  define('numpy.random.RandomState', {
    doc: 'A generator with the same streams as the functions of np.random, and a state of its own.',
    params: { seed },
    run: (args) =>
      new RandomState(args.seed instanceof BitSource ? args.seed : reseed(new MersenneTwister(), args.seed)),
  }),
);

function twisterOf({ bits }: Stream): MersenneTwister {
  if (bits instanceof MersenneTwister) return bits;
  throw unsupportedError(`Seeding or saving a RandomState over ${bits.type.name}`);
}

const stateDrawings = [
  drawing('seed', {
    doc: 'Restarts the stream, so that the same draws follow the same seed.',
    params: { seed },
    run(stream, args) {
      reseed(twisterOf(stream), args.seed);
      stream.spareNormal = undefined;
    },
  }),
  drawing('get_state', {
    doc: 'Everything that decides the next draws, for set_state.',
    params: { legacy: withDefault(flag, true) },
    run(stream, { legacy }) {
      const source = twisterOf(stream);
      const [hasSpare, spare] = [Number(stream.spareNormal !== undefined), new PyFloat(stream.spareNormal ?? 0)];
      if (legacy) return new PyTuple(['MT19937', keyArray(source), source.state.position, hasSpare, spare]);
      return (getAttribute(source, 'state') as PyDict).merge(
        new PyDict([
          ['has_gauss', hasSpare],
          ['gauss', spare],
        ]),
      );
    },
  }),
  drawing('set_state', {
    doc: 'Takes the stream back to a state from get_state.',
    params: { state: anything },
    run(stream, { state }) {
      if (state instanceof PyDict) {
        setAttribute(stream.bits, 'state', state);
        stream.spareNormal = truthy(state.get('has_gauss') ?? 0) ? toFloat(state.get('gauss') ?? 0) : undefined;
        return;
      }
      if (!(state instanceof PySequence)) throw typeError('state must be a dict or a tuple.');
      const [name, key, position, hasSpare = 0, spare = 0] = state.items;
      if (name !== 'MT19937') throw valueError('set_state can only be used with legacy MT19937 state instances.');
      if (position === undefined) throw indexError(`${state.kind} index out of range`);
      restoreTwister(twisterOf(stream), key, position);
      stream.spareNormal = truthy(hasSpare) ? toFloat(spare) : undefined;
    },
  }),
];

/** A function that takes the lengths of the axes one by one. */
function byLengths(name: string, doc: string, draw: (stream: Stream) => number): Drawing {
  return drawing(name, {
    doc,
    params: { args: rest(axisLength) },
    run(stream, { args: shape }) {
      return sample([], shape.length > 0 ? shape : undefined, 'float64', () => draw(stream));
    },
  });
}

const uniform = ({ bits }: Stream): number => bits.nextDouble();

export function unitInterval(name: string): Drawing {
  return distribution(name, 'Floats spread evenly from 0 up to 1.', {}, uniform);
}

export const legacyDrawings: readonly Drawing[] = [
  ...stateDrawings,
  unitInterval('random'),
  unitInterval('random_sample'),
  byLengths('rand', 'Floats spread evenly from 0 up to 1, with these lengths of axes.', uniform),
  byLengths('randn', 'Standard normal floats, with these lengths of axes.', (stream) => stream.normal()),
  distribution('standard_normal', 'Normal floats with mean 0 and variance 1.', {}, (stream) => stream.normal()),
  distribution('standard_exponential', 'Waiting times whose mean is 1.', {}, (stream) => stream.exponential()),
  distribution('standard_gamma', 'Gamma-distributed floats with a scale of 1.', { shape: notNegative }, standardGamma),
  drawing('randint', {
    doc: 'Integers from low up to, but not including, high; or from 0 up to low.',
    params: { ...INTEGER_PARAMS, dtype: withDefault(anything, intType) },
    run: drawIntegers,
  }),
  drawing('random_integers', {
    doc: 'Integers from low to high inclusive, or from 1 to low.',
    params: INTEGER_PARAMS,
    run(stream, { low, high, size }) {
      const range = high === undefined ? { low: 1, high: low } : { low, high };
      return drawIntegers(stream, { ...range, size, dtype: dtypeObject('int64'), endpoint: true });
    },
  }),
  drawing('choice', {
    doc: 'Items picked at random from a one-dimensional array, or from range(a).',
    params: CHOICE_PARAMS,
    run: choice,
  }),
  drawing('shuffle', {
    doc: 'Puts a list, or the rows of an array, in a random order in place.',
    params: { x: anything },
    run: (stream, { x }) => shuffle(stream, x, 0),
  }),
  drawing('permutation', {
    doc: 'A copy with its rows in a random order, or range(x) in a random order.',
    params: { x: anything },
    run: (stream, { x }) => permutation(stream, x, 0),
  }),
];
