import { describe, expect, test } from 'vitest';
import { chip, chipsOf, labelsOf, MATRIX, OPENED, open, pictureOf, picturesOf, said, valuesOf } from './support';

const sceneOf = async (text) => (await open(text)).scene;
const badgesOf = (scene) => picturesOf(scene).map(({ label, badge }) => [label, badge]);
const usesOf = ({ tile }) => [...tile.uses];

describe('the statement that is drawn', () => {
  const text = `${MATRIX}y = x + 1\nn = 3\nprint(n)`;

  test('is the last that made a tensor, unless the cursor is on another that did', async () => {
    const { scene, look } = await open(text);
    expect([scene, look({ line: 1 }), look({ line: 3 })].map(({ lines }) => lines)).toEqual([
      [2, 2],
      [1, 1],
      [2, 2],
    ]);
  });

  test('a cell with no tensors has no scene', async () => {
    expect((await open('print(1 + 1)')).output).toMatchObject({ scene: undefined, printed: { text: '2\n' } });
  });

  test('shows the values of its own time, whatever was written later', async () => {
    const { look } = await open('x = np.arange(3)\ny = x * 2\nx[:] = 9\ny[:] = 7');
    expect(picturesOf(look({ line: 2 })).map(valuesOf)).toEqual([
      [0, 1, 2],
      [0, 2, 4],
    ]);
  });

  test('brings the variables behind it, from other cells too', async () => {
    const { scene } = await open('a = np.arange(3)\nunrelated = np.ones(2)', 'b = a * 2', 'c = b + 1');
    expect(labelsOf(scene)).toEqual(['a', 'b', 'c']);
  });

  test('a picture that was asked for stays, with its axis names', async () => {
    const { look } = await open(`from stridescope import show\n${MATRIX}show(x, axes="query key")\ny = np.ones(2)`);
    expect(pictureOf(look({ line: 4 }), 'x').axes.map(({ name }) => name)).toEqual(['query', 'key']);
  });
});

describe('chips', () => {
  const text = `${MATRIX}v = x[::2, ::-2].T`;

  test("are in the user's spelling, and start at the last", async () => {
    const scene = await sceneOf(text);
    expect(chipsOf(scene)).toEqual(['x', '[::2, ::-2]', '.T']);
    expect(scene.rows[0].selected).toBe(2);
    expect(labelsOf(scene)).toEqual(['x', 'x[::2, ::-2]', 'v']);
  });

  test('an earlier one leaves out what follows it', async () => {
    const { look } = await open(text);
    expect(labelsOf(look({ path: [chip('[::2, ::-2]', 1)] }))).toEqual(['x', 'x[::2, ::-2]']);
    expect(labelsOf(look({ path: [chip('x')] }))).toEqual(['x']);
  });

  test('a choice is found again by its label, or else by its place', async () => {
    const { look } = await open(text);
    const choices = [chip('[::2, ::-2]', 0), chip('gone', 1), chip('gone', 9), chip('x', -1)];
    expect(choices.map((choice) => look({ path: [choice] }).rows[0].selected)).toEqual([1, 1, 2, 2]);
  });
});

describe('views', () => {
  test('a view has its layout, its values and its memory', async () => {
    const scene = await sceneOf(`${MATRIX}v = x[::2, ::-2].T`);
    const view = pictureOf(scene, 'v');
    expect(view).toMatchObject({ badge: 'view', layout: { shape: [2, 2], strides: [-2, 8], offset: 3 } });
    expect(valuesOf(view)).toEqual([3, 11, 1, 9]);
    expect(usesOf(pictureOf(scene, 'x'))).toEqual([0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 1]);
    expect(scene.memory.owners).toEqual(['x', 'v']);
    expect(said([scene.memory.facts])).toBe(
      'v: offset 3, strides (-2, 8) elements = (-16, 64) bytes; not contiguous, skips 7 elements.',
    );
  });

  test('axes keep their colours through a transpose, and values their scale through a slice', async () => {
    const [matrix, , view] = picturesOf(await sceneOf(`${MATRIX}v = x[:2].T`));
    expect(view.axes.map(({ colour }) => colour)).toEqual(matrix.axes.map(({ colour }) => colour).reverse());
    expect(view.domain).toEqual([0, 11]);
  });

  test.each([
    ['x[1:, None]', 'only change the offset and the strides'],
    ['x.T', 'only reorders the strides'],
    ['x.reshape(2, 6)', 'evenly spaced in memory'],
    ['np.flip(x)', 'a negative stride'],
    ['np.broadcast_to(x, (2, 3, 4))', 'a stride of 0'],
    ['np.lib.stride_tricks.sliding_window_view(x[0], 2)', 'more than once'],
    ['x.view(np.float64)', 'read as float64'],
  ])('%s says why it is one', async (expression, reason) => {
    const { explanation } = await sceneOf(`${MATRIX}v = ${expression}`);
    expect(said(explanation)).toMatch(/^v is a view of x: /);
    expect(said(explanation)).toContain(reason);
  });

  test('memory can be put away, and called up for anything', async () => {
    const { look } = await open(`${MATRIX}v = x.T\ny = x + 1`);
    expect([look({ line: 2, memory: false }).memory, look({ line: 3 }).memory]).toEqual([undefined, undefined]);
    expect(look({ line: 3, memory: true }).memory.owners).toEqual(['y']);
  });

  test('variables are grouped by their buffer', async () => {
    const { service } = await open(`${MATRIX}v = x.T\nc = x[0].copy()`);
    expect(service.buffers().map(({ bytes, variables }) => [bytes, ...variables.map(({ name }) => name)])).toEqual([
      [96, 'x', 'v'],
      [32, 'c'],
    ]);
  });
});

describe('copies', () => {
  test.each([
    ['x.copy()', 'a buffer of their own'],
    ['x.astype(float)', 'from int64 to float64'],
    ['np.ascontiguousarray(x.T)', 'row by row'],
    ['np.concatenate([x, x])', 'laid out together'],
    ['x[1, 2]', 'a scalar of its own'],
    ['x[[2, 0]]', 'an index array can pick'],
    ['x[x > 8]', 'a mask can pick'],
  ])('%s says why it is one', async (expression, reason) => {
    const scene = await sceneOf(`${MATRIX}c = ${expression}`);
    expect(pictureOf(scene, 'c').badge).toBe('copy');
    expect(said(scene.explanation)).toContain(reason);
  });

  test('a reshape that had to copy shows the axes that cannot merge', async () => {
    const { memory, explanation } = await sceneOf(`${MATRIX}c = x.T.reshape(12)`);
    expect(memory).toMatchObject({ view: { label: 'x.T' }, unmergeable: [0, 1] });
    expect(said(explanation)).toBe(
      'c is a copy: axes 0 and 1 cannot merge. A step along axis 0 is 1 in memory, and would have to be 3·4 = 12.',
    );
  });

  test.each(['x + 0', 'x.sum(axis=0)', 'x.argmax()', 'np.zeros_like(x)'])('%s is new, not a copy', async (value) => {
    expect(pictureOf(await sceneOf(`${MATRIX}y = ${value}`), 'y').badge).toBe('new');
  });
});

test.each([
  ['t[..., 1]', 'Here ... stands for :, :. The integer 1 removes axis 2.'],
  ['t[0, None, :, -1, np.newaxis]', 'The integers 0 and -1 remove axes 0 and 2. None adds axes 0 and 2, of length 1.'],
  ['t[slice(1, 2)]', ''],
  ['t.sum(-2)', 'It works along axis 1 of t, and that axis goes away.'],
  ['t.mean((0, 2), keepdims=True)', 'It works along axes 0 and 2 of t, and those axes stay with length 1.'],
  ['torch.ones(2, 3).softmax(1)', ''],
])('%s tells what became of the axes', async (expression, sentences) => {
  const { explanation } = await sceneOf(`t = np.arange(24).reshape(2, 3, 4)\ng = ${expression}`);
  expect(said(explanation.slice(1))).toBe(sentences);
});

test.each([
  ['v = x[:2]', 'v, so x changes with it.'],
  ['v = x[[0, 1]]', 'v. That is a copy, so x stays as it was.'],
  ['v = x + 1', 'v, so every view of those cells changes with it.'],
])('after %s, a write says what else it reaches', async (statement, ending) => {
  const { explanation } = await sceneOf(`${MATRIX}${statement}\nv[:] = -9`);
  expect(said(explanation)).toBe(`The write goes into the memory of ${ending}`);
});

describe('advanced indexes', () => {
  test.each([
    ['[:, None, [0, 2]]', 'Its shape is (2, 1, 2, 4): 2 from :; 1 from None; 2 from [0, 2]; 4 left as it was.'],
    ['[:, [0, 1], [1, 2]]', 'Its shape is (2, 2): 2 from :; 2 from [0, 1] and [1, 2] broadcast together.'],
    ['[0, :, [1, 2]]', '0 and [1, 2] are separated by :, so their axis goes to the front.'],
    ['[t[..., 0] > 10]', 'Its shape is (3, 4): 3 from the True cells of t[..., 0] > 10; 4 left as it was.'],
  ])('t%s explains its shape', async (index, sentence) => {
    const { explanation } = await sceneOf(`t = np.arange(24).reshape(2, 3, 4)\ng = t${index}`);
    expect(said(explanation)).toContain(sentence);
  });

  test('a list is drawn as the index that it is, and repeats are counted', async () => {
    const scene = await sceneOf('x = np.arange(4)\ng = x[[2, 0, 2]]');
    expect(labelsOf(scene)).toEqual(['x', '[2, 0, 2]', 'g']);
    expect(usesOf(pictureOf(scene, 'x'))).toEqual([1, 0, 2, 0]);
  });

  test.each([
    ['x[m]', 'keeps'],
    ['x[m] = 0', 'overwrites'],
    ['np.where(m, x, 0)', 'chooses'],
    ['np.where(m, 0, x)', 'hides'],
  ])('in %s the mask lies over the data, and True %s', async (statement, meaning) => {
    const scene = await sceneOf(`x = np.arange(4)\nm = np.array([True, False, False, True])\n${statement}`);
    const data = picturesOf(scene).find(({ label }) => label === 'x');
    expect(data.mask).toMatchObject({ label: 'm', meaning });
    expect([...data.tile.masked]).toEqual([1, 0, 0, 1]);
  });
});

describe('broadcasting', () => {
  test('an operand is drawn with its ghosts, and keeps its own layout', async () => {
    const scene = await sceneOf('x = np.zeros((2, 3))\nrow = np.array([1, 2, 3])\ny = x + row');
    const row = pictureOf(scene, 'row');
    expect(row).toMatchObject({ grid: [2, 3], layout: { shape: [3] } });
    expect(row.axes.map(({ isRepeated }) => isRepeated)).toEqual([true, false]);
    expect(valuesOf(row)).toEqual([1, 2, 3, 1, 2, 3]);
    expect(said(scene.explanation)).toContain('Broadcasting repeats row (3,) to fit (2, 3).');
  });

  test('a matrix product has none', async () => {
    const scene = await sceneOf('x = np.zeros((3, 3))\nrow = np.ones((1, 3))\ny = row @ x');
    expect(pictureOf(scene, 'row').grid).toEqual([1, 3]);
  });
});

describe('writes', () => {
  test('show before, after and only the aliases that changed', async () => {
    const scene = await sceneOf(`${MATRIX}top = x[0]\nbottom = x[2]\ncolumn = x[:, 1]\ntop[:] = -1`);
    expect(badgesOf(scene)).toEqual([
      ['top', 'before'],
      ['top', 'after'],
      ['x', 'alias'],
      ['column', 'alias'],
    ]);
    const [before, after, , column] = picturesOf(scene);
    expect([before, after, column].map(valuesOf)).toEqual([
      [0, 1, 2, 3],
      [-1, -1, -1, -1],
      [-1, 5, 9],
    ]);
    expect([column.usage, usesOf(column)]).toEqual(['writes', [1, 0, 0]]);
    expect([before.key, after.key]).toEqual(['top', 'top#1']);
  });

  test('a scatter counts its collisions', async () => {
    const scene = await sceneOf('h = np.zeros(3)\nh[[0, 2, 2]] = 1');
    expect(usesOf(pictureOf(scene, 'h'))).toEqual([1, 0, 2]);
  });
});

describe('opening a chip', () => {
  test('a composite opens into its named parts, each with its result', async () => {
    const { scene, look } = await open(`${MATRIX}s = x.var(axis=1)`);
    expect(scene.rows[0].chips.at(-1).canOpen).toBe(true);
    const first = look({ path: [chip('.var(axis=1)', -1), OPENED] });
    expect(chipsOf(first, 1)[0]).toBe('mean');
    expect(labelsOf(first)).toEqual(['x', 'mean']);
    expect(valuesOf(pictureOf(first, 'mean'))).toEqual([1.5, 5.5, 9.5]);
    const last = look({ path: [chip('.var(axis=1)', -1), chip('any', -1)] });
    expect(valuesOf(pictureOf(last, 's'))).toEqual([1.25, 1.25, 1.25]);
  });

  const definition = 'def f(a):\n    b = a * 2\n    return b.T\n';

  test('a call opens into its body, under the names that the body uses', async () => {
    const { look } = await open(`${definition}${MATRIX}y = f(x)`);
    const inside = look({ path: [chip('f(x)', -1), OPENED] });
    expect(chipsOf(inside, 1)).toEqual(['b = a * 2', 'return b.T']);
    expect(labelsOf(inside)).toEqual(['a', 'b']);
    expect(inside).toMatchObject({ lines: [5, 5], drawnLines: [2, 2] });
  });

  test('a cell that only defines a function draws it as a later cell called it', async () => {
    const { outputOf } = await open(definition, `${MATRIX}y = f(x)`);
    expect(picturesOf(outputOf(1).scene).at(-1).grid).toEqual([4, 3]);
  });
});

describe('loops', () => {
  test('a slider runs over the passes, from the last', async () => {
    const { scene, look } = await open('x = np.zeros(3)\nfor i in range(3):\n    x[i] = i + 1');
    const [{ key, ...slider }] = scene.sliders;
    expect(key).toBe('for i in range(3)#0');
    expect(slider).toMatchObject({ count: 3, position: 2, description: 'pass 3 of 3: i = 2', dropped: 0 });
    expect([0, 1, 99].map((pass) => valuesOf(pictureOf(look({ passes: { [key]: pass } }), 'x')))).toEqual([
      [1, 0, 0],
      [1, 2, 0],
      [1, 2, 3],
    ]);
  });

  test('each loop around a statement has its own', async () => {
    const { look } = await open('for i in range(2):\n    for j in range(3):\n        y = np.array([i, j])');
    const scene = look({ passes: { 'for i in range(2)#0': 0, 'for j in range(3)#0': 1 } });
    expect(valuesOf(pictureOf(scene, 'y'))).toEqual([0, 1]);
  });

  test.each([
    ['for i in range(6):\n    if i < 2:\n        y = np.ones(2)', 'pass 2 of 6: i = 1'],
    ['for i in range(6):\n    y = np.ones(2)\n    if i == 3: break', 'pass 4 of 4: i = 3'],
    ['for i in range(6):\n    y = np.ones(2)\n    1 / (2 - i)', 'pass 3 of 3: i = 2'],
    ['n = 0\nwhile n < 3:\n    y = np.ones(2)\n    n += 1', 'pass 3 of 3'],
    ['ys = [np.ones(k) for k in range(1, 4)]', 'pass 3 of 3: k = 3'],
  ])('the count is of the passes that ran: %j', async (text, description) => {
    expect((await sceneOf(text)).sliders.map((slider) => slider.description)).toEqual([description]);
  });
});

describe('errors', () => {
  test('the step that failed is marked, and its operands are drawn', async () => {
    const { scene, output } = await open(`${MATRIX}y = x.T + np.ones(4)`);
    expect(output.error).toMatchObject({ type: 'ValueError', places: [{ line: 2 }] });
    expect(scene.rows[0].chips.map(({ failed }) => failed)).toEqual([false, false, false, true]);
    expect(labelsOf(scene)).toEqual(['x', 'x.T', 'np.ones(4)']);
  });

  test('what came before can be inspected, and later cells do not run', async () => {
    const { look, outputOf } = await open(`${MATRIX}x[5]`, 'print("later")');
    expect(valuesOf(pictureOf(look({ line: 1 }, 1), 'x'))).toHaveLength(12);
    expect(outputOf(2)).toBeUndefined();
  });

  test('the cells above one that does not parse still run', async () => {
    const { events, outputOf } = await open('print("above")', 'x = (', 'print("below")');
    expect(events.find(({ kind }) => kind === 'unparsed')).toMatchObject({
      cellId: 'cell 2',
      error: { type: 'SyntaxError' },
    });
    expect([outputOf(1).printed.text, outputOf(3)]).toEqual(['above\n', undefined]);
  });
});

test.each([
  ['y = x[rows, columns]', 'reads'],
  ['y = x[rows, [1, 3]]', 'reads'],
  ['x[rows, columns] = -1', 'writes'],
])('in %s no mask lies over the data, and only the paired cells are marked', async (statement, kind) => {
  const { scene } = await open(`${MATRIX}rows = np.arange(3) != 1\ncolumns = np.arange(4) % 2 == 1\n${statement}`);
  const { mask, usage, tile } = pictureOf(scene, 'x');
  expect([mask, usage, pictureOf(scene, 'rows').grid]).toEqual([undefined, kind, [3]]);
  expect([...tile.uses].flatMap((count, position) => (count > 0 ? [position] : []))).toEqual([1, 11]);
});

test('the tensors of a tuple go by its name', async () => {
  const { scene } = await open(`${MATRIX}halves = np.split(x, 2, axis=1)`);
  expect(labelsOf(scene)).toEqual(['x', 'halves[0]', 'halves[1]']);
});
