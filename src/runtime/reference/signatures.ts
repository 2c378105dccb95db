// What a record says about calling a function or a class, for the editor and the reference alike.
import { ClassMethod, StaticMethod } from '../../python/classes/descriptors';
import { NativeFunction, NativeMethod } from '../../python/core/define';
import type { ParamList } from '../../python/core/params';
import { PyType } from '../../python/core/type';
import type { Value } from '../../python/core/value';

export interface Callable {
  readonly doc: string;
  /** Each way to call it, without the instance that a method takes first. */
  readonly forms: readonly ParamList[];
}

const STARS: Partial<Record<string, string>> = { rest: '*', restKeywords: '**' };

export function parameterText(name: string, passing: string, fallback: string | undefined): string {
  return `${STARS[passing] ?? ''}${name}${fallback === undefined ? '' : `=${fallback}`}`;
}

/** Its own and those that it inherits. */
export function attributesOf({ ancestry }: PyType): Map<string, Value> {
  return new Map(ancestry.toReversed().flatMap(({ attributes }) => [...attributes]));
}

/** That of `object` says nothing about a class's arguments. */
export function initialiserOf({ ancestry }: PyType): Value | undefined {
  return ancestry
    .slice(0, -1)
    .find(({ attributes }) => attributes.has('__init__'))
    ?.attributes.get('__init__');
}

/** Undefined for anything that no record describes, such as a function written in Python. */
export function callableOf(value: Value | undefined): Callable | undefined {
  if (value instanceof NativeFunction) return { doc: value.doc, forms: value.overloads };
  if (value instanceof PyType) return callableOf(value.maker ?? initialiserOf(value));
  if (value instanceof StaticMethod) return callableOf(value.target);
  if (!(value instanceof NativeMethod || value instanceof ClassMethod)) return undefined;
  const target = callableOf(value.target);
  const unbound = (form: ParamList): ParamList => (form[0]?.[1].passing === 'rest' ? form : form.slice(1));
  return target && { doc: target.doc, forms: target.forms.map(unbound) };
}

/** As Python writes them: `/` follows those that go only by position, and `*` comes before those that go only by name. */
export function signatureText(form: ParamList): string {
  const parts = form.flatMap(([name, { passing, fallback }], place) => {
    const [before, after] = [form[place - 1]?.[1].passing, form[place + 1]?.[1].passing];
    return [
      ...(passing === 'keywordOnly' && before !== 'keywordOnly' && before !== 'rest' ? ['*'] : []),
      parameterText(name, passing, fallback?.text),
      ...(passing === 'positionalOnly' && after !== 'positionalOnly' ? ['/'] : []),
    ];
  });
  return `(${parts.join(', ')})`;
}
