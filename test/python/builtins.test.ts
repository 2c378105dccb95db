// What the conformance suites cannot record from CPython: origins, refusals, limits and standard error.
import { describe, expect, test } from 'vitest';
import { FatalError, timeoutErrorType } from '../../src/python/core/errors';
import { PyModule } from '../../src/python/core/module';
import { PyFloat, TracedNumber } from '../../src/python/core/number';
import { type Origin, originOf, type Value } from '../../src/python/core/value';
import { Interpreter } from '../../src/python/interpreter';
import { standardModules } from '../../src/python/modules';
import { parse } from '../../src/python/syntax/parse';

const CHECKPOINTS_ALLOWED = 20;
const origin: Origin = {};
const traced = new PyModule('traced', {
  values: { n: new TracedNumber(7, origin), x: new TracedNumber(new PyFloat(2.5), origin) },
});

function evaluate(expression: string): { result: Value; stderr: string } {
  let stderr = '';
  let checkpoints = 0;
  const interpreter = new Interpreter({
    write(text, stream) {
      if (stream === 'stderr') stderr += text;
    },
    checkpoint() {
      if (++checkpoints > CHECKPOINTS_ALLOWED) throw new FatalError(timeoutErrorType, 'out of time');
    },
    findModule: (name) => (name === traced.name ? traced : standardModules.get(name)),
    implicitGlobal: (name) => standardModules.get(name),
    remark() {},
    seed: 0,
  });
  interpreter.run(parse({ name: 'test', text: `from traced import n, x\nresult = ${expression}\n` }));
  return { result: interpreter.globals.variable('result').value ?? null, stderr };
}

describe('a number read from a tensor', () => {
  test.each([
    'int(x)',
    'float(n)',
    'bool(n)',
    'abs(x)',
    'round(x, 1)',
    'sum([1, n])',
    'sum([0.5, x, 1])',
    'max(1, n)',
    'pow(n, 2, 5)',
    'divmod(n, 2)[1]',
    'math.exp(x)',
    'math.floor(x)',
    'math.gcd(n, 14)',
    'math.prod([n, 2])',
    'operator.neg(n)',
  ])('keeps its origin through %s', (expression) => {
    expect(originOf(evaluate(expression).result)).toBe(origin);
  });

  test('is a plain number to Python code', () => {
    const expression = `f"{n:03} {x:.2f} {'%x %d' % (n, x)} {n in {7}} {n in range(9)} {bin(n)} {n.bit_length()}"`;
    expect(evaluate(expression).result).toBe('007 2.50 7 2 True True 0b111 3');
  });
});

test.each([
  '"a".encode("utf-16")',
  '(1).to_bytes()',
  'str("a", "utf-8")',
  'type("A", (int,), {})',
  'eval("1")',
  'math.gamma(2)',
  'sorted([math.nan] * 100)',
])('%s is refused by name', (expression) => {
  expect(() => evaluate(expression)).toThrow('is not supported');
});

test.each([
  'sum(itertools.count())',
  'any(itertools.repeat(0))',
  'max(iter(int, 1))',
  '"a" in range(10 ** 15)',
  'next(filter(None, itertools.repeat(0)))',
  'next(itertools.chain.from_iterable(itertools.repeat([])))',
  'next(itertools.islice(range(10 ** 15), 10 ** 14, None))',
  'list(itertools.groupby(itertools.repeat(1)))',
  'time.sleep(1000)',
  'operator.eq(*[functools.reduce(lambda a, _: [a, a], range(99), []) for _ in "ab"])',
  'hash(functools.reduce(lambda a, _: (a, a), range(99), ()))',
  'isinstance(1, functools.reduce(lambda a, _: (a, a), range(99), str))',
  '[len(text.upper()) for text in ["a" * 2 ** 22] * 100]',
  '[big // 3 > 0 for big in [1 << 70000] * 100]',
])('%s can be stopped', (expression) => {
  expect(() => evaluate(expression)).toThrow('out of time');
});

test.each([
  'list(range(10 ** 12))',
  'format(1, "9999999999")',
  '"%.9999999999f" % 1',
  '"a".center(10 ** 12)',
  '("a" * 10 ** 5).replace("a", "b" * 10 ** 5)',
  'math.factorial(10 ** 9)',
  'itertools.product([1], repeat=10 ** 12)',
])('%s fails before it allocates', (expression) => {
  expect(() => evaluate(expression)).toThrow('the limit of');
});

test('a warning goes to standard error once for each place, unless it is filtered', () => {
  expect(evaluate('[warnings.warn("careful") for _ in range(3)]').stderr).toBe('UserWarning: careful\n');
  expect(evaluate('warnings.filterwarnings("ignore", "care"), warnings.warn("careful")').stderr).toBe('');
});
