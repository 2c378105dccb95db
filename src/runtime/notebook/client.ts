import { type Remote, wrap } from 'comlink';
import type { Answer, InspectionName, Question } from './inspections';
import { codeOf, type RunEvent, type RunRequest, type RunSummary, Signal } from './messages';
import { oneWay } from './one-way';
import type { NotebookService } from './service';

/** How long a busy worker has to end its run by itself, before it is replaced. */
const GRACE_MILLISECONDS = { signalled: 600, unsignalled: 250 };
/** How long a run may take to begin. A worker that is still loading would only be replaced by one that has yet to. */
const LOADING_MILLISECONDS = 5000;

export type { Answer, InspectionName, Question };
export type Service = Remote<NotebookService>;

/** `killed`: the worker had to be replaced, so the run's tensors are gone. `crashed`: it died by itself. */
export type Ending =
  | ({ readonly how: 'finished' } & RunSummary)
  | { readonly how: 'killed' }
  | { readonly how: 'crashed'; readonly cause: string };

class Connection {
  readonly service: Service;
  private ending: Ending | undefined;
  private readonly waiting = new Set<(ending: Ending) => void>();

  constructor(private readonly worker: Worker) {
    this.service = wrap<NotebookService>(worker);
    worker.addEventListener('error', ({ message }) =>
      this.kill({ how: 'crashed', cause: message ?? 'it could not be loaded' }),
    );
  }

  kill(ending: Ending = { how: 'killed' }): void {
    this.worker.terminate();
    this.ending ??= ending;
    for (const settle of this.waiting) settle(this.ending);
    this.waiting.clear();
  }

  /**
   * Calls to a worker that is gone never settle, so this answers for it. A race with one long-lived promise would do
   * the same, and keep every answer alive for as long as the worker.
   */
  unlessEnded<Result>(answer: Promise<Result>, instead: (ending: Ending) => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      const settle = (ending: Ending): void => resolve(instead(ending));
      if (this.ending) settle(this.ending);
      else this.waiting.add(settle);
      answer.then(resolve, reject).finally(() => this.waiting.delete(settle));
    });
  }
}

/** The page's side: one worker that runs, and a warm spare to take its place when it cannot be interrupted. */
export class NotebookClient {
  private active: Connection;
  private spare: Connection | undefined;
  /** Only a cross-origin isolated page can share memory, and so ask a busy worker to stop. */
  private readonly signal = globalThis.crossOriginIsolated ? new Int32Array(new SharedArrayBuffer(8)) : undefined;
  private running: Promise<Ending> | undefined;
  /** Resolves when that run has reached its first cell. */
  private begun: Promise<unknown> = Promise.resolve();
  private latestRun = 0;

  /** Hears that the GPU failed after a run, and took the values of its pictures along. */
  onDeviceFault: (() => void) | undefined;

  /** Nothing is loaded ahead of need until `mayPrepare` resolves. */
  constructor(
    private readonly createWorker: () => Worker,
    private readonly mayPrepare: () => Promise<void>,
  ) {
    this.active = new Connection(createWorker());
  }

  /** Resolves to undefined if the worker is replaced before it answers. */
  ask<Result>(question: (service: Service) => Promise<Result>): Promise<Result | undefined> {
    const answer = question(this.active.service).catch((error: Error) => {
      if (error.name !== 'DeviceFault') throw error;
      this.onDeviceFault?.();
      return undefined;
    });
    return this.active.unlessEnded<Result | undefined>(answer, () => undefined);
  }

  /** Resolves to undefined also if this worker has not run the cell. */
  inspect<Name extends InspectionName>(
    name: Name,
    cellId: string,
    question: Question<Name>,
  ): Promise<Answer<Name> | undefined> {
    return this.ask((service) => service.inspect(name, cellId, question) as Promise<Answer<Name>>);
  }

  /** Ends any run in progress first. Resolves to undefined if a newer run takes its place. */
  async run(request: Omit<RunRequest, 'id'>, report: (event: RunEvent) => void): Promise<Ending | undefined> {
    const id = ++this.latestRun;
    if (this.signal) Atomics.store(this.signal, Signal.latestRun, id);
    await this.interrupt(this.begun);
    if (id !== this.latestRun) return undefined;

    const connection = this.active;
    let onBegun = (): void => undefined;
    this.begun = new Promise<void>((resolve) => {
      onBegun = resolve;
    });
    const hear = (event: RunEvent): void => {
      onBegun();
      if (id === this.latestRun) report(event);
    };
    const running = connection.unlessEnded(this.start(connection, { ...request, id }, hear), (ending) => ending);
    this.running = running;
    const ending = await running;
    if (this.running === running) this.running = undefined;
    if (ending.how === 'crashed' && this.active === connection) this.replace();
    if (!this.spare && ending.how !== 'crashed') void this.prepareSpare(codeOf(request));
    return id === this.latestRun ? ending : undefined;
  }

  stop(): void {
    if (this.signal) Atomics.store(this.signal, Signal.stopUpTo, this.latestRun);
    void this.interrupt();
  }

  private start({ service }: Connection, request: RunRequest, report: (event: RunEvent) => void): Promise<Ending> {
    // Events come over a port of their own, so the end of the run is announced there too, to arrive after them.
    return new Promise((resolve) => {
      const { listener, close } = oneWay<RunEvent>((event) => {
        if (event.kind !== 'finished') return report(event);
        close();
        resolve({ how: 'finished', ...event });
      });
      service
        .run(request, listener, this.signal)
        .catch((error: Error) => resolve({ how: 'crashed', cause: error.message }));
    });
  }

  /** The worker's grace counts from `since`. */
  private async interrupt(since?: Promise<unknown>): Promise<void> {
    const { running, active } = this;
    if (!running) return;
    const grace = GRACE_MILLISECONDS[this.signal ? 'signalled' : 'unsignalled'];
    const replaceAfter = (milliseconds: number): ReturnType<typeof setTimeout> =>
      setTimeout(() => this.active === active && this.replace(), milliseconds);
    const timers = [replaceAfter(LOADING_MILLISECONDS)];
    await Promise.race([since, running]);
    timers.push(replaceAfter(grace));
    await running;
    timers.forEach(clearTimeout);
  }

  private replace(): void {
    this.active.kill();
    this.active = this.spare ?? new Connection(this.createWorker());
    this.spare = undefined;
  }

  private async prepareSpare(text: string): Promise<void> {
    await this.mayPrepare();
    this.spare ??= new Connection(this.createWorker());
    // If this fails, the next run fails too, and says why.
    for (const { service } of [this.active, this.spare]) service.warmUp(text).catch(() => undefined);
  }
}
