// How each library spells the few tensors that a written call needs.
import { type Shape, sizeOf } from '../../engine/layout/layout';
import { tupleText } from '../../pictures/text';

export interface Dialect {
  /** The customary name, which needs no import. */
  readonly name: 'torch' | 'np' | 'tf';
  /** What gives its code away. */
  readonly signs: RegExp;
  normal(shape: readonly string[]): string;
  integers(bound: string, shape: readonly string[]): string;
  /** Takes a count, or a start and an end. */
  range(bounds: string): string;
  counting(shape: Shape): string;
  literal(items: string): string;
  floats(mask: string): string;
  broadcast(tensor: string, shape: readonly string[]): string;
}

const numpy: Dialect = {
  name: 'np',
  signs: /\b(np|numpy)\b|\.astype\(|keepdims/g,
  normal: (shape) => `np.random.randn(${shape.join(', ')})`,
  integers: (bound, shape) => `np.random.randint(${bound}, size=${tupleText(shape)})`,
  range: (bounds) => `np.arange(${bounds})`,
  counting: (shape) => `np.arange(${sizeOf(shape)}).reshape(${shape.join(', ')})`,
  literal: (items) => `np.array(${items})`,
  floats: (mask) => `(${mask}).astype(float)`,
  broadcast: (tensor, shape) => `np.broadcast_to(${tensor}, ${tupleText(shape)})`,
};

const torch: Dialect = {
  name: 'torch',
  signs: /\btorch\b|(?<!tf\.)\b(nn|F)\.|\.(size|view|unsqueeze|permute|contiguous|masked_fill_?)\(|\bdim=|keepdim\b/g,
  normal: (shape) => `torch.randn(${shape.join(', ')})`,
  integers: (bound, shape) => `torch.randint(${bound}, ${tupleText(shape)})`,
  range: (bounds) => `torch.arange(${bounds})`,
  counting: (shape) => `torch.arange(${sizeOf(shape)}).reshape(${shape.join(', ')})`,
  literal: (items) => `torch.tensor(${items})`,
  floats: (mask) => `(${mask}).float()`,
  broadcast: (tensor, shape) => `(${tensor}).expand(${shape.join(', ')})`,
};

const tensorflow: Dialect = {
  name: 'tf',
  signs: /\b(tf|tensorflow)\b/g,
  normal: (shape) => `tf.random.normal(${tupleText(shape)})`,
  integers: (bound, shape) => `tf.random.uniform(${tupleText(shape)}, maxval=${bound}, dtype=tf.int32)`,
  range: (bounds) => `tf.range(${bounds})`,
  counting: (shape) => `tf.reshape(tf.range(${sizeOf(shape)}), ${tupleText(shape)})`,
  literal: (items) => `tf.constant(${items})`,
  floats: (mask) => `tf.cast(${mask}, tf.float32)`,
  broadcast: (tensor, shape) => `tf.broadcast_to(${tensor}, ${tupleText(shape)})`,
};

/** The library with the most signs in the first of these texts that has any. */
export function dialectOf(...texts: string[]): Dialect {
  for (const text of texts) {
    const count = ({ signs }: Dialect): number => text.match(signs)?.length ?? 0;
    const [best] = [torch, tensorflow, numpy].sort((one, other) => count(other) - count(one));
    if (count(best) > 0) return best;
  }
  return numpy;
}
