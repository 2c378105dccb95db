import { describe, expect, test } from 'vitest';
import { INDEXING_DETECTORS } from '../../src/hints/indexing';
import { MASK_DETECTORS } from '../../src/hints/masks';
import { COURSE } from '../../src/learning/course';
import { ENTRY_SEED } from '../../src/learning/entry';
import { GALLERY, nameFound } from '../../src/learning/gallery';
import { search } from '../../src/learning/search';
import { run } from '../../src/runtime/run';
import { open, picturesOf } from '../runtime/support';

const idsFor = (query: string): string[] => search(GALLERY, query).map(({ entry }) => entry.id);

describe('the examples', () => {
  test.each(GALLERY.map((example) => [example.entry.id, example] as const))(
    '%s runs, gives only the hint that it is about, and starts with a picture',
    async (_, { entry, hint, cells }) => {
      const { error, hints } = await run(entry.text, { seed: ENTRY_SEED });
      expect(error).toBeNull();
      expect(hints.map(({ name }) => name)).toEqual(hint ? [hint] : []);
      expect(picturesOf((await open(cells[0])).scene).length).toBeGreaterThan(0);
    },
  );

  test('have different ids and titles', () => {
    expect(new Set(GALLERY.map(({ entry }) => entry.id)).size).toBe(GALLERY.length);
    expect(new Set(GALLERY.map(({ entry }) => entry.title)).size).toBe(GALLERY.length);
  });

  test("show every hint's bug, which is the first that its name finds", () => {
    const names = [...INDEXING_DETECTORS, ...MASK_DETECTORS].map(({ name }) => name);
    expect(names.map((name) => search(GALLERY, name)[0]?.hint)).toEqual(names);
  });
});

describe('searching the gallery', () => {
  test.each([
    ['KV cache', 'kv-cache'],
    ['im2', 'im2col'],
    ['ellipsis', 'reading-an-index'],
    ['sliding windows', 'sliding-windows'],
    ['rope', 'rotary-pairs'],
    ['top-k', 'top-k-sampling'],
    ['beams', 'beam-search'],
    ['tf.scatter_nd(', 'unpad-and-pad'],
    ['Nd4j.slice', 'nd4j-slice'],
    ['x.rsubRowVector', 'nd4j-row-vectors'],
    ['nan softmax', 'fully-masked-row'],
    ['x[:, None]', 'reading-an-index'],
    ['...', 'reading-an-index'],
    ['how do I select columns', 'choosing-columns'],
    ['stack vs concatenate', 'stack-or-concatenate'],
  ])('%s finds %s first', (query, id) => expect(idsFor(query)[0]).toBe(id));

  test.each([
    ['view vs copy', 'view-or-copy'],
    ['what is broadcasting', 'broadcasting'],
    ['x[x > 0]', 'boolean-masks'],
    ['zipper', 'zipper'],
  ])('%s finds the lesson or the puzzle %s first', (query, id) => expect(search(COURSE, query)[0].entry.id).toBe(id));

  test('finds no puzzle by its solution', () => expect(search(COURSE, 'isnan')).toEqual([]));

  test('says which name in the code was found', () => {
    const [found] = search(GALLERY, 'scatter_nd');
    expect([nameFound(found, 'scatter_nd'), nameFound(found, 'padding')]).toEqual(['tf.scatter_nd', undefined]);
  });

  test('needs every word, and reads no query as a pattern', () => {
    for (const query of ['beam zebra', '.*', '[(', '\\']) expect(idsFor(query)).toEqual([]);
    expect(idsFor('  ')).toHaveLength(GALLERY.length);
  });
});
