// Assigning a parameter, a buffer or a module to a module registers it.
import { discardAttribute, getAttribute, storeAttribute, tryAttribute } from '../../../../python/core/attributes';
import { truthy } from '../../../../python/core/conversion';
import { attributeError, keyError, typeError, valueError } from '../../../../python/core/errors';
import { anything, flag, string, withDefault } from '../../../../python/core/params';
import { str } from '../../../../python/core/repr';
import { isInstance } from '../../../../python/core/type';
import type { Value } from '../../../../python/core/value';
import { kindName, pythonFunction, send } from '../../core/python';
import { tensorType } from '../../core/values';
import { isBuffer, isParameter } from '../parameter';
import {
  isModule,
  MEMBER_TABLES,
  type MemberTable,
  type Module,
  noAttribute,
  self,
  tableOf,
  tryTable,
  unsavedBuffers,
} from './type';

const NOUNS = { _parameters: 'parameter', _buffers: 'buffer', _modules: 'module' } as const;

function checkedName(module: Module, table: MemberTable, name: Value): string {
  const noun = NOUNS[table];
  if (table !== '_modules' && !tryTable(module, table)) throw tooEarly(noun);
  if (typeof name !== 'string') throw typeError(`${noun} name should be a string. Got ${kindName(name)}`);
  if (name.includes('.'))
    throw keyError(`${noun} name can't contain "."${table === '_modules' ? `, got: ${name}` : ''}`);
  if (name === '') throw keyError(`${noun} name can't be empty string ""`);
  if (!tableOf(module, table).contains(name) && tryAttribute(module, name) !== undefined)
    throw keyError(`attribute '${name}' already exists`);
  return name;
}

const tooEarly = (what: string): Error => attributeError(`cannot assign ${what} before Module.__init__() call`);

export function registerParameter(module: Module, given: Value, value: Value): void {
  const name = checkedName(module, '_parameters', given);
  if (value !== null && !isParameter(value))
    throw typeError(
      `cannot assign '${kindName(value)}' object to parameter '${name}' (torch.nn.Parameter or None required)`,
    );
  if (value !== null && getAttribute(value, 'grad_fn') !== null)
    throw valueError(
      `Cannot assign non-leaf Tensor to parameter '${name}'. Model parameters must be created explicitly. To express '${name}' as a function of another Tensor, compute the value in the forward() method.`,
    );
  tableOf(module, '_parameters').setItem(name, value);
}

export function registerBuffer(module: Module, given: Value, value: Value, isSaved = true): void {
  const name = checkedName(module, '_buffers', given);
  if (value !== null && !isInstance(value, tensorType))
    throw typeError(`cannot assign '${kindName(value)}' object to buffer '${name}' (torch Tensor or None required)`);
  tableOf(module, '_buffers').setItem(name, value);
  send(unsavedBuffers(module), isSaved ? 'discard' : 'add', name);
}

export function addModule(module: Module, name: Value, child: Value): void {
  if (child !== null && !isModule(child)) throw typeError(`${kindName(child)} is not a Module subclass`);
  tableOf(module, '_modules').setItem(checkedName(module, '_modules', name), child);
}

/** Makes way for a member of this table. */
function clearElsewhere(module: Module, table: MemberTable, name: string): void {
  if (!tryTable(module, table)) throw tooEarly(table === '_parameters' ? 'parameters' : 'module');
  module.ownAttributes.delete(name);
  for (const other of MEMBER_TABLES) if (other !== table) tableOf(module, other).take(name);
  send(unsavedBuffers(module), 'discard', name);
}

function assign(module: Module, name: string, value: Value): void {
  const holds = (table: MemberTable): boolean => tryTable(module, table)?.contains(name) ?? false;
  const misfit = (role: string, wanted: string): Error =>
    typeError(`cannot assign '${kindName(value)}' as ${role} '${name}' (${wanted} or None expected)`);
  if (isParameter(value) || holds('_parameters')) {
    if (isParameter(value)) clearElsewhere(module, '_parameters', name);
    else if (value !== null) throw misfit('parameter', 'torch.nn.Parameter');
    registerParameter(module, name, value);
  } else if (isModule(value) || holds('_modules')) {
    if (isModule(value)) clearElsewhere(module, '_modules', name);
    else if (value !== null) throw misfit('child module', 'torch.nn.Module');
    tableOf(module, '_modules').setItem(name, value);
  } else if (isBuffer(value)) {
    registerBuffer(module, name, value, truthy(getAttribute(value, 'persistent')));
  } else if (holds('_buffers')) {
    if (value !== null && !isInstance(value, tensorType)) throw misfit('buffer', 'torch.nn.Buffer, torch.Tensor');
    tableOf(module, '_buffers').setItem(name, value);
  } else {
    storeAttribute(module, name, value);
  }
}

function memberAt(owner: Value, name: string): Value {
  const member = tryAttribute(owner, name);
  if (member !== undefined) return member;
  throw attributeError(`${str(send(owner, '_get_name'))} has no attribute \`${name}\``);
}

function submodule(root: Module, path: readonly string[]): Module {
  return path.reduce((owner, name) => {
    const child = memberAt(owner, name);
    if (isModule(child)) return child;
    throw attributeError(`\`${name}\` is not an nn.Module`);
  }, root);
}

const getter = (table: '_parameters' | '_buffers', kind: string) =>
  pythonFunction(`torch.nn.Module.get_${NOUNS[table]}`, {
    doc: `The ${NOUNS[table]} with this dotted name.`,
    params: { self, target: string },
    run({ self, target }) {
      const path = target.split('.');
      const [owner, name] = [submodule(self, path.slice(0, -1)), path[path.length - 1]];
      const member = memberAt(owner, name);
      if (table === '_buffers' ? tableOf(owner, table).contains(name) : isParameter(member)) return member;
      throw attributeError(`\`${name}\` is not ${kind}`);
    },
  });

export const MEMBER_METHODS = [
  pythonFunction('torch.nn.Module.__getattr__', {
    doc: 'Finds a parameter, a buffer or a child by its name.',
    params: { self, name: string },
    run({ self, name }) {
      for (const table of MEMBER_TABLES) {
        const member = tryTable(self, table)?.get(name);
        if (member !== undefined) return member;
      }
      throw noAttribute(self, name);
    },
  }),
  pythonFunction('torch.nn.Module.__setattr__', {
    doc: 'Registers a parameter, a buffer or a child. Anything else becomes a plain attribute.',
    params: { self, name: string, value: anything },
    run: ({ self, name, value }) => assign(self, name, value),
  }),
  pythonFunction('torch.nn.Module.__delattr__', {
    doc: 'Removes a member or an attribute.',
    params: { self, name: string },
    run({ self, name }) {
      if (MEMBER_TABLES.every((table) => tableOf(self, table).take(name) === undefined)) discardAttribute(self, name);
      send(unsavedBuffers(self), 'discard', name);
    },
  }),
  pythonFunction('torch.nn.Module.register_parameter', {
    doc: 'Adds a parameter, or a place for one.',
    params: { self, name: anything, param: anything },
    run: ({ self, name, param }) => registerParameter(self, name, param),
  }),
  pythonFunction('torch.nn.Module.register_buffer', {
    doc: 'Adds a tensor that is part of the state and is not trained, such as a mask.',
    params: { self, name: anything, tensor: anything, persistent: withDefault(flag, true) },
    run: ({ self, name, tensor, persistent }) => registerBuffer(self, name, tensor, persistent),
  }),
  ...['add_module', 'register_module'].map((method) =>
    pythonFunction(`torch.nn.Module.${method}`, {
      doc: 'Adds a child under this name.',
      params: { self, name: anything, module: anything },
      run: ({ self, name, module }) => addModule(self, name, module),
    }),
  ),
  pythonFunction('torch.nn.Module.get_submodule', {
    doc: 'The module with this dotted name.',
    params: { self, target: string },
    run: ({ self, target }) => submodule(self, target === '' ? [] : target.split('.')),
  }),
  getter('_parameters', 'an nn.Parameter'),
  getter('_buffers', 'a buffer'),
];
