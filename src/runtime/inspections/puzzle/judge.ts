// Tries an answer on one trial, and says what is wrong with it. Text between backticks is code.
import { sameShape, type Tensor } from '../../../engine';
import { MemoryBudget } from '../../../engine/memory';
import { currentSession, withSession } from '../../../engine/session';
import { findDifference } from '../../../libraries/stridescope/difference';
import type { Puzzle } from '../../../libraries/stridescope/puzzle';
import { evaluate } from '../../../libraries/stridescope/puzzle/expression';
import {
  agrees,
  changedInput,
  isViewOfInput,
  packageOf,
  type Trial,
} from '../../../libraries/stridescope/puzzle/trials';
import { TensorValue } from '../../../libraries/tensor-value';
import { tupleText } from '../../../pictures/text';
import { asPythonError, FatalError, nameErrorType, timeoutErrorType } from '../../../python/core/errors';
import { currentMachine } from '../../../python/core/machine';
import { messageOf } from '../../../python/core/repr';
import { type PyType, typeOf } from '../../../python/core/type';
import { PyObject, type Value } from '../../../python/core/value';
import type { Block } from '../../../python/syntax/tree';

/** For one trial. The worker hears nothing else meanwhile. */
const TRIAL_SECONDS = 1;
/** A broadcast can be vast at no cost, and is then neither compared nor drawn. */
const MOST_EXTRA_CELLS = 2 ** 16;

export interface Fault {
  readonly verdict: string;
  readonly facts?: readonly string[];
  readonly notes?: readonly string[];
  /** The answer's result, where it is worth drawing beside the target. */
  readonly mine?: Tensor;
  readonly differing?: Tensor;
}

const nameOf = (type: PyType): string => (type.module === 'builtins' ? type.name : `${packageOf(type)}.${type.name}`);

function evaluateWithinLimits(answer: Block, { libraries }: Puzzle, { inputs }: Trial): Value {
  const deadline = performance.now() + TRIAL_SECONDS * 1000;
  const checkpoint = (): void => {
    if (performance.now() > deadline) throw new FatalError(timeoutErrorType, `it ran for more than ${TRIAL_SECONDS} s`);
  };
  // Nothing counts what is still alive, so all that it allocates is held to the limit.
  const memory = new MemoryBudget(() => Number.POSITIVE_INFINITY);
  return withSession({ ...currentSession(), checkpoint, memory }, () =>
    evaluate(answer, new Map([...libraries, ...inputs]), { ...currentMachine().host, checkpoint }),
  );
}

function failure(thrown: unknown, { inputs }: Trial): Fault {
  const { exception, cause } = asPythonError(thrown);
  // The fault is ours or the GPU's, and says nothing about the answer.
  if (cause) throw thrown;
  const message = messageOf(exception).trim().replaceAll('`', "'");
  if (exception.type !== nameErrorType)
    return { verdict: `It fails with \`${exception.type.name}\`.`, facts: [message] };
  const names = new Intl.ListFormat('en').format(Array.from(inputs.keys(), (name) => `\`${name}\``));
  return {
    verdict: `An answer can use only ${names} and the libraries.`,
    facts: [`It is checked apart from the other cells, and there ${message}.`],
  };
}

function difference(mine: Tensor, target: Tensor): Fault {
  if (mine.size > target.size + MOST_EXTRA_CELLS)
    return { verdict: `Its shape \`${tupleText(mine.shape)}\` is far larger than \`${tupleText(target.shape)}\`.` };
  const found = findDifference({ name: 'yours', tensor: mine }, { name: 'target', tensor: target });
  if (found.differing || !sameShape(mine.shape, target.shape)) {
    // How far apart two values are tells of rounding, and nothing of cells in the wrong place.
    return { ...found, facts: found.facts.filter((fact) => !fact.startsWith('The largest gap')), mine };
  }
  return { verdict: `The values are right, but \`yours\` is \`${mine.dtype}\` and \`target\` is \`${target.dtype}\`.` };
}

export function judge(answer: Block, puzzle: Puzzle, trial: Trial): Fault | undefined {
  let result: Value;
  try {
    result = changedInput(trial) ? null : evaluateWithinLimits(answer, puzzle, trial);
  } catch (thrown) {
    return failure(thrown, trial);
  }
  const changed = changedInput(trial);
  if (changed) return { verdict: `\`${changed}\` has been changed in place. Leave the inputs as they are.` };
  if (result === null) return { verdict: 'It gives `None`, as `print` does. An answer has to be the tensor itself.' };
  if (result instanceof PyObject && result.call)
    return { verdict: 'It gives a function. Call it, with `()` after its name.' };
  const [type, wanted] = [typeOf(result), trial.targetType];
  if (!(result instanceof TensorValue) || result.hiddenCells?.() || packageOf(type) !== packageOf(wanted))
    return { verdict: `Its type is \`${nameOf(type)}\`, and that of \`target\` is \`${nameOf(wanted)}\`.` };
  if (!agrees(result.tensor, trial.target.tensor)) return difference(result.tensor, trial.target.tensor);
  if (!puzzle.needsView || isViewOfInput(trial, result.tensor)) return undefined;
  return { verdict: 'The values are right, but they are a copy. This puzzle asks for a view.' };
}
