import { create } from 'zustand';
import { type Notebook, newNotebook } from '../../notebook/document';
import type { CellError, CellOutput, Printed, RunSummary } from '../../runtime/notebook/messages';

export interface CellResult {
  /** From the last run that reached the cell. */
  readonly output?: CellOutput;
  /** Whether the code has moved on from `output`, which is then dimmed. */
  readonly isStale?: boolean;
  /** Whether the scene in `output` is an older run's, kept because the latest failed before drawing anything. */
  readonly hasOldScene?: boolean;
  /** An error from outside a run, such as bad syntax, with the text that it was found in. */
  readonly problem?: { readonly error: CellError; readonly source: string };
}

export interface Notice {
  /** A notice takes the place of an earlier one on the same topic. */
  readonly topic: string;
  readonly text: string;
  readonly isError?: boolean;
  /** Stays until it is dismissed, as an error does. */
  readonly isLasting?: boolean;
  readonly action?: { readonly label: string; run(): void };
}

export interface RunStatus {
  readonly isRunning: boolean;
  /** Whether the run has gone on long enough to show its progress. */
  readonly isSlow: boolean;
  /** The cell that is running, and what it has printed so far. */
  readonly progress?: { readonly cellId: string; readonly printed: Printed };
  readonly milliseconds?: number;
  readonly kernels?: RunSummary['kernels'];
  /** A slow notebook waits for Shift+Enter instead of running as you type. */
  readonly isManual: boolean;
  /** Whether there are edits that have not been run. */
  readonly isBehind: boolean;
}

export interface State {
  readonly notebook: Notebook;
  /** Counts the notebooks opened and the edits made, as opposed to changes in what is being looked at. */
  readonly opened: number;
  readonly edits: number;
  /** Counts the choices made in the back-end menu, since choosing the same again tries a failed GPU afresh. */
  readonly backendChoices: number;
  readonly saving: 'untouched' | 'saving' | 'saved' | 'failed';
  readonly results: ReadonlyMap<string, CellResult>;
  readonly run: RunStatus;
  /** The width in pixels of a cell's pictures. */
  readonly room: number;
  /** The pixels of the screen that a cell's pictures have, beside its code or under it. */
  readonly height: number;
  /** Asks a cell to take the keyboard: in its editor, perhaps at a place in the text, or as a whole for the command keys. */
  readonly focusRequest?: { readonly cellId: string; readonly mode: 'edit' | 'command'; readonly offset?: number };
  /** A cell that was written for the user, which comes into view once it has run. */
  readonly writtenCellId?: string;
  /** The cells whose predictions hold nothing back any longer. */
  readonly passed: readonly string[];
  readonly notices: readonly Notice[];
}

export const useStore = create<State>(() => ({
  notebook: newNotebook([]),
  opened: 0,
  edits: 0,
  backendChoices: 0,
  saving: 'untouched',
  results: new Map(),
  run: { isRunning: false, isSlow: false, isManual: false, isBehind: false },
  room: 720,
  height: 720,
  passed: [],
  notices: [],
}));

export function dismiss(topic: string): void {
  useStore.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.topic !== topic) }));
}

export function notify(notice: Notice): void {
  useStore.setState(({ notices }) => ({ notices: [...notices.filter(({ topic }) => topic !== notice.topic), notice] }));
}

export function changeRun(changes: Partial<RunStatus>): void {
  useStore.setState(({ run }) => ({ run: { ...run, ...changes } }));
}
