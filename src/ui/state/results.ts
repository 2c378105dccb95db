// Results on their way to the store. They go there together, so that a run of many cells renders once.
import { isSameData } from '../../pictures/same-data';
import type { Scene } from '../../pictures/scene';
import type { CellOutput } from '../../runtime/notebook/messages';
import { type CellResult, useStore } from './store';

const waiting = new Map<string, CellResult>();
/** The cells whose results stay here until they have been given their scenes. */
const held = new Set<string>();

export const resultOf = (cellId: string): CellResult | undefined =>
  waiting.get(cellId) ?? useStore.getState().results.get(cellId);

export const isHeld = (cellId: string): boolean => held.has(cellId);

/** Nothing shows until `publishResults`. */
export function changeResult(cellId: string, change: (result: CellResult) => CellResult, hold = false): void {
  waiting.set(cellId, change(resultOf(cellId) ?? {}));
  if (hold) held.add(cellId);
  else held.delete(cellId);
}

const shownOutput = (cellId: string): CellOutput | undefined => useStore.getState().results.get(cellId)?.output;

/** How long its kernels took is no reason to render a scene again. */
function looksTheSame(...scenes: (Scene | undefined)[]): boolean {
  const [one, other] = scenes.map((scene) => ({
    ...scene,
    execution: scene?.execution?.map(({ backend }) => backend),
  }));
  return isSameData(one, other);
}

/** A cell that is `isUnseen` came without its scene, and waits for it. */
export function takeOutput(cellId: string, output: CellOutput, isUnseen: boolean): void {
  const oldScene = shownOutput(cellId)?.scene;
  const hasOldScene = output.error !== undefined && !output.scene && oldScene !== undefined;
  const isUndrawn = isUnseen && !output.error;
  const scene = hasOldScene || isUndrawn || looksTheSame(oldScene, output.scene) ? oldScene : output.scene;
  changeResult(cellId, () => ({ output: { ...output, scene }, hasOldScene }), isUndrawn);
}

/** For a run that ended early, perhaps before the call that gave an unchanged cell its pictures. */
export function keepShownScene(cellId: string): void {
  const [shown, { output } = {}] = [shownOutput(cellId), waiting.get(cellId)];
  if (output && !output.scene && shown?.scene && shown.source === output.source)
    changeResult(cellId, (result) => ({ ...result, output: { ...output, scene: shown.scene }, hasOldScene: true }));
}

export function publishResults(): void {
  const ready = [...waiting].filter(([cellId]) => !held.has(cellId));
  for (const [cellId] of ready) waiting.delete(cellId);
  if (ready.length > 0) useStore.setState(({ results }) => ({ results: new Map([...results, ...ready]) }));
}

export function forgetResults(): void {
  waiting.clear();
  held.clear();
}
