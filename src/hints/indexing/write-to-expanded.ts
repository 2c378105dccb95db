import { sizeOf } from '../../engine';
import { overlapsItself } from '../../engine/layout/locate';
import { apply } from '../../ops/basics';
import { countTrue } from '../../ops/reductions';
import { code, phrase } from '../../pictures/phrase';
import { countText } from '../../pictures/text';
import { asOperand } from '../../python/syntax/spelling';
import type { Expression } from '../../python/syntax/tree';
import type { Sighting, Step } from '../../trace/record';
import { replacement } from '../code';
import type { Detector } from '../hint';
import { copyingMethod, nameOf, quote } from '../names';
import { notesOf, siteOf } from '../steps';
import { changedCells, linksIn, valuesOf } from '../values';

const FURTHEST_BACK = 8;

/** The written tensor and the views that it was taken from, nearest first: those whose cells overlap. */
function overlappingViews({ operands, changes }: Step): Sighting[] {
  const isOverIt = ({ snapshot }: Sighting): boolean => snapshot.tensor.storage === changes[0].target.storage;
  const views: Sighting[] = [];
  let view = operands.find(isOverIt);
  for (let reach = FURTHEST_BACK; view && reach > 0; reach--) {
    if (overlapsItself(view.snapshot.tensor)) views.push(view);
    view = view.madeBy?.operands.find(isOverIt);
  }
  return views;
}

/** How many of the cells that the write named have changed. For positions it is all that they name. */
function countNamed(step: Step): number {
  const [change] = step.changes;
  const scatter = step.operations.find(({ primitive }) => primitive === 'scatter');
  if (scatter) return sizeOf(linksIn(scatter)[0].to.layout.shape);
  const [note] = notesOf(step, 'mask');
  const changed = changedCells(change.target, change);
  return countTrue(note ? apply('and', changed, valuesOf(note.seen(note.aligned))) : changed);
}

export const writeToExpanded: Detector = {
  name: 'write-to-expanded',
  suspects: (step) => step.changes.length > 0 && overlappingViews(step).length > 0,
  examine(step) {
    const [[change], views] = [step.changes, overlappingViews(step)];
    const view = views.find(({ node }) => node?.kind === 'name' || node?.kind === 'attribute') ?? views[0];
    const { tensor } = view.snapshot;
    const cells = changedCells(tensor, change);
    const [changed, named] = [countTrue(cells), countNamed(step)];
    if (changed <= named) return undefined;

    const [label, copy] = [nameOf(view), copyingMethod(step)];
    const axis = tensor.strides.findIndex((stride, each) => stride === 0 && tensor.shape[each] > 1);
    const parts = tensor.rank === 1 ? 'elements' : axis === 0 ? 'rows' : `positions on axis ${axis}`;
    const sharing =
      axis < 0
        ? phrase`The cells of ${code(label)} overlap in memory`
        : phrase`All ${tensor.shape[axis]} ${parts} of ${code(label)} are the same memory (stride 0)`;
    const maker = views[views.length - 1].madeBy;
    return {
      span: siteOf(step),
      message: phrase`${sharing}, so writing ${countText(named, 'cell')} changed ${countText(changed)}.`,
      advice: phrase`Give each cell memory of its own with ${code(copy)} before writing.`,
      causes: maker && [
        { span: siteOf(maker), words: phrase`${quote(maker.node)} repeats cells without copying them.` },
      ],
      illustrate: () => [{ label, snapshot: { tensor, version: change.after }, lit: { label: 'changed', cells } }],
      rewrites: () =>
        maker?.results.length === 1 ? [replacement(maker.node, asOperand(maker.node as Expression) + copy)] : [],
    };
  },
};
