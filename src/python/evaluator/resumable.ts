// Statements that may suspend at a `yield`.

import { asPythonError, generatorExitType, isRaised, type PythonError } from '../core/errors';
import { each, iterate } from '../core/iteration';
import type { Frame } from '../core/machine';
import type { PyIterator, Value } from '../core/value';
import { inPlace } from '../operations/operators';
import { forEachChild, type TreeNode } from '../syntax/children';
import type { AugmentedAssignment, Block, Expression, Name, Statement, Yield } from '../syntax/tree';
import type { Compiler, Coroutine, Evaluate, Resumable } from './compiler';
import { PyGenerator } from './generator';
import { compileTry, compileWith } from './handlers';
import { compileIf, compileResumableLoop } from './loops';
import { compileMatch } from './matching';
import { compileHeader, operation } from './observing';
import { compileReceiver, type ValueStatement } from './statements';
import { compileBind, compileLoad } from './variables';
import { containsYield } from './walk';

/** `yield from`: what is sent or thrown goes on to an inner generator. */
function* delegate(source: PyIterator): Coroutine<Value> {
  if (!(source instanceof PyGenerator)) {
    for (const item of each(source)) yield item;
    return source.returned ?? null;
  }
  let input: Value | PythonError = null;
  for (let item = source.resume(input); item !== undefined; item = source.resume(input)) {
    try {
      input = yield item;
    } catch (thrown) {
      if (isRaised(thrown, generatorExitType)) {
        source.close();
        throw thrown;
      }
      input = asPythonError(thrown);
    }
  }
  return source.returned;
}

function compileYield(compiler: Compiler, node: Yield): (frame: Frame) => Coroutine<Value> {
  const evaluate = node.value && compileHeader(compiler, node.value);
  return function* (frame) {
    const value = evaluate ? evaluate(frame) : null;
    compiler.machine.site = node.span;
    if (!node.from) return yield value;
    const iterator = iterate(value);
    frame.slots.push(iterator);
    try {
      return yield* delegate(iterator);
    } finally {
      frame.slots.pop();
    }
  };
}

/** These may skip all their parts but the first. */
function isLazy(node: TreeNode): boolean {
  return (
    ['logical', 'conditional', 'comprehension'].includes(node.kind) ||
    (node.kind === 'compare' && node.rights.length > 1)
  );
}

/** Each `yield` in an expression, with whatever is evaluated before the last one, in order. */
function partsUpToYield(node: Expression): Expression[] {
  if (node.kind === 'starred') return partsUpToYield(node.value);
  if (!containsYield([node])) return [node];
  const children: Expression[] = [];
  forEachChild(node, (child) => children.push(child as Expression));
  const certain = isLazy(node) ? children.slice(0, 1) : children;
  const parts = certain.slice(0, certain.findLastIndex((child) => containsYield([child])) + 1).flatMap(partsUpToYield);
  return node.kind === 'yield' ? [...parts, node] : parts;
}

/** Evaluates those parts one by one, suspending where it must, and then runs the statement with their values. */
function compileSuspending(outer: Compiler, statement: Statement, parts: readonly Expression[]): Resumable {
  const held = new Map(parts.map((part) => [part, new WeakMap<Frame, Value>()]));
  const readers = (count: number): Map<Expression, Evaluate> =>
    new Map(parts.slice(0, count).map((part) => [part, (frame) => held.get(part)?.get(frame) ?? null]));
  const steps = parts.map((part, position) => {
    const compiler = outer.within({ evaluated: readers(position) });
    return part.kind === 'yield'
      ? { suspend: compileYield(compiler, part) }
      : { evaluate: compileHeader(compiler, part) };
  });
  const finish = outer.within({ evaluated: readers(parts.length) }).block([statement]);
  return function* (frame) {
    for (const [position, { suspend, evaluate }] of steps.entries()) {
      held.get(parts[position])?.set(frame, suspend ? yield* suspend(frame) : evaluate(frame));
    }
    return finish(frame);
  };
}

function compileYieldStatement(compiler: Compiler, statement: ValueStatement, node: Yield): Resumable {
  const suspend = compileYield(compiler, node);
  const receive = compileReceiver(compiler, statement);
  return function* (frame) {
    receive(frame, yield* suspend(frame));
    return statement.kind === 'return' ? 'return' : undefined;
  };
}

/** `total += yield` reads the variable before it suspends. */
function compileAugmentedYield(
  compiler: Compiler,
  statement: AugmentedAssignment,
  target: Name,
  node: Yield,
): Resumable {
  const [load, suspend, store] = [
    compileLoad(compiler, target),
    compileYield(compiler, node),
    compileBind(compiler, target),
  ];
  const combine = operation(compiler, statement, [target], (left, right) => inPlace(statement.operator, left, right));
  return function* (frame) {
    store(frame, combine(load(frame), yield* suspend(frame)));
    return undefined;
  };
}

function neverSuspending(compiler: Compiler, block: Block): Resumable {
  const execute = compiler.block(block);
  // biome-ignore lint/correctness/useYield: it is a coroutine only so that callers need not tell the two kinds apart
  return function* (frame) {
    return execute(frame);
  };
}

function compileResumable(compiler: Compiler, node: Statement): Resumable {
  if (!containsYield([node])) return neverSuspending(compiler, [node]);
  switch (node.kind) {
    case 'if':
      return compileIf(compiler, node, (block) => compiler.resumableBlock(block));
    case 'match':
      return compileMatch(compiler, node, (block) => compiler.resumableBlock(block));
    case 'while':
    case 'for':
      return compileResumableLoop(compiler, node);
    case 'try':
      return compileTry(compiler, node);
    case 'with':
      return compileWith(compiler, node);
    case 'expression':
    case 'assign':
    case 'annotatedAssign':
    case 'return': {
      const parts = node.value ? partsUpToYield(node.value) : [];
      const isSimple = parts.length === 1 && node.value?.kind === 'yield';
      return isSimple
        ? compileYieldStatement(compiler, node, parts[0] as Yield)
        : compileSuspending(compiler, node, parts);
    }
    case 'augmentedAssign':
      if (node.target.kind !== 'name' || node.value.kind !== 'yield') return neverSuspending(compiler, [node]);
      return compileAugmentedYield(compiler, node, node.target, node.value);
    default:
      return neverSuspending(compiler, [node]);
  }
}

export function compileResumableBlock(compiler: Compiler, block: Block): Resumable {
  if (!containsYield(block)) return neverSuspending(compiler, block);
  const statements = block.map((statement) => compileResumable(compiler, statement));
  return function* (frame) {
    for (const statement of statements) {
      const outcome = yield* statement(frame);
      if (outcome !== undefined) return outcome;
    }
    return undefined;
  };
}
