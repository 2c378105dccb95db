// Where a scene's pictures stand, how large they are, and what they share with the other scenes of a notebook.
import { describe, expect, test } from 'vitest';
import { chip, labelsOf, MATRIX, OPENED, open, pictureOf, picturesOf, ROOM, said } from './support';

const ATTENTION = `q, k, v = (torch.randn(2, 2, 64, 16) for _ in range(3))
causal = torch.ones(64, 64, dtype=torch.bool).tril()
scores = q @ k.transpose(-2, -1)
hidden = scores.masked_fill(~causal, -torch.inf)
out = hidden.softmax(-1) @ v`;

const coloursOf = ({ axes }) => axes.map(({ colour }) => colour);

describe('pictures stand in the order written', () => {
  test.each([
    ['y = b + a', ['b', 'a', 'y']],
    ['y = b * a.T', ['b', 'a', 'a.T', 'y']],
    ['y = np.where([True, False], b, a)', ['[True, False]', 'b', 'a', 'y']],
    ['y = np.where(m, a, 0)', ['m', 'a', 'y']],
    ['b[m] = a[0, 0]', ['b', 'm', 'a', 'a[0, 0]', 'b']],
    ['b @ a.reshape(4)', ['b', 'a', 'a.reshape(4)']],
  ])('%s', async (statement, labels) => {
    const { scene } = await open(`a = np.ones((2, 2))\nm = a > 0\nb = np.eye(2)\n${statement}`);
    expect(labelsOf(scene)).toEqual(labels);
  });

  test('with an earlier variable just before the operand that it led to', async () => {
    const { scene } = await open('n = np.arange(2)\nm = n > 0\nx = np.ones(2)\ny = x * m');
    const placed = scene.pictures.map(({ picture, hasArrow }) => `${hasArrow ? '→ ' : ''}${picture.label}`);
    expect(placed).toEqual(['x', 'n', '→ m', '→ y']);
  });
});

test.each([
  ['keep = np.arange(3) < n[:, None]\ny = ~keep', true],
  ['keep = np.arange(3)[:, None] < n\ny = ~keep', undefined],
  ['keep = n < n[:, None]\ny = ~keep', undefined],
  ['keep = n > 1\ny = ~keep', undefined],
  ['y = np.arange(3) < n[:, None]', undefined],
])('an earlier vector stands level with the rows that it speaks of: %s', async (code, isUpright) => {
  const { scene } = await open(`n = np.array([3, 1, 2])\n${code}`);
  expect(pictureOf(scene, 'n').isUpright).toBe(isUpright);
});

describe('a scene on a screen', () => {
  const fitted = async (text, line, height, room = ROOM) =>
    (await open(text)).service.scene('cell 1', { line }, room, height);
  const sidesOf = (scene) => new Set(picturesOf(scene).map(({ side }) => side));
  const leadersOf = ({ pictures }) => pictures.flatMap(({ picture, isLeading }) => (isLeading ? picture.label : []));

  test('shrinks large pictures only as far as it has to', async () => {
    const scenes = [await fitted(ATTENTION, 4, 2000), await fitted(ATTENTION, 4, 500)];
    expect(scenes.map(sidesOf)).toEqual([new Set([undefined]), new Set([160])]);
    expect(scenes.flatMap(leadersOf)).toEqual([]);
  });

  test('puts the result first when that is not enough, and still draws every step', async () => {
    const scene = await fitted(ATTENTION, 4, 480, 340);
    expect(leadersOf(scene)).toEqual(['hidden']);
    expect(labelsOf(scene)).toEqual(expect.arrayContaining(['scores', 'causal', '~causal']));
  });

  test('keeps the numbers of the result, and of every small picture', async () => {
    const scene = await fitted('x = np.random.rand(14, 14)\nrow = np.ones(14)\ny = (x + 1) * x[:2, :2].sum()', 3, 400);
    expect(['x', 'x[:2, :2]', 'y'].map((label) => pictureOf(scene, label).side)).toEqual([128, undefined, undefined]);
  });

  test('captions a shrunk picture with its own operation', async () => {
    const scene = await fitted('x = np.eye(99)\ny = (x @ x.transpose(1, 0) / 4).sum(0)', 2, 400);
    expect(picturesOf(scene).flatMap(({ briefLabel }) => briefLabel ?? [])).toEqual(['x @ …', '… / 4']);
  });

  test('keeps the ids of shrunk pictures that have not changed', async () => {
    const { service } = await open('x = np.eye(128)\ny = x.T * 2 + 1');
    const [first, second] = [0, 1].map(() => picturesOf(service.scene('cell 1', {}, ROOM, 600)));
    expect(first.map(({ side }) => side)).not.toContain(undefined);
    expect(second.map(({ id }) => id)).toEqual(first.map(({ id }) => id));
  });

  test('has one scrolling line for the chips of a long function', async () => {
    const body = Array.from({ length: 12 }, (_, line) => `    value_${line} = np.ones(2) * ${line}\n`).join('');
    const { look } = await open(`def f():\n${body}    return value_0\ny = f()`);
    expect(look({ path: [chip('f()', -1), OPENED] }).rows.map(({ isCrowded }) => isCrowded)).toEqual([undefined, true]);
  });
});

describe('an axis keeps its colour', () => {
  /** Every list of colours that each name has, in the scenes of these lines. */
  function coloursByName(scenes) {
    const found = {};
    for (const picture of scenes.flatMap(picturesOf).filter(({ layout, grid }) => `${layout.shape}` === `${grid}`))
      found[picture.label] = new Set([...(found[picture.label] ?? []), coloursOf(picture).join('')]);
    return Object.fromEntries(Object.entries(found).map(([name, lists]) => [name, [...lists].join(' or ')]));
  }

  test('in every statement of a cell, where queries, keys and features each have one', async () => {
    const { look } = await open(ATTENTION);
    expect(coloursByName([2, 3, 4, 5].map((line) => look({ line })))).toMatchObject({
      q: '0123',
      k: '0143',
      v: '0143',
      causal: '24',
      scores: '0124',
      hidden: '0124',
      out: '0123',
    });
  });

  test('in later cells, in the editor, and among the operands of a call that failed', async () => {
    const { outputOf, service } = await open(`${MATRIX}t = x.T`, 'u = t.max(1, keepdims=True) * t', 'np.dot(u, t)');
    expect(coloursByName([1, 2, 3].map((number) => outputOf(number).scene))).toMatchObject({ t: '10', u: '10' });
    expect(coloursOf(service.variable('cell 2', 't', 4, ROOM))).toEqual([1, 0]);
  });

  test('in every pass of a loop, and through a write', async () => {
    const { look } = await open(
      `${MATRIX}t = x.T.copy()\nfor i in range(3):\n    y = np.ones((4, 3), int)\n    t += y`,
    );
    const scenes = [0, 1, 2].map((pass) => look({ line: 4, passes: { 'for i in range(3)#0': pass } }));
    expect(coloursByName(scenes)).toEqual({ y: '10' });
  });

  test('and the axis that None adds does not take that of another', async () => {
    const { scene } = await open(`${MATRIX}y = x[:, None, [0, 2]]`);
    expect(coloursOf(pictureOf(scene, 'y'))).toEqual([0, 2, 1]);
  });
});

test('labels go with an axis into later cells, until its positions move', async () => {
  const { look } = await open(
    'from stridescope import show\ns = np.eye(2)\nshow(s, axes="query key", labels=["a", "b"])',
    'p = (s * 2).T\nr = s[::-1]\ns[:] = r\nq = s + 1',
  );
  const wordsOf = (line, label) =>
    pictureOf(look({ line }), label).axes.map(({ name, labels }) => labels && `${name} ${labels}`);
  expect(wordsOf(1, 'p')).toEqual(['key a,b', 'query a,b']);
  expect(wordsOf(2, 'r')).toEqual([undefined, 'key a,b']);
  expect(wordsOf(4, 'q')).toEqual([undefined, 'key a,b']);
});

describe('a mask that is added', () => {
  test.each([
    ['s = np.ones((2, 2))\nm = np.array([0, -np.inf])\ny = s + m', -Infinity],
    ['s = np.ones((2, 2), np.float32)\nm = np.array([0, -1e9])\ny = m + s', -1e9],
    ['s = torch.ones(2, 2)\nm = torch.tensor([0., 1]) * -1e4\ns += m', -1e4],
    ['s = torch.ones(2, 2)\nm = torch.tensor([0, -100.]).double()\ny = torch.add(s, m).softmax(-1)', -100],
    ['s = tf.ones((2, 2))\nm = tf.constant([0, -1e9])\ny = s + m', -1e9],
  ])('lies over the scores in %j', async (text, added) => {
    const { scene } = await open(text);
    const { mask, tile } = picturesOf(scene).find(({ label }) => label === 's');
    expect(mask).toMatchObject({ label: 'm', meaning: 'hides', added });
    expect([...tile.masked]).toEqual([0, 1, 0, 1]);
  });

  test.each(['np.array([0, -3.])', 'np.array([0.5, -np.inf])', 'np.array([0, 1e9])'])('%s is none', async (term) => {
    const { scene } = await open(`s = np.ones(2)\ny = s + ${term}`);
    expect(pictureOf(scene, 's').mask).toBeUndefined();
  });
});

test('bools that multiply lie over the data, unless that is a mask too', async () => {
  const { look } = await open('x = np.ones(2)\nm = np.array([True, False])\ny = m * x\nboth = m * ~m');
  expect(pictureOf(look({ line: 3 }), 'x').mask).toMatchObject({ label: 'm', meaning: 'keeps' });
  expect(picturesOf(look({ line: 4 })).flatMap(({ mask }) => mask ?? [])).toEqual([]);
});

test('attention with a mask has a colour scale of its own', async () => {
  const { scene } = await open(
    'x = torch.randn(3, 4) * 9\npad = torch.arange(3) > 1\ny = nn.MultiheadAttention(4, 1)(x, x, x, key_padding_mask=pad)',
  );
  const { domain, summary } = pictureOf(scene, 'y[1]');
  expect(domain).toEqual(summary.range);
});

test('a mask from inside a call is named after the call', async () => {
  const { scene } = await open('x = torch.ones(2, 2)\ny = x.triu(1).bool()');
  expect(pictureOf(scene, 'x').mask.label).toBe('triu’s mask');
});

test('repeats that lie along a slider are not said to be faint', async () => {
  const { scene } = await open('y = np.ones((3, 16, 16)) + np.eye(16)');
  expect(said(scene.explanation)).toContain('to fit (3, 16, 16). The repeats take no memory.');
});

test.each([
  ['def f(): return {"k": np.ones(2), "n": 1, "v": (None, np.ones(3))}\nd = f()', ["d['k']", "d['v'][1]"]],
  ['x = np.arange(3)\n0 < x < 2', ['x', '0 < x']],
])('%j names its results truly', async (text, labels) => {
  expect(labelsOf((await open(text)).scene)).toEqual(labels);
});

test('in a swap, each write marks its own cells, and the values that are read have no mark', async () => {
  const { scene } = await open('m = np.arange(3)\nm[:1], m[2:] = m[2:], m[:1].copy()');
  const written = picturesOf(scene).filter(({ usage }) => usage === 'writes');
  expect(written.map(({ badge, tile }) => `${badge} ${tile.uses}`)).toEqual([
    'before 1,0,0',
    'after 1,0,0',
    'after 0,0,1',
  ]);
});

test('uses are counted on the data, and not on windows that share its cells', async () => {
  const { scene } = await open('x = np.arange(5)\nw = np.lib.stride_tricks.sliding_window_view(x, 3)[::2]');
  expect(picturesOf(scene).map(({ tile }) => tile.uses?.join())).toEqual(['1,1,2,1,1', undefined, undefined]);
});
