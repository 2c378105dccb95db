// What the worker tells the page about the cause of an error, or of a NaN.
import type { Cell } from '../engine/layout/layout';
import type { Phrase } from './phrase';
import type { Picture } from './picture';
import type { Focus } from './scene';

/** A step to go to. Inside a function, its code and its pictures may belong to different cells of the notebook. */
export interface Visit {
  /** `line 3`, or `line 3 of cell 1`. */
  readonly where: string;
  readonly code: { readonly cellId: string; readonly offset: number };
  readonly cellId: string;
  readonly focus: Focus;
  readonly pin?: { readonly pictureKey: string; readonly position: Cell };
}

/** A sentence that ends in a link. */
export interface Lead {
  readonly words: Phrase;
  readonly visit: Visit;
}

/** `implied` is a 1 that broadcasting adds, `missing` an axis that is asked for and is not there. */
export type Tone = 'plain' | 'clash' | 'agreed' | 'implied' | 'missing' | 'words';

export interface Box {
  readonly text: string;
  readonly tone: Tone;
}

export interface Row {
  readonly label: string;
  /** One for each column. Null leaves it empty. */
  readonly boxes: readonly (Box | null)[];
  /** Stands after the boxes, as `= 24` does. */
  readonly note?: string;
}

/** Sizes in rows, with those that have to agree above one another. */
export interface Table {
  readonly kind: 'table';
  readonly heading?: { readonly label: string; readonly columns: readonly string[] };
  readonly rows: readonly Row[];
}

/** The positions of an axis, and one that lies outside it. */
export interface Strip {
  readonly kind: 'strip';
  readonly label: string;
  readonly size: number;
  readonly index: number;
  /** Whether negative positions count from the end. */
  readonly wraps: boolean;
}

/** The addresses of cells in the order that they are read, with the jumps between them. */
export interface Walk {
  readonly kind: 'walk';
  readonly label: string;
  /** `jump` leads to the stop. It is missing for the first, and after cells that are left out. */
  readonly stops: readonly { readonly address: number; readonly jump?: number; readonly isWrong: boolean }[];
}

/** Amounts that should be equal, or one that should be no larger than the other. */
export interface Bars {
  readonly kind: 'bars';
  /** `length` is a share of the longest. */
  readonly bars: readonly { readonly label: string; readonly length: number; readonly text: string }[];
  readonly note?: string;
}

export type Diagram = Table | Strip | Walk | Bars;

export interface Diagnosis {
  /** The rule that was broken, in a few words. */
  readonly title: string;
  readonly words: Phrase;
  readonly diagrams: readonly Diagram[];
  /** Tensors with their offending cells lit. */
  readonly pictures: readonly Picture[];
  readonly leads: readonly Lead[];
}

/** One place where a NaN or an infinity began. */
export interface Beginning {
  readonly words: Phrase;
  readonly reason: Phrase;
  /** Missing if the step is no longer in the record. */
  readonly visit?: Visit;
}
