import { PyDict } from '../containers/dict';
import { PyList } from '../containers/sequences';
import { PySet } from '../containers/set';
import { truthy } from '../core/conversion';
import { iterate } from '../core/iteration';
import { checkItemCount } from '../core/limits';
import { Frame } from '../core/machine';
import type { PyIterator, Value } from '../core/value';
import { loopNamesOf } from '../syntax/bindings';
import type { Clause, Comprehension } from '../syntax/tree';
import type { Compiler, Coroutine, Evaluate } from './compiler';
import { PyGenerator } from './generator';
import { inScope } from './observing';
import { compileStore } from './targets';

interface Level {
  open(frame: Frame): PyIterator;
  /** Binds the next item that passes the conditions. Returns false when there is none. */
  advance(frame: Frame, iterator: PyIterator): boolean;
}

function compileLevel(compiler: Compiler, iterableCompiler: Compiler, clause: Clause): Level {
  const { machine } = compiler;
  const iterable = iterableCompiler.expression(clause.iterable);
  const store = compileStore(compiler, clause.target);
  const conditions = clause.conditions.map((condition) => compiler.expression(condition));
  return {
    open(frame) {
      const value = iterable(frame);
      machine.site = clause.iterable.span;
      return iterate(value);
    },
    advance(frame, iterator) {
      for (;;) {
        machine.site = clause.iterable.span;
        machine.tick();
        const item = iterator.next();
        if (item === undefined) return false;
        store(frame, item);
        if (conditions.every((condition) => truthy(condition(frame)))) return true;
      }
    },
  };
}

/** Moves the nested loops on to their next combination. `open` holds the iterators of those in progress. */
function advanceAll(levels: readonly Level[], open: PyIterator[], frame: Frame): boolean {
  while (open.length > 0) {
    if (!levels[open.length - 1].advance(frame, open[open.length - 1])) open.pop();
    else if (open.length === levels.length) return true;
    else open.push(levels[open.length].open(frame));
  }
  return false;
}

export function compileComprehension(outer: Compiler, node: Comprehension): Evaluate {
  const { machine, observer } = outer;
  const scope = outer.scope.forComprehension(loopNamesOf(node).map(({ name }) => name));
  const compiler = outer.within({ scope });
  // The first iterable is evaluated at once, and in the enclosing scope.
  const levels = node.clauses.map((clause, depth) => compileLevel(compiler, depth === 0 ? outer : compiler, clause));
  const evaluateElement = compiler.expression(node.element);
  const element = inScope(compiler, 'pass', node.element.span, evaluateElement);
  const value = node.value && compiler.expression(node.value);
  const entry =
    value && inScope(compiler, 'pass', node.element.span, (frame) => [evaluateElement(frame), value(frame)] as const);

  function* produce(frame: Frame, open: PyIterator[]): Coroutine<void> {
    while (advanceAll(levels, open, frame)) yield element(frame);
  }

  function collect(frame: Frame, open: PyIterator[]): Value {
    if (entry) {
      const dict = new PyDict();
      while (advanceAll(levels, open, frame)) dict.setItem(...entry(frame));
      return dict;
    }
    const list = new PyList([]);
    // The list is not yet in any variable, but what it holds counts as alive.
    frame.slots.push(list);
    while (advanceAll(levels, open, frame)) {
      checkItemCount(list.items.push(element(frame)));
      // Like a statement, a pass is done with what it made, unless an inner loop is still going through that.
      if (levels.length === 1) machine.statementBegan = ++machine.clock;
    }
    frame.slots.pop();
    return node.builds === 'set' ? new PySet(list.items) : list;
  }

  const loop = { kind: 'loop', span: node.span } as const;
  return (parent) => {
    const began = machine.clock;
    const open = [levels[0].open(parent)];
    const frame = new Frame(new Array(scope.size), parent);
    frame.slots.push(new PyList(open));
    if (node.builds === 'generator')
      return new PyGenerator(machine, '<genexpr>', node.span, frame, produce(frame, open));
    const mark = observer?.enter(loop) ?? 0;
    machine.pushFrame(frame);
    try {
      const result = collect(frame, open);
      observer?.leave(mark);
      machine.cleanups.after(began, result);
      return result;
    } finally {
      machine.popFrame();
    }
  };
}
