// A solution or an answer: one expression, which sees a puzzle's inputs and its libraries, and nothing else.
import { currentSession, type EngineListener, withSession } from '../../../engine/session';
import type { Host } from '../../../python/core/machine';
import type { Value } from '../../../python/core/value';
import { Interpreter } from '../../../python/interpreter';
import type { Block, Statement } from '../../../python/syntax/tree';

export type Names = ReadonlyMap<string, Value>;

/** No program can spell it. */
const RESULT = '<result>';

/** The statements after the imports that a block begins with. */
export function afterImports(block: Block): Block {
  const first = block.findIndex(({ kind }) => kind !== 'import' && kind !== 'importFrom');
  return first < 0 ? [] : block.slice(first);
}

export function isOneExpression(block: Block): boolean {
  const [first, second] = afterImports(block);
  return first?.kind === 'expression' && !second;
}

const ignore = (): void => undefined;

/** Passes on what lineage needs. The masks and the named parts of calls would be listed, and tell how it was done. */
function discreet(listener: EngineListener): EngineListener {
  return {
    operation: (operation) => listener.operation(operation),
    isBeingMade: (storage) => listener.isBeingMade(storage),
    read: (origin) => listener.read(origin),
    beginComposite: () => 0,
    endComposite: ignore,
    note: ignore,
  };
}

/** Runs in an interpreter of its own that nobody observes, so it has no steps that could give a solution away. */
export function evaluate(block: Block, names: Names, host: Host): Value {
  const interpreter = new Interpreter({ ...host, observer: undefined, write: ignore, remark: ignore });
  for (const [name, value] of names) interpreter.globals.variable(name).value = value;
  const keeping = block.map((statement): Statement => {
    if (statement.kind !== 'expression') return statement;
    const { span, value } = statement;
    return { kind: 'assign', span, targets: [{ kind: 'name', name: RESULT, span }], value };
  });
  const session = currentSession();
  withSession({ ...session, listener: session.listener && discreet(session.listener) }, () => interpreter.run(keeping));
  return interpreter.globals.variable(RESULT).value ?? null;
}
