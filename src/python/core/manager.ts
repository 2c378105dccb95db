import type { PyType } from './type';
import { PyObject, type Value } from './value';

interface Behaviour {
  enter?(): Value;
  exit?(exception: PyObject | undefined): boolean;
}

/** A context manager that is no more than what it does on the way in and on the way out. */
export class SimpleManager extends PyObject {
  constructor(
    readonly type: PyType,
    private readonly held: readonly Value[],
    private readonly behaviour: Behaviour,
  ) {
    super();
  }

  override enter(): Value {
    return this.behaviour.enter?.() ?? null;
  }

  override exit(exception: PyObject | undefined): boolean {
    return this.behaviour.exit?.(exception) ?? false;
  }

  override references(): readonly Value[] {
    return this.held;
  }
}
