import { plainText } from '../../src/pictures/phrase';
import { NotebookService } from '../../src/runtime/notebook/service';
import { run } from '../../src/runtime/run';

export const ROOM = 900;
export const MATRIX = 'x = np.arange(12).reshape(3, 4)\n';

export function requestOf(texts, focus = {}) {
  const cells = texts.map((text, position) => ({ id: `cell ${position + 1}`, number: position + 1, text, focus }));
  return { id: 1, cells, seed: 1, timeoutSeconds: 30, room: ROOM };
}

/** Runs cells as the page would, with no worker between. Questions go to the last cell unless they name another. */
export const open = (...texts) => openWith({}, ...texts);

/** The same, with every cell focused so from the start. */
export async function openWith(firstFocus, ...texts) {
  const service = new NotebookService();
  const events = [];
  await service.run(requestOf(texts, firstFocus), (event) => events.push(event));
  const outputOf = (number) =>
    events.findLast(({ kind, cellId }) => kind === 'output' && cellId === `cell ${number}`)?.output;
  return {
    service,
    events,
    outputOf,
    output: outputOf(texts.length),
    scene: outputOf(texts.length)?.scene,
    look: (focus, number = texts.length) => service.scene(`cell ${number}`, focus, ROOM),
    probe: (picture, cell, shown = [picture]) =>
      service.probe(
        { pictureId: picture.id, cell },
        shown.map(({ id, tile }) => ({ pictureId: id, window: tile })),
      ),
  };
}

/** What a script prints, or else its error. */
export async function printed(text, options = {}) {
  const { stdout, error } = await run(text, options);
  return error ? `${error.type}: ${error.message}` : stdout;
}

export const picturesOf = (scene) => scene.pictures.map(({ picture }) => picture);
export const labelsOf = (scene) => picturesOf(scene).map(({ label }) => label);
export const pictureOf = (scene, label) => picturesOf(scene).findLast((picture) => picture.label === label);
export const valuesOf = ({ tile }) => [...tile.values];
export const chipsOf = (scene, depth = 0) => scene.rows[depth].chips.map(({ label }) => label);
export const said = (phrases) => phrases.map(plainText).join(' ');

/** The choice of a row that has just been opened. */
export const OPENED = { label: '', index: 0 };
export const chip = (label, index = 0) => ({ label, index });
