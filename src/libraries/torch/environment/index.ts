import { PyModule } from '../../../python/core/module';
import { pickleLoader } from '../../files/pickles';
import type { Topic } from '../core/operation';
import { assertClose, assertTrue, check } from './assertions';
import { COMPILER_MODULES, compile } from './compilers';
import { DEVICE_MEMBERS, DEVICE_MODULES } from './devices';
import { corner } from './stand-ins';
import { version } from './version';

const children = [...DEVICE_MODULES, ...COMPILER_MODULES, corner('testing', [assertClose])];

const withDescendants = (module: PyModule): PyModule[] => [
  module,
  ...[...module.members.values()].filter((member) => member instanceof PyModule).flatMap(withDescendants),
];

export const environment: Topic = {
  members: [...DEVICE_MEMBERS, compile, assertTrue, check, pickleLoader('torch.load', 'torch')],
  values: {
    ...Object.fromEntries(children.map((module) => [module.name.replace('torch.', ''), module])),
    __version__: version,
  },
  modules: children.flatMap(withDescendants),
};
