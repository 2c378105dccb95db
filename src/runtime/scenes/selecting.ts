// Which steps index, gather or mask.

import { textOf } from '../../python/syntax/source';
import type { Step } from '../../trace/record';
import { targetOf } from './labels';

const SELECTING_CALLS = [
  ...['get', 'put', 'slice', 'narrow', 'select'],
  ...['take', 'index_select', 'gather', 'take_along_axis', 'take_along_dim', 'gather_nd', 'embedding_lookup'],
  ...['where', 'masked_fill', 'masked_fill_', 'masked_select', 'boolean_mask', 'applyMask', 'compress', 'extract'],
  ...['nonzero', 'argwhere', 'sequence_mask', 'sequenceMask', 'tril', 'triu', 'band_part'],
];
const SELECTING_OPS = /^(Where|Slice|Gather|SequenceMask)\(/;

export function calleeName({ node }: Step): string | undefined {
  return node.kind === 'call' && 'name' in node.callee ? node.callee.name : undefined;
}

export function isSelecting(step: Step): boolean {
  const { node, operands, children } = step;
  // A function or a `__getitem__` of the user's own is no library's spelling.
  if (step.isDropped || children.some(({ kind }) => kind === 'call')) return false;
  const name = calleeName(step);
  if (name === 'exec' && node.kind === 'call')
    return node.positional.some(({ span }) => SELECTING_OPS.test(textOf(span)));
  // A dict's `get` may hand back a tensor, but makes none.
  if (name) return SELECTING_CALLS.includes(name) && (step.failed || step.operations.length + step.results.length > 0);
  const target = targetOf(node);
  return target.kind === 'subscript' && operands[0]?.node === target.object;
}
