// The questions that the page can ask about a finished run. Each is a chunk of its own, so that no picture waits for it.
import type { Exhibit } from '../scenes/exhibit';
import type { Subject } from '../scenes/subject';
import type { NotebookRun } from './notebook-run';

/** What an inspection works with. Values are read inside `run.program.inspect`. */
export interface Workbench {
  readonly run: NotebookRun;
  /** The cell that the question is about. */
  readonly cellId: string;
  /** Its pictures can be pointed at until the next run, or until this inspection takes the same slot of the cell again. */
  newExhibit(room: number, slot?: string): Exhibit;
  /** What stands behind a picture of this run. */
  find(pictureId: string): { readonly subject: Subject; readonly exhibit: Exhibit } | undefined;
  /** Lets other messages be heard, and resolves to whether the answer is still wanted. */
  pause(): Promise<boolean>;
}

export const INSPECTIONS = {
  hints: () => import('../inspections/hints'),
  error: () => import('../inspections/error'),
  syntax: () => import('../inspections/syntax'),
  origin: () => import('../inspections/origin'),
  mask: () => import('../inspections/mask'),
  dependencies: () => import('../inspections/dependencies'),
  difference: () => import('../inspections/difference'),
  spellings: () => import('../inspections/spellings'),
  export: () => import('../inspections/export'),
  selection: () => import('../inspections/selection'),
  puzzle: () => import('../inspections/puzzle'),
  verdict: () => import('../inspections/puzzle/verdict'),
};

export type InspectionName = keyof typeof INSPECTIONS;
type Inspect<Name extends InspectionName> = Awaited<ReturnType<(typeof INSPECTIONS)[Name]>>['inspect'];
export type Question<Name extends InspectionName> = Parameters<Inspect<Name>>[1];
export type Answer<Name extends InspectionName> = Awaited<ReturnType<Inspect<Name>>>;
