// What a product keeps for the backward pass. PyTorch reshapes the factors for its kernel first, and keeps those: a change
// to an argument spoils the gradient only if that gave a view of it, and the error then names the view.
import type { Shape, Tensor } from '../../../engine';
import { perRun } from '../../../python/core/machine';

export interface Kept {
  /** Undefined for a copy, which nothing can change. */
  readonly tensor: Tensor | undefined;
  /** That of the view, where the kernel does not get the tensor itself. */
  readonly shape?: Shape;
}

const listening = perRun((): { kept?: Kept[] } => ({}));

/** The backward pass meets the later products first. */
export function keep(factors: () => readonly Kept[]): void {
  listening().kept?.unshift(...factors());
}

export function collectingKept<Result>(kept: Kept[], work: () => Result): Result {
  const state = listening();
  const outer = state.kept;
  state.kept = kept;
  try {
    return work();
  } finally {
    state.kept = outer;
  }
}
