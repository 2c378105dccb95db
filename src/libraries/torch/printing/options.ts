import { unsupportedError } from '../../../python/core/errors';
import { perRun } from '../../../python/core/machine';
import { flag, float, int, optional, string } from '../../../python/core/params';
import { define } from '../core/operation';

export interface PrintOptions {
  precision: number;
  /** A tensor of more elements than this shows only `edgeitems` at each end of each axis. */
  threshold: number;
  edgeitems: number;
  linewidth: number;
  /** Undefined leaves scientific notation to the values. */
  isScientific?: boolean;
}

const DEFAULTS: PrintOptions = { precision: 4, threshold: 1000, edgeitems: 3, linewidth: 80 };

const PROFILES: ReadonlyMap<string | undefined, PrintOptions> = new Map([
  ['default', DEFAULTS],
  ['short', { ...DEFAULTS, precision: 2, edgeitems: 2 }],
  ['full', { ...DEFAULTS, threshold: Number.POSITIVE_INFINITY }],
]);

export const printOptions = perRun((): PrintOptions => ({ ...DEFAULTS }));

export const setPrintOptions = define('torch.set_printoptions', {
  doc: 'Changes how tensors are printed.',
  params: {
    precision: optional(int),
    threshold: optional(float),
    edgeitems: optional(int),
    linewidth: optional(float),
    profile: optional(string),
    sci_mode: optional(flag),
  },
  run({ profile, sci_mode, ...given }) {
    if ([given.precision, given.edgeitems].some((count = 0) => count < 0))
      throw unsupportedError('A negative precision or edgeitems');
    const chosen = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
    // Every call sets `sci_mode`, even one that leaves it out.
    Object.assign(printOptions(), PROFILES.get(profile), chosen, { isScientific: sci_mode });
  },
});
