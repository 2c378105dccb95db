// Thousands of cases rest on this comparison, so it has to be able to fail.
import { expect, test } from 'vitest';
import { expectAgreement } from './agreement';

const RECORDED = { stdout: '[0.5 12. 7]\n', error: { type: 'ValueError', message: 'too long\nBy 2.', line: 3 } };
const compare = (changes, approx) => () => expectAgreement({ ...RECORDED, ...changes }, { ...RECORDED, approx });

test.each([
  ['another float', { stdout: '[0.501 12. 7]\n' }],
  ['another sign', { stdout: '[-0.5 12. 7]\n' }],
  ['NaN', { stdout: '[nan 12. 7]\n' }],
  ['another integer', { stdout: '[0.5 12. 8]\n' }],
  ['an integer for a float', { stdout: '[0.5 12 7]\n' }],
  ['no error', { error: null }],
  ['another type of error', { error: { ...RECORDED.error, type: 'TypeError' } }],
  ['another message', { error: { ...RECORDED.error, message: 'too short\nBy 2.' } }],
  ['another line', { error: { ...RECORDED.error, line: 4 } }],
])('%s does not agree, even approximately', (_, changes) => {
  expect(compare(changes, true)).toThrow();
});

test('last digits may differ only in an approximate case', () => {
  const changes = { stdout: '[0.5000001 11.999999  7]\n' };
  expect(compare(changes, true)).not.toThrow();
  expect(compare(changes, false)).toThrow();
});
