// Losses whose target does not suit their input.
import { sameShape, sizeOf } from '../../../../engine';
import { phrase } from '../../../../pictures/phrase';
import type { Operand } from '../argument';
import type { Attempt } from '../attempt';
import { reordering, squeezing } from '../fitting';
import { Respelling } from '../respelling';
import { byAxis, byName, countedRow, type Examiner, named, shapeCode, shapeRow, suspecting } from '../verdict';

function partiesOf(attempt: Attempt): (Operand | undefined)[] {
  if (attempt.library === 'torch') return [attempt.input, attempt.operand(1, 'target')];
  return [attempt.operand(1, 'logits'), attempt.operand(0, 'labels')];
}

export const classTarget: Examiner = (attempt) => {
  const [input, target] = partiesOf(attempt);
  const isSparse = attempt.is('sparse_softmax_cross_entropy_with_logits');
  if (!(isSparse || attempt.is('cross_entropy', 'nll_loss')) || !input || !target || input.shape.length < 2)
    return undefined;
  const classes = isSparse ? input.shape.length - 1 : 1;
  const wanted = input.shape.toSpliced(classes, 1);
  const holdsProbabilities = attempt.is('cross_entropy') && sameShape(target.shape, input.shape);
  if (sameShape(target.shape, wanted) || holdsProbabilities || !attempt.concerns(/size|shape|target tensor expected/))
    return undefined;
  const isEven = target.shape.length === wanted.length;
  const clashes = (axis: number) => target.shape[axis] !== wanted[axis] && 'clash';
  const own = (isEven ? shapeRow(target, clashes) : countedRow(target, wanted.length)).boxes;
  const isFlat = input.shape.length > 2 && sameShape(target.shape, [sizeOf(input.shape.slice(0, -1))]);
  return {
    title: `The classes are on axis ${classes}, and the target has every other axis`,
    words: phrase`For ${named(input)} the target must be ${shapeCode(wanted)}, and ${named(target)} is ${shapeCode(target.shape)}.`,
    diagrams: [
      byName(
        input.shape.map((_, axis) => (axis === classes ? 'classes' : axis === 0 ? 'batch' : '')),
        shapeRow(input, (axis) => (axis === classes ? 'agreed' : isEven && clashes(axis - Number(axis > classes)))),
        { label: target.label, boxes: own.toSpliced(classes, 0, null) },
      ),
    ],
    suspects: suspecting('shape', input, target),
    rewrites: [
      squeezing(attempt, target, (shape) => sameShape(shape, wanted)),
      reordering(attempt, input, (shape) => sameShape(shape.toSpliced(classes, 1), target.shape)),
      isFlat ? new Respelling(attempt, input).followedBy('.flatten(0, -2)') : undefined,
    ],
  };
};

export const cellwiseTarget: Examiner = (attempt) => {
  const [input, target] = partiesOf(attempt);
  if (!/^(binary|sigmoid)_cross_entropy/.test(attempt.name) || !input || !target) return undefined;
  if (sameShape(input.shape, target.shape) || !attempt.concerns(/size|shape/)) return undefined;
  const clashes = (axis: number) => input.shape[axis] !== target.shape[axis] && 'clash';
  return {
    title: 'This loss compares cell with cell, and does not broadcast',
    words: phrase`${named(input)} is ${shapeCode(input.shape)} and ${named(target)} is ${shapeCode(target.shape)}.`,
    diagrams: [byAxis(shapeRow(input, clashes), shapeRow(target, clashes))],
    suspects: suspecting('shape', input, target),
    rewrites: [
      squeezing(attempt, input, (shape) => sameShape(shape, target.shape)),
      squeezing(attempt, target, (shape) => sameShape(shape, input.shape)),
    ],
  };
};
