// What is worked out once for a mask, whichever of its slices is looked at.
import { isFloat } from '../../../engine/dtype';
import type { Snapshot } from '../../../engine/tensor';
import { countText, shortText } from '../../../pictures/text';
import type { NotebookRun } from '../../notebook/notebook-run';
import { isAdditive, type Levels, levelsOf } from '../../scenes/mask-kind';
import { type Catalogue, catalogueOf, type Entry } from '../catalogue';
import { inverted, type Slice } from './pattern';
import { type Recognition, type Role, recognise } from './recognise';
import { Stack } from './slices';
import { type Use, usesOf } from './uses';

const MOST_CELLS = 2 ** 25;
const SPEAKS_OF_SEQUENCES = /pad|length|_lens?\b|\blens\b|attention|attn|softmax|seq|token|causal/i;
const BINARY: Levels = { high: 1, low: 0 };
const ADDITIVE: Levels = { high: 0, low: Number.NEGATIVE_INFINITY };

export interface MaskStudy {
  readonly stack: Stack;
  readonly levels: Levels;
  /** A cell is 1 where the mask has its higher value. */
  readonly slices: readonly Slice[];
  readonly uses: readonly Use[];
  /** Whether it is the higher value that keeps a cell, going by the calls or else by the pattern. */
  readonly highKeeps: boolean;
  /** Whether the calls or the values tell, so that this is more than a guess. */
  readonly isOriented: boolean;
  /** Whether the program is about sequences at all, so that `x > 3` is not called padding. */
  readonly isAboutSequences: boolean;
  /** Of the kept cells. */
  readonly recognition: Recognition;
}

/** Both values, also for a mask that holds only one. */
export function bothLevels(levels: Levels): Levels {
  return isAdditive(levels) ? { high: 0, low: levels.low } : BINARY;
}

export function levelNames(
  { high, low }: Levels,
  { tensor: { dtype } }: Snapshot,
): readonly [high: string, low: string] {
  return dtype === 'bool' ? ['True', 'False'] : [shortText(high, dtype), shortText(low, dtype)];
}

export const keepsOrHides = ({ effect }: Use): 'keeps' | 'hides' | undefined =>
  effect === 'overwrites' ? 'hides' : effect === 'keeps' || effect === 'hides' ? effect : undefined;

/** A matrix that is later given a new axis before its last or after it, as in `mask[:, None, :]`, has an example in each row. */
function roleOf(
  stack: Stack,
  { snapshot: { tensor } }: Entry,
  uses: readonly Use[],
  catalogue: Catalogue,
): Role | undefined {
  if (stack.isFlat) return 'examples';
  const views = catalogue.over(tensor.storage).map(({ snapshot }) => snapshot.tensor);
  const aligned = uses.flatMap(({ step, given }) =>
    step.notes.flatMap((note) => (note.kind === 'mask' && note.mask === given ? [note.aligned] : [])),
  );
  const isFlattened = [...views, ...aligned, ...uses.map(({ given }) => given)].some(
    (form) => form.size === tensor.size && form.rank > 2 && new Stack(form).isFlat,
  );
  return isFlattened && stack.outerAxes.length === 0 ? 'examples' : tensor.rank > 2 ? 'queries' : undefined;
}

function newStudy(run: NotebookRun, entry: Entry): MaskStudy | string {
  const { snapshot } = entry;
  const stack = new Stack(snapshot.tensor);
  if (stack.size > MOST_CELLS)
    return `It has more than ${countText(MOST_CELLS, 'cell')}. Inspect a part of it, such as one example.`;
  const found = levelsOf(snapshot);
  if (!found) return 'It no longer holds only the two values of a mask, or its values were dropped from the history.';
  const catalogue = catalogueOf(run);
  let levels = bothLevels(found);
  let uses = usesOf(snapshot, levels, catalogue, run.recorder.history);
  // Floats that are all zero hide nothing if they are added, and everything if they multiply.
  if (
    found.high === 0 &&
    isFloat(snapshot.tensor.dtype) &&
    levels === BINARY &&
    uses.some(({ effect }) => effect === 'shifts')
  ) {
    levels = ADDITIVE;
    uses = usesOf(snapshot, levels, catalogue, run.recorder.history);
  }
  const slices = stack.slicesOf(snapshot, levels.high) ?? [];
  const senses = new Set(uses.flatMap((use) => keepsOrHides(use) ?? []));
  const isOriented = senses.size === 1 || (senses.size === 0 && isAdditive(levels));
  const hides = isOriented && senses.has('hides');
  const inverses = new Map(hides ? [...new Set(slices)].map((slice) => [slice, inverted(slice)]) : []);
  const kept = slices.map((slice) => inverses.get(slice) ?? slice);
  const role = roleOf(stack, entry, uses, catalogue);
  const recognition = recognise(kept, role, isOriented);
  const isAboutSequences =
    (role === 'examples' && stack.rows > 1) || run.reached.some(({ source }) => SPEAKS_OF_SEQUENCES.test(source.text));
  const study = { stack, levels, slices, uses, isOriented, isAboutSequences };
  return isOriented
    ? { ...study, highKeeps: !hides, recognition }
    : { ...study, highKeeps: !recognition.isInverse, recognition: { ...recognition, isInverse: false } };
}

const studies = new WeakMap<NotebookRun, { readonly entry: Entry; readonly study: MaskStudy | string }>();

/** Or else the reason why it cannot be inspected. */
export function studyOf(run: NotebookRun, entry: Entry): MaskStudy | string {
  const known = studies.get(run);
  const study = known?.entry === entry ? known.study : newStudy(run, entry);
  studies.set(run, { entry, study });
  return study;
}
