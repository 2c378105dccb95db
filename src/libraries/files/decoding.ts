// What the readers of `formats` give and throw, in the terms of a running program.
import { literalOfBytes, orderOf, type Tensor } from '../../engine';
import type { StoredArray } from '../../formats/contents';
import { FormatError } from '../../formats/errors';
import { memoryError, type PythonError, unsupportedError, valueError } from '../../python/core/errors';
import { currentMachine } from '../../python/core/machine';
import { repr } from '../../python/core/repr';

export function tensorOf({ dtype, shape, order, bytes }: StoredArray): Tensor {
  return literalOfBytes({ dtype, shape, order: orderOf(order, shape.length) }, bytes);
}

export const checkpoint = (): void => currentMachine().host.checkpoint();

function pickleRefusal(path: string, advice: string): PythonError {
  return unsupportedError(`Loading the pickle ${repr(path)}`, advice);
}

/** Does some reading. `ifDamaged` makes the error of a library that has its own for a file that breaks the rules. */
export function decoding<Result>(path: string, work: () => Result, ifDamaged?: (message: string) => Error): Result {
  try {
    return work();
  } catch (thrown) {
    if (!(thrown instanceof FormatError)) throw thrown;
    const { problem, message } = thrown;
    if (problem === 'pickle') throw pickleRefusal(path, message);
    if (problem === 'unsupported') throw unsupportedError(`${message} in ${repr(path)}`);
    if (problem === 'damaged' && ifDamaged) throw ifDamaged(message);
    throw (problem === 'tooLarge' ? memoryError : valueError)(`cannot load ${repr(path)}: ${message}`);
  }
}
