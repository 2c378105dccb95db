// `nn.Module`, with all of its methods.
import { addMethods } from '../../../../python/core/define';
import { typeError } from '../../../../python/core/errors';
import { anything, rest, restKeywords } from '../../../../python/core/params';
import { repr, str } from '../../../../python/core/repr';
import { pythonFunction, send } from '../../core/python';
import { CALLING_METHODS } from './calling';
import { MEMBER_METHODS } from './members';
import { STATE_METHODS } from './state';
import { TREE_METHODS } from './tree';
import { entriesOf, initialise, type Module, moduleType, self } from './type';

export { entriesOf, initialise, isModule, type Module, moduleType, self, tableOf } from './type';

/** The module's name, and in brackets its settings and then these lines about its children. */
export function outline(module: Module, children: readonly string[]): string {
  const extra = str(send(module, 'extra_repr'));
  const settings = extra === '' ? [] : extra.split('\n');
  const isOneLine = children.length === 0 && settings.length < 2;
  const inside = isOneLine ? extra : `${['', ...settings, ...children].join('\n').replaceAll('\n', '\n  ')}\n`;
  return `${str(send(module, '_get_name'))}(${inside})`;
}

addMethods(moduleType, [
  pythonFunction('torch.nn.Module.__init__', {
    doc: 'Makes room for parameters, buffers and children. A subclass calls it before it assigns any.',
    params: { self, args: rest(anything), kwargs: restKeywords },
    run({ self, args, kwargs }) {
      const [name, [keyword]] = [`${self.type.name}.__init__()`, kwargs.keys()];
      if (keyword !== undefined) throw typeError(`${name} got an unexpected keyword argument '${keyword}'`);
      if (args.length > 0) throw typeError(`${name} takes 1 positional argument but ${args.length + 1} were given`);
      initialise(self);
    },
  }),
  pythonFunction('torch.nn.Module._get_name', {
    doc: 'The name that printing shows.',
    params: { self },
    run: ({ self }) => self.type.name,
  }),
  pythonFunction('torch.nn.Module.extra_repr', {
    doc: 'The settings that printing shows.',
    params: { self },
    run: () => '',
  }),
  pythonFunction('torch.nn.Module.__repr__', {
    doc: 'An outline of the module and its children.',
    params: { self },
    run: ({ self }) =>
      outline(
        self,
        entriesOf(self, '_modules').map(([name, child]) => `(${name}): ${repr(child)}`),
      ),
  }),
  ...MEMBER_METHODS,
  ...TREE_METHODS,
  ...CALLING_METHODS,
  ...STATE_METHODS,
]);
