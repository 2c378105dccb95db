// `tf.debugging`: checks that raise, and otherwise give nothing.

import { type DType, quietly, readAll, type Tensor, view } from '../../../engine';
import { apply } from '../../../ops/basics';
import { holdsAnywhere } from '../../../ops/reductions';
import { flatten, narrow } from '../../../ops/views';
import { toSize, truthy, tryIndex } from '../../../python/core/conversion';
import { typeError, valueError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { PyFloat } from '../../../python/core/number';
import { anything, int, items, optional, param, string, unsupported } from '../../../python/core/params';
import { repr, str } from '../../../python/core/repr';
import { ellipsis } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { NumpyScalar } from '../../numpy/core/values';
import { convert } from '../core/conversion';
import { define, dtypeLike, operand, runtimeOption, tensorLike } from '../core/define';
import { invalidArgument, tupleShape } from '../core/errors';
import { pairsIn } from '../core/nest';
import { Op } from '../core/op';
import { TfTensor } from '../core/values';
import * as binary from '../math/binary';
import { absolute, logicalNot } from '../math/unary';

const message = optional(param(str));
const prefixed = (given: string | undefined): string => (given ? `${given}.  ` : '');
const fails = (test: () => Tensor): boolean => holdsAnywhere(() => logicalNot(test()));

const COMPARISONS: readonly (readonly [name: string, symbol: string, compare: binary.Binary, ofZero?: string])[] = [
  ['equal', '==', binary.equal],
  ['none_equal', '!=', binary.notEqual],
  ['less', '<', binary.less, 'negative'],
  ['less_equal', '<=', binary.lessEqual, 'non_positive'],
  ['greater', '>', binary.greater, 'positive'],
  ['greater_equal', '>=', binary.greaterEqual, 'non_negative'],
];

const comparing = COMPARISONS.flatMap(([name, symbol, compare, ofZero]) => {
  const ofTwo = define(`debugging.assert_${name}`, {
    doc: `Raises unless x ${symbol} y in every cell.`,
    params: {
      x: tensorLike,
      y: operand,
      ...(name === 'none_equal' ? { summarize: runtimeOption, message } : { message, summarize: runtimeOption }),
    },
    run({ x, y, message: given }) {
      if (fails(() => compare(x, convert(y))))
        throw invalidArgument(`${given ? `${given}\n` : ''}Condition x ${symbol} y did not hold.`);
    },
  });
  if (!ofZero) return [ofTwo];
  const ofOne = define(`debugging.assert_${ofZero}`, {
    doc: `Raises unless x ${symbol} 0 in every cell.`,
    params: { x: tensorLike, message, summarize: runtimeOption },
    run({ x, message: given }) {
      if (fails(() => compare(x, 0)))
        throw invalidArgument(`${prefixed(given)}\nCondition x ${symbol} 0 did not hold element-wise:`);
    },
  });
  return [ofTwo, ofOne];
});

function summarized(item: Value, most: number): string {
  if (!(item instanceof TfTensor)) return typeof item === 'string' ? `b${repr(item)}` : str(item);
  const { size, dtype } = item.tensor;
  const shown = Math.min(size, most < 0 ? size : most);
  const cells = quietly(() => Array.from(readAll(narrow(flatten(item.tensor), 0, 0, shown))));
  return [...cells.map((cell) => str(NumpyScalar.of(dtype, cell))), ...(shown < size ? ['...'] : [])].join(', ');
}

const failedAssertion = (condition: string, data: readonly Value[], most = 3): Error =>
  invalidArgument(
    `Expected '${condition}' to be true. Summarized data: ${data.map((item) => summarized(item, most)).join('\n')}`,
  );

const EPSILONS: Partial<Record<DType, number>> = { float16: 2 ** -10, bfloat16: 2 ** -7, float32: 2 ** -23 };

const assertNear = define('debugging.assert_near', {
  doc: 'Raises unless |x - y| < atol + rtol * |y| in every cell.',
  params: {
    x: tensorLike,
    y: operand,
    rtol: optional(operand),
    atol: optional(operand),
    message,
    summarize: runtimeOption,
  },
  run({ x, y, rtol, atol, message: given }) {
    const isNear = (): Tensor => {
      const expected = convert(y, x.dtype);
      const [relative, fixed] = [rtol, atol].map((each) =>
        convert(each ?? new PyFloat(10 * (EPSILONS[x.dtype] ?? Number.EPSILON)), x.dtype),
      );
      const tolerance = binary.add(fixed, binary.multiply(relative, absolute(expected)));
      return binary.less(absolute(binary.subtract(x, expected)), tolerance);
    };
    if (fails(isNear))
      throw failedAssertion('tf.Tensor(False, shape=(), dtype=bool)', [
        prefixed(given),
        'x and y not equal to tolerance',
      ]);
  },
});

function checkRank({ rank, shape }: Tensor, holds: boolean, demand: string, given: string | undefined): void {
  if (!holds)
    throw valueError(
      `${prefixed(given)}Tensor  must have rank ${demand}.  Received rank ${rank}, shape ${tupleShape(shape)}`,
    );
}

const described = ({ shape, dtype }: Tensor): string => `shape=${tupleShape(shape)} dtype=${dtype}`;

function assertShapes(given: Value, text: string | undefined): void {
  const pairs = pairsIn(given);
  const known = new Map<Value, { length: number; source: string }>();
  for (const [value, wanted] of pairs) {
    if (wanted === null) continue;
    const tensor = convert(value);
    const all = toArray(wanted);
    const isOpen = all[0] === ellipsis || all[0] === '*';
    const symbols = all.slice(Number(isOpen));
    const { length: count } = symbols;
    if (isOpen) checkRank(tensor, tensor.rank >= count, `at least ${count}`, text);
    else if (count <= 1) checkRank(tensor, tensor.rank <= 1, 'in (0, 1)', text);
    else checkRank(tensor, tensor.rank === count, `${count}`, text);
    const shape = tensor.rank === 0 ? [1] : tensor.shape;
    for (const [position, symbol] of (count === 0 && !isOpen ? [1] : symbols).entries()) {
      if (symbol === null || symbol === '.') continue;
      const axis = isOpen ? position - count : position;
      const length = shape.at(axis) as number;
      const isNumber = typeof symbol === 'string' ? /^\d+$/.test(symbol) : tryIndex(symbol) !== undefined;
      const demand = isNumber
        ? { length: typeof symbol === 'string' ? Number(symbol) : toSize(symbol), source: 'explicitly' }
        : known.get(symbol);
      if (!demand) known.set(symbol, { length, source: `by tensor ${described(tensor)} dimension ${axis}` });
      if (!demand || demand.length === length) continue;
      throw valueError(
        `${prefixed(text)}Specified ${demand.source}.  Tensor ${described(tensor)} dimension ${axis} must have size ${demand.length}.  Received size ${length}, shape ${tupleShape(tensor.shape)}`,
      );
    }
  }
}

function checkNumerics(tensor: Tensor, text: string): Tensor {
  const op = new Op('CheckNumerics', [tensor]);
  op.input(tensor);
  const found = (['isinf', 'isnan'] as const).filter((test) => holdsAnywhere(() => apply(test, tensor)));
  if (found.length === 0) return view(tensor, tensor);
  throw op.invalid(
    `${text} : Tensor had ${found.map((test) => (test === 'isinf' ? 'Inf' : 'NaN')).join(' and ')} values`,
  );
}

export const assertions = [
  ...comparing,
  assertNear,
  define('debugging.Assert', {
    doc: 'Raises, showing the data, unless the condition holds.',
    params: { condition: anything, data: items, summarize: optional(int) },
    run({ condition, data, summarize }) {
      if (!truthy(condition)) throw failedAssertion(str(condition), data, summarize);
    },
  }),
  define('debugging.assert_rank', {
    doc: 'Raises unless the tensor has so many axes.',
    params: { x: tensorLike, rank: int, message },
    run: ({ x, rank, message: given }) => checkRank(x, x.rank === rank, `${rank}`, given),
  }),
  define('debugging.assert_rank_at_least', {
    doc: 'Raises if the tensor has fewer axes.',
    params: { x: tensorLike, rank: int, message },
    run: ({ x, rank, message: given }) => checkRank(x, x.rank >= rank, `at least ${rank}`, given),
  }),
  define('debugging.assert_rank_in', {
    doc: 'Raises unless the tensor has one of these numbers of axes.',
    params: { x: tensorLike, ranks: items, message },
    run: ({ x, ranks, message: given }) =>
      checkRank(x, ranks.map(toSize).includes(x.rank), `in ${tupleShape(ranks.map(toSize))}`, given),
  }),
  define('debugging.assert_type', {
    doc: 'Raises unless the tensor has this dtype.',
    params: { tensor: tensorLike, tf_type: dtypeLike, message },
    run({ tensor, tf_type, message: given }) {
      if (tensor.dtype !== tf_type)
        throw typeError(`${prefixed(given)}tensor must be of type tf.${tf_type}; got tf.${tensor.dtype}`);
    },
  }),
  define('debugging.assert_shapes', {
    doc: 'Raises unless each tensor has its shape, in which a name stands for one length throughout.',
    params: { shapes: anything, data: unsupported, summarize: runtimeOption, message },
    run: ({ shapes, message: given }) => assertShapes(shapes, given),
  }),
  define('debugging.check_numerics', {
    doc: 'The tensor, which must hold no NaN and no infinity.',
    params: { tensor: tensorLike, message: string },
    run: ({ tensor, message: text }) => checkNumerics(tensor, text),
  }),
  define('debugging.assert_all_finite', {
    doc: 'The tensor, which must hold no NaN and no infinity.',
    params: { x: tensorLike, message: string },
    run: ({ x, message: text }) => checkNumerics(x, text),
  }),
];
