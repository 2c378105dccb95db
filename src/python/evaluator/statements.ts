import { assertionErrorType, errorOf, PythonError, runtimeError } from '../core/errors';
import { Placeholder } from '../core/module';
import type { Scope } from '../core/observer';
import { textOf } from '../syntax/source';
import type { Block, Statement } from '../syntax/tree';
import { compileAnnotation, compileClass } from './classes';
import type { Compiler, Execute, Store } from './compiler';
import { compileValue } from './deferring';
import { compileUnsupported, truthAt } from './expressions';
import { compileDefinition } from './functions';
import { errorToRaise } from './generator';
import { compileTry, compileWith } from './handlers';
import { compileImport, compileImportFrom } from './imports';
import { compileIf, compileLoop } from './loops';
import { compileMatch } from './matching';
import { compileAugmented, compileDelete, compileStore } from './targets';
import { compileSetter, namespaceOf } from './variables';

type Of<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

/** A statement that evaluates one expression and then does something with the value. */
export type ValueStatement = Of<'expression' | 'assign' | 'annotatedAssign' | 'return'>;

/** What such a statement does with its value. */
export function compileReceiver(compiler: Compiler, node: ValueStatement): Store {
  if (node.kind === 'expression') return (_, value) => compiler.observer?.discard(node.value, value);
  if (node.kind === 'return') {
    return (frame, value) => {
      frame.result = value;
    };
  }
  const targets = node.kind === 'assign' ? node.targets : [node.target];
  const stores = targets.map((target) => compileStore(compiler, target, node, node.value));
  if (stores.length === 1) return stores[0];
  return (frame, value) => {
    for (const store of stores) store(frame, value);
  };
}

function compileValueStatement(compiler: Compiler, node: ValueStatement): Execute {
  const evaluate = node.value ? compileValue(compiler, node, node.value) : () => null;
  const receive = compileReceiver(compiler, node);
  const outcome = node.kind === 'return' ? 'return' : undefined;
  return (frame) => {
    receive(frame, evaluate(frame));
    return outcome;
  };
}

function compileAnnotated(compiler: Compiler, node: Of<'annotatedAssign'>): Execute {
  const assign = node.value ? compileValueStatement(compiler, node) : () => undefined;
  if (compiler.scope.kind !== 'class' || node.target.kind !== 'name') return assign;
  const annotate = compileAnnotation(compiler, node.target, node.annotation);
  return (frame) => {
    assign(frame);
    return void annotate(frame);
  };
}

function compileRaise(compiler: Compiler, node: Of<'raise'>): Execute {
  const { machine } = compiler;
  const makeException = node.exception && compiler.expression(node.exception);
  const makeCause = node.cause && compiler.expression(node.cause);
  return (frame) => {
    const value = makeException?.(frame);
    const cause = makeCause?.(frame);
    const current = machine.handling.at(-1);
    machine.site = node.span;
    if (value === undefined) throw current ? new PythonError(current) : runtimeError('No active exception to reraise');
    const error = errorToRaise(value);
    if (cause !== undefined) error.exception.cause = cause === null ? null : errorToRaise(cause).exception;
    throw error;
  };
}

function compileAssert(compiler: Compiler, node: Of<'assert'>): Execute {
  const test = compiler.expression(node.test);
  const message = node.message && compiler.expression(node.message);
  return (frame) => {
    if (truthAt(compiler, node.test.span, test(frame))) return undefined;
    const args = message ? [message(frame)] : [];
    compiler.machine.site = node.test.span;
    throw errorOf(assertionErrorType, ...args);
  };
}

/** An `async def` or a `type` statement only defines a name, so it is enough to refuse the use of that name. */
function compileLacking(compiler: Compiler, { span, feature }: Of<'unsupportedStatement'>): Execute {
  const name = /^(?:async\s+def|type)\s+(\w+)/.exec(textOf(span))?.[1];
  const { kind } = compiler.scope;
  if (name === undefined || (kind !== 'module' && kind !== 'class')) return compileUnsupported(compiler, span, feature);
  const set = compileSetter(compiler, name);
  return (frame) => {
    const value = new Placeholder(feature);
    if (kind === 'class') namespaceOf(frame).set(name, value);
    else set(frame, value);
    return undefined;
  };
}

function compileStatement(compiler: Compiler, node: Statement): Execute {
  switch (node.kind) {
    case 'expression':
    case 'assign':
    case 'return':
      return compileValueStatement(compiler, node);
    case 'annotatedAssign':
      return compileAnnotated(compiler, node);
    case 'augmentedAssign':
      return compileAugmented(compiler, node);
    case 'raise':
      return compileRaise(compiler, node);
    case 'assert':
      return compileAssert(compiler, node);
    case 'delete': {
      const remove = compileDelete(compiler, { kind: 'tuple', items: node.targets, span: node.span });
      return (frame) => void remove(frame);
    }
    case 'if':
      return compileIf(compiler, node, (block) => compiler.block(block));
    case 'match':
      return compileMatch(compiler, node, (block) => compiler.block(block));
    case 'while':
    case 'for':
      return compileLoop(compiler, node);
    case 'try':
    case 'with': {
      const start = node.kind === 'try' ? compileTry(compiler, node) : compileWith(compiler, node);
      // With no `yield` inside, the first step is also the last.
      return (frame) => start(frame).next(null).value as ReturnType<Execute>;
    }
    case 'function':
      return compileDefinition(compiler, node);
    case 'import':
      return compileImport(compiler, node);
    case 'importFrom':
      return compileImportFrom(compiler, node);
    case 'break':
    case 'continue': {
      const outcome = node.kind;
      return () => outcome;
    }
    case 'pass':
    case 'global':
    case 'nonlocal':
      return () => undefined;
    case 'class':
      return compileClass(compiler, node);
    case 'unsupportedStatement':
      return compileLacking(compiler, node);
  }
}

/** The observer hears of these as whole statements. The others announce their own parts, or do nothing of interest. */
const ANNOUNCED: ReadonlySet<Statement['kind']> = new Set([
  'expression',
  'assign',
  'annotatedAssign',
  'return',
  'augmentedAssign',
  'raise',
  'assert',
]);

export function compileBlock(compiler: Compiler, block: Block): Execute {
  const { machine, observer } = compiler;
  const { cleanups } = machine;
  const statements = block.map((statement) => compileStatement(compiler, statement));
  const scopes = block.map(({ kind, span }): Scope | undefined =>
    observer && ANNOUNCED.has(kind) ? { kind: 'statement', span } : undefined,
  );
  if (statements.length === 1 && block[0].kind === 'if') return statements[0];
  // Announcing here, rather than in a wrapper round each statement, leaves more of the host's stack for recursion.
  return (frame) => {
    for (let position = 0; position < statements.length; position++) {
      cleanups.betweenStatements();
      machine.statementBegan = ++machine.clock;
      const scope = scopes[position];
      const mark = scope && observer?.enter(scope);
      const outcome = statements[position](frame);
      if (mark !== undefined) observer?.leave(mark);
      if (outcome !== undefined) return outcome;
    }
    cleanups.betweenStatements();
    return undefined;
  };
}
