// Modules that hold other modules in order.
import { defineClass } from '../../../../python/classes/define-class';
import { PyDict } from '../../../../python/containers/dict';
import { PyList } from '../../../../python/containers/sequences';
import { PySlice } from '../../../../python/containers/slice';
import { call } from '../../../../python/core/calling';
import { toSize } from '../../../../python/core/conversion';
import type { NativeFunction } from '../../../../python/core/define';
import { indexError, typeError, unsupportedError, valueError } from '../../../../python/core/errors';
import { each, isIterable, iterate, toArray } from '../../../../python/core/iteration';
import { anything, int, optional, rest } from '../../../../python/core/params';
import { repr } from '../../../../python/core/repr';
import { isInstance, type PyType, typeName, typeOf } from '../../../../python/core/type';
import type { Value } from '../../../../python/core/value';
import { orderedDict, orderedDictType } from '../../../../python/modules/collections/ordered-dict';
import { getItem } from '../../../../python/operations/items';
import { pythonFunction, send, setAttributes, valueStep } from '../../core/python';
import { entriesOf, initialise, type Module, moduleType, outline, self, tableOf } from '../module';
import { addModule } from '../module/members';

const childrenOf = (module: Module): Value[] => entriesOf(module, '_modules').map(([, child]) => child);

export function positionAmong(count: number, key: Value): number {
  const index = toSize(key);
  if (index < -count || index >= count) throw indexError(`index ${index} is out of range`);
  return index < 0 ? index + count : index;
}

/** The positions that an index or a slice names. */
export function positionsAmong(count: number, key: Value): number[] {
  if (!(key instanceof PySlice)) return [positionAmong(count, key)];
  return toArray(getItem(new PyList(Array.from({ length: count }, (_, position) => position)), key)).map(toSize);
}

export function checkIterable(owner: string, value: Value): Value {
  if (isIterable(value)) return value;
  throw typeError(`${owner}.extend should be called with an iterable, but got ${typeName(value)}`);
}

function extended(module: Module, children: Iterable<Value>): Module {
  for (const child of children) addModule(module, String(tableOf(module, '_modules').length()), child);
  return module;
}

/** Numbers the children afresh. */
function refill(module: Module, children: readonly Value[]): Module {
  tableOf(module, '_modules').clear();
  return extended(module, children);
}

function pick(module: Module, key: Value, slice: (entries: [string, Value][]) => Value): Value {
  const entries = entriesOf(module, '_modules');
  const picked = positionsAmong(entries.length, key).map((position) => entries[position]);
  return key instanceof PySlice ? slice(picked) : picked[0][1];
}

function listMethods(owner: string, slice: (module: Module, entries: [string, Value][]) => Value): NativeFunction[] {
  const path = `torch.nn.${owner}`;
  const added: string = owner === 'Sequential' ? 'sequential' : 'modules';
  const remove = (module: Module, key: Value): void => {
    const children = childrenOf(module);
    const gone = positionsAmong(children.length, key);
    refill(
      module,
      children.filter((_, position) => !gone.includes(position)),
    );
  };
  return [
    pythonFunction(`${path}.__len__`, {
      doc: 'How many modules it holds.',
      params: { self },
      run: ({ self }) => tableOf(self, '_modules').length(),
    }),
    pythonFunction(`${path}.__iter__`, {
      doc: 'The modules in order.',
      params: { self },
      run: ({ self }) => iterate(send(tableOf(self, '_modules'), 'values')),
    }),
    pythonFunction(`${path}.__getitem__`, {
      doc: `One module, or a ${owner} of several.`,
      params: { self, idx: anything },
      run: ({ self, idx }) => pick(self, idx, (entries) => slice(self, entries)),
    }),
    pythonFunction(`${path}.__setitem__`, {
      doc: 'Replaces one module.',
      params: { self, idx: anything, module: anything },
      run({ self, idx, module }) {
        const entries = entriesOf(self, '_modules');
        setAttributes(self, { [entries[positionAmong(entries.length, idx)][0]]: module });
      },
    }),
    pythonFunction(`${path}.__delitem__`, {
      doc: 'Removes modules, and numbers the others afresh.',
      params: { self, idx: anything },
      run: ({ self, idx }) => remove(self, idx),
    }),
    pythonFunction(`${path}.pop`, {
      doc: 'Removes a module and returns it.',
      params: { self, key: anything },
      run({ self, key }) {
        const taken = getItem(self, key);
        remove(self, key);
        return taken;
      },
    }),
    pythonFunction(`${path}.append`, {
      doc: 'Adds a module at the end.',
      params: { self, module: anything },
      run: ({ self, module }) => extended(self, [module]),
    }),
    ...['extend', '__iadd__'].map((name) =>
      pythonFunction(`${path}.${name}`, {
        doc: 'Adds modules at the end.',
        params: { self, [added]: anything },
        run: (args) => extended(args.self, toArray(checkIterable(owner, args[added]))),
      }),
    ),
    pythonFunction(`${path}.insert`, {
      doc: 'Adds a module before this position.',
      params: { self, index: int, module: anything },
      run({ self, index, module }) {
        const children = childrenOf(self);
        if (owner === 'ModuleList' && (index < 0 || index > children.length))
          throw unsupportedError('ModuleList.insert at a position that it lacks', 'PyTorch misnumbers the modules');
        if (Math.abs(index) > children.length) throw indexError(`Index out of range: ${index}`);
        const filled = refill(self, children.toSpliced(index, 0, module));
        return owner === 'Sequential' ? filled : null;
      },
    }),
  ];
}

export const sequentialType: PyType = defineClass('torch.nn.modules.container.Sequential', {
  bases: [moduleType],
  methods: [
    ...listMethods('Sequential', ({ type }, entries) => call(type, [orderedDict(entries)])),
    pythonFunction('torch.nn.Sequential.__init__', {
      doc: 'Modules that are called one after another, each on the result of the last.',
      params: { self, args: rest(anything) },
      run({ self, args }) {
        initialise(self);
        const [first] = args;
        if (args.length === 1 && first instanceof PyDict && isInstance(first, orderedDictType))
          for (const { key, value } of first.entries()) addModule(self, key, value);
        else extended(self, args);
      },
    }),
    pythonFunction('torch.nn.Sequential.__add__', {
      doc: 'The modules of one and then those of the other.',
      params: { self, other: anything },
      run({ self, other }) {
        if (isInstance(other, sequentialType)) return call(sequentialType, [...each(self), ...each(other)]);
        throw valueError(
          `add operator supports only objects of Sequential class, but ${repr(typeOf(other))} is given.`,
        );
      },
    }),
    ...['__mul__', '__rmul__'].map((name) =>
      pythonFunction(`torch.nn.Sequential.${name}`, {
        doc: 'The same modules, several times over.',
        params: { self, other: int },
        run({ self, other }) {
          if (other <= 0) throw valueError(`Non-positive multiplication factor ${other} for ${repr(self.type)}`);
          return call(sequentialType, toArray(send(new PyList(childrenOf(self)), '__mul__', other)));
        },
      }),
    ),
    pythonFunction('torch.nn.Sequential.forward', {
      doc: 'Passes the input through each module in turn.',
      params: { self, input: anything },
      run: ({ self, input }) =>
        entriesOf(self, '_modules').reduce<Value>(
          (flowing, [name, child]) => valueStep(`${name}: ${typeName(child)}`, flowing, () => call(child, [flowing])),
          input,
        ),
    }),
  ],
});

/** Neighbours that print alike share a line. */
function groupedLines(children: readonly Value[]): string[] {
  const texts = children.map(repr);
  const starts = [...texts.keys()].filter((position) => texts[position] !== texts[position - 1]);
  return starts.map((start, which) => {
    const count = (starts[which + 1] ?? texts.length) - start;
    return count === 1 ? `(${start}): ${texts[start]}` : `(${start}-${start + count - 1}): ${count} x ${texts[start]}`;
  });
}

export const moduleListType: PyType = defineClass('torch.nn.modules.container.ModuleList', {
  bases: [moduleType],
  methods: [
    ...listMethods('ModuleList', ({ type }, entries) => call(type, [new PyList(entries.map(([, child]) => child))])),
    pythonFunction('torch.nn.ModuleList.__init__', {
      doc: 'A list whose modules are registered, so that their parameters are found.',
      params: { self, modules: optional(anything) },
      run({ self, modules }) {
        initialise(self);
        if (modules !== undefined) extended(self, each(checkIterable('ModuleList', modules)));
      },
    }),
    pythonFunction('torch.nn.ModuleList.__add__', {
      doc: 'The modules of one and then those of the other.',
      params: { self, other: anything },
      run: ({ self, other }) => call(moduleListType, [new PyList([...each(self), ...each(other)])]),
    }),
    pythonFunction('torch.nn.ModuleList.__repr__', {
      doc: 'An outline in which modules that are alike are counted.',
      params: { self },
      run: ({ self }) => outline(self, groupedLines(childrenOf(self))),
    }),
  ],
});
