import { quietly } from '../../../engine';
import { call } from '../../../python/core/calling';
import { toIndex } from '../../../python/core/conversion';
import { SimpleManager } from '../../../python/core/manager';
import { PyModule } from '../../../python/core/module';
import { anything, flag, optional, string, withDefault } from '../../../python/core/params';
import { intType, PyType } from '../../../python/core/type';
import { normalizeInt, type Value } from '../../../python/core/value';
import { define, type Topic } from '../core/operation';
import { TorchTensor } from '../core/values';
import { FACTORIES, FILLS } from './factories';
import { defaultGenerator, generatorType, reseed, seedWith } from './generator';
import { SAMPLING } from './sampling';

const SEEDING = [
  define('torch.manual_seed', {
    doc: 'Starts the default generator again from a seed.',
    params: { seed: anything },
    run: ({ seed }) => seedWith(defaultGenerator(), toIndex(call(intType, [seed]))),
  }),
  define('torch.seed', {
    doc: 'Starts the default generator from a fresh seed, and returns that.',
    params: {},
    run: () => reseed(defaultGenerator()),
  }),
  define('torch.initial_seed', {
    doc: 'The seed that the default generator started from.',
    params: {},
    run: () => normalizeInt(defaultGenerator().initialSeed),
  }),
  define('torch.get_rng_state', {
    doc: 'Where the default generator has got to, as a tensor of bytes.',
    params: {},
    run: () => new TorchTensor(defaultGenerator().getState()),
  }),
  define('torch.set_rng_state', {
    doc: 'Takes the default generator back to a state that get_rng_state gave.',
    params: { new_state: anything },
    run: ({ new_state }) => void defaultGenerator().setState(new_state),
  }),
];

const forkType = new PyType('_GeneratorContextManager', { module: 'contextlib' });

const forkRng = define('torch.random.fork_rng', {
  doc: 'A context after which the default generator is back where it was.',
  params: { devices: optional(anything), enabled: withDefault(flag, true), device_type: optional(string) },
  run({ enabled }) {
    let state: Value = null;
    return new SimpleManager(forkType, [], {
      enter() {
        state = new TorchTensor(quietly(() => defaultGenerator().getState()));
        return null;
      },
      exit() {
        if (enabled) defaultGenerator().setState(state);
        return false;
      },
    });
  },
});

const workerGenerator = define('torch.random.thread_safe_generator', {
  doc: "None, as anywhere but in a data loader's worker.",
  params: {},
  run: () => null,
});

const variables = (): Record<string, Value> => ({ default_generator: defaultGenerator() });
const module = new PyModule('torch.random', {
  members: [...SEEDING, forkRng, workerGenerator],
  variables,
});

export const random: Topic = {
  operations: [...FACTORIES, ...FILLS, ...SAMPLING],
  members: [generatorType, ...SEEDING],
  values: { random: module },
  variables,
  modules: [module],
};
