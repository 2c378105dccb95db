import { expect, test } from 'vitest';
import { textOf } from '../../../src/python/syntax/source';
import { readJsonLines } from '../../conformance/cases';
import { treeOf } from './support';

/** Spells a tree as trees.jsonl does, leaving out what CPython's `ast` has no counterpart for. */
function recorded(node: unknown): unknown {
  return JSON.parse(
    JSON.stringify(node, (key, value) => {
      if (['nameSpan', 'annotation', 'imaginary', 'feature'].includes(key)) return undefined;
      if (key === 'span') return `${value.start}-${value.end}@${value.line}`;
      if (key === 'name' && typeof value === 'object') return value.name;
      if (typeof value === 'bigint') return `${value}n`;
      return value === Number.POSITIVE_INFINITY ? 'Infinity' : value;
    }),
  );
}

// Each tree is what `ast.parse` of CPython 3.12 gave, with our names for its nodes and fields.
const ROWS = readJsonLines<{ code: string; tree: unknown }>(new URL('./trees.jsonl', import.meta.url));

test.each(ROWS)('parses $code as CPython does', (row) => {
  expect(recorded(treeOf(row.code))).toEqual(row.tree);
});

test.each([
  ['1j', 'A complex number'],
  ['"\\N{BULLET}"', 'A \\N{...} escape'],
  ['f"{a:\\N{BULLET}>3}"', 'A \\N{...} escape'],
  ['await a.b()', 'await'],
  ['[a async for a in b]', 'An async comprehension'],
])('%s is an unsupported expression', (code, feature) => {
  expect(treeOf(code)).toMatchObject([
    { value: { kind: 'unsupported', feature, span: { start: 0, end: code.length } } },
  ]);
});

test.each([
  ['async def f():\n  await g()', 'async def'],
  ['try: pass\nexcept* E: pass', 'An except* clause'],
  ['type A = int', 'A type statement'],
])('%j is an unsupported statement, and the next one is still read', (code, feature) => {
  expect(treeOf(`${code}\npass`)).toMatchObject([{ kind: 'unsupportedStatement', feature }, { kind: 'pass' }]);
});

test('a byte order mark is skipped, but counted in offsets', () => {
  expect(treeOf('\ufeffx')).toMatchObject([{ value: { name: 'x', span: { start: 1, end: 2 } } }]);
});

test('an attribute knows where its name is', () => {
  const [statement] = treeOf('(a + b) . shape');
  const value = statement.kind === 'expression' ? statement.value : undefined;
  expect(value?.kind === 'attribute' && textOf(value.nameSpan)).toBe('shape');
});

test('nonlocal may name what an unsupported statement binds', () => {
  expect(treeOf('def f():\n  async def g(): pass\n  def h(): nonlocal g')).toHaveLength(1);
});
