import { type Cell, sizeOf } from '../../engine/layout/layout';
import { defaultArrangement } from '../../pictures/arrangement';
import type { Picture, Tile, Window } from '../../pictures/picture';
import { isSameData } from '../../pictures/same-data';
import type { MemoryPicture } from '../../pictures/scene';
import { moveTo, type Stops, stopsAt } from '../../pictures/sliders';
import { windowFor } from '../../pictures/viewport';
import type { Variable } from '../../trace/record';
import { frameOf } from './footprint';
import { briefLabelOf } from './labels';
import { layoutFacts, memorySubject, plainLayout } from './memory';
import { type ColourScale, scaleFor, sharedScale, spans } from './scales';
import { firstSpoiled } from './spoiled';
import { drawnLayout, type Subject, strideUnitOf } from './subject';
import { summaryOf } from './summary';
import { sampleTile } from './tiles';

let nextPicture = 0;

const showsEveryCell = ({ grid, tile }: Picture): boolean => tile?.values.length === sizeOf(grid);

/** Pictures that are shown together, and the subjects behind them. */
export class Exhibit {
  readonly subjects = new Map<string, Subject>();
  /** By key. */
  private readonly pictures = new Map<string, Picture>();
  /** The results of the chosen step. */
  finale: readonly Subject[] = [];
  private readonly scales = new Map<Subject, ColourScale>();
  /** For each subject that has a NaN or an ∞, the first. */
  private readonly spoiled = new Map<Subject, Cell>();
  private stops: Stops = new Map();

  /** `room` is the width in pixels that the pictures have, and `replaced` are those that they take the place of. */
  constructor(
    readonly room: number,
    private readonly replaced?: ReadonlyMap<string, Picture>,
  ) {}

  /** What the page still shows, if this exhibit has been left empty. */
  get lastPictures(): ReadonlyMap<string, Picture> | undefined {
    return this.pictures.size > 0 ? this.pictures : this.replaced;
  }

  idOf(subject: Subject): string | undefined {
    return [...this.subjects].find(([, each]) => each === subject)?.[0];
  }

  tile(subject: Subject, window: Window): Tile | undefined {
    return sampleTile(subject, summaryOf(subject.snapshot), window);
  }

  shareColours(subjects: readonly Subject[]): void {
    for (const subject of subjects) this.scales.set(subject, sharedScale(subject, subjects, this.scales));
  }

  /** Sliders start on a NaN, which is seldom in the first slice. Pictures without one follow the last that has one. */
  aimSliders(subjects: readonly Subject[]): void {
    for (const subject of subjects) {
      const { shape: grid } = drawnLayout(subject);
      const hasSliders = defaultArrangement(grid, subject.isUpright).placements.includes('slider');
      const cell = hasSliders ? firstSpoiled(subject, summaryOf(subject.snapshot)) : undefined;
      if (!cell || !subject.axes) continue;
      this.spoiled.set(subject, cell);
      this.stops = stopsAt({ axes: subject.axes, grid }, cell.entries());
    }
  }

  /** A picture that has not changed in any cell keeps its id, so that the page need not draw it again. */
  add(subject: Subject): Picture {
    const fresh = this.pictureOf(subject);
    const old = this.replaced?.get(fresh.key);
    const picture = old && showsEveryCell(old) && isSameData(old, { ...fresh, id: old.id }) ? old : fresh;
    this.subjects.set(picture.id, subject);
    this.pictures.set(picture.key, picture);
    return picture;
  }

  private pictureOf(subject: Subject): Picture {
    const { label, snapshot, badge, mask, lanes } = subject;
    const twins = [...this.subjects.values()].filter((each) => each.label === label).length;
    const summary = summaryOf(snapshot);
    const frame = frameOf(subject, this.room);
    const grid = drawnLayout(subject).shape;
    return {
      id: `picture-${performance.timeOrigin}-${nextPicture++}`,
      key: twins > 0 ? `${label}#${twins}` : label,
      label,
      dtype: snapshot.tensor.dtype,
      layout: plainLayout(snapshot.tensor),
      strideUnit: strideUnitOf(subject),
      grid,
      isUpright: subject.isUpright,
      side: subject.side,
      briefLabel: subject.side === undefined ? undefined : briefLabelOf(subject),
      axes:
        subject.axes ?? grid.map((_, axis) => ({ identity: -1 - axis, colour: lanes ? -1 : axis, isRepeated: false })),
      badge,
      summary,
      ...(this.scales.get(subject) ?? scaleFor([subject])),
      mask: mask && {
        label: mask.label,
        meaning: mask.meaning,
        added: mask.added,
        isRepeated: mask.snapshot.tensor.strides.map((stride) => stride === 0),
      },
      usage: subject.usage?.kind,
      partLabel: subject.part?.label,
      lanes,
      tile: this.firstTile(subject, windowFor(frame, frame.whole)),
    };
  }

  /** A mask's first slice is often blank, as for the first of some shifted windows. The sliders then start at their ends. */
  private firstTile(subject: Subject, window: Window): Tile | undefined {
    const isBlank = ({ values }: Tile): boolean => values.every((value) => value === values[0]);
    const { placements, positions: zeros } = window.arrangement;
    const { shape: grid } = drawnLayout(subject);
    const tileAt = (cell: Cell): Tile | undefined => {
      const positions = placements.map((placement, axis) => (placement === 'slider' ? cell[axis] : 0));
      return this.tile(subject, { ...window, arrangement: { placements, positions } });
    };
    const { axes } = subject;
    if (axes && this.stops.size > 0)
      return tileAt(this.spoiled.get(subject) ?? moveTo({ axes, grid }, this.stops, zeros));
    const first = tileAt(zeros);
    if (!first || !placements.includes('slider') || !isBlank(first)) return first;
    const last = tileAt(grid.map((length) => Math.max(0, length - 1)));
    return last && !isBlank(last) ? last : first;
  }

  addMemory(subject: Subject, others: readonly Variable[], unmergeable?: readonly [number, number]): MemoryPicture {
    const memory = memorySubject(subject, others);
    const { tensor } = subject.snapshot;
    const [own, whole] = [this.scales.get(subject), summaryOf(memory.snapshot).range];
    if (own && whole && spans(own, whole)) this.scales.set(memory, own);
    const colours = tensor.shape.map((_, axis) => (subject.stretched ? axis : (subject.axes?.[axis].colour ?? axis)));
    return {
      picture: this.add(memory),
      view: { label: subject.label, layout: plainLayout(tensor), colours },
      unmergeable,
      owners: (memory.lanes ?? []).map(({ label }) => label).reverse(),
      facts: layoutFacts(subject.label, tensor, colours),
    };
  }
}
