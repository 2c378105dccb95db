// The wrong brackets, or a pair too few. Python's messages for these speak of types, and never of brackets.
import { pathTo, replacement } from '../../../../hints/code';
import type { Evidence } from '../../../../hints/hint';
import { quote } from '../../../../hints/names';
import { code, phrase } from '../../../../pictures/phrase';
import { NativeFunction } from '../../../../python/core/define';
import type { Rewrite } from '../../../../python/syntax/edit';
import { textOf } from '../../../../python/syntax/source';
import { asArgument } from '../../../../python/syntax/spelling';
import type { Call, Expression, Subscript } from '../../../../python/syntax/tree';
import type { Failure } from '../../../program';
import { isTensor } from '../argument';
import type { Attempt } from '../attempt';
import { replacedIn, stretch } from '../rewrites';
import { slip, type Verdict } from '../verdict';

const NOT_CALLABLE = /^'(?:[\w.]+\.)?(\w+)' object is not callable/;
const INDEXABLE = /^(ndarray|MaskedArray|\w*Tensor|Size|TensorShape|tuple|list)$/;
const FUNCTION_INDEXED = /^'[\w.]*(function|method|Dispatcher|ufunc)' object is not subscriptable/;
const LIST_INDEXED = /^list indices must be integers or slices, not (tuple|list)/;
const NUMBER_AS_DTYPE = /'\d+' as a data type/;
const SECOND_REFUSED = /as a data type|Field elements must be|positional argument/;
const JOINS = ['concatenate', 'concat', 'cat', 'stack', 'vstack', 'hstack', 'dstack', 'column_stack'];

function calledValue(call: Call, type: string): Verdict | undefined {
  const { callee, positional, keywords } = call;
  if (keywords.length > 0) return undefined;
  const withText = (text: string): Rewrite => replacement(call, text);
  const index = `[${positional.map(asArgument).join(', ')}]`;
  if (callee.kind === 'attribute' && callee.name === 'size' && type === 'int') {
    const shape = `${textOf(callee.span).slice(0, -'size'.length)}shape`;
    return slip(
      'This size is a number, not a method',
      phrase`${quote(callee)} counts all the cells. The length of each axis is in ${code('shape')}.`,
      ...(positional.length > 0 ? [shape + index] : [shape, textOf(callee.span)]).map(withText),
    );
  }
  if (positional.length === 0 && callee.kind === 'attribute')
    return slip(
      'An attribute takes no brackets',
      phrase`${quote(callee)} is a value already, and not a method to call.`,
      withText(textOf(callee.span)),
    );
  if (positional.length === 0 || !INDEXABLE.test(type)) return undefined;
  return slip(
    'An index takes square brackets',
    phrase`Round ones call a function, and ${quote(callee)} is not one.`,
    withText(textOf(callee.span) + index),
  );
}

function indexedFunction(node: Subscript): Verdict {
  const callee = textOf(node.object.span);
  const inside = textOf(node.index.span);
  return slip(
    'A call takes round brackets',
    phrase`${quote(node.object)} is a function, and has to be called before there is anything to index.`,
    ...[`(${inside})`, `([${inside}])`, `()[${inside}]`].map((ending) => replacement(node, callee + ending)),
  );
}

/** For arguments that were meant as the items of one. */
function gathering(call: Call, items: readonly Expression[], noun: string): Verdict | undefined {
  if (items.length < 2) return undefined;
  const all = stretch(items[0], items[items.length - 1]);
  const text = textOf(all.span);
  return slip(
    `The ${noun} need brackets of their own`,
    phrase`${quote(call.callee)} takes them together, as its first argument. Here they are ${items.length} arguments.`,
    replacedIn(call, all, noun === 'lengths' ? `(${text})` : `[${text}]`),
  );
}

const isListed = ({ kind }: Expression): boolean => kind === 'list' || kind === 'tuple';
const isNumeral = ({ span }: Expression): boolean => /^-?[\d.]+$/.test(textOf(span));

/** `np.zeros(3, 4)` and `np.array(1, 2, 3)`, whose second argument is taken for a dtype. */
function separateItems(call: Call, message: string): Verdict | undefined {
  const { callee, positional } = call;
  const name = callee.kind === 'attribute' ? callee.name : '';
  if (['zeros', 'ones', 'empty'].includes(name) && NUMBER_AS_DTYPE.test(message) && !positional.some(isListed))
    return gathering(call, positional, 'lengths');
  if (!['array', 'asarray', 'tensor'].includes(name) || !SECOND_REFUSED.test(message)) return undefined;
  if (positional.every(isNumeral)) return gathering(call, positional, 'numbers');
  return positional.every(isListed) ? gathering(call, positional, 'rows') : undefined;
}

/** These fail before any tensor is touched, so there is no step to examine. */
export function wrongBrackets({ site, message }: Failure, evidence: Evidence): Verdict | undefined {
  const node = site && pathTo(evidence, site).at(-1);
  const called = NOT_CALLABLE.exec(message)?.[1];
  if (node?.kind === 'call') return called ? calledValue(node, called) : separateItems(node, message);
  if (node?.kind !== 'subscript') return undefined;
  if (FUNCTION_INDEXED.test(message)) return indexedFunction(node);
  if (!LIST_INDEXED.test(message)) return undefined;
  return slip(
    'A Python list is not an array',
    phrase`${quote(node.object)} is a list, which takes one integer or one slice at a time.`,
    replacedIn(node, node.object, `np.array(${asArgument(node.object)})`),
  );
}

/** `torch.cat(a, b)`. */
export function separateTensors(attempt: Attempt): Verdict | undefined {
  const { node } = attempt.step;
  if (node.kind !== 'call' || !(attempt.given.callee instanceof NativeFunction) || !attempt.is(...JOINS))
    return undefined;
  const end = attempt.positional.findIndex((argument) => !isTensor(argument));
  const tensors = attempt.positional.slice(0, end < 0 ? undefined : end).flatMap((tensor) => tensor.node ?? []);
  return gathering(node, tensors, 'tensors');
}
