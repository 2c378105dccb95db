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
import { jacobiansOf } from '../autograd/jacobians';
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

/** One call of the function, on stand-ins for the arguments that are chosen. */
interface Evaluation {
  readonly chosen: Value;
  readonly variables: readonly TorchTensor[];
  /** The function's value, and its second result if it has one. */
  readonly results: readonly Value[];
  staysInGraph(value: TorchTensor): boolean;
}

function evaluate(
  name: string,
  { func, argnums, has_aux }: Transform,
  inputs: PyTuple,
  keywords: Keywords,
): Evaluation {
  const places = placesOf(argnums, inputs.items.length);
  const args = inputs.items.map((input, place) => (places.includes(place) ? mapLeaves(input, variableFor) : input));
  const chosen = argnums instanceof PyTuple ? new PyTuple(places.map((place) => args[place])) : args[places[0]];
  const variables = leavesOf(chosen) as TorchTensor[];
  const result = inGradMode(true, () => call(func, args, keywords));
  if (has_aux && !(result instanceof PyTuple && result.items.length === 2))
    throw runtimeError(`${name}: output of function f should be a tuple: (output, aux) if has_aux is True`);
  return {
    chosen,
    variables,
    results: has_aux ? (result as PyTuple).items : [result],
    staysInGraph: (value) => gradMode().isEnabled && dependsOnOthers(value, variables),
  };
}

const released = ({ results, staysInGraph }: Evaluation): Value[] =>
  results.map((each) =>
    mapLeaves(each, (leaf) => (leaf instanceof TorchTensor && !staysInGraph(leaf) ? detached(leaf) : leaf)),
  );

function gradientIn({ chosen, variables, results, staysInGraph }: Evaluation): Value {
  const output = checkedOutput(results[0]);
  const pass = { roots: [output], seeds: [], retainsGraph: true, createsGraph: staysInGraph(output) };
  const found = requiresGrad(output) ? gradients(pass, variables) : [];
  return mapLeaves(chosen, (_, place) => {
    const { shape, dtype } = variables[place];
    return Object.assign(found[place] ?? new TorchTensor(full(shape, 0, dtype)), { mappedBy: output.mappedBy });
  });
}

function jacobianIn({ chosen, variables, results, staysInGraph }: Evaluation): Value {
  return mapLeaves(results[0], (output) => {
    if (!(output instanceof TorchTensor && isFloat(output.dtype)))
      throw unsupportedError('The Jacobian of anything but float tensors');
    const found = jacobiansOf(output, output.tensor, variables, staysInGraph(output));
    return mapLeaves(chosen, (_, place) => Object.assign(found[place], { mappedBy: output.mappedBy }));
  });
}

const withAux = ([slopes, , ...aux]: Value[]): Value => (aux.length > 0 ? new PyTuple([slopes, ...aux]) : slopes);

const transform = (
  name: string,
  doc: string,
  slopesIn: (evaluation: Evaluation) => Value,
  arrange = withAux,
): NativeFunction =>
  pythonFunction(`torch.func.${name}`, {
    doc: `Makes a function that gives ${doc}.`,
    params: { func: anything, argnums: setting(0), has_aux: withDefault(flag, false) },
    run: (settings) =>
      transformed(settings.func, `Gives ${doc}.`, (inputs, keywords) => {
        const caller = slopesIn === gradientIn ? 'grad_and_value(f)(*args)' : 'vjp(f, *primals)';
        const evaluation = evaluate(caller, settings, inputs, keywords);
        return arrange([slopesIn(evaluation), ...released(evaluation)]);
      }),
  });

export const GRADIENT_TRANSFORMS = [
  transform('grad', 'the gradient of a function that gives one number', gradientIn),
  transform(
    'grad_and_value',
    'the gradient and the value of a function that gives one number',
    gradientIn,
    ([slopes, ...results]) => new PyTuple([slopes, results.length > 1 ? new PyTuple(results) : results[0]]),
  ),
  transform('jacrev', "the derivative of each cell of a function's result by each cell of its input", jacobianIn),
];
