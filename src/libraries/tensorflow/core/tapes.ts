// The gradient tapes of the program, as opposed to any that the notebook runs.

import { activeTapes, isFloat, setTaping, Tape, type Tensor, withGradient } from '../../../engine';
import { errorOf, lookupErrorType } from '../../../python/core/errors';
import type { Variable } from './values';

export class ProgramTape extends Tape {
  readonly variables = new Set<Variable>();

  constructor(readonly watchesVariables: boolean) {
    super();
  }

  watchVariable(variable: Variable): void {
    if (isFloat(variable.dtype)) this.watch(variable.tensor);
    this.variables.add(variable);
  }

  sortedVariables(): Variable[] {
    return [...this.variables].sort((one, other) => one.serial - other.serial);
  }
}

export function startedTapes(): ProgramTape[] {
  return activeTapes().filter((tape) => tape instanceof ProgramTape);
}

/** The variable's own tensor, for an operation to read. Using a trainable variable is what makes a tape watch it. */
export function readVariable(variable: Variable): Tensor {
  for (const tape of startedTapes()) if (tape.watchesVariables && variable.trainable) tape.watchVariable(variable);
  return variable.tensor;
}

export function withoutTapes<Result>(tapes: readonly Tape[], work: () => Result): Result {
  const stopped = tapes.filter((tape) => setTaping(tape, false));
  try {
    return work();
  } finally {
    for (const tape of stopped) setTaping(tape, true);
  }
}

/** For an operation that a tape records, and then fails to go back through. */
export function withoutDerivative(kind: string, inputs: readonly Tensor[], work: () => Tensor): Tensor {
  return withGradient(kind, inputs, work, () => {
    throw errorOf(lookupErrorType, `gradient registry has no entry for: ${kind}`);
  });
}
