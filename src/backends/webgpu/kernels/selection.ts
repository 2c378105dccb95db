// Gathering, and the addresses that a selection names, which scattering needs too.

import type { GatherArguments, Selection } from '../../../engine/backend';
import type { Layout } from '../../../engine/layout/layout';
import { broadcastShapes } from '../../../engine/layout/movement';
import { splitSelection } from '../../../engine/selection';
import type { Tensor } from '../../../engine/tensor';
import type { Job, Operand } from '../job';
import type { Kernel } from '../shaders/shader';
import { compute } from './elementwise';

/** The address of a selection's cell is that of `base`, plus `shiftAt` its address in `index`. */
export interface Addressing {
  readonly base: Layout;
  readonly index: Operand | undefined;
  readonly given: Kernel['given'];
  readonly declarations: string;
}

const SHIFT = `fn shiftAt(address: i32) -> i32 {
  let position = i32(indexAt(address).x);
  return select(position, position + given.axisSize, position < 0) * given.axisStride;
}`;

export function unindexed(base: Layout): Addressing {
  return { base, index: undefined, given: {}, declarations: 'fn shiftAt(address: i32) -> i32 { return 0; }' };
}

/** A kernel can bind only eight buffers, so several index tensors are first added up into one of shifts. */
export function addressing(
  job: Job,
  indexed: Layout,
  selection: Selection,
  input: (pick: Tensor) => Operand,
): Addressing {
  job.checkLimits(selection.shape);
  const { base, lookups: plain } = splitSelection(indexed, selection);
  const lookups = plain.map(({ positions, size, stride }) => ({
    index: input(positions),
    given: { axisSize: size, axisStride: stride },
  }));
  if (lookups.length <= 1) return lookups[0] ? { base, ...lookups[0], declarations: SHIFT } : unindexed(base);
  const joint = broadcastShapes(lookups.map(({ index }) => index.shape));
  let earlier: Operand | undefined;
  for (const { index, given } of lookups) {
    earlier = compute(job, job.scratch(joint, 'int32'), {
      inputs: { index, earlier },
      layouts: [index, earlier],
      given,
      declarations: SHIFT,
      value: `Wide(u32(shiftAt(at.x))${earlier ? ' + earlierAt(at.y).x' : ''}, 0u)`,
    });
  }
  return { base, index: earlier, given: { axisSize: 0, axisStride: 1 }, declarations: SHIFT };
}

export function gather(job: Job, result: Tensor, args: GatherArguments): void {
  const source = job.input(args.source);
  const { base, index, given, declarations } = addressing(job, source, args, (pick) => job.input(pick));
  compute(job, job.result(result), {
    inputs: { source, index },
    layouts: [base, index],
    given,
    declarations,
    value: 'sourceAt(at.x + shiftAt(at.y))',
  });
}
