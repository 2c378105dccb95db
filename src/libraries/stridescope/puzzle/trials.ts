// The inputs that answers are tried on, each with what the solution makes of them.
import { quietly, sameShape, type Tensor } from '../../../engine';
import { type Snapshot, snapshot } from '../../../engine/tensor';
import { countTrue } from '../../../ops/reductions';
import { tupleText } from '../../../pictures/text';
import { PyDict } from '../../../python/containers/dict';
import { FatalError, nameErrorType, PythonError, typeError, valueError } from '../../../python/core/errors';
import { currentMachine } from '../../../python/core/machine';
import { isNumber, plain } from '../../../python/core/number';
import { messageOf, repr } from '../../../python/core/repr';
import { type PyType, typeName } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import type { Block } from '../../../python/syntax/tree';
import { NumpyScalar } from '../../numpy/core/values';
import { TensorValue } from '../../tensor-value';
import { differingCells, roundingOf } from '../difference/cells';
import { evaluate, type Names } from './expression';

const NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;

export interface Trial {
  /** Tensors and numbers. */
  readonly inputs: Names;
  /** The tensors among the inputs, as they were made. */
  readonly tensors: ReadonlyMap<string, Snapshot>;
  readonly target: Snapshot;
  readonly targetType: PyType;
}

export const packageOf = ({ module }: PyType): string => module.split('.')[0];

/** `what` names the dict in an error. */
export function readInputs(given: Value, what: string): Names {
  if (!(given instanceof PyDict))
    throw typeError(`${what} must be a dict of named inputs, such as {'x': x}, not ${typeName(given)}`);
  const inputs = new Map<string, Value>();
  for (const { key, value } of given.entries()) {
    if (typeof key !== 'string' || !NAME.test(key))
      throw valueError(`${what} has the key ${repr(key)}, which cannot be the name of a variable`);
    // A size that `rng.integers` drew is meant as a plain number.
    const input = value instanceof NumpyScalar ? value.asNumber() : plain(value);
    if (!isNumber(input) && (!(input instanceof TensorValue) || input.hiddenCells?.()))
      throw typeError(`the input ${repr(key)} must be a tensor or a number, not ${typeName(input)}`);
    inputs.set(key, input);
  }
  return inputs;
}

/** The first input that has been written to since it was made, or given another layout. */
export function changedInput({ inputs, tensors }: Pick<Trial, 'inputs' | 'tensors'>): string | undefined {
  const isChanged = ([name, { tensor, version }]: [string, Snapshot]): boolean =>
    tensor.storage.version !== version || (inputs.get(name) as TensorValue).tensor !== tensor;
  return [...tensors].find(isChanged)?.[0];
}

export function agrees(mine: Tensor, target: Tensor): boolean {
  if (mine.dtype !== target.dtype || !sameShape(mine.shape, target.shape)) return false;
  return quietly(() => countTrue(differingCells(mine, target, roundingOf(target))) === 0);
}

export const isViewOfInput = ({ tensors }: Trial, { storage }: Tensor): boolean =>
  [...tensors.values()].some(({ tensor }) => tensor.storage === storage);

export function inputsText(inputs: Names): string {
  const texts = Array.from(inputs, ([name, value]) =>
    value instanceof TensorValue ? `${name} of shape ${tupleText(value.tensor.shape)}` : `${name} = ${repr(value)}`,
  );
  return texts.join(', ') || 'no inputs';
}

function solve(solution: Block, libraries: Names, inputs: Names): Value {
  try {
    return evaluate(solution, new Map([...libraries, ...inputs]), currentMachine().host);
  } catch (thrown) {
    if (!(thrown instanceof PythonError)) throw thrown;
    const { exception } = thrown;
    const advice = exception.type === nameErrorType ? '. It sees only the libraries and what inputs(rng) returns' : '';
    const cause = `${exception.type.name}: ${messageOf(exception)}${advice}`;
    if (!(thrown instanceof FatalError)) throw valueError(`the solution fails for ${inputsText(inputs)}: ${cause}`);
    // Its place is in a text that no cell has, so it goes on as raised by the call.
    exception.site = undefined;
    exception.callers.length = 0;
    throw thrown;
  }
}

export function newTrial(solution: Block, libraries: Names, inputs: Names): Trial {
  const tensors = new Map<string, Snapshot>();
  for (const [name, value] of inputs) if (value instanceof TensorValue) tensors.set(name, snapshot(value.tensor));
  const result = solve(solution, libraries, inputs);
  if (!(result instanceof TensorValue) || result.hiddenCells?.())
    throw typeError(`the solution must give a tensor, not ${typeName(result)}`);
  const changed = changedInput({ inputs, tensors });
  if (changed) throw valueError(`the solution changes the input '${changed}' in place, which no answer may do`);
  return { inputs, tensors, target: snapshot(result.tensor), targetType: result.type };
}
