import { readdirSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { CODE_BY_ID, GALLERY } from '../../src/learning/gallery';
import { findInReference, type Listing, listReference, nameIn, splitName } from '../../src/learning/reference';
import { search } from '../../src/learning/search';
import type { ReferenceEntry } from '../../src/runtime/notebook/messages';
import { buildReference } from '../../src/runtime/reference';
import { run } from '../../src/runtime/run';

let reference: ReferenceEntry[];
let listings: Listing<ReferenceEntry>[];

beforeAll(async () => {
  reference = await buildReference(CODE_BY_ID);
  listings = listReference(reference);
}, 180_000);

const namesFor = (query: string): string[] => findInReference(listings, query).map(({ entry }) => entry.name);
const entryOf = (name: string): ReferenceEntry | undefined => reference.find((entry) => entry.name === name);

describe('the reference', () => {
  test('has every library that registers a module', () => {
    const folders = readdirSync('src/libraries', { withFileTypes: true }).filter((each) => each.isDirectory());
    const roots = new Set(reference.map(({ name }) => name.split('.')[0]));
    // `files` only refuses `pickle`.
    expect(folders.map(({ name }) => name).filter((name) => !roots.has(name))).toEqual(['files']);
  });

  test('gives each entry one name and a sentence', () => {
    const names = reference.flatMap(({ name, aliases }) => [name, ...aliases]);
    expect(new Set(names).size).toBe(names.length);
    expect(reference.filter(({ doc }) => !/\S\.$/.test(doc)).map(({ name }) => name)).toEqual([]);
  });

  test.each([
    ['numpy.take', ["(a, indices, axis=None, out=None, mode='raise')"]],
    ['numpy.ndarray.take', ["(indices, axis=None, out=None, mode='raise')"]],
    ['numpy.reshape', ["(a, /, shape, order='C', *, copy=None)"]],
    ['torch.gather', ['(input, dim, index, *, sparse_grad=False, out=None)']],
    ['torch.nn.Linear', ['(in_features, out_features, bias=True, device=None, dtype=None)']],
    ['nd4j.Nd4j.slice', ['(x, begin, size...)']],
  ])('spells %s as its library does', (name, signatures) => expect(entryOf(name)?.signatures).toEqual(signatures));

  test('has overloads, aliases and attributes', () => {
    expect(entryOf('torch.Tensor.max')?.signatures).toEqual(expect.arrayContaining(['()', '(dim, keepdim=False)']));
    expect(entryOf('tensorflow.add')?.aliases).toContain('tensorflow.math.add');
    expect(entryOf('numpy.ndarray.strides')?.doc).toBe(
      'For each axis, the bytes from one cell to the next. For `np.zeros((2, 3))` it is `(24, 8)`.',
    );
    expect(entryOf('numpy.pi')?.doc).toBe('The value `3.141592653589793`.');
    expect(entryOf('torch.Tensor.imag')).toBeUndefined();
  });

  test('marks the parameters that a run refuses', async () => {
    expect(entryOf('numpy.array')?.unsupported).toEqual(['ndmax']);
    expect((await run('np.array([1], ndmax=1)')).error?.type).toBe('UnsupportedError');
  });

  test('links to the examples that use an entry, and not its namesakes', () => {
    expect(entryOf('torch.Tensor.topk')?.examples).toContain('beam-search');
    expect(entryOf('torch.topk')?.examples).not.toContain('beam-search');
    expect(entryOf('torch.Tensor.T')?.examples).toContain('causal-mask-misaligned');
    expect(entryOf('nd4j.SDVariable.mmul')?.examples).toEqual(['nd4j-graph']);
  });

  test.each([
    ['np.take', 'numpy.take'],
    ['np.where(mask, a, b)', 'numpy.where'],
    ['np.newaxis', 'numpy.newaxis'],
    ['torch.inf', 'torch.inf'],
    ['torch.take', 'torch.take'],
    ['F.pad', 'torch.nn.functional.pad'],
    ['tf.pad', 'tensorflow.pad'],
    ['nn.linear', 'torch.nn.Linear'],
    ['x.masked_fill_', 'torch.Tensor.masked_fill_'],
    ['tensorflow.math.add', 'tensorflow.add'],
  ])('%s finds %s first', (query, name) => expect(namesFor(query)[0]).toBe(name));

  test('reads a name from a link', () => {
    expect(nameIn('#reference=numpy.take.')).toBe('numpy.take');
    expect(nameIn('#learn=reference')).toBeUndefined();
  });

  test('has an example for every ND4J operation, which a search of the gallery finds', () => {
    // `nd4j.java` is the JDK's arithmetic, for pasted Java.
    const operations = reference.filter(({ name }) => /^nd4j\.(?!java\.)/.test(name));
    expect(operations.length).toBeGreaterThan(300);
    const isFound = ({ name, examples }: ReferenceEntry): boolean =>
      [splitName(name)[1], name].every((query) =>
        search(GALLERY, query).some(({ entry }) => examples.includes(entry.id)),
      );
    expect(operations.filter((operation) => !isFound(operation)).map(({ name }) => name)).toEqual([]);
  });
});
