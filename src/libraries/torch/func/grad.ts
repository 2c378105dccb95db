// `torch.func.grad`: a function's gradient, as a function.
import { isFloat, view } from '../../../engine';
import { full } from '../../../ops/basics';
import { PyTuple } from '../../../python/containers/sequences';
import { call } from '../../../python/core/calling';
import type { NativeFunction } from '../../../python/core/define';
import { runtimeError, unsupportedError, valueError } from '../../../python/core/errors';
import { anything, flag, withDefault } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { typeOf } from '../../../python/core/type';
import type { Keywords, Value } from '../../../python/core/value';
import { gradients } from '../autograd/backward';
import { detached, perform } from '../core/calls';
import { edgeOf, gradMode, inGradMode, requiresGrad, setRequiresGrad } from '../core/graph';
import { pythonFunction, setting } from '../core/python';
import { TorchTensor } from '../core/values';
import { leavesOf, mapLeaves } from './trees';
import { transformed } from './vmap';

interface Transform {
  readonly func: Value;
  readonly argnums: Value;
  readonly has_aux: boolean;
}

function placesOf(argnums: Value, count: number): number[] {
  const places = (argnums instanceof PyTuple ? argnums.items : [argnums]).map((place) => {
    if (typeof place !== 'number') throw unsupportedError('argnums that are not integers');
    if (place < -count || place >= count)
      throw runtimeError(`Got argnum=${place}, but only ${count} positional inputs`);
    return (place + count) % count;
  });
  if (places.length > 0 && new Set(places).size === places.length) return places;
  throw unsupportedError('argnums that are empty or name an argument twice');
}

/** A tensor of its own to differentiate by, which stays in the graph if the input is in it. */
function variableFor(input: Value): TorchTensor {
  if (!(input instanceof TorchTensor))
    throw valueError(`Thing passed to transform API must be Tensor, got ${repr(typeOf(input))}`);
  if (!isFloat(input.dtype)) throw runtimeError('only Tensors of floating point dtype can require gradients');
  if (requiresGrad(input) && gradMode().isEnabled)
    return perform({ sources: [input], backward: { gradFn: () => undefined } }, () => view(input.tensor, input.tensor));
  const leaf = detached(input);
  setRequiresGrad(leaf, true);
  return leaf;
}

/** Whether its graph reaches a leaf other than these. */
function dependsOnOthers(value: TorchTensor, own: readonly Value[]): boolean {
  const nodes = new Set([edgeOf(value)?.node]);
  for (const node of nodes) {
    if (node?.variable && !own.includes(node.variable)) return true;
    for (const edge of node?.inputs ?? []) nodes.add(edge?.node);
  }
  return false;
}

function checkedOutput(output: Value): TorchTensor {
  const start = 'grad_and_value(f)(*args): Expected f(*args) to return a';
  if (!(output instanceof TorchTensor)) throw runtimeError(`${start} Tensor, got ${repr(typeOf(output))}`);
  if (output.tensor.rank === 0) return output;
  throw runtimeError(
    `${start} scalar Tensor, got tensor with ${output.tensor.rank} dims. Maybe you wanted to use the vjp or jacrev APIs instead?`,
  );
}

/** The gradients, the function's value, and its second result if it has one. */
function differentiate({ func, argnums, has_aux }: Transform, inputs: PyTuple, keywords: Keywords): Value[] {
  const places = placesOf(argnums, inputs.items.length);
  const args = inputs.items.map((input, place) => (places.includes(place) ? mapLeaves(input, variableFor) : input));
  const chosen = argnums instanceof PyTuple ? new PyTuple(places.map((place) => args[place])) : args[places[0]];
  const variables = leavesOf(chosen) as TorchTensor[];
  const result = inGradMode(true, () => call(func, args, keywords));
  if (has_aux && !(result instanceof PyTuple && result.items.length === 2))
    throw runtimeError(
      'grad_and_value(f)(*args): output of function f should be a tuple: (output, aux) if has_aux is True',
    );
  const results = has_aux ? (result as PyTuple).items : [result];
  const output = checkedOutput(results[0]);
  const staysInGraph = (value: TorchTensor): boolean => gradMode().isEnabled && dependsOnOthers(value, variables);
  const pass = { roots: [output], seeds: [], retainsGraph: true, createsGraph: staysInGraph(output) };
  const found = requiresGrad(output) ? gradients(pass, variables) : [];
  const slopes = mapLeaves(chosen, (_, place) => {
    const { shape, dtype } = variables[place];
    return Object.assign(found[place] ?? new TorchTensor(full(shape, 0, dtype)), { mappedBy: output.mappedBy });
  });
  const released = (leaf: Value): Value => (leaf instanceof TorchTensor && !staysInGraph(leaf) ? detached(leaf) : leaf);
  return [slopes, ...results.map((each) => mapLeaves(each, released))];
}

const transform = (name: string, doc: string, arrange: (results: Value[]) => Value): NativeFunction =>
  pythonFunction(`torch.func.${name}`, {
    doc: `Makes a function that gives ${doc} of a function that gives one number.`,
    params: { func: anything, argnums: setting(0), has_aux: withDefault(flag, false) },
    run: (settings) =>
      transformed(settings.func, `Gives ${doc}.`, (inputs, keywords) =>
        arrange(differentiate(settings, inputs, keywords)),
      ),
  });

export const GRADIENT_TRANSFORMS = [
  transform('grad', 'the gradient', ([slopes, , ...aux]) => (aux.length > 0 ? new PyTuple([slopes, ...aux]) : slopes)),
  transform(
    'grad_and_value',
    'the gradient and the value',
    ([slopes, ...results]) => new PyTuple([slopes, results.length > 1 ? new PyTuple(results) : results[0]]),
  ),
];
