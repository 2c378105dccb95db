import { expect, test } from 'vitest';
import { readPrediction } from '../../src/learning/prediction';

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
