// Matches a call's arguments to one of a function's signatures, with the rules and the errors of PyTorch's own parser.
import { PyTuple } from '../../../python/containers/sequences';
import { tryIndex } from '../../../python/core/conversion';
import { describePositionals } from '../../../python/core/define';
import { PyException, PythonError, typeError, typeErrorType } from '../../../python/core/errors';
import type { Param, ParamContext, ParamList } from '../../../python/core/params';
import { typeName } from '../../../python/core/type';
import { isInt, type Keywords, type Value } from '../../../python/core/value';
import { refuseComplex, TorchTensor } from './values';

/** The arguments do not fit one signature, although they may fit another. */
class Mismatch extends PythonError {
  constructor(message: string) {
    super(new PyException(typeErrorType, [message]));
  }
}

interface PlacedContext extends ParamContext {
  /** From 1, for an argument that was passed by position. */
  readonly position?: number;
}

/** `found` is a value, or the rest of the sentence. */
export function wrongType(
  { owner, name, position }: PlacedContext,
  expected: string,
  found: Value,
  how?: string,
): Error {
  refuseComplex(found);
  const place = position === undefined ? '' : ` (position ${position})`;
  return new Mismatch(
    `${owner.name}(): argument '${name}'${place} must be ${expected}, ${how ?? `not ${typeName(found)}`}`,
  );
}

/** A list of integers. Where it is the only positional parameter, its items may be passed one by one. */
export interface ListParam<Converted> extends Param<Converted> {
  readonly isList: true;
}

const NUMPY_SPELLINGS: ReadonlyMap<string, readonly string[]> = new Map([
  ['dim', ['axis']],
  ['keepdim', ['keepdims']],
  ['input', ['x', 'a', 'x1']],
  ['other', ['x2']],
]);

/** Whether a value can stand where PyTorch wants an int. */
export function isIntLike(value: Value): boolean {
  if (isInt(value)) return true;
  if (value instanceof TorchTensor) return value.tensor.size === 1 && /int/.test(value.dtype);
  return typeName(value) !== 'bool' && typeName(value) !== 'numpy.ndarray' && tryIndex(value) !== undefined;
}

export class Binder {
  private readonly positionalCount: number;
  private readonly requiredCount: number;
  private readonly takesRest: boolean;
  private readonly takesSpreadList: boolean;

  constructor(
    private readonly owner: ParamContext['owner'],
    private readonly params: ParamList,
  ) {
    this.takesRest = params.some(([, { passing }]) => passing === 'rest');
    this.positionalCount = params.filter(([, { passing }]) => passing !== 'keywordOnly').length;
    this.requiredCount = params.filter(([, { fallback, passing }]) => !fallback && passing !== 'rest').length;
    this.takesSpreadList = this.positionalCount === 1 && 'isList' in params[0][1];
  }

  /** Whether it takes this many arguments in all. */
  isPlausible(count: number): boolean {
    return count >= this.requiredCount && (count <= this.params.length || this.takesRest);
  }

  /** A cheap test that saves most mismatches from being thrown. */
  mayFit(positionalCount: number, keywordCount: number): boolean {
    const hasRoom = positionalCount <= this.positionalCount || this.takesRest || this.takesSpreadList;
    return hasRoom && positionalCount + keywordCount >= this.requiredCount;
  }

  bind(given: readonly Value[], keywords: Keywords | undefined): Record<string, unknown> {
    const { owner } = this;
    const positional = this.takesSpreadList && given.length > 0 && isIntLike(given[0]) ? [new PyTuple(given)] : given;
    if (positional.length > this.positionalCount && !this.takesRest) throw this.tooMany(given.length);
    const unused = keywords?.size ? new Map(keywords) : undefined;
    const args: Record<string, unknown> = {};
    let taken = 0;
    for (const [place, [name, param]] of this.params.entries()) {
      if (param.passing === 'rest') {
        args[name] = positional.slice(taken).map((value) => param.convert(value, { owner, name }));
        taken = positional.length;
        continue;
      }
      const isPositional = param.passing !== 'keywordOnly' && taken < positional.length;
      const value = isPositional ? positional[taken++] : unused && takeKeyword(unused, name);
      const context: PlacedContext = { owner, name, position: isPositional ? taken : undefined };
      if (value !== undefined) args[name] = param.convert(value, context);
      else if (param.fallback) args[name] = param.fallback.make(context);
      else throw this.missing(place);
    }
    for (const keyword of unused?.keys() ?? []) {
      const complaint = keyword in args ? 'multiple values for argument' : 'an unexpected keyword argument';
      throw new Mismatch(`${owner.name}() got ${complaint} '${keyword}'`);
    }
    return args;
  }

  private tooMany(count: number): Mismatch {
    const wanted = describePositionals(Math.min(this.requiredCount, this.positionalCount), this.positionalCount);
    return new Mismatch(`${this.owner.name}() takes ${wanted} but ${count} ${count === 1 ? 'was' : 'were'} given`);
  }

  private missing(first: number): Mismatch {
    const names = this.params.slice(first).flatMap(([name, { fallback }]) => (fallback ? [] : [`"${name}"`]));
    // PyTorch has its plural the wrong way round.
    const noun = names.length === 1 ? 'arguments' : 'argument';
    return new Mismatch(
      `${this.owner.name}() missing ${names.length} required positional ${noun}: ${names.join(', ')}`,
    );
  }
}

function takeKeyword(unused: Map<string, Value>, name: string): Value | undefined {
  const spelling = unused.has(name) ? name : NUMPY_SPELLINGS.get(name)?.find((other) => unused.has(other));
  if (spelling === undefined) return undefined;
  const value = unused.get(spelling);
  unused.delete(spelling);
  return value;
}

export function invalidCombination(name: string, positional: readonly Value[], keywords?: Keywords): PythonError {
  // PyTorch lists the keywords from a hash table, which gives the later ones first.
  const named = Array.from(keywords ?? [], ([keyword, value]) => `${keyword}=${typeName(value)}`).reverse();
  const given =
    [...positional.map(typeName), ...named].join(', ') + (positional.length === 0 && named.length ? ', ' : '');
  return typeError(`${name}() received an invalid combination of arguments - got (${given}), but expected one of:`);
}

/** Which binder takes the arguments, and what it makes of them. `hasMore`: the real function has further signatures. */
export function bindFirst(
  name: string,
  binders: readonly Binder[],
  hasMore: boolean,
  positional: readonly Value[],
  keywords: Keywords | undefined,
): [which: number, args: Record<string, unknown>] {
  if (binders.length === 1 && !hasMore) return [0, binders[0].bind(positional, keywords)];
  const keywordCount = keywords?.size ?? 0;
  for (const [which, binder] of binders.entries()) {
    if (!binder.mayFit(positional.length, keywordCount)) continue;
    try {
      return [which, binder.bind(positional, keywords)];
    } catch (thrown) {
      if (!(thrown instanceof Mismatch)) throw thrown;
    }
  }
  const plausible = binders.filter((binder) => binder.isPlausible(positional.length + keywordCount));
  if (plausible.length === 1 && !hasMore) plausible[0].bind(positional, keywords);
  throw invalidCombination(name, positional, keywords);
}
