// What is done to all of a module's tensors at once: saving, loading, converting, and clearing gradients.

import { type DType, isFloat, sameShape, type Tensor } from '../../../../engine';
import { asMapping, type PyDict } from '../../../../python/containers/dict';
import { PyList } from '../../../../python/containers/sequences';
import { getAttribute, setAttribute } from '../../../../python/core/attributes';
import { call } from '../../../../python/core/calling';
import { truthy } from '../../../../python/core/conversion';
import { NativeMethod } from '../../../../python/core/define';
import { runtimeError, typeError } from '../../../../python/core/errors';
import { toArray } from '../../../../python/core/iteration';
import { perRun } from '../../../../python/core/machine';
import {
  anything,
  flag,
  keywordOnly,
  optional,
  param,
  rest,
  restKeywords,
  string,
  withDefault,
} from '../../../../python/core/params';
import { repr, str } from '../../../../python/core/repr';
import { typeOf } from '../../../../python/core/type';
import type { Keywords, Value } from '../../../../python/core/value';
import { namedTupleClass } from '../../../../python/modules/collections/named-tuple';
import { orderedDict, orderedDictType } from '../../../../python/modules/collections/ordered-dict';
import { setItem } from '../../../../python/operations/items';
import { invalidCombination } from '../../core/binding';
import { detached } from '../../core/calls';
import { replaceTensor, requiresGrad, withoutGrad } from '../../core/graph';
import { tryDType } from '../../core/params';
import { acceptDevice, Device, MemoryFormatObject, stridesIn, tryDevice } from '../../core/placement';
import { keywordsOf, pythonFunction, send, setting } from '../../core/python';
import { cloned, converted } from '../../core/strides';
import { TorchSize } from '../../core/tuples';
import { refuseComplex, TorchTensor } from '../../core/values';
import { namedDType } from '../../creation/conversion';
import { isParameter, newParameter } from '../parameter';
import { modulesIn, namedModules, tensorsIn } from './tree';
import { entriesOf, isModule, type Module, refuseOverrides, self, tableOf, unsavedBuffers } from './type';

function ownState(module: Module): [name: string, held: TorchTensor][] {
  refuseOverrides(module, '_save_to_state_dict', '_load_from_state_dict', 'get_extra_state');
  const buffers = entriesOf(module, '_buffers').filter(([name]) => !unsavedBuffers(module).contains(name));
  for (const [, held] of buffers) refuseComplex(held);
  return [...entriesOf(module, '_parameters'), ...buffers].flatMap(([name, held]) =>
    held instanceof TorchTensor ? [[name, held]] : [],
  );
}

const keysText = pythonFunction('torch._IncompatibleKeys.__repr__', {
  doc: 'Says which keys did not match.',
  params: { self: anything },
  run({ self }) {
    const [missing, unexpected] = toArray(self);
    if (!truthy(missing) && !truthy(unexpected)) return '<All keys matched successfully>';
    return `_IncompatibleKeys(missing_keys=${repr(missing)}, unexpected_keys=${repr(unexpected)})`;
  },
});

const keysType = perRun(() =>
  namedTupleClass('_IncompatibleKeys', ['missing_keys', 'unexpected_keys'], [], {
    namespace: new Map([['__repr__', new NativeMethod(keysText)]]),
  }),
);

function load(root: Module, given: PyDict, isStrict: boolean, adopts: boolean): Value {
  const problems: string[] = [];
  const missing: string[] = [];
  const unexpected = new Set(Array.from(given.keys(), str));
  for (const [path, module] of namedModules(root)) {
    for (const [name, held] of ownState(module)) {
      const key = path === '' ? name : `${path}.${name}`;
      const value = given.get(key);
      unexpected.delete(key);
      if (value === undefined) missing.push(key);
      else if (!(value instanceof TorchTensor))
        problems.push(
          `While copying the parameter named "${key}", expected torch.Tensor or Tensor-like object from checkpoint but received ${repr(typeOf(value))}`,
        );
      else if (!sameShape(value.shape, held.shape))
        problems.push(
          `size mismatch for ${key}: copying a param with shape ${repr(new TorchSize(value.shape))} from checkpoint, the shape in current model is ${repr(new TorchSize(held.shape))}.`,
        );
      else if (!adopts) withoutGrad(() => send(held, 'copy_', value));
      else setAttribute(module, name, isParameter(held) ? newParameter(value, requiresGrad(held)) : value);
    }
  }
  const complaints = Object.entries({ Missing: missing, Unexpected: [...unexpected] })
    .filter(([, keys]) => isStrict && keys.length > 0)
    .map(([kind, keys]) => `${kind} key(s) in state_dict: ${keys.map((key) => `"${key}"`).join(', ')}. `);
  if (complaints.length + problems.length > 0)
    throw runtimeError(
      [`Error(s) in loading state_dict for ${root.type.name}:`, ...complaints, ...problems].join('\n\t'),
    );
  return call(keysType(), [new PyList(missing), new PyList([...unexpected])]);
}

/** A parameter stays the same object, and a buffer is replaced. */
function convert(root: Module, change: (held: TorchTensor) => Tensor): Module {
  withoutGrad(() => {
    for (const module of modulesIn(root)) {
      refuseOverrides(module, '_apply');
      for (const [name, held] of entriesOf(module, '_buffers')) {
        const tensor = held instanceof TorchTensor && change(held);
        if (tensor && tensor !== held.tensor) tableOf(module, '_buffers').setItem(name, new TorchTensor(tensor));
      }
    }
    for (const held of tensorsIn(root, '_parameters').flatMap((each) => (each.grad ? [each, each.grad] : [each]))) {
      const tensor = change(held);
      if (tensor !== held.tensor) replaceTensor(held, tensor);
    }
  });
  return root;
}

const withFloats = (module: Module, dtype: DType): Module =>
  convert(module, ({ tensor }) => (isFloat(tensor.dtype) ? converted(tensor, dtype) : tensor));

const MOVING_KEYWORDS = ['device', 'dtype', 'tensor', 'non_blocking', 'memory_format'];

function moved(module: Module, positional: readonly Value[], keywords: Keywords): Module {
  if ([...keywords.keys()].some((name) => !MOVING_KEYWORDS.includes(name)))
    throw invalidCombination('to', positional, keywords);
  for (const value of [...positional, ...keywords.values()]) {
    if (value === null || typeof value === 'boolean') continue;
    const dtype = value instanceof TorchTensor ? value.dtype : tryDType(value);
    if (value instanceof MemoryFormatObject) {
      convert(module, ({ tensor }) =>
        tensor.rank === 4 || tensor.rank === 5 ? cloned(tensor, undefined, stridesIn(value.name, tensor)) : tensor,
      );
    } else if (dtype) {
      if (!isFloat(dtype))
        throw typeError(
          `nn.Module.to only accepts floating point or complex dtypes, but got desired dtype=torch.${dtype}`,
        );
      for (const each of modulesIn(module)) for (const [, held] of entriesOf(each, '_buffers')) refuseComplex(held);
      withFloats(module, dtype);
    } else {
      const device = tryDevice(value);
      if (!device) throw invalidCombination('to', positional, keywords);
      acceptDevice(device);
    }
  }
  return module;
}

export function clearGradients(parameters: Iterable<TorchTensor>, setsToNone: boolean): void {
  for (const parameter of parameters) {
    const { grad } = parameter;
    if (setsToNone) parameter.grad = undefined;
    else if (grad) withoutGrad(() => send(grad, 'zero_'));
  }
}

const FLOAT_METHODS = { float: 'float32', double: 'float64', half: 'float16', bfloat16: 'bfloat16' } as const;

// A state dict has this attribute, for the versions of its modules.
orderedDictType.realNames.add('_metadata');

export const STATE_METHODS = [
  pythonFunction('torch.nn.Module.state_dict', {
    doc: 'The parameters and buffers by their dotted names. They share memory with the module.',
    params: {
      self,
      destination: keywordOnly(optional(anything)),
      prefix: keywordOnly(withDefault(string, '')),
      keep_vars: keywordOnly(withDefault(flag, false)),
    },
    run({ self, destination = orderedDict(), prefix, keep_vars }) {
      for (const [name, held] of ownState(self)) setItem(destination, prefix + name, keep_vars ? held : detached(held));
      for (const [name, child] of entriesOf(self, '_modules')) {
        const options = keywordsOf({ destination, prefix: `${prefix}${name}.`, keep_vars });
        if (isModule(child)) call(getAttribute(child, 'state_dict'), [], options);
      }
      return destination;
    },
  }),
  pythonFunction('torch.nn.Module.load_state_dict', {
    doc: 'Copies tensors into the parameters and buffers of the same names.',
    params: { self, state_dict: anything, strict: withDefault(flag, true), assign: withDefault(flag, false) },
    run({ self, state_dict, strict, assign }) {
      const given = asMapping(state_dict);
      if (given) return load(self, given, strict, assign);
      throw typeError(`Expected state_dict to be dict-like, got ${repr(typeOf(state_dict))}.`);
    },
  }),
  pythonFunction('torch.nn.Module.to', {
    doc: 'Converts the float parameters and buffers to a dtype. They stay on the CPU.',
    params: { self, args: rest(anything), kwargs: restKeywords },
    run: ({ self, args, kwargs }) => moved(self, args, kwargs),
  }),
  pythonFunction('torch.nn.Module.type', {
    doc: 'Converts all parameters and buffers to a dtype.',
    params: { self, dst_type: param(namedDType) },
    run: ({ self, dst_type }) => convert(self, ({ tensor }) => converted(tensor, dst_type)),
  }),
  ...Object.entries(FLOAT_METHODS).map(([name, dtype]) =>
    pythonFunction(`torch.nn.Module.${name}`, {
      doc: `Converts the float parameters and buffers to ${dtype}.`,
      params: { self },
      run: ({ self }) => withFloats(self, dtype),
    }),
  ),
  ...['cpu', 'cuda'].map((kind) =>
    pythonFunction(`torch.nn.Module.${kind}`, {
      doc: 'The module itself, which stays on the CPU.',
      params: { self, ...(kind === 'cuda' && { device: setting(null) }) },
      run: ({ self }) => moved(self, [new Device(kind)], new Map()),
    }),
  ),
  pythonFunction('torch.nn.Module.requires_grad_', {
    doc: 'Freezes the parameters, or lets them be trained again.',
    params: { self, requires_grad: setting(true) },
    run({ self, requires_grad }) {
      for (const parameter of tensorsIn(self, '_parameters')) send(parameter, 'requires_grad_', requires_grad);
      return self;
    },
  }),
  pythonFunction('torch.nn.Module.zero_grad', {
    doc: 'Clears the gradients of the parameters.',
    params: { self, set_to_none: withDefault(flag, true) },
    run: ({ self, set_to_none }) => clearGradients(tensorsIn(self, '_parameters'), set_to_none),
  }),
];
