// When the notebook runs, and what becomes of the results.
import { type Cell, isTooLarge, type Notebook } from '../../notebook/document';
import { DEFAULT_TIMEOUT_SECONDS, STOPPED } from '../../runtime/limits';
import type { Ending } from '../../runtime/notebook/client';
import type { CellError, RunEvent, RunRequest, RunSummary } from '../../runtime/notebook/messages';
import { afterPaint } from '../after-paint';
import { tellGpuProblem } from './backend';
import { seekIsolation } from './isolation';
import { reachedCells } from './predictions';
import { changeResult, forgetResults, isHeld, keepShownScene, publishResults, resultOf, takeOutput } from './results';
import { noteAsked, postponeCatchingUp, refreshScenes } from './scenes';
import { isOutOfSight } from './sight';
import { changeRun, dismiss, notify, type RunStatus, type State, useStore } from './store';
import { worker } from './worker';

const TYPING_PAUSE_MILLISECONDS = 60;
/** A notebook that takes less than this is done before the next key, so it runs with no pause. */
const QUICK_MILLISECONDS = 50;
/** What a run reports within a frame is shown together. */
const NEWS_MILLISECONDS = 16;
const NOTICEABLE_MILLISECONDS = 300;
/** A notebook that takes longer than this stops running as you type. */
const SLOW_MILLISECONDS = 2000;

let pauseTimer: ReturnType<typeof setTimeout> | undefined;
let slowTimer: ReturnType<typeof setTimeout> | undefined;
let newsTimer: ReturnType<typeof setTimeout> | undefined;
/** The edit that the screen does not show yet: when it was made, and how long its run waits for more typing. */
let edit: { readonly at: number; readonly pause: number } | undefined;
/** The store hears of it only in a slow run. */
let progress: RunStatus['progress'];

const codeCells = (state: State): Cell[] => reachedCells(state).filter(({ kind }) => kind === 'code');

function showNews(): void {
  clearTimeout(newsTimer);
  newsTimer = undefined;
  publishResults();
  if (useStore.getState().run.isSlow) changeRun({ progress });
  // The cursor may have moved while the run was on its way.
  refreshScenes();
}

function receive(event: RunEvent, isUnseen = false, patience = NEWS_MILLISECONDS): void {
  newsTimer ??= setTimeout(showNews, patience);
  if (event.kind === 'progress') progress = event;
  if (event.kind === 'unparsed') changeResult(event.cellId, (result) => ({ ...result, isStale: true, problem: event }));
  if (event.kind === 'output') takeOutput(event.cellId, event.output, isUnseen);
}

function markNotRun(cellId: string, isUnseen: boolean): void {
  const { isStale, problem } = resultOf(cellId) ?? {};
  if (!isStale || problem)
    changeResult(
      cellId,
      ({ output, hasOldScene }) => ({ output, hasOldScene, isStale: true }),
      isUnseen || isHeld(cellId),
    );
}

/** A cell that shows an error is not put off, since other cells mark the places of that error. */
function unseenAmong(cells: readonly Cell[]): Set<string> {
  const { results } = useStore.getState();
  const mayWait = (id: string): boolean => {
    const result = results.get(id);
    return result !== undefined && !result.problem && !result.output?.error && isOutOfSight(id);
  };
  return new Set(cells.map(({ id }) => id).filter(mayWait));
}

/** The worker is gone, and its tensors with it. The cell that was running says why. */
function reportLoss(ending: Exclude<Ending, { how: 'finished' }>, cells: readonly Cell[]): void {
  const cell = cells.find(({ id }) => id === progress?.cellId) ?? cells[0];
  if (!cell) return;
  const error: CellError =
    ending.how === 'killed'
      ? { ...STOPPED, places: [] }
      : { type: 'InternalError', message: `the worker that runs the code failed: ${ending.cause}`, places: [] };
  const printed = progress?.printed ?? { text: '', omitted: 0 };
  changeResult(cell.id, () => ({ output: { source: cell.text, printed, error, remarks: [], inlays: [] } }));
  // The cells above it ran to their end, so running them again brings their pictures back to life.
  if (ending.how === 'killed')
    void worker().run(
      requestFor(cells.slice(0, cells.indexOf(cell))),
      (event) => event.kind === 'output' && receive(event),
    );
}

function requestFor(
  cells: readonly Cell[],
  timeoutSeconds = DEFAULT_TIMEOUT_SECONDS,
  unseen?: ReadonlySet<string>,
): Omit<RunRequest, 'id'> {
  const { notebook, room, height } = useStore.getState();
  for (const { id, focus } of cells) noteAsked(id, focus);
  const numbers = new Map(notebook.cells.map(({ id }, position) => [id, position + 1]));
  const requests = cells.map(({ id, text, focus }) => ({
    id,
    text,
    focus,
    number: numbers.get(id) ?? 0,
    isOutOfSight: unseen?.has(id),
  }));
  const { seed, files, backend } = notebook;
  return { cells: requests, seed, files, backend, timeoutSeconds, room, height };
}

/** Resolves to how the run ended, unless it did not start or a newer one took its place. */
export async function runNow(timeoutSeconds?: number, isComparing = false): Promise<Ending | undefined> {
  clearTimeout(pauseTimer);
  const { notebook, run } = useStore.getState();
  if (isTooLarge(notebook.cells)) {
    notify({
      topic: 'size',
      isError: true,
      text: 'The text is over the limit of 2 MB for a notebook, so it does not run. Shorten it to go on.',
    });
    return undefined;
  }
  dismiss('size');
  if (notebook.backend === 'webgpu') void seekIsolation();
  const { at: start, pause } = edit ?? { at: performance.now(), pause: 0 };
  const cells = codeCells(useStore.getState());
  // A slow notebook shows each cell as it ends, since the worker answers nothing until the last has.
  const unseen = unseenAmong(edit && !run.isManual ? cells : []);
  // A cell that defines a function has no pictures until a later one calls it, and they would blink at each key.
  const patience = edit && !run.isManual ? NOTICEABLE_MILLISECONDS : NEWS_MILLISECONDS;
  edit = undefined;
  progress = undefined;
  postponeCatchingUp();
  const reached = new Set<string>();
  clearTimeout(slowTimer);
  // The clock starts with the first cell, since loading a library is no fault of the notebook's.
  let isTimed = false;
  changeRun({ isRunning: true, isSlow: false, isBehind: false, progress: undefined });
  const ending = await worker().run({ ...requestFor(cells, timeoutSeconds, unseen), isComparing }, (event) => {
    if (!isTimed) slowTimer = setTimeout(() => changeRun({ isSlow: true, progress }), NOTICEABLE_MILLISECONDS);
    isTimed = true;
    if (event.kind === 'output' || event.kind === 'unparsed') reached.add(event.cellId);
    receive(event, event.kind === 'output' && unseen.has(event.cellId), patience);
  });
  if (!ending) return undefined;
  clearTimeout(slowTimer);
  for (const { id } of cells) if (!reached.has(id)) markNotRun(id, unseen.has(id));
  if (ending.how !== 'finished') reportLoss(ending, cells);
  else if (cells.some(({ id }) => resultOf(id)?.isStale || resultOf(id)?.output?.error))
    for (const { id } of cells) keepShownScene(id);
  const { milliseconds, kernels, gpuProblem } = ending.how === 'finished' ? ending : ({} as Partial<RunSummary>);
  if (gpuProblem) void tellGpuProblem(gpuProblem);
  const wasCutShort = cells.some(({ id }) => resultOf(id)?.output?.error?.type === STOPPED.type);
  // Mending an endless loop should show at once, so a run that was stopped says nothing about speed.
  changeRun({
    isRunning: false,
    isSlow: false,
    progress: undefined,
    milliseconds,
    kernels,
    isManual: !wasCutShort && !isComparing && (milliseconds ?? 0) > SLOW_MILLISECONDS,
  });
  showNews();
  afterPaint(() => performance.measure('edit-to-paint', { start, detail: { pause } }));
  const { isBehind, isManual } = useStore.getState().run;
  if (isBehind && !isManual) schedule();
  return ending;
}

function schedule(): void {
  clearTimeout(pauseTimer);
  if (edit?.pause) pauseTimer = setTimeout(runNow, edit.pause);
  // Once the key has had all its effects, and before the page paints them, so that the worker runs meanwhile.
  else queueMicrotask(() => edit && runNow());
}

/** For an edit that was made for the user, who expects its result even from a notebook that waits for Shift+Enter. */
export function runIfManual(): void {
  if (useStore.getState().run.isManual) void runNow();
}

export function stop(): void {
  worker().stop();
}

function hasSameCode(one: State, other: State): boolean {
  const [first, second] = [one, other].map(codeCells);
  return (
    one.notebook.files === other.notebook.files &&
    first.length === second.length &&
    first.every(({ id, text }, position) => id === second[position].id && text === second[position].text)
  );
}

const showsGradients = ({ cells }: Notebook): boolean => cells.some(({ focus }) => focus.gradient);

function react(state: State, previous: State): void {
  const { notebook, run } = state;
  if (state.opened !== previous.opened) forgetResults();
  if (state.opened !== previous.opened || state.backendChoices !== previous.backendChoices) {
    changeRun({ isManual: false });
    void runNow();
  } else if ((notebook !== previous.notebook || state.passed !== previous.passed) && !hasSameCode(state, previous)) {
    const isQuick = !run.isRunning && (run.milliseconds ?? 0) < QUICK_MILLISECONDS;
    edit = { at: performance.now(), pause: isQuick || run.isManual ? 0 : TYPING_PAUSE_MILLISECONDS };
    changeRun({ isBehind: true });
    // Answering a prediction asks for its result, however slow the notebook.
    if (!run.isManual || state.passed !== previous.passed) schedule();
  } else if (showsGradients(notebook) && !showsGradients(previous.notebook)) {
    // Only a run that knows of it from the start keeps what gradients need.
    void runNow();
  } else if (notebook !== previous.notebook || state.room !== previous.room || state.height !== previous.height) {
    refreshScenes();
  }
}

export function startRunning(): () => void {
  worker().onDeviceFault = () => void (useStore.getState().run.isRunning || runNow());
  return useStore.subscribe(react);
}
