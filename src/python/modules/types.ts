// `types.SimpleNamespace`, the usual holder of a model's settings.
import { builtin } from '../builtins/signatures';
import { type ClassContents, defineClass } from '../classes/define-class';
import { PyInstance } from '../classes/instance';
import { PyDict } from '../containers/dict';
import { BoundMethod, methodType } from '../core/calling';
import { equals } from '../core/comparison';
import { setConstructor } from '../core/define';
import { PyModule } from '../core/module';
import { anything, instanceOf, restKeywords } from '../core/params';
import { repr, reprOnce } from '../core/repr';
import { isInstance, noneType, notImplemented, type PyType } from '../core/type';
import { PyObject } from '../core/value';
import { functionType } from '../evaluator/functions';

const self = instanceOf(PyInstance);

/** A class whose instances are just their attributes. `title` begins its repr, unless a subclass has its own name. */
export function defineNamespace(dottedName: string, title: string, contents: ClassContents): PyType {
  const owner = dottedName.slice(dottedName.indexOf('.') + 1);
  const type: PyType = defineClass(dottedName, {
    ...contents,
    methods: [
      builtin(`${owner}.__init__`, {
        doc: 'An object whose attributes are the keyword arguments.',
        params: { self, kwargs: restKeywords },
        run({ self, kwargs }) {
          for (const [name, value] of kwargs) self.ownAttributes.set(name, value);
        },
      }),
      builtin(`${owner}.__repr__`, {
        doc: 'Each attribute with its value.',
        params: { self },
        run({ self }) {
          const head = self.type === type ? title : self.type.name;
          const fields = (): string[] => Array.from(self.ownAttributes, ([name, value]) => `${name}=${repr(value)}`);
          return reprOnce(self, `${head}(...)`, () => `${head}(${fields().join(', ')})`);
        },
      }),
      builtin(`${owner}.__eq__`, {
        doc: 'Whether two namespaces have equal attributes.',
        params: { self, other: anything },
        run: ({ self, other }) =>
          other instanceof PyInstance && isInstance(other, type)
            ? equals(new PyDict(self.ownAttributes), new PyDict(other.ownAttributes))
            : notImplemented,
      }),
      ...(contents.methods ?? []),
    ],
  });
  type.attributes.set('__hash__', null);
  return type;
}

const namespaceType = defineNamespace('types.SimpleNamespace', 'namespace', { isBuiltIn: true });

setConstructor(
  methodType,
  builtin('method', {
    doc: 'A function bound to an object.',
    params: { function: instanceOf(PyObject), instance: anything },
    run: ({ function: target, instance }) => new BoundMethod(instance, target),
  }),
);

export const typesModule = new PyModule('types', {
  members: [namespaceType],
  values: { MethodType: methodType, FunctionType: functionType, NoneType: noneType },
  isFragment: true,
});
