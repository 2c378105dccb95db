import { describe, expect, test } from 'vitest';
import { plainText } from '../../src/pictures/phrase';
import { open } from '../runtime/support';
import { drawn, inspecting, told } from './support';

async function inspectMask(code, question) {
  const { ask } = await inspecting('mask', ...[code].flat());
  const answer = await ask(question);
  return { ...answer, ...answer.view, said: answer.view && told(answer.view.findings) };
}
const meanings = ({ uses }) => uses.map(({ meaning, step }) => `${plainText(meaning)}: ${step.where}`);

const CAUSAL = 'm = torch.ones(4, 4).tril().bool()\ns = torch.randn(4, 4)\n';
const BATCH = `lengths = torch.tensor([3, 5])
pad = torch.arange(5) >= lengths[:, None]
causal = torch.ones(5, 5, dtype=torch.bool).tril()
mask = causal & ~pad[:, None, None, :]
weights = torch.randn(2, 2, 5, 5).masked_fill(~mask, -torch.inf).softmax(-1)`;

test.each([
  ['x = np.arange(6.0) * 2', false],
  ['x = np.zeros((3, 3))', false],
  ['x = np.linspace(0, 1, 5)', false],
  ['mask = np.zeros((3, 3))', true],
  ['x = np.tri(3)', true],
  ['x = np.triu(np.full((3, 3), -100.0), 1)', true],
  ['q = torch.randn(1, 3, 2)\ny = F.scaled_dot_product_attention(q, q, q, is_causal=True)', true],
])('whether the scene of %s has a mask', async (code, hasMask) => {
  expect((await open(code)).scene.hasMask).toBe(hasMask);
});

describe('what True means', () => {
  test.each([
    ['y = s.masked_fill(m, 0)', 'True overwrites'],
    ['y = s.masked_fill(m.int()[None] == 0, -1e9)', 'True keeps, False hides'],
    ['y = torch.where(m, s, torch.full_like(s, -1e9))', 'True keeps, False hides'],
    ['y = torch.where(m, s, -s)', 'It chooses between two values'],
    ['y = s[~m]', 'True hides, False keeps'],
    ['y = s * (1 - m.float())', 'True zeroes, False keeps'],
    ['y = m.float() @ s', 'True keeps, False zeroes'],
    ['y = s + m.float() * -1e9', 'True hides, False keeps'],
    ['y = s - 1e4 * (~m).float()', 'True keeps, False hides'],
    ['y = s + m', 'It is only added, which hides nothing'],
    ['y = s + torch.zeros(4, 4).masked_fill_(~m, -torch.inf)', 'True keeps, False hides'],
    ['y = torch.ones(4, 4).masked_fill(~m, -torch.inf).softmax(-1)', 'True keeps, False hides'],
  ])('%s', async (line, meaning) => {
    expect(meanings(await inspectMask(CAUSAL + line, { mask: '0 m' }))).toEqual([`${meaning}: line 3`]);
  });

  test('a mask that becomes a feature is not applied', async () => {
    const view = await inspectMask(`${CAUSAL}y = torch.cat([m.float(), s], 1) @ torch.randn(8, 2)`, { mask: '0 m' });
    expect(view.uses).toEqual([]);
  });

  test('two calls that disagree, one in a module in another cell', async () => {
    const view = await inspectMask([
      `${CAUSAL}y = F.scaled_dot_product_attention(s, s, s, attn_mask=m)`,
      'for _ in range(2):\n    z = nn.TransformerEncoderLayer(4, 2, 8)(s, m)\nm',
    ]);
    expect(meanings(view)).toEqual(['True keeps, False hides: line 3 of cell 1', 'True hides, False keeps: line 2']);
    expect(view.said).toContain('opposite senses');
    expect(view.uses.map(({ step }) => step.cellId)).toEqual(['cell 1', 'cell 2']);
  });

  test('a mask that is given the wrong way round is called the inverse of its pattern', async () => {
    const view = await inspectMask(`${CAUSAL}y = F.scaled_dot_product_attention(s, s, s, attn_mask=~m)`, {
      mask: '0 ~m',
    });
    expect(view.said).toBe('The inverse of causal. Query 3 has nothing left.');
    expect(view.counts).toEqual([3, 2, 1, 0]);
  });
});

test('a combination is described for the whole batch, and taken apart for one slice', async () => {
  const view = await inspectMask(BATCH);
  expect([view.label, view.place]).toEqual(['mask', [0]]);
  expect(view.said).toBe('Causal and padding with lengths 3, 5. Every query has something left.');
  expect(view.counts).toEqual([1, 2, 3, 3, 3]);
  expect(view.formulas.map(({ text }) => text)).toEqual(['mask = causal & ~pad[:, None, None, :]']);
  expect(view.parts.map(({ label, pattern, matrix }) => [label, pattern, drawn(matrix)[3]])).toEqual([
    ['causal', 'True: causal', '11110'],
    ['~pad[:, None, None, :]', 'True: padding with length 3', '11100'],
  ]);
  expect((await inspectMask(BATCH, { place: [1] })).parts[1].pattern).toBe('all True');
  const padding = await inspectMask(BATCH, { mask: '0 pad' });
  expect([padding.nouns.rows, padding.highKeeps, padding.counts]).toEqual(['example', false, [3, 5]]);
});

test('parts are found through a transpose, a function and a write', async () => {
  const view = await inspectMask(`i = np.arange(5)
def local():
    return np.logical_and(i >= i[:, None], i - i[:, None] < 2)
mask = local().T.copy()
mask |= i == 0`);
  expect(view.parts.map(({ label, matrix }) => [label, drawn(matrix)[3]])).toEqual([
    ['i >= i[:, None]', '11110'],
    ['i - i[:, None] < 2', '00111'],
    ['i == 0', '10000'],
  ]);
  expect(view.said).toBe('None of the usual patterns.');
});

test('additive masks that are summed, with rows that left padding empties', async () => {
  const view = await inspectMask(`real = tf.constant([[1., 1, 1, 1], [0, 0, 1, 1]])
ahead = (1 - tf.linalg.band_part(tf.ones((4, 4)), -1, 0)) * -1e9
padding = (1 - real[:, None, :]) * -1e9
bias = ahead + padding`);
  expect(view.said).toBe('Causal and left padding with lengths 4, 2. Queries 0 and 1 have nothing left.');
  expect([view.names, view.place, view.parts.map(({ label }) => label)]).toEqual([
    ['0', '-1e9'],
    [1],
    ['ahead', 'padding'],
  ]);
});

test('the cells that break a pattern are marked and counted, in the slice that has them', async () => {
  const view = await inspectMask('m = np.stack([np.tri(7, dtype=bool)] * 3)\nm[2, 1, 5] = True\nm[2, 5, 2] = False\nm');
  expect(view.said).toBe('Nearly causal. 2 cells break it, first at row 1, column 5.');
  const rows = drawn(view.matrix, (verdict) => '01??-+'[verdict]);
  expect([view.place, rows[1], rows[5]]).toEqual([[2], '11000+0', '11-1110']);
});

test('masks with no name can be inspected from a later line, beside those that have one', async () => {
  const code = `pad = torch.arange(4) > 2
s = torch.randn(4, 4).masked_fill_(pad, -torch.inf)
d = torch.arange(4) - torch.arange(4)[:, None]
s[d > 0] = -torch.inf
total = s.softmax(-1).sum()
total * 2`;
  expect((await open(code)).scene.hasMask).toBe(true);
  const { masks, said } = await inspectMask(code);
  expect([masks.map(({ label }) => label), said]).toEqual([['pad', 'd > 0'], expect.stringMatching(/^Causal/)]);
});

test.each([
  ['[[0], [2]]', '<', 'but not together with another mask. Query 0 of example 1 has no key left'],
  ['[[4], [2]]', '>=', 'Every example has something left.'],
])('padding of %s under a triangle is passed only if they leave every query a key', async (ends, side, words) => {
  const code = `pad = torch.arange(4) ${side} torch.tensor(${ends})
s = torch.randn(2, 4, 4).masked_fill(torch.ones(4, 4).triu(1).bool(), -torch.inf)
w = s.masked_fill(pad[:, None], -torch.inf).softmax(-1)`;
  expect((await inspectMask(code, { mask: '0 pad' })).said).toContain(words);
});

test('slices that differ are described one at a time, and a filter is not called padding', async () => {
  const heads = 'i = np.arange(8)\nm = np.stack([(i <= i[:, None]) & (i[:, None] - i < w) for w in (2, 4)])';
  expect((await inspectMask(heads, { place: [1] })).said).toBe(
    'The slices differ. This one: causal with a window of 4.',
  );
  expect((await inspectMask('x = np.arange(6)\ny = x[x > 3]')).said).toBe('Only the last 2.');
});

test('labels come from show, and then from lists of the right length', async () => {
  const view = await inspectMask(`import stridescope
other = ["a", "b"]
tokens = "the cat sat".split()
m = np.tri(3)
stridescope.show(m, labels=[list("xyz"), list("xyz")])`);
  expect(view.tokens.map(({ name, items }) => [name, items.join(' ')])).toEqual([
    ['show', 'x y z'],
    ['tokens', 'the cat sat'],
  ]);
});

test('what is too large, or is no longer a mask, is refused', async () => {
  const huge = await inspectMask('m = np.broadcast_to(np.arange(8000) < 5, (8000, 8000))\nm[:2, :2]', { mask: '0 m' });
  expect(huge.refusal).toContain('more than 33,554,432 cells');
  expect((await inspectMask('m = np.arange(4)', { mask: '0 m' })).refusal).toContain('two values of a mask');
});
