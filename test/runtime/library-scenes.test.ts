import { describe, expect, test } from 'vitest';
import { chip, labelsOf, open, openWith, pictureOf, picturesOf, said, valuesOf } from './support';

const TORCH = `x = torch.arange(6.).reshape(2, 3)
keep = torch.arange(3) < torch.tensor([[1], [3]])
q = torch.ones(1, 3, 2)`;
const TENSORFLOW = `x = tf.reshape(tf.range(6.), (2, 3))
keep = tf.sequence_mask([1, 3], 3)`;

const inside = (look, part) => look({ path: [chip('call', -1), chip(part)] });
const saidOf = async (probe, picture, cell) => said((await probe(picture, cell)).sentences);

describe('the parts of a library call', () => {
  const ATTENTION = 'y = F.scaled_dot_product_attention(q, q, q, is_causal=True)';

  test('have the mask over the scores from the part that applies it on', async () => {
    const { look } = await open(TORCH, ATTENTION);
    expect(pictureOf(inside(look, 'on or below the diagonal'), 'scale').mask).toBeUndefined();
    expect(pictureOf(inside(look, 'is_causal: True may attend'), 'scale').mask.meaning).toBe('keeps');
  });

  test('are each put down to the part before', async () => {
    const { look, probe } = await open(TORCH, ATTENTION);
    expect(await saidOf(probe, pictureOf(inside(look, 'scale'), 'scale'), [0, 1, 2])).toContain(
      'comes from (query @ key.T)[0, 1, 2].',
    );
  });

  test('are traced through the Python that made them', async () => {
    const { look, probe } = await open(
      `${TORCH}\nclass Twice(nn.Module):\n    def forward(self, x):\n        return x * 2 + 1`,
      'y = nn.Sequential(Twice(), Twice())(x)',
    );
    const first = pictureOf(inside(look, '0: Twice'), '0: Twice');
    expect(await saidOf(probe, first, [0, 1])).toContain('= 3 comes from x[0, 1].');
  });

  test('do not stand in for the mask that the user gave', async () => {
    const { look, probe } = await open(TENSORFLOW, 'y = tf.boolean_mask(x, keep)');
    expect(await saidOf(probe, pictureOf(inside(look, 'gather'), 'y'), [1])).toContain(
      'y[1] = 3 is x[1, 0], because keep[1, 0] is the 2nd True.',
    );
  });

  test('keep their names and their order when they are results too', async () => {
    const { look } = await open(TORCH, 'values, positions = x.topk(2)');
    expect(labelsOf(inside(look, 'find the positions'))).toEqual(['x', 'find the positions']);
  });

  test('are drawn a few at a time, and a mask is not stretched to a shape that is not drawn', async () => {
    const { scene, look } = await open(
      `${TORCH}\nlayer = nn.MultiheadAttention(2, 1, batch_first=True)\npad = ~keep[:1]`,
      'y, weights = layer(q, q, q, key_padding_mask=pad)',
    );
    expect(pictureOf(scene, 'pad').grid).toEqual([1, 3]);
    const labels = labelsOf(inside(look, 'project the output'));
    expect(labels).toContain('softmax');
    expect(labels).not.toContain('project the query');
  });
});

describe('an error inside forward', () => {
  const LAYER = `class Layer(nn.Module):
    def forward(self, scores, depth):
        pad = torch.ones(2, dtype=torch.bool)
        return self(scores, depth - 1) if depth else scores.masked_fill(pad, 0)`;

  test('opens the calls down to the step that failed, until another step is chosen', async () => {
    const { scene, look } = await open(`${TORCH}\n${LAYER}`, 'y = Layer()(x, 1)');
    expect(labelsOf(scene)).toEqual(expect.arrayContaining(['scores', 'pad']));
    expect(scene.rows).toHaveLength(5);
    expect(look({ path: [chip('call', -1)] }).rows).toHaveLength(1);
  });

  test('leaves a deep recursion closed', async () => {
    expect((await open(`${TORCH}\n${LAYER}`, 'y = Layer()(x, 20)')).scene.rows).toHaveLength(1);
  });
});

describe('a sentence', () => {
  test.each([
    [TORCH, 'y = x.masked_fill(keep, 0)', [0, 1], 'y[0, 1] = 1 is x[0, 1], because keep[0, 1] is False'],
    [TORCH, 'y = x.tril()', [0, 2], 'y[0, 2] = 0, because (tril’s mask)[0, 2] is False.'],
    [TORCH, 'y = (x[:, :2] + keep[:, :2]).sum(1)', [0], 'x[0, 0], x[0, 1], keep[0, 0] and keep[0, 1].'],
    [TORCH, 'table = nn.Embedding(4, 2)\nids = torch.tensor([3])\ny = table(ids)', [0, 1], 'is weight[3, 1], because'],
    [TORCH, 'y = x.scatter_add(1, torch.tensor([[0, 0]]), x)', [0, 0], '2 writes collide here, and each is added.'],
    [TENSORFLOW, 'y = tf.scatter_nd([[1], [1]], [1, 2], [3])', [1], '2 writes collide here, and each is added.'],
    ['a = np.ma.masked_less(np.arange(3), 1)', 'y = a.filled(-1)', [0], 'because a.mask[0] is True.'],
    ['a = np.ma.masked_less(np.arange(3), 1)', 'y = a + 1', [0], 'It is masked'],
  ])('explains %#', async (setup, text, cell, expected) => {
    const { scene, probe } = await open(setup, text);
    expect(await saidOf(probe, pictureOf(scene, 'y'), cell)).toContain(expected);
  });

  test('says when a call gave back its own tensor', async () => {
    const { scene } = await open(TORCH, 'y = x.contiguous()');
    expect(said(scene.explanation)).toContain('y is x itself');
  });

  test('does not take an attribute for a view', async () => {
    const { scene } = await open(TORCH, 'x.requires_grad_().sum().backward()\nx.grad');
    expect(pictureOf(scene, 'x.grad').badge).toBeUndefined();
    expect(scene.explanation).toEqual([]);
  });
});

describe('the pictures', () => {
  test('leave out a list that only gave a shape', async () => {
    const { scene } = await open('y = tf.scatter_nd([[1]], [5], [3])');
    expect(labelsOf(scene)).toEqual(['[[1]]', '[5]', 'y']);
  });

  test('show the whole of a variable that is written through a slice', async () => {
    const { scene } = await open(TENSORFLOW, 'v = tf.Variable(x)\nv[0].assign(x[1])');
    const shapes = picturesOf(scene).flatMap(({ label, grid, badge }) => (label === 'v' ? [`${badge} ${grid}`] : []));
    expect(shapes).toEqual(['before 2,3', 'after 2,3']);
  });

  test('reach the lengths behind a mask, past a nearer variable that is too wide', async () => {
    const { scene } = await open(
      'wide = torch.randn(3, 40)\nx = wide[:, :4] + 1\nlengths = torch.tensor([1, 2, 3])\npad = torch.arange(4) >= lengths[:, None]',
      'y = x.masked_fill(pad, 0)',
    );
    expect(labelsOf(scene)).toEqual(['x', 'lengths', 'pad', 'y']);
  });

  test('are never labelled with dots alone', async () => {
    const { scene } = await open('y = (torch.arange(3) < torch.arange(2)[:, None])[None]');
    expect(labelsOf(scene).filter((label) => !/\w/.test(label))).toEqual([]);
  });

  test('name a block mask after its variable', async () => {
    const { scene } = await open(
      'from torch.nn.attention.flex_attention import create_block_mask',
      "causal = create_block_mask(lambda b, h, i, j: i >= j, 1, 1, 3, 3, device='cpu')",
    );
    expect(labelsOf(scene)).toEqual(['causal']);
  });
});

test('the inlay of one piece of a tensor does not name another', async () => {
  const { output } = await open('q, k = torch.ones(4).chunk(2)');
  expect(output.inlays.map(({ text }) => text)).toEqual(['q (2,) float32 · k (2,) float32']);
});

describe('the gradient button', () => {
  const gradientOf = async (setup, text, cell) => (await openWith({ gradient: { cell } }, setup, text)).scene.gradient;
  const ofX = ({ pictures }) => valuesOf(pictures.find(({ label }) => label === '∂ x'));

  test.each([
    [TORCH, 'y = x.masked_fill(~keep, 0) * 2'],
    [TORCH, 'with torch.no_grad():\n    y = torch.where(keep, x, 0) * 2'],
    [TENSORFLOW, 'y = tf.boolean_mask(x, keep) * 2'],
  ])('says which cells a mask cuts off, in case %#', async (setup, text) => {
    const gradient = await gradientOf(setup, text);
    expect(ofX(gradient)).toEqual([2, 0, 0, 2, 2, 2]);
    expect(said(gradient.sentences)).toContain('x: 2 of 6 cells get none.');
  });

  test.each([
    [TORCH, 'x.requires_grad_()\nloss = torch.where(x > 0, x.log(), 0).sum()\nloss.backward()'],
    [
      TENSORFLOW,
      'with tf.GradientTape() as tape:\n  tape.watch(x)\n  loss = tf.where(x > 0, tf.math.log(x), 0.)\ng = tape.gradient(loss, x)',
    ],
  ])('at a backward pass explains that pass, in case %#', async (setup, text) => {
    const { sentences } = await gradientOf(setup, text);
    expect(said(sentences)).toMatch(/^The gradient of (the sum of )?loss.*The NaN starts at \S*log\(/);
  });

  test('tells a rebound variable from the result, and claims no dropped history for a gradient', async () => {
    const { scene, probe } = await openWith({ gradient: {} }, TORCH, 'x = x * keep');
    expect(said(scene.gradient.sentences)).toContain('The old x: 2 of 6 cells get none.');
    expect(await saidOf(probe, scene.gradient.pictures[0], [0, 1])).toBe('(∂ x)[0, 1] = 0. No gradient reaches it.');
  });

  test.each([
    [TORCH, 'y = torch.maximum(x, torch.tensor(1.))', 0.5],
    [TENSORFLOW, 'y = tf.maximum(x, 1.)', 1],
  ])("follows the library's own rule at a tie, for one cell, in case %#", async (setup, text, share) => {
    expect(ofX(await gradientOf(setup, text, [0, 1]))).toEqual([0, share, 0, 0, 0, 0]);
  });

  test.each([
    [TORCH, 'y = torch.where(x > 0, x.log(), 0)'],
    [TENSORFLOW, 'y = tf.where(x > 0, tf.math.log(x), 0.)'],
  ])('says where a NaN starts, in case %#', async (setup, text) => {
    const gradient = await gradientOf(setup, text);
    expect(ofX(gradient)[0]).toBeNaN();
    expect(said(gradient.sentences)).toMatch(/NaN.*log/);
  });

  test.each([
    [TORCH, 'w = x + 1\ny = x.detach() * w.detach() + w'],
    [TENSORFLOW, 'w = x + 1\ny = tf.stop_gradient(x) * tf.stop_gradient(w) + w'],
  ])('stops where the program detaches, in case %#', async (setup, text) => {
    expect(ofX(await gradientOf(setup, text))).toEqual([1, 1, 1, 1, 1, 1]);
  });
});
