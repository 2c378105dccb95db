import { view } from '../../../engine';
import type { StoredArray } from '../../../formats/contents';
import { FormatError } from '../../../formats/errors';
import { codeOf } from '../../../formats/npy/descr';
import { readNpyHeader } from '../../../formats/npy/header';
import { readNpy } from '../../../formats/npy/read';
import { valueError } from '../../../python/core/errors';
import { remark } from '../../../python/core/machine';
import { repr } from '../../../python/core/repr';
import { decoding, tensorOf } from '../../files/decoding';
import { NDArray, newArray } from '../core/values';

const LONGEST_TRUSTED_HEADER = 2 ** 20;

export interface LoadSettings {
  readonly allow_pickle: boolean;
  readonly max_header_size: number;
}

/** NumPy reads a vector and reshapes it, so what it gives does not own its data. */
function loadedArray(stored: StoredArray): NDArray {
  const tensor = tensorOf(stored);
  return new NDArray(tensor, newArray(view(tensor, { shape: [tensor.size], strides: [1], offset: 0 })));
}

/** Unless pickles are allowed, NumPy's refusal is an error that a program can catch. Ours adds what to do. */
export function guardingPickles<Result>(isAllowed: boolean, refusal: string, work: () => Result): Result {
  try {
    return work();
  } catch (thrown) {
    if (isAllowed || !(thrown instanceof FormatError && thrown.problem === 'pickle')) throw thrown;
    throw valueError(`${refusal}: ${thrown.message}`);
  }
}

export function arrayFromNpy(
  path: string,
  bytes: Uint8Array,
  { allow_pickle, max_header_size }: LoadSettings,
): NDArray {
  const read = (): StoredArray => {
    const header = guardingPickles(allow_pickle, 'Object arrays cannot be loaded when allow_pickle=False', () =>
      readNpyHeader(bytes, Math.min(allow_pickle ? LONGEST_TRUSTED_HEADER : max_header_size, LONGEST_TRUSTED_HEADER)),
    );
    const { dtype, isBigEndian } = header;
    if (isBigEndian)
      remark(`${repr(path)} is big-endian. Its dtype is ${dtype} here, and '>${codeOf(dtype)}' in NumPy.`);
    return readNpy(bytes, header);
  };
  return loadedArray(decoding(path, read, valueError));
}
