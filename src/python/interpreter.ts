import { type Host, Machine, withMachine } from './core/machine';
import type { PyObject } from './core/value';
import type { Compiler } from './evaluator/compiler';
import { compileExpression } from './evaluator/expressions';
import { docOf } from './evaluator/functions';
import { Globals } from './evaluator/globals';
import { LexicalScope } from './evaluator/lexical-scope';
import { compileResumableBlock } from './evaluator/resumable';
import { compileBlock } from './evaluator/statements';
import type { Block } from './syntax/tree';

function createCompiler(settings: Omit<Compiler, 'within' | 'expression' | 'block' | 'resumableBlock'>): Compiler {
  const compiler: Compiler = {
    ...settings,
    within: (changes) => createCompiler({ ...settings, ...changes }),
    expression: (node) => settings.evaluated?.get(node) ?? compileExpression(compiler, node),
    block: (block) => compileBlock(compiler, block),
    resumableBlock: (block) => compileResumableBlock(compiler, block),
  };
  return compiler;
}

/** One Python module in the making: each block that it runs sees the variables of those before. */
export class Interpreter {
  readonly machine: Machine;
  readonly globals: Globals;

  constructor(host: Host) {
    this.globals = new Globals(host);
    this.machine = new Machine(host, this.globals);
  }

  /** Throws a `PythonError` that knows where it was raised. */
  run(block: Block): void {
    const { machine, globals } = this;
    const { observer } = machine.host;
    const compiler = createCompiler({ machine, observer, globals, scope: LexicalScope.module(), guarded: false });
    const doc = docOf(block);
    if (doc !== null) globals.variable('__doc__').value = doc;
    this.perform(() => {
      machine.site = block[0]?.span;
      try {
        compiler.block(block)(machine.moduleFrame);
      } finally {
        observer?.leave(0);
      }
    });
  }

  /** Does work on Python values, such as printing one, as a part of this run. */
  perform<Result>(work: () => Result): Result {
    try {
      return withMachine(this.machine, work);
    } catch (thrown) {
      throw this.machine.caught(thrown);
    }
  }

  /** Every object that the program can still reach from its variables. */
  reachable(): Iterable<PyObject> {
    return this.machine.reachable();
  }
}
