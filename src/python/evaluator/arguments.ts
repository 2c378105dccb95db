// Binds the arguments of a call to the parameters of a Python function, with CPython's errors.

import { PyDict } from '../containers/dict';
import { PyTuple } from '../containers/sequences';
import { counted, describePositionals } from '../core/define';
import { type PythonError, typeError } from '../core/errors';
import type { Keywords, Value } from '../core/value';
import type { Parameter } from '../syntax/tree';

export interface Signature {
  readonly qualifiedName: string;
  readonly parameters: readonly Omit<Parameter, 'span'>[];
  /** How many of the first parameters can be passed by position. */
  readonly positionalCount: number;
  readonly defaults: readonly (Value | undefined)[];
}

function tooMany(signature: Signature, given: number, slots: readonly (Value | undefined)[]): PythonError {
  const { qualifiedName, parameters, positionalCount, defaults } = signature;
  const byKeyword = parameters.filter(
    ({ passing }, slot) => passing === 'keywordOnly' && slots[slot] !== undefined,
  ).length;
  const required = defaults.slice(0, positionalCount).filter((value) => value === undefined).length;
  const takes = describePositionals(required, positionalCount);
  const got = byKeyword
    ? `${counted(given, 'positional argument')} (and ${counted(byKeyword, 'keyword-only argument')}) were`
    : `${given} ${given === 1 ? 'was' : 'were'}`;
  return typeError(`${qualifiedName}() takes ${takes} but ${got} given`);
}

function missing({ qualifiedName, parameters }: Signature, slots: readonly (Value | undefined)[]): PythonError {
  const absent = parameters.filter((_, slot) => slots[slot] === undefined);
  const positional = absent.filter(({ passing }) => passing !== 'keywordOnly');
  const names = (positional.length > 0 ? positional : absent).map(({ name }) => `'${name}'`);
  const list = names.length <= 2 ? names.join(' and ') : `${names.slice(0, -1).join(', ')}, and ${names.at(-1)}`;
  const kind = positional.length > 0 ? 'positional' : 'keyword-only';
  return typeError(`${qualifiedName}() missing ${counted(names.length, `required ${kind} argument`)}: ${list}`);
}

function bindKeywords(
  { qualifiedName, parameters }: Signature,
  slots: (Value | undefined)[],
  keywords: Keywords,
  extra: PyDict | undefined,
): void {
  for (const [keyword, value] of keywords) {
    const slot = parameters.findIndex(({ name }) => name === keyword);
    const passing = parameters[slot]?.passing;
    if (passing === 'either' || passing === 'keywordOnly') {
      if (slots[slot] !== undefined)
        throw typeError(`${qualifiedName}() got multiple values for argument '${keyword}'`);
      slots[slot] = value;
    } else if (extra) {
      extra.setItem(keyword, value);
    } else if (passing === 'positionalOnly') {
      const names = parameters
        .filter((each) => each.passing === passing && keywords.has(each.name))
        .map(({ name }) => name);
      throw typeError(
        `${qualifiedName}() got some positional-only arguments passed as keyword arguments: '${names.join(', ')}'`,
      );
    } else {
      throw typeError(`${qualifiedName}() got an unexpected keyword argument '${keyword}'`);
    }
  }
}

/** Fills the first slots of a new frame. */
export function bindArguments(
  signature: Signature,
  slots: (Value | undefined)[],
  positional: readonly Value[],
  keywords: Keywords | undefined,
): void {
  const { parameters, positionalCount, defaults } = signature;
  for (let slot = 0; slot < positionalCount; slot++) slots[slot] = positional[slot];
  const hasRest = parameters[positionalCount]?.passing === 'rest';
  if (hasRest) slots[positionalCount] = new PyTuple(positional.slice(positionalCount));
  const extra = parameters.at(-1)?.passing === 'restKeywords' ? new PyDict() : undefined;
  if (extra) slots[parameters.length - 1] = extra;
  if (keywords) bindKeywords(signature, slots, keywords, extra);
  if (!hasRest && positional.length > positionalCount) throw tooMany(signature, positional.length, slots);
  let complete = true;
  for (let slot = 0; slot < parameters.length; slot++) {
    if (slots[slot] === undefined) slots[slot] = defaults[slot];
    if (slots[slot] === undefined) complete = false;
  }
  if (!complete) throw missing(signature, slots);
}
