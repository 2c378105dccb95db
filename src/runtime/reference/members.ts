// Walks the libraries' modules and classes, and finds every name for each thing in them.
import type { Library } from '../../libraries/library';
import { PyModule } from '../../python/core/module';
import { PyType } from '../../python/core/type';
import { PyObject, type Value } from '../../python/core/value';
import { standardModules } from '../../python/modules';
import type { Sample } from './attributes';

/** The dotted names of each thing. The one that people are likeliest to write comes first. */
export type Names = Map<PyObject, string[]>;

const depthOf = (name: string): number => name.split('.').length;

function addAll(names: Names, owner: string, members: ReadonlyMap<string, Value>): void {
  for (const [name, member] of members) {
    if (member instanceof PyObject && !name.startsWith('_'))
      names.set(member, [...(names.get(member) ?? []), `${owner}.${name}`]);
  }
}

/** An alias such as `torch.concat` gives way to the name that the thing calls itself. */
function byLikelihood(member: PyObject): (first: string, second: string) => number {
  const isAlias = (name: string): number => Number('name' in member && !name.endsWith(`.${member.name}`));
  return (first, second) => isAlias(first) - isAlias(second) || depthOf(first) - depthOf(second);
}

export const publicModules = (modules: Library): (readonly [path: string, module: PyModule])[] =>
  [...modules].flatMap(([path, module]) =>
    module instanceof PyModule && !standardModules.has(path) && !path.includes('._') ? [[path, module] as const] : [],
  );

export function findMembers(modules: Library, samples: ReadonlyMap<string, Sample>): Names {
  const names: Names = new Map();
  for (const [path, { members }] of publicModules(modules)) addAll(names, path, members);
  for (const [member, paths] of [...names]) {
    const [path] = paths.sort(byLikelihood(member));
    if (member instanceof PyType) addAll(names, path, samples.get(path)?.members ?? member.attributes);
  }
  return names;
}
