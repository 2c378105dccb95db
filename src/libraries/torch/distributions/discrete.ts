// The distributions that take either probabilities or logits.
import { broadcastShapes, floatFormat, largestFloat, sizeOf } from '../../../engine';
import { PyTuple } from '../../../python/containers/sequences';
import { valueError } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import { optional } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { invoke, minus, over, plus, product } from '../core/composing';
import { tensorValue } from '../core/params';
import { keywordsOf, setting } from '../core/python';
import type { TorchTensor } from '../core/values';
import { LOSSES } from '../nn/functional/losses';
import { type Constraint, type Distribution, family, REAL } from './family';
import { broadcastAll } from './parameters';

const EITHER = 'Either `probs` or `logits` must be specified, but not both.';

/** Away from 0 and 1, so that the logarithms are finite. */
function clampedProbs(self: Distribution): TorchTensor {
  const epsilon = 2 ** -floatFormat(self.get('probs').dtype).fractionBits;
  return invoke(self.get('probs'), 'clamp', epsilon, 1 - epsilon);
}

const SIMPLEX: Constraint = {
  text: 'Simplex()',
  holds: (value) =>
    product(invoke(value, 'ge', 0), invoke(invoke(minus(invoke(value, 'sum', -1, true), 1), 'abs'), 'lt', 1e-6)),
};

const countOf = ({ known, batchShape }: Distribution): number => [...known.values()][0].shape[batchShape.length];

export const categoricalType = family('Categorical', {
  doc: 'A distribution over the positions of the last dimension, from their probabilities or their logits.',
  params: { probs: optional(tensorValue), logits: optional(tensorValue) },
  build({ probs, logits }): Record<string, TorchTensor> {
    const given = probs ?? logits;
    if (!given || (probs && logits)) throw valueError(EITHER);
    if (given.shape.length === 0)
      throw valueError(`\`${probs ? 'probs' : 'logits'}\` parameter must be at least one-dimensional.`);
    return probs
      ? { probs: over(given, invoke(given, 'sum', -1, true)) }
      : { logits: minus(given, invoke(given, 'logsumexp', -1, true)) };
  },
  parameterRank: 1,
  parameters: {
    probs: { constraint: () => SIMPLEX, derive: (self) => invoke(self.get('logits'), 'softmax', -1) },
    logits: {
      constraint: () => ({ ...REAL, text: 'IndependentConstraint(Real(), 1)' }),
      derive: (self) => invoke(clampedProbs(self), 'log'),
    },
  },
  support: (self) => ({
    text: `IntegerInterval(lower_bound=0, upper_bound=${countOf(self) - 1})`,
    holds: (value) =>
      product(
        invoke(invoke(value, 'remainder', 1), 'eq', 0),
        invoke(value, 'ge', 0),
        invoke(value, 'lt', countOf(self)),
      ),
  }),
  draws: {
    sample(self, shape) {
      const count = sizeOf(shape.slice(0, shape.length - self.batchShape.length));
      const drawn = invoke(invoke(self.get('probs'), 'reshape', -1, countOf(self)), 'multinomial', count, true);
      return invoke(invoke(drawn, 't'), 'reshape', new PyTuple(shape));
    },
  },
  measures: {
    log_prob(self, value) {
      const shape = broadcastShapes([value.shape, self.batchShape]);
      const index = invoke(invoke(invoke(value, 'long'), 'expand', new PyTuple(shape)), 'unsqueeze', -1);
      const logits = invoke(self.get('logits'), 'expand', new PyTuple([...shape, countOf(self)]));
      return invoke(invoke(logits, 'gather', -1, index), 'squeeze', -1);
    },
  },
  entropy(self) {
    // A masked category adds nothing.
    const logits = invoke(self.get('logits'), 'clamp', new PyFloat(-largestFloat(self.get('logits').dtype)));
    return invoke(invoke(product(logits, self.get('probs')), 'sum', -1), 'neg');
  },
  statistics: { mode: (self) => invoke(self.get('probs'), 'argmax', -1) },
});

function crossEntropy(self: Distribution, value: Value): TorchTensor {
  const pair = Object.values(broadcastAll({ logits: self.get('logits'), value }));
  return LOSSES.BCEWithLogitsLoss.call(pair, keywordsOf({ reduction: 'none' })) as TorchTensor;
}

export const bernoulliType = family('Bernoulli', {
  doc: 'A 1 with the probability of each cell, and otherwise a 0.',
  params: { probs: setting(null), logits: setting(null) },
  build({ probs, logits }) {
    if ((probs === null) === (logits === null)) throw valueError(EITHER);
    return broadcastAll(probs === null ? { logits } : { probs });
  },
  parameters: {
    probs: {
      constraint: () => ({
        text: 'Interval(lower_bound=0.0, upper_bound=1.0)',
        holds: (value) => product(invoke(value, 'ge', 0), invoke(value, 'le', 1)),
      }),
      derive: (self) => invoke(self.get('logits'), 'sigmoid'),
    },
    logits: {
      constraint: () => REAL,
      derive(self) {
        const probs = clampedProbs(self);
        return minus(invoke(probs, 'log'), invoke(invoke(probs, 'neg'), 'log1p'));
      },
    },
  },
  support: () => ({ text: 'Boolean()', holds: (value) => plus(invoke(value, 'eq', 0), invoke(value, 'eq', 1)) }),
  draws: { sample: (self, shape) => invoke(invoke(self.get('probs'), 'expand', new PyTuple(shape)), 'bernoulli') },
  measures: { log_prob: (self, value) => invoke(crossEntropy(self, value), 'neg') },
  entropy: (self) => crossEntropy(self, self.get('probs')),
  statistics: {
    mean: (self) => self.get('probs'),
    variance: (self) => product(self.get('probs'), minus(1, self.get('probs'))),
  },
});
