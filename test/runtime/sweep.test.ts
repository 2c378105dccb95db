// Programs that were written to test something else, looked at in every way that the page allows.

import { expect, test } from 'vitest';
import { addressOf } from '../../src/engine/layout/layout';
import { plainText } from '../../src/pictures/phrase';
import { casesOf, SUITES, sampleOf } from '../conformance/cases';
import { MATRIX, OPENED, open, picturesOf, said } from './support';

// SWEEP=all takes every scene of every program, which needs about ten minutes.
const MOST_SCENES = process.env.SWEEP === 'all' ? Infinity : 12;
const MOST_CHIPS = 6;
const DEEPEST_ROW = 3;

/** The scene of a focus, and those of every chip that can be reached from it. */
function* scenesFrom(notebook, line, path) {
  const depth = path.length;
  const first = notebook.look({ line, path: depth > 0 ? [...path, OPENED] : [] });
  const chips = first?.rows[depth]?.chips ?? [];
  if (first && chips.length === 0) yield first;
  for (const [index, { label, canOpen }] of [...chips.entries()].slice(-MOST_CHIPS)) {
    const deeper = [...path, { label, index }];
    yield notebook.look({ line, path: deeper, memory: index === chips.length - 1 || undefined });
    if (canOpen && depth < DEEPEST_ROW) yield* scenesFrom(notebook, line, deeper);
  }
}

const NONSENSE = /undefined|\[object|NaN (bytes|elements)|·NaN|= NaN|was dropped/;

async function faultsOf(notebook, scene) {
  const faults = [];
  const check = (isRight, text) => isRight || faults.push(text);
  const explanation = said(scene.explanation);
  check(!NONSENSE.test(explanation), explanation);
  const pictures = [...picturesOf(scene), ...(scene.memory ? [scene.memory.picture] : [])];
  check(new Set(pictures.map(({ key }) => key)).size === pictures.length, 'two pictures have one key');
  for (const picture of pictures) {
    const { label, grid, axes, tile } = picture;
    check(tile !== undefined, `${label} has no tile`);
    check(new Set(axes.map(({ colour }) => colour)).size === grid.length, `${label} has axes of one colour`);
    if (!tile || grid.includes(0)) continue;
    const cell = grid.map((length) => length - 1);
    const sentences = (await notebook.probe(picture, cell, pictures)).sentences.map(plainText);
    check(!NONSENSE.test(sentences.join()), sentences.join(' '));
    if (picture.lanes || grid.join() !== picture.layout.shape.join()) continue;
    const address = addressOf(picture.layout, cell);
    check(sentences.at(-1).endsWith(` ${address}.`), `${label} ends at ${address}: ${sentences.at(-1)}`);
  }
  const [, shape, lengths] = /Its shape is \((.*?)\): (.*?)\.(?: |$)/.exec(explanation) ?? [];
  const explained = lengths?.split('; ').flatMap((part) => /^[\d, ]*/.exec(part)[0].match(/\d+/g));
  check(explained?.join() === shape?.match(/\d+/g)?.join(), explanation);
  return faults;
}

/** From the last line up, since a program's first lines mostly set it up. */
function* everyScene(notebook, code) {
  const drawn = new Set();
  for (let line = code.split('\n').length; line >= 1; line--) {
    const lines = notebook.look({ line })?.lines.join();
    if (drawn.has(lines)) continue;
    drawn.add(lines);
    yield* scenesFrom(notebook, line, []);
  }
}

test.each(sampleOf(casesOf(...SUITES), 80))('$suite $id', async ({ code }) => {
  const notebook = await open(code);
  expect(notebook.events.at(-1).kind).toBe('finished');
  expect(notebook.output?.remarks.join() ?? '').not.toContain('could not be drawn');
  let seen = 0;
  for (const scene of everyScene(notebook, code)) {
    expect(await faultsOf(notebook, scene), `line ${scene.lines[0]} of\n${code}`).toEqual([]);
    await notebook.service.glides('cell 1');
    if (++seen === MOST_SCENES) break;
  }
});

test('the sweep reaches every chip, and the rows that open', async () => {
  const code = 'def f(a):\n    return a.T\nf(np.ones(2))';
  const chosenChips = [...everyScene(await open(code), code)].map(({ rows }) =>
    rows.map(({ chips, selected }) => chips[selected].label).join(' / '),
  );
  expect(chosenChips).toEqual(expect.arrayContaining(['np.ones(2)', 'f(np.ones(2)) / return a.T / .T']));
});

test.each([
  ['a word that leaked', ({ explanation }) => explanation.push(['It is undefined.'])],
  ['a shape that is not explained', ({ explanation }) => explanation.push(['Its shape is (4, 3): 4 from :.'])],
  ['two pictures with one key', (_, view) => Object.assign(view, { key: 'x' })],
  ['two axes of one colour', (_, view) => Object.assign(view, { axes: [view.axes[0], view.axes[0]] })],
  ['a wrong address', (_, view) => Object.assign(view, { layout: { ...view.layout, offset: 1 } })],
])('the sweep notices %s', async (_, spoil) => {
  const notebook = await open(`${MATRIX}v = x.T`);
  expect(await faultsOf(notebook, notebook.scene)).toEqual([]);
  spoil(notebook.scene, picturesOf(notebook.scene).at(-1));
  expect(await faultsOf(notebook, notebook.scene)).toHaveLength(1);
});
