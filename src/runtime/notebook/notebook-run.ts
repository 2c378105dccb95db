import { type Accelerator, DeviceFault } from '../../engine/backend';
import type { Focus, Scene } from '../../pictures/scene';
import type { Span } from '../../python/syntax/source';
import type { Recorder } from '../../trace/recorder';
import { appliesMask } from '../inspections/mask/applied';
import { type Failure, Program, type Setting, tryParse } from '../program';
import { composeScene } from '../scenes/compose';
import type { Exhibit } from '../scenes/exhibit';
import { masksInside } from '../scenes/masks-inside';
import { chooseStatement } from '../scenes/navigation';
import type { RanCell } from '../trials/offers';
import { CellRun, PRINT_LIMIT } from './cell-run';
import { inlaysOf } from './inlays';
import type { CellError, CellOutput, Place, RunEvent, RunRequest } from './messages';

const PROGRESS_INTERVAL_MILLISECONDS = 250;
const MOST_PLACES = 6;

export interface RunListener {
  report(event: RunEvent): void;
  /** For the pictures of a cell, in place of those that it had. */
  newExhibit(cellId: string, room: number): Exhibit;
  shouldStop(): boolean;
  /** Whether a newer run is waiting, so that nobody will look at this one's pictures. */
  isSuperseded(): boolean;
}

/** One run of the whole notebook, kept afterwards to answer for its pictures. */
export class NotebookRun {
  readonly program: Program;
  readonly recorder: Recorder;
  /** The cells that have ended, well or badly. */
  readonly reached: RanCell[] = [];
  private readonly cells: readonly CellRun[];
  private readonly cellsById: ReadonlyMap<string, CellRun>;
  private current: CellRun | undefined;
  private printRoom = PRINT_LIMIT;
  private lastProgress = performance.now();

  constructor(
    readonly request: RunRequest,
    public setting: Setting,
    private readonly listener: RunListener,
    readonly accelerator?: Accelerator,
  ) {
    this.cells = request.cells.map((cell) => new CellRun(cell));
    this.cellsById = new Map(this.cells.map((cell) => [cell.request.id, cell]));
    this.program = new Program({
      ...setting,
      timeoutSeconds: request.timeoutSeconds,
      trace: true,
      isTimed: true,
      accelerator,
      watchesGradients: request.cells.some(({ focus }) => focus.gradient),
      write: (text) => {
        this.printRoom -= this.current?.print(text, this.printRoom) ?? 0;
      },
      remark: (text) => this.current?.remark(text),
      shouldStop: () => this.checkIn(),
    });
    this.recorder = this.program.recorder as Recorder;
    this.recorder.onValue = (node, value) => this.current?.noteValue(node, value);
    this.recorder.onShow = (step) => this.current?.requestPicture(step);
  }

  /** Runs the cells up to the first that fails or does not parse, reporting each as it ends. Throws a `DeviceFault` if the GPU fails. */
  execute(): void {
    const finished: { cell: CellRun; failure: Failure | undefined; statements: string }[] = [];
    for (const cell of this.parsedCells()) {
      this.current = cell;
      this.listener.report({ kind: 'progress', cellId: cell.request.id, printed: cell.printed });
      const failure = this.program.run(cell.block);
      if (this.listener.isSuperseded()) return;
      cell.variables = this.recorder
        .globalTensors()
        .map(({ name, tensor }) => ({ name, tensor, version: tensor.storage.version }));
      this.reached.push({ source: cell.source, block: cell.block, failure });
      this.report(cell, failure);
      finished.push({ cell, failure, statements: this.fingerprint(cell) });
      if (failure) break;
    }
    // A function that one cell defines has something to show only once a later cell has called it.
    for (const { cell, failure, statements } of finished)
      if (statements !== this.fingerprint(cell)) this.report(cell, failure);
  }

  variablesAfter(cellId: string): CellRun['variables'] {
    return this.cellOf(cellId)?.variables ?? [];
  }

  scene(cellId: string, focus: Focus, room: number, height?: number): Scene | undefined {
    const cell = this.cellOf(cellId);
    const exhibit = this.listener.newExhibit(cellId, room);
    const compose = ({ source, requested, variables }: CellRun): Scene | undefined => {
      const { recorder, program } = this;
      const statement = chooseStatement(recorder, source, focus.line);
      const stage = { source, requested, variables, recorder, height, tape: program.tape };
      return statement && composeScene({ ...stage, statement }, focus, exhibit);
    };
    const scene = cell && this.program.inspect(() => compose(cell));
    if (!scene) return undefined;
    cell.masks ??= this.program.inspect(() => masksInside(this.recorder, cell.source));
    return { ...scene, masks: cell.masks, hasMask: scene.hasMask || appliesMask(this.recorder, cell.source) };
  }

  cellNumberOf({ source }: Span): number {
    return this.cells.find((cell) => cell.source === source)?.request.number ?? 0;
  }

  placeOf(span: Span): Place {
    const { source, line, start, end } = span;
    return { cellId: source.name, cellNumber: this.cellNumberOf(span), line, start, end };
  }

  private cellOf(cellId: string): CellRun | undefined {
    return this.cellsById.get(cellId);
  }

  private parsedCells(): readonly CellRun[] {
    let runnable = this.cells.length;
    for (const [position, cell] of this.cells.entries()) {
      const parsed = tryParse(cell.source);
      if ('block' in parsed) {
        cell.block = parsed.block;
        continue;
      }
      runnable = Math.min(runnable, position);
      const { id: cellId, text: source } = cell.request;
      this.listener.report({ kind: 'unparsed', cellId, source, error: this.describe(parsed.failure) });
    }
    return this.cells.slice(0, runnable);
  }

  /** Changes when a statement of the cell runs again. */
  private fingerprint({ source }: CellRun): string {
    if (!source.text.includes('def ') && !source.text.includes('lambda')) return '';
    return this.recorder
      .statementsIn(source)
      .map(({ serial }) => serial)
      .join();
  }

  private checkIn(): boolean {
    const { current } = this;
    if (current && performance.now() - this.lastProgress > PROGRESS_INTERVAL_MILLISECONDS) {
      this.lastProgress = performance.now();
      this.listener.report({ kind: 'progress', cellId: current.request.id, printed: current.printed });
    }
    return this.listener.shouldStop();
  }

  private report(cell: CellRun, failure: Failure | undefined): void {
    const { id, text, focus, isOutOfSight } = cell.request;
    const { printed, echo } = cell;
    const error = failure && failure.exitStatus !== 0 ? this.describe(failure) : undefined;
    let drawn: Pick<CellOutput, 'scene' | 'inlays'> = { inlays: cell.inlays };
    try {
      const inlays = this.program.inspect(() => inlaysOf(this.recorder, cell.source, cell.block));
      const { room, height } = this.request;
      drawn = { inlays: [...inlays, ...cell.inlays] };
      if (isOutOfSight && !error) this.listener.newExhibit(id, room);
      else drawn = { ...drawn, scene: this.scene(id, focus, room, height) };
    } catch (thrown) {
      if (thrown instanceof DeviceFault) throw thrown;
      // What the cell printed, and the cells after it, do not depend on its pictures.
      cell.remark(`The pictures could not be drawn: ${(thrown as Error).message}`);
    }
    this.listener.report({
      kind: 'output',
      cellId: id,
      output: { source: text, printed, echo, error, remarks: [...cell.remarks], ...drawn },
    });
  }

  private describe({ type, message, suggestion, notes, site, callers }: Failure): CellError {
    const spans: Span[] = [...new Set([...(site ? [site] : []), ...callers])];
    const shown = spans.length > MOST_PLACES ? [...spans.slice(0, MOST_PLACES - 1), spans[spans.length - 1]] : spans;
    const places = shown.map((span) => this.placeOf(span));
    const advised = suggestion ? `${message}. Did you mean: '${suggestion}'?` : message;
    return { type, message: [advised, ...notes].join('\n'), places };
  }
}
