// The corner of `inspect` that model code uses: which parameters a function has.

import { addRealNames, builtin, keywordBuiltin } from '../builtins/signatures';
import { findOverride } from '../classes/special-calls';
import { ClassDict } from '../containers/attribute-dict';
import { getAttribute } from '../core/attributes';
import { BoundMethod, isCallable, methodType } from '../core/calling';
import { addProperties, NativeMethod } from '../core/define';
import { typeError, unsupportedError } from '../core/errors';
import { PyModule } from '../core/module';
import { anything } from '../core/params';
import { repr } from '../core/repr';
import { PyType, Singleton, typeOf } from '../core/type';
import { PyObject, type Value } from '../core/value';
import { functionType, PyFunction } from '../evaluator/functions';
import { GeneratedFunction } from '../evaluator/generated-function';
import { LibraryFunction } from '../evaluator/library-function';
import { Wrapper } from './functools-wrapping';

const signatureType = new PyType('Signature', { module: 'inspect' });
const parameterType = new PyType('Parameter', { module: 'inspect' });
const kindType = new PyType('_ParameterKind', { module: 'inspect' });
const empty = new PyType('_empty', { module: 'inspect' });

class Kind extends Singleton {
  constructor(
    readonly name: string,
    value: number,
  ) {
    super(kindType, `<_ParameterKind.${name}: ${value}>`);
  }

  override str(): string {
    return this.name;
  }
}

const KINDS = {
  positionalOnly: new Kind('POSITIONAL_ONLY', 0),
  either: new Kind('POSITIONAL_OR_KEYWORD', 1),
  rest: new Kind('VAR_POSITIONAL', 2),
  keywordOnly: new Kind('KEYWORD_ONLY', 3),
  restKeywords: new Kind('VAR_KEYWORD', 4),
};

/** Its printed form would show annotations, which we drop. */
abstract class Unprintable extends PyObject {
  override repr(): string {
    throw unsupportedError(`Printing an ${this.type.fullName}`);
  }
}

class Parameter extends Unprintable {
  readonly type = parameterType;

  constructor(
    readonly name: string,
    readonly kind: Kind,
    readonly fallback: Value,
  ) {
    super();
  }
}

class Signature extends Unprintable {
  readonly type = signatureType;

  constructor(readonly parameters: readonly Parameter[]) {
    super();
  }
}

addProperties<Kind>(kindType, { name: ({ name }) => name });
addProperties<Parameter>(parameterType, {
  name: ({ name }) => name,
  kind: ({ kind }) => kind,
  default: ({ fallback }) => fallback,
});
addProperties<Signature>(signatureType, {
  parameters: ({ parameters }) => new ClassDict(new Map(parameters.map((parameter) => [parameter.name, parameter]))),
});
for (const kind of Object.values(KINDS)) parameterType.attributes.set(kind.name, kind);
for (const type of [signatureType, parameterType]) type.attributes.set('empty', empty);
addRealNames(parameterType, 'annotation replace');
addRealNames(signatureType, 'bind bind_partial from_callable replace return_annotation');
addRealNames(kindType, 'description value');

const withoutFirst = (parameters: Parameter[]): Parameter[] =>
  parameters.slice(parameters[0]?.kind === KINDS.rest ? 0 : 1);

function parametersOf(target: Value): Parameter[] {
  if (!isCallable(target)) throw typeError(`${repr(target)} is not a callable object`);
  if (target instanceof BoundMethod) return withoutFirst(parametersOf(target.target));
  const wrapped = target instanceof PyObject ? target.ownAttributes?.get('__wrapped__') : undefined;
  if (wrapped !== undefined) return parametersOf(wrapped);
  if (target instanceof NativeMethod) return parametersOf(target.target);
  if (target instanceof PyFunction || target instanceof GeneratedFunction || target instanceof LibraryFunction) {
    const { parameters, defaults } = target.signature;
    return parameters.map(
      ({ name, passing }, slot) =>
        new Parameter(name, KINDS[passing], defaults[slot] === undefined ? empty : defaults[slot]),
    );
  }
  if (target instanceof PyType && target.isClass) {
    const maker = ['__new__', '__init__'].find((name) => findOverride(target, name) !== undefined);
    return maker ? withoutFirst(parametersOf(getAttribute(target, maker))) : [];
  }
  if (typeOf(target).isClass) return parametersOf(getAttribute(target, '__call__'));
  throw unsupportedError('The signature of a function that the program did not define');
}

/** The names of the arguments that a call must give. */
export function requiredArguments(target: Value): string[] {
  return parametersOf(target).flatMap(({ name, fallback }) => (fallback === empty ? [name] : []));
}

const TESTS: Readonly<Record<string, (object: Value) => boolean>> = {
  class: (object) => object instanceof PyType,
  function: (object) => typeOf(object) === functionType || object instanceof Wrapper,
  method: (object) => typeOf(object) === methodType,
  module: (object) => object instanceof PyModule,
};

export const inspectModule = new PyModule('inspect', {
  members: [
    signatureType,
    parameterType,
    keywordBuiltin('inspect.signature', {
      doc: 'The parameters of a function, a method or a class.',
      params: { obj: anything },
      run: ({ obj }) => new Signature(parametersOf(obj)),
    }),
    ...Object.entries(TESTS).map(([kind, test]) =>
      builtin(`inspect.is${kind}`, {
        doc: `Whether the object is a ${kind}.`,
        params: { object: anything },
        run: ({ object }) => test(object),
      }),
    ),
  ],
  values: { _empty: empty },
  isFragment: true,
});
