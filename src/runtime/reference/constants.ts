// A module's plain values, such as `np.inf` and `np.newaxis`. They have no record, and are not told apart by identity.
import type { Library } from '../../libraries/library';
import { isNumber } from '../../python/core/number';
import { repr } from '../../python/core/repr';
import type { Value } from '../../python/core/value';
import type { ReferenceEntry } from '../notebook/messages';
import { publicModules } from './members';

function sentenceFor(name: string, value: Value): string | undefined {
  if (name === 'newaxis') return 'Another name for `None`. In an index, it adds an axis of length 1.';
  return isNumber(value) && !name.startsWith('_') ? `The value \`${repr(value)}\`.` : undefined;
}

export function findConstants(modules: Library): ReferenceEntry[] {
  return publicModules(modules).flatMap(([path, { members }]) =>
    [...members].flatMap(([own, value]) => {
      const doc = sentenceFor(own, value);
      const name = `${path}.${own}`;
      return doc ? { name, aliases: [], kind: 'attribute', signatures: [], doc, unsupported: [], examples: [] } : [];
    }),
  );
}
