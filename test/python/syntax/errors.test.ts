import { expect, test } from 'vitest';
import { textOf } from '../../../src/python/syntax/source';
import { readJsonLines } from '../../conformance/cases';
import { errorOf } from './support';

type Row = { code: string; type: string; message: string; line: number };

// Each row is the exception that `compile` raised in CPython 3.12.
const ROWS = readJsonLines<Row>(new URL('./errors.jsonl', import.meta.url));

test.each(ROWS)('refuses $code as CPython does', ({ code, ...expected }) => {
  const error = errorOf(code);
  expect({ type: error?.type, message: error?.message, line: error?.span.line }).toEqual(expected);
});

test.each([
  ['x = f(a, [1, 2\ny = 3', '['],
  ['x = a[0]]', ']'],
  ['f(a, b.c d[0], e)', 'b.c d[0]'],
  ['x.sum() = 1', 'x.sum()'],
  ['if x = 1: pass', 'x = 1'],
  ['print "a", b', 'print "a", b'],
  ['x = "😀" + “a”', '“'],
  ['x = "abc\ny = 1', '"abc'],
  ['f(a=1, b + 1)', 'b + 1'],
  ['f(a=1, a=2)', 'a=2'],
  ['x = 1\n   y = 2', '   '],
  ['def f():\n  if x:\nreturn', 'return'],
  ['x = 1 +* 2', '*'],
  ['x = 1\ny = "\0"', '\0'],
])('in %j it marks %j', (code, marked) => {
  const error = errorOf(code);
  expect(error && textOf(error.span)).toBe(marked);
});

test('a lambda cannot take the colon of a format specifier', () => {
  expect(errorOf('f"{lambda x:{x}}"')?.message).toMatch(/^f-string: /);
});
