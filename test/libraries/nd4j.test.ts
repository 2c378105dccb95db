// What ND4J's tutorials use beyond the conformance suite, each against the NumPy that means the same.
import { expect, test } from 'vitest';
import { Run, record } from '../trace/support';

const SETUP = `
from nd4j import *
import numpy as np
n = np.array([[1.0, -2.0, 3.5], [4.0, 0.0, -6.0]])
x = Nd4j.create(n.tolist())
`;

test.each([
  ['x.getRow(1)', 'n[1]'],
  ['x.getRow(1, True)', 'n[1:]'],
  ['x.getColumn(2)', 'n[:, 2]'],
  ['x.getRows(1, 0)', 'n[[1, 0]]'],
  ['x.getColumns(2, 0)', 'n[:, [2, 0]]'],
  ['x.slice(1, 1)', 'n[:, 1]'],
  ['Nd4j.createFromArray(x.rows(), x.columns())', 'np.array(n.shape)'],
  ['Nd4j.valueArrayOf([2, 1], 7)', 'np.full((2, 1), 7)'],
  ['Nd4j.valueArrayOf(2, 3, 0.5)', 'np.full((2, 3), 0.5)'],
  ['Nd4j.create(n.ravel().tolist(), 3, 2)', 'n.reshape(3, 2)'],
  ['Nd4j.eye(3)', 'np.eye(3)'],
  ['Nd4j.diag(x.getRow(0))', 'np.diag(n[0])'],
  ['x.getRow(0).broadcast(2, 3)', 'np.broadcast_to(n[0], (2, 3))'],
  ['Nd4j.hstack(x, x)', 'np.hstack([n, n])'],
  ['Nd4j.vstack(x, x.getRow(0))', 'np.vstack([n, n[0]])'],
  ['Nd4j.stack(1, x, x)', 'np.stack([n, n], 1)'],
  ['Nd4j.tile(x, 2, 1)', 'np.tile(n, (2, 1))'],
  ["Nd4j.toFlattened('f', x)", "n.ravel('F')"],
  ['x.repeat(1, 2)', 'n.repeat(2, 1)'],
  ['x.rdiv(8).swapAxes(0, 1).getRow(0)', '8 / n[:, 0]'],
  ['x.addRowVector(x.getRow(0))', 'n + n[0]'],
  ['x.subColumnVector(x.getColumn(0))', 'n - n[:, :1]'],
  ['Nd4j.createFromArray(7, -7).div(2)', 'np.array([3, -3])'],
  ['x.mean(0)', 'n.mean(0)'],
  ['x.max(True, 1)', 'n.max(1, keepdims=True)'],
  ['x.std(1)', 'n.std(1, ddof=1)'],
  ['x.var(False, 0)', 'n.var(0)'],
  ['x.norm2(1)', 'np.linalg.norm(n, axis=1)'],
  ['x.cumsum(1)', 'n.cumsum(1)'],
  ['Nd4j.argMax(x, 1)', 'n.argmax(1)'],
  ['Transforms.sigmoid(x)', '1 / (1 + np.exp(-n))'],
  ['Transforms.softmax(x)', 'np.exp(n) / np.exp(n).sum(1, keepdims=True)'],
  ['Transforms.max(x, 0)', 'np.maximum(n, 0)'],
  ['x.cond(Conditions.absGreaterThan(3))', 'abs(n) > 3'],
  ['x.cond(Conditions.equals(0.000001))', 'n == 0'],
  ['Nd4j.exec(MatchCondition(x, Conditions.lessThan(0), 0))', '(n < 0).sum(0)'],
  ['BooleanIndexing.firstIndex(x, Conditions.greaterThan(3))', 'np.array(2)'],
  ['BooleanIndexing.lastIndex(x, Conditions.isNan())', 'np.array(-1)'],
])('%s is %s', (ours, theirs) => {
  const check = `a, b = np.array(${ours}.tolist()), ${theirs}\nprint(a.shape == b.shape and np.allclose(a, b))`;
  expect(record(SETUP + check).stdout).toBe('True\n');
});

test.each([
  ['x.getRow(0).addi(1)', 'n[0] += 1'],
  ['x.getColumn(1).assign(9)', 'n[:, 1] = 9'],
  ['x.getRows(0).addi(1)', 'pass'],
  ['x.getRow(0).broadcast(2, 3).addi(1)', 'pass'],
  ['x.putRow(1, Nd4j.ones(1, 3))', 'n[1] = 1'],
  ['x.put(1, 2, 5)', 'n[1, 2] = 5'],
  ['x.muliColumnVector(Nd4j.create([2.0, 3.0]))', 'n *= [[2], [3]]'],
  ['Transforms.abs(x, False)', 'n = abs(n)'],
  ['BooleanIndexing.replaceWhere(x, 0.5, Conditions.lessThan(0))', 'n[n < 0] = 0.5'],
  ['BooleanIndexing.replaceWhere(x, x.mul(2), Conditions.greaterThanOrEqual(3.5))', 'n[n >= 3.5] *= 2'],
])('%s writes as %s does', (ours, theirs) => {
  expect(record(`${SETUP}${ours}\n${theirs}\nprint(x.tolist() == n.tolist())`).stdout).toBe('True\n');
});

test('and_ asks for every element, and or_ for one', () => {
  const ask = 'print([f(x, Conditions.greaterThan(least)) for least in (-9, 0, 9)])';
  const { stdout } = record(`${SETUP}for f in BooleanIndexing.and_, BooleanIndexing.or_: ${ask}`);
  expect(stdout).toBe('[True, False, False]\n[True, True, False]\n');
});

test('rand is uniform and FLOAT, and a seed repeats it', () => {
  const { stdout } = record(`${SETUP}
Nd4j.getRandom().setSeed(3)
r = Nd4j.rand(40, 50)
Nd4j.getRandom().setSeed(3)
print(r.dataType(), r.shape(), r.equals(Nd4j.rand([40, 50])), r.equals(Nd4j.rand(40, 50)))
print(0 <= r.minNumber() < 0.01, 0.99 < r.maxNumber() < 1, round(r.meanNumber(), 1))`);
  expect(stdout).toBe('FLOAT [40, 50] True False\nTrue True 0.5\n');
});

test.each(['Nd4j.sort(x, True)', 'x.getScalar(0)', 'x.add(x, x)', 'DataType.HALF', 'x.get(x)'])(
  '%s is unsupported',
  (call) => {
    expect(new Run().attempt(SETUP + call).type).toBe('UnsupportedError');
  },
);

test("a graph's outputs and gradients lead back to the arrays that it was given", () => {
  const run = record(`${SETUP}
sd = SameDiff.create()
y = sd.var('w', x).mul('y', sd.placeHolder('in', DataType.DOUBLE, 3))
y.markAsLoss()
fed = Nd4j.create([1.0, 2.0, 3.0])
out = sd.output({'in': fed}, 'y')['y']
gradient = sd.calculateGradients({'in': fed}, 'w')['w']`);
  const sources = (result, input) => run.cellsBehind(result, [1, 2], input);
  expect([sources('out', 'x'), sources('out', 'fed'), sources('gradient', 'fed')]).toEqual([[[1, 2]], [[2]], [[2]]]);
});
