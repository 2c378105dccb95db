import type { Backend, BackendName, KernelName } from './backend';
import type { Tape } from './gradients/tape';
import type { MemoryBudget } from './memory';
import type { Operation, Origin } from './operation';
import type { Storage } from './storage';
import type { Tensor } from './tensor';

/** What True does to a cell of the data that a mask is applied to. */
export type MaskMeaning = 'keeps' | 'hides' | 'overwrites' | 'chooses';

/** What gave some neighbouring axes to the result of a subscript with arrays in it. Items count from the left. */
export interface IndexedAxis {
  readonly count: number;
  /** Empty for axes that the subscript does not mention. */
  readonly items: readonly number[];
  readonly kind: 'arrays' | 'mask' | 'slice' | 'newAxis' | 'whole';
}

/** Something that a library knows about a call and that its primitives do not show. */
export type Note =
  /** `aligned` is the mask viewed so that it broadcasts to `data`. */
  | { kind: 'mask'; mask: Tensor; aligned: Tensor; data: Tensor; meaning: MaskMeaning }
  /** The program asked for this picture. `differing` has as many cells, and is True at those to light. */
  | {
      kind: 'show';
      tensor: Tensor;
      label?: string;
      differing?: Tensor;
      names?: readonly string[];
      labels?: readonly (readonly string[] | undefined)[];
    }
  /** The program has names for this tensor's axes. */
  | { kind: 'axes'; tensor: Tensor; names: readonly string[]; labels?: readonly (readonly string[] | undefined)[] }
  /** The call used or gave a tensor that the program does not spell out, such as a variable of a graph. */
  | { kind: 'named'; tensor: Tensor; name: string }
  /** A backward pass left `gradient` on `leaf`. A layer's parameter has a `name`, such as `fc.weight`. */
  | { kind: 'gradient'; leaf: Tensor; gradient: Tensor; name?: string }
  /** This vector has a cell for each row of the result, so it is drawn beside them as a column. */
  | { kind: 'upright'; tensor: Tensor }
  /** A reshape could not be a view, because these axes of `source` are not evenly spaced in memory. */
  | { kind: 'unmergeable'; source: Tensor; axes: readonly [number, number] }
  /** The tensor that an item of a subscript became, which the program may have written as a list. */
  | { kind: 'index'; tensor: Tensor; item: number }
  /** `separatedBy` holds the items that stand between the arrays, which sends the arrays' axes to the front. */
  | { kind: 'indexing'; axes: readonly IndexedAxis[]; separatedBy: readonly number[] }
  /** The cells of `part`, a view of the same storage, are lit on `tensor` and in its memory. */
  | { kind: 'highlight'; tensor: Tensor; part: Tensor; label: string }
  /** Row `i` of `coordinates` names the `i`th True cell of `mask`. */
  | { kind: 'coordinates'; mask: Tensor; coordinates: Tensor }
  /** A sentence that is shown with the step, if what it is `about` is drawn. Text between backticks is set as code. */
  | { kind: 'explanation'; text: string; about?: Tensor }
  | { kind: 'remark'; text: string };

export interface EngineListener {
  operation(operation: Operation): void;
  /** Whether the library call in progress allocated it. */
  isBeingMade(storage: Storage): boolean;
  /** A number was read out of a tensor. */
  read(origin: Origin): void;
  /** Opens a named part of a library call. Marks nest as those of the interpreter's observer do. */
  beginComposite(name: string): number;
  endComposite(mark: number, result: Tensor): void;
  note(note: Note): void;
}

/** The engine's surroundings during one run. */
export interface Session {
  readonly backend: Backend;
  /** Without one, nothing is recorded. */
  readonly listener?: EngineListener;
  /** The tapes that are started. */
  tapes?: readonly Tape[];
  readonly memory?: MemoryBudget;
  /** How many kernels each back end has run. */
  readonly kernelCounts?: Record<BackendName, number>;
  /** Whether to measure how long each kernel takes. */
  readonly isTimed?: boolean;
  readonly onKernel?: (name: KernelName, result: Tensor) => void;
  /** Called now and then during a long kernel. It throws to end the run. */
  checkpoint?(): void;
}

// Everything above the back ends is synchronous, so the session can be ambient rather than an argument of every call.
let active: Session | undefined;

export function currentSession(): Session {
  if (!active) throw new Error('The engine was used outside a session');
  return active;
}

export function withSession<Result>(session: Session, work: () => Result): Result {
  const previous = active;
  active = session;
  try {
    return work();
  } finally {
    active = previous;
  }
}

/** Does work that is no part of the program's computation, such as printing: it is not recorded or counted. */
export function quietly<Result>(work: () => Result): Result {
  const { backend, memory, checkpoint } = currentSession();
  return withSession({ backend, memory, checkpoint }, work);
}

export function checkpoint(): void {
  active?.checkpoint?.();
}

/** Tells `onKernel` of each kernel that the work runs, whether or not the run is recorded. */
export function watchingKernels<Result>(onKernel: Session['onKernel'], work: () => Result): Result {
  return withSession({ ...currentSession(), onKernel }, work);
}

const NO_TAPES: readonly Tape[] = [];

export function activeTapes(): readonly Tape[] {
  return active?.tapes ?? NO_TAPES;
}

/** Starts or stops a tape, and returns whether it was started before. */
export function setTaping(tape: Tape, isStarted: boolean): boolean {
  const before = activeTapes();
  const others = before.filter((each) => each !== tape);
  currentSession().tapes = isStarted ? [...others, tape] : others;
  return others.length < before.length;
}

export function isRecording(): boolean {
  return active?.listener !== undefined;
}

/** Names a part of a library call, so that the call can be opened into steps that a user would recognise. */
export function step(name: string, work: () => Tensor): Tensor {
  const { listener } = currentSession();
  if (!listener) return work();
  const mark = listener.beginComposite(name);
  const result = work();
  listener.endComposite(mark, result);
  return result;
}

export function note(fact: Note): void {
  active?.listener?.note(fact);
}
