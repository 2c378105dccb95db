// The records of the many element-wise functions that differ only in their formula.

import { isFloat, type MapOperator, type Tensor, withGradient } from '../../../engine';
import { apply, where } from '../../../ops/basics';
import { runtimeError } from '../../../python/core/errors';
import { type ElementwiseRules, elementwise } from '../core/elementwise';
import { type Description, EVERY_FORM, type Form, type Operation, operation } from '../core/operation';
import { tensor } from '../core/params';
import { cloned } from '../core/strides';
import { notImplementedError } from '../core/wording';
import { storeResult } from '../core/writing';

export const POINTWISE = { forms: EVERY_FORM, castsToOut: true } as const;

/** With `torch.f_` too. */
export const ALL_FORMS: readonly Form[] = [...EVERY_FORM, 'inPlaceFunction'];

export interface Formula extends ElementwiseRules, Pick<Description, 'doc' | 'aliases' | 'forms'> {
  readonly compute: MapOperator | ((...inputs: Tensor[]) => Tensor);
  /** By default it is made from the function's name. */
  readonly gradFn?: string | null;
  readonly lacksInPlaceDerivative?: boolean;
  readonly saves?: 'inputs' | 'result' | 'both';
}

/** `log1p` has `Log1PBackward0`, and `special.log_ndtr` has `SpecialLogNdtrBackward0`. */
export function backwardName(path: string, overloadNumber = 0): string {
  const words = path.replace(/(?<![a-z])[a-z]/g, (initial) => initial.toUpperCase());
  return `${words.replace(/[._]/g, '')}Backward${overloadNumber}`;
}

function recordOf(
  path: string,
  { doc, aliases, forms, saves, gradFn = backwardName(path) }: Formula,
  usual: readonly Form[],
) {
  return { doc, aliases, forms: forms ?? usual, saves, gradFn, castsToOut: true };
}

export function unary(path: string, formula: Formula): Operation {
  const run = ({ input }: { readonly input: Tensor }): Tensor => elementwise(formula.compute, [input], formula);
  const update = ({ input }: { readonly input: Tensor }): void =>
    storeResult(
      input,
      withoutDerivative(`inplace version of ${path}`, [input], () => run({ input }), declinedDerivative),
    );
  return operation(path, {
    ...recordOf(path, formula, ALL_FORMS),
    ...(formula.lacksInPlaceDerivative && {
      update,
      gradFn: (_, { isInPlace }) => backwardName(path, Number(isInPlace)),
    }),
    params: { input: tensor },
    run,
  });
}

/** Of two tensors. A number will not do for either. */
export function binary(path: string, formula: Formula): Operation {
  return operation(path, {
    ...recordOf(path, formula, EVERY_FORM),
    params: { input: tensor, other: tensor },
    run: ({ input, other }) => elementwise(formula.compute, [input, other], formula),
  });
}

/** A formula whose gradient is not that of its parts: `rule` gives it from what arrives, the input and the result. */
export function withRule(
  name: string,
  compute: (input: Tensor) => Tensor,
  rule: (upstream: Tensor, input: Tensor, result: Tensor) => Tensor,
): (input: Tensor) => Tensor {
  return (input) =>
    withGradient(
      name,
      [input],
      () => compute(input),
      (upstream, [given], result) => [rule(upstream, given, result)],
    );
}

/** For a rule that only multiplies. Unlike a choice of zero, a slope of zero passes on a NaN that arrives. */
export function withSlope(
  name: string,
  compute: (input: Tensor) => Tensor,
  slope: (input: Tensor, result: Tensor) => Tensor,
): (input: Tensor) => Tensor {
  return withRule(name, compute, (upstream, input, result) => apply('multiply', upstream, slope(input, result)));
}

/** PyTorch's words for a missing derivative: of a function that it has no entry for, or whose entry says so. */
const unlistedDerivative = (name: string): Error => runtimeError(`derivative for aten::${name} is not implemented`);
export const declinedDerivative = (name: string): Error =>
  notImplementedError(`the derivative for '${name}' is not implemented.`);

/** For a function whose result joins the graph, although PyTorch refuses to go back through it. */
export function withoutDerivative(
  name: string,
  inputs: readonly Tensor[],
  work: () => Tensor,
  refusal = unlistedDerivative,
): Tensor {
  return withGradient(name, inputs, work, () => {
    throw refusal(name);
  });
}

/** The same result, whose gradient cannot be differentiated again. `name` is that of the kernel for the gradient. */
export function differentiableOnce(name: string, result: Tensor, refusal = unlistedDerivative): Tensor {
  const rule = (upstream: Tensor, given: Tensor): Tensor =>
    withoutDerivative(name, [upstream, given], () => upstream, refusal);
  return withRule(name, (cells) => cells, rule)(result);
}

/** PyTorch gives NaN the sign 0. */
export function signOf(input: Tensor): Tensor {
  if (input.dtype === 'bool') return cloned(input);
  return apply('sign', isFloat(input.dtype) ? where(apply('isnan', input), 0, input) : input);
}
