import { describe, expect, test } from 'vitest';
import { findEntry } from '../../src/learning/content';
import { ENTRY_SEED, notebookOf, readEntries, readEntry } from '../../src/learning/entry';
import { EXAMPLES } from '../../src/learning/examples';
import { LESSONS } from '../../src/learning/lessons';
import { predictionsIn, readPrediction } from '../../src/learning/prediction';
import { PUZZLES } from '../../src/learning/puzzles';
import welcome from '../../src/notebook/welcome.py?raw';
import { run } from '../../src/runtime/run';
import { TABS } from '../../src/ui/learn/tabs';

const codeOf = (cells) => cells.flatMap(({ kind, text }) => (kind === 'code' ? text : [])).join('\n');
const spansIn = (markdown) => Array.from(markdown.matchAll(/`([^`]+)`/g), ([, code]) => code);

/** A shape, a tensor of any library and a list all become lists of floats, as text so that NaN equals NaN. */
const PLAIN = `
from math import nan
def plain(value):
    value = value.tolist() if hasattr(value, 'tolist') else value
    return repr(float(value)) if isinstance(value, (int, float)) else [plain(part) for part in value]
`;

/** Which choices the code bears out. The question's last code span is what is asked, and a choice's first its claim. */
async function truthOf({ question, choices }, cells) {
  const asked = spansIn(question).at(-1);
  const claims = choices.map(({ text }) => spansIn(text)[0]);
  const checks = claims.map((claim) =>
    claim.endsWith('Error') ? 'print(False)' : `print(plain((${asked})) == plain((${claim})))`,
  );
  const { stdout, error } = await run([codeOf(cells), PLAIN, ...checks].join('\n'), { seed: ENTRY_SEED, trace: false });
  if (error) return claims.map((claim) => claim === error.type);
  return stdout
    .trim()
    .split('\n')
    .slice(-claims.length)
    .map((line) => line === 'True');
}

test('the truth of a choice comes from the code, whatever is ticked', async () => {
  const prediction = readPrediction('**Predict:** `x[1:]`?\n- [x] `[0, 1]`\n- [ ] `[1, 2]`\n- [ ] A `TypeError`');
  const truthAfter = (text) => truthOf(prediction, [{ kind: 'code', text }]);
  expect(await truthAfter('x = np.arange(3)')).toEqual([false, true, false]);
  expect(await truthAfter('x = 3')).toEqual([false, false, true]);
});

describe.each(LESSONS)('the lesson $id', (lesson) => {
  const { cells } = notebookOf(lesson);

  test('runs to its last line, with only the hints and the error that it names', async () => {
    const code = codeOf(cells);
    const { error, hints } = await run(code, { seed: ENTRY_SEED });
    const meant = lesson.facts.get('error');
    expect(error).toEqual(meant ? expect.objectContaining({ type: meant, line: code.split('\n').length }) : null);
    expect(hints.map(({ name }) => name).join(', ')).toBe(lesson.facts.get('hint') ?? '');
  });

  test('ticks the choices that its code bears out, and says why for each', async () => {
    expect(predictionsIn(cells).length).toBeGreaterThanOrEqual(2);
    for (const [place, cell] of cells.entries()) {
      for (const prediction of predictionsIn([cell])) {
        const ticks = prediction.choices.map(({ isRight }) => isRight);
        expect(cells[place + 1].kind).toBe('code');
        expect(ticks.filter(Boolean)).toHaveLength(1);
        expect(ticks, prediction.question).toEqual(await truthOf(prediction, cells.slice(0, place + 2)));
        expect(prediction.choices.filter(({ why }) => !why)).toEqual([]);
      }
    }
  });
});

test('each lesson leads to the next, and no two questions share an answer', () => {
  for (const [place, { id }] of LESSONS.slice(1).entries())
    expect(notebookOf(LESSONS[place]).cells.at(-1).text).toContain(`(#lesson=${id})`);
  const keys = LESSONS.flatMap((lesson) => predictionsIn(notebookOf(lesson).cells)).map(({ key }) => key);
  expect(new Set(keys).size).toBe(keys.length);
});

test('every link in the content leads somewhere, and to one place', () => {
  const entries = [...LESSONS, ...PUZZLES, ...EXAMPLES];
  const places = [...entries.map(({ kind, id }) => `${kind}=${id}`), ...TABS.map(({ id }) => `learn=${id}`)];
  const texts = [welcome, ...entries.map(({ text }) => text)].join('\n');
  const links = Array.from(texts.matchAll(/\]\(#(?!reference=)([^)]*)\)/g), ([, place]) => place);
  expect(links).toContain('lesson=slices');
  expect(links.filter((link) => !places.includes(link))).toEqual([]);
  expect(new Set(places).size).toBe(places.length);
});

describe('a data file', () => {
  const OPENING = '# %% [markdown]\n# # Title\n# One\n# paragraph.\n#\n# Another.\n';

  test('gives its id, title, summary and facts, and opens without the facts', () => {
    const source = `# tags: a, b c\n# level: easy\n\n${OPENING}\n# %% memory=false\nx\n\n# %%\ny\n`;
    const entry = readEntry('lesson', 'content/lessons/03-two-words.py', source.replaceAll('\n', '\r\n'));
    expect(entry).toMatchObject({ id: 'two-words', title: 'Title', summary: 'One paragraph.', tags: ['a', 'b c'] });
    expect(entry.facts.get('level')).toBe('easy');
    expect(notebookOf(entry).cells.map(({ kind, focus }) => [kind, focus])).toEqual([
      ['markdown', {}],
      ['code', { memory: false }],
      ['code', {}],
    ]);
  });

  test('takes its place by its number', () => {
    const entries = readEntries('lesson', { '10-a.py': OPENING, '9-b.py': OPENING });
    expect(entries.map(({ id }) => id)).toEqual(['b', 'a']);
  });

  test('is refused by name if it is faulty, and a link to none is refused too', async () => {
    expect(() => readEntry('lesson', 'My Lesson.py', OPENING)).toThrow('My Lesson.py must be named');
    expect(() => readEntry('lesson', 'bare.py', 'x = 1')).toThrow('bare.py must start with a heading');
    await expect(findEntry('lesson', 'nothing')).rejects.toThrow('no lesson “nothing”');
    expect((await findEntry('lesson', 'slices).')).id).toBe('slices');
  });
});

describe('a prediction', () => {
  test('is split into what comes before, the question, the choices and what comes after', () => {
    const text = [
      '## Heading',
      '**Predict:** what is printed?',
      '```\nprint(a -- b)\n```',
      '* [ ] `a -- b` -- It is\n  evaluated.\n* [X] 3 — Two signs — they cancel.\n* [ ] 4',
      'So it goes.',
    ].join('\n\n');
    expect(readPrediction(text)).toMatchObject({
      before: '## Heading',
      question: '**Predict:** what is printed?\n\n```\nprint(a -- b)\n```',
      choices: [
        { text: '`a -- b`', why: 'It is\nevaluated.', isRight: false },
        { text: '3', why: 'Two signs — they cancel.', isRight: true },
        { text: '4', why: '', isRight: false },
      ],
      after: 'So it goes.',
    });
  });

  test.each([
    ['no blank line above its choices', '**Predict:** which?\n- [ ] a\n- [x] b'],
    ['blank lines between its choices', '**Predict:** which?\n\n- [ ] a\n\n- [x] b\n'],
    ['no blank line above it', 'Look at x.\n**Predict:** which?\n- [ ] a\n- [x] b'],
    ['its colon outside the bold', '**Predict**: which?\n- [ ] a\n- [x] b'],
    ['an en dash before a reason', '**Predict:** which?\n- [ ] a – no\n- [x] b – yes'],
    ['the line ends of Windows', '**Predict:** which?\r\n\r\n- [ ] a\r\n- [x] b'],
  ])('may have %s', (_, text) => {
    expect(readPrediction(text).choices).toMatchObject([
      { text: 'a', isRight: false },
      { text: 'b', isRight: true },
    ]);
  });

  test('takes a hyphen after code for a dash, and any other for a minus', () => {
    const { choices } = readPrediction('**Predict:** which?\n- [x] `(6,)` - it flattens\n- [ ] n - m\n- [ ] `n` - 1');
    expect(choices.map(({ text }) => text)).toEqual(['`(6,)`', 'n - m', '`n` - 1']);
  });

  test('needs no choices, and is not one inside a block of code', () => {
    expect(readPrediction('**Predict:** which?\n\nThis one.')).toMatchObject({ choices: [], after: 'This one.' });
    expect(readPrediction('```\n**Predict:** which?\n- [x] b\n```')).toBeUndefined();
  });

  test('keeps its key when only its reasons change', () => {
    const [key, reworded, other] = ['a — one', 'a — two', 'b — one'].map(
      (choice) => readPrediction(`**Predict:** which?\n- [x] ${choice}`).key,
    );
    expect([reworded === key, other === key]).toEqual([true, false]);
  });
});
