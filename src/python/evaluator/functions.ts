// `def` and `lambda`.

import { PyTuple } from '../containers/sequences';
import { BoundMethod } from '../core/calling';
import { addProperties } from '../core/define';
import { typeError } from '../core/errors';
import { addressOf } from '../core/identity';
import { Frame, type Machine } from '../core/machine';
import type { Scope } from '../core/observer';
import { str } from '../core/repr';
import { PyType } from '../core/type';
import { type Keywords, PyObject, type Value } from '../core/value';
import type { Block, FunctionDefinition, Lambda, Name } from '../syntax/tree';
import { activate } from './activation';
import { bindArguments, type Signature } from './arguments';
import type { Compiler, Evaluate, Execute } from './compiler';
import { compileDecorated, compileDeferring } from './deferring';
import { PyGenerator } from './generator';
import { compileBind } from './variables';
import { containsYield, walk } from './walk';

export const functionType = new PyType('function');
for (const name of ['__code__', '__kwdefaults__', '__dict__', '__annotations__', '__closure__', '__globals__']) {
  functionType.realNames.add(name);
}

addProperties<PyObject & { signature: Signature }>(functionType, {
  __defaults__: {
    get({ signature: { defaults, positionalCount } }) {
      const given = defaults.slice(0, positionalCount).filter((value) => value !== undefined);
      return given.length > 0 ? new PyTuple(given) : null;
    },
    set(target, values) {
      if (values !== null && !(values instanceof PyTuple))
        throw typeError('__defaults__ must be set to a tuple object');
      const { defaults, positionalCount } = target.signature;
      const given = values?.items ?? [];
      const changed = defaults.map((old, slot) => (slot < positionalCount ? given.at(slot - positionalCount) : old));
      target.signature = { ...target.signature, defaults: changed };
    },
  },
});

interface Code {
  readonly name: string;
  readonly doc: string | null;
  readonly slotCount: number;
  readonly machine: Machine;
  /** The call as the observer hears of it. A generator function has none: its body only makes the generator. */
  readonly scope?: Scope;
  readonly execute: Execute;
  readonly announceParameters?: (frame: Frame) => void;
}

export class PyFunction extends PyObject {
  readonly type = functionType;
  override readonly ownAttributes: Map<string, Value>;

  constructor(
    private readonly code: Code,
    public signature: Signature,
    private readonly closure: Frame,
  ) {
    super();
    this.ownAttributes = new Map([
      ['__name__', code.name],
      ['__qualname__', signature.qualifiedName],
      ['__doc__', code.doc],
      ['__module__', '__main__'],
    ]);
  }

  override call(positional: readonly Value[], keywords?: Keywords): Value {
    const { code } = this;
    const frame = new Frame(new Array(code.slotCount), this.closure);
    bindArguments(this.signature, frame.slots, positional, keywords);
    const outcome = code.scope
      ? activate(code.machine, code.scope, frame, code.execute, code.announceParameters)
      : code.execute(frame);
    return outcome === 'return' ? frame.result : null;
  }

  override getFor(instance: Value): Value {
    return new BoundMethod(instance, this);
  }

  override repr(): string {
    return `<function ${str(this.ownAttributes.get('__qualname__') ?? '')} at 0x${addressOf(this).toString(16)}>`;
  }

  override *references(): Iterable<Value | undefined> {
    yield* this.signature.defaults;
    yield* this.closure.references();
  }
}

export function docOf([first]: Block): string | null {
  const value = first?.kind === 'expression' && first.value.kind === 'constant' ? first.value.value : null;
  return typeof value === 'string' ? value : null;
}

function compileCode(
  outer: Compiler,
  name: string,
  { parameters, span }: FunctionDefinition | Lambda,
  body: Block,
): Code {
  const { machine, observer } = outer;
  const names = parameters.map((parameter): Name => ({ kind: 'name', name: parameter.name, span: parameter.span }));
  const scope = outer.scope.forFunction(
    name,
    names.map((node) => node.name),
    body,
  );
  const compiler = outer.within({ scope, guarded: false });
  const common = { name, doc: docOf(body), slotCount: scope.size, machine };
  if (containsYield(body)) {
    const start = compiler.resumableBlock(body);
    const hasCleanup = [...walk(body)].some((node) => ['try', 'with'].includes(node.kind) && containsYield([node]));
    const execute: Execute = (frame) => {
      const own = new Frame(frame.slots, frame.parent);
      frame.result = new PyGenerator(machine, name, span, own, start(own), hasCleanup);
      return 'return';
    };
    return { ...common, execute };
  }
  const announceParameters =
    observer &&
    ((frame: Frame): void => {
      for (let slot = 0; slot < names.length; slot++) observer.bind(names[slot], frame.slots[slot] ?? null, 'function');
    });
  const title = outer.scope.kind === 'class' ? `${outer.scope.className}.${name}` : name;
  return { ...common, scope: { kind: 'call', name: title, span }, execute: compiler.block(body), announceParameters };
}

function compileFunction(compiler: Compiler, name: string, node: FunctionDefinition | Lambda, body: Block): Evaluate {
  const parameters = node.parameters.map((parameter) => ({
    ...parameter,
    name: compiler.scope.mangle(parameter.name),
  }));
  const code = compileCode(compiler, name, node, body);
  const qualifiedName = compiler.scope.prefix + name;
  const positionalCount = parameters.filter(
    ({ passing }) => passing === 'positionalOnly' || passing === 'either',
  ).length;
  const makeDefaults = parameters.map(
    (parameter) => parameter.default && compileDeferring(compiler, parameter.default),
  );
  return (frame) => {
    const defaults = makeDefaults.map((make) => make?.(frame));
    return new PyFunction(code, { qualifiedName, parameters, positionalCount, defaults }, frame);
  };
}

export function compileLambda(compiler: Compiler, node: Lambda): Evaluate {
  return compileFunction(compiler, '<lambda>', node, [{ kind: 'return', value: node.body, span: node.body.span }]);
}

export function compileDefinition(compiler: Compiler, node: FunctionDefinition): Execute {
  const { name } = node.name;
  const make = compileDecorated(compiler, name, node.decorators, compileFunction(compiler, name, node, node.body));
  const bind = compileBind(compiler, node.name);
  return (frame) => void bind(frame, make(frame));
}
