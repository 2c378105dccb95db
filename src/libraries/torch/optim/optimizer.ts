// `torch.optim.Optimizer`. Its groups and its state are the lists and dicts that programs read and change.
import { defineClass } from '../../../python/classes/define-class';
import { PyInstance } from '../../../python/classes/instance';
import { dictType, PyDict } from '../../../python/containers/dict';
import { PyList, PyTuple } from '../../../python/containers/sequences';
import { AnySet } from '../../../python/containers/set';
import { getAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import { typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { anything, flag, instanceOf, withDefault } from '../../../python/core/params';
import { repr, str } from '../../../python/core/repr';
import { typeOf } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { defaultDictType } from '../../../python/modules/collections/default-dict';
import { getItem } from '../../../python/operations/items';
import { isLeaf } from '../core/graph';
import { kindName, pythonFunction, send, setAttributes, setting } from '../core/python';
import { TorchTensor } from '../core/values';
import { notImplementedError } from '../core/wording';
import { clearGradients } from '../nn/module/state';

export const self = instanceOf(PyInstance);

export const groupsOf = (optimizer: Value): Value[] => toArray(getAttribute(optimizer, 'param_groups'));

export const parametersOf = (group: Value): TorchTensor[] =>
  toArray(getItem(group, 'params')).filter((each) => each instanceof TorchTensor);

function addGroup(optimizer: Value, group: Value): void {
  if (!(group instanceof PyDict)) throw typeError(`param_group must be a dict, but got ${repr(typeOf(group))}`);
  const given = group.getItem('params');
  if (given instanceof AnySet)
    throw typeError(
      'optimizer parameters need to be organized in ordered collections, but the ordering of tensors in sets will change between runs. Please use a list instead.',
    );
  const parameters = given instanceof TorchTensor ? [given] : toArray(given);
  const taken = new Set<Value>(groupsOf(optimizer).flatMap(parametersOf));
  for (const parameter of parameters) {
    if (parameter instanceof PyTuple) throw unsupportedError('Giving an optimizer named parameters');
    if (!(parameter instanceof TorchTensor))
      throw typeError(`optimizer can only optimize Tensors, but one of the params is ${kindName(parameter)}`);
    if (!isLeaf(parameter)) throw valueError("can't optimize a non-leaf Tensor");
    if (taken.has(parameter)) throw valueError('some parameters appear in more than one parameter group');
  }
  group.setItem('params', new PyList(parameters));
  for (const { key, value } of new PyDict().update(getAttribute(optimizer, 'defaults')).entries())
    if (!group.contains(key)) group.setItem(key, value);
  send(getAttribute(optimizer, 'param_groups'), 'append', group);
}

export function setUp(optimizer: Value, params: Value, defaults: Value): void {
  if (params instanceof TorchTensor)
    throw typeError(
      `params argument given to the optimizer should be an iterable of Tensors or dicts, but got ${kindName(params)}`,
    );
  setAttributes(optimizer, { defaults, state: call(defaultDictType, [dictType]), param_groups: new PyList([]) });
  const given = toArray(params);
  if (given.length === 0) throw valueError('optimizer got an empty parameter list');
  const groups = given[0] instanceof PyDict ? given : [new PyDict([['params', new PyList(given)]])];
  for (const group of groups) send(optimizer, 'add_param_group', group);
}

function groupText(group: Value, position: number): string {
  const names = toArray(group)
    .map(str)
    .filter((name) => name !== 'params')
    .sort();
  return `\nParameter Group ${position}\n${names.map((name) => `    ${name}: ${str(getItem(group, name))}\n`).join('')}`;
}

/** Parameters are named by their position among all groups. */
function stateOf(optimizer: Value): Value {
  const all = groupsOf(optimizer).flatMap(parametersOf);
  const groups = groupsOf(optimizer).map((group) => {
    const settings = new PyDict().update(group);
    settings.take('params');
    settings.setItem('params', new PyList(parametersOf(group).map((parameter) => all.indexOf(parameter))));
    return settings;
  });
  const held = getAttribute(optimizer, 'state');
  const state = toArray(held).map((key): [Value, Value] => [all.indexOf(key as TorchTensor), getItem(held, key)]);
  return new PyDict([
    ['state', new PyDict(state)],
    ['param_groups', new PyList(groups)],
  ]);
}

export const optimizerType = defineClass('torch.optim.optimizer.Optimizer', {
  realNames: `load_state_dict register_load_state_dict_post_hook register_load_state_dict_pre_hook
    register_state_dict_post_hook register_state_dict_pre_hook register_step_post_hook register_step_pre_hook`,
  methods: [
    pythonFunction('torch.optim.Optimizer.__init__', {
      doc: 'Takes parameters, or dicts that each hold some with settings of their own.',
      params: { self, params: anything, defaults: anything },
      run: ({ self, params, defaults }) => setUp(self, params, defaults),
    }),
    pythonFunction('torch.optim.Optimizer.add_param_group', {
      doc: 'Adds parameters with settings of their own.',
      params: { self, param_group: anything },
      run: ({ self, param_group }) => addGroup(self, param_group),
    }),
    pythonFunction('torch.optim.Optimizer.zero_grad', {
      doc: 'Clears the gradients of the parameters.',
      params: { self, set_to_none: withDefault(flag, true) },
      run: ({ self, set_to_none }) => clearGradients(groupsOf(self).flatMap(parametersOf), set_to_none),
    }),
    pythonFunction('torch.optim.Optimizer.state_dict', {
      doc: 'The state of each parameter, and the settings of each group.',
      params: { self },
      run: ({ self }) => stateOf(self),
    }),
    pythonFunction('torch.optim.Optimizer.step', {
      doc: 'Changes the parameters. Each subclass defines its own.',
      params: { self, closure: setting(null) },
      run() {
        throw notImplementedError('');
      },
    }),
    pythonFunction('torch.optim.Optimizer.__repr__', {
      doc: 'The settings of each group.',
      params: { self },
      run: ({ self }) => `${self.type.name} (${groupsOf(self).map(groupText).join('')})`,
    }),
  ],
});
