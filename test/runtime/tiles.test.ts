import { describe, expect, test } from 'vitest';
import { Kind } from '../../src/pictures/picture';
import { bucketAt } from '../../src/pictures/viewport';
import { open, pictureOf, valuesOf } from './support';

async function drawn(text) {
  const { scene, service } = await open(text);
  return { service, ...pictureOf(scene, 'x') };
}

const bucketsOf = ({ kinds }, kind) => [...kinds].flatMap((each, bucket) => (each === kind ? [bucket] : []));

describe('among a million cells, zoomed out', () => {
  test.each([
    ['NaN', 'np.ones((1000, 1000))', 'np.nan', Kind.nan],
    ['infinity', 'np.ones((1000, 1000))', '-np.inf', Kind.negativeInfinity],
    ['False', 'np.ones((1000, 1000), bool)', 'False', Kind.zero],
    ['True', 'np.zeros((1000, 1000), bool)', 'True', Kind.ordinary],
  ])('one %s shows, and gets a ring', async (_, background, value, kind) => {
    const { tile, summary } = await drawn(`x = ${background}\nx[617, 283] = ${value}`);
    const bucket = bucketAt(tile, 617, 283);
    expect(tile.kinds.length).toBeLessThan(100_000);
    expect(bucketsOf(tile, kind)).toEqual([bucket]);
    expect(tile.oddities).toEqual([{ bucket, cell: [617, 283] }]);
    expect(summary.counts[kind]).toBe(1);
  });

  test('a NaN in the last cell of a reversed, transposed view is found there', async () => {
    const { tile } = await drawn('base = np.ones((1000, 1001))\nbase[0, -1] = np.nan\nx = base[::-1].T');
    expect(tile.oddities).toEqual([{ bucket: tile.kinds.length - 1, cell: [1000, 999] }]);
  });

  test('a bucket shows its value furthest from zero, and zooming in gives the cells themselves', async () => {
    const { id, tile, service } = await drawn('x = np.ones((1000, 1000))\nx[500, 501] = -7');
    expect(tile.values[bucketAt(tile, 500, 501)]).toBe(-7);
    const band = { start: 500, step: 1, count: 2 };
    const close = service.tile(id, { arrangement: tile.arrangement, rows: band, columns: band });
    expect([...close.values]).toEqual([1, -7, 1, 1]);
  });
});

test('special values and fills have their own kinds, and stay out of the scale', async () => {
  const { tile, domain } = await drawn('x = np.array([0, 1e-30, 2, np.nan, np.inf, -np.inf, -1e9])');
  const { zero, ordinary, nan, positiveInfinity, negativeInfinity, fill } = Kind;
  expect([...tile.kinds]).toEqual([zero, ordinary, ordinary, nan, positiveInfinity, negativeInfinity, fill]);
  expect(domain).toEqual([0, 2]);
});

test.each([
  ['np.array([-2**40, -1, 2**40])', [-(2 ** 40), -1, 2 ** 40]],
  ['np.array([2**63, 1], np.uint64)', [2 ** 63, 1]],
  ['np.array([0.5, -2], np.float16)', [0.5, -2]],
  ['np.array(3.5)', [3.5]],
  ['np.zeros((0, 3))', []],
])('%s is read as its values', async (expression, values) => {
  expect(valuesOf(await drawn(`x = ${expression}`))).toEqual(values);
});

test('a slider chooses the slice that a tile holds', async () => {
  const { id, service } = await drawn('x = np.arange(12).reshape(3, 2, 2)');
  const band = { start: 0, step: 1, count: 2 };
  const arrangement = { placements: ['slider', 'columns', 'rows'], positions: [2, 0, 0] };
  expect([...service.tile(id, { arrangement, rows: band, columns: band }).values]).toEqual([8, 10, 9, 11]);
});

test('a broadcast of a million million cells is drawn and counted', async () => {
  const { tile, summary } = await drawn('x = np.broadcast_to(2.0, (10**6, 10**6))');
  expect(new Set(tile.values)).toEqual(new Set([2]));
  expect(summary.counts[Kind.ordinary]).toBe(1e12);
});

test('the lowest float16 is a fill even beside large scores', async () => {
  const { domain, summary } = await drawn('x = np.array([-65504, -7000, 8000], np.float16)');
  expect([domain, summary.fill.value]).toEqual([[-7000, 8000], -65504]);
});

test.each(['nan', 'inf'])('sliders start on the slice that holds %s, in the pictures beside it too', async (name) => {
  const { scene } = await open(`a = np.ones((3, 4, 16, 16))\nb = a + 1\nb[2, 1, 5, 5] = np.${name}\nx = a * b`);
  for (const label of ['a', 'b', 'x']) expect(pictureOf(scene, label).tile.arrangement.positions).toEqual([2, 1, 0, 0]);
});

test.each([
  ['[-1e4, 3, -900]', -1e4],
  ['[-10070.5, -9930, 60]', -1e4],
  ['[-9997, 5]', -1e4],
  ['[-2e4, -1e4, 40]', -2e4],
  ['[-5e4, 300]', -5e4],
  ['[-3.4e38, 300]', -3.4e38],
  ['[-1e4, 2000]', undefined],
  ['[-13500, 100]', undefined],
  ['[1e4, 1]', undefined],
])('the fill of %s is %s', async (values, fill) => {
  expect((await drawn(`x = np.array(${values})`)).summary.fill?.value).toBe(fill);
});

test.each([
  ['np.ones((600, 600))', 0.5],
  ['np.random.rand(600, 600) + 1', -0.25],
])('among %s, one %s shows and gets a ring', async (background, value) => {
  const { tile } = await drawn(`x = ${background}\nx[211, 45] = ${value}`);
  expect(tile.oddities).toEqual([{ bucket: bucketAt(tile, 211, 45), cell: [211, 45] }]);
  expect(tile.values[bucketAt(tile, 211, 45)]).toBe(value);
});

test.each(['np.random.randn(128, 128)', 'np.random.randint(1, 3, 200)', 'np.random.rand(16, 64) > 0.2'])(
  '%s has no odd cell',
  async (noise) => {
    expect((await drawn(`x = ${noise}`)).tile.oddities).toEqual([]);
  },
);

test.each([
  ['np.tri(128) / np.arange(1, 129)[:, None]', 3],
  ['np.tri(40) / np.arange(1, 41)[:, None]', 2],
  ['np.tri(8) / np.arange(1, 9)[:, None] ** 4', undefined],
  ['np.random.randn(128, 128)', undefined],
  ['np.zeros((128, 128))', undefined],
])('the colours of %s follow root %s', async (expression, root) => {
  expect((await drawn(`x = ${expression}`)).root).toBe(root);
});
