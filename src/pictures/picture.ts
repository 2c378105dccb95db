// What the worker tells the page about a tensor. The values stay in the worker, and travel as tiles.
import type { DType } from '../engine/dtype';
import type { Cell, Layout, Shape } from '../engine/layout/layout';
import type { MaskMeaning } from '../engine/session';
import type { Arrangement } from './arrangement';

export interface Summary {
  /** Of the ordinary values and the zeros. Missing when there are none. */
  readonly range?: readonly [low: number, high: number];
  /** How many cells are of each `Kind`. Missing for a view so overlapped that its cells are too many to count. */
  readonly counts?: readonly number[];
  /** A value such as -1e9, far beyond the rest, and the magnitude from which a value counts as one. */
  readonly fill?: { readonly value: number; readonly threshold: number };
  /** The mean magnitude of the ordinary values, which leaves out the zeros. */
  readonly typical?: number;
  /** The characters in the longest number. */
  readonly textLength: number;
}

/** How a cell is drawn. True is `ordinary` and False is `zero`. */
export const Kind = {
  ordinary: 0,
  zero: 1,
  nan: 2,
  positiveInfinity: 3,
  negativeInfinity: 4,
  fill: 5,
  outside: 6,
} as const;
export const KIND_COUNT = 7;

export type Special = 'NaN' | '∞' | '-∞';

export const AXIS_COLOURS = 6;

export interface Axis {
  /** Equal for axes of one scene that are the same axis, moved by the steps between them. */
  readonly identity: number;
  /** A position in the theme's list of axis colours. */
  readonly colour: number;
  readonly name?: string;
  readonly labels?: readonly string[];
  /** Every position on it after the first is a ghost: a repeat of the first, with no memory of its own. */
  readonly isRepeated: boolean;
}

export type Badge = 'view' | 'copy' | 'new' | 'before' | 'after' | 'alias';

/**
 * What the counts in a picture's tiles mean: how often the step reads each cell, or writes it; whether the cell is in a part
 * that the step singled out; one more than the row that has its coordinates; whether any gradient reaches it.
 */
export type Usage = 'reads' | 'writes' | 'part' | 'rows' | 'gradient';

export interface MaskOverlay {
  readonly label: string;
  readonly meaning: MaskMeaning;
  /** For a mask that is added to scores, the number that stands for True. */
  readonly added?: number;
  /** For each axis, whether the mask is broadcast along it. */
  readonly isRepeated: readonly boolean[];
}

/** One view on a buffer, in the memory picture. */
export interface Lane {
  readonly label: string;
  readonly layout: Layout;
}

export interface Picture {
  readonly id: string;
  /** The same for the same picture after an edit. */
  readonly key: string;
  readonly label: string;
  readonly dtype: DType;
  readonly layout: Layout;
  /** What its library counts strides in. */
  readonly strideUnit: 'bytes' | 'elements';
  /** The shape that is drawn: the tensor's own, or the one that a step broadcast it to. */
  readonly grid: Shape;
  /** Whether a vector is drawn as a column. */
  readonly isUpright?: boolean;
  /** The side in pixels that it is shrunk to, where its scene would not fit on the screen otherwise. */
  readonly side?: number;
  /** For a picture that is shrunk, its expression without what the pictures before it show: `q @ …`. */
  readonly briefLabel?: string;
  /** One for each axis of `grid`. */
  readonly axes: readonly Axis[];
  readonly badge?: Badge;
  readonly summary: Summary;
  /** The range that the colours span. Pictures of the same values share it. */
  readonly domain: readonly [low: number, high: number];
  /** The colours follow this root of the values, where a few peaks would leave all the rest pale. */
  readonly root?: 2 | 3;
  readonly mask?: MaskOverlay;
  readonly usage?: Usage;
  /** For the usage `part`, what that part is. */
  readonly partLabel?: string;
  readonly lanes?: readonly Lane[];
  /** The whole picture as it is first arranged. Missing when its values were dropped from the history. */
  readonly tile?: Tile;
}

/** `count` buckets of `step` rows or columns each. */
export interface Band {
  readonly start: number;
  readonly step: number;
  readonly count: number;
}

export interface Window {
  readonly arrangement: Arrangement;
  readonly rows: Band;
  readonly columns: Band;
}

/** A bucket is one cell, or when zoomed out several. The arrays hold the buckets row by row. */
export interface Tile extends Window {
  readonly kinds: Uint8Array;
  /** The bucket's value of that kind that is furthest from zero, so that peaks survive. In a mask, its share of True. */
  readonly values: Float64Array;
  /** Cells of a kind that nothing else in their neighbourhood has. Their buckets are drawn as that kind. */
  readonly oddities: readonly { readonly bucket: number; readonly cell: Cell }[];
  /** The share of each bucket's cells where the mask is True. */
  readonly masked?: Float32Array;
  /** The most that the step used any cell of each bucket. */
  readonly uses?: Uint16Array;
  /** For each lane: 0 where its view has no cell, 1 where it has one, and 2 where it overlaps itself. */
  readonly coverage?: readonly Uint8Array[];
}

/** How a bucket is related to the cell that is pointed at. They combine as bits. */
export const Mark = { source: 1, selector: 2, reader: 4, selected: 8 } as const;
