import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cleanPaste } from '../../src/notebook/paste/clean-paste';
import { casesOf } from '../conformance/cases';
import { errorOf } from '../python/syntax/support';

type Row = [name: string, pasted: string, cleaned: string];

function expectCleaned(_name: string, pasted: string, cleaned: string): void {
  const { text, changes } = cleanPaste(pasted);
  expect(text).toBe(cleaned);
  expect(changes).not.toEqual([]);
}

describe('Python transcripts', () => {
  test.each<Row>([
    ['output', '>>> x = np.arange(3)\n>>> x\narray([0, 1, 2])\n>>> ', 'x = np.arange(3)\nx'],
    ['a final line break', '>>> x\n1\n', 'x\n'],
    ['Windows line breaks', '>>> x = 1\r\n>>> x\r\n1', 'x = 1\nx'],
    ['a block', '>>> for i in x:\n...     print(i)\n...\n0\n1\n>>> i', 'for i in x:\n    print(i)\ni'],
    ['a block without dots', '>>> if a:\n    b\nelse:\n    c\n\n>>> d', 'if a:\n    b\nelse:\n    c\nd'],
    ['a block aligned under its prompt', '>>> if a:\n        b\n    else:\n        c\n1', 'if a:\n    b\nelse:\n    c'],
    ['a block with a prompt on each line', '>>> def f():\n>>>     return 1', 'def f():\n    return 1'],
    ['brackets without dots', '>>> f([1,\n       2])\n3', 'f([1,\n   2])'],
    ['a string over several lines', '>>> s = """a\n... >>> “b”\n... """\n>>> s', 's = """a\n>>> “b”\n"""\ns'],
    ['output with blank lines', '>>> x\narray([[[0]],\n\n       [[1]]])\n>>> y', 'x\ny'],
    ['output with dots', '>>> x\n[[0]\n ...\n [9]]\n>>> y', 'x\ny'],
    ['output that reads as code', '>>> print(f"{x = }")\nx = 1', 'print(f"{x = }")'],
    ['a traceback', '>>> x[9]\nTraceback (most recent call last):\n  ...\nIndexError: no\n>>> y', 'x[9]\ny'],
    ['code before the first prompt', 'import numpy as np\n>>> np.e\n2.7', 'import numpy as np\nnp.e'],
    ['code between prompts', '>>> a\n1\n\nb = 2\n\n>>> b', 'a\nb = 2\nb'],
    ['a typing mistake', '>>> x = = 1\n>>> y', 'x = = 1\ny'],
    ['non-breaking spaces after prompts', '>>>\u00a0if a:\n...\u00a0\u00a0\u00a0b', 'if a:\n  b'],
    [
      'a reference page',
      "    out = f(a)\n\n    Examples\n    --------\n    >>> f(1)\n    2\n\n    It's the same for a list:\n\n    >>> f([1])\n    [2]",
      "# out = f(a)\n# Examples\n# --------\nf(1)\n# It's the same for a list:\nf([1])",
    ],
  ])('%s', expectCleaned);
});

describe('IPython transcripts', () => {
  test.each<Row>([
    ['prompts that Python would take for annotations', 'In [1]: x = 2\n\nIn [2]: x\nOut[2]: 2', 'x = 2\nx'],
    [
      'a block',
      'In [9]: def f():\n   ...:     return 1\n   ...:\n\nIn [10]: f()\nOut[10]:\n1',
      'def f():\n    return 1\nf()',
    ],
    [
      'a traceback',
      'In [1]: x[9]\n-------\nIndexError   Traceback\n----> 1 x[9]\n\nIndexError: no\n\nIn [2]: y',
      'x[9]\ny',
    ],
    ['a timing', 'In [1]: %timeit x.sum()\n2 µs ± 1 ns per loop', 'x.sum()'],
    ['Jupyter cells', 'In [1]:\nx = 1\nx\nOut[1]:\n1\nIn [ ]:\ny', 'x = 1\nx\ny'],
  ])('%s', expectCleaned);
});

describe('indentation', () => {
  test.each<Row>([
    ['a margin', '    if a:\n        b\n\n    c\n', 'if a:\n    b\n\nc\n'],
    ['a margin of tabs', '\tif a:\n\t\tb', 'if a:\n\tb'],
    ['a first line that lost it', 'a = 1\n        b = f(1,\n              2)', 'a = 1\nb = f(1,\n      2)'],
    ['a header that lost it', 'def f():\n        a\n    def g():\n        b', 'def f():\n    a\ndef g():\n    b'],
    ['a comment at the edge', '    a\n# b\n    c', 'a\n# b\nc'],
    ['a string, which keeps its own', '    s = """a\n    b"""\n    t', 's = """a\n    b"""\nt'],
    ['a mistake further down', '    a = 1\n    b = = 2', 'a = 1\nb = = 2'],
  ])('%s', expectCleaned);
});

describe('magics', () => {
  test.each<Row>([
    ['settings and installs', '%matplotlib inline\n!pip install x\ny', '# %matplotlib inline\n# !pip install x\ny'],
    ['one on its own', '!pip install x', '# !pip install x'],
    ['a continued command', '!pip install a \\\n  b\nx', '# !pip install a \\\n  # b\nx'],
    ['the only line of a block', 'if a:\n    !ls\nb', 'if a:\n    pass  # !ls\nb'],
    ['timings', '%timeit -n 10 -r3 -x\n%time y = f()', '-x\ny = f()'],
    ['a cell magic', '%%time\nx = 1', '# %%time\nx = 1'],
    ['a cell of another language', '%%bash\necho a', '# %%bash\n# echo a'],
    ['help', 'x = 1\nnp.take?', 'x = 1\n# np.take?'],
    ['a remainder in brackets', '%cd a\nx = (a\n%b)', '# %cd a\nx = (a\n%b)'],
    ['a docstring', '%cd a\n"""\n%b\n>>> c\n```\n"""', '# %cd a\n"""\n%b\n>>> c\n```\n"""'],
  ])('%s', expectCleaned);
});

describe('Markdown', () => {
  test.each<Row>([
    ['one block', '```python\nx = 1\n```', 'x = 1'],
    ['a block with no language', '```\nx[0]\n```\n', 'x[0]\n'],
    ['only the closing fence', 'x = 1\n```', 'x = 1'],
    ['a transcript in a block', '```pycon\n>>> x\n1\n```', 'x'],
    [
      'prose and output between blocks',
      "Here's how:\n\n```py\nprint(x)\n```\nIt prints\n```\ntensor([1.])\n```\n```sh\nls\n```",
      "# Here's how:\n\nprint(x)\n\n# It prints\n\n# tensor([1.])\n\n# ls",
    ],
  ])('%s', expectCleaned);
});

describe('characters', () => {
  test.each<Row>([
    ['curly quotes', 'f(“a”, ‘b’, ”c”)', `f("a", 'b', "c")`],
    ['a mixed pair', 'f(“a")\ng("b”)', 'f("a")\ng("b")'],
    ['triple quotes', '“””a\nb“””', '"""a\nb"""'],
    ['an apostrophe inside', 'x = ‘it’s’', "x = 'it’s'"],
    ['straight quotes inside', 'x = “say "a"”', `x = 'say "a"'`],
    ['spaces', 'if a:\n\u00a0\u00a0b\u200b =\u20091', 'if a:\n  b = 1'],
    ['minus and ellipsis', 'x[…, −1] – 2', 'x[..., -1] - 2'],
    ['strings and comments', 'x = −1, "−“…”\u00a0"  # − “a”', 'x = -1, "−“…”\u00a0"  # − “a”'],
    ['a string within an f-string', 'x = −1, f"{d["−"]}"', 'x = -1, f"{d["−"]}"'],
  ])('%s', expectCleaned);
});

test('each kind of change is named once', () => {
  expect(cleanPaste('```\n>>> f(“a”)\n1\n>>> f(“b”, −1)\n```').changes).toEqual([
    'removed Markdown fences',
    'removed >>> prompts and their output',
    'straightened curly quotes',
    'replaced dashes with minus signs',
  ]);
});

test.each([
  '',
  '...',
  'x = 1\r\ny = "“a”"  # −\r\n',
  'def f():\n    """\n    >>> f()\n    1\n    """',
  'def f(:\n    """\n    >>> f()\n    1\n    """',
  ', axis=1)',
  ' + b',
  '%n',
  '!= 3',
  '    return x',
  'it’s a “mask” – of sorts',
  'def f():\n    a\n   b',
  'for i in x:\n    a\n    b c',
])('%j is left alone', (text) => {
  expect(cleanPaste(text)).toEqual({ text, changes: [] });
});

test('a program comes back from being indented or typed at a prompt', () => {
  const programs = casesOf('python-language')
    .map(({ code }) => code)
    .filter((code) => !errorOf(code) && !/"""|'''|\n\n/.test(code));
  expect(programs.length).toBeGreaterThan(30);
  for (const program of programs) {
    expect(cleanPaste(program.replace(/^(?=.)/gm, '    ')).text).toBe(program);
    expect(cleanPaste(program.replace(/^(?=\S)/gm, '>>> ').replace(/^(?= )/gm, '... ')).text).toBe(program);
  }
});

test('any text is either untouched, or changed with a notice', () => {
  const piece = fc.constantFrom(
    ...['>>> ', '... ', 'In [1]: ', '   ...: ', 'Out[1]: ', '```', '%time ', '%cd', '!ls', 'if a:', 'x', 'It is', '#'],
    ...['\n', '\n', '\r\n', '    ', '\u00a0', '(', ')', '"', '"""', 'f"{', '“', '”', '’', '−', '\\'],
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14, size: 'max' }), (pieces) => {
      const pasted = pieces.join('');
      const { text, changes } = cleanPaste(pasted);
      expect(changes.length === 0).toBe(text === pasted);
    }),
    { seed: 312, numRuns: 3000 },
  );
});
