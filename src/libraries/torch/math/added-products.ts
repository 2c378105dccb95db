// `beta * input + alpha * product`, for each kind of product.
import { type Shape, sameShape, step, type Tensor } from '../../../engine';
import { apply, constant, where } from '../../../ops/basics';
import { matrixProduct } from '../../../ops/products';
import { sumAlong } from '../../../ops/reductions';
import type { Params } from '../../../python/core/define';
import { runtimeError } from '../../../python/core/errors';
import { keywordOnly, withDefault } from '../../../python/core/params';
import { compilerTypeName, scalarTypeName } from '../core/dtypes';
import { elementwise, inWorkingPrecision } from '../core/elementwise';
import { EVERY_FORM, type Operation, operation, type Signature } from '../core/operation';
import { scalar, tensor } from '../core/params';
import { resultType } from '../core/promotion';
import { checkedTensor, intScalar, type Scalar } from '../core/scalars';
import { laidOut } from '../core/strides';
import { sizeText } from '../core/wording';
import { storeResult } from '../core/writing';
import { expanded, unsqueezed } from '../views/layouts';
import { checkAlpha } from './arithmetic';
import { checkBatchRanks, checkBmm, checkMm, checkMv, savedFactors } from './matmul';
import { backwardName, withRule } from './pointwise';
import { checkVectors } from './products';

interface Terms {
  readonly input: Tensor;
  readonly left: Tensor;
  readonly right: Tensor;
  readonly beta: Scalar;
  readonly alpha: Scalar;
}

const leftOut = withRule(
  'leave out',
  (term) => where(constant(0, 'bool'), term, 0),
  (upstream) => apply('multiply', upstream, 0),
);

/** A factor of zero leaves its term out, so that a NaN there does not spread. */
function scaled(term: Tensor, factor: Scalar): Tensor {
  if (factor.value === 1) return term;
  if (factor.value === 0) return leftOut(term);
  return apply('multiply', term, checkedTensor(factor, term.dtype));
}

function added(terms: Terms, shape: Shape, multiply: (left: Tensor, right: Tensor) => Tensor = matrixProduct): Tensor {
  expanded(terms.input, shape);
  const total = inWorkingPrecision([terms.input, terms.left, terms.right], (input, left, right) => {
    const product = step('multiply', () => scaled(multiply(left, right), terms.alpha));
    return step('add', () => apply('add', scaled(input, terms.beta), product));
  });
  return laidOut(total);
}

function checkLikeSecond({ input, left, right }: Terms): void {
  for (const [name, { dtype }] of Object.entries({ self: input, mat1: left })) {
    if (dtype === right.dtype) continue;
    throw runtimeError(
      `${name} and mat2 must have the same dtype, but got ${scalarTypeName(dtype)} and ${scalarTypeName(right.dtype)}`,
    );
  }
}

function addmm(terms: Terms): Tensor {
  const { left, right } = terms;
  checkLikeSecond(terms);
  for (const [name, { rank }] of Object.entries({ mat1: left, mat2: right }))
    if (rank !== 2) throw runtimeError(`${name} must be a matrix, got ${rank}-D tensor`);
  checkMm(left, right);
  return added(terms, [left.shape[0], right.shape[1]]);
}

function addmv(terms: Terms): Tensor {
  checkMv(terms.left, terms.right, terms.input);
  return added(terms, [terms.left.shape[0]]);
}

function baddbmm(terms: Terms): Tensor {
  const { input, left, right } = terms;
  if (input.dtype !== left.dtype) {
    const [start, first, second] = [input, left, right].map(({ dtype }) => compilerTypeName(dtype));
    throw runtimeError(`Input dtypes must be the same, got: input ${start}, batch1: ${first}, batch2: ${second}`);
  }
  checkBmm(left, right, 'baddbmm');
  return added(terms, left.shape.with(2, right.shape[2]));
}

function addbmm(terms: Terms): Tensor {
  const { left, right } = terms;
  checkBatchRanks(left, right);
  const [[count, ...first], [otherCount, ...second]] = [left.shape, right.shape];
  if (count !== otherCount)
    throw runtimeError(`batch1 and batch2 must have same number of batches, got ${count} and ${otherCount}`);
  if (first[1] !== second[0])
    throw runtimeError(`Incompatible matrix sizes for bmm (${first.join('x')} and ${second.join('x')})`);
  checkLikeSecond(terms);
  checkMm({ shape: first, dtype: left.dtype }, { shape: second, dtype: right.dtype });
  return added(terms, [first[0], second[1]], (one, other) => sumAlong(matrixProduct(one, other), [0]));
}

function addr({ input, left, right, beta, alpha }: Terms): Tensor {
  checkVectors('addr', { vec1: left, vec2: right });
  const operands = [expanded(input, [left.size, right.size]), unsqueezed(left, 1), unsqueezed(right, 0)];
  const dtype = resultType(operands);
  checkAlpha(beta, dtype, 'beta');
  checkAlpha(alpha, dtype);
  return elementwise(
    (start, column, row) => apply('add', scaled(start, beta), apply('multiply', scaled(column, alpha), row)),
    operands,
  );
}

const factor = keywordOnly(withDefault(scalar, 1));

function adding(
  name: string,
  names: readonly [string, string],
  work: (terms: Terms) => Tensor,
  what: string,
): Operation {
  const [first, second] = names;
  const factors = { [first]: tensor, [second]: tensor };
  const termsOf = (args: Readonly<Record<string, unknown>>): Terms =>
    ({ alpha: intScalar(1), ...args, left: args[first], right: args[second] }) as Terms;
  const taking = (params: Params): Signature<Params> => ({
    params,
    gradFn: backwardName(name),
    saves: (args, context) => savedFactors(termsOf(args).left, termsOf(args).right, context),
    run: (args) => work(termsOf(args)),
    update(args) {
      const terms = termsOf(args);
      const result = work(terms);
      if (!sameShape(result.shape, terms.input.shape)) {
        throw runtimeError(
          `Bad in-place call: input tensor size ${sizeText(terms.input.shape)} and output tensor size ${sizeText(result.shape)} should match`,
        );
      }
      storeResult(terms.input, result);
    },
  });
  return operation(
    name,
    {
      doc: `beta * input + alpha * ${what}.`,
      forms: EVERY_FORM,
      ...taking({ input: tensor, ...factors, beta: factor, alpha: factor }),
    },
    // Older code has the numbers before the tensors that they scale, which PyTorch still accepts.
    taking({ beta: scalar, input: tensor, alpha: scalar, ...factors }),
    taking({ beta: scalar, input: tensor, ...factors }),
  );
}

export const ADDED_PRODUCTS = [
  adding('addmm', ['mat1', 'mat2'], addmm, '(mat1 @ mat2)'),
  adding('addmv', ['mat', 'vec'], addmv, '(mat @ vec)'),
  adding('baddbmm', ['batch1', 'batch2'], baddbmm, '(batch1 @ batch2)'),
  adding('addbmm', ['batch1', 'batch2'], addbmm, 'the sum of the matrices batch1 @ batch2'),
  adding('addr', ['vec1', 'vec2'], addr, 'the outer product of vec1 and vec2'),
];
