// Modules that hold members under keys, and the list of parameters.

import { defineClass } from '../../../../python/classes/define-class';
import { asMapping, PyDict } from '../../../../python/containers/dict';
import { PyList } from '../../../../python/containers/sequences';
import { PySlice } from '../../../../python/containers/slice';
import { getAttribute } from '../../../../python/core/attributes';
import { call } from '../../../../python/core/calling';
import type { NativeFunction } from '../../../../python/core/define';
import { runtimeError, typeError, unsupportedError } from '../../../../python/core/errors';
import { each, isIterable, toArray } from '../../../../python/core/iteration';
import { anything, optional, rest, string } from '../../../../python/core/params';
import { str } from '../../../../python/core/repr';
import { isInstance, type PyType, typeName } from '../../../../python/core/type';
import type { Value } from '../../../../python/core/value';
import { orderedDictType } from '../../../../python/modules/collections/ordered-dict';
import { legacyTypeName } from '../../core/dtypes';
import { pythonFunction, send, setting } from '../../core/python';
import { TorchTensor } from '../../core/values';
import { entriesOf, initialise, type Module, moduleType, self, tableOf } from '../module';
import { addModule, registerParameter } from '../module/members';
import { isParameter, newParameter } from '../parameter';
import { checkIterable, positionAmong, positionsAmong } from './containers';
import type { Settings } from './define';

type Store = (module: Module, key: Value, value: Value) => void;

const storeParameter: Store = (module, key, value) => {
  if (!(value instanceof TorchTensor)) throw unsupportedError(`A ${typeName(value)} in a ${module.type.name}`);
  registerParameter(module, key, isParameter(value) ? value : newParameter(value));
};

type Relayed = Readonly<Record<string, readonly [doc: string, params?: Settings]>>;

/** Methods that the dict of members answers as it is. */
const relayed = (owner: string, table: '_modules' | '_parameters', methods: Relayed): NativeFunction[] =>
  Object.entries(methods).map(([name, [doc, params]]) =>
    pythonFunction(`torch.nn.${owner}.${name}`, {
      doc,
      params: { self, ...params },
      run: ({ self, ...args }) => send(tableOf(self, table), name, ...Object.values<Value>(args)),
    }),
  );

const BY_KEY = { key: anything };
const COUNTING: Relayed = { __len__: ['How many members it holds.'] };
const DICT_METHODS: Relayed = {
  ...COUNTING,
  __delitem__: ['Removes the member under a key.', BY_KEY],
  __contains__: ['Whether it has this key.', BY_KEY],
  __iter__: ['The keys in order.'],
  clear: ['Removes every member.'],
  pop: ['Removes the member under a key and returns it.', BY_KEY],
  keys: ['The keys in order.'],
  values: ['The members in order.'],
  items: ['Each key with its member.'],
};

function filling(owner: string, argument: string, store: Store, sortsPlainDicts: boolean): NativeFunction[] {
  const update = (module: Module, source: Value): void => {
    if (!isIterable(source))
      throw typeError(
        `${owner}.update should be called with an iterable of key/value pairs, but got ${typeName(source)}`,
      );
    const entries = [...new PyDict().update(source).entries()];
    const isOrdered = !asMapping(source) || isInstance(source, orderedDictType) || isInstance(source, moduleType);
    if (sortsPlainDicts && !isOrdered) entries.sort((one, other) => (str(one.key) < str(other.key) ? -1 : 1));
    for (const { key, value } of entries) store(module, key, value);
  };
  return [
    pythonFunction(`torch.nn.${owner}.__init__`, {
      doc: `A dict whose ${argument} are registered.`,
      params: { self, [argument]: optional(anything) },
      run(args) {
        initialise(args.self);
        const source = args[argument];
        if (source !== undefined) update(args.self, source);
      },
    }),
    pythonFunction(`torch.nn.${owner}.update`, {
      doc: `Adds or replaces several ${argument}.`,
      params: { self, [argument]: anything },
      run: (args) => update(args.self, args[argument]),
    }),
    pythonFunction(`torch.nn.${owner}.__setitem__`, {
      doc: 'Adds or replaces one entry.',
      params: { self, key: anything, value: anything },
      run: ({ self, key, value }) => store(self, key, value),
    }),
  ];
}

function parameterMethods(owner: string, describe: (parameter: TorchTensor) => string): NativeFunction[] {
  const line = ([key, held]: [string, Value]): string[] =>
    held instanceof TorchTensor
      ? [`  (${key}): Parameter containing: [${describe(held)} of size ${held.shape.join('x')}]`]
      : [];
  return [
    pythonFunction(`torch.nn.${owner}.extra_repr`, {
      doc: 'A line for each parameter.',
      params: { self },
      run: ({ self }) => entriesOf(self, '_parameters').flatMap(line).join('\n'),
    }),
    pythonFunction(`torch.nn.${owner}.__call__`, {
      doc: 'Fails: it only holds parameters.',
      params: { self, args: rest(anything) },
      run() {
        throw runtimeError(`${owner} should not be called.`);
      },
    }),
  ];
}

const moduleDictType = defineClass('torch.nn.modules.container.ModuleDict', {
  bases: [moduleType],
  methods: [
    ...relayed('ModuleDict', '_modules', { ...DICT_METHODS, __getitem__: ['The member under a key.', BY_KEY] }),
    ...filling('ModuleDict', 'modules', addModule, false),
  ],
});

const parameterDictType = defineClass('torch.nn.modules.container.ParameterDict', {
  bases: [moduleType],
  realNames: 'copy setdefault fromkeys',
  methods: [
    ...relayed('ParameterDict', '_parameters', {
      ...DICT_METHODS,
      get: ['The member under a key, or else the default.', { ...BY_KEY, default: setting(null) }],
      popitem: ['Removes the last member, and returns its key and itself.'],
    }),
    pythonFunction('torch.nn.ParameterDict.__getitem__', {
      doc: 'The member under a key, which is also its attribute.',
      params: { self, key: string },
      run: ({ self, key }) => getAttribute(self, key),
    }),
    ...filling('ParameterDict', 'parameters', storeParameter, true),
    ...parameterMethods('ParameterDict', ({ dtype }) => legacyTypeName(dtype)),
  ],
});

const countOf = (module: Module): number => tableOf(module, '_parameters').length();

function appended(module: Module, values: Iterable<Value>): Module {
  for (const value of values) storeParameter(module, String(countOf(module)), value);
  return module;
}

const parameterListType: PyType = defineClass('torch.nn.modules.container.ParameterList', {
  bases: [moduleType],
  methods: [
    ...relayed('ParameterList', '_parameters', COUNTING),
    ...parameterMethods('ParameterList', ({ dtype }) => `torch.${dtype}`),
    pythonFunction('torch.nn.ParameterList.__init__', {
      doc: 'A list whose tensors are registered as parameters.',
      params: { self, values: optional(anything) },
      run({ self, values }) {
        initialise(self);
        if (values !== undefined) appended(self, each(checkIterable('ParameterList', values)));
      },
    }),
    pythonFunction('torch.nn.ParameterList.__getitem__', {
      doc: 'One parameter, or a ParameterList of several.',
      params: { self, idx: anything },
      run({ self, idx }) {
        const picked = positionsAmong(countOf(self), idx).map((position) => getAttribute(self, String(position)));
        return idx instanceof PySlice ? call(self.type, [new PyList(picked)]) : picked[0];
      },
    }),
    pythonFunction('torch.nn.ParameterList.__setitem__', {
      doc: 'Replaces one parameter.',
      params: { self, idx: anything, param: anything },
      run: ({ self, idx, param }) => storeParameter(self, String(positionAmong(countOf(self), idx)), param),
    }),
    pythonFunction('torch.nn.ParameterList.append', {
      doc: 'Adds a parameter at the end.',
      params: { self, value: anything },
      run: ({ self, value }) => appended(self, [value]),
    }),
    ...['extend', '__iadd__'].map((name) =>
      pythonFunction(`torch.nn.ParameterList.${name}`, {
        doc: 'Adds parameters at the end.',
        params: { self, values: anything },
        run: ({ self, values }) => appended(self, toArray(checkIterable('ParameterList', values))),
      }),
    ),
  ],
});

export const COLLECTIONS = [moduleDictType, parameterDictType, parameterListType];
