// The repeats that broadcasting made of a step's operands.
import { type Layout, sizeOf } from '../../engine/layout/layout';
import { broadcastLayout, fitsInto, insertAxis } from '../../engine/layout/movement';
import type { Tensor } from '../../engine/tensor';
import type { Step } from '../../trace/record';
import { findExactly, type Subject } from './subject';

/** Whether a primitive read the tensor stretched so, as broadcasting does and `np.outer` does not. */
function wasBroadcast({ operations }: Step, tensor: Tensor, { shape, strides, offset }: Layout): boolean {
  const linesUp = (input: Tensor): boolean =>
    input.storage === tensor.storage &&
    input.offset === offset &&
    fitsInto(input.shape, shape) &&
    broadcastLayout(input, shape).strides.every((stride, axis) => shape[axis] === 1 || stride === strides[axis]);
  return operations.some(({ lineage }) => lineage?.inputs.some((input) => linesUp(input.tensor)));
}

/** Draws the operands of an element-wise step at the shape that it broadcast them to. */
export function showBroadcast(subjects: readonly Subject[], step: Step): void {
  const maps = step.operations.filter(({ primitive }) => primitive === 'map');
  const shape = (step.results[0]?.tensor ?? step.changes[0]?.target)?.shape;
  const isElementwise = step.operations.every(({ primitive }) =>
    ['map', 'literal', 'copy', 'assign'].includes(primitive),
  );
  if (!shape || !isElementwise || (maps.length === 0 && step.changes.length === 0) || step.children.length > 0) return;
  for (const subject of step.operands.flatMap(({ snapshot }) => findExactly(subjects, snapshot) ?? [])) {
    const { tensor } = subject.snapshot;
    const aligned = subject.isUpright && tensor.rank === 1 ? insertAxis(tensor, 1) : tensor;
    const canStretch =
      tensor.rank > 0 &&
      subject.badge !== 'before' &&
      !subject.stretched &&
      !subject.mask &&
      fitsInto(aligned.shape, shape);
    const stretched = canStretch && tensor.size < sizeOf(shape) && broadcastLayout(aligned, shape);
    if (stretched && wasBroadcast(step, tensor, stretched)) subject.stretched = stretched;
  }
}
