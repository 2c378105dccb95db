// `torch.nn.attention.bias`: causal masks that say which corner their triangle starts from.
import { triangleMask } from '../../../../ops/triangles';
import { toSize } from '../../../../python/core/conversion';
import { valueError } from '../../../../python/core/errors';
import { Placeholder, PyModule } from '../../../../python/core/module';
import { anything, type Param, param, rest } from '../../../../python/core/params';
import { repr } from '../../../../python/core/repr';
import type { Value } from '../../../../python/core/value';
import { tensorValue } from '../../core/params';
import { assertionError, pythonFunction } from '../../core/python';
import { TorchTensor } from '../../core/values';
import { checkLengths } from '../../core/wording';

/** The real one is a tensor whose cells mean nothing, so only attention and printing may use it. */
class CausalBias extends Placeholder {
  readonly mask: TorchTensor;

  /** `shift` is how many keys the first query sees beyond the first. */
  constructor(
    rows: number,
    columns: number,
    readonly shift: number,
  ) {
    super('CausalBias');
    this.mask = new TorchTensor(triangleMask('lower', rows, columns, shift));
    Object.assign(this, { repr: () => repr(this.mask) });
  }

  override missingAttribute(name: string): Value {
    return this.mask.shape[['seq_len_q', 'seq_len_kv'].indexOf(name)] ?? super.missingAttribute(name);
  }

  override references(): Value[] {
    return [this.mask];
  }
}

export const maskOrBias: Param<TorchTensor | CausalBias> = param((value, context) =>
  value instanceof CausalBias ? value : tensorValue.convert(value, context),
);

interface Masking<Mask> {
  readonly attn_mask: Mask | undefined;
  readonly is_causal: boolean;
}

/** A triangle from the upper left is `is_causal`, whatever its own size. */
export function withoutBias<Args extends Masking<TorchTensor | CausalBias>>(
  args: Args,
): Omit<Args, 'attn_mask'> & Masking<TorchTensor> {
  const { attn_mask } = args;
  if (!(attn_mask instanceof CausalBias)) return { ...args, attn_mask };
  if (args.is_causal) throw valueError('CausalBias should not be used with causal=True');
  return { ...args, is_causal: attn_mask.shift === 0, attn_mask: attn_mask.shift === 0 ? undefined : attn_mask.mask };
}

export const biasModule = new PyModule('torch.nn.attention.bias', {
  members: ['upper_left', 'lower_right'].map((corner) =>
    pythonFunction(`torch.nn.attention.bias.causal_${corner}`, {
      doc: `A causal mask for this many queries and keys, whose diagonal meets the ${corner.replace('_', ' ')} corner.`,
      params: { size: rest(anything) },
      run({ size }) {
        if (size.length !== 2) throw assertionError(`causal_${corner} only supports 2D tensors`);
        const [rows, columns] = checkLengths(size.map(toSize));
        return new CausalBias(rows, columns, corner === 'upper_left' ? 0 : columns - rows);
      },
    }),
  ),
  isFragment: true,
});
