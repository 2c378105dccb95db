import type { LibraryName } from '../../spellings/intent';
import type { Dialect } from './dialect';
import { nd4j } from './nd4j';
import { numpy } from './numpy';
import { tensorflow } from './tensorflow';
import { torch } from './torch';

/** Each takes the name that the program has for the library, if it has one. */
export const DIALECTS: Readonly<Record<LibraryName, (module?: string) => Dialect>> = {
  numpy: (module = 'np') => numpy(module),
  torch: (module = 'torch') => torch(module),
  tensorflow: (module = 'tf') => tensorflow(module),
  nd4j,
};
