import { describe, expect, test } from 'vitest';
import template from '../../content/puzzle-template.py?raw';
import { LIBRARIES } from '../../src/learning/libraries';
import { puzzleDefinedBy, withWork, workIn } from '../../src/learning/puzzle-work';
import { PUZZLES } from '../../src/learning/puzzles';
import { changeCell, insertCell, newCell, newNotebook, titleOf, withTitle } from '../../src/notebook/document';
import { parsePercent } from '../../src/notebook/percent';
import { plainText } from '../../src/pictures/phrase';
import type { PuzzleView } from '../../src/runtime/inspections/puzzle';
import type { Verdict } from '../../src/runtime/inspections/puzzle/verdict';
import { open, ROOM, said, valuesOf } from '../runtime/support';

const definitionIn = (text: string): string => parsePercent(text).at(-2)?.text ?? '';
const definitionOf = (id: string): string => definitionIn(PUZZLES.find((entry) => entry.id === id)?.text ?? '');

/** The cells after the answer are the learner's own. */
async function attempt(definition: string, answer: string, ...others: string[]) {
  const notebook = await open(definition, answer, ...others);
  const ask = (name: 'puzzle' | 'verdict') => notebook.service.inspect(name, 'cell 1', { room: ROOM });
  const [card, verdict] = [(await ask('puzzle')) as PuzzleView, (await ask('verdict')) as Verdict];
  const words = verdict && said([verdict.verdict, ...(verdict.facts ?? []), ...(verdict.notes ?? [])]);
  return { ...notebook, ask, card, verdict, outcome: verdict?.outcome, words };
}

const define = (solution: string, inputs = 'dict(x=rng.integers(99, size=rng.integers(2, 6, size=2)))', rest = '') =>
  `from stridescope import puzzle\npuzzle(lambda rng: ${inputs}, ${solution}, ${rest})`;

describe('our puzzles', () => {
  test('there are thirty, and each group stands together', () => {
    const groups = PUZZLES.map(({ facts }) => facts.get('group'));
    expect(new Set(PUZZLES.map(({ id }) => id)).size).toBe(30);
    expect(groups.filter((group, place) => group !== groups[place - 1])).toEqual([...new Set(groups)]);
    for (const { facts } of PUZZLES) expect(['easy', 'medium', 'hard']).toContain(facts.get('level'));
  });

  test.each(PUZZLES)('$id: the solution passes with no warning, and the pasted target fails', async (entry) => {
    const definition = definitionIn(entry.text);
    const { card, outcome } = await attempt(definition, parsePercent(entry.text).at(-1)?.text ?? '?');
    expect(outcome).toBe('unanswered');
    expect(card.why).toBeDefined();
    expect(plainText(card.hint ?? [card.solution])).not.toContain(card.solution);
    expect(puzzleDefinedBy(definition)).toBe(entry);

    const solved = await attempt(definition, card.solution, `print((${card.solution}).tolist())`);
    expect(solved.words).toMatch(/^Solved/);
    expect(await solved.service.inspect('hints', 'cell 2', { room: ROOM, dismissed: [] })).toEqual({ hints: [] });

    expect(LIBRARIES.get(card.library)).toBe(entry.facts.get('library') ?? 'NumPy');
    const maker = card.library === 'torch' ? 'torch.tensor' : 'np.array';
    const pasted = await attempt(definition, `${maker}(${solved.output.printed.text})`);
    expect(pasted.words).toMatch(card.needsView ? /they are a copy/ : /^It matches the example, but not/);
  });

  test.each([
    ['mirror', 'np.fliplr(x)'],
    ['standing-column', 'x[:, j:j + 1]'],
    ['deal', "cards.reshape(n, -1, order='F')"],
    ['zipper', 'np.column_stack([a, b]).reshape(-1)'],
    ['filmstrip', 'np.hstack(frames)'],
    ['split-heads', "from einops import rearrange\nrearrange(x, 't (h d) -> h t d', h=n)"],
    ['one-from-each-shelf', 'np.take_along_axis(x, picks[:, None], 1)[:, 0]'],
    ['crossroads', 'x[np.ix_(rows, columns)]'],
    ['league-table', 'table[table[:, -1].argsort()][::-1]'],
    ['combination-lock', 'np.array([np.roll(row, turn) for row, turn in zip(x, turns)])'],
    ['positions', '(real.cumsum(1) - 1) * real'],
    ['fair-average', 'x.cumsum(1)[torch.arange(len(x)), lengths - 1] / lengths'],
  ])('%s is also solved by %s', async (id, answer) => {
    expect((await attempt(definitionOf(id), answer)).words).toMatch(/^Solved/);
  });

  test.each([
    ['peel', 'x[1:3, 1:4]'],
    ['two-stairs-at-a-time', 'x[::2][::-1]'],
    ['newest-first', 'x[:, -n:][:, ::-1]'],
    ['deal', 'cards.reshape(4, 3).T'],
    ['spoiled-rows', 'x[(x > 0).all(1)]'],
    ['fill-the-holes', 'np.fmin(x, spares[:, None])'],
    ['full-stop', 'np.where((tokens == 9).cumsum(1) > (tokens == 9), 0, tokens)'],
    ['fair-average', '(x * (x != 99)).sum(1) / lengths'],
    ['combination-lock', 'np.take_along_axis(x, np.arange(x.shape[1]) - turns[:, None], 1)'],
    [
      'backwards-but-not-the-padding',
      'torch.where(x < 0, x, x.gather(1, (lengths[:, None] - 1 - torch.arange(x.shape[1])).abs()))',
    ],
  ])('%s catches %s, which fits only the example', async (id, answer) => {
    expect((await attempt(definitionOf(id), answer)).outcome).toBe('close');
  });

  test('the template for teachers is a working puzzle', async () => {
    expect((await attempt(definitionIn(template), 'x[n - 1::-1]')).outcome).toBe('solved');
  });
});

describe('an answer', () => {
  const doubled = define("'2 * x'", undefined, 'example=dict(x=np.arange(6).reshape(2, 3))');

  test.each([
    ['', 'unanswered', 'Type one expression that makes target from x.'],
    ['x[', 'unanswered', 'once it runs'],
    ['target', 'unanswered', 'once it runs'],
    ['target = 2 * x', 'solved', 'Solved'],
    ['y = 2 * x\ny', 'wrong', 'one expression'],
    ['x[:] = 2 * x', 'wrong', 'one expression'],
    ['(2 * x).copy', 'wrong', 'It gives a function.'],
    ['2 * np.arange(6).reshape(2, 3)', 'close', 'It does not use x'],
    ['x\n2 * x', 'wrong', 'one expression'],
    ['2 * x.T', 'wrong', 'yours is (3, 2) and target is (2, 3). yours is target transposed'],
    ['2 * x[:, ::-1]', 'wrong', 'yours is target flipped along axis 1'],
    ['2.0 * x', 'wrong', 'The values are right, but yours is float64 and target is int64.'],
    ['(2 * x).tolist()', 'wrong', 'Its type is list, and that of target is numpy.ndarray.'],
    ['print(2 * x)', 'wrong', 'It gives None, as print does.'],
    ['torch.tensor(2 * x)', 'wrong', 'Its type is torch.Tensor'],
    ['np.broadcast_to(x, (10**5, 2, 3))', 'wrong', 'far larger'],
    ['np.multiply(x, 2, out=x)', 'wrong', 'x has been changed in place'],
    ['2 * x if x.size == 6 else np.multiply(x, 2, out=x)', 'close', 'x has been changed in place'],
    ['2 * x.reshape(2, 3)', 'close', 'It fails with ValueError. cannot reshape'],
    ['2 * x if x.size == 6 else all(iter(lambda: 1, 0))', 'close', 'TimeoutError'],
  ])('%j is %s: %s', async (answer, outcome, words) => {
    const tried = await attempt(doubled, answer);
    expect([tried.outcome, tried.words]).toEqual([outcome, expect.stringContaining(words)]);
  });

  test('sees no variable or function of the notebook, nor what it has hung on a module', async () => {
    const helpers = `${doubled}\ndef twice(x): return 2 * x\nnp.two = 2`;
    expect((await attempt(helpers, 'twice(x)')).words).toContain('can use only x and the libraries');
    expect((await attempt(helpers, 'np.two * x')).words).toContain('AttributeError');
  });

  test('has the cells that differ lit', async () => {
    const { verdict, words } = await attempt(doubled, 'x * x');
    expect(words).toContain('differ in 4 of 6 cells');
    expect(words).not.toContain('gap');
    expect(verdict.illustration?.results.map(({ label, tile }) => [label, [...(tile?.uses ?? [])]])).toEqual([
      ['yours', [0, 1, 0, 1, 1, 1]],
      ['target', [0, 1, 0, 1, 1, 1]],
    ]);
  });

  test('that fits only the example is shown the inputs that it fails on', async () => {
    const { verdict } = await attempt(doubled, '2 * np.arange(x.size).reshape(x.shape)');
    const [[given], [, target]] = [verdict.illustration?.givens ?? [], verdict.illustration?.results ?? []];
    expect(valuesOf(given)).not.toEqual([0, 1, 2, 3, 4, 5]);
    expect(valuesOf(target)).toEqual(valuesOf(given).map((value) => 2 * value));
  });

  test('may round differently, and may be in TensorFlow', async () => {
    const thirds = define("'x / 3'", 'dict(x=tf.constant(rng.random(9), tf.float32))');
    expect((await attempt(thirds, 'x * (1 / 3)')).outcome).toBe('solved');
    expect((await attempt(thirds, 'x * 0.333')).outcome).toBe('wrong');
  });
});

describe('the card', () => {
  const secret = define("'np.fliplr(x)'", undefined, 'example=dict(x=np.arange(6).reshape(2, 3))');

  test('tells where a cell of the target comes from, and nothing else tells the solution', async () => {
    const { card, probe, service, outputOf } = await attempt(secret, 'x');
    const { givens, results } = card.example;
    const pointed = await probe(results[0], [0, 0], givens);
    expect(said(pointed.sentences)).toContain('target[0, 0] = 2 comes from x[0, 2]');
    const { scene, inlays } = outputOf(1);
    const variables = (await service.completions([])).filter(({ kind }) => kind === 'variable');
    expect(JSON.stringify([pointed, scene?.rows, inlays, outputOf(2), service.buffers(), variables])).not.toMatch(
      /flip/,
    );
    expect(service.buffers().flatMap((buffer) => buffer.variables.map(({ name }) => name))).toEqual(['x']);
  });

  test("leaves the solution's masks out of the mask inspector", async () => {
    const { service, scene } = await attempt(define("'np.where(x > 50, x, 0)[x > 9]'"), 'x[x > 20]');
    const { masks } = await service.inspect('mask', 'cell 2', { pictureId: scene.outputId });
    expect(masks.map(({ label }) => label)).toEqual(['x > 20']);
  });

  test('keeps the example as it was when the learner writes to an input', async () => {
    const { card } = await attempt(secret, 'x.fill(0)');
    expect(valuesOf(card.example.results[0])).toEqual([2, 1, 0, 5, 4, 3]);
  });

  test('lends a notebook with no heading no title', () => {
    expect(titleOf(newNotebook([newCell('code', secret)]))).toBe('Untitled');
  });

  test('gives way when the function is not ours', async () => {
    expect((await attempt('import stridescope\ndef puzzle(): pass\npuzzle()', '')).card).toBeNull();
  });
});

test.each([
  [define("'x[9]'"), /the solution fails for x of shape \(\d, \d\): IndexError/],
  [define("'x + y'"), /the solution fails for x .*: NameError: name 'y' is not defined\. It sees only the libraries/],
  ["import stridescope\nstridescope.puzzle(lambda: {}, 'x')", /def inputs\(rng\)/],
  [define("'x['"), /the solution is not valid Python/],
  [define("'y = x'"), /must be one expression/],
  [define('lambda x: x'), /an expression in quotes/],
  [define("'x.tolist()'"), /must give a tensor, not list/],
  [define("'np.negative(x, out=x)'"), /changes the input 'x' in place/],
  [define("'np.linalg.schur(x)'"), /schur/],
  [define("'x[::-1]'", 'dict(x=np.arange(4))'), /a pasted answer would pass/],
  [define("'x'", 'rng.random(3)'), /must be a dict of named inputs/],
  [define("'x'", 'dict(x=[1, 2])'), /the input 'x' must be a tensor or a number, not list/],
  [define("'x'", "{'my x': 1}"), /cannot be the name of a variable/],
  [
    define("'x'", undefined, 'example=dict(y=np.ones(2))'),
    /the example has the inputs \(y\), but inputs\(rng\) gave \(x\)/,
  ],
  [define("'x + 1'", undefined, 'view=True'), /the solution gives a copy/],
  ["import stridescope\nstridescope.puzzle(dict(x=1), 'x')", /inputs must be a function/],
])('a badly written puzzle says what is wrong, at its own call: %#', async (definition, message) => {
  const { error } = (await open(definition)).output;
  expect(error.message).toMatch(message);
  expect(error.places.map(({ cellId, line }) => [cellId, line])).toEqual([['cell 1', 2]]);
});

test("the learner's cells come back, and any other change is left to the ordinary save", () => {
  const [entry] = PUZZLES;
  const fresh = withWork(entry, undefined);
  const [heading, , answer] = fresh.cells;
  expect(workIn(fresh, entry)).toBe('');
  const worked = insertCell(changeCell(fresh, answer.id, { text: 'x[1:]' }), 3, newCell('markdown', 'Nearly.'));
  const again = withWork(entry, workIn(insertCell(worked, 4, newCell()), entry));
  expect(again.cells.map(({ kind, text }) => [kind, text])).toEqual(worked.cells.map(({ kind, text }) => [kind, text]));
  expect(workIn(changeCell(worked, heading.id, { text: 'Mine' }), entry)).toBeUndefined();
  expect(workIn(withTitle(worked, 'Mine'), entry)).toBeUndefined();
});
