import type { Element, Tensor } from '../engine';
import { floatToInt } from '../python/core/conversion';
import type { NativeFunction } from '../python/core/define';
import { type Int, type Keywords, normalizeInt, PyObject, type Value } from '../python/core/value';

/** A Python value that is a tensor, in any library. The notebook draws these. */
export abstract class TensorValue extends PyObject {
  abstract readonly tensor: Tensor;

  /** Answers a call of one of NumPy's functions that has this among its arguments, or in a list among them. */
  receive?(callee: NativeFunction, positional: readonly Value[], keywords: Keywords | undefined): Value;

  /** What `np.asarray` gets, for a library whose memory NumPy may not write to. */
  lend?(): { readonly tensor: Tensor; readonly isWriteable: boolean };

  /** For a masked array, its mask, which is drawn over it. */
  hiddenCells?(): Tensor | undefined;

  /** The tensor, unless asking for it would have to make one. */
  get heldTensor(): Tensor | undefined {
    return this.tensor;
  }
}

/** A call that waits to be run, such as an op object. Whatever runs it is drawn with its arguments as the inputs. */
export abstract class PendingCall extends PyObject {
  abstract readonly args: readonly Value[];

  override references(): readonly Value[] {
    return this.args;
  }
}

/** An element as `int` reads it. */
export function wholePart(element: Element): Int {
  return typeof element === 'bigint' ? normalizeInt(element) : floatToInt(element);
}
