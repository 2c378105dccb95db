import { toSize } from '../../core/conversion';
import { unsupportedError } from '../../core/errors';
import { Opaque } from '../../core/opaque';
import { PyType } from '../../core/type';
import type { Value } from '../../core/value';

export const FLAGS = { IGNORECASE: 2, MULTILINE: 8, DOTALL: 16, UNICODE: 32, VERBOSE: 64, ASCII: 256 } as const;
export const FLAG_LETTERS: Readonly<Record<string, number>> = { i: 2, m: 8, s: 16, u: 32, x: 64, a: 256 };

const flagType = new PyType('RegexFlag', { module: 're' });

/** It can be combined with `|` and passed on. */
class RegexFlag extends Opaque {
  readonly type = flagType;

  constructor(private readonly bits: number) {
    super();
  }

  refuse(): never {
    throw unsupportedError('This use of a flag of re');
  }

  override asIndex = (): number => this.bits;
  override binary = (operator: string, other: Value): Value =>
    operator === '|' ? new RegexFlag(this.bits | toSize(other)) : this.refuse();
}

export const flagValues = Object.fromEntries(
  [...Object.entries(FLAGS), ...Object.entries(FLAG_LETTERS)].map(([name, bits]) => [
    name.toUpperCase(),
    new RegexFlag(bits),
  ]),
);
