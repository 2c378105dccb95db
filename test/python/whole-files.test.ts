// A pasted file gets through its definitions without the packages that it imports. CPython cannot record this.
import { expect, test } from 'vitest';
import { run } from '../../src/runtime/run';

/** Each defines something that needs what we lack, and then uses it. */
const DEFERRED = [
  ['a base class', 'from lacking import Base\nclass A(Base): pass', 'A()', 'lacking.Base'],
  ['a decorator', 'import lacking\n@lacking.jit(fast=True)\ndef f(): pass', 'f()', 'lacking.jit'],
  ['a default', 'import lacking\ndef f(kind=lacking.half): return kind + 1', 'f()', 'lacking.half'],
  ['an alias', 'import lacking\nArray = lacking.ndarray | None', 'Array()', 'lacking.ndarray'],
  ['a table', 'import lacking\nKINDS = {"a": lacking.A}', 'KINDS["a"]', 'lacking.A'],
  ['a constant', 'import regex\nDIGITS = regex.compile("[0-9]")', 'DIGITS("1")', 'regex.compile'],
  ['a relative import', 'from ..shapes import pad', 'pad(1)', '..shapes.pad'],
  ['a star import', 'from lacking import *', 'pad(1)', 'pad, which may come from lacking,'],
  [
    'a path',
    'import os, sys\nhere = os.path.dirname(__file__)\nsys.path.append(here + "/..")',
    'len(here)',
    '__file__',
  ],
  ['a coroutine', 'async def f(): pass', 'f()', 'async def'],
  [
    'a dataclass',
    'from dataclasses import dataclass\nfrom lacking import Base\n@dataclass\nclass A(Base):\n    x: int',
    'A(1)',
    'lacking.Base',
  ],
];

test.each(DEFERRED)('%s fails only when it is used', async (_, definitions, use, feature) => {
  const { stdout, error } = await run(`${definitions}\nprint("defined")\n${use}`);
  expect([stdout, error?.type, error?.message]).toEqual([
    'defined\n',
    'UnsupportedError',
    `${feature} is not supported`,
  ]);
});

test.each(['y = lacking.solve(1)', 'X = lacking.ones(3)', 'lacking.seed(0)', 'y = lacking.pi * 2', 'ord(lacking)'])(
  '%s computes something, so it fails at once',
  async (line) => {
    const { stdout, error } = await run(`import lacking\n${line}\nprint("after")`);
    expect([stdout, error?.type, error?.line]).toEqual(['', 'UnsupportedError', 2]);
  },
);

test('a constant that needs what a library of ours lacks fails at once', async () => {
  expect((await run('import os\nFILES = os.listdir(".")')).error).toMatchObject({ type: 'UnsupportedError', line: 2 });
});

test('decorators that only document leave a definition usable', async () => {
  const text = `from ...utils import auto_docstring, add_start_docstrings
@add_start_docstrings("A layer.")
class Layer:
    @auto_docstring
    def forward(self, x: Unknown[int]) -> AlsoUnknown:
        return 2 * x
print(Layer().forward(4))`;
  expect(await run(text)).toMatchObject({ stdout: '8\n', error: null });
});

test.each(['simplefilter("error")', 'catch_warnings(record=True)'])(
  '%s is refused beside a library, which may leave warnings out',
  async (use) => {
    const { error } = await run(`import numpy, warnings\nwarnings.${use}`);
    expect(error?.type).toBe('UnsupportedError');
  },
);

test.each(['torch.nn.utils.prune', 'torch.optim.rmsprop', 'torch.cuda.comm', 'numpy.lib.recfunctions', 'numpy.matlib'])(
  'importing %s succeeds, and using it is unsupported',
  async (name) => {
    const { error } = await run(`import ${name}\n${name}.anything()`);
    expect(error).toMatchObject({ type: 'UnsupportedError', line: 2 });
  },
);

test('a submodule that the real library lacks is not found', async () => {
  expect((await run('import torch.nn.utils.prunes')).error?.type).toBe('ModuleNotFoundError');
});
