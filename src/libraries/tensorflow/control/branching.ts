// Branches and loops whose bodies are functions.

import { allAxes } from '../../../engine';
import { PyList } from '../../../python/containers/sequences';
import { call, isCallable } from '../../../python/core/calling';
import { toSize, truthy } from '../../../python/core/conversion';
import { typeError, valueError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { tick } from '../../../python/core/machine';
import { anything, int, optional, unsupportedUnless } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { typeOf } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { isList, isTensor } from '../core/conversion';
import { define, off, optionOr, runtimeOption } from '../core/define';
import { invalidArgument } from '../core/errors';
import { checkSameStructure, flatten, packAs, pairsIn } from '../core/nest';
import { asTensors } from './function';
import { isInFunction } from './scopes';

/** `back_prop=False` is deprecated in favour of `tf.stop_gradient`. */
export const loopOptions = {
  parallel_iterations: optionOr(10),
  back_prop: unsupportedUnless(true),
  swap_memory: optionOr(false),
};

function runBranch(branch: Value): Value {
  const result = call(branch, []);
  return isInFunction() ? asTensors(result) : result;
}

/** Eagerly, the state has whatever kind of sequence the body returns. In a graph it keeps the kind that it began with. */
function nextState(state: Value, returned: Value): Value {
  const sequence = isInFunction() && !isList(returned) ? new PyList([returned]) : returned;
  checkSameStructure(new PyList(toArray(state)), new PyList(toArray(sequence)), !isInFunction());
  return isInFunction() ? packAs(state, flatten(sequence)) : sequence;
}

const whileLoop = define('while_loop', {
  doc: 'Replaces the loop variables by what `body` makes of them, for as long as `cond` holds.',
  params: {
    cond: anything,
    body: anything,
    loop_vars: anything,
    shape_invariants: runtimeOption,
    ...loopOptions,
    maximum_iterations: optional(int),
  },
  run({ cond, body, loop_vars, maximum_iterations = Number.POSITIVE_INFINITY }) {
    for (const [label, given] of Object.entries({ cond, body }))
      if (!isCallable(given)) throw typeError(`'${label}' must be callable.`);
    if (!truthy(loop_vars)) throw valueError("'loop_vars' must be provided.");
    const settled = (state: Value): Value => (isInFunction() ? asTensors(state) : state);
    let state = settled(loop_vars);
    for (let count = 0; truthy(call(cond, toArray(state))) && count < maximum_iterations; count++) {
      tick();
      const next = nextState(state, call(body, toArray(state)));
      if (Number.isFinite(maximum_iterations)) checkSameStructure(state, next);
      state = settled(next);
    }
    return asTensors(state);
  },
});

export const branching = [
  define('cond', {
    doc: 'Calls one of two functions, as a scalar decides.',
    params: { pred: anything, true_fn: anything, false_fn: anything },
    run: ({ pred, true_fn, false_fn }) => runBranch(truthy(pred) ? true_fn : false_fn),
  }),
  define('case', {
    doc: 'Calls the function of the first pair whose scalar is True.',
    params: {
      pred_fn_pairs: anything,
      default: optional(anything),
      exclusive: off,
      strict: off,
      name: optionOr('case'),
    },
    run({ pred_fn_pairs, default: fallback, exclusive }) {
      const holding = pairsIn(pred_fn_pairs).filter(([test]) => truthy(test));
      if (exclusive && holding.length > 1)
        throw invalidArgument('Input error: exclusive=True: more than 1 conditions evaluated as True');
      const branch = holding[0]?.[1] ?? fallback;
      if (branch === undefined) throw invalidArgument('Input error: None of conditions evaluated as True');
      return runBranch(branch);
    },
  }),
  define('switch_case', {
    doc: 'Calls the function at an index. Any other index calls the default, or else the last function.',
    params: {
      branch_index: anything,
      branch_fns: anything,
      default: optional(anything),
      name: optionOr('switch_case'),
    },
    run({ branch_index, branch_fns, default: fallback }) {
      if (!isTensor(branch_index))
        throw typeError(`'branch_index' must be a Tensor, got ${repr(typeOf(branch_index))}`);
      const isPlain = isList(branch_fns) && branch_fns.items.every(isCallable);
      const branches = new Map(
        isPlain ? branch_fns.items.entries() : pairsIn(branch_fns).map(([index, branch]) => [toSize(index), branch]),
      );
      if (allAxes(branches.size).some((index) => !branches.has(index)))
        throw valueError(
          `branch indices (keys) must form contiguous range of [0 to ${branches.size}) but found {${[...branches.keys()].sort((one, other) => one - other).join(',')}}`,
        );
      return runBranch(branches.get(toSize(branch_index)) ?? fallback ?? branches.get(branches.size - 1) ?? null);
    },
  }),
  whileLoop,
];
