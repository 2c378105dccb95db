// `torch.distributions`: the families that policies and variational models use, and ways to combine them.
import { defineClass } from '../../../python/classes/define-class';
import { PyTuple } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import { addProperties } from '../../../python/core/define';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { type Member, PyModule } from '../../../python/core/module';
import { anything, int } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { isInstance, type PyType } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { invoke, minus, over, plus, product } from '../core/composing';
import type { Topic } from '../core/operation';
import { pythonFunction, setAttributes, setting } from '../core/python';
import type { TorchTensor } from '../core/values';
import { gumbelType, normalType, squared, uniformType } from './continuous';
import { bernoulliType, categoricalType } from './discrete';
import { type Distribution, DOCS, distributionType, self } from './family';

const INDEPENDENT = 'torch.distributions.independent.Independent';
const baseOf = (joint: Distribution): Distribution => getAttribute(joint, 'base_dist') as Distribution;

function overEvent(joint: Distribution, terms: TorchTensor): TorchTensor {
  const count = joint.eventShape.length - baseOf(joint).eventShape.length;
  if (count === 0) return terms;
  return invoke(invoke(terms, 'reshape', new PyTuple([...terms.shape.slice(0, -count), -1])), 'sum', -1);
}

const independentType = defineClass(INDEPENDENT, {
  bases: [distributionType],
  methods: [
    pythonFunction(`${INDEPENDENT}.__init__`, {
      doc: 'Takes the last dimensions of a batch as one event, so that log_prob and entropy sum over them.',
      params: { self, base_distribution: self, reinterpreted_batch_ndims: int, validate_args: setting(null) },
      run({ self, base_distribution: base, reinterpreted_batch_ndims: count }) {
        const kept = base.batchShape.length - count;
        if (kept < 0)
          throw valueError(
            `Expected reinterpreted_batch_ndims <= len(base_distribution.batch_shape), actual ${count} vs ${base.batchShape.length}`,
          );
        self.batchShape = base.batchShape.slice(0, kept);
        self.eventShape = [...base.batchShape.slice(kept), ...base.eventShape];
        setAttributes(self, { base_dist: base, reinterpreted_batch_ndims: count });
      },
    }),
    ...['sample', 'rsample'].map((name) =>
      pythonFunction(`${INDEPENDENT}.${name}`, {
        doc: DOCS[name],
        params: { self, sample_shape: setting(new PyTuple([])) },
        run: ({ self, sample_shape }) => invoke(baseOf(self), name, sample_shape),
      }),
    ),
    pythonFunction(`${INDEPENDENT}.log_prob`, {
      doc: DOCS.log_prob,
      params: { self, value: anything },
      run: ({ self, value }) => overEvent(self, invoke(baseOf(self), 'log_prob', value)),
    }),
    pythonFunction(`${INDEPENDENT}.entropy`, {
      doc: DOCS.entropy,
      params: { self },
      run: ({ self }) => overEvent(self, invoke(baseOf(self), 'entropy')),
    }),
    pythonFunction(`${INDEPENDENT}.__repr__`, {
      doc: 'Its base, and how many dimensions it joins.',
      params: { self },
      run: ({ self }) => `${self.type.name}(${repr(baseOf(self))}, ${repr(self.get('reinterpreted_batch_ndims'))})`,
    }),
  ],
});

for (const name of ['mean', 'mode', 'variance'])
  addProperties<Distribution>(independentType, { [name]: (joint) => baseOf(joint).get(name) });

function divergence(p: Distribution, q: Distribution): TorchTensor {
  const areBoth = (type: PyType): boolean => isInstance(p, type) && isInstance(q, type);
  if (areBoth(independentType) && p.eventShape.length === q.eventShape.length)
    return overEvent(p, divergence(baseOf(p), baseOf(q)));
  if (areBoth(normalType)) {
    const ratio = squared(over(p.get('scale'), q.get('scale')));
    const gap = squared(over(minus(p.get('loc'), q.get('loc')), q.get('scale')));
    return product(0.5, minus(plus(ratio, gap), 1, invoke(ratio, 'log')));
  }
  if (!areBoth(categoricalType)) throw unsupportedError(`kl_divergence of ${p.type.name} and ${q.type.name}`);
  const whereNever = (terms: Value, side: Distribution, value: number): TorchTensor =>
    invoke(terms, 'masked_fill', invoke(side.get('probs'), 'eq', 0), value);
  const terms = product(p.get('probs'), minus(p.get('logits'), q.get('logits')));
  return invoke(whereNever(whereNever(terms, q, Number.POSITIVE_INFINITY), p, 0), 'sum', -1);
}

const klDivergence = pythonFunction('torch.distributions.kl.kl_divergence', {
  doc: 'The Kullback-Leibler divergence of p from q, for each pair of the batch.',
  params: { p: self, q: self },
  run: ({ p, q }) => divergence(p, q),
});

const members: Member[] = [
  distributionType,
  categoricalType,
  bernoulliType,
  normalType,
  uniformType,
  gumbelType,
  independentType,
  klDivergence,
];

const children = Object.fromEntries(
  members.map((member) => {
    const name = member === klDivergence ? 'kl' : member.name.toLowerCase();
    return [name, new PyModule(`torch.distributions.${name}`, { members: [member], isFragment: true })];
  }),
);

const module = new PyModule('torch.distributions', { members, values: children, isFragment: true });

export const distributions: Topic = {
  values: { distributions: module },
  modules: [module, ...Object.values(children)],
};
