// The pictures on the gallery's cards. Each example's first cell is really run, once for each visit to the site.
import { proxy } from 'comlink';
import { create } from 'zustand';
import { ENTRY_SEED } from '../../learning/entry';
import { type Example, GALLERY } from '../../learning/gallery';
import type { Picture } from '../../pictures/picture';
import { DEFAULT_TIMEOUT_SECONDS } from '../../runtime/limits';
import type { Service } from '../../runtime/notebook/client';
import { inOwnWorker } from '../state/own-worker';

const ROOM = 900;

/** By the example's id. */
export const usePreviews = create<Readonly<Record<string, readonly Picture[] | undefined>>>(() => ({}));

let wanted: readonly Example[] = [];
let isDrawing = false;

const isMissing = ({ entry }: Example): boolean => !usePreviews.getState()[entry.id];

async function draw(service: Service, { entry: { id }, cells: [text] }: Example): Promise<void> {
  const cells = [{ id, number: 1, text, focus: {}, isOutOfSight: true }];
  const request = { id: 0, cells, seed: ENTRY_SEED, timeoutSeconds: DEFAULT_TIMEOUT_SECONDS, room: ROOM };
  await service.run(
    request,
    proxy(() => undefined),
  );
  const scene = await service.scene(id, {}, ROOM);
  usePreviews.setState({ [id]: scene?.pictures.map(({ picture }) => picture) ?? [] });
}

async function drawAll(service: Service): Promise<void> {
  const next = (): Example | undefined => wanted.find(isMissing) ?? GALLERY.find(isMissing);
  for (let example = next(); example; example = next()) await draw(service, example);
}

/** These go first, in their order. */
export function requestPreviews(examples: readonly Example[]): void {
  wanted = examples;
  if (isDrawing || !GALLERY.some(isMissing)) return;
  isDrawing = true;
  // A card works as well without its picture, and the next request tries again.
  inOwnWorker(drawAll).catch(() => {
    isDrawing = false;
  });
}
