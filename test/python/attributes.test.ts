import { expect, test } from 'vitest';
import { getAttribute, hasAttribute, setAttribute } from '../../src/python/core/attributes';
import { addProperties } from '../../src/python/core/define';
import { PyType } from '../../src/python/core/type';
import { PyObject } from '../../src/python/core/value';
import { run } from '../../src/runtime/run';

class Instance extends PyObject {
  ownAttributes = new Map();

  constructor(type) {
    super();
    this.type = type;
  }

  missingAttribute(name) {
    return name.startsWith('dynamic') ? name : undefined;
  }
}

test("an object with attributes of its own follows Python's order of look-up", () => {
  const base = new PyType('Base');
  const derived = new PyType('Derived', { bases: [base] });
  base.attributes.set('plain', 'from the base').set('overridden', 'from the base');
  derived.attributes.set('overridden', 'from the subclass');
  addProperties(base, { managed: () => 'from the property' });
  const instance = new Instance(derived);
  expect(['plain', 'overridden', 'dynamicName'].map((name) => getAttribute(instance, name))).toEqual([
    'from the base',
    'from the subclass',
    'dynamicName',
  ]);

  setAttribute(instance, 'plain', 'its own');
  instance.ownAttributes.set('managed', 'its own');
  expect(['plain', 'managed'].map((name) => getAttribute(instance, name))).toEqual(['its own', 'from the property']);
  expect(() => setAttribute(instance, 'managed', 1)).toThrow('not writable');
  expect(hasAttribute(instance, 'absent')).toBe(false);
});

test.each(['constructor', '__proto__', 'toString', 'tensor', 'items'])(
  'the JavaScript property %s is out of reach',
  async (name) => {
    const { stdout } = await run(`print([hasattr(value, "${name}") for value in (np.ones(1), [], "", 1, len, np)])`);
    expect(stdout).toBe('[False, False, False, False, False, False]\n');
  },
);

test("a file's docstring is its `__doc__`", async () => {
  expect((await run('"""About it."""\nprint(__doc__)')).stdout).toBe('About it.\n');
});

test('what a run assigns to a module is gone in the next', async () => {
  expect((await run('np.pi = 3\nprint(np.pi)')).stdout).toBe('3\n');
  expect((await run('print(np.pi)')).stdout).toBe('3.141592653589793\n');
});

test('a package that we lack can be imported, fails when used, and cannot be caught failing', async () => {
  const guarded = 'try:\n    import scipy\nexcept ModuleNotFoundError:\n    print("absent")\n';
  const { stdout, error } = await run(
    `${guarded}import pandas as pd\ntry:\n    pd.read_csv("a")\nexcept Exception:\n    pass`,
  );
  expect(stdout).toBe('absent\n');
  expect(error).toEqual({
    type: 'UnsupportedError',
    message: 'pandas.read_csv is not supported: stridescope.load(path) gives the file as an array',
    line: 7,
  });
});
