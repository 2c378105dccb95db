// Names for the editor, from the records that define the libraries and from the variables of the last run.
import { snapshot } from '../../engine/tensor';
import type { Library } from '../../libraries/library';
import { TensorValue } from '../../libraries/tensor-value';
import { builtins } from '../../python/builtins';
import { PyModule } from '../../python/core/module';
import { PyType, typeOf } from '../../python/core/type';
import { PyObject, type Value } from '../../python/core/value';
import { PyFunction } from '../../python/evaluator/functions';
import { CUSTOMARY_NAMES } from '../../python/syntax/customary-names';
import { textOf } from '../../python/syntax/source';
import { attributesOf, callableOf, initialiserOf, parameterText } from '../reference/signatures';
import { describeTensor } from './inlays';
import type { Completion } from './messages';

type Namespace = ReadonlyMap<string, Value>;

const ARRAY_TYPES = [
  ['torch', 'Tensor'],
  ['numpy', 'ndarray'],
  ['tensorflow', 'Tensor'],
] as const;

function membersOf(value: Value): Namespace {
  if (value instanceof PyModule) return value.members;
  return attributesOf(value instanceof PyType ? value : typeOf(value));
}

function describe(name: string, value: Value): Completion {
  const callable = callableOf(value);
  if (callable) {
    const parameters = callable.forms[0].map(([own, { passing, fallback }]) =>
      parameterText(own, passing, fallback?.text),
    );
    return { name, kind: value instanceof PyType ? 'type' : 'function', parameters, doc: callable.doc };
  }
  const initialiser = value instanceof PyType ? initialiserOf(value) : undefined;
  if (initialiser instanceof PyFunction) {
    const { parameters, doc } = describe(name, initialiser);
    return { name, kind: 'type', parameters: parameters?.slice(1), doc };
  }
  if (value instanceof PyFunction) {
    const parameters = value.signature.parameters.map((each) =>
      parameterText(each.name, each.passing, each.default && textOf(each.default.span)),
    );
    const doc = value.ownAttributes.get('__doc__');
    return { name, kind: 'function', parameters, doc: typeof doc === 'string' ? doc : undefined };
  }
  if (value instanceof PyModule || value instanceof PyType)
    return { name, kind: value instanceof PyType ? 'type' : 'module' };
  if (value instanceof PyObject && value.getFor) return { name, kind: 'property' };
  return {
    name,
    kind: 'variable',
    detail: value instanceof TensorValue ? describeTensor(snapshot(value.tensor)) : typeOf(value).name,
  };
}

/** That of the notebook's last tensor variable, or else of a library that it mentions. */
function likeliestArrayType(variables: readonly (readonly [string, Value])[], modules: Library): Value | undefined {
  const last = variables.findLast(([, value]) => value instanceof TensorValue);
  if (last) return typeOf(last[1]);
  return ARRAY_TYPES.map(([library, name]) => {
    const module = modules.get(library);
    return module instanceof PyModule ? module.members.get(name) : undefined;
  }).find((type) => type !== undefined);
}

/**
 * What can follow the dotted `path`: every global for an empty one. Nothing is evaluated, so whatever is not a chain of
 * variables and modules is taken to be an array, the likeliest thing.
 */
export function completionsAfter(
  path: readonly string[],
  variables: readonly (readonly [string, Value])[],
  modules: Library,
): Completion[] {
  const customary = [...CUSTOMARY_NAMES].flatMap(([name, module]) =>
    modules.has(module) ? [[name, modules.get(module) ?? null] as const] : [],
  );
  const arrayType = likeliestArrayType(variables, modules);
  // A first run may have bound a name to only a part of its module.
  const whole = variables.map(
    ([name, value]) => [name, (value instanceof PyModule && modules.get(value.name)) || value] as const,
  );
  let namespace: Namespace = new Map([...builtins, ...customary, ...whole]);
  for (const name of path) {
    const member = namespace.get(name);
    const value = member === undefined || (member instanceof PyObject && member.getFor) ? arrayType : member;
    namespace = value === undefined ? new Map() : membersOf(value);
  }
  return [...namespace].filter(([name]) => !name.startsWith('__')).map(([name, value]) => describe(name, value));
}
