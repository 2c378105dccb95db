// What one cell of the notebook shows: a statement's steps, their pictures, and what is said about them.
import type { Cell, Layout } from '../engine/layout/layout';
import type { Phrase } from './phrase';
import type { Picture, Special, Window } from './picture';

/** Names a chip so that it can be found again after an edit: by its label, or failing that by its place. */
export interface ChipChoice {
  /** Empty for a row that has just been opened, which starts at its first step. */
  readonly label: string;
  /** -1 is the last. */
  readonly index: number;
}

/** What the user has asked a cell to show. It travels in links. */
export interface Focus {
  /** The line of the cursor, from 1. */
  readonly line?: number;
  /** The chosen chip of each open row. */
  readonly path?: readonly ChipChoice[];
  /** The chosen pass of each slider, by the slider's key. */
  readonly passes?: Readonly<Record<string, number>>;
  /** Whether to draw the memory. Without it, memory is drawn when it explains the step. */
  readonly memory?: boolean;
  /** Asks for the gradient of one cell of the step's result, or without a cell of the sum of them all. */
  readonly gradient?: { readonly cell?: Cell };
}

export interface Chip {
  readonly label: string;
  readonly canOpen: boolean;
  readonly failed: boolean;
}

export interface ChipRow {
  readonly chips: readonly Chip[];
  readonly selected: number;
  /** Whether its chips would wrap into so many lines that they stand in one, which scrolls. */
  readonly isCrowded?: boolean;
}

export interface PassSlider {
  readonly key: string;
  /** The loop's own first line, or the name of a function that was called again and again. */
  readonly label: string;
  /** The slider runs over the passes that were kept. */
  readonly count: number;
  readonly position: number;
  /** `pass 3 of 10: i = 2`. */
  readonly description: string;
  readonly dropped: number;
}

export interface MemoryPicture {
  readonly picture: Picture;
  /** The view whose strides are drawn as arcs, with the colour of each of its axes. */
  readonly view: { readonly label: string; readonly layout: Layout; readonly colours: readonly number[] };
  readonly unmergeable?: readonly [number, number];
  readonly owners: readonly string[];
  readonly facts: Phrase;
}

export interface GradientView {
  /** The gradient of each input, in its shape. */
  readonly pictures: readonly Picture[];
  readonly sentences: readonly Phrase[];
}

/** A button that goes straight to a step, however deep in calls it lies. */
export interface Shortcut {
  readonly label: string;
  readonly focus: Focus;
}

export interface Placed {
  readonly picture: Picture;
  /** Whether it was made from those to its left. */
  readonly hasArrow: boolean;
  /** A result goes to the front when its inputs would push it off the screen. */
  readonly isLeading: boolean;
}

export interface Scene {
  /** The lines of the chosen statement. */
  readonly lines: readonly [first: number, last: number];
  /** Those of the statement that is drawn, which differs once a call is opened, unless it is in another cell. */
  readonly drawnLines: readonly [first: number, last: number];
  readonly rows: readonly ChipRow[];
  readonly sliders: readonly PassSlider[];
  /** In the order of the statement's text, each after those that it was made from. */
  readonly pictures: readonly Placed[];
  readonly memory?: MemoryPicture;
  /** The key of the picture of the step's result, if that holds floats and so has a gradient. */
  readonly floatResult?: string;
  readonly gradient?: GradientView;
  readonly explanation: readonly Phrase[];
  /** Where the step's kernels ran, if it had any. */
  readonly execution?: readonly { readonly backend: 'cpu' | 'webgpu'; readonly milliseconds: number | undefined }[];
  /** The masks inside the cell's calls. */
  readonly masks?: readonly Shortcut[];
  /** Whether one of the steps so far indexes, gathers or masks, and so has a spelling in other libraries. */
  readonly hasSpellings?: boolean;
  /** Whether it draws or applies a mask, of bools, of 0 and 1, or of numbers to add. */
  readonly hasMask: boolean;
  /** The id of the picture of the step's result, if that was made from other tensors. */
  readonly outputId?: string;
}

export interface Pointing {
  readonly pictureId: string;
  readonly cell: Cell;
}

/** A picture on the screen, and the part of it that shows. */
export interface Target {
  readonly pictureId: string;
  readonly window: Window;
}

export interface Arrow {
  readonly from: Pointing;
  readonly to: Pointing;
}

/** Where a picture is lit, when its sliders hide some of that. */
export interface Elsewhere {
  /** For each axis that is on a slider, the positions that have lit cells. */
  readonly positions: readonly (readonly number[])[];
  /** Where the sliders would show some, if they now show none. */
  readonly first?: Cell;
}

/** All that is known about the cell that is pointed at. */
export interface Probe {
  /** The `Mark` bits of each bucket, by picture. Pictures with none are left out. */
  readonly marks: ReadonlyMap<string, Uint8Array>;
  /** By picture. */
  readonly elsewhere?: ReadonlyMap<string, Elsewhere>;
  readonly sentences: readonly Phrase[];
  readonly arrows: readonly Arrow[];
  /** What the cell holds, if that is no finite number and its history can be followed. */
  readonly special?: Special;
}

export interface LabView {
  readonly picture: Picture;
  readonly memory: MemoryPicture;
  /** How far the layout leaves the buffer, if it does. */
  readonly problem?: string;
  /** The Python that makes this view. */
  readonly line: string;
}

/** How the GPU's kernels compared with the CPU's, with the pictures of one of the places where they differed. */
export interface ComparisonView {
  readonly compared: number;
  readonly differing: number;
  /** Whether an error ended the run before its last line. */
  readonly isPartial: boolean;
  /** The serious ones first. */
  readonly places: readonly {
    readonly cellNumber: number;
    readonly line: number;
    readonly text: string;
    /** Of `size` cells, `count` differ, by up to `largest`. */
    readonly count: number;
    readonly size: number;
    readonly largest: number;
    readonly isRounding: boolean;
  }[];
  readonly pictures: readonly Picture[];
  readonly sentences: readonly Phrase[];
}

/** The variables that share one storage. */
export interface Buffer {
  readonly bytes: number;
  readonly variables: readonly { readonly name: string; readonly description: string }[];
}
