// One slice of a mask, with its parts, its uses and what is said about it.
import { ravel, unravel } from '../../../engine/layout/layout';
import { type Finding, type Matrix, type StepLink, type Tokens, Verdict } from '../../../pictures/matrix';
import type { Phrase } from '../../../pictures/phrase';
import { encloses, textOf } from '../../../python/syntax/source';
import { shorten } from '../../../python/syntax/spelling';
import type { Step } from '../../../trace/record';
import type { Workbench } from '../../notebook/inspections';
import { assignedName } from '../../scenes/labels';
import { levelsOf } from '../../scenes/mask-kind';
import { type Catalogue, catalogueOf, type Entry } from '../catalogue';
import { linkTo } from '../step-links';
import { tokensFor } from '../token-labels';
import { breachesIn, countsLeft, emptyRows, findingsOf, meaningOf, wordsFor } from './findings';
import { type Part, partsOf } from './parts';
import { countKept, inverted, type Slice } from './pattern';
import { isPadding, recognise } from './recognise';
import { bothLevels, levelNames, type MaskStudy } from './study';
import { withOtherMasks } from './together';

const MOST_USES = 8;
const LONGEST_FORMULA = 90;
const MAY_BE_PADDING = /pad|len|mask|keep|valid/i;

/** A cell is `yes` where the mask has its higher value. */
export interface MaskPicture {
  readonly label: string;
  readonly matrix: Matrix;
  readonly names: readonly [high: string, low: string];
}

export interface MaskView extends MaskPicture {
  readonly nouns: { readonly rows: string; readonly columns: string };
  /** Undefined if nothing tells which value keeps a cell. */
  readonly highKeeps: boolean | undefined;
  /** For each row, the cells that are left, or else those with the higher value. */
  readonly counts: readonly number[];
  readonly mindsEmptyRows: boolean;
  readonly outerAxes: readonly { readonly axis: number; readonly length: number }[];
  readonly place: readonly number[];
  readonly findings: readonly Finding[];
  readonly uses: readonly { readonly meaning: Phrase; readonly step: StepLink; readonly isSuspect: boolean }[];
  readonly moreUses: number;
  /** Whether steps after it were dropped from the history, so that there may be other uses. */
  readonly isPartial: boolean;
  readonly parts: readonly (MaskPicture & { readonly pattern: string })[];
  /** The code that put the parts together. */
  readonly formulas: readonly StepLink[];
  readonly tokens: readonly Tokens[];
}

/** The first slice with cells that break its pattern, or else with empty rows, or else the one that hides most. */
function likelySlice(study: MaskStudy): number {
  const { slices, recognition, highKeeps } = study;
  const broken = recognition.fits.findIndex((fit) => fit !== undefined && fit.broken > 0);
  const empty = emptyRows(study).findIndex(({ length }) => length > 0);
  if (broken >= 0 || empty >= 0) return broken >= 0 ? broken : empty;
  const left = new Map([...new Set(slices)].map((slice) => [slice, (highKeeps ? 1 : -1) * countKept(slice.cells)]));
  return slices.indexOf([...left].reduce((least, each) => (each[1] < least[1] ? each : least))[0]);
}

function matrixOf(study: MaskStudy, shown: number): Matrix {
  const [slice, breaches] = [study.slices[shown], breachesIn(study, shown)];
  if (!breaches) return slice;
  const wrong = [Verdict.wronglyNo, Verdict.wronglyYes];
  return { ...slice, cells: slice.cells.map((cell, index) => (breaches[index] ? wrong[cell] : cell)) };
}

/** A part keeps with the value that it tends to have where the whole mask keeps. */
function partPattern(part: Slice, shown: number, label: string, study: MaskStudy, names: MaskPicture['names']): string {
  const [whole, fit] = [study.slices[shown], study.recognition.fits[shown]];
  const [own, all, size] = [countKept(part.cells), countKept(whole.cells), part.cells.length];
  if (own === 0 || own === size) return `all ${names[own > 0 ? 0 : 1]}`;
  const together = countKept(part.cells.map((cell, index) => cell & whole.cells[index]));
  const highKeeps = together * size >= own * all === study.highKeeps;
  const slice = highKeeps ? part : inverted(part);
  const recognition = recognise([slice], study.recognition.role, true);
  const isPadded = study.isAboutSequences && fit !== undefined && (isPadding(fit) || fit.pattern.keys !== undefined);
  const words = wordsFor(recognition, [0], slice, isPadded || MAY_BE_PADDING.test(label));
  return words ? `${names[highKeeps ? 0 : 1]}: ${recognition.fits[0]?.broken ? 'nearly ' : ''}${words}` : '';
}

function partView(
  { snapshot, addresses }: Part,
  shown: number,
  study: MaskStudy,
  catalogue: Catalogue,
): MaskView['parts'] {
  const found = levelsOf(snapshot);
  const levels = found && bothLevels(found);
  const matrix = levels && study.stack.read(snapshot, addresses, levels.high);
  if (!levels || !matrix) return [];
  const names = levelNames(levels, snapshot);
  const label = catalogue.entryOf(snapshot)?.label ?? 'a part';
  return [{ label, matrix, names, pattern: partPattern(matrix, shown, label, study, names) }];
}

/** A step inside another's expression is told by that one. */
function formulasOf(workbench: Workbench, steps: readonly Step[]): StepLink[] {
  const holds = ({ node: outer }: Step, { node }: Step): boolean =>
    outer.span !== node.span && encloses(outer.span, node.span);
  return [...new Set(steps)]
    .filter((step) => !steps.some((other) => holds(other, step)))
    .sort((one, other) => one.serial - other.serial)
    .map((step) => {
      const name = assignedName(step);
      const text = shorten(`${name ? `${name} = ` : ''}${textOf(step.node.span)}`, LONGEST_FORMULA);
      return { ...linkTo(workbench, step), text };
    });
}

function nounsOf(
  { recognition: { role, fits }, stack, isAboutSequences }: MaskStudy,
  shown: number,
): MaskView['nouns'] {
  if (role === 'examples' && isAboutSequences) return { rows: 'example', columns: 'position' };
  const isAttention =
    role === 'queries' && (fits[shown] !== undefined || (isAboutSequences && stack.rows === stack.columns));
  return isAttention ? { rows: 'query', columns: 'key' } : { rows: 'row', columns: 'column' };
}

export function viewOf(workbench: Workbench, mask: Entry, study: MaskStudy, wanted?: readonly number[]): MaskView {
  const { run } = workbench;
  const catalogue = catalogueOf(run);
  const { stack, slices, levels, uses, highKeeps, isOriented, recognition } = study;
  const { outerShape, outerAxes, rows, columns } = stack;
  const isValid = wanted?.length === outerShape.length && wanted.every((index, axis) => index < outerShape[axis]);
  const shown = isValid ? ravel(wanted, outerShape) : likelySlice(study);
  const place = unravel(shown, outerShape);
  const names = levelNames(levels, mask.snapshot);
  const nouns = nounsOf(study, shown);
  const { parts = [], steps = [] } =
    partsOf({ snapshot: mask.snapshot, addresses: stack.addressesAt(place) }, catalogue) ?? {};
  const hasSense = isOriented || !highKeeps || recognition.fits.some(Boolean);
  return {
    label: mask.label,
    matrix: matrixOf(study, shown),
    names,
    nouns,
    highKeeps: hasSense ? highKeeps : undefined,
    counts: countsLeft(slices[shown], highKeeps),
    mindsEmptyRows: hasSense && nouns.rows !== 'row',
    outerAxes: outerAxes.map((axis, which) => ({ axis, length: outerShape[which] })),
    place,
    findings: withOtherMasks(findingsOf(study, shown, nouns.rows, names), study, run),
    uses: uses.slice(0, MOST_USES).map((use) => ({
      meaning: meaningOf(use, names),
      step: linkTo(workbench, use.step, use.operation),
      isSuspect: use.effect === 'shifts',
    })),
    moreUses: Math.max(0, uses.length - MOST_USES),
    isPartial: run.recorder.history.completeSince > (mask.snapshot.tensor.storage.creation?.time ?? 0),
    parts: parts.flatMap((part) => partView(part, shown, study, catalogue)),
    formulas: formulasOf(workbench, steps),
    tokens: tokensFor(
      run,
      recognition.role === 'examples' ? [columns] : [rows, columns],
      outerAxes[0] === 0 ? place[0] : 0,
    ),
  };
}
