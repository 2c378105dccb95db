// `torch.nn.utils`: mostly the clipping of gradients.

import { step } from '../../../engine';
import { call } from '../../../python/core/calling';
import { toFloat } from '../../../python/core/conversion';
import { runtimeError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { PyModule } from '../../../python/core/module';
import { PyFloat } from '../../../python/core/number';
import { flag, float, items, param, withDefault } from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import { floatType } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { binary } from '../../../python/operations/operators';
import { asNode, invoke } from '../core/composing';
import { withoutGrad } from '../core/graph';
import { tensorValue } from '../core/params';
import { pythonFunction, send, setting, valueStep } from '../core/python';
import { TorchTensor } from '../core/values';
import { vectorNormOf } from '../math/norms';
import { floatDefault } from '../math/numbers';
import { joined, stacked } from '../views/joining';
import { pruneModule } from './derived/pruning';
import { WEIGHT_NORM } from './derived/weight-norm';
import { filled } from './layers/define';
import { UTILS_NAMES } from './real-names';
import { rnnModule } from './recurrent/padding';

/** The gradients of one parameter, or of several. */
const gradients = param((value, context) =>
  (value instanceof TorchTensor ? [value] : toArray(value)).flatMap(
    (each) => tensorValue.convert(each, context).grad ?? [],
  ),
);

function clipByNorm(all: readonly TorchTensor[], limit: number, ord: number, mustBeFinite: boolean): Value {
  if (all.length === 0) return filled([], 0);
  const norms = all.map(({ tensor }) => vectorNormOf({ input: tensor, ord }));
  const total = new TorchTensor(
    step('norm of all the gradients', () => vectorNormOf({ input: stacked(norms, 0), ord })),
  );
  if (mustBeFinite && !Number.isFinite(toFloat(total)))
    throw runtimeError(
      `The total norm of order ${str(new PyFloat(ord))} for gradients from \`parameters\` is non-finite, so it cannot be clipped. To disable this error and scale the gradients by the non-finite norm anyway, set \`error_if_nonfinite=False\``,
    );
  const factor = valueStep('factor, at most 1', total, () =>
    send(binary('/', new PyFloat(limit), binary('+', total, new PyFloat(1e-6))), 'clamp', null, 1),
  );
  for (const gradient of all) send(gradient, 'mul_', factor);
  return total;
}

export const utilsModule = new PyModule('torch.nn.utils', {
  members: [
    pythonFunction('torch.nn.utils.clip_grad_norm_', {
      doc: 'Scales the gradients down so that their joint norm is at most max_norm, and returns the norm that they had.',
      params: {
        parameters: gradients,
        max_norm: float,
        norm_type: floatDefault(
          param((value) => toFloat(call(floatType, [value]))),
          2,
        ),
        error_if_nonfinite: withDefault(flag, false),
        foreach: setting(null),
      },
      run: (args) =>
        withoutGrad(() => clipByNorm(args.parameters, args.max_norm, args.norm_type, args.error_if_nonfinite)),
    }),
    pythonFunction('torch.nn.utils.parameters_to_vector', {
      doc: 'The cells of all the parameters, in one row.',
      params: { parameters: items },
      run({ parameters }) {
        const rows = parameters.map((each) => invoke(each, 'view', -1));
        return asNode('CatBackward0', rows, (all) => joined(all, 0));
      },
    }),
    pythonFunction('torch.nn.utils.clip_grad_value_', {
      doc: 'Clamps each cell of the gradients between -clip_value and clip_value.',
      params: { parameters: gradients, clip_value: float, foreach: setting(null) },
      run({ parameters, clip_value }) {
        for (const gradient of parameters)
          withoutGrad(() => send(gradient, 'clamp_', new PyFloat(-clip_value), new PyFloat(clip_value)));
      },
    }),
    ...WEIGHT_NORM,
  ],
  values: { rnn: rnnModule, prune: pruneModule },
  realNames: UTILS_NAMES,
});
