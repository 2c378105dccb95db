// For the parts of PyTorch that are composed of its own operators, so that autograd follows ours as it does theirs.
import { copy, type Tensor } from '../../../engine';
import { getAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import { PyFloat } from '../../../python/core/number';
import type { Value } from '../../../python/core/value';
import { binary } from '../../../python/operations/operators';
import type { BinaryOperator } from '../../../python/syntax/tree';
import { type Call, perform } from './calls';
import type { Operation } from './operation';
import type { TorchTensor } from './values';

const boxed = (value: Value): Value =>
  typeof value === 'number' && !Number.isInteger(value) ? new PyFloat(value) : value;

/** Calls a method that gives a tensor. */
export const invoke = (receiver: Value, name: string, ...positional: Value[]): TorchTensor =>
  call(getAttribute(receiver, name), positional.map(boxed)) as TorchTensor;

const infix =
  (operator: BinaryOperator) =>
  (first: Value, ...others: Value[]): TorchTensor =>
    others.reduce((left, right) => binary(operator, left, boxed(right)), boxed(first)) as TorchTensor;

export const [plus, minus, product, over] = (['+', '-', '*', '/'] as const).map(infix);

/** Work on the engine's tensors that autograd shows as one node. */
export function asNode(gradFn: string, sources: readonly TorchTensor[], work: (all: Tensor[]) => Tensor): TorchTensor {
  return perform({ sources, backward: { gradFn: () => gradFn } }, () => work(sources.map(({ tensor }) => tensor)));
}

/** The same values, as the result of a kernel that we compose of several operators. */
export function renamed(gradFn: string, value: TorchTensor, savesResult = false): TorchTensor {
  const backward: Call['backward'] = { gradFn: () => gradFn, saves: ({ result }) => [savesResult && result] };
  return perform({ sources: [value], backward }, () => copy({ source: value.tensor }));
}

export function operationNamed(operations: readonly Operation[], name: string): Operation {
  const found = operations.find(({ members }) => members.some((member) => member.name === name));
  if (!found) throw new Error(`No operation is named ${name}`);
  return found;
}
