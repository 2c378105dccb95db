// CPython closes a generator as soon as nothing refers to it, which runs its `finally` blocks and leaves its `with`
// blocks. We count no references, so while a generator has such work pending, we look for it among what is reachable.
import type { Machine } from './machine';
import type { PyObject, Value } from './value';

export interface Suspended extends PyObject {
  /** On the machine's clock. */
  readonly madeAt: number;
  readonly resumedAt: number;
  abandon(): void;
}

// The search is paid for in values looked at, so that a long loop over a large heap closes late rather than crawls.
const FIRST_CREDIT = 1_000_000;
const CREDIT_PER_CHANCE = 20;

export class Cleanups {
  readonly pending = new Set<Suspended>();
  private hiddenDepth = 0;
  private credit = FIRST_CREDIT;

  constructor(private readonly machine: Machine) {}

  watch(generator: Suspended): void {
    if (this.hiddenDepth === 0) this.pending.add(generator);
  }

  /** For native work that keeps the generators which it steps through where no search can find them. */
  unwatched<Result>(work: () => Result): Result {
    this.hiddenDepth++;
    try {
      return work();
    } finally {
      this.hiddenDepth--;
    }
  }

  /** An unfinished expression may hold the generators that its own statement has used. */
  betweenStatements(): void {
    if (this.pending.size === 0) return;
    this.machine.statementBegan = ++this.machine.clock;
    this.abandonUnreachable(({ resumedAt }) => !this.machine.isUnderway(resumedAt));
  }

  /** For a call, a comprehension or a loop that began at this time: what it made lives on only if it was kept. */
  after(began: number, result: Value): void {
    if (this.pending.size > 0) this.abandonUnreachable(({ madeAt }) => madeAt > began, result);
  }

  private abandonUnreachable(isSuspect: (generator: Suspended) => boolean, alsoHeld: Value = null): void {
    this.credit += CREDIT_PER_CHANCE;
    if (this.credit < 0) return;
    const suspects = new Set([...this.pending].filter(isSuspect));
    if (suspects.size === 0) return;
    for (const object of this.machine.reachable(alsoHeld, () => this.credit--)) {
      if (suspects.delete(object as Suspended) && suspects.size === 0) return;
    }
    // An outer generator starts later than those that it reads, and so is closed before them.
    for (const generator of suspects) this.pending.delete(generator);
    for (const generator of [...suspects].reverse()) generator.abandon();
  }
}
