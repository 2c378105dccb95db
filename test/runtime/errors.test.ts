// Errors as pictures: what is drawn, where the links lead, and that each fix mends the program.
import { describe, expect, test } from 'vitest';
import { chipsOf, open, ROOM, said } from './support';

const TONES = { plain: '', words: '', clash: '!', agreed: '=', implied: '~', missing: '?' };

/** A diagram in one line. In a table, `!` marks a clash, `~` what is implied and `?` what is missing. */
function sketch(diagram) {
  if (diagram.kind === 'strip') return `${diagram.index} outside ${diagram.size}`;
  if (diagram.kind === 'bars') return diagram.bars.map(({ text }) => text).join(' / ');
  if (diagram.kind === 'walk')
    return diagram.stops.map(({ address, isWrong }) => `${isWrong ? '!' : ''}${address}`).join(' ');
  const boxText = (box) => (box ? TONES[box.tone] + box.text : '.');
  return diagram.rows.map(({ label, boxes }) => `${label}: ${boxes.map(boxText).join(' ')}`).join(' / ');
}

async function diagnose(...texts) {
  const notebook = await open(...texts);
  expect(notebook.output.error).toBeDefined();
  const ask = (wantsFixes) => notebook.service.inspect('error', `cell ${texts.length}`, { room: ROOM, wantsFixes });
  const [{ diagnosis }, { remedies = [], lead }] = [await ask(false), await ask(true)];
  return { ...notebook, ...diagnosis, diagnosis, remedies, lead };
}

const ND4J = 'from nd4j import Nd4j, NDArrayIndex, DataType; ';
const EINOPS = 'from einops import rearrange, einsum; ';

/** Line 1 makes the operand that is to blame, line 2 the others, and line 3 fails. */
const KINDS = {
  broadcasting: [
    [
      'm = torch.ones(2, 5).bool()',
      's = torch.zeros(2, 8, 5, 5)',
      's.masked_fill(~m, 0)',
      's: 2 8 !5 5 / ~m: ~1 ~1 !2 5',
      ['~m[:, None, None, :]'],
    ],
    [
      'm = np.ones((4, 3)).mean(1)',
      'x = np.ones((4, 3))',
      'x - m',
      'x: 4 !3 / m: ~1 !4',
      ['np.ones((4, 3)).mean(1, keepdims=True)', 'm[:, None]'],
    ],
    ['b = tf.ones((4, 3))', 'a = tf.ones((3, 4))', 'a + b', 'a: !3 !4 / b: !4 !3', ['tf.transpose(b)']],
    [`${ND4J}v = Nd4j.ones(3)`, 'x = Nd4j.ones(3, 4)', 'x.add(v)', 'x: 3 !4 / v: ~1 !3', ['v.reshape(3, 1)']],
    [
      'm = torch.ones(8, 8).bool()',
      's = torch.ones(5, 5)',
      's * m',
      's: !5 !5 / m: !8 !8',
      ['m[:s.shape[-2], :s.shape[-1]]'],
    ],
    ['c = np.ones((3, 2))', 'x = np.ones((9, 2))', 'x - c', 'x: !9 2 / c: !3 2', ['x[:, None, :]']],
    ['c = np.ones(3)', 'x = np.ones(4)', 'x + c', 'x: !4 / c: !3', []],
  ],
  'assigning, updating and expanding': [
    ['v = np.ones((3, 1))', 'x = np.zeros((3, 4))', 'x[:, 0] = v', 'x[:, 0]: . 3 / v: !3 1', ['v.squeeze(-1)']],
    ['v = torch.ones(4)', 'x = torch.arange(4.)', 'x[x > 1] = v', 'x[x > 1]: !2 / v: !4', ['v[x > 1]']],
    ['b = torch.ones(2, 3)', 'a = torch.ones(3)', 'a += b', 'a: . 3 / b: !2 3', ['a = a + b']],
    ['b = np.ones((3, 5))', 'a = np.ones((3, 1))', 'a -= b', 'a: 3 !1 / b: 3 !5', []],
    ['m = torch.ones(2, 5)', '', 'm.expand(2, 4, -1)', 'asked for: 2 !4 5 / m: ~1 !2 5', ['m[:, None, :]']],
    ['v = tf.range(3)', '', 'tf.broadcast_to(v, [3, 4])', 'asked for: 3 !4 / v: ~1 !3', ['v[:, None]']],
  ],
  'the length of a mask': [
    ['m = np.ones(4, bool)', 'x = np.ones((3, 4))', 'x[m]', 'x: !3 4 / m: !4', ['x[:, m]']],
    ['y = torch.ones(5, 1)', 'x = torch.ones(5, 2)', 'x[y == 1]', 'x: 5 !2 / y == 1: 5 !1', ['y.squeeze(-1) == 1']],
    [
      'm = tf.ones(4, tf.bool)',
      'x = tf.ones((3, 4))',
      'tf.boolean_mask(x, m)',
      'x: !3 4 / m: !4',
      ['tf.boolean_mask(x, m, axis=1)'],
    ],
  ],
  'an index out of range': [
    ['x = np.arange(5)', '', 'x[len(x)]', '5 outside 5', ['x[-1]']],
    ['x = np.ones((4, 9))', 'i, j = 7, 2', 'x[i, j]', 'x: !4 9; 7 outside 4', ['x[j, i]']],
    ['x = np.arange(5)', 'for i in range(5):', '    x[i + 1]', '5 outside 5', ['range(4)']],
    [
      'y = torch.tensor([1, 3])',
      'z = torch.ones(2, 3)',
      'nn.CrossEntropyLoss()(z, y)',
      'z: 2 !3; 3 outside 3',
      ['y - 1'],
    ],
    [
      'i = torch.tensor([0, 12])',
      'e = nn.Embedding(10, 4)',
      'e(i)',
      'e.weight: !10 4; 12 outside 10',
      ['nn.Embedding(13, 4)'],
    ],
    ['i = tf.constant([0, -1])', 'x = tf.range(4)', 'tf.gather(x, i)', '-1 outside 4', []],
    ['i = tf.constant([[0, 2], [1, 3]])', 'x = tf.ones((2, 3))', 'tf.gather_nd(x, i)', 'x: 2 !3; 3 outside 3', []],
    [`${ND4J}x = Nd4j.ones(2, 3)`, '', 'x.get(NDArrayIndex.all(), NDArrayIndex.point(3))', 'x: 2 !3; 3 outside 3', []],
  ],
  'indices that do not suit the axes': [
    ['y = np.ones((4, 2))', '', 'y[:, 1, 0]', 'y: 4 2 ? / index: : 1 !0', ['y[:, 1]']],
    ['y = torch.tensor(1.)', '', 'y[0]', 'y: ? / index: !0', ['y.item()']],
    ['y = tf.ones(4)', '', 'y[:, 1]', 'y: 4 ? / index: : !1', []],
    ['j = np.arange(3)', 'i = np.arange(2); x = np.eye(4)', 'x[i, j]', 'i: !2 / j: !3', ['x[np.ix_(i, j)]']],
    ['x = np.ones(3)', '', 'x.sum(axis=1)', 'x: 3 ?', ['x.sum(axis=-1)']],
    ['x = torch.ones(2, 3)', '', 'x.permute(1, 2, 0)', 'x: 2 3 ? / order: 1 2 !0', []],
    ['x = torch.ones(2, 3)', '', 'b, t, c = x.size()', 'x: 2 3 ?', []],
    ['x = tf.ones(2)', '', 'x.shape[1]', 'x: 2 ?', []],
  ],
  reshaping: [
    ['x = np.arange(10)', '', 'x.reshape(3, 4)', '10 / 3 × 4 = 12', []],
    ['x = torch.ones(5, 2, 3)', '', 'x.view(8, 6)', '5 × 2 × 3 = 30 / 8 × 6 = 48', ['x.view(-1, 6)']],
    [
      'x = tf.ones((2, 2, 3))',
      '',
      'tf.reshape(x, [-1, 5])',
      '2 × 2 × 3 = 12 / 2 × 5 = 10',
      ['tf.reshape(x, [x.shape[0], -1])'],
    ],
    [`${ND4J}x = Nd4j.arange(6)`, '', 'x.reshape(4, 2)', '6 / 4 × 2 = 8', ['x.reshape(-1, 2)']],
    [`${EINOPS}x = np.ones((5, 10))`, '', 'rearrange(x, "t (h d) -> h t d", h=4)', 'x: 5 !10 / needs: ~? !4 × ?', []],
    [`${EINOPS}x = tf.ones((3, 8))`, '', 'rearrange(x, "b c w -> b (c w)")', 'x: 3 8 ?', ['x[None]']],
  ],
  strides: [
    [
      't = torch.ones(2, 3).T',
      'y = t * 2',
      'y.view(6)',
      'y: =3 =2 / stride: !1 !3; 0 3 !1 4',
      ['y.reshape(6)', 'y.contiguous().view(6)'],
    ],
    ['t = np.ones((2, 3)).T', '', 't.reshape(6, copy=False)', 't: =3 =2 / stride: !1 !3; 0 3 !1 4', []],
    [
      'r = np.ones((2, 3))[:, ::-1]',
      't = r.T',
      'torch.from_numpy(t)',
      't: =3 2 / stride: !-1 3; 2 !1 !0',
      ['t.copy()'],
    ],
  ],
  products: [
    ['a = np.ones((3, 4))', 'b = np.ones((5, 4))', 'a @ b', 'a: 3 !4 / b: . !5 4', ['a @ b.T']],
    ['w = np.ones(3)', 'x = np.ones((9, 3))', 'np.dot(w, x)', 'w: !3 / x: !9 3', ['np.dot(w, x.T)', 'np.dot(x, w)']],
    [
      'a = torch.ones(2, 4, 5, 8)',
      'b = torch.ones(2, 8, 3)',
      'a @ b',
      'a: 2 !4 5 =8 / b: . !2 . =8 3',
      ['b[:, None, :, :]'],
    ],
    ['a = torch.ones(2, 3, 4)', 'b = torch.ones(4, 2)', 'a.mm(b)', 'a: 2 3 !4 / b: 4 2', ['a.matmul(b)']],
    ['q = tf.ones((5, 8))', 'k = tf.ones((5, 4))', 'tf.matmul(q, k, transpose_b=True)', 'q: 5 !8 / kᵀ: . !4 5', []],
    [
      `${ND4J}a = Nd4j.ones(2, 3)`,
      'b = Nd4j.ones(4, 3)',
      'a.mmul(b)',
      'a: 2 !3 / b: . !4 3',
      ['a.mmul(b.transpose())'],
    ],
    ['a = torch.ones(2, 3)', 'b = torch.ones(4, 3)', 'torch.einsum("ij,jk", a, b)', 'a: 2 !3 . / b: . !4 3', ['b.T']],
    [`${EINOPS}a = np.ones((2, 3))`, '', 'einsum(a, "batch row column -> row")', 'a: 2 3 ?', []],
  ],
  'layers and losses': [
    ['x = torch.ones(2, 6)', 'f = nn.Linear(4 * 2, 3)', 'f(x)', 'x: 2 !6 / f takes: ~any !8', ['nn.Linear(6, 3)']],
    ['x = torch.ones(2, 2, 4)', 'f = nn.Linear(8, 3)', 'f(x)', 'x: 2 2 !4 / f takes: ~any ~any !8', ['x.flatten(1)']],
    [
      'x = torch.ones(2, 5, 5, 3)',
      'f = nn.Conv2d(3, 1, 3)',
      'f(x)',
      'x: 2 !5 5 3 / f takes: ~any !3 ~any ~any',
      ['x.permute(0, 3, 1, 2)'],
    ],
    [
      'x = torch.ones(2, 8, 5)',
      'f = nn.LayerNorm(8)',
      'f(x)',
      'x: 2 8 !5 / f takes: ~any ~any !8',
      ['x.transpose(-2, -1)'],
    ],
    [
      'h = torch.ones(3, 1, 4)',
      'f = nn.GRU(2, 4, batch_first=True)',
      'f(torch.ones(3, 5, 2), h)',
      'must be: !1 !3 4 / h: !3 !1 4',
      ['h.transpose(0, 1)'],
    ],
    [
      'z = torch.ones(2, 5, 9)',
      'y = torch.zeros(2, 5).long()',
      'F.cross_entropy(z, y)',
      'z: 2 =5 !9 / y: 2 . !5',
      ['z.transpose(-2, -1)'],
    ],
    ['p = torch.ones(4, 1)', 'y = torch.ones(4)', 'nn.BCELoss()(p, y)', 'p: 4 !1 / y: 4', ['p.squeeze(-1)']],
  ],
  attention: [
    [
      'm = torch.ones(2, 5).bool()',
      'q = torch.ones(2, 4, 5, 8)',
      'F.scaled_dot_product_attention(q, q, q, m)',
      'the scores: 2 4 !5 5 / m: ~1 ~1 !2 5',
      ['m[:, None, None, :]'],
    ],
    [
      'k = torch.ones(2, 5, 8)',
      'q = torch.ones(4, 5, 8)',
      'F.scaled_dot_product_attention(q, k, k)',
      'q: !4 5 8 / k: !2 5 8',
      ['F.scaled_dot_product_attention(q, k, k, enable_gqa=True)'],
    ],
    [
      'm = torch.zeros(2, 5).bool()',
      'x = torch.ones(2, 5, 8); f = nn.MultiheadAttention(8, 2)',
      'f(x, x, x, key_padding_mask=m)',
      'must be: !5 !2 / m: !2 !5',
      ['nn.MultiheadAttention(8, 2, batch_first=True)'],
    ],
  ],
  'gathering and scattering': [
    ['i = torch.tensor([0, 2])', 'q = torch.ones(2, 3)', 'q.gather(1, i)', 'q: 2 =3 / i: 2 ?', ['i[:, None]']],
    [
      'i = torch.zeros(3, 1).long()',
      'q = torch.ones(2, 3)',
      'torch.gather(q, dim=1, index=i)',
      'q: !2 =3 / i: !3 =1',
      [],
    ],
    [
      'i = np.zeros(4, int)',
      'x = np.ones((4, 3))',
      'np.take_along_axis(x, i, axis=1)',
      'x: 4 =3 / i: 4 ?',
      ['i[:, None]'],
    ],
    [
      'v = torch.ones(2, 1)',
      'i = torch.zeros(2, 2).long()',
      'torch.ones(2, 3).scatter(1, i, v)',
      'i: 2 !2 / v: 2 !1',
      ['v.expand_as(i)'],
    ],
    [
      'u = tf.ones((1, 1))',
      'x = tf.ones((3, 4))',
      'tf.tensor_scatter_nd_update(x, [[0, 1]], u)',
      'must be: 1 / u: 1 !1',
      ['tf.squeeze(u, -1)'],
    ],
  ],
  joining: [
    [
      'b = torch.ones(2, 4)',
      'a = torch.ones(2, 3)',
      'torch.cat([a, b])',
      'a: =2 !3 / b: =2 !4',
      ['torch.cat([a, b], dim=1)'],
    ],
    ['y = np.ones(4)', 'x = np.ones((4, 2))', 'np.hstack((x, y))', 'x: 4 2 / y: 4 ?', ['y[:, None]']],
    ['b = tf.ones(4)', 'a = tf.ones(3)', 'tf.stack([a, b], 0)', 'a: !3 / b: !4', ['tf.concat([a, b], 0)']],
    ['a = torch.tensor(1.)', '', 'torch.cat([a, a])', 'a: ?', ['torch.stack([a, a])']],
    [
      `${ND4J}b = Nd4j.ones(2, 4)`,
      'a = Nd4j.ones(2, 3)',
      'Nd4j.concat(0, a, b)',
      'a: =2 !3 / b: =2 !4',
      ['Nd4j.concat(1, a, b)'],
    ],
  ],
  dtypes: [
    ['i = np.zeros(2)', 'x = np.arange(6)', 'x[i]', 'i: !float64 / an index is: =integer', ['i.astype(int)']],
    ['i = torch.tensor([.5])', 'x = torch.ones(6)', 'x[i]', 'i: !float32 / an index is: =integer', []],
    ['m = torch.eye(2)', 's = torch.ones(2, 2)', 's.masked_fill(m, 0)', 'm: !float32 / a mask is: =bool', ['m.bool()']],
    ['m = torch.tensor([0, 7])', '', 'torch.where(m, 1, 0)', 'm: !int64 / a mask is: =bool', []],
    ['m = tf.constant([1, 0])', '', 'tf.where(m, 1, 0)', 'm: !int32 / a mask is: =bool', ['tf.cast(m, tf.bool)']],
    ['m = torch.eye(2) > 0', '', '1 - m', 'm: !bool / - takes: =number', ['~m', 'm.float()']],
    [
      'a = np.ones((2, 3))',
      'x = torch.from_numpy(a); f = nn.Linear(3, 1)',
      'f(x)',
      'x: !float64 / f.weight: =float32',
      ['x.float()'],
    ],
    ['a = tf.range(3)', 'b = tf.ones(3)', 'a * b', 'a: !int32 / b: =float32', ['tf.cast(a, tf.float32)']],
    [
      `${ND4J}a = Nd4j.ones(DataType.DOUBLE, 2, 2)`,
      'b = a.castTo(DataType.FLOAT)',
      'a.mmul(b)',
      'a: !float64 / b: =float32',
      ['a.castTo(DataType.FLOAT)'],
    ],
    ['a = torch.arange(4)', '', 'a.mean()', 'a: !int64 / mean takes: =float', ['a.float()']],
    ['a = np.arange(4)', '', 'a /= 2', 'a: !int64 / the result: =float', ['a = a / 2']],
    ['s = torch.ones(2).half()', '', 's.masked_fill(s > 0, -1e9)', '0 to -65504 / -1e9', ['torch.finfo(s.dtype).min']],
  ],
};

async function expectMended({ remedies }, fixes) {
  expect(remedies.map(({ fix }) => fix.code)).toEqual(fixes);
  for (const { fix } of remedies) expect((await open(fix.cells[0].text)).output.error).toBeUndefined();
}

describe.each(Object.entries(KINDS))('%s', (_, cases) => {
  test.each(cases)('%s; %s; %s', async (culprit, others, failing, drawn, fixes) => {
    const found = await diagnose([culprit, others, failing].join('\n'));
    expect(found.diagrams.map(sketch).join('; ')).toBe(drawn);
    expect(found.leads[0].visit.where).toBe('line 1');
    await expectMended(found, fixes);
  });
});

test.each([
  ['x[(x > 1) and not x > 3]', '(x > 1) & ~(x > 3)'],
  ['x[1 < x < 3]', '(1 < x) & (x < 3)'],
  ['x[x > 1 & x < 3]', '(x > 1) & (x < 3)'],
  ['x[x > .5 | x < 3]', '(x > .5) | (x < 3)'],
  ['x[:len(x) / 2]', 'x[:len(x) // 2]'],
  ['x[len(x) / (4 // 2)]', 'x[len(x) // (4 // 2)]'],
  ['tf.eye(5)[:, x]', 'tf.gather(tf.eye(5), x, axis=1)'],
  ['f = x / 2; f[~f > 1]', '~(f > 1)'],
  ['f = x / 2; f ^ 2', 'f ** 2'],
  ['x.reshape(len(x) / 5, 5)', 'x.reshape(len(x) // 5, 5)'],
  ['x if x > 2 else 0', 'np.where(x > 2, x, 0)'],
  ['x[x in [1, 2]]', 'np.isin(x, [1, 2])'],
  ['t = torch.eye(2); t[:, ::-1]', 't.flip(1)'],
  ['t = torch.ones(2, 3, 4); t.transpose(1, 0, 2)', 't.permute(1, 0, 2)'],
  ['x.unsqueeze(dim=0)', 'np.expand_dims(x, axis=0)'],
  ['(x - 1).abs()', 'np.abs(x - 1)'],
  ['x.expand(2, 5)', 'np.broadcast_to(x, (2, 5))'],
  ['x.length', 'len(x)'],
  ['t = torch.eye(2); t.max(1) + 1', 't.max(1).values'],
  ['t = torch.eye(2); t - t.max(1)', 't.max(1).values'],
  ['x.masked_fill(x > 1, 0)', 'np.where(x > 1, 0, x)'],
  ['tf.reduce_sum(tf.eye(2), dim=0)', 'tf.reduce_sum(tf.eye(2), axis=0)'],
  ['t = torch.eye(2); t.view(len(t) / 2, -1)', 't.view(len(t) // 2, -1)'],
  ['x.sum(dim=0, keepdim=True)', 'x.sum(axis=0, keepdims=True)'],
  ['np.cat([x, x], dim=0)', 'np.concatenate([x, x], axis=0)'],
  ['t = torch.eye(2); t.copy()', 't.clone()'],
  ['c = tf.range(6); c.reshape(2, 3)', 'tf.reshape(c, [2, 3])'],
  ['c = tf.range(6); c.reshape((2, 3))', 'tf.reshape(c, (2, 3))'],
  ['tf.sum(x)', 'tf.reduce_sum(x)'],
  ['rows = [[1, 2]]; rows.shape', 'np.array(rows).shape'],
  ['x.sum(keepdims=true)', 'True'],
  ['array([[1, 2], [3, 4]])', 'np.array'],
])('%s is a slip of spelling, and becomes %s', async (failing, fix) => {
  await expectMended(await diagnose(`x = np.arange(5)\n${failing}`), [fix]);
});

test.each([
  ['x.shape()', ['x.shape']],
  ['x.size(0)', ['x.shape[0]']],
  ['x.shape(0)', ['x.shape[0]']],
  ['torch.eye(3)(0, 1)', ['torch.eye(3)[0, 1]']],
  ['x.reshape[5, 1]', ['x.reshape(5, 1)', 'x.reshape([5, 1])']],
  ['np.array[1, 2, 3]', ['np.array([1, 2, 3])']],
  ['torch.eye(3).size[0]', ['torch.eye(3).size(0)', 'torch.eye(3).size()[0]']],
  ['[[1, 2], [3, 4]][:, 0]', ['np.array([[1, 2], [3, 4]])[:, 0]']],
  ['np.zeros(3, 4)', ['np.zeros((3, 4))']],
  ['np.array(1, 2, 3)', ['np.array([1, 2, 3])']],
  ['torch.tensor([1, 2], [3, 4])', ['torch.tensor([[1, 2], [3, 4]])']],
  ['np.stack(x, x, axis=1)', ['np.stack([x, x], axis=1)']],
  ['t = torch.eye(2); torch.cat(t, t, 1)', ['torch.cat([t, t], 1)']],
])('%s has the wrong brackets, and becomes %j', async (failing, fixes) => {
  await expectMended(await diagnose(`x = np.arange(5)\n${failing}`), fixes);
});

test.each([
  'torch.zeros(3, 4, colour=1)',
  'def stack(a): pass\nstack(x, x)',
  'n = 2; n(x)',
  'np.zeros((3, 4), 5)',
  'x.view("i2")',
  'x.reshape()',
  'x.constructor',
  'tensor.shape',
  'def f(a): pass\nf(x, dim=0)',
  'torch.ones(2).flip(0, keepdim=True)',
  'x.reshape(2, 2, colour=1)',
  'torch.ones(2, 3).softmax(dim="a")',
  'torch.ones(2, 3).masked_fill(torch.ones(5).bool())',
  'raise ValueError("operands could not be broadcast together")',
  'a, b = [1, 2, 3]',
])('%s gets no picture, since the shapes are not what failed', async (failing) => {
  expect((await diagnose(`x = np.zeros(3, "i1")\n${failing}`)).diagnosis).toBeUndefined();
});

test("another library's word whose arguments do not carry over is named, with no fix", async () => {
  const { words, remedies } = await diagnose('x = np.eye(2)\nx.expand(3, -1, -1)');
  expect([said([words]), remedies]).toEqual(['Its nearest to expand is np.broadcast_to(x, (…)).', []]);
});

test.each(['np.arange(3)', 'torch.arange(3)'])('%s is no bound of a slice', async (lengths) => {
  const { words } = await diagnose(`n = ${lengths}\n(n[:, None] + n)[:, :n]`);
  expect(said([words])).toContain('n holds 3 numbers');
});

test('a mask as the test of an if is offered any and all', async () => {
  await expectMended(await diagnose('x = np.arange(5)\nif x > 2:\n    pass'), ['(x > 2).any()', '(x > 2).all()']);
});

test.each(['np.array', 'torch.tensor', 'tf.constant'])('ragged rows in %s are drawn with their gaps', async (make) => {
  const { diagrams, words } = await diagnose(`${make}([[1, 2, 3], [4]])`);
  expect(diagrams.map(sketch)).toEqual(['row 0: 1 2 3 / row 1: 4 ? ?']);
  expect(said([words])).toContain('Row 0 has 3 numbers, and row 1 has 1.');
});

test('the axis that is missing is the one that the library names', async () => {
  const { title } = await diagnose('np.lib.stride_tricks.sliding_window_view(np.arange(9), 4, 2)');
  expect(title).toBe('There is no axis 2');
});

describe('a cell that does not parse', () => {
  async function diagnoseSyntax(text) {
    const { service } = await open('x = np.arange(5); m = x > 2', text);
    const ask = (wantsFixes) => service.inspect('syntax', 'cell 2', { room: ROOM, wantsFixes });
    return { ...(await ask(false)), ...(await ask(true)) };
  }

  test.each([
    ['x[!m]', 'x[~m]'],
    ['x[x > 1 && !m]', 'x[(x > 1) & ~m]'],
    ['y = x[m||x<1]  # a && b', 'y = x[m | (x<1)]  # a && b'],
    ['if len(x) > 1 && !False: print("!")', 'if len(x) > 1 and not False: print("!")'],
    ['x[x => 3]', 'x[x >= 3]'],
    ['x[x =! 3]', 'x[x != 3]'],
    ['print x.shape\nfor v in x: print v, 1', 'print(x.shape)\nfor v in x: print(v, 1)'],
    ['np.array([[1 -2 3.]\n [4 5 -6]])', 'np.array([[1, -2, 3.],\n [4, 5, -6]])'],
  ])('%s becomes %s', async (text, mended) => {
    const { diagnosis, remedies } = await diagnoseSyntax(text);
    expect(diagnosis).toBeDefined();
    expect(remedies.map(({ fix }) => fix.cells[0].text)).toEqual([mended]);
  });

  test.each(['x[1:', 'x = = 1', 'f"{x!r}" 1', 'x[0] "a && b" y'])('%s is no known slip', async (text) => {
    expect((await diagnoseSyntax(text)).diagnosis).toBeUndefined();
  });

  test('is offered no fix that would fail', async () => {
    expect((await diagnoseSyntax('x[!unknown]')).remedies).toEqual([]);
  });
});

test('with a wrong shape and a wrong dtype, the picture is of the one that the library met', async () => {
  const { output, title } = await diagnose('tf.ones(3) + tf.range(4)');
  expect(output.error.message).toContain('expected to be a float tensor');
  expect(title).toBe('TensorFlow never converts a tensor by itself');
});

test('the cells of an index that are out of range are lit, and an ignored label is not', async () => {
  const { pictures, words } = await diagnose('y = torch.tensor([5, -100, 1, 7])\nF.cross_entropy(torch.ones(4, 3), y)');
  expect([...pictures[0].tile.uses]).toEqual([1, 0, 0, 1]);
  expect(said([words])).toContain('y[0] is 5, and 1 more cell is out of range');
});

test('an index that is out of range links to the write that put it there', async () => {
  const { leads } = await diagnose(
    'a = torch.zeros(2).long()\nb = a.clone()\nb[1] = -100\nb[0] = 1\ntorch.eye(4).gather(1, torch.cat([a, b])[:, None])',
  );
  expect([said([leads[0].words]), leads[0].visit.where]).toEqual([
    'torch.cat([a, b])[:, None][3, 0] got its value -100 from b[1] = -100',
    'line 3',
  ]);
});

test('a link goes through names, a call and cells to the step that made the shape', async () => {
  const { leads, look, remedies } = await diagnose(
    'def padding(ids):\n    first = ids[:, 0]\n    return first != 0',
    'pad = padding(torch.ones(2, 3))\nalias = pad',
    'torch.ones(2, 4) * alias',
  );
  const [{ words, visit }] = leads;
  expect(said([words])).toBe('alias got its shape (2,) from first = ids[:, 0]');
  expect(visit).toMatchObject({ where: 'line 2 of cell 1', code: { cellId: 'cell 1', offset: 30 }, cellId: 'cell 2' });
  const scene = look(visit.focus, 2);
  expect(chipsOf(scene, 2)[scene.rows[2].selected]).toBe('[:, 0]');
  expect(remedies.map(({ outcome }) => outcome)).toEqual(['gives (2, 4)']);
});

describe('a bare squeeze that took a batch of 1', () => {
  test('is named, and its fix is the only one', async () => {
    const found = await diagnose('s = torch.ones(1, 5, 1).squeeze()\nw = s * 2\nw.softmax(dim=1)');
    expect(said([found.leads[0].words])).toContain('It made (1, 5, 1) into (5,)');
    await expectMended(found, ['torch.ones(1, 5, 1).squeeze(dim=-1)']);
  });

  test('further back is named only if sparing the batch mends the error', async () => {
    const start = 'h = np.squeeze(np.ones((1, 5, 1, 3)))\ns = h.sum(-1)\n';
    expect((await diagnose(`${start}s[:, 2]`)).lead.visit.where).toBe('line 1');
    expect((await diagnose(`${start}s + np.ones(7)`)).lead).toBeUndefined();
  });

  test('is found behind the parameter of a function that unpacks its shape', async () => {
    const found = await diagnose('def f(x):\n    b, t = x.shape\nf(torch.ones(1, 5, 1).squeeze())');
    await expectMended(found, ['torch.ones(1, 5, 1).squeeze(dim=-1)']);
  });
});

test('a fix that gets past the error is offered although a later line fails, and says so', async () => {
  const { remedies } = await diagnose('x = np.ones((4, 3)); m = np.ones(4)\ny = x - m\n1 / 0');
  expect(remedies.map(({ outcome }) => outcome)).toEqual(['gives (4, 3), then a later line fails']);
});

test('a change that breaks a line before the error is no fix', async () => {
  const { remedies } = await diagnose('x = np.ones((4, 3))\nm = x.sum(1)\nassert m.ndim == 1\nx / m');
  expect(remedies.map(({ fix }) => fix.code)).toEqual(['m[:, None]']);
});

test('nor is one that mends a later pass of a loop by breaking an earlier one', async () => {
  const { remedies } = await diagnose('for m in np.ones(3), np.ones(4):\n    y = np.ones((4, 3)) + m');
  expect(remedies).toEqual([]);
});
