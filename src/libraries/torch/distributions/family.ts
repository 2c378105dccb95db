// What all distributions share: their named parameters, their shapes, and the checks of parameters and samples.

import type { Shape } from '../../../engine';
import { defineClass } from '../../../python/classes/define-class';
import { PyInstance } from '../../../python/classes/instance';
import { PyTuple } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import { truthy } from '../../../python/core/conversion';
import { type Arguments, addProperties, type NativeFunction, type Params } from '../../../python/core/define';
import { attributeError, unsupportedError, valueError } from '../../../python/core/errors';
import { anything, flag, instanceOf, optional, withDefault } from '../../../python/core/params';
import { repr, str } from '../../../python/core/repr';
import type { PyType } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { invoke } from '../core/composing';
import { inGradMode, withoutGrad } from '../core/graph';
import { ints } from '../core/params';
import { pythonFunction } from '../core/python';
import { TorchSize } from '../core/tuples';
import { TorchTensor } from '../core/values';

export interface Constraint {
  readonly text: string;
  holds(value: TorchTensor): TorchTensor;
}

export const REAL: Constraint = { text: 'Real()', holds: (value) => invoke(value, 'eq', value) };

/** As an f-string shows it. */
export const shown = (value: TorchTensor): string => str(value.shape.length === 0 ? invoke(value, 'item') : value);

export class Distribution extends PyInstance {
  /** The parameters that it was given, and those that have been worked out since. */
  readonly known = new Map<string, TorchTensor>();
  batchShape: Shape = [];
  eventShape: Shape = [];
  validates = true;

  get(name: string): TorchTensor {
    return getAttribute(this, name) as TorchTensor;
  }

  override references(): Iterable<Value> {
    return this.known.values();
  }
}

export const self = instanceOf(Distribution);

const PATH = 'torch.distributions.distribution.Distribution';

export const distributionType = defineClass(PATH, {
  allocate: (type) => new Distribution(type),
  realNames: `arg_constraints cdf enumerate_support expand has_enumerate_support has_rsample icdf mean mode param_shape
    perplexity rsample sample_n support variance`,
});

addProperties<Distribution>(distributionType, {
  batch_shape: ({ batchShape }) => new TorchSize(batchShape),
  event_shape: ({ eventShape }) => new TorchSize(eventShape),
  stddev: (self) => invoke(self.get('variance'), 'sqrt'),
});

const isMet = (constraint: Constraint, value: TorchTensor): boolean =>
  withoutGrad(() => truthy(invoke(constraint.holds(value), 'all')));

const described = (value: TorchTensor): string => `Tensor of shape ${repr(new PyTuple(value.shape))}`;

function checkSample(self: Distribution, value: TorchTensor, support: Constraint): void {
  const { batchShape } = self;
  const clashes = value.shape.some((length, axis) => {
    const own = batchShape[axis + batchShape.length - value.shape.length] ?? 1;
    return length !== 1 && own !== 1 && length !== own;
  });
  if (clashes)
    throw valueError(
      `Value is not broadcastable with batch_shape+event_shape: ${repr(new TorchSize(value.shape))} vs ${repr(new TorchSize(batchShape))}.`,
    );
  if (!isMet(support, value))
    throw valueError(
      `Expected value argument (${described(value)}) to be within the support (${support.text}) of the distribution ${repr(self)}, but found invalid values:\n${repr(value)}`,
    );
}

type Statistic = (self: Distribution) => TorchTensor;
type Draw = (self: Distribution, shape: Shape) => TorchTensor;
type Measure = (self: Distribution, value: TorchTensor) => TorchTensor;

export interface Family<Declared extends Params> {
  readonly doc: string;
  readonly params: Declared;
  /** Gives the parameters to keep. */
  build(args: Arguments<Declared>): Record<string, TorchTensor>;
  /** How many last dimensions of a parameter belong to one distribution. */
  readonly parameterRank?: number;
  /** In the order of printing. `derive` works a parameter out when another was given in its place. */
  readonly parameters: Readonly<Record<string, { constraint(self: Distribution): Constraint; derive?: Statistic }>>;
  support(self: Distribution): Constraint;
  /** Each is given the shape of the samples followed by that of the batch. `sample` has no gradient. */
  readonly draws: { readonly sample: Draw; readonly rsample?: Draw };
  readonly measures: { readonly log_prob: Measure; readonly cdf?: Measure; readonly icdf?: Measure };
  readonly entropy: Statistic;
  readonly statistics: Readonly<Record<string, Statistic>>;
}

export const DOCS: Readonly<Record<string, string>> = {
  sample: 'Draws values.',
  rsample: 'Draws values that have a gradient with respect to the parameters.',
  log_prob: 'The logarithm of the probability, or of the density, at each value.',
  cdf: 'The probability of at most each value.',
  icdf: 'The value that has each probability below it.',
  entropy: 'The entropy of each distribution of the batch.',
};

function initialiser<Declared extends Params>(path: string, record: Family<Declared>): NativeFunction {
  return pythonFunction<Params>(`${path}.__init__`, {
    doc: record.doc,
    params: { self, ...record.params, validate_args: optional(flag) },
    run(args) {
      const made = args.self as Distribution;
      const given = Object.entries(record.build(args as Arguments<Declared>));
      const { shape } = given[0][1];
      for (const [name, value] of given) made.known.set(name, value);
      made.batchShape = shape.slice(0, shape.length - (record.parameterRank ?? 0));
      made.validates = args.validate_args !== false;
      for (const [name, value] of made.validates ? given : []) {
        const constraint = record.parameters[name].constraint(made);
        if (!isMet(constraint, value))
          throw valueError(
            `Expected parameter ${name} (${described(value)}) of distribution ${repr(made)} to satisfy the constraint ${constraint.text}, but found invalid values:\n${repr(value)}`,
          );
      }
    },
  });
}

function describe({ type, known }: Distribution, names: readonly string[]): string {
  const parts = names.flatMap((name) => {
    const value = known.get(name);
    return value ? [`${name}: ${value.tensor.size === 1 ? shown(value) : repr(new TorchSize(value.shape))}`] : [];
  });
  return `${type.name}(${parts.join(', ')})`;
}

export function family<Declared extends Params>(name: string, record: Family<Declared>): PyType {
  const path = `torch.distributions.${name.toLowerCase()}.${name}`;
  const draws = Object.entries(record.draws).map(([method, draw]) =>
    pythonFunction(`${path}.${method}`, {
      doc: DOCS[method],
      params: { self, sample_shape: withDefault(ints, new TorchSize([])) },
      run({ self, sample_shape }) {
        const work = (): TorchTensor => draw(self, [...sample_shape, ...self.batchShape]);
        return method === 'sample' ? withoutGrad(work) : work();
      },
    }),
  );
  const measures = Object.entries(record.measures).map(([method, measure]) =>
    pythonFunction(`${path}.${method}`, {
      doc: DOCS[method],
      params: { self, value: anything },
      run({ self, value }) {
        if (!(value instanceof TorchTensor)) throw valueError('The value argument to log_prob must be a Tensor');
        if (self.validates && method !== 'icdf') checkSample(self, value, record.support(self));
        return measure(self, value);
      },
    }),
  );
  const type = defineClass(path, {
    bases: [distributionType],
    methods: [
      initialiser(path, record),
      ...draws,
      ...measures,
      pythonFunction(`${path}.entropy`, {
        doc: DOCS.entropy,
        params: { self },
        run: ({ self }) => record.entropy(self),
      }),
      pythonFunction(`${path}.__repr__`, {
        doc: 'Its parameters and their shapes.',
        params: { self },
        run: ({ self }) => describe(self, Object.keys(record.parameters)),
      }),
    ],
  });
  addProperties<Distribution>(type, record.statistics);
  for (const [parameter, { derive }] of Object.entries(record.parameters)) {
    const get = (self: Distribution): TorchTensor => {
      // It is kept, so it needs its gradient even if `sample` is the first to ask.
      const value =
        self.known.get(parameter) ?? (self.known.size > 0 && derive && inGradMode(true, () => derive(self)));
      if (!value) throw attributeError(`'${self.type.name}' object has no attribute '${parameter}'`);
      self.known.set(parameter, value);
      return value;
    };
    const set = (self: Distribution, value: Value): void => {
      if (!(value instanceof TorchTensor)) throw unsupportedError(`Setting ${parameter} to anything but a tensor`);
      self.known.set(parameter, value);
    };
    addProperties<Distribution>(type, { [parameter]: { get, set } });
  }
  return type;
}
