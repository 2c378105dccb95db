import { describe, expect, test } from 'vitest';
import { chip, chipsOf, labelsOf, open, openWith, pictureOf, picturesOf, said, valuesOf } from './support';

const SETUP = `from nd4j import *
x = Nd4j.arange(12).reshape(3, 4)
part = x.get(NDArrayIndex.all(), NDArrayIndex.interval(0, 2))
m = Nd4j.create([[True, False], [True, True]])`;

const openAfterSetup = (text) => open(SETUP, text);

/** The positions of the cells that a step singled out, in row-major order. */
const litIn = ({ tile }) => [...tile.uses].flatMap((count, position) => (count > 0 ? [position] : []));

test('applyMask opens into its five steps, whose vectors stand beside the rows', async () => {
  const { scene, look } = await openAfterSetup(
    't = Nd4j.arange(8).reshape(2, 2, 2)\nkept = Masking.applyMask(t, m, 0)',
  );
  expect(said(scene.explanation)).toContain('m (2, 2) covers only some axes of (2, 2, 2)');
  const opened = await look({ path: [chip(chipsOf(scene)[1], 1), chip('squeeze', 3)] });
  expect(chipsOf(opened, 1)).toEqual(['reshape', 'flatten mask', 'where', 'squeeze', 'gather']);
  expect(picturesOf(opened).map(({ grid }) => grid)).toEqual([[2, 2, 2], [4, 2], [2, 2, 2], [4], [3, 1], [3]]);
  expect(pictureOf(opened, 'squeeze').isUpright).toBe(true);
  expect(valuesOf(pictureOf(opened, 'squeeze'))).toEqual([0, 2, 3]);
});

test.each([
  [2, true],
  [3, false],
])('sequenceMask has the lengths beside it, and with maxLen %i says that it widens: %s', async (width, widens) => {
  const { scene } = await openAfterSetup(`n = Nd4j.createFromArray(1, 3)\nmask = Nd4j.sequenceMask(n, ${width})`);
  const { tile } = pictureOf(scene, 'n');
  expect([tile.rows.count, tile.columns.count]).toEqual([2, 1]);
  expect(said(scene.explanation).includes('TensorFlow would truncate')).toBe(widens);
});

test('Where numbers the true cells, and joins each row to its cell', async () => {
  const { scene, probe } = await openAfterSetup('w = Nd4j.exec(Where(m))[0]');
  expect([labelsOf(scene), [...pictureOf(scene, 'm').tile.uses]]).toEqual([
    ['m', 'w'],
    [1, 0, 2, 3],
  ]);
  const { arrows } = await probe(pictureOf(scene, 'w'), [1, 0], picturesOf(scene));
  expect(arrows.map(({ from }) => from)).toEqual([{ pictureId: pictureOf(scene, 'm').id, cell: [1, 0] }]);
});

test.each(['Nd4j.slice(x, [1, 1], [2, -1])', 'Nd4j.exec(Slice(x, [1, 1], [2, -1]))[0]'])(
  '%s draws its window',
  async (call) => {
    const { scene } = await openAfterSetup(`s = ${call}`);
    expect(litIn(pictureOf(scene, 'x'))).toEqual([5, 6, 7, 9, 10, 11]);
    expect(said(scene.explanation)).toContain('begins at [1, 1] and has the size [2, 3]');
  },
);

test('a shape info has labelled slots', async () => {
  const { scene } = await openAfterSetup('info = x.shapeInfo()');
  expect(labelsOf(scene)).toEqual(['x', 'info']);
  expect(pictureOf(scene, 'info').axes[0].labels.join()).toBe('rank,size 0,size 1,stride 0,stride 1,offset,ews,order');
});

describe('questions about a layout are answered on the array and its memory', () => {
  test.each([
    ['x.getColumn(1).elementWiseStride()', 'Steps of 4', { shape: [3], strides: [4], offset: 1 }],
    ['tad = x.tensorAlongDimension(2, 0)', 'fixes axis 1 at 2', { shape: [3], strides: [4], offset: 2 }],
    ['Shape.ind2sub(x, 7)', 'element 7 is at [1, 2]', { shape: [], strides: [], offset: 6 }],
    ['Shape.ind2subC(x, 7)', 'element 7 is at [1, 3]', { shape: [], strides: [], offset: 7 }],
    ['v = Shape.newShapeNoCopy(x, [2, 6], False)', 'It fits', { shape: [2, 6], strides: [6, 1], offset: 0 }],
  ])('%s', async (text, sentence, layout) => {
    const { scene } = await openAfterSetup(text);
    expect(said(scene.explanation)).toContain(sentence);
    expect(scene.memory.view.layout).toEqual(layout);
  });

  test.each(['part.elementWiseStride()', 'Shape.newShapeNoCopy(part, [6], False)'])(
    '%s shows the gap',
    async (text) => {
      const { scene } = await openAfterSetup(text);
      expect(said(scene.explanation)).toContain('axis 0 would need the stride 2 × 1 = 2, and it has 4');
      expect([scene.memory.view.label, scene.memory.unmergeable]).toEqual(['part', [0, 1]]);
    },
  );

  test('a bare shape gets an array of its offsets', async () => {
    const picture = pictureOf((await openAfterSetup('Shape.ind2sub([2, 3], 3)')).scene, 'offsets');
    expect([valuesOf(picture), litIn(picture), picture.strideUnit]).toEqual([[0, 2, 4, 1, 3, 5], [4], 'elements']);
  });

  test('that array has its whole history', async () => {
    const notebook = await openAfterSetup('Shape.ind2sub([2, 3], 3)');
    const picture = pictureOf(notebook.scene, 'offsets');
    expect(said((await notebook.probe(picture, [1, 2], [picture])).sentences)).toMatch(/= 5\.$/);
  });
});

describe('SameDiff', () => {
  const GRAPH = `sd = SameDiff.create()
w = sd.var('w', Nd4j.ones(2, 2))
loss = Masking.applyMask(sd, w.mul(sd.placeHolder('in', DataType.FLOAT, 2)), m, 0).sum()
loss.markAsLoss()
feed = {'in': Nd4j.arange(2, 4)}
`;

  test('draws the variables of the graph, and the gradient tab says which cells get none', async () => {
    const { scene } = await openWith({ gradient: {} }, SETUP, `${GRAPH}value = loss.eval(feed)`);
    expect(labelsOf(scene).toSorted()).toEqual(['constant:3', 'in', 'value', 'w']);
    const { gradient } = scene;
    expect(valuesOf(gradient.pictures.find(({ label }) => label === '∂ w'))).toEqual([2, 0, 2, 3]);
    expect(said(gradient.sentences)).toContain('w: 1 of 4 cells gets none.');
  });

  test('draws the gradients that the program asks for', async () => {
    const { scene } = await openAfterSetup(`${GRAPH}found = sd.calculateGradients(feed, 'w')`);
    expect(valuesOf(pictureOf(scene, '∂ w'))).toEqual([2, 0, 2, 3]);
  });
});

test('an op that was made earlier draws its input by name', async () => {
  const { scene } = await openAfterSetup('op = Slice(x, [1, 1], [2, 2])\ns = Nd4j.exec(op)[0]');
  expect(labelsOf(scene)).toEqual(['x', 's']);
});

test('a graph does not speak of a window in a tensor that is not drawn', async () => {
  const { scene } = await openAfterSetup(
    'sd = SameDiff.create()\nrows = sd.slice(sd.shape(sd.constant("x", x)), [0], [1]).eval()',
  );
  expect(valuesOf(pictureOf(scene, 'rows'))).toEqual([3]);
  expect(said(scene.explanation)).not.toContain('window');
});

test('a chain of writes has one before', async () => {
  const { scene } = await openAfterSetup('x.addi(1).muli(2)');
  const badges = picturesOf(scene).map(({ badge }) => badge);
  expect(badges.filter((badge) => badge !== 'alias')).toEqual(['before', 'after', 'after']);
});

test('a plain vector that meets each column is drawn repeated across', async () => {
  const { scene } = await openAfterSetup('v = Nd4j.arange(3)\ny = x.addColumnVector(v)');
  expect(valuesOf(pictureOf(scene, 'v'))).toEqual([0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2]);
});
