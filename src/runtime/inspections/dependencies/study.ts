// Keeps what has been worked out about the output that was last asked about, since most questions only redraw it.
import type { Operation } from '../../../engine/operation';
import type { Snapshot } from '../../../engine/tensor';
import type { Search } from '../../in-slices';
import type { NotebookRun } from '../../notebook/notebook-run';
import { catalogueOf } from '../catalogue';
import { Course } from './course';
import { type Inquiry, lookAlong, type Sight } from './sight';

const MOST_KEPT = 12;

export interface Study {
  readonly course: Course;
  look(inquiry: Inquiry): Search<Sight>;
}

const studies = new WeakMap<NotebookRun, Study>();

function newStudy(run: NotebookRun, output: Snapshot): Study {
  // Weights that were trained on the input have seen all of it, which is not what is being asked.
  const isTraining = (operation: Operation): boolean => {
    const step = operation.version > 0 ? catalogueOf(run).stepOf(operation) : undefined;
    const callee = step?.node.kind === 'call' ? step.node.callee : undefined;
    return callee?.kind === 'attribute' && (callee.name === 'step' || callee.name === 'apply_gradients');
  };
  const sights = new Map<string, Sight>();
  return {
    course: new Course(run.recorder.history, output, isTraining),
    *look(inquiry) {
      const { input, axes, batch, rowsFrom } = inquiry;
      const { storage, dtype, shape, strides, offset } = input.tensor;
      const key = JSON.stringify([
        storage.serial,
        input.version,
        dtype,
        shape,
        strides,
        offset,
        axes.input,
        axes.output,
        batch?.output,
        rowsFrom,
      ]);
      const sight = sights.get(key) ?? (yield* lookAlong(inquiry));
      if (sights.size >= MOST_KEPT) sights.clear();
      sights.set(key, sight);
      return sight;
    },
  };
}

export function studyOf(run: NotebookRun, output: Snapshot): Study {
  const known = studies.get(run);
  const isSame = known?.course.output.tensor === output.tensor && known.course.output.version === output.version;
  const study = known && isSame ? known : newStudy(run, output);
  studies.set(run, study);
  return study;
}
