// How many pixels the parts of a scene will take in the page. These are estimates, which follow ui/styles.
import { itemSize } from '../../engine/dtype';
import { defaultArrangement, Grid } from '../../pictures/arrangement';
import { foldedCount } from '../../pictures/chips';
import { Kind } from '../../pictures/picture';
import type { ChipRow } from '../../pictures/scene';
import { tupleText } from '../../pictures/text';
import { type Frame, frameFor, plotRoom } from '../../pictures/viewport';
import { briefLabelOf } from './labels';
import { drawnLayout, type Subject, strideUnitOf } from './subject';
import { summaryOf } from './summary';

const ROW_NUMBERS = 26;
const JOINT = 34;
const LABEL_CHARACTER = 7.8;
const CHARACTER = 6.8;
const BADGE = 48;
const CAPTION = 43;
const TICKS = 14;
const SLIDER = 24;
const LEGEND_LINE = 15;
const ROW_GAP = 22;
const CHIP_LINE = 31;
const MOST_CHIP_LINES = 2;
/** A line with a scroll bar, in lines. */
const SCROLLING_LINE = 1.3;
const CHIP_MARGINS = 40;
const STEP_CONTROLS = 520;
const EXPLANATION = { width: 240, height: 30 };

export interface Footprint {
  readonly width: number;
  readonly height: number;
}

export function frameOf(subject: Subject, room: number, side = subject.side): Frame {
  const { shape } = drawnLayout(subject);
  const grid = new Grid(shape, defaultArrangement(shape, subject.isUpright));
  return frameFor(grid, summaryOf(subject.snapshot).textLength, plotRoom(room), side);
}

function captionWidth(subject: Subject, isCompact: boolean): number {
  const { shape, strides, dtype } = subject.snapshot.tensor;
  const hasBadge = subject.badge && !(isCompact && subject.badge === 'new');
  const label =
    ((isCompact && briefLabelOf(subject)) || subject.label).length * LABEL_CHARACTER + (hasBadge ? BADGE : 0);
  if (isCompact) return Math.max(label, `${tupleText(shape)} ${dtype}`.length * CHARACTER);
  const unit = strideUnitOf(subject) === 'bytes' ? itemSize(dtype) : 1;
  const facts = `${dtype} strides ${tupleText(strides.map((stride) => stride * unit))}${unit > 1 ? ' B' : ''}`;
  return Math.max(label + (tupleText(shape).length + 1) * CHARACTER, facts.length * CHARACTER);
}

export function footprintOf(subject: Subject, room: number, side: number | undefined): Footprint {
  const { width, height, grid } = frameOf(subject, room, side);
  const sliders = grid.arrangement.placements.filter((placement) => placement === 'slider').length;
  const { counts = [] } = summaryOf(subject.snapshot);
  const remarks = [...counts.slice(Kind.nan), subject.mask, subject.stretched].filter(Boolean).length;
  return {
    width: Math.max(captionWidth(subject, side !== undefined), width + ROW_NUMBERS) + JOINT,
    height: CAPTION + grid.columns.axes.length * TICKS + height + sliders * SLIDER + (1 + remarks) * LEGEND_LINE,
  };
}

/** The pictures wrap as words do, with the explanation after them. `bottoms` has the foot of each picture's row. */
export function flow(footprints: readonly Footprint[], room: number): { rows: number; bottoms: number[] } {
  const rows: Footprint[][] = [];
  let free = Number.NEGATIVE_INFINITY;
  for (const footprint of footprints) {
    if (footprint.width > free) {
      rows.push([]);
      free = room + JOINT;
    }
    rows[rows.length - 1].push(footprint);
    free -= footprint.width;
  }
  let bottom = free < EXPLANATION.width ? EXPLANATION.height : 0;
  const bottoms = rows.flatMap((row) => {
    bottom += Math.max(...row.map(({ height }) => height)) + ROW_GAP;
    return row.map(() => bottom);
  });
  return { rows: rows.length, bottoms };
}

const widthOf = ({ chips }: ChipRow): number =>
  chips.reduce((width, { label }) => width + label.length * LABEL_CHARACTER + CHIP_MARGINS, 0);

export const withCrowding = (row: ChipRow, room: number): ChipRow =>
  widthOf(row) > MOST_CHIP_LINES * room ? { ...row, isCrowded: true } : row;

/** What stands above the pictures: the chips, their controls, and a line for each slider of a loop. */
export function headingHeight(rows: readonly ChipRow[], sliders: number, room: number): number {
  const folded = foldedCount(rows);
  const lines = rows
    .slice(folded)
    .reduce(
      (count, row) => count + (row.isCrowded ? SCROLLING_LINE : Math.ceil(widthOf(row) / room)),
      folded && SCROLLING_LINE,
    );
  const sharesLine = rows.length > 0 && !folded && widthOf(rows[0]) + STEP_CONTROLS <= room;
  return (lines + (sharesLine ? 0 : Math.ceil(STEP_CONTROLS / room)) + sliders) * CHIP_LINE;
}
