// Changes to an operand, in the spelling of the library that it belongs to.
import { allAxes, type DType, type Shape, sameShape } from '../../../engine';
import { moduleName } from '../../../hints/names';
import type { Rewrite } from '../../../python/syntax/edit';
import { textOf } from '../../../python/syntax/source';
import { asArgument, asOperand, isLiteral } from '../../../python/syntax/spelling';
import type { Expression, Subscript } from '../../../python/syntax/tree';
import { libraryOf } from '../../../trace/tensors-in';
import { ND4J_TYPES, TORCH_CASTS } from '../dtype-names';
import { isTensor, type Operand } from './argument';
import type { Attempt } from './attempt';
import { type Change, changed, within } from './rewrites';

const suffix =
  (text: string): Change =>
  (node) =>
    asOperand(node) + text;

/** The part that gives an expression its shape: `mask`, in `~mask`, `mask == 0` and `(1 - mask) * -1e9`. */
function shapingPart(node: Expression): Expression {
  if (node.kind === 'unary') return shapingPart(node.operand);
  const sides =
    node.kind === 'binary' ? [node.left, node.right] : node.kind === 'compare' ? [node.left, ...node.rights] : [];
  const varying = sides.filter((side) => !isLiteral(side));
  return varying.length === 1 ? shapingPart(varying[0]) : node;
}

const NUMPY_TYPES: Partial<Record<DType, string>> = { bool: 'bool', int64: 'int', float64: 'float' };

/** Each method gives nothing for an operand that the program does not spell out as a tensor. */
export class Respelling {
  private readonly library: string | undefined;
  private readonly node: Expression | undefined;
  private readonly shape: Shape;

  constructor(
    private readonly attempt: Attempt,
    operand: Operand,
  ) {
    this.library = libraryOf(operand.tensor);
    this.node = isTensor(operand) ? operand.node : undefined;
    this.shape = operand.shape;
  }

  followedBy(text: string): Rewrite | undefined {
    return changed(this.node, suffix(text));
  }

  cast(dtype: DType): Rewrite | undefined {
    const { library, node } = this;
    if (library === 'tensorflow') return changed(node, this.tf('cast', `${this.module('tensorflow')}.${dtype}`));
    if (library === 'nd4j') return this.followedBy(`.castTo(DataType.${ND4J_TYPES[dtype] ?? dtype.toUpperCase()})`);
    if (library === 'numpy')
      return this.followedBy(`.astype(${NUMPY_TYPES[dtype] ?? `${this.module('numpy')}.${dtype}`})`);
    return this.followedBy(TORCH_CASTS[dtype] ? `.${TORCH_CASTS[dtype]}()` : `.to(${this.module('torch')}.${dtype})`);
  }

  /** `places` says where each of its axes goes among `rank`. The others are new. */
  spread(places: readonly number[], rank: number): Rewrite | undefined {
    const axes = allAxes(rank);
    if (this.library === 'nd4j')
      return this.reshaping(
        suffix(`.reshape(${axes.map((axis) => this.shape[places.indexOf(axis)] ?? 1).join(', ')})`),
      );
    const items = axes.map((axis) => (places.includes(axis) ? ':' : 'None')).join(', ');
    return this.reshaping(
      suffix(`[${items.replace(/^(:, ){2,}(?=None(, None)*$)/, '..., ').replace(/^None(, :)+$/, 'None')}]`),
    );
  }

  squeezed(axis: number): Rewrite | undefined {
    const written = axis === this.shape.length - 1 ? -1 : axis;
    if (this.library === 'nd4j') return this.reshaping(suffix(`.reshape(${this.shape.toSpliced(axis, 1).join(', ')})`));
    const squeeze = this.library === 'tensorflow' ? this.tf('squeeze', written) : suffix(`.squeeze(${written})`);
    const isAdded = (node: Expression): node is Subscript =>
      written === -1 && node.kind === 'subscript' && /^(:|\.\.\.), *None$/.test(textOf(node.index.span));
    return this.reshaping((node) => (isAdded(node) ? asOperand(node.object) : squeeze(node)));
  }

  /** Exchanges the last two axes. */
  transposed(): Rewrite | undefined {
    const rank = this.shape.length;
    return rank < 2 ? undefined : this.permuted([...allAxes(rank - 2), rank - 1, rank - 2]);
  }

  permuted(order: readonly number[]): Rewrite | undefined {
    const { library } = this;
    const moved = order.filter((from, to) => from !== to).toReversed();
    const isOfMatrices = sameShape(moved, [order.length - 2, order.length - 1]);
    const all = order.join(', ');
    if (library === 'tensorflow') {
      if (order.length === 2) return this.reshaping(this.tf('transpose'));
      return this.reshaping(isOfMatrices ? this.tf('linalg.matrix_transpose') : this.tf('transpose', `[${all}]`));
    }
    if (library === 'nd4j') return this.reshaping(suffix(order.length === 2 ? '.transpose()' : `.permute(${all})`));
    if (order.length === 2)
      return this.reshaping((node) =>
        node.kind === 'attribute' && node.name === 'T' ? asOperand(node.object) : `${asOperand(node)}.T`,
      );
    const [swap, permute] = library === 'numpy' ? ['swapaxes', 'transpose'] : ['transpose', 'permute'];
    if (moved.length > 2) return this.reshaping(suffix(`.${permute}(${all})`));
    return this.reshaping(suffix(`.${swap}(${isOfMatrices ? '-2, -1' : moved.join(', ')})`));
  }

  sliced(items: readonly string[]): Rewrite | undefined {
    return this.reshaping(suffix(`[${items.join(', ')}]`));
  }

  private reshaping(change: Change): Rewrite | undefined {
    return this.node && within(this.node, changed(shapingPart(this.node), change));
  }

  private module(library: 'numpy' | 'torch' | 'tensorflow'): string {
    return moduleName(this.attempt.evidence, library);
  }

  private tf(name: string, ...others: readonly (string | number)[]): Change {
    return (node) => `${this.module('tensorflow')}.${name}(${[asArgument(node), ...others].join(', ')})`;
  }
}
