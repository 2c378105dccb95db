// What a step asks for, apart from how its library spells that.
import { type DType, type Shape, sizeOf } from '../../../engine';

export const LIBRARIES = ['numpy', 'torch', 'tensorflow', 'nd4j'] as const;
export type LibraryName = (typeof LIBRARIES)[number];

/** An operand, as it is written in the library that is being written. */
export interface Term {
  readonly text: string;
  readonly form: 'tensor' | 'list' | 'number';
  readonly shape: Shape;
  readonly dtype: DType;
  /** Whether it needs parentheses before a dot or a bracket. */
  readonly isLoose?: boolean;
  /** Of a list that is written out, in row-major order. */
  readonly listed?: readonly number[];
  /** Of integers. */
  readonly range?: readonly [lowest: number, highest: number];
  /** How many cells are not zero. */
  readonly trueCount?: number;
}

/** An integer, or a name that holds one. */
export interface Whole {
  readonly text: string;
  readonly value: number;
}

export interface Slice {
  readonly kind: 'slice';
  readonly start?: Whole;
  readonly stop?: Whole;
  readonly step?: Whole;
}

export type Item =
  | Slice
  | { readonly kind: 'integer'; readonly index: Whole }
  | { readonly kind: 'newAxis' | 'ellipsis' }
  | { readonly kind: 'array' | 'mask'; readonly term: Term };

export interface Subscript {
  readonly data: Term;
  readonly items: readonly Item[];
  /** Whether an integer counts as an array in deciding where the arrays' axes go, as it does in NumPy. */
  readonly integersJoin?: boolean;
  /** Whether several arrays pick an outer product, as they do in ND4J. */
  readonly isOuter?: boolean;
}

interface Indexed {
  readonly data: Term;
  readonly index: Term;
}

export interface Intents {
  index: Subscript;
  assign: Subscript & { readonly value: Term };
  /** Without an axis, from the flattened data. */
  take: Indexed & { readonly axis?: Whole };
  /** An index for each cell of the result, which has this shape. */
  along: Indexed & { readonly axis: Whole; readonly shape: Shape };
  /** A `take` for each position of the first `batch` axes, which the data and the index share. */
  batched: Indexed & { readonly axis: Whole; readonly batch: number };
  /** The last axis of the index holds coordinates. */
  coordinates: Indexed & { readonly batch: number };
  where: { readonly mask: Term; readonly whenTrue: Term; readonly whenFalse: Term };
  nonzero: { readonly mask: Term; readonly isTuple: boolean };
  sequence: { readonly lengths: Term; readonly width: Whole };
  /** Keeps the diagonals from `lowest` to `highest`. */
  band: { readonly data: Term; readonly lowest?: Whole; readonly highest?: Whole };
}

export type Intent = { [Kind in keyof Intents]: { readonly kind: Kind } & Intents[Kind] }[keyof Intents];

export interface Reading {
  readonly intent: Intent;
  /** What someone who knew the step's own library would write in this one, by analogy. */
  readonly lookalike?: string;
}

/** The step is of a form that has no spelling here. The message ends the sentence "No other spellings are known for…". */
export class Unspellable extends Error {}

export const whole = (value: number): Whole => ({ text: String(value), value });
export const tight = ({ text, isLoose }: Term): string => (isLoose ? `(${text})` : text);
export const hasNegatives = ({ range }: Term): boolean => range !== undefined && range[0] < 0;
export const axisOf = ({ value }: Whole, { shape }: Term): number => (value < 0 ? value + shape.length : value);

/** A tensor that is computed from a term, and is like it but for the changes. */
export function derive(term: Term, text: string, changes: Partial<Term> = {}): Term {
  return { ...term, text, form: 'tensor', isLoose: false, listed: undefined, ...changes };
}

/** A list of positions that is written out. */
export function listTerm(listed: readonly number[], shape: Shape): Term {
  const nest = (start: number, [length, ...inner]: Shape): string =>
    length === undefined
      ? String(listed[start])
      : `[${Array.from({ length }, (_, at) => nest(start + at * sizeOf(inner), inner)).join(', ')}]`;
  return {
    text: nest(0, shape),
    form: shape.length > 0 ? 'list' : 'number',
    shape,
    dtype: 'int64',
    listed,
    range: listed.length > 0 ? [Math.min(...listed), Math.max(...listed)] : undefined,
  };
}

/** A list that is written out can be rewritten for a library that takes no position from the end. */
export function fromStart(index: Term, length: number): Term {
  return index.listed
    ? listTerm(
        index.listed.map((position) => (position < 0 ? position + length : position)),
        index.shape,
      )
    : index;
}
