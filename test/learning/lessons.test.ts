import { describe, expect, test } from 'vitest';
import { ENTRY_SEED, notebookOf } from '../../src/learning/entry';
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
