// All that `import … from 'stridescope'` gives. Others rely on it, so it may grow but never change. The package's
// declarations are made from this file alone, so its types name none from another.
import { checkedCode, checkedOptions } from './arguments';

export interface RunOptions {
  /** The running time allowed, past which the run ends with a `TimeoutError`. It is 30 unless given, and `Infinity` lifts it. */
  readonly timeoutSeconds?: number | undefined;
  /** `false` records nothing, which is faster, but gives no hints and no lineage. */
  readonly trace?: boolean | undefined;
  /** A whole number below 2³², for the random generators that the code leaves unseeded. Without it they differ from run to run. */
  readonly seed?: number | undefined;
  /** The only files that the code can load, by path. Text is stored as UTF-8. */
  readonly files?: Readonly<Record<string, Uint8Array | string>> | undefined;
}

/** The exception that ended a run. */
export interface RunError {
  /** The name of its class, such as `IndexError`. What Stridescope cannot run is an `UnsupportedError`. */
  readonly type: string;
  readonly message: string;
  /** The line of the innermost frame, counted from 1. */
  readonly line: number;
}

/** A likely mistake that raises no error. */
export interface RunHint {
  /** The kind of mistake, such as `float-into-int`. */
  readonly name: string;
  /** Counted from 1. */
  readonly line: number;
  readonly message: string;
}

export interface RunResult {
  /** What the code printed, up to its end or its error. */
  readonly stdout: string;
  readonly error: RunError | null;
  readonly hints: readonly RunHint[];
  /** How many primitives ran a kernel on each back end: not views, literals or printing. */
  readonly ops: { readonly cpu: number; readonly webgpu: number };
}

/**
 * Runs Python text afresh on the CPU, and resolves to what `stridescope run --json` prints for it, less `file`. An
 * exception in the code is part of the result. A bad argument rejects with a `TypeError`.
 *
 * The run itself blocks the thread, so a page should give long ones to a worker.
 *
 * @example
 * const { stdout } = await run('import numpy as np\nprint(np.arange(3) * 2)'); // '[0 2 4]\n'
 */
export async function run(code: string, options?: RunOptions): Promise<RunResult> {
  const [text, settings] = [checkedCode(code), checkedOptions(options)];
  // Here and not at the top, so that importing the package costs nothing.
  const runtime = await import('../runtime/run');
  return runtime.run(text, settings);
}
