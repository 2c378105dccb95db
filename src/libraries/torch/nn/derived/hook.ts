// A parameter that is replaced by others, from which a hook works it out again before each call.

import { PyInstance } from '../../../../python/classes/instance';
import { getAttribute, setAttribute } from '../../../../python/core/attributes';
import { unsupportedError } from '../../../../python/core/errors';
import { anything, instanceOf } from '../../../../python/core/params';
import { PyObject, type Value } from '../../../../python/core/value';
import { pythonFunction, send } from '../../core/python';
import type { TorchTensor } from '../../core/values';
import { type Module, tableOf } from '../module';
import { isParameter } from '../parameter';

export const module = instanceOf(PyInstance);
export const member = (owner: Module, key: string): TorchTensor => getAttribute(owner, key) as TorchTensor;

export type Formula = (owner: Module, key: string) => TorchTensor;

/** A hook holds no module, so that a copy of the module can share it. */
const derivations = new WeakMap<object, { readonly key: string; readonly formula: Formula }>();

export function derive(owner: Module, key: string, formula: Formula): Module {
  const refresh = (target: Module): void => setAttribute(target, key, formula(target, key));
  const hook = pythonFunction('torch.nn.utils.refresh', {
    doc: 'Works a weight out again from its parts.',
    params: { module, inputs: anything },
    run: (args) => refresh(args.module),
  });
  derivations.set(hook, { key, formula });
  refresh(owner);
  send(owner, 'register_forward_pre_hook', hook);
  return owner;
}

export function hookId(owner: Module, key: string, formula: Formula): Value | undefined {
  return [...tableOf(owner, '_forward_pre_hooks').entries()].find(({ value }) => {
    const derivation = value instanceof PyObject ? derivations.get(value) : undefined;
    return derivation?.key === key && derivation.formula === formula;
  })?.key;
}

/** Takes the parameter out of the module. */
export function takeParameter(owner: Module, key: string): TorchTensor {
  const parameter = getAttribute(owner, key);
  if (!isParameter(parameter)) throw unsupportedError(`Replacing '${key}', which is no parameter,`);
  tableOf(owner, '_parameters').take(key);
  return parameter;
}
