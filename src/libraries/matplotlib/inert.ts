import { PyTuple } from '../../python/containers/sequences';
import { unsupportedError } from '../../python/core/errors';
import { Opaque } from '../../python/core/opaque';
import { PyType } from '../../python/core/type';
import type { PyIterator, Value } from '../../python/core/value';

/** A notebook can tell by the module that such a value has nothing to echo. */
const inertType = new PyType('Artist', { module: 'matplotlib' });

/** A value of Matplotlib's that we did not compute, so that asking anything about it is unsupported. */
export abstract class Uncomputed extends Opaque {
  /** How the program came by it: `plt.plot(...)`. */
  abstract readonly label: string;

  refuse(): never {
    throw unsupportedError(`Using the value of ${this.label}`, 'of Matplotlib, only imshow, matshow and spy run here');
  }

  override format = this.refuse;
}

/** What a skipped call returns. It takes any further call, attribute or item, so that styling code runs through. */
export class Inert extends Uncomputed {
  readonly type = inertType;

  /** `partCount` is the length of the real value, where that is a sequence and the length is certain. */
  constructor(
    readonly label: string,
    private readonly partCount?: number,
  ) {
    super();
  }

  override missingAttribute(name: string): Value | undefined {
    return name.startsWith('__') && name !== '__version__' ? undefined : new Inert(`${this.label}.${name}`);
  }

  override call(): Value {
    return new Inert(`${this.label}(...)`);
  }

  override getItem(): Value {
    return new Inert(`${this.label}[...]`);
  }

  override setItem(): void {}

  override enter(): Value {
    return this;
  }

  override exit(): boolean {
    return false;
  }

  override length(): number {
    return this.partCount ?? this.refuse();
  }

  override iterate(): PyIterator {
    return new PyTuple(Array.from({ length: this.length() }, () => this.getItem())).iterate();
  }
}
