// Gradients that the program cuts, or gives itself.

import { activeTapes, detach, type Gradients, sameShape, setTaping, type Tensor, withGradients } from '../../../engine';
import { full } from '../../../ops/basics';
import { PyList } from '../../../python/containers/sequences';
import { call } from '../../../python/core/calling';
import { typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { takeExactly, toArray } from '../../../python/core/iteration';
import { anything } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import type { Keywords, Value } from '../../../python/core/value';
import { functionType, PyFunction } from '../../../python/evaluator/functions';
import { convert } from '../core/conversion';
import { Decorated } from '../core/decorated';
import { define, defineUnnamed, tensorLike } from '../core/define';
import { flatten, packAs } from '../core/nest';
import { ProgramTape, withoutTapes } from '../core/tapes';
import { eager, TfTensor, type Variable } from '../core/values';

/** Runs the forward pass where no tape hears it, and finds the trainable variables that it reads. */
function untaped(work: () => Value): [result: Value, variables: Variable[]] {
  const finder = new ProgramTape(true);
  return withoutTapes(activeTapes(), () => {
    setTaping(finder, true);
    try {
      return [work(), finder.sortedVariables()];
    } finally {
      setTaping(finder, false);
    }
  });
}

function checkTakesVariables(rule: Value, variables: readonly Variable[]): void {
  const accepts = ({ name, passing }: { name: string; passing: string }): boolean =>
    name === 'variables' || passing === 'restKeywords';
  if (variables.length === 0 || !(rule instanceof PyFunction) || rule.signature.parameters.some(accepts)) return;
  throw typeError(
    `@tf.custom_gradient grad_fn must accept keyword argument 'variables', since function uses variables: ${repr(new PyList([...variables]))}`,
  );
}

/** The program's gradients: one for each argument, and then one for each variable. */
function askRule(rule: Value, upstreams: readonly Tensor[], argumentCount: number, variables: Variable[]): Value[] {
  const keywords = variables.length > 0 ? new Map([['variables', new PyList(variables)]]) : undefined;
  const answer = call(rule, upstreams.map(eager), keywords);
  const [ofArguments, ofVariables = []] = (keywords ? toArray(answer) : [answer]).map(flatten);
  if (ofVariables.length !== variables.length)
    throw valueError('Must return gradient for each variable from @custom_gradient grad_fn.');
  if (ofArguments.length === argumentCount) return [...ofArguments, ...ofVariables];
  throw valueError(
    `custom_gradient function expected to return ${argumentCount} gradients, but returned ${ofArguments.length} instead.`,
  );
}

function callWithRule(forward: Value, positional: readonly Value[], keywords?: Keywords): Value {
  const given = flatten(new PyList([...positional]));
  const [pair, read] = untaped(() => call(forward, positional, keywords));
  const [output, rule] = takeExactly(pair, 2);
  const variables = read.filter((variable) => !given.includes(variable));
  checkTakesVariables(rule, variables);
  const sources = [...given, ...variables];
  const places = sources.flatMap((source, position) => (source instanceof TfTensor ? position : []));
  const inputs = places.map((position) => convert(sources[position]));
  const outputs = withoutTapes(activeTapes(), () => flatten(output).map((leaf) => detach(eager(convert(leaf)).tensor)));
  const results = withGradients(
    'custom_gradient',
    inputs,
    () => outputs,
    ({ upstreams }): Gradients => {
      const filled = outputs.map(({ shape, dtype }, position) => upstreams[position] ?? full(shape, 0, dtype));
      const gradients = askRule(rule, filled, given.length, variables);
      return places.map((position, which) => {
        const gradient = gradients[position] === null ? undefined : convert(gradients[position]);
        if (!gradient || sameShape(gradient.shape, inputs[which].shape)) return gradient;
        throw unsupportedError("A custom gradient that does not have its input's shape");
      });
    },
  );
  return packAs(output, results.map(eager));
}

export const customGradients = [
  define('stop_gradient', {
    doc: 'The same values, through which no gradient passes.',
    params: { input: tensorLike },
    run: ({ input }) => detach(input),
  }),
  defineUnnamed('recompute_grad', {
    doc: 'In TensorFlow, saves memory by running the function again for its gradient. The gradient is the same.',
    params: { f: anything },
    run: ({ f }) => f,
  }),
  defineUnnamed('custom_gradient', {
    doc: 'Decorates a function that returns its result, and a function for its gradient.',
    params: { f: anything },
    run: ({ f }) => new Decorated(functionType, f, (positional, keywords) => callWithRule(f, positional, keywords)),
  }),
];
