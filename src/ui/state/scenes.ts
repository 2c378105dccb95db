// Keeps each cell's scene in step with its cursor, its chips and the size of the window, without running anything.
import type { Cell } from '../../notebook/document';
import type { Focus } from '../../pictures/scene';
import { changeResult, isHeld, publishResults, resultOf } from './results';
import { isOutOfSight } from './sight';
import { useStore } from './store';
import { latestOnly, worker } from './worker';

/** Cells that are out of sight catch up when no run has started for this long. */
const REST_MILLISECONDS = 500;

/** What each cell's scene was last asked for with. */
const asked = new Map<string, { focus: Focus; room: number; height: number }>();
let restTimer: ReturnType<typeof setTimeout> | undefined;

export function noteAsked(cellId: string, focus: Focus): void {
  const { room, height } = useStore.getState();
  asked.set(cellId, { focus, room, height });
}

function isDue({ id, focus }: Cell): boolean {
  const { room, height, run } = useStore.getState();
  if (isHeld(id)) return !run.isRunning && (restTimer === undefined || !isOutOfSight(id));
  const last = asked.get(id);
  return resultOf(id)?.output !== undefined && (last?.focus !== focus || last.room !== room || last.height !== height);
}

function nextDue(): Cell | undefined {
  const { notebook, run } = useStore.getState();
  // A run that is about to start will bring the right scene.
  if (run.isBehind && !run.isManual) return undefined;
  const due = notebook.cells.filter(isDue);
  return due.find(({ id }) => !isOutOfSight(id)) ?? due[0];
}

export const refreshScenes = latestOnly<void>(async () => {
  for (let cell = nextDue(); cell; cell = nextDue()) {
    const { id, focus } = cell;
    const { room, height, opened } = useStore.getState();
    noteAsked(id, focus);
    const scene = await worker().ask((service) => service.scene(id, focus, room, height));
    const now = useStore.getState();
    if (now.opened !== opened || (isHeld(id) && now.run.isRunning)) continue;
    changeResult(id, (result) => {
      const { output, hasOldScene } = result;
      return output && scene !== undefined && (scene || !hasOldScene)
        ? { ...result, output: { ...output, scene: scene ?? undefined } }
        : result;
    });
    publishResults();
  }
});

export function postponeCatchingUp(): void {
  clearTimeout(restTimer);
  restTimer = setTimeout(() => {
    restTimer = undefined;
    refreshScenes();
  }, REST_MILLISECONDS);
}
