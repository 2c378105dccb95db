// One record gives a layer's class, with `__init__`, `forward`, `reset_parameters` and its printing.
import type { DType, Shape } from '../../../../engine';
import { full } from '../../../../ops/basics';
import { defineClass } from '../../../../python/classes/define-class';
import { getAttribute } from '../../../../python/core/attributes';
import { call } from '../../../../python/core/calling';
import { toSize, truthy } from '../../../../python/core/conversion';
import type { Arguments, NativeFunction, Params } from '../../../../python/core/define';
import { PythonError, typeError } from '../../../../python/core/errors';
import { anything, optional, type Param, param } from '../../../../python/core/params';
import { str } from '../../../../python/core/repr';
import { type PyType, typeName } from '../../../../python/core/type';
import type { Value } from '../../../../python/core/value';
import { isIntLike } from '../../core/binding';
import { defaultDType } from '../../core/dtypes';
import { withoutGrad } from '../../core/graph';
import { deviceLike, dtypeLike } from '../../core/params';
import { type Fields, keywordsOf, pythonFunction, send, setAttributes } from '../../core/python';
import { TorchTensor } from '../../core/values';
import { checkLengths } from '../../core/wording';
import { initialise, type Module, moduleType, self } from '../module';
import { registerParameter } from '../module/members';
import { newParameter } from '../parameter';

/** The last arguments of a layer that has parameters. */
export const placement = { device: optional(deviceLike), dtype: optional(dtypeLike) };

/** A length that goes to `torch.empty` at this place in a shape, from 1. A float there is a common slip. */
export const lengthAt = (place: number): Param<number> =>
  param((value) => {
    if (isIntLike(value)) return toSize(value);
    throw typeError(
      place === 1
        ? `empty(): argument 'size' (position 1) must be tuple of ints, but found element of type ${typeName(value)} at pos 0`
        : `empty(): argument 'size' failed to unpack the object at pos ${place} with error "type must be tuple of ints,but got ${typeName(value)}"`,
    );
  });

export type Settings = Readonly<Record<string, Param<Value>>>;

export interface LayerRecord<Declared extends Params, Inputs extends Params> {
  readonly doc: string;
  readonly base?: PyType;
  readonly params: Declared;
  build(layer: Module, args: Arguments<Declared>): void;
  /** Gives the parameters their first values. It runs after `build`. */
  reset?(layer: Module): void;
  readonly resetName?: string;
  readonly inputs: Inputs;
  forward(layer: Module, args: Arguments<Inputs>): Value;
  describe?(layer: Module): string;
  readonly methods?: readonly NativeFunction[];
  readonly realNames?: string;
}

export const ONE_INPUT = { input: anything };

/** `path` is the real class's file and name, such as `linear.Linear`. */
export function layer<Declared extends Params, Inputs extends Params>(
  path: string,
  record: LayerRecord<Declared, Inputs>,
): PyType {
  const { doc, base = moduleType, reset, resetName = 'reset_parameters', describe, methods = [], realNames } = record;
  const method = <Own extends Params>(
    name: string,
    about: string,
    params: Own,
    run: (layer: Module, args: Arguments<Own>) => Value,
  ): NativeFunction =>
    pythonFunction<Params>(`torch.nn.${path.split('.')[1]}.${name}`, {
      doc: about,
      params: { self, ...params },
      run: ({ self, ...args }) => run(self as Module, args as Arguments<Own>),
    });
  const own = [
    method('__init__', doc, record.params, (module, args) => {
      initialise(module);
      record.build(module, args);
      return reset ? send(module, resetName) : null;
    }),
    method('forward', doc, record.inputs, record.forward),
    reset &&
      method(resetName, 'Gives the parameters fresh first values.', {}, (module) =>
        withoutGrad(() => reset(module) ?? null),
      ),
    describe && method('extra_repr', 'The settings that printing shows.', {}, describe),
  ].filter((each) => each !== undefined);
  return defineClass(`torch.nn.modules.${path}`, { bases: [base], methods: [...own, ...methods], realNames });
}

export const fieldsOf = (module: Module, names: readonly string[]): Fields =>
  Object.fromEntries(names.map((name) => [name, getAttribute(module, name)]));

/** Calls a function on the inputs, with these of the layer's attributes as its keywords. */
export function callWith(callee: Value, inputs: readonly Value[], module: Module, names: readonly string[]): Value {
  const keywords = keywordsOf(fieldsOf(module, names));
  try {
    return call(callee, inputs, keywords);
  } catch (thrown) {
    if (thrown instanceof PythonError)
      thrown.exception.innerCall ??= { caller: module, callee, positional: inputs, keywords };
    throw thrown;
  }
}

export const textOf = (module: Module, name: string): string => str(getAttribute(module, name));
export const sizeIn = (module: Module, name: string): number => toSize(getAttribute(module, name));
export const isSet = (module: Module, name: string): boolean => truthy(getAttribute(module, name));

/** `a=1, b=2`. */
export const listed = (module: Module, ...names: string[]): string =>
  names.map((name) => `${name}=${textOf(module, name)}`).join(', ');

export const hasText = (module: Module, name: string): string => `${name}=${str(tensorIn(module, name) !== undefined)}`;

export function tensorIn(module: Value, name: string): TorchTensor | undefined {
  const held = getAttribute(module, name);
  return held instanceof TorchTensor ? held : undefined;
}

export const filled = (shape: Shape, value: number, dtype = defaultDType()): TorchTensor =>
  new TorchTensor(full(checkLengths(shape), value, dtype));

/** Parameters of these shapes, in this order. `false` keeps only a place for one. */
export function addParameters(
  module: Module,
  dtype: DType | undefined,
  shapes: Readonly<Record<string, Shape | false>>,
): void {
  for (const [name, shape] of Object.entries(shapes))
    registerParameter(module, name, shape ? newParameter(filled(shape, 0, dtype)) : null);
}

/** Does something to each of these that the layer has. */
export function withEach(module: Value, names: readonly string[], act: (held: TorchTensor) => unknown): void {
  for (const name of names) {
    const held = tensorIn(module, name);
    if (held) act(held);
  }
}

interface WrapperOptions {
  readonly inputs?: readonly string[];
  readonly describe?: (layer: Module) => string;
  /** Checks the settings, and gives those that are stored in another form. */
  readonly prepare?: (settings: Fields) => Fields;
}

/** A layer that only keeps settings, and passes them to a function under the same names. By default it prints them. */
export function wrapper(
  path: string,
  target: NativeFunction,
  params: Settings = {},
  options: WrapperOptions = {},
): PyType {
  const names = Object.keys(params);
  const { inputs = ['input'], describe = (module) => listed(module, ...names), prepare } = options;
  return layer(path, {
    doc: target.doc,
    params,
    build: (module, settings) => setAttributes(module, { ...settings, ...prepare?.(settings) }),
    inputs: Object.fromEntries(inputs.map((name) => [name, anything])),
    forward: (module, args) => callWith(target, Object.values(args), module, names),
    describe,
  });
}
