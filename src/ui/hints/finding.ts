// Asks for the whole notebook's hints once a run is over and typing has paused, and later still for their fixes.
import { QUIET_MILLISECONDS } from '../state/settled';
import { type State, useStore } from '../state/store';
import { worker } from '../state/worker';
import { type FoundHint, type ShownHint, useHints } from './state';

/** A rehearsal holds the worker for as long as a run does, so a slower notebook waits longer still. */
const FIXES_PAUSE_MILLISECONDS = 250;
const LONGEST_PAUSE_MILLISECONDS = 2000;
/** The card's padding. */
export const CARD_MARGINS = 30;

/** Counts the reasons to give up a search that is under way. */
let turn = 0;

async function isQuietFor(milliseconds: number, own: number): Promise<boolean> {
  await new Promise((resume) => setTimeout(resume, milliseconds));
  return own === turn;
}

/** Any cell that the latest run reached leads the worker to that run. */
function reachedCell({ notebook, results }: State): string | undefined {
  return notebook.cells.find(({ id, kind }) => kind === 'code' && results.get(id)?.output && !results.get(id)?.isStale)
    ?.id;
}

/** Half-typed code fails above a hint all the time, and its card should not come and go with every key. */
function mayStillHold({ cellId, place, source }: ShownHint, { notebook, results }: State): boolean {
  const textOf = (id: string): string | undefined => notebook.cells.find((cell) => cell.id === id)?.text;
  const result = results.get(cellId);
  const wasCutShort = result?.isStale === true || result?.output?.error !== undefined;
  return wasCutShort && textOf(place.cellId)?.includes(source.slice(place.start, place.end)) === true;
}

function receive(found: readonly FoundHint[]): void {
  const { hints: before } = useHints.getState();
  if (found.length === 0 && before.length === 0) return;
  const fresh = found.map((hint) => ({ ...hint, fix: before.find(({ key }) => key === hint.key)?.fix }));
  const unreached = before.filter(
    (hint) => !found.some(({ key }) => key === hint.key) && mayStillHold(hint, useStore.getState()),
  );
  useHints.setState({ hints: [...fresh, ...unreached.map((hint) => ({ ...hint, isOld: true, isFixSettled: false }))] });
}

function change(key: string, changes: Partial<ShownHint>): void {
  useHints.setState(({ hints }) => ({
    hints: hints.map((hint) => (hint.key === key ? { ...hint, ...changes } : hint)),
  }));
}

export async function findFix({ key, cellId }: FoundHint, isPatient: boolean): Promise<void> {
  const own = turn;
  change(key, { isFixSettled: false });
  const answer = await worker()
    .inspect('hints', cellId, { fixOf: key, isPatient })
    .catch(() => undefined);
  const lack = isPatient ? 'none' : answer?.isTooSlow ? 'slow' : undefined;
  if (own === turn) change(key, { fix: answer?.fix, lack, isFixSettled: true });
}

export async function findHints(pause = QUIET_MILLISECONDS): Promise<void> {
  const own = ++turn;
  if (!(await isQuietFor(pause, own))) return;
  const state = useStore.getState();
  if (state.run.isRunning) return;
  const cellId = reachedCell(state);
  if (cellId === undefined) return receive([]);
  const question = { room: state.room - CARD_MARGINS, dismissed: useHints.getState().dismissed };
  // Hints are an extra: a notebook whose hints cannot be found goes on without them.
  const answer = await worker()
    .inspect('hints', cellId, question)
    .catch(() => undefined);
  if (own !== turn) return;
  const found = answer?.hints ?? [];
  receive(found);
  await isQuietFor(FIXES_PAUSE_MILLISECONDS + Math.min(state.run.milliseconds ?? 0, LONGEST_PAUSE_MILLISECONDS), own);
  for (const hint of found)
    if (own === turn && hint.mayHaveFix && !useHints.getState().dismissed.includes(hint.key))
      await findFix(hint, false);
}

/** A fix was written for the text that ran, so it waits until it has been found again. */
function giveUp(): void {
  turn++;
  const { hints } = useHints.getState();
  if (hints.some(({ isFixSettled }) => isFixSettled))
    useHints.setState({ hints: hints.map((hint) => ({ ...hint, isFixSettled: false })) });
}

function react({ opened, run, room }: State, previous: State): void {
  if (opened !== previous.opened) useHints.setState({ hints: [], dismissed: [] });
  const isRunDue = run.isRunning || (run.isBehind && !run.isManual);
  if (isRunDue) giveUp();
  else if (previous.run.isRunning || room !== previous.room) void findHints();
}

let watchers = 0;
let unsubscribe: (() => void) | undefined;

/** Every cell calls it, and together they keep one watch. */
export function watchForHints(): () => void {
  if (watchers++ === 0) {
    unsubscribe = useStore.subscribe(react);
    void findHints();
  }
  return () => {
    if (--watchers > 0) return;
    unsubscribe?.();
    turn++;
    useHints.setState({ hints: [], dismissed: [] });
  };
}
