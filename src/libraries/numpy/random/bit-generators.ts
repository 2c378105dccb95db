// Seed sequences and bit generators as a program sees them.

import { checkSize, literal } from '../../../engine';
import { addRealNames } from '../../../python/builtins/signatures';
import { PyDict } from '../../../python/containers/dict';
import { PyList, PyTuple } from '../../../python/containers/sequences';
import { toIndex, toSize, truthy } from '../../../python/core/conversion';
import { addMethods, addProperties, setConstructor } from '../../../python/core/define';
import { indexError, typeError, valueError } from '../../../python/core/errors';
import {
  anything,
  instanceOf,
  int,
  items,
  keywordOnly,
  unsupportedUnless,
  withDefault,
} from '../../../python/core/params';
import { normalizeInt, type Value } from '../../../python/core/value';
import { KEY_LENGTH } from '../../../python/numbers/twister';
import { getItem } from '../../../python/operations/items';
import { define, dtypeLike, toIntegers } from '../core/define';
import { newArray } from '../core/values';
import { axisLength } from '../creation/options';
import { BitSource, bitSourceType } from './bit-source';
import { MersenneTwister, mersenneTwisterType } from './mersenne-twister';
import { joinWords, PCG64, pcg64Type, splitInto } from './pcg64';
import { POOL_SIZE, SeedSequence, seedSequenceType } from './seed-sequence';

export const seed = withDefault(anything, null);

setConstructor(
  seedSequenceType,
  define('numpy.random.SeedSequence', {
    doc: 'Turns integers into well-mixed seeds, and spawns independent ones.',
    params: {
      entropy: seed,
      spawn_key: keywordOnly(withDefault(items, new PyTuple([]))),
      pool_size: keywordOnly(unsupportedUnless(POOL_SIZE)),
      n_children_spawned: keywordOnly(withDefault(int, 0)),
    },
    run: ({ entropy, spawn_key, n_children_spawned }) => new SeedSequence(entropy, spawn_key, n_children_spawned),
  }),
);

addMethods(seedSequenceType, [
  define('numpy.random.SeedSequence.spawn', {
    doc: 'New seed sequences, independent of this one and of each other.',
    params: { self: instanceOf(SeedSequence), n_children: int },
    run: ({ self, n_children }) => new PyList(self.spawn(n_children)),
  }),
  define('numpy.random.SeedSequence.generate_state', {
    doc: 'Words for seeding a generator.',
    params: { self: instanceOf(SeedSequence), n_words: axisLength, dtype: withDefault(dtypeLike, 'uint32') },
    run({ self, n_words: count, dtype }) {
      if (dtype !== 'uint32' && dtype !== 'uint64') throw valueError('only support uint32 or uint64');

      const words = self.generate(checkSize({ shape: [count], dtype }) / 4);
      const values = dtype === 'uint32' ? words : new BigUint64Array(words.buffer);
      return newArray(literal({ shape: [count], dtype, values }));
    },
  }),
]);

addProperties<SeedSequence>(seedSequenceType, {
  entropy: ({ entropy }) => entropy,
  spawn_key: ({ spawnKey }) => new PyTuple(spawnKey),
  pool_size: () => POOL_SIZE,
  n_children_spawned: ({ childCount }) => childCount,
});
addRealNames(seedSequenceType, 'pool state');

for (const [type, Source] of [
  [pcg64Type, PCG64],
  [mersenneTwisterType, MersenneTwister],
] as const) {
  setConstructor(
    type,
    define(`numpy.random.${type.name}`, {
      doc: `A source of random bits by the ${type.name} algorithm, for a Generator.`,
      params: { seed },
      run: (args) => new Source(SeedSequence.from(args.seed)),
    }),
  );
}

export function spawnSources(source: BitSource, count: number): BitSource[] {
  if (!source.seeds) throw typeError('The underlying SeedSequence does not implement spawning.');
  const Source = source instanceof PCG64 ? PCG64 : MersenneTwister;
  return source.seeds.spawn(count).map((seeds) => new Source(seeds));
}

const dictOf = (fields: Readonly<Record<string, Value>>): PyDict => new PyDict(Object.entries(fields));

export function keyArray({ state: { key } }: MersenneTwister): Value {
  return newArray(literal({ shape: [KEY_LENGTH], dtype: 'uint32', values: key }));
}

export function restoreTwister(source: MersenneTwister, key: Value, position: Value): void {
  const words = toIntegers(key);
  if (words.length < KEY_LENGTH) throw indexError('list index out of range');
  source.state.key.set(words.slice(0, KEY_LENGTH));
  source.state.position = Math.max(toSize(position), 0);
}

function innerState({ type }: BitSource, state: Value): Value {
  if (!(state instanceof PyDict)) throw typeError('state must be a dict');
  if (state.get('bit_generator') !== type.name) throw valueError(`state must be for a ${type.name} RNG`);
  return getItem(state, 'state');
}

addProperties<MersenneTwister>(mersenneTwisterType, {
  state: {
    get: (source) =>
      dictOf({ bit_generator: 'MT19937', state: dictOf({ key: keyArray(source), pos: source.state.position }) }),
    set(source, state) {
      const inner = innerState(source, state);
      restoreTwister(source, getItem(inner, 'key'), getItem(inner, 'pos'));
    },
  },
});

addProperties<PCG64>(pcg64Type, {
  state: {
    get: ({ state, increment, hasSpareWord, spareWord }) =>
      dictOf({
        bit_generator: 'PCG64',
        state: dictOf({ state: normalizeInt(joinWords(state)), inc: normalizeInt(joinWords(increment)) }),
        has_uint32: Number(hasSpareWord),
        uinteger: spareWord,
      }),
    set(source, state) {
      const inner = innerState(source, state);
      splitInto(source.state, BigInt(toIndex(getItem(inner, 'state'))));
      splitInto(source.increment, BigInt(toIndex(getItem(inner, 'inc'))));
      source.hasSpareWord = truthy(getItem(state, 'has_uint32'));
      source.spareWord = toSize(getItem(state, 'uinteger')) >>> 0;
    },
  },
});

addProperties<BitSource>(bitSourceType, { seed_seq: ({ seeds }) => seeds ?? null });
addMethods(bitSourceType, [
  define('numpy.random.BitGenerator.spawn', {
    doc: 'New bit generators, independent of this one and of each other.',
    params: { self: instanceOf(BitSource), n_children: int },
    run: ({ self, n_children }) => new PyList(spawnSources(self, n_children)),
  }),
]);
addRealNames(bitSourceType, 'advance capsule cffi ctypes jumped lock random_raw');
