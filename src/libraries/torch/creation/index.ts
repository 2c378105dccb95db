import type { Topic } from '../core/operation';
import { TorchTensor } from '../core/values';
import { CONVERSIONS } from './conversion';
import { COPYING } from './copying';
import { FROM_DATA } from './data';
import { FILLED } from './filled';
import { LEGACY_TYPES, legacyNew } from './legacy';
import { receive } from './numpy-calls';
import { OVERWRITING } from './overwriting';
import { RANGES } from './ranges';
import { TAPERS } from './tapers';
import { typeInfo } from './type-info';

TorchTensor.prototype.receive = receive;

export const creation: Topic = {
  operations: [
    ...FROM_DATA,
    ...FILLED,
    ...RANGES,
    ...TAPERS,
    ...OVERWRITING,
    ...CONVERSIONS,
    legacyNew,
    ...typeInfo.operations,
  ],
  methods: COPYING,
  members: [...LEGACY_TYPES, ...typeInfo.members],
};
