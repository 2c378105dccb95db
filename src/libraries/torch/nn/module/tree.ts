// Walks over a module and all that is inside it.

import { PyTuple } from '../../../../python/containers/sequences';
import { call } from '../../../../python/core/calling';
import type { NativeFunction } from '../../../../python/core/define';
import { valueError } from '../../../../python/core/errors';
import { NativeIterator } from '../../../../python/core/iteration';
import { tick } from '../../../../python/core/machine';
import { plain } from '../../../../python/core/number';
import { anything, flag, string, unsupported, withDefault } from '../../../../python/core/params';
import type { Value } from '../../../../python/core/value';
import { generatorType } from '../../../../python/evaluator/generator';
import { pythonFunction, send, setAttributes, setting } from '../../core/python';
import { refuseComplex, TorchTensor } from '../../core/values';
import { entriesOf, isModule, type Module, self } from './type';

type Named<Member> = Iterable<readonly [name: string, member: Member]>;

const joined = (prefix: string, name: string): string => (prefix === '' ? name : `${prefix}.${name}`);

function* withoutRepeats<Member>(members: Named<Member>): Named<Member> {
  const seen = new Set<Member>();
  for (const entry of members) {
    if (!seen.has(entry[1])) yield entry;
    seen.add(entry[1]);
  }
}

function* namedChildren(module: Module): Named<Module> {
  for (const [name, child] of withoutRepeats(entriesOf(module, '_modules'))) if (isModule(child)) yield [name, child];
}

/** With `seen`, a module that is shared comes only once. */
export function* namedModules(module: Module, prefix = '', seen?: Set<Module>): Named<Module> {
  if (seen?.has(module)) return;
  tick();
  seen?.add(module);
  yield [prefix, module];
  for (const [name, child] of entriesOf(module, '_modules'))
    if (isModule(child)) yield* namedModules(child, joined(prefix, name), seen);
}

export const modulesIn = (module: Module): Module[] =>
  Array.from(namedModules(module, '', new Set()), ([, each]) => each);

interface Reach {
  readonly prefix?: string;
  readonly recurse?: boolean;
  readonly remove_duplicate?: boolean;
}

function namedTensors(module: Module, table: '_parameters' | '_buffers', reach: Reach): Named<TorchTensor> {
  const { prefix = '', recurse = true, remove_duplicate: isUnique = true } = reach;
  function* all(): Named<TorchTensor> {
    const owners = recurse
      ? namedModules(module, prefix, isUnique ? new Set() : undefined)
      : [[prefix, module] as const];
    for (const [path, owner] of owners)
      for (const [name, member] of entriesOf(owner, table)) {
        refuseComplex(member);
        if (member instanceof TorchTensor) yield [joined(path, name), member];
      }
  }
  return isUnique ? withoutRepeats(all()) : all();
}

export function tensorsIn(module: Module, table: '_parameters' | '_buffers'): TorchTensor[] {
  return Array.from(namedTensors(module, table, {}), ([, member]) => member);
}

function generator(members: Named<Value>, hasNames: boolean): Value {
  function* items(): Iterable<Value> {
    for (const [name, member] of members) yield hasNames ? new PyTuple([name, member]) : member;
  }
  return new NativeIterator(generatorType, items());
}

const [prefix, byDefault] = [withDefault(string, ''), withDefault(flag, true)];

const tensorWalks = (table: '_parameters' | '_buffers'): NativeFunction[] => [
  pythonFunction(`torch.nn.Module.${table.slice(1)}`, {
    doc: `The ${table.slice(1)} of this module and of those inside it.`,
    params: { self, recurse: byDefault },
    run: (args) => generator(namedTensors(args.self, table, args), false),
  }),
  pythonFunction(`torch.nn.Module.named${table}`, {
    doc: `The ${table.slice(1)}, each with its dotted name.`,
    params: { self, prefix, recurse: byDefault, remove_duplicate: byDefault },
    run: (args) => generator(namedTensors(args.self, table, args), true),
  }),
];

export const TREE_METHODS = [
  ...tensorWalks('_parameters'),
  ...tensorWalks('_buffers'),
  ...['', 'named_'].map((start) =>
    pythonFunction(`torch.nn.Module.${start}children`, {
      doc: `The modules directly inside this one${start && ', each with its name'}.`,
      params: { self },
      run: ({ self }) => generator(namedChildren(self), start !== ''),
    }),
  ),
  pythonFunction('torch.nn.Module.modules', {
    doc: 'This module and all those inside it.',
    params: { self, remove_duplicate: byDefault },
    run: ({ self, remove_duplicate }) =>
      generator(namedModules(self, '', remove_duplicate ? new Set() : undefined), false),
  }),
  pythonFunction('torch.nn.Module.named_modules', {
    doc: 'This module and all those inside it, each with its dotted name.',
    params: { self, memo: unsupported, prefix, remove_duplicate: byDefault },
    run: ({ self, prefix, remove_duplicate }) =>
      generator(namedModules(self, prefix, remove_duplicate ? new Set() : undefined), true),
  }),
  pythonFunction('torch.nn.Module.apply', {
    doc: 'Calls fn on every module inside this one, and then on this one.',
    params: { self, fn: anything },
    run({ self, fn }) {
      for (const [, child] of namedChildren(self)) send(child, 'apply', fn);
      call(fn, [self]);
      return self;
    },
  }),
  pythonFunction('torch.nn.Module.train', {
    doc: 'Sets training mode, in which dropout acts.',
    params: { self, mode: setting(true) },
    run({ self, mode }) {
      if (typeof plain(mode) !== 'boolean') throw valueError('training mode is expected to be boolean');
      setAttributes(self, { training: mode });
      for (const [, child] of namedChildren(self)) send(child, 'train', mode);
      return self;
    },
  }),
  pythonFunction('torch.nn.Module.eval', {
    doc: 'Leaves training mode, so that dropout does nothing.',
    params: { self },
    run: ({ self }) => send(self, 'train', false),
  }),
];
