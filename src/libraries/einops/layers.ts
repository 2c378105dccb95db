// `einops.layers.torch`. It derives from PyTorch's `Module`, and so is a chunk of its own.
import { PyModule } from '../../python/core/module';
import type { Library } from '../library';
import { einMixType } from './mixing';
import { einopsModule } from './module';
import { rearrangeType, reduceType } from './pattern-layers';

const torch = new PyModule('einops.layers.torch', { members: [rearrangeType, reduceType, einMixType] });
const layers = new PyModule('einops.layers', { values: { torch }, isFragment: true });

export const library: Library = new Map(
  [einopsModule({ layers }), layers, torch].map((module) => [module.name, module]),
);
