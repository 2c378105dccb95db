// The Python module `stridescope`: lineage as lists, pictures on request, the difference of two tensors, and puzzles.
import { PyModule } from '../../python/core/module';
import type { Library } from '../library';
import { diff } from './diff';
import { readers, selectors, sources } from './lineage';
import { puzzle } from './puzzle';
import { show } from './show';

const module = new PyModule('stridescope', {
  members: [sources, selectors, readers, show, diff, puzzle],
  realNames: 'load',
});

export const library: Library = new Map([[module.name, module]]);
