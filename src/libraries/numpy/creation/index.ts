import type { Topic } from '../core/define';
import { arange } from './arange';
import { astype, astypeMethod } from './astype';
import { constructors } from './constructors';
import { conversionMethods, conversions } from './conversion';
import { grids, gridTricks } from './grids';
import { matrices } from './matrices';
import { spacings } from './spacing';

export const creation: Topic = {
  members: [...constructors, ...conversions, astype, arange, ...spacings, ...matrices, ...grids],
  methods: [...conversionMethods, astypeMethod],
  values: gridTricks,
};
