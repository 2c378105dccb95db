import type { Globals } from '../evaluator/globals';
import type { Span } from '../syntax/source';
import { Cleanups } from './cleanups';
import { asPythonError, type PyException, type PythonError } from './errors';
import type { Observer } from './observer';
import { PyObject, type Value } from './value';

/** Why a host has no bytes for a path. What Node's `fs` throws is one. */
export interface FileFault extends Error {
  /** As POSIX names it, such as `ENOENT`. */
  readonly code: string;
  /** A sentence on what the user can do about it. */
  readonly advice?: string;
}

/** What the interpreter needs from whoever runs it. */
export interface Host {
  write(text: string, stream: 'stdout' | 'stderr'): void;
  /** Called now and then during long work. It throws to end the run. */
  checkpoint(): void;
  /** The module of this dotted name, if we have it. */
  findModule(name: string): Value | undefined;
  /** A value for a name that the program uses and never binds, such as `np`. */
  implicitGlobal(name: string): Value | undefined;
  /** Tells the user something about the run that is neither output nor an error. */
  remark(text: string, site: Span | undefined): void;
  /** The bytes of a file, which must not be changed, or undefined if there is none. It may throw a `FileFault`. */
  readFile?(path: string): Uint8Array | undefined;
  /** Seeds random generators that the program leaves unseeded. */
  readonly seed: number;
  readonly observer?: Observer;
}

/** The variables of one call or comprehension. `parent` holds those of the function around its definition. */
export class Frame {
  result: Value = null;
  /** The observer's depth when this frame last became the running one. */
  observerDepth = 0;
  /** On the machine's clock: when the statement that called it began, and when it last became the running one. */
  callerBegan = 0;
  activatedAt = 0;

  constructor(
    readonly slots: (Value | undefined)[],
    readonly parent: Frame | undefined,
  ) {}

  *references(): Iterable<Value | undefined> {
    for (let frame: Frame | undefined = this; frame; frame = frame.parent) yield* frame.slots;
  }
}

const TICKS_PER_CHECKPOINT = 1024;
/** As good as endless, and still a small integer to the JavaScript engine. */
const TICKS_WITHIN_CHECKPOINT = 2 ** 30 - 1;
const SIZE_PER_TICK = 4096;

/** The state of one run. */
export class Machine {
  /** What is being evaluated. It is left in place while an exception unwinds, so a handler can read it. */
  site: Span | undefined;
  /** The calls in progress. */
  readonly frames: Frame[] = [];
  /** Module-level code has no variables in it, only what its `with` blocks hold. */
  readonly moduleFrame = new Frame([], undefined);
  /** The exceptions whose handlers are running, for a bare `raise`. */
  readonly handling: PyException[] = [];
  readonly libraryState: { readonly state: unknown }[] = [];
  readonly cleanups = new Cleanups(this);
  /** The `for` loops in progress: what each goes through, and when that was being worked out. */
  readonly loops: { readonly held: readonly Value[]; readonly began: number; readonly ended: number }[] = [];
  /** Counts statements and calls. */
  clock = 0;
  /** When the innermost statement in progress began. */
  statementBegan = 0;
  private ticksLeft = TICKS_PER_CHECKPOINT;

  constructor(
    readonly host: Host,
    /** The module's variables, for a library that reads or binds them. */
    readonly globals: Globals,
  ) {}

  /** Every loop that Python code can make endless calls this once a pass. */
  tick(): void {
    if (--this.ticksLeft > 0) return;
    // A checkpoint may count the memory, and going through a large set ticks too.
    this.ticksLeft = TICKS_WITHIN_CHECKPOINT;
    try {
      this.host.checkpoint();
    } finally {
      this.ticksLeft = TICKS_PER_CHECKPOINT;
    }
  }

  pushFrame(frame: Frame): void {
    frame.callerBegan = this.statementBegan;
    frame.activatedAt = ++this.clock;
    this.frames.push(frame);
  }

  popFrame(): void {
    this.statementBegan = (this.frames.pop() as Frame).callerBegan;
  }

  /** Brings the next checkpoint nearer, for work on something of this size. */
  hasten(size: number): void {
    this.ticksLeft -= Math.min(TICKS_PER_CHECKPOINT, size / SIZE_PER_TICK) | 0;
  }

  /** Whether the statement that ran at that time is still running, or waiting for a call or its loop to end. */
  isUnderway(time: number): boolean {
    return (
      time >= this.statementBegan ||
      this.frames.some(({ callerBegan, activatedAt }) => callerBegan <= time && time < activatedAt) ||
      this.loops.some(({ began, ended }) => began <= time && time < ended)
    );
  }

  /** Every object that the program can still reach from its variables, or from one more value. The nearest come first. */
  *reachable(alsoHeld: Value = null, onVisit?: () => void): Generator<PyObject> {
    const seen = new Set<PyObject>();
    function* unseen(values: Iterable<Value | undefined> = []): Generator<PyObject> {
      for (const value of values) {
        onVisit?.();
        if (!(value instanceof PyObject) || seen.has(value)) continue;
        seen.add(value);
        yield value;
      }
    }
    yield* unseen([alsoHeld, ...this.loops.flatMap(({ held }) => held)]);
    yield* unseen(this.variableValues());
    // A Set's iterator goes on to what is added meanwhile.
    for (const object of seen) {
      yield* unseen(object.references?.());
      yield* unseen(object.ownAttributes?.values());
    }
  }

  /** What the program's variables and reachable objects hold, once for each place that holds it. */
  *heldValues(): Generator<Value | undefined> {
    yield* this.variableValues();
    for (const object of this.reachable())
      yield* [...(object.references?.() ?? []), ...(object.ownAttributes?.values() ?? [])];
  }

  private *variableValues(): Generator<Value | undefined> {
    for (const [, value] of this.globals.entries()) yield value;
    yield* this.moduleFrame.slots;
    for (const frame of this.frames) yield* frame.references();
  }

  /** The Python error for what was just caught, marked with the place that raised it and with what was being handled. */
  caught(thrown: unknown): PythonError {
    const error = asPythonError(thrown);
    const { exception } = error;
    const handled = this.handling.at(-1);
    exception.site ??= this.site;
    if (handled && handled !== exception) {
      // Raising an earlier exception again must not close the chain into a ring.
      if (handled.context === exception) handled.context = undefined;
      exception.context ??= handled;
    }
    return error;
  }
}

// Runs are synchronous, so the one in progress can be ambient rather than an argument of every built-in.
let active: Machine | undefined;

export function currentMachine(): Machine {
  if (!active) throw new Error('No Python program is running');
  return active;
}

export function withMachine<Result>(machine: Machine, work: () => Result): Result {
  const previous = active;
  active = machine;
  try {
    return work();
  } finally {
    active = previous;
  }
}

export function tick(): void {
  active?.tick();
}

export function hasten(size: number): void {
  if (size >= SIZE_PER_TICK) active?.hasten(size);
}

export function remark(text: string): void {
  const { host, site } = currentMachine();
  host.remark(text, site);
}

let stateCount = 0;

/** State that a library keeps between calls, such as print options. Each run starts with its own. */
export function perRun<State>(create: () => State): () => State {
  const slot = stateCount++;
  return () => {
    const { libraryState } = currentMachine();
    libraryState[slot] ??= { state: create() };
    return libraryState[slot].state as State;
  };
}
