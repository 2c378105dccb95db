// The steps that every kind of attention is made of.

import { broadcastShapes, note, reduce, step, type Tensor, withGradient } from '../../../../engine';
import { apply, cast, constant, where } from '../../../../ops/basics';
import { holdsAnywhere } from '../../../../ops/reductions';
import { repeatEach } from '../../../../ops/repeat';
import { softmax, softmaxGradient } from '../../../../ops/softmax';
import { triangleMask } from '../../../../ops/triangles';
import { transposedMatrices, unsqueeze } from '../../../../ops/views';
import { refuseAutocast } from '../../core/autocast';
import { asInnerNode } from '../../core/graph';
import { checkResultShape } from '../../core/writing';
import { checkedProduct, multiplyMatrices } from '../../math/matmul';
import { dropoutFactors } from '../functional/dropout';

const BLOCKED = Number.NEGATIVE_INFINITY;

export interface AttentionMask {
  /** The argument that gave it. */
  readonly name: string;
  readonly mask: Tensor;
  /** The mask, viewed so that it broadcasts to the scores. */
  readonly aligned: Tensor;
  /** What True does. A float mask is added instead. */
  readonly meaning: 'keeps' | 'hides';
  /** PyTorch mostly adds -inf, so that a blocked score that is NaN stays NaN. Some of its kernels overwrite the score. */
  readonly overwrites?: boolean;
}

export function causalMask(rows: number, columns: number, overwrites: boolean): AttentionMask {
  const mask = triangleMask('lower', rows, columns);
  return { name: 'is_causal', mask, aligned: mask, meaning: 'keeps', overwrites };
}

export function scoresOf(query: Tensor, key: Tensor, scale = 1 / Math.sqrt(query.shape[query.rank - 1])): Tensor {
  refuseAutocast('This kind of attention');
  const products = step('query @ key.T', () => checkedProduct(query, transposedMatrices(key)));
  return step('scale', () => apply('multiply', products, scale));
}

export function masked(scores: Tensor, { name, mask, aligned, meaning, overwrites }: AttentionMask): Tensor {
  checkResultShape(broadcastShapes([scores.shape, aligned.shape]), scores.shape);
  if (mask.dtype !== 'bool') {
    note({
      kind: 'explanation',
      text: `\`${name}\` holds floats, so it is added to the scores: only \`-inf\` blocks a key.`,
    });
    return step(`add ${name}`, () => apply('add', scores, cast(aligned, scores.dtype)));
  }
  const verdict = meaning === 'keeps' ? 'may attend' : 'may not attend';
  note({ kind: 'mask', mask, aligned, data: scores, meaning });
  if (name !== 'is_causal')
    note({ kind: 'explanation', text: `In \`${name}\`, True means that the query ${verdict} to the key.` });
  const block = (): Tensor => {
    const spoils = !overwrites && holdsAnywhere(() => apply('invert', apply('less', scores, Number.POSITIVE_INFINITY)));
    const blocked = spoils ? apply('add', scores, BLOCKED) : constant(BLOCKED, scores.dtype);
    return meaning === 'keeps' ? where(aligned, scores, blocked) : where(aligned, blocked, scores);
  };
  // As in an addition, the gradient passes, and with it the NaN of a row that is all blocked.
  return step(`${name}: True ${verdict}`, () => withGradient('add', [scores], block, (upstream) => [upstream]));
}

/** A query that may attend to nothing gets weights of zero, or else the NaN of a plain softmax. */
export function weightsOf(scores: Tensor, emptyRows: 'zero' | 'nan'): Tensor {
  const last = scores.rank - 1;
  const findEmpty = (): Tensor =>
    unsqueeze(reduce({ input: apply('equal', scores, BLOCKED), axes: [last], operator: 'and', initial: 1 }), [last]);
  const plain = (): Tensor => step('softmax', () => softmax(scores, last));
  if (emptyRows === 'nan') return asInnerNode('SoftmaxBackward0', [scores], plain());
  if (!holdsAnywhere(findEmpty)) return plain();
  const work = (): Tensor => {
    const isEmpty = step('find the rows that are all blocked', findEmpty);
    const weights = step('softmax', () => softmax(where(isEmpty, 0, scores), last));
    return step('zero those rows', () => where(isEmpty, 0, weights));
  };
  return withGradient('softmax', [scores], work, (upstream, _, weights) => [softmaxGradient(upstream, weights, last)]);
}

export function dropped(weights: Tensor, chance: number): Tensor {
  return chance > 0 ? step('dropout', () => apply('multiply', weights, dropoutFactors(weights, chance))) : weights;
}

export function mixed(weights: Tensor, value: Tensor): Tensor {
  return step('weights @ value', () => multiplyMatrices(weights, value));
}

/** For grouped queries: each head of the keys or the values serves several neighbouring heads of the queries. */
export function sharedHeads(name: string, cells: Tensor, heads: number): Tensor {
  const axis = cells.rank - 3;
  const count = heads / cells.shape[axis];
  return count === 1 ? cells : step(`repeat the ${name} heads`, () => repeatEach(cells, count, axis));
}
