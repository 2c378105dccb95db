// `define` with TensorFlow's wording, and the kinds of parameter that its functions share.
import { type DType, Tensor } from '../../../engine';
import { PyList } from '../../../python/containers/sequences';
import type { Arguments, NativeFunction, Params } from '../../../python/core/define';
import { anything, flag, optional, type Param, param, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { TfFunction } from './composite';
import { convert, type Input } from './conversion';
import { dtypeObject, toDType } from './dtypes';
import { worded } from './errors';
import { eager } from './values';

function toValue(result: Input | readonly Tensor[]): Value {
  if (result instanceof Tensor) return eager(result);
  return Array.isArray(result) ? new PyList(result.map(eager)) : (result as Value);
}

interface Definition<Declared extends Params> {
  readonly doc: string;
  readonly params: Declared;
  /** A tensor becomes a `tf.Tensor`, and an array of them a list. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a body with no `return` has type void, not undefined
  run(args: Arguments<Declared>): Input | readonly Tensor[] | void;
}

/** The name of an operation labels it in a graph, and changes no result. */
export const name: Param<Value | undefined> = optional(anything);

/** `path` follows `tensorflow.`. For a function that has no parameter `name`, such as a method of a tape. */
export function defineUnnamed<Declared extends Params>(
  path: string,
  { doc, params, run }: Definition<Declared>,
): NativeFunction {
  return new TfFunction(
    `tensorflow.${path}`,
    { doc, params, run: (args) => toValue(run(args as Arguments<Declared>) ?? null) },
    worded,
  );
}

/** Nearly every function ends with the parameter `name`, so it is added where it is missing. */
export function define<Declared extends Params>(path: string, definition: Definition<Declared>): NativeFunction {
  const { params } = definition;
  const takesRest = Object.values(params).some(({ passing }) => passing === 'rest' || passing === 'restKeywords');
  return defineUnnamed(path, { ...definition, params: takesRest ? params : { ...params, name: params.name ?? name } });
}

/** An input that its operation converts, since its dtype may depend on the others. */
export const operand: Param<Value> = anything;
/** An input that keeps its own dtype. */
export const tensorLike: Param<Tensor> = param((value) => convert(value));
export const dtypeLike: Param<DType> = param(toDType);
export const off: Param<boolean> = withDefault(flag, false);
/** A setting of the graph runtime, which has no effect on eager results. */
export const runtimeOption: Param<Value | undefined> = optional(anything);
/** The same, or a `name`, whose default is not `None`. */
export const optionOr = (fallback: Value): Param<Value> => withDefault(anything, fallback);

/** `None` means the default too. */
export function dtypeOr(fallback: DType): Param<DType> {
  return withDefault(
    param((value) => (value === null ? fallback : toDType(value))),
    dtypeObject(fallback),
  );
}
