import { type Accelerator, type BackendName, DeviceFault } from '../engine/backend';
import { Tape } from '../engine/gradients/tape';
import { MemoryBudget } from '../engine/memory';
import { type Session, withSession } from '../engine/session';
import type { Storage } from '../engine/storage';
import type { Library } from '../libraries/library';
import { TensorValue } from '../libraries/tensor-value';
import {
  FatalError,
  type InnerCall,
  keyboardInterruptType,
  systemExitType,
  timeoutErrorType,
} from '../python/core/errors';
import type { Host } from '../python/core/machine';
import { Placeholder } from '../python/core/module';
import type { Observer } from '../python/core/observer';
import { messageOf } from '../python/core/repr';
import type { Value } from '../python/core/value';
import { Interpreter } from '../python/interpreter';
import { CUSTOMARY_NAMES } from '../python/syntax/customary-names';
import { parse } from '../python/syntax/parse';
import { ParseError, type Source, type Span } from '../python/syntax/source';
import type { Block } from '../python/syntax/tree';
import { Recorder } from '../trace/recorder';
import { RunCensus } from './census';
import { cpu } from './cpu';
import { addedNotes, limitNotes } from './error-notes';
import { STOPPED } from './limits';
import { ObjectMemory } from './object-memory';

const TAPE_LIMIT = 256 * 2 ** 20;

/** All that a program's result depends on, besides its text. */
export interface Setting extends Pick<Host, 'seed' | 'readFile'> {
  readonly modules: Library;
}

export interface ProgramOptions extends Setting, Pick<Host, 'write' | 'remark'> {
  /** Infinity lifts the limit. */
  readonly timeoutSeconds: number;
  /** Whether to record the run. */
  readonly trace: boolean;
  /** Hears a run that is not recorded. */
  readonly observer?: Observer;
  readonly historyLimit?: number;
  /** Whether to keep what the gradient of any float tensor needs, whatever the program itself asks for. */
  readonly watchesGradients?: boolean;
  /** Whether to measure how long each step takes. */
  readonly isTimed?: boolean;
  /** Without one, every kernel runs on the CPU. */
  readonly accelerator?: Accelerator;
  /** Asked at each checkpoint. */
  shouldStop?(): boolean;
}

/** Why a run ended early. */
export interface Failure {
  readonly type: string;
  readonly message: string;
  /** For an unknown name, the one that may have been meant. */
  readonly suggestion?: string;
  /** Lines to show under the message. */
  readonly notes: readonly string[];
  readonly site: Span | undefined;
  /** The calls that led there, innermost first. */
  readonly callers: readonly Span[];
  /** For `sys.exit`, the status that it asked for. */
  readonly exitStatus?: number;
  /** The facts behind it, where the library attached them. */
  readonly detail?: unknown;
  /** The function inside a layer that raised it. */
  readonly innerCall?: InnerCall;
}

export function tryParse(source: Source): { block: Block } | { failure: Failure } {
  try {
    return { block: parse(source) };
  } catch (thrown) {
    if (!(thrown instanceof ParseError)) throw thrown;
    const { type, message, span } = thrown;
    return { failure: { type, message, notes: limitNotes(message), site: span, callers: [] } };
  }
}

/** One run: an interpreter and an engine session, held to the limits. Its blocks share their variables. */
export class Program {
  readonly interpreter: Interpreter;
  readonly kernelCounts: Record<BackendName, number> = { cpu: 0, webgpu: 0 };
  readonly recorder: Recorder | undefined;
  readonly tape: Tape | undefined;
  private readonly session: Session;
  private readonly census: RunCensus;
  private readonly deadline: number;
  private readonly objectMemory = new ObjectMemory(() => this.interpreter.reachable());
  private isInspecting = false;

  constructor(private readonly options: ProgramOptions) {
    const { modules, write, remark, seed, readFile, timeoutSeconds } = options;
    const recorder = options.trace ? new Recorder(() => this.liveStorages(), options.historyLimit) : undefined;
    this.recorder = recorder;
    const checkpoint = (): void => this.checkpoint();
    this.deadline = performance.now() + timeoutSeconds * 1000;
    this.interpreter = new Interpreter({
      write,
      remark,
      seed,
      readFile,
      checkpoint,
      observer: recorder ?? options.observer,
      findModule: (name) => modules.get(name),
      implicitGlobal: (name) => this.customaryModule(name),
    });
    this.census = new RunCensus(this.interpreter.machine, recorder, () => this.liveStorages());
    options.accelerator?.consult?.(this.census);
    const stamp = (): Span | undefined => this.interpreter.machine.site;
    this.tape = options.watchesGradients ? new Tape({ watchesAll: true, stamp, limit: TAPE_LIMIT }) : undefined;
    this.session = {
      tapes: this.tape && [this.tape],
      backend: (options.accelerator ?? cpu()).running,
      isTimed: options.isTimed,
      listener: recorder,
      memory: new MemoryBudget(() => [...this.liveStorages()].reduce((sum, { byteLength }) => sum + byteLength, 0)),
      kernelCounts: this.kernelCounts,
      checkpoint,
    };
  }

  /** Throws a `DeviceFault` if the accelerator fails. */
  run(block: Block): Failure | undefined {
    const { accelerator } = this.options;
    this.census.beginCell();
    try {
      withSession(this.session, () => {
        this.interpreter.run(block);
        if (accelerator) this.interpreter.perform(() => accelerator.settle());
      });
      return undefined;
    } catch (thrown) {
      if (accelerator?.fault) throw new DeviceFault(accelerator.fault);
      const { exception } = this.interpreter.machine.caught(thrown);
      const { type, site, callers, args, detail, innerCall } = exception;
      const [status = null] = args;
      const exitStatus = type.inherits(systemExitType) && typeof status !== 'string' ? Number(status) : undefined;
      const suggestion = this.inspect(() => exception.suggest?.());
      const message = this.inspect(() => messageOf(exception));
      return {
        type: type.name,
        message,
        suggestion,
        notes: [...limitNotes(message), ...addedNotes(exception)],
        site,
        callers,
        exitStatus,
        detail,
        innerCall,
      };
    }
  }

  /** Looks at the run's values from outside it: nothing is recorded, and the limits do not apply. */
  inspect<Result>(work: () => Result): Result {
    const wasInspecting = this.isInspecting;
    this.isInspecting = true;
    try {
      return withSession({ backend: (this.options.accelerator ?? cpu()).inspecting }, () =>
        this.interpreter.perform(work),
      );
    } catch (thrown) {
      throw thrown instanceof Error && thrown.cause instanceof DeviceFault ? thrown.cause : thrown;
    } finally {
      this.isInspecting = wasInspecting;
    }
  }

  private checkpoint(): void {
    if (this.isInspecting) return;
    if (this.options.shouldStop?.()) throw new FatalError(keyboardInterruptType, STOPPED.message);
    const now = performance.now();
    this.objectMemory.checkIfDue(now);
    if (now < this.deadline) return;
    throw new FatalError(timeoutErrorType, `the run passed its time limit of ${this.options.timeoutSeconds} s`);
  }

  private customaryModule(name: string): Value | undefined {
    const module = CUSTOMARY_NAMES.get(name);
    return module && (this.options.modules.get(module) ?? new Placeholder(module));
  }

  private liveStorages(): Set<Storage> {
    const storages = new Set<Storage>();
    for (const object of this.interpreter.reachable()) {
      if (object instanceof TensorValue && object.heldTensor) storages.add(object.heldTensor.storage);
    }
    return storages;
  }
}
