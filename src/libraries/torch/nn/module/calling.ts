// Calling a module runs its `forward`, between its hooks.
import { defineClass } from '../../../../python/classes/define-class';
import { PyDict } from '../../../../python/containers/dict';
import { PyList, PyTuple } from '../../../../python/containers/sequences';
import { getAttribute } from '../../../../python/core/attributes';
import { call } from '../../../../python/core/calling';
import { runtimeError } from '../../../../python/core/errors';
import { toArray } from '../../../../python/core/iteration';
import { perRun } from '../../../../python/core/machine';
import {
  anything,
  flag,
  keywordOnly,
  rest,
  restKeywords,
  unsupportedUnless,
  withDefault,
} from '../../../../python/core/params';
import { str } from '../../../../python/core/repr';
import type { Keywords, Value } from '../../../../python/core/value';
import { pythonFunction, send, setAttributes } from '../../core/python';
import { notImplementedError } from '../../core/wording';
import { withBackwardHooks } from './backward-hooks';
import { type Module, noAttribute, self, tableOf } from './type';

type Moment = '_forward_pre_hooks' | '_forward_hooks';

const HOOK_TABLES = ['_forward_pre_hooks', '_forward_hooks', '_backward_hooks'] as const;

const handleType = defineClass('torch.utils.hooks.RemovableHandle', {
  methods: [
    pythonFunction('torch.RemovableHandle.remove', {
      doc: 'Takes the hook away.',
      params: { self },
      run({ self }) {
        for (const table of toArray(getAttribute(self, '_tables'))) send(table, 'pop', getAttribute(self, 'id'), null);
      },
    }),
    pythonFunction('torch.RemovableHandle.__enter__', {
      doc: 'Keeps the hook until the block ends.',
      params: { self },
      run: ({ self }) => self,
    }),
    pythonFunction('torch.RemovableHandle.__exit__', {
      doc: 'Takes the hook away.',
      params: { self, details: rest(anything) },
      run: ({ self }) => send(self, 'remove'),
    }),
  ],
});

const handles = perRun(() => ({ count: 0 }));

interface HookOptions {
  readonly self: Module;
  readonly hook: Value;
  readonly prepend: boolean;
  readonly with_kwargs: boolean;
}

function register(moment: Moment | '_backward_hooks', { self, hook, prepend, with_kwargs }: HookOptions): Value {
  const id = handles().count++;
  const hooks = tableOf(self, moment);
  const takingKeywords = moment === '_backward_hooks' ? new PyDict() : tableOf(self, `${moment}_with_kwargs`);
  hooks.setItem(id, hook);
  if (with_kwargs) takingKeywords.setItem(id, true);
  if (prepend) send(hooks, 'move_to_end', id, false);
  const handle = handleType.createBlank();
  setAttributes(handle, { id, _tables: new PyList([hooks, takingKeywords]) });
  return handle;
}

export function hasHooks(module: Module): boolean {
  return HOOK_TABLES.some((name) => tableOf(module, name).length() > 0);
}

function hooksOf(module: Module, moment: Moment): { hook: Value; takesKeywords: boolean }[] {
  const takingKeywords = tableOf(module, `${moment}_with_kwargs`);
  return Array.from(tableOf(module, moment).entries(), ({ key, value }) => ({
    hook: value,
    takesKeywords: takingKeywords.contains(key),
  }));
}

function callWithHooks(module: Module, positional: readonly Value[], keywords: Keywords): Value {
  let args: Value = new PyTuple(positional);
  let kwargs: Value = new PyDict(keywords);
  for (const { hook, takesKeywords } of hooksOf(module, '_forward_pre_hooks')) {
    const changed: Value = call(hook, takesKeywords ? [module, args, kwargs] : [module, args]);
    if (changed === null) continue;
    if (!takesKeywords) args = changed instanceof PyTuple ? changed : new PyTuple([changed]);
    else if (changed instanceof PyTuple && changed.items.length === 2) [args, kwargs] = changed.items;
    else
      throw runtimeError(
        `forward pre-hook must return None or a tuple of (new_args, new_kwargs), but got ${str(changed)}.`,
      );
  }
  const named = Array.from(new PyDict().update(kwargs).entries(), ({ key, value }) => [str(key), value] as const);
  const backwardHooks = Array.from(tableOf(module, '_backward_hooks').entries(), ({ value }) => value);
  return withBackwardHooks(module, backwardHooks, toArray(args), (inputs) => {
    const seen = new PyTuple(inputs);
    let result = call(getAttribute(module, 'forward'), inputs, new Map(named));
    for (const { hook, takesKeywords } of hooksOf(module, '_forward_hooks'))
      result = call(hook, takesKeywords ? [module, seen, kwargs, result] : [module, seen, result]) ?? result;
    return result;
  });
}

const off = keywordOnly(withDefault(flag, false));
const hookParams = { self, hook: anything, prepend: off, with_kwargs: off };

export const CALLING_METHODS = [
  pythonFunction('torch.nn.Module.__call__', {
    doc: 'Runs forward, and any hooks.',
    params: { self, args: rest(anything), kwargs: restKeywords },
    run({ self, args, kwargs }) {
      if (!self.ownAttributes.has('_forward_hooks')) throw noAttribute(self, '_backward_hooks');
      return hasHooks(self) ? callWithHooks(self, args, kwargs) : call(getAttribute(self, 'forward'), args, kwargs);
    },
  }),
  pythonFunction('torch.nn.Module.forward', {
    doc: 'What calling the module computes. Each subclass defines its own.',
    params: { self, input: rest(anything) },
    run({ self }) {
      throw notImplementedError(`Module [${self.type.name}] is missing the required "forward" function`);
    },
  }),
  pythonFunction('torch.nn.Module.register_forward_pre_hook', {
    doc: 'Has hook(module, args) called before each forward. What it returns replaces the arguments.',
    params: hookParams,
    run: (options) => register('_forward_pre_hooks', options),
  }),
  pythonFunction('torch.nn.Module.register_forward_hook', {
    doc: 'Has hook(module, args, output) called after each forward. What it returns replaces the output.',
    params: { ...hookParams, always_call: keywordOnly(unsupportedUnless(false)) },
    run: (options) => register('_forward_hooks', options),
  }),
  pythonFunction('torch.nn.Module.register_full_backward_hook', {
    doc: 'Has hook(module, grad_input, grad_output) called in each backward pass. What it returns replaces grad_input.',
    params: { self, hook: anything, prepend: withDefault(flag, false) },
    run: (options) => register('_backward_hooks', { ...options, with_kwargs: false }),
  }),
  pythonFunction('torch.nn.Module.compile', {
    doc: 'Does nothing: the module runs as it is written.',
    params: { self, args: rest(anything), kwargs: restKeywords },
    run: () => null,
  }),
];
