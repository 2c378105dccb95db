import { perRun } from '../../../python/core/machine';
import type { Value } from '../../../python/core/value';

export const FLOAT_MODES = ['fixed', 'unique', 'maxprec', 'maxprec_equal'] as const;
export const SIGNS = ['-', '+', ' '] as const;

/** Under NumPy's names and in its order, since programs read and pass them as a dict. */
export interface PrintOptions {
  readonly edgeitems: number;
  readonly threshold: number;
  readonly floatmode: (typeof FLOAT_MODES)[number];
  readonly precision: number;
  readonly suppress: boolean;
  readonly linewidth: number;
  readonly nanstr: string;
  readonly infstr: string;
  readonly sign: (typeof SIGNS)[number];
  /** `None`, or a dict of functions by kind of element. */
  readonly formatter: Value;
  /** Under '1.25' a scalar's `repr` is its bare value, and a few other texts are those of NumPy 1. */
  readonly legacy: false | '1.21' | '1.25';
  /** `None`, or a function that replaces the `repr` of arrays. */
  readonly override_repr: Value;
}

export const settings: () => { current: PrintOptions } = perRun(() => ({
  current: {
    edgeitems: 3,
    threshold: 1000,
    floatmode: 'maxprec',
    precision: 8,
    suppress: false,
    linewidth: 75,
    nanstr: 'nan',
    infstr: 'inf',
    sign: '-',
    formatter: null,
    legacy: false,
    override_repr: null,
  },
}));

/** The options in force, with those of `changes` that are defined. */
export function optionsWith(changes: Partial<PrintOptions>): PrintOptions {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  return { ...settings().current, ...Object.fromEntries(given) };
}
