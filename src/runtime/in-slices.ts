// A long search in a finished run, cut into slices so that the worker can hear newer questions between them.
import type { Program } from './program';

/** Work that yields now and then, so that its caller can pause it. */
export type Search<Result> = Generator<void, Result>;

/** Resolves to undefined once `pause` says that the answer is no longer wanted. */
export async function inSlices<Result>(
  program: Program,
  search: Search<Result>,
  pause: () => Promise<boolean>,
  sliceMilliseconds = 10,
): Promise<Result | undefined> {
  do {
    const deadline = performance.now() + sliceMilliseconds;
    const progress = program.inspect(() => {
      let step = search.next();
      while (!step.done && performance.now() < deadline) step = search.next();
      return step;
    });
    if (progress.done) return progress.value;
  } while (await pause());
  return undefined;
}
