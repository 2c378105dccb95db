import { type Reading, type Whole, whole } from '../intent';
import type { Argument } from '../operands';
import type { Reader } from '../reader';

/** Arguments in the order of the parameters. One that was left out, or is `None`, is undefined. */
export type Read = (reader: Reader, ...given: Argument[]) => Reading;

export const wholeOr = (reader: Reader, given: Argument | undefined, usual: number): Whole =>
  given ? reader.whole(given) : whole(usual);
