// Sizes a statement's pictures so that its result is on the screen together with its code.
import type { Cast } from './cast';
import { findEarlier } from './earlier';
import { flow, footprintOf, frameOf } from './footprint';
import { inOrderWritten } from './order';
import type { Subject } from './subject';

/** The sides, in pixels, that large pictures shrink to. */
const SIDES = [200, 160, 128, 104];
const NARROW_ROOM = 500;
const SIDE_BEHIND_RESULT = 128;
/** A picture of no more cells than this always shows its numbers. */
const MOST_CELLS_KEPT_LEGIBLE = 100;

/** The side of a subject's picture, or undefined for its natural size. */
type Sizing = (subject: Subject) => number | undefined;

interface Measure {
  readonly rows: number;
  /** Whether the result is on the screen. */
  readonly fits: boolean;
}

export interface Fit {
  /** The variables behind the statement that there is room for. */
  readonly earlier: readonly Subject[];
  /** The results, if they have to stand first to be seen. */
  readonly leading: readonly Subject[];
}

class Fitting {
  constructor(
    private readonly cast: Cast,
    private readonly room: number,
    private readonly height: number,
  ) {}

  /** On a phone a row holds little, so the earlier variables may take a second. */
  private get fewestRows(): number {
    return this.room < NARROW_ROOM ? 2 : 1;
  }

  /** Shrinks pictures that are too large for numbers anyway, and those of which `losesNumbers` holds. */
  private shrunk(side: number, losesNumbers: (subject: Subject) => boolean = () => false): Sizing {
    return (subject) => {
      const { width, height, grid, deepestZoom } = frameOf(subject, this.room);
      const isLarge = grid.rows.count * grid.columns.count > MOST_CELLS_KEPT_LEGIBLE;
      const mayShrink = deepestZoom > 1 || (isLarge && losesNumbers(subject));
      return mayShrink && (height > side || width > 1.5 * side) ? side : undefined;
    };
  }

  /** From the most generous. */
  private sizings(): Sizing[] {
    const isInput = (subject: Subject): boolean => !this.cast.finale.includes(subject);
    return [
      () => undefined,
      ...SIDES.map((side) => this.shrunk(side)),
      ...SIDES.map((side) => this.shrunk(side, isInput)),
    ];
  }

  private measure(subjects: readonly Subject[], sizing: Sizing): Measure {
    const footprints = subjects.map((subject) => footprintOf(subject, this.room, sizing(subject)));
    const { rows, bottoms } = flow(footprints, this.room);
    const bottom = bottoms[subjects.indexOf(this.cast.finale[0])] ?? bottoms.at(-1) ?? 0;
    return { rows, fits: bottom <= this.height };
  }

  /** Earlier variables fill what is left of the rows that the statement's own tensors need. */
  private earlierFor(sizing: Sizing, leading: readonly Subject[]): Subject[] {
    const { cast } = this;
    const measureWith = (earlier: readonly Subject[]): Measure =>
      this.measure(
        inOrderWritten(cast, earlier).filter((subject) => !leading.includes(subject)),
        sizing,
      );
    const own = measureWith([]);
    const fitting: Subject[] = [];
    // A large one that does not fit leaves room for a small one, such as the lengths behind a mask.
    for (const subject of findEarlier(cast.subjects)) {
      if (![...cast.subjects, ...fitting].some(({ inputs }) => inputs.includes(subject))) continue;
      const { rows, fits } = measureWith([...fitting, subject]);
      if ((rows <= own.rows && (fits || !own.fits)) || (rows <= this.fewestRows && fits)) fitting.push(subject);
    }
    return fitting;
  }

  private settle(sizing: Sizing, leading: readonly Subject[]): Fit {
    const earlier = this.earlierFor(sizing, leading);
    for (const subject of [...earlier, ...this.cast.subjects]) subject.side = sizing(subject);
    return { earlier, leading };
  }

  choose(): Fit {
    const { finale } = this.cast;
    const own = inOrderWritten(this.cast, []);
    const sizings = this.sizings();
    const fitting = sizings.find((sizing) => this.measure(own, sizing).fits);
    if (fitting) return this.settle(fitting, []);
    const forResult = sizings.find((sizing) => this.measure(finale, sizing).fits) ?? this.shrunk(SIDE_BEHIND_RESULT);
    const forRest = this.shrunk(SIDE_BEHIND_RESULT, () => true);
    const sizing: Sizing = (subject) => (finale.includes(subject) ? forResult : forRest)(subject);
    const isInFirstRow = this.measure(own.slice(0, own.indexOf(finale[0]) + 1), sizing).rows <= 1;
    return this.settle(sizing, isInFirstRow ? [] : finale);
  }
}

/** Gives each subject its `side`. `room` and `height` are the pixels that the pictures have. */
export function fit(cast: Cast, room: number, height: number): Fit {
  return new Fitting(cast, room, height).choose();
}
