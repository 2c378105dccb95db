import { type Accelerator, DeviceFault } from '../../engine/backend';
import type { Layout } from '../../engine/layout/layout';
import type { Storage } from '../../engine/storage';
import type { Picture, Tile, Window } from '../../pictures/picture';
import type {
  Arrow,
  Buffer,
  ComparisonView,
  Focus,
  LabView,
  Pointing,
  Probe,
  Scene,
  Target,
} from '../../pictures/scene';
import { tupleText } from '../../pictures/text';
import { loadKernels } from '../cpu';
import { inSlices } from '../in-slices';
import { loadFewestModules, loadModules } from '../libraries';
import { identifyAxes } from '../scenes/axes';
import { Exhibit } from '../scenes/exhibit';
import { newSubject, type Subject } from '../scenes/subject';
import type { RanCell, Survey } from '../trials/offers';
import { Backends, type GpuHost, WITHOUT_GPU } from './backends';
import { Comparison } from './comparison';
import { AttachedFiles } from './files';
import { INSPECTIONS, type InspectionName, type Workbench } from './inspections';
import {
  type AdapterReport,
  type Completion,
  codeOf,
  type Offer,
  type Proposal,
  type ReferenceEntry,
  type RunEvent,
  type RunRequest,
  Signal,
} from './messages';
import { NotebookRun, type RunListener } from './notebook-run';
import { findVariable } from './variables';

interface Display {
  readonly run: NotebookRun;
  readonly cellId: string;
  readonly exhibit: Exhibit;
}

/** The worker's side: it runs notebooks, keeps their tensors, and answers questions about what is on the screen. */
export class NotebookService {
  private latest: NotebookRun | undefined;
  /** By cell, or by the other place that shows them. A cell that could not run again keeps its older run's. */
  private readonly displays = new Map<string, Display>();
  private readonly surveys = new WeakMap<NotebookRun, Survey>();
  private latestProbe = 0;
  /** Kept because the picture that opened the lab may be replaced while the lab is open. */
  private labOrigin: (Display & { subject: Subject; id: string }) | undefined;

  private readonly backends: Backends;
  /** The runs that hold memory in an accelerator. */
  private readonly accelerated = new Set<NotebookRun>();
  private comparison = new Comparison();
  private readonly files = new AttachedFiles();

  constructor(host: GpuHost = WITHOUT_GPU) {
    this.backends = new Backends(host);
  }

  /** Loads what a notebook will need, so that the next run starts at once. */
  async warmUp(text: string): Promise<void> {
    await Promise.all([loadModules(text), loadKernels(), import('../scenes/probe'), import('./completion')]);
  }

  async run(request: RunRequest, report: (event: RunEvent) => void, signal?: Int32Array): Promise<void> {
    const modules = await (this.latest ? loadModules : loadFewestModules)(codeOf(request));
    const readFile = await this.files.open(request.files ?? []);
    this.comparison = new Comparison();
    const accelerator = await this.backends.acceleratorFor(request, (difference) =>
      this.comparison.add(difference, this.latest?.program.interpreter.machine.site),
    );
    const started = performance.now();
    const isSuperseded = (): boolean => signal !== undefined && Atomics.load(signal, Signal.latestRun) > request.id;
    const cellIds = new Set(request.cells.map(({ id }) => id));
    for (const slot of this.displays.keys()) if (!cellIds.has(slot)) this.displays.delete(slot);
    // It would keep all the tensors of its run alive.
    this.labOrigin = undefined;
    const execute = (device?: Accelerator): NotebookRun => {
      const listener: RunListener = {
        report,
        newExhibit: (cellId, room) => this.newExhibit(cellId, run, cellId, room),
        isSuperseded,
        shouldStop: () =>
          isSuperseded() || (signal !== undefined && Atomics.load(signal, Signal.stopUpTo) >= request.id),
      };
      const run = new NotebookRun(request, { modules, readFile, seed: request.seed }, listener, device);
      this.latest = run;
      if (device) this.accelerated.add(run);
      try {
        run.execute();
        return run;
      } catch (thrown) {
        if (thrown instanceof DeviceFault && device) return execute();
        throw thrown;
      }
    };
    const { program } = execute(accelerator);
    this.releaseUnseen();
    const milliseconds = performance.now() - started;
    const { gpuProblem } = this.backends;
    report({ kind: 'finished', milliseconds, kernels: program.kernelCounts, gpuProblem });
    await this.backends.afterRun(request, milliseconds, () => !isSuperseded());
  }

  adapter(): Promise<AdapterReport> {
    return this.backends.host.findAdapter();
  }

  retryGpu(): void {
    this.backends.retry();
  }

  /** What the last run found, if it was comparing, with the pictures of the place at this position. */
  compared(chosen: number, room: number): ComparisonView | undefined {
    const run = this.latest;
    if (!run?.request.isComparing) return undefined;
    const exhibit = this.newExhibit('comparison', run, '', room);
    const view = run.program.inspect(() => this.comparison.view(chosen, (site) => run.cellNumberOf(site), exhibit));
    const finished = run.reached.filter(({ failure }) => !failure);
    return { ...view, isPartial: finished.length < run.request.cells.length };
  }

  /** Null when the cell has nothing to draw, and undefined when this worker has not run it. */
  scene(cellId: string, focus: Focus, room: number, height?: number): Scene | null | undefined {
    const run = this.displays.get(cellId)?.run;
    return run && (run.scene(cellId, focus, room, height) ?? null);
  }

  tile(pictureId: string, window: Window): Tile | undefined {
    const found = this.find(pictureId);
    return found?.run.program.inspect(() => found.exhibit.tile(found.subject, window));
  }

  /** Resolves to undefined if a newer call overtakes it. */
  async probe({ pictureId, cell }: Pointing, targets: readonly Target[]): Promise<Probe | undefined> {
    const turn = ++this.latestProbe;
    const { probe } = await import('../scenes/probe');
    const found = this.find(pictureId);
    if (!found) return undefined;
    const { run, exhibit, subject } = found;
    const shown = targets.flatMap(({ pictureId: id, window }) => {
      const target = this.find(id);
      return target?.run === run ? [{ id, subject: target.subject, window }] : [];
    });
    const search = probe(run.recorder.history, exhibit, subject, cell, shown);
    return inSlices(run.program, search, async () => {
      await new Promise((resume) => setTimeout(resume));
      // A run that has left the screen has given its memory back.
      return turn === this.latestProbe && this.find(pictureId)?.run === run;
    });
  }

  /** `NotebookClient.inspect` gives it the types, which a call to a worker loses. */
  async inspect(name: InspectionName, cellId: string, question: unknown): Promise<unknown> {
    const { inspect } = await INSPECTIONS[name]();
    // A cell that does not parse shows an older run, or none.
    const current = (): NotebookRun | undefined => (name === 'syntax' ? this.latest : this.displays.get(cellId)?.run);
    const run = current();
    if (!run) return undefined;
    const { latest } = this;
    // An inspection may rehearse other code, for which the modules of a first run are too few.
    run.setting = { ...run.setting, modules: await loadModules(codeOf(run.request)) };
    if (current() !== run) return undefined;
    const workbench: Workbench = {
      run,
      cellId,
      newExhibit: (room, slot = '') => this.newExhibit(`${name} ${slot} of ${cellId}`, run, cellId, room),
      find: (pictureId) => {
        const found = this.find(pictureId);
        return found?.run === run ? found : undefined;
      },
      pause: () => new Promise((resume) => setTimeout(() => resume(this.latest === latest))),
    };
    return inspect(workbench, question as never);
  }

  async glides(cellId: string): Promise<Arrow[]> {
    const { glides } = await import('../scenes/arrows');
    const display = this.displays.get(cellId);
    return display?.run.program.inspect(() => glides(display.exhibit)) ?? [];
  }

  async lab(pictureId: string, layout: Layout, room: number): Promise<LabView | undefined> {
    const { viewInLab } = await import('../scenes/lab');
    const found = this.find(pictureId) ?? (this.labOrigin?.id === pictureId ? this.labOrigin : undefined);
    if (!found) return undefined;
    this.labOrigin = { ...found, id: pictureId };
    const { run, cellId, subject } = found;
    const exhibit = this.newExhibit('stride lab', run, cellId, room);
    return run.program.inspect(() => viewInLab(subject, layout, run.variablesAfter(cellId), exhibit));
  }

  /** The picture of the variable whose name stands at this offset of a cell. */
  variable(cellId: string, name: string, offset: number, room: number): Picture | undefined {
    const run = this.displays.get(cellId)?.run;
    const seen = run && findVariable(run.recorder, cellId, name, offset);
    if (!run || !seen) return undefined;
    const exhibit = this.newExhibit('editor hover', run, cellId, room);
    const subject = newSubject(name, seen, undefined, true);
    return run.program.inspect(() => {
      identifyAxes([subject]);
      return exhibit.add(subject);
    });
  }

  /** The notebook's variables at the end of the run, grouped by the buffer that they share. */
  buffers(): Buffer[] {
    const groups = new Map<Storage, Buffer['variables'][number][]>();
    for (const { name, tensor } of this.latest?.recorder.globalTensors() ?? []) {
      const description = `${tupleText(tensor.shape)} ${tensor.dtype}, strides ${tupleText(tensor.strides)}, offset ${tensor.offset}`;
      groups.set(tensor.storage, [...(groups.get(tensor.storage) ?? []), { name, description }]);
    }
    return Array.from(groups, ([{ byteLength }, variables]) => ({ bytes: byteLength, variables }));
  }

  async completions(path: readonly string[]): Promise<Completion[]> {
    const [{ completionsAfter }, modules] = await Promise.all([
      import('./completion'),
      loadModules(`${path.join('.')}.\n${this.latest ? codeOf(this.latest.request) : ''}`),
    ]);
    const runs = [...this.displays.values()].map(({ run }) => run).reverse();
    const variables = [...runs, this.latest].flatMap((run) => [...(run?.program.interpreter.globals.entries() ?? [])]);
    return this.latest?.program.inspect(() => completionsAfter(path, variables, modules)) ?? [];
  }

  async reference(examples: ReadonlyMap<string, string>): Promise<ReferenceEntry[]> {
    return (await import('../reference')).buildReference(examples);
  }

  async offers(cellId: string): Promise<Offer[]> {
    const found = await this.survey(cellId);
    return found?.survey.offersOf(found.cell) ?? [];
  }

  /** Writes the code for an offer. Resolves to undefined if a newer run overtakes it. */
  async propose(cellId: string, offer: Offer): Promise<Proposal | undefined> {
    const [found, { propose }] = await Promise.all([this.survey(cellId), import('../trials/proposal')]);
    return found && propose(found.survey, found.cell, offer, found.run.setting, () => this.latest === found.run);
  }

  private async survey(cellId: string): Promise<{ run: NotebookRun; survey: Survey; cell: RanCell } | undefined> {
    const trials = await import('../trials/offers');
    const run = this.latest;
    const cell = run?.reached.find(({ source }) => source.name === cellId);
    if (!run || !cell) return undefined;
    const survey = this.surveys.get(run) ?? new trials.Survey(run.reached, run.program, run.recorder.called);
    this.surveys.set(run, survey);
    return { run, survey, cell };
  }

  /** It takes the place of what the slot showed. */
  private newExhibit(slot: string, run: NotebookRun, cellId: string, room: number): Exhibit {
    const exhibit = new Exhibit(room, slot === cellId ? this.displays.get(slot)?.exhibit.lastPictures : undefined);
    this.displays.set(slot, { run, cellId, exhibit });
    return exhibit;
  }

  /** A run whose GPU failed has no values left to draw. */
  private releaseUnseen(): void {
    for (const [slot, { run }] of this.displays)
      if (run !== this.latest && run.accelerator?.fault) this.displays.delete(slot);
    const seen = new Set([this.latest, ...Array.from(this.displays.values(), ({ run }) => run)]);
    for (const run of this.accelerated) {
      if (seen.has(run)) continue;
      run.accelerator?.release();
      this.accelerated.delete(run);
    }
  }

  private find(pictureId: string): (Display & { subject: Subject }) | undefined {
    for (const display of this.displays.values()) {
      const subject = display.exhibit.subjects.get(pictureId);
      if (subject) return { ...display, subject };
    }
    return undefined;
  }
}
