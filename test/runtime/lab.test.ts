import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Kind } from '../../src/pictures/picture';
import { run } from '../../src/runtime/run';
import { MATRIX, open, picturesOf, ROOM, said, valuesOf } from './support';

/** Opens the lab on the scene's last picture. */
async function labOn(text) {
  const { scene, service, probe } = await open(text);
  const { id } = picturesOf(scene).at(-1);
  return { probe, view: (shape, strides, offset) => service.lab(id, { shape, strides, offset }, ROOM) };
}

describe('the line', () => {
  test.each([
    [0, 'x'],
    [6, 'x[1:, 2:]'],
  ])('starts at offset %i from %s, with strides in bytes', async (offset, start) => {
    const { line, problem } = await (await labOn(MATRIX)).view([2, 2], [1, 3], offset);
    expect(line).toBe(`np.lib.stride_tricks.as_strided(${start}, shape=(2, 2), strides=(8, 24))`);
    expect(problem).toBeUndefined();
  });

  test.each([
    ['a matrix', MATRIX],
    ['a view that is all that is left of its buffer', 'v = np.arange(12, dtype=np.int16)[9:2:-2]'],
    ['an expression', 'np.arange(12) * 3'],
  ])('gives the view that is drawn, from %s', async (_, text) => {
    const { view } = await labOn(text);
    const axis = fc.tuple(fc.integer({ min: 1, max: 3 }), fc.integer({ min: -3, max: 3 }));
    const property = fc.asyncProperty(fc.tuple(axis, axis), fc.nat(11), async ([rows, columns], offset) => {
      const { line, picture, problem } = await view([rows[0], columns[0]], [rows[1], columns[1]], offset);
      const { stdout, error } = await run(`${text}\nprint(${line}.ravel().tolist())`);
      if (problem) expect(error?.type).toBe('ValueError');
      else expect(JSON.parse(stdout)).toEqual(valuesOf(picture));
    });
    await fc.assert(property, { seed: 5, numRuns: 40 });
  });

  test('is said not to reach a buffer that no variable holds', async () => {
    const { view } = await labOn('for k in range(2):\n    np.arange(4) + k');
    expect((await view([2], [1], 0)).problem).toContain('No variable holds this buffer');
  });
});

describe('a layout that leaves the buffer', () => {
  test('says how far, and marks the cells outside', async () => {
    const { problem, picture } = await (await labOn(MATRIX)).view([4], [6], -1);
    expect(problem).toContain('1 element before its start and 6 elements past its end');
    expect([...picture.tile.kinds]).toEqual([Kind.outside, Kind.ordinary, Kind.ordinary, Kind.outside]);
    expect(picture.summary.range).toEqual([5, 11]);
  });

  test('is not read when it is pointed at', async () => {
    const { view, probe } = await labOn(MATRIX);
    const { picture } = await view([3], [6], 0);
    expect(said((await probe(picture, [2])).sentences)).toBe(
      'This cell lies outside the buffer, so it is not read. Its address is 0 + 2·6 = 12.',
    );
    expect(said((await probe(picture, [1])).sentences)).toContain('view[1] = 6');
  });
});

test('memory shows where a view overlaps itself', async () => {
  const { memory } = await (await labOn('x = np.arange(5)')).view([3, 2], [1, 1], 0);
  expect([...memory.picture.tile.coverage[0]]).toEqual([1, 2, 2, 1, 0]);
});
