// Functions and modules that stand for parts of PyTorch which have nothing to act on here.

import type { NativeFunction, Params } from '../../../python/core/define';
import { type Member, PyModule } from '../../../python/core/module';
import type { Value } from '../../../python/core/value';
import { define } from '../core/operation';

/** A question with one answer here, or a request that has nothing to act on. */
export function answering(fullName: string, answer: Value, doc: string, params: Params = {}): NativeFunction {
  return define(fullName, { doc, params, run: () => answer });
}

/** A module of which we have a corner. Its `settings` can be assigned, and steer only GPU kernels. */
export function corner(
  path: string,
  members: Member[],
  children: PyModule[] = [],
  settings: Record<string, Value> = {},
  realNames?: string,
): PyModule {
  const values = Object.fromEntries(
    children.map((child) => [child.name.slice(child.name.lastIndexOf('.') + 1), child]),
  );
  return new PyModule(`torch.${path}`, {
    members,
    values,
    variables: () => settings,
    realNames,
    isFragment: !realNames,
  });
}
