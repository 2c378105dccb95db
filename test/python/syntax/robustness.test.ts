import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { KEYWORDS, OPERATORS } from '../../../src/python/syntax/tokens';
import { casesOf } from '../../conformance/cases';
import { errorOf } from './support';

const RUNS = { seed: 312, numRuns: Number(process.env.FUZZ_RUNS ?? 1500) };
const programs = casesOf('python-language', 'numpy-indexing').map(({ code }) => code);
const piece = fc.constantFrom<string>(
  ...KEYWORDS,
  ...OPERATORS,
  ...['x', 'match', 'case', 'type', 'print', '1', '0x', '1.e', '"', "'", '"""', 'f"', "rf'", 'b"', '\\N{', '\\u'],
  ...[' ', '\t', '\f', '\n', '\r\n', '\r', '\n  ', '\\', '\\\n', '#', '“', '😀', '\ud800', '\0'],
);

function expectTreeOrParseError(text: string): void {
  const span = errorOf(text)?.span;
  if (!span) return;
  expect(0 <= span.start && span.start <= span.end && span.end <= text.length).toBe(true);
  expect(span.line).toBe(text.slice(0, span.start).split(/\r\n?|\n/).length);
}

describe('the outcome is a tree, or a ParseError whose span lies in the text', () => {
  test('for any text', () => {
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: 'binary-ascii' }), fc.string());
    fc.assert(fc.property(text, expectTreeOrParseError), RUNS);
  });

  test('for a soup of tokens', () => {
    const soup = fc.tuple(fc.array(piece, { maxLength: 12 }), fc.constantFrom('', ' '));
    fc.assert(
      fc.property(soup, ([pieces, gap]) => expectTreeOrParseError(pieces.join(gap))),
      RUNS,
    );
  });

  test('for a damaged program', () => {
    fc.assert(
      fc.property(fc.constantFrom(...programs), fc.nat(), fc.nat(6), piece, (program, place, cut, inserted) => {
        const start = place % program.length;
        expectTreeOrParseError(program.slice(0, start) + inserted + program.slice(start + cut));
        expectTreeOrParseError(program.slice(0, start));
      }),
      RUNS,
    );
  });
});

describe('deep input', () => {
  test.each(['()', '[]', '{}'])('%s nests 200 deep and no deeper', ([opener, closer]) => {
    const nested = (depth: number): string => `${opener.repeat(depth)}x${closer.repeat(depth)}`;
    expect(errorOf(nested(200))).toBeUndefined();
    expect(errorOf(nested(201))?.message).toBe('too many nested parentheses');
  });

  test.each(['f(', 'x[', '(a, ', 'f(k=', '[a for a in '])('a mistake under 199 of %j is reported', (opener) => {
    const closer = opener.includes('(') ? ')' : ']';
    expect(errorOf(`${opener.repeat(199)}$${closer.repeat(199)}`)?.message).toBe('invalid syntax');
  });

  test('generator arguments nest without being read twice at each level', () => {
    expect(errorOf(`${'f(a for a in '.repeat(100)}b${')'.repeat(100)}`)).toBeUndefined();
  });

  test.each(['-', 'not ', 'lambda: ', 'a if b else ', 'a ** ', 'a + ', 'a.'])('a chain of %j', (link) => {
    expect(errorOf(`${link.repeat(200)}x`)).toBeUndefined();
    expect(errorOf(`${link.repeat(50_000)}x`)?.message).toBe('Python source too complex to parse');
  });

  test('blocks nest 99 deep and no deeper', () => {
    const nested = (depth: number): string =>
      `${Array.from({ length: depth }, (_, level) => `${' '.repeat(level)}if a:\n`).join('')}${' '.repeat(depth)}b`;
    expect(errorOf(nested(99))).toBeUndefined();
    expect(errorOf(nested(100))?.message).toBe('too many levels of indentation');
  });

  test('length alone is no limit', () => {
    expect(errorOf(`f(${'0, '.repeat(200_000)})`)).toBeUndefined();
  });

  test('a decimal integer has at most 4300 digits', () => {
    expect(errorOf('1'.repeat(4300))).toBeUndefined();
    expect(errorOf('1'.repeat(4301))?.message).toMatch(/^Exceeds the limit \(4300 digits\)/);
  });
});
