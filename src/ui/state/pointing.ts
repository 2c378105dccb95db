// The cell that is pointed at or pinned. Pictures are lit directly, so a hover re-renders only its sentence.
import { create } from 'zustand';
import { type Cell, sameShape } from '../../engine/layout/layout';
import type { Pin } from '../../notebook/document';
import type { Phrase } from '../../pictures/phrase';
import type { Picture, Window } from '../../pictures/picture';
import type { Arrow, Pointing, Probe } from '../../pictures/scene';
import type { Question } from '../../runtime/notebook/client';
import { setPin } from './editing';
import { findOrigin } from './origin';
import { useStore } from './store';
import { worker } from './worker';

/** A picture on the screen. */
export interface PlotHandle {
  /** The notebook cell, or the other place, that shows it. */
  readonly owner: string;
  readonly picture: Picture;
  readonly window: Window;
  /** Whether it is on the screen, or nearly. */
  isInSight(): boolean;
  /** In the coordinates of the browser's viewport. Undefined for a cell that is out of sight. */
  rectangleOf(cell: Cell): DOMRect | undefined;
  appearanceOf(cell: Cell): { fill: string; ink: string; text: string } | undefined;
  light(marks: Uint8Array | undefined, pointed: Cell | undefined): void;
}

export interface Answer {
  readonly owner?: string;
  readonly sentences: readonly Phrase[];
  readonly arrows: readonly Arrow[];
  readonly elsewhere?: Probe['elsewhere'];
  readonly isPinned: boolean;
  /** For a NaN or an infinity, the question of where it started. */
  readonly originQuestion?: Question<'origin'>;
}

const NO_ANSWER: Answer = { sentences: [], arrows: [], isPinned: false };

export const useAnswer = create<Answer>(() => NO_ANSWER);

const plots = new Map<string, PlotHandle>();
/** Named as a pin is, so that it outlasts a run. */
let hovered: Pin | undefined;
let turn = 0;
let isScheduled = false;

export function plotOf(pictureId: string): PlotHandle | undefined {
  return plots.get(pictureId);
}

function nameOf({ pictureId, cell }: Pointing): Pin | undefined {
  const plot = plots.get(pictureId);
  return plot && { cellId: plot.owner, pictureKey: plot.picture.key, position: cell };
}

/** The cell, if a picture on the screen still has it. */
function locate(name: Pin | undefined): Pointing | undefined {
  const plot =
    name && [...plots.values()].find(({ owner, picture }) => owner === name.cellId && picture.key === name.pictureKey);
  if (!name || !plot) return undefined;
  const { id, grid } = plot.picture;
  const exists = grid.length === name.position.length && grid.every((length, axis) => name.position[axis] < length);
  return exists ? { pictureId: id, cell: name.position } : undefined;
}

const pinned = (): Pointing | undefined => locate(useStore.getState().notebook.pin);

/** In the coordinates of the browser's viewport. */
export function pinnedRectangle(): DOMRect | undefined {
  const pin = pinned();
  return pin && plots.get(pin.pictureId)?.rectangleOf(pin.cell);
}

const isSame = (one: Pointing | undefined, other: Pointing | undefined): boolean =>
  one?.pictureId === other?.pictureId && sameShape(one?.cell ?? [], other?.cell ?? []);

async function update(): Promise<void> {
  const own = ++turn;
  const pin = pinned();
  const pointing = locate(hovered) ?? pin;
  const asked = [...plots.values()];
  // A search goes only as far as its targets. A pin outlasts scrolling, so it needs them all.
  const lit = isSame(pointing, pin) ? asked : asked.filter((plot) => plot.isInSight());
  const targets = lit.map(({ picture, window: { arrangement, rows, columns } }) => ({
    pictureId: picture.id,
    window: { arrangement, rows, columns },
  }));
  const probe = pointing && (await worker().ask((service) => service.probe(pointing, targets)));
  if (own !== turn) return;
  for (const plot of asked) {
    const { id } = plot.picture;
    if (plots.get(id) === plot)
      plot.light(probe?.marks.get(id), id === pointing?.pictureId ? pointing.cell : undefined);
  }
  const owner = pointing && plots.get(pointing.pictureId)?.owner;
  const isInCell = useStore.getState().notebook.cells.some(({ id }) => id === owner);
  const originQuestion = pointing && probe?.special && isInCell ? { ...pointing, special: probe.special } : undefined;
  useAnswer.setState(probe ? { ...probe, owner, isPinned: isSame(pointing, pin), originQuestion } : NO_ANSWER, true);
}

/** Pictures come and go several at a time, and one question serves them all. */
function scheduleUpdate(): void {
  if (isScheduled) return;
  isScheduled = true;
  setTimeout(() => {
    isScheduled = false;
    void update();
  });
}

// A picture that looks as it did may have other sources after a run.
useStore.subscribe(({ run }, previous) => previous.run.isRunning && !run.isRunning && scheduleUpdate());

export function registerPlot(plot: PlotHandle): () => void {
  plots.set(plot.picture.id, plot);
  scheduleUpdate();
  return () => {
    plots.delete(plot.picture.id);
    scheduleUpdate();
  };
}

export function point(pointing: Pointing | undefined): void {
  if (pointing ? isSame(pointing, locate(hovered)) : !hovered) return;
  hovered = pointing && nameOf(pointing);
  void update();
}

/** Goes to where the NaN or the infinity that is pointed at started. Returns whether it is one. */
export function askForOrigin(): boolean {
  const { owner, originQuestion } = useAnswer.getState();
  if (!owner || !originQuestion) return false;
  // The pointer has not moved, and would hide the pin that the answer sets.
  hovered = undefined;
  void findOrigin(owner, originQuestion).then(update);
  return true;
}

export function unpin(): void {
  setPin(undefined);
  void update();
}

export function togglePin(pointing: Pointing): void {
  const name = nameOf(pointing);
  if (!useStore.getState().notebook.cells.some(({ id }) => id === name?.cellId)) return;
  setPin(isSame(pointing, pinned()) ? undefined : name);
  void update();
}
