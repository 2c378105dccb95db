import { expect, test } from 'vitest';
import { run } from '../../src/runtime/run';
import { casesOf, hashOf, SUITES, sampleOf } from '../conformance/cases';
import { integersFrom } from '../random';

const RUNS = Number(process.env.FUZZ_RUNS ?? 200);
const WORD = /[A-Za-z_]\w*|\d+(\.\d+)?|[-+*/%@<>&|^~]+/g;
const ODD_VALUES = [
  '0',
  '-1',
  '1.5',
  'None',
  'True',
  '()',
  '[]',
  '[[]]',
  '{}',
  '""',
  '...',
  '10**20',
  'float("nan")',
  'len',
];

const SHORT = casesOf(...SUITES).filter(({ code }) => code.length < 1500);

/** With one word swapped for another. The seed is the program's own, so a new case changes no other's damage. */
function damaged(recorded, round) {
  const below = integersFrom(hashOf(recorded) + round);
  const anyOf = (choices) => choices[below(choices.length)];
  const words = [...recorded.code.matchAll(WORD)];
  const { 0: word, index } = anyOf(words);
  const other = below(2) === 0 ? anyOf(words)[0] : anyOf(ODD_VALUES);
  return recorded.code.slice(0, index) + other + recorded.code.slice(index + word.length);
}

test('a damaged program never fails inside Stridescope', { timeout: 1000 * RUNS }, async () => {
  const programs = sampleOf(SHORT, RUNS);
  const faults = [];
  const endings = new Set();
  for (let count = 0; count < RUNS; count++) {
    const text = damaged(programs[count % programs.length], Math.floor(count / programs.length));
    const { error } = await run(text, { timeoutSeconds: 0.5, seed: 1 });
    endings.add(error?.type);
    if (error?.type === 'InternalError') faults.push(`${error.message} in ${text.split('\n')[error.line - 1]}`);
  }
  expect(faults).toEqual([]);
  expect([...endings]).toEqual(expect.arrayContaining([undefined, 'SyntaxError', 'TypeError']));
});

test.each([
  ['sum', (count: number) => `x = 1${' + 1'.repeat(count)}`],
  ['chain of calls', (count: number) => `x = "a"${'.upper()'.repeat(count)}`],
  ['nest of lambdas', (count: number) => `x = ${'lambda: '.repeat(count)}1`],
  ['ladder of elif', (count: number) => `if 0: pass\n${'elif 0: pass\n'.repeat(count)}`],
])('a very long %s runs, or ends in an error that Python has', async (_, write) => {
  for (let count = 250; count < 10_000; count = Math.round(count * 1.5)) {
    expect([undefined, 'RecursionError', 'SyntaxError']).toContain((await run(write(count))).error?.type);
  }
});
