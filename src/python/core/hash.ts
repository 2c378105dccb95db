// Numbers and tuples hash exactly as in CPython, because the order in which a set prints depends on it.

import { typeError } from './errors';
import { addressOf } from './identity';
import { tick } from './machine';
import { PyFloat, plain } from './number';
import { typeName } from './type';
import type { Value } from './value';

const MODULUS = (1n << 61n) - 1n;
const NONE_HASH = 0xfca86420n;

function signed(magnitude: bigint, negative: boolean): bigint {
  const result = negative ? -magnitude : magnitude;
  return result === -1n ? -2n : result;
}

function hashInteger(value: bigint): bigint {
  return signed((value < 0n ? -value : value) % MODULUS, value < 0n);
}

function hashFloat(value: number): bigint {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 0n : BigInt(Math.sign(value) * 314159);
  let scaled = Math.abs(value);
  let halvings = 0;
  for (; !Number.isInteger(scaled); halvings++) scaled *= 2;
  // 2 ** 61 is 1 modulo the prime, so dividing by a power of two is multiplying by another.
  const inverse = 1n << BigInt((61 - (halvings % 61)) % 61);
  return signed((BigInt(scaled) * inverse) % MODULUS, value < 0);
}

/** CPython salts the hashes of strings, so no program can rely on them. */
function hashString(text: string): bigint {
  let state = 0;
  for (let position = 0; position < text.length; position++) {
    state = Math.imul(state ^ text.charCodeAt(position), 16777619);
  }
  return signed(BigInt(state >>> 0), false);
}

export function hashItems(items: readonly Value[]): bigint {
  const [first, second, fifth] = [11400714785074694791n, 14029467366897019727n, 2870177450012600261n];
  let state = fifth;
  for (const item of items) {
    tick();
    state = BigInt.asUintN(64, state + hash(item) * second);
    state = BigInt.asUintN(64, ((state << 31n) | (state >> 33n)) * first);
  }
  state = BigInt.asIntN(64, state + (BigInt(items.length) ^ fifth ^ 3527539n));
  return state === -1n ? 1546275796n : state;
}

export function hash(value: Value): bigint {
  const bare = plain(value);
  if (bare === null) return NONE_HASH;
  if (typeof bare === 'string') return hashString(bare);
  if (typeof bare !== 'object') return hashInteger(BigInt(bare));
  if (bare instanceof PyFloat) return hashFloat(bare.value);
  if (bare.hash) return bare.hash();
  if (bare.asNumber) return hash(bare.asNumber());
  // As in Python, an object that defines equality and no hash cannot be a key.
  if (bare.compare) throw typeError(`unhashable type: '${typeName(bare)}'`);
  return BigInt(addressOf(bare) / 16);
}
