import { describe, expect, test, vi } from 'vitest';
import { PyList } from '../../src/python/containers/sequences';
import { PySet } from '../../src/python/containers/set';
import { Interpreter } from '../../src/python/interpreter';
import { ObjectMemory } from '../../src/runtime/object-memory';
import { run } from '../../src/runtime/run';

describe('a run past a limit ends with a message that names it, and keeps its output', () => {
  test.each([
    ['np.zeros((10**6, 10**6))', 'MemoryError', 'the limit for one tensor is 1 GiB'],
    ['kept = [np.zeros(2**26) for _ in range(5)]', 'MemoryError', 'the limit for all tensors alive is 2 GiB'],
    ['kept = [iter(np.zeros(2**26)) for _ in range(5)]', 'MemoryError', 'all tensors alive is 2 GiB'],
    ['np.tensordot(1, 1, 2 * 10**9)', 'MemoryError', 'too large'],
    ['import stridescope; stridescope.diff(range(2 * 10**9), 1)', 'MemoryError', 'one tensor is 1 GiB'],
    ['[0] * 10**10', 'MemoryError', '1 GiB for one list'],
    ['"ab" * 10**10', 'MemoryError', '1 GiB for one string'],
    ['10**10**10', 'MemoryError', 'bits for one integer'],
    ['np.lib.stride_tricks.as_strided(np.ones(3), (4,), (8,))', 'ValueError', 'of a buffer of 24 bytes'],
    ['(f := lambda: f())()', 'RecursionError', 'maximum recursion depth'],
  ])('%s', async (line, type, cause) => {
    const { stdout, error } = await run(`print("before")\n${line}`);
    expect(stdout).toBe('before\n');
    expect(error).toEqual({ type, line: 2, message: expect.stringContaining(cause) });
  });
});

test('tensors that are let go do not count towards the limit', async () => {
  expect(await run('for _ in range(12):\n    x = np.zeros(2**26)\nprint(x.size)')).toMatchObject({
    stdout: '67108864\n',
    error: null,
  });
});

test('an empty result with a long axis takes no time', async () => {
  const { stdout } = await run('print(np.repeat(np.broadcast_to(1.0, 10**12), 0).shape)');
  expect(stdout).toBe('(0,)\n');
});

test.each([
  'while True: pass',
  'sum(range(10**15))',
  'np.broadcast_to(1.0, (10**6, 10**6)).max()',
  'torch.ones(1).expand(10**6, 10**6).sum()',
  'np.ma.diff(np.ones(3), 10**9)',
  'pow(3, 2**10**6, 2**10**6 + 1)',
  'while True: [0] * 10**6',
  '(a := np.broadcast_to(1.0, 10**12)) @ a',
])('the time limit ends %s', async (line) => {
  const { error } = await run(`try:\n    ${line}\nexcept BaseException:\n    pass`, { timeoutSeconds: 0.05 });
  expect(error).toMatchObject({ type: 'TimeoutError', line: 2 });
});

test('counting a large set at a checkpoint does not bring on another', () => {
  const set = new PySet(Array.from({ length: 5000 }, (_, member) => member));
  const checkpoint = vi.fn(() => void set.references());
  const nothing = (): undefined => undefined;
  const host = { checkpoint, write: nothing, findModule: nothing, implicitGlobal: nothing, remark: nothing, seed: 0 };
  const interpreter = new Interpreter(host);
  interpreter.perform(() => {
    while (checkpoint.mock.calls.length === 0) interpreter.machine.tick();
  });
  expect(checkpoint).toHaveBeenCalledOnce();
});

test('many small objects are held to a limit together, but only when a count is due', () => {
  const lists = Array.from({ length: 100 }, () => new PyList([1, 2, 3]));
  const due = performance.now() + 60_000;
  expect(() => new ObjectMemory(() => lists, 10_000).checkIfDue(0)).not.toThrow();
  expect(() => new ObjectMemory(() => lists.slice(0, 10), 10_000).checkIfDue(due)).not.toThrow();
  expect(() => new ObjectMemory(() => lists, 10_000).checkIfDue(due)).toThrow('exceed their limit');
});
