// Writes one step in each library, and runs what it wrote.
import { FaultError, sameShape, type Tensor } from '../../../engine';
import type { Snapshot } from '../../../engine/tensor';
import { differingCells, EXACT } from '../../../libraries/stridescope/difference/cells';
import { anyTrue } from '../../../ops/reductions';
import { tupleText } from '../../../pictures/text';
import { PythonError } from '../../../python/core/errors';
import { textOf } from '../../../python/syntax/source';
import { shorten } from '../../../python/syntax/spelling';
import type { Step } from '../../../trace/record';
import type { Bench, Outcome, Result } from './bench';
import { DIALECTS } from './dialects';
import type { Dialect } from './dialects/dialect';
import { LIBRARIES, type LibraryName, type Reading } from './intent';
import { Operands } from './operands';
import { readStep } from './read-step';
import { Reader } from './reader';
import { candidatesFor } from './simplify';

const LONGEST_MESSAGE = 160;

export interface Spelling {
  readonly library: string;
  readonly isOwn: boolean;
  /** Missing if nothing that was tried gave the same result. */
  readonly code?: string;
  readonly memory?: 'view' | 'copy' | 'new' | 'in place';
  /** Of its result, if that is not the step's. */
  readonly dtype?: string;
  /** What one would write by analogy, where that gives something else or fails. */
  readonly trap?: { readonly code: string; readonly outcome: string };
}

const areEqual = (one: Tensor, other: Tensor): boolean =>
  sameShape(one.shape, other.shape) && !anyTrue(differingCells(one, other, EXACT));

export function shapesText(tensors: readonly Tensor[]): string {
  const shape = tupleText(tensors[0]?.shape ?? []);
  return tensors.length === 1 ? `shape ${shape}` : `${tensors.length} tensors of shape ${shape}`;
}

export class Translation {
  readonly operands: Operands;
  /** What a spelling has to give. */
  wanted: readonly Tensor[] = [];
  /** Whose meaning is spelled: the step's own library, unless it failed there. */
  rules: LibraryName;

  constructor(
    private readonly bench: Bench,
    private readonly step: Step,
    private readonly own: LibraryName,
  ) {
    this.operands = new Operands(bench, step);
    this.rules = own;
    if (step.failed) this.findMeaning();
    else this.wanted = this.recorded().map((result) => bench.bring(() => result));
  }

  spell(library: LibraryName): Spelling {
    const dialect = DIALECTS[library];
    const isOwn = library === this.own;
    const row = { library: dialect.title, isOwn };
    const { node, operands, failed } = this.step;
    if (isOwn && !failed) {
      const sharesMemory = this.recorded().some(({ tensor }) =>
        operands.some((each) => each.snapshot.tensor.storage === tensor.storage),
      );
      return {
        ...row,
        code: textOf(node.span),
        memory: this.memoryOf(dialect, { tensors: this.wanted, sharesMemory }),
      };
    }
    for (const spellsOut of [true, false]) {
      const reading = this.read(dialect, spellsOut);
      for (const code of this.wanted.length > 0 ? this.candidates(dialect, reading) : []) {
        const outcome = this.run(dialect, code, reading);
        if (!('tensors' in outcome) || !this.matches(outcome)) continue;
        const [{ dtype }] = outcome.tensors;
        const trap = this.trapIn(dialect, reading);
        return {
          ...row,
          code,
          trap,
          memory: this.memoryOf(dialect, outcome),
          dtype: dtype === this.wanted[0].dtype ? undefined : dtype,
        };
      }
    }
    return { ...row, trap: this.trapIn(dialect, this.read(dialect, false)) };
  }

  /** A write's result is its target afterwards. A call that had nothing to do gave back its operand. */
  private recorded(): readonly Snapshot[] {
    const { results, changes, operands } = this.step;
    const [first] = operands.map(({ snapshot }) => snapshot);
    const change = changes.find(({ target }) => target.storage === first?.tensor.storage);
    if (change) return [{ tensor: first.tensor, version: change.after }];
    return results.length > 0 || !first ? results : [first];
  }

  /** The step failed, so it has no result. Another library may accept the same spelling, or NumPy its counterpart. */
  private findMeaning(): void {
    const others = LIBRARIES.filter((library) => library !== this.own);
    for (const [at, library] of [...others, ...others.filter((each) => each === 'numpy')].entries()) {
      this.rules = library;
      const dialect = DIALECTS[library];
      const reading = this.read(dialect, false);
      const code = at < others.length ? reading.lookalike : this.candidates(dialect, reading)[0];
      const outcome = code && this.run(dialect, code, reading);
      if (!outcome || !('tensors' in outcome)) continue;
      this.wanted = outcome.tensors;
      return;
    }
    this.rules = this.own;
  }

  private read(dialect: Dialect, spellsOut: boolean): Reading {
    const reader = new Reader(this.operands, dialect, this.rules, spellsOut);
    return this.bench.inspect(() => readStep(reader, this.step, this.own));
  }

  private candidates(dialect: Dialect, { intent, lookalike }: Reading): string[] {
    const given = lookalike && this.step.failed && dialect.name === this.rules ? [lookalike] : [];
    return this.bench.inspect(() => {
      try {
        return [...given, ...candidatesFor(dialect, intent, this.wanted[0]?.dtype ?? 'bool')];
      } catch (thrown) {
        // A step that failed may have an index out of range, or a step of zero.
        if (thrown instanceof FaultError || thrown instanceof PythonError) return given;
        throw thrown;
      }
    });
  }

  private run(dialect: Dialect, code: string, { intent }: Reading): Outcome {
    return this.bench.run(
      dialect,
      code,
      this.operands.variables,
      intent.kind === 'assign' ? intent.data.text : undefined,
    );
  }

  private matches(outcome: Result): boolean {
    const { wanted } = this;
    if (outcome.tensors.length !== wanted.length) return false;
    return this.bench.inspect(() => outcome.tensors.every((tensor, at) => areEqual(tensor, wanted[at])));
  }

  private trapIn(dialect: Dialect, reading: Reading): Spelling['trap'] {
    const code = reading.lookalike;
    const outcome = code && this.run(dialect, code, reading);
    if (!code || !outcome) return undefined;
    if ('tensors' in outcome) {
      if (this.matches(outcome)) return undefined;
      const shapes = shapesText(outcome.tensors);
      return {
        code,
        outcome: shapes === shapesText(this.wanted) ? 'gives other values, in the same shape' : `gives ${shapes}`,
      };
    }
    // What we cannot run, or not in time, says nothing about the real library.
    if (['UnsupportedError', 'KeyboardInterrupt', 'MemoryError'].includes(outcome.type)) return undefined;
    const [message] = outcome.message.replace(/^\{\{.*?\}\} /, '').split('\n');
    return { code, outcome: `raises ${outcome.type}: ${shorten(message, LONGEST_MESSAGE)}` };
  }

  private memoryOf(dialect: Dialect, { sharesMemory }: Result): Spelling['memory'] {
    const { kind } = this.read(dialect, false).intent;
    if (kind === 'assign') return sharesMemory ? 'in place' : 'copy';
    if (['where', 'nonzero', 'sequence', 'band'].includes(kind)) return 'new';
    // Its tensors never change, so whether two of them share memory cannot be told.
    return sharesMemory && dialect.name !== 'tensorflow' ? 'view' : 'copy';
  }
}
