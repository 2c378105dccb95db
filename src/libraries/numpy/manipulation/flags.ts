// `a.flags`: what an array's layout and ownership allow.
import { isContiguous } from '../../../engine';
import { truthy } from '../../../python/core/conversion';
import { addProperties } from '../../../python/core/define';
import { keyError, valueError } from '../../../python/core/errors';
import { flag, optional } from '../../../python/core/params';
import { PyType } from '../../../python/core/type';
import { PyObject, type Value } from '../../../python/core/value';
import type { Ordering } from '../../../python/syntax/tree';
import { define, ndarray } from '../core/define';
import { type NDArray, ndarrayType } from '../core/values';

const isRowMajor = ({ tensor }: NDArray): boolean => isContiguous(tensor, 'C');
const isColumnMajor = ({ tensor }: NDArray): boolean => isContiguous(tensor, 'F');

/** Every array is aligned, but a program may say otherwise. */
const declaredUnaligned = new WeakSet<NDArray>();
const isBehaved = (array: NDArray): boolean => array.writeable && !declaredUnaligned.has(array);

/** Each with its keys. The attribute is a key's long form in lower case. */
const FLAGS: readonly { keys: readonly string[]; read(array: NDArray): boolean }[] = [
  { keys: ['C_CONTIGUOUS', 'CONTIGUOUS', 'C'], read: isRowMajor },
  { keys: ['F_CONTIGUOUS', 'FORTRAN', 'F'], read: isColumnMajor },
  { keys: ['OWNDATA', 'O'], read: ({ base }) => base === undefined },
  { keys: ['WRITEABLE', 'W'], read: ({ writeable }) => writeable },
  { keys: ['ALIGNED', 'A'], read: (array) => !declaredUnaligned.has(array) },
  { keys: ['WRITEBACKIFCOPY', 'X'], read: () => false },
  { keys: ['FNC'], read: (array) => isColumnMajor(array) && !isRowMajor(array) },
  { keys: ['FORC'], read: (array) => isColumnMajor(array) || isRowMajor(array) },
  { keys: ['BEHAVED', 'B'], read: isBehaved },
  { keys: ['CARRAY', 'CA'], read: (array) => isBehaved(array) && isRowMajor(array) },
  { keys: ['FARRAY', 'FA'], read: (array) => isBehaved(array) && isColumnMajor(array) && !isRowMajor(array) },
];
const PRINTED = FLAGS.slice(0, 6);

function setWriteable(array: NDArray, writeable: boolean): void {
  if (writeable && array.base?.writeable === false) throw valueError('cannot set WRITEABLE flag to True of this array');
  array.writeable = writeable;
}

function setAligned(array: NDArray, aligned: boolean): void {
  if (aligned) declaredUnaligned.delete(array);
  else declaredUnaligned.add(array);
}

const flagsType = new PyType('flagsobj', { module: 'numpy._core.multiarray' });
flagsType.realNames.add('num');

class Flags extends PyObject {
  readonly type = flagsType;

  constructor(readonly array: NDArray) {
    super();
  }

  override getItem(key: Value): Value {
    const found = FLAGS.find(({ keys }) => keys.some((name) => name === key));
    if (!found) throw keyError('Unknown flag');
    return found.read(this.array);
  }

  override setItem(key: Value, value: Value): void {
    if (key === 'WRITEABLE' || key === 'W') setWriteable(this.array, truthy(value));
    else if (key === 'ALIGNED' || key === 'A') setAligned(this.array, truthy(value));
    else throw keyError('Unknown flag');
  }

  override repr(): string {
    return PRINTED.map(({ keys, read }) => `  ${keys[0]} : ${read(this.array) ? 'True' : 'False'}\n`).join('');
  }

  override compare(operator: Ordering, other: Value): Value | undefined {
    if (!(other instanceof Flags) || (operator !== '==' && operator !== '!=')) return undefined;
    return (this.repr() === other.repr()) === (operator === '==');
  }

  override references(): Value[] {
    return [this.array];
  }
}

addProperties<Flags>(flagsType, {
  ...Object.fromEntries(
    FLAGS.flatMap(({ keys, read }) =>
      keys.filter((key) => key.length > 2).map((key) => [key.toLowerCase(), ({ array }: Flags) => read(array)]),
    ),
  ),
  writeable: { get: ({ array }) => array.writeable, set: ({ array }, value) => setWriteable(array, truthy(value)) },
  aligned: {
    get: ({ array }) => !declaredUnaligned.has(array),
    set: ({ array }, value) => setAligned(array, truthy(value)),
  },
});

addProperties<NDArray>(ndarrayType, { flags: (array) => new Flags(array) });

export const setflags = define('numpy.ndarray.setflags', {
  doc: 'Locks or unlocks the array for writing.',
  params: { self: ndarray, write: optional(flag), align: optional(flag), uic: optional(flag) },
  run({ self, write, align, uic }) {
    if (uic) throw valueError('cannot set WRITEBACKIFCOPY flag to True');
    if (align !== undefined) setAligned(self, align);
    if (write !== undefined) setWriteable(self, write);
  },
});
