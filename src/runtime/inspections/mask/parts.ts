// The masks that a mask was put together from, as in `causal & ~padding[:, None]`.
import { type Layout, sameLayout } from '../../../engine/layout/layout';
import { broadcastLayout } from '../../../engine/layout/movement';
import type { Operation } from '../../../engine/operation';
import type { Snapshot, Tensor } from '../../../engine/tensor';
import { argumentsOf, operationThatMade, versionRead } from '../../../trace/lineage/operations';
import type { Step } from '../../../trace/record';
import { levelsOf } from '../../scenes/mask-kind';
import { summaryOf } from '../../scenes/summary';
import type { Catalogue } from '../catalogue';

const MOST_PARTS = 6;
const DEEPEST = 24;
const COMBINING = /^(and|or|xor|add|multiply|minimum|maximum)$/;

export interface Part {
  readonly snapshot: Snapshot;
  /** Where its storage has the cell that went into each cell of the mask's slice. */
  readonly addresses: Int32Array;
}

export interface Parts {
  readonly parts: readonly Part[];
  /** The steps that combined them, the last first. */
  readonly steps: readonly Step[];
}

/** What went cell by cell into all of a storage. */
function operandsOf(operation: Operation): readonly Tensor[] {
  const { result } = operation;
  const write = argumentsOf(operation, 'assign');
  if (!write) return argumentsOf(operation, 'map')?.inputs ?? [argumentsOf(operation, 'copy')?.source ?? []].flat();
  const whole = result.storage.creation?.result;
  if (!whole || !sameLayout(whole, result)) return [];
  return write.where ? [result, write.where, write.source] : [write.source];
}

/** From addresses in a layout that has no gaps, to those of the same cells in another. */
function translated(addresses: Int32Array, from: Layout, to: Layout): Int32Array {
  const moved = new Int32Array(addresses.length).fill(to.offset);
  for (const [axis, length] of from.shape.entries()) {
    const [pitch, stride] = [from.strides[axis], to.strides[axis]];
    if (length === 1 || stride === 0) continue;
    for (let index = 0; index < moved.length; index++)
      moved[index] += (((addresses[index] / pitch) | 0) % length) * stride;
  }
  return moved;
}

function split({ snapshot, addresses }: Part, catalogue: Catalogue, depth: number): Parts | undefined {
  const operation = operationThatMade(snapshot.tensor.storage, snapshot.version);
  if (!operation || depth > DEEPEST || operation.result.dtype !== snapshot.tensor.dtype) return undefined;
  const { result } = operation;
  const step = catalogue.stepOf(operation);
  const operands = operandsOf(operation).filter(({ size }) => size > 1);

  const isCombining = COMBINING.test(argumentsOf(operation, 'map')?.operator ?? '') && step?.operands.length !== 1;
  const masks: Part[] = [];
  for (const tensor of operands) {
    const operand = { tensor, version: versionRead(operation, tensor) };
    const levels = levelsOf(operand);
    if (!levels) return undefined;
    // The ones that `tril` is given are no part, but a padding mask that happens to hide nothing is.
    const [low, high] = tensor.dtype === 'bool' ? (summaryOf(operand).range ?? []) : [levels.low, levels.high];
    if (high !== low || isCombining)
      masks.push({
        snapshot: operand,
        addresses: translated(addresses, result, broadcastLayout(tensor, result.shape)),
      });
  }
  if (masks.length < 2) return masks[0] && split(masks[0], catalogue, depth + 1);
  const inner = masks.map(
    (mask) => split(mask, catalogue, depth + DEEPEST / MOST_PARTS) ?? { parts: [mask], steps: [] },
  );
  const parts = inner.flatMap((each) => each.parts);
  const own = step ?? [];
  if (parts.length > MOST_PARTS) return { parts: masks, steps: [own].flat() };
  return { parts, steps: [own, ...inner.map(({ steps }) => steps)].flat() };
}

/** Undefined for a mask that is not a combination. Negations and casts on the way to one are looked through. */
export const partsOf = (mask: Part, catalogue: Catalogue): Parts | undefined => split(mask, catalogue, 0);
