// The look-ups that stand for a linear map when the input is a class number.

import {
  allAxes,
  assign,
  checkBounds,
  quietly,
  readElement,
  reduce,
  step,
  type Tensor,
  withGradient,
} from '../../../../engine';
import { apply, cast, constant, positions, where } from '../../../../ops/basics';
import { holdsAnywhere, sumAlong } from '../../../../ops/reductions';
import { take } from '../../../../ops/take';
import { flatten, unsqueeze } from '../../../../ops/views';
import { indexError, runtimeError } from '../../../../python/core/errors';
import { optional, param, unsupportedUnless, withDefault } from '../../../../python/core/params';
import { reworded } from '../../../wording';
import { legacyTypeName } from '../../core/dtypes';
import { withTape } from '../../core/graph';
import { float, int, tensor } from '../../core/params';
import { assertionError } from '../../core/python';
import { laidOut } from '../../core/strides';
import { vectorNormOf } from '../../math/norms';
import { floatDefault } from '../../math/numbers';
import { functional } from './define';

export function paddingRow(index: number, count: number): number {
  if (index >= count || index < -count) throw assertionError('Padding_idx must be within num_embeddings');
  return index < 0 ? index + count : index;
}

function lookUp(input: Tensor, weight: Tensor, padding: number | undefined): Tensor {
  const frozen = padding === undefined ? undefined : paddingRow(padding, weight.shape[0]);
  if (weight.rank !== 2) throw runtimeError("'weight' must be 2-D");
  if (input.dtype !== 'int64' && input.dtype !== 'int32')
    throw runtimeError(
      `Expected tensor for argument #1 'indices' to have one of the following scalar types: Long, Int; but got ${input.dtype === 'bool' ? 'CPUBoolType' : legacyTypeName(input.dtype)} instead (while checking arguments for embedding)`,
    );
  const ids = cast(input, 'int64');
  const outOfRange = (): ReturnType<typeof indexError> => indexError('index out of range in self');
  if (holdsAnywhere(() => apply('less', ids, 0))) throw outOfRange();
  reworded(outOfRange, () => checkBounds(ids, 0, weight.shape[0]));
  if (frozen === undefined) return take(weight, ids, 0);
  const isPadding = (): Tensor => unsqueeze(apply('equal', positions(weight.shape[0]), frozen), [1]);
  const table = withGradient(
    'embedding',
    [weight],
    () => weight,
    (upstream) => [where(isPadding(), 0, upstream)],
  );
  return take(table, ids, 0);
}

/** Scales the table's own rows, where they are looked up and too long. */
function shortenRows(input: Tensor, weight: Tensor, limit: number, ord: number): void {
  const uses = sumAlong(cast(oneHot(cast(flatten(input), 'int64'), weight.shape[0]), 'int64'), [0]);
  const norms = cast(vectorNormOf({ input: weight, ord, dim: [1] }), 'float64');
  const isLong = apply('and', apply('greater', uses, 0), apply('greater', norms, limit));
  const factors = where(isLong, apply('divide', constant(limit, 'float64'), apply('add', norms, 1e-7)), 1);
  assign(weight, apply('multiply', weight, unsqueeze(cast(factors, weight.dtype), [1])));
}

/** How the kernel, which takes the weight first, knows the input. */
const INDICES = { name: 'indices', position: 2 };

export const embedding = functional('embedding', {
  doc: 'The row of weight that each index names. The row padding_idx gets no gradient.',
  params: {
    input: param((value, context) => tensor.convert(value, { ...context, ...INDICES })),
    weight: tensor,
    padding_idx: optional(int),
    max_norm: optional(float),
    norm_type: floatDefault(float, 2),
    scale_grad_by_freq: unsupportedUnless(false),
    sparse: unsupportedUnless(false),
  },
  gradFn: 'EmbeddingBackward0',
  saves: ({ input }) => [input],
  run({ input, weight, padding_idx, max_norm, norm_type }) {
    const rows = laidOut(lookUp(input, weight, padding_idx));
    if (max_norm === undefined) return rows;
    withTape(false, () => shortenRows(input, weight, max_norm, norm_type));
    return laidOut(lookUp(input, weight, padding_idx));
  },
});

function oneHot(classes: Tensor, count: number): Tensor {
  return step('compare with each class', () => apply('equal', unsqueeze(classes, [classes.rank]), positions(count)));
}

function classCount(classes: Tensor, given: number): number {
  if (classes.dtype !== 'int64') throw runtimeError('one_hot is only applicable to index tensor of type LongTensor.');
  if (classes.size === 0) {
    if (given > 0) return given;
    throw runtimeError('Can not infer total number of classes from empty tensor.');
  }
  const [least, most] = (['minimum', 'maximum'] as const).map((operator) =>
    quietly(() => Number(readElement(reduce({ input: classes, axes: allAxes(classes.rank), operator })))),
  );
  if (least < 0) throw runtimeError('Class values must be non-negative.');
  if (given !== -1 && most >= given) throw runtimeError('Class values must be smaller than num_classes.');
  return given === -1 ? most + 1 : given;
}

export const LOOKUPS = [
  embedding,
  functional('one_hot', {
    doc: 'A new last dimension of zeros, with a 1 at the position that each element names.',
    params: { input: tensor, num_classes: withDefault(int, -1) },
    gradFn: null,
    run: ({ input, num_classes }) => laidOut(cast(oneHot(input, classCount(input, num_classes)), 'int64')),
  }),
];
