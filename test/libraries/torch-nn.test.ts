// What the conformance suites cannot record: the steps that calls open into, timm's helpers, and our refusals.
import { expect, test } from 'vitest';
import { run } from '../../src/runtime/run';
import { chip, chipsOf, OPENED, open, picturesOf, said, valuesOf } from '../runtime/support';

const INPUTS = 'import torch\nq = torch.ones(1, 1, 3, 2)\nx = q[0, 0]\nmask = torch.ones(3, 3).tril().bool()\n';
const FLEX = 'from torch.nn.attention.flex_attention import *\n';

/** The last call of a program, and the chips that it opens into. */
async function opened(text) {
  const { scene, look } = await open(INPUTS + text);
  const inside = look({ path: [chip(chipsOf(scene).at(-1), -1), OPENED] });
  return { scene, inside, steps: chipsOf(inside, 1), words: said(scene.explanation) };
}

test('attention opens into its steps, and says that True may attend', async () => {
  const { steps, words } = await opened('F.scaled_dot_product_attention(q, q, q, mask)');
  expect(steps).toEqual(['query @ key.T', 'scale', 'attn_mask: True may attend', 'softmax', 'weights @ value']);
  expect(words).toContain('True means that the query may attend');
});

test('a float mask is said to be added', async () => {
  const { steps, words } = await opened('F.scaled_dot_product_attention(q, q, q, mask.float())');
  expect(steps).toContain('add attn_mask');
  expect(words).toContain('it is added to the scores');
});

test('MultiheadAttention says that True may not attend', async () => {
  const { steps } = await opened('attention = nn.MultiheadAttention(2, 1)\nattention(x, x, x, attn_mask=~mask)');
  expect(steps).toContain('attn_mask: True may not attend');
});

test('a stack of layers explains its mask once', async () => {
  const { steps, words } = await opened(
    'encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(2, 1, 2), 2)\nencoder(x, mask, is_causal=False)',
  );
  expect(steps).toEqual(['layer 0', 'layer 1']);
  expect(words.split('may not attend')).toHaveLength(2);
});

test("stepping enters a module's forward", async () => {
  const { steps } = await opened(
    'class Twice(nn.Module):\n    def forward(self, x):\n        y = x * 2\n        return y\nmodel = Twice()\nmodel(x)',
  );
  expect(steps).toEqual(['y = x * 2']);
});

test('a block mask is drawn cell by cell', async () => {
  const { scene } = await open(`${FLEX}blocks = create_block_mask(lambda b, h, q, kv: q >= kv, None, None, 2, 2)`);
  expect(valuesOf(picturesOf(scene).at(-1))).toEqual([1, 0, 1, 1]);
});

test('a mask_mod that broadcasts is called once', async () => {
  const code = `${FLEX}def causal(b, h, q, kv):\n    print(tuple(q.shape))\n    return q >= kv\ncreate_mask(causal, 2, 2, 3, 4)`;
  expect((await run(code)).stdout).toBe('(1, 1, 3, 1)\n');
});

test("timm's helpers drop whole items, truncate, and make pairs", async () => {
  const { stdout } = await run(`from timm.models.layers import DropPath, to_2tuple, trunc_normal_
rows = DropPath(0.5)(torch.ones(64, 2))
cells = trunc_normal_(torch.zeros(64), a=-0.5, b=1)
print(rows.unique().tolist(), torch.equal(*rows.T), bool(cells.min() >= -0.5), bool(cells.max() <= 1), to_2tuple(3), DropPath(0.1))`);
  expect(stdout).toBe('[0.0, 2.0] True True True (3, 3) DropPath(drop_prob=0.100)\n');
});

test.each([
  'nn.FractionalMaxPool2d(2)',
  'nn.Embedding(2, 2, sparse=True)',
  'nn.ReLU().register_backward_hook(print)',
  'F.interpolate(q, 4, mode="lanczos")',
  'F.gelu(x / 0)',
  'F.relu6(torch.full((16,), torch.nan, requires_grad=True)).sum().backward()',
  'keys = torch.ones(1, 1, 8, 2)\nF.scaled_dot_product_attention(q * torch.nan, keys, keys)',
  'with torch.autocast("cpu"): nn.MultiheadAttention(2, 1)(x, x, x)',
  'torch.optim.SGD([x]).load_state_dict({})',
  'torch.utils.data.DataLoader([1], num_workers=2)',
  ...[
    'z.sum()',
    'torch.tensor(z)',
    'torch.einsum("i", z)',
    'torch.exp(z)',
    'torch.cat([z, z])',
    'z == z',
    'z[0] = 1',
    'z.to(torch.float32)',
    'z + 1',
  ].map((use) => `z = torch.view_as_complex(torch.ones(2, 2))\n${use}`),
  'class Saving(nn.Module):\n    def get_extra_state(self): return 1\nSaving().state_dict()',
  `${FLEX}create_block_mask(noop_mask, 1, 1, 2, 2)[0]`,
  `${FLEX}rows = torch.ones(1, 99).bool()\ncreate_mask(lambda b, h, q, kv: rows[b][kv], 1, 1, 99, 99)`,
])('%s is unsupported', async (code) => {
  expect((await run(INPUTS + code)).error?.type).toBe('UnsupportedError');
});
