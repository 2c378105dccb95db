// `torch.autograd.Function`: a program's own forward and backward, as one node of the graph.

import { detach, type Gradients, isFloat, type Tensor } from '../../../engine';
import { full } from '../../../ops/basics';
import { defineClass } from '../../../python/classes/define-class';
import { PyTuple } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import { addMethods, addProperties, type NativeFunction } from '../../../python/core/define';
import { runtimeError, typeError, unsupportedError } from '../../../python/core/errors';
import { anything, flag, instanceOf, rest, restKeywords } from '../../../python/core/params';
import { PyType, typeName } from '../../../python/core/type';
import type { Keywords, Value } from '../../../python/core/value';
import {
  checkSaved,
  edgeOf,
  GradNode,
  gradMode,
  guardSlot,
  nodeType,
  runTape,
  save,
  withoutGrad,
  withTape,
} from '../core/graph';
import { define } from '../core/operation';
import { isInGraph, tensorValue } from '../core/params';
import { TorchTensor } from '../core/values';
import { notImplementedError, sizeText } from '../core/wording';
import { gradientValue } from './backward';

const contextType = new PyType('BackwardCFunction', { module: 'torch.autograd.function', bases: [nodeType] });

/** The `ctx` of one call, which is also the `grad_fn` of its results. */
class Context extends GradNode {
  override readonly ownAttributes = new Map<string, Value>();
  override readonly checksWhenRead = true;
  private readonly ownType: PyType;
  toSave: readonly (TorchTensor | null)[] = [];
  constants: readonly TorchTensor[] = [];
  fillsWithZeros = true;

  constructor(
    readonly owner: PyType,
    readonly args: readonly Value[],
    readonly needs: readonly boolean[],
  ) {
    super(
      `${owner.name}Backward`,
      args.flatMap((each) => (each instanceof TorchTensor ? [edgeOf(each)] : [])),
    );
    this.ownType = new PyType(this.name, { module: 'torch.autograd.function', bases: [contextType] });
  }

  override get type(): PyType {
    return this.ownType;
  }

  override references(): Iterable<Value | undefined> {
    return [...this.toSave, ...this.ownAttributes.values()];
  }
}

const self = instanceOf(Context);

addMethods(contextType, [
  define('FunctionCtx.save_for_backward', {
    doc: 'Keeps tensors for backward, which finds them in saved_tensors.',
    params: { self, tensors: rest(anything) },
    run({ self, tensors }) {
      self.toSave = tensors.map((each, place) => {
        if (each === null || each instanceof TorchTensor) return each;
        throw typeError(
          `save_for_backward can only save variables, but argument ${place} is of type ${typeName(each)}`,
        );
      });
    },
  }),
  define('FunctionCtx.mark_non_differentiable', {
    doc: 'Says that these results have no gradient.',
    params: { self, args: rest(tensorValue) },
    run({ self, args }) {
      self.constants = args;
    },
  }),
  define('FunctionCtx.set_materialize_grads', {
    doc: 'Says whether backward gets zeros, rather than None, for a result that no gradient reached.',
    params: { self, value: flag },
    run({ self, value }) {
      self.fillsWithZeros = value;
    },
  }),
]);
addProperties<Context>(contextType, {
  saved_tensors(context) {
    checkSaved(context);
    return new PyTuple(context.toSave);
  },
  needs_input_grad: ({ needs }) => new PyTuple(needs),
});
for (const name of ['mark_dirty', 'save_for_forward', 'saved_variables']) contextType.realNames.add(name);

function fits(gradient: Tensor, input: Tensor): boolean {
  const added = gradient.rank - input.rank;
  return added >= 0 && input.shape.every((length, axis) => length === 1 || length === gradient.shape[axis + added]);
}

/** What the program's `backward` gives for each tensor among the arguments. */
function pull(context: Context, results: readonly Value[], upstreams: Gradients): Gradients {
  const { name, args, owner } = context;
  let place = 0;
  const given = results.map((result) => {
    if (!(result instanceof TorchTensor)) return null;
    const upstream = upstreams[place++] ?? (context.fillsWithZeros ? full(result.shape, 0, result.dtype) : undefined);
    return upstream ? gradientValue(upstream) : null;
  });
  const answer = withTape(false, () => call(getAttribute(owner, 'backward'), [context, ...given]));
  const items = answer instanceof PyTuple ? answer.items : [answer];
  if (items.length < args.length || items.slice(args.length).some((item) => item !== null))
    throw runtimeError(
      `function ${name} returned an incorrect number of gradients (expected ${args.length}, got ${items.length})`,
    );
  const found: (Tensor | undefined)[] = [];
  for (const [position, input] of args.entries()) {
    const item = items[position];
    if (!(input instanceof TorchTensor)) {
      if (item === null) continue;
      throw runtimeError(
        `function ${name} returned a gradient different than None at position ${position + 1}, but the corresponding forward input was not a Variable`,
      );
    }
    if (item !== null && !(item instanceof TorchTensor))
      throw typeError(`expected Variable or None (got ${typeName(item)})`);
    if (item && context.needs[position] && !fits(item.tensor, input.tensor)) {
      throw runtimeError(
        `Function ${name} returned an invalid gradient at index ${found.length} - got ${sizeText(item.shape)} but expected shape compatible with ${sizeText(input.shape)}`,
      );
    }
    found.push(item?.tensor);
  }
  return found;
}

function forward(context: Context): Value {
  const { owner, args } = context;
  const setUp = owner.lookup('setup_context') !== functionType.lookup('setup_context');
  const output = call(getAttribute(owner, 'forward'), setUp ? args : [context, ...args]);
  if (setUp) call(getAttribute(owner, 'setup_context'), [context, new PyTuple(args), output]);
  return output;
}

/** A result that exists already, as an argument does, gives way to a view, so that it keeps its own history. */
function ownResult(result: Value, { args }: Context): Value {
  if (!(result instanceof TorchTensor)) return result;
  if (args.includes(result) || result.history)
    return Object.assign(new TorchTensor(detach(result.tensor)), { version: result.version });
  if (result.tensor.base) Object.assign(result, { tensor: detach(result.tensor), viewing: undefined });
  return result;
}

function applyFunction(owner: PyType, args: readonly Value[], keywords: Keywords): Value {
  if (keywords.size > 0) throw unsupportedError('Passing keywords to Function.apply');
  const needs = args.map(isInGraph);
  const context = new Context(owner, args, needs);
  const output = withoutGrad(() => forward(context));
  const results = (output instanceof PyTuple ? output.items : [output]).map((result) => ownResult(result, context));
  if (gradMode().isEnabled && needs.includes(true)) {
    const tape = runTape();
    const [inputs, outputs] = [args, results].map((values) => values.filter((each) => each instanceof TorchTensor));
    const tensors = outputs.map((each) => (context.constants.includes(each) ? detach(each.tensor) : each.tensor));
    tape.recordCall(
      context.name,
      inputs.map(({ tensor }) => tensor),
      tensors,
      () => (upstreams) => pull(context, results, upstreams),
    );
    context.saved = context.toSave.flatMap((value) => (value ? [save(value)] : []));
    if (context.toSave.length === 0) context.saved = undefined;
    for (const [place, result] of outputs.entries()) {
      if (!isFloat(result.dtype) || context.constants.includes(result)) continue;
      result.history = { node: context, output: place };
      const source = inputs.find(({ tensor }) => tensor.storage === result.tensor.storage);
      if (source)
        result.viewing = {
          base: source.viewing?.base ?? source,
          restriction: 'fromFunction',
          seenVersion: result.version.count,
        };
      guardSlot(tape.watch(result.tensor), context, place);
    }
  }
  return output instanceof PyTuple ? new PyTuple(results) : results[0];
}

function missing(name: string, message: string): NativeFunction {
  return define(`torch.autograd.Function.${name}`, {
    doc: 'A subclass defines this as a static method.',
    params: { args: rest(anything) },
    run() {
      throw notImplementedError(message);
    },
  });
}

export const functionType = defineClass('torch.autograd.function.Function', {
  methods: [
    missing('forward', 'You must implement the forward function for custom autograd.Function.'),
    missing('setup_context', 'setup_context is not implemented.'),
    missing(
      'backward',
      'You must implement either the backward or vjp method for your custom autograd.Function to use it with backward mode AD.',
    ),
    define('torch.autograd.Function.__call__', {
      doc: 'A Function is used through apply.',
      params: { args: rest(anything) },
      run() {
        throw runtimeError(
          'Legacy autograd function with non-static forward method is deprecated. Please use new-style autograd function with static forward method. (Example: https://pytorch.org/docs/stable/autograd.html#torch.autograd.Function)',
        );
      },
    }),
  ],
  classMethods: [
    define('torch.autograd.Function.apply', {
      doc: "Runs forward, and makes the class's backward the gradient of its results.",
      params: { cls: instanceOf(PyType), args: rest(anything), kwargs: restKeywords },
      run: ({ cls, args, kwargs }) => applyFunction(cls, args, kwargs),
    }),
  ],
  realNames: 'vjp jvp vmap generate_vmap_rule',
});
