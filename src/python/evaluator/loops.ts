// `if`, `while` and `for`: each in a plain form, and in one that can suspend for the bodies of generators.
import { iterate } from '../core/iteration';
import type { Frame } from '../core/machine';
import type { Value } from '../core/value';
import type { Expression, For, If, While } from '../syntax/tree';
import type { Compiler, Execute, Outcome, Resumable } from './compiler';
import { truthAt } from './expressions';
import { compileHeader, inScope } from './observing';
import { compileStore } from './targets';

function compileTest(compiler: Compiler, node: Expression): (frame: Frame) => boolean {
  const evaluate = compiler.expression(node);
  return inScope(compiler, 'statement', node.span, (frame) => truthAt(compiler, node.span, evaluate(frame)));
}

/** Starts a loop. Each call of the function that it returns prepares a pass, or says that there is none left. */
function compileAdvance(
  compiler: Compiler,
  node: While | For,
  hold: (frame: Frame, held: Value[]) => void,
): (frame: Frame) => (frame: Frame) => boolean {
  const { machine } = compiler;
  if (node.kind === 'while') {
    const test = compileTest(compiler, node.test);
    return () => (frame) => {
      machine.site = node.test.span;
      machine.tick();
      return test(frame);
    };
  }
  const makeIterable = compileHeader(compiler, node.iterable);
  const store = compileStore(compiler, node.target);
  const { span } = node.iterable;
  return (frame) => {
    const iterable = makeIterable(frame);
    machine.site = span;
    const iterator = iterate(iterable);
    hold(frame, [iterable, iterator]);
    return inScope(compiler, 'statement', node.target.span, () => {
      machine.site = span;
      machine.tick();
      const item = iterator.next();
      if (item !== undefined) store(frame, item);
      return item !== undefined;
    });
  };
}

export function compileLoop(compiler: Compiler, node: While | For): Execute {
  const { machine } = compiler;
  const { loops } = machine;
  const start = compileAdvance(compiler, node, (_, held) =>
    loops.push({ held, began: machine.statementBegan, ended: ++machine.clock }),
  );
  const body = compiler.block(node.body);
  const otherwise = compiler.block(node.otherwise);
  const passes = inScope(compiler, 'loop', node.span, (frame): Outcome | 'exhausted' => {
    const advance = start(frame);
    const pass = inScope(compiler, 'pass', node.span, () => (advance(frame) ? body(frame) : 'exhausted'));
    for (;;) {
      const outcome = pass(frame);
      if (outcome !== undefined && outcome !== 'continue') return outcome;
    }
  });
  return (frame) => {
    const depth = loops.length;
    const began = machine.clock;
    try {
      const outcome = passes(frame);
      if (outcome === 'exhausted') return otherwise(frame);
      loops.length = depth;
      machine.cleanups.after(began, frame.result);
      return outcome === 'break' ? undefined : outcome;
    } finally {
      loops.length = depth;
    }
  };
}

/** Its passes are not announced: each resumption of the generator is a call, and scopes cannot outlast that. */
export function compileResumableLoop(compiler: Compiler, node: While | For): Resumable {
  const start = compileAdvance(compiler, node, (frame, held) => frame.slots.push(...held));
  const body = compiler.resumableBlock(node.body);
  const otherwise = compiler.resumableBlock(node.otherwise);
  return function* (frame) {
    const slotCount = frame.slots.length;
    try {
      const advance = start(frame);
      while (advance(frame)) {
        const outcome = yield* body(frame);
        if (outcome === 'break') return undefined;
        if (outcome === 'return') return outcome;
      }
    } finally {
      frame.slots.length = slotCount;
    }
    return yield* otherwise(frame);
  };
}

export function compileIf<Result>(
  compiler: Compiler,
  node: If,
  compileBranch: (block: If['body']) => (frame: Frame) => Result,
): (frame: Frame) => Result {
  const test = compileTest(compiler, node.test);
  const body = compileBranch(node.body);
  const otherwise = compileBranch(node.otherwise);
  return (frame) => (test(frame) ? body(frame) : otherwise(frame));
}
