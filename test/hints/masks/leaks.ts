// Masks that hide too much or too little.
import type { Cases } from '../support';
import { CAUSAL_WEIGHTS, LAYER, NUMPY_SOFTMAX, SDPA, show, THREE_TOKENS } from './programs';

const CACHE = 'q, k, v = torch.zeros(2, 2), torch.ones(3, 2), torch.eye(3)\nT, S = len(q), len(k)\n';
const LAST_ROWS = '[[0.5, 0.5, 0.0], [0.33, 0.33, 0.33]]\n';
const KEEP = 's = torch.randn(3).abs() * 0\nkeep = torch.tensor([1.0, 1.0, 0.0])\n';
const HALVES = '[0.5, 0.5, 0.0]\n';

export const LEAK_CASES: Cases = {
  'causal-mask-misaligned': {
    fires: {
      'is_causal after a cache': [
        `${CACHE}out = ${SDPA}(q, k, v, is_causal=True)${show('out')}`,
        {
          message:
            'With 2 queries and 3 keys, the causal mask is a triangle that starts at the top left, so no query sees key 2.',
          pictures: ['attention weights: 2 never seen'],
          fixedOutput: LAST_ROWS,
        },
      ],
      tril: [
        `${CACHE}keep = torch.tril(torch.ones(T, S))\nw = (q @ k.T).masked_fill(keep == 0, -1e9).softmax(-1)${show('w')}`,
        {
          causes: ['3: This triangle lines up the first query with the first key.'],
          fix: 'torch.tril(torch.ones(T, S), diagonal=S - T)',
          fixedOutput: LAST_ROWS,
        },
      ],
      'the first rows of a ready-made triangle': [
        `${CACHE}bias = torch.ones(8, 8).tril()\nw = (q @ k.T).masked_fill(bias[:T, :S] == 0, -1e9).softmax(-1)${show('w')}`,
        { fix: 'bias[S - T:S, :S]', fixedOutput: LAST_ROWS },
      ],
      'one query in NumPy': [
        `${NUMPY_SOFTMAX}w = softmax(np.zeros((1, 2)) @ np.ones((2, 4)) + np.triu(np.full((1, 4), -np.inf), 1))${show('w')}`,
        { fix: 'np.triu(np.full((1, 4), -np.inf), 4)', fixedOutput: '[[0.25, 0.25, 0.25, 0.25]]\n' },
      ],
      TensorFlow: [
        `keep = tf.linalg.band_part(tf.ones((2, 3)), -1, 0)\nw = tf.nn.softmax(tf.zeros((2, 3)) - 1e9 * (1 - keep))${show('w')}`,
        { fixedOutput: LAST_ROWS },
      ],
    },
    silent: {
      'equal lengths': `${THREE_TOKENS}${SDPA}(q, q, v, is_causal=True)`,
      'a triangle that ends at the last key': `${CACHE}${SDPA}(q, k, v, torch.ones(T, S).tril(S - T).bool())`,
      'a cache with empty slots': `${CACHE}k[2] = 0\n${SDPA}(q, k, v, is_causal=True)`,
      'keys that padding hides too': `${CACHE}${SDPA}(q, k, v, torch.ones(T, S).tril().bool() & (torch.arange(S) < 2))`,
      'rows that are taken by position': `${CACHE}at = 0\n${SDPA}(q, k, v, torch.ones(S, S).tril().bool()[at:at + T])`,
      'sequences of lengths 1 and 2':
        'torch.zeros(2, 4).masked_fill(torch.arange(4) >= torch.tensor([[1], [2]]), -1e9).softmax(-1)',
    },
  },

  'mask-does-not-mask': {
    fires: {
      'a soft cap after the mask': [
        `${KEEP}s = s.masked_fill(keep == 0, -torch.inf)\n(2 * torch.tanh(s / 2)).softmax(0)`,
        {
          underlined: 'torch.tanh(s / 2)',
          message:
            "tanh lifts the scores that the mask had blocked, so the hidden positions still get up to 6% of a row's weight.",
          fix: null,
        },
      ],
      'a clamp after an added mask': [`${KEEP}(s + (1 - keep) * -1e9).clamp(-5, 5).softmax(0)`],
      "NumPy's clip after the mask": [
        `${NUMPY_SOFTMAX}softmax(np.clip(np.where([True, True, False], np.zeros(3) + 1, -np.inf), -3, 3))`,
      ],
      'zeros that are written above the diagonal': [
        `${NUMPY_SOFTMAX}s = np.ones((3, 3)) @ np.eye(3)\ns[np.triu_indices(3, 1)] = 0\nw = softmax(s)${show('w')}`,
        { line: 6, fix: 's[np.triu_indices(3, 1)] = -np.inf', fixedOutput: CAUSAL_WEIGHTS },
      ],
      'zeros that a loop writes past each length': [
        `s = torch.ones(2, 3) @ torch.eye(3)\nfor i, n in enumerate([2, 1]):\n    s[i, n:] = 0\nw = s.softmax(1)${show('w')}`,
        { fixedOutput: '[[0.5, 0.5, 0.0], [1.0, 0.0, 0.0]]\n' },
      ],
      'a product with scores that are all 1': [
        `s = torch.ones(3, 3) * (torch.arange(3) <= torch.arange(3)[:, None])\nw = s.softmax(-1)${show('w')}`,
        { fixedOutput: CAUSAL_WEIGHTS },
      ],
      'a product': [
        `${KEEP}s = s * keep\nw = s.softmax(0)${show('w')}`,
        {
          line: 4,
          message:
            "Multiplying by keep makes a score 0, not -inf, so the hidden positions still get up to 33% of a row's weight.",
          causes: ['3: keep is applied here.'],
          pictures: ['keep: 1 meant to be hidden', 'w: 1 meant to be hidden'],
          fix: 's.masked_fill(keep == 0, float("-inf"))',
          fixedOutput: HALVES,
        },
      ],
      'a tiny fill': [`${KEEP}w = s.masked_fill(keep == 0, -1e-9).softmax(0)${show('w')}`, { fixedOutput: HALVES }],
      'ones that are added': [`${KEEP}w = (s + keep).softmax(0)${show('w')}`, { fixedOutput: HALVES }],
      'floats given to fused attention': [
        `${THREE_TOKENS}causal = torch.ones(3, 3).tril()\nout = ${SDPA}(q, q, v, causal)${show('out')}`,
        { fix: 'causal.bool()', fixedOutput: CAUSAL_WEIGHTS },
      ],
      'floats given to a layer, whose ones were to hide': [
        `${LAYER}m = torch.ones(3, 3).triu(1)\nw = layer(x, x, x, attn_mask=m)[1]${show('w[0].detach()')}`,
        { fix: 'm.bool()', fixedOutput: CAUSAL_WEIGHTS },
      ],
      'floats given to a layer, whose zeros were to hide': [
        `${LAYER}m = torch.ones(3, 3).tril()\nw = layer(x, x, x, attn_mask=m)[1]${show('w[0].detach()')}`,
        { fix: 'm == 0', fixedOutput: CAUSAL_WEIGHTS },
      ],
      'an update in NumPy, with the exponentials written twice': [
        `s = np.full((3, 3), 2.0) + np.arange(3)[:, None]\ns *= np.tri(3)\nw = np.exp(s) / np.exp(s).sum(1, keepdims=True)${show('w')}`,
        { fix: 's = np.where(np.tri(3) != 0, s, -np.inf)', fixedOutput: CAUSAL_WEIGHTS },
      ],
      'zeros that are stored': [
        `${NUMPY_SOFTMAX}s = np.ones(3)\ns[np.arange(3) > 1] = 0\nw = softmax(s)${show('w')}`,
        { fix: 's[np.arange(3) > 1] = -np.inf', fixedOutput: HALVES },
      ],
      TensorFlow: [
        `m = tf.sequence_mask(2, 3, tf.float32)\nw = tf.nn.softmax(tf.zeros(3) - (1 - m))${show('w')}`,
        { fixedOutput: HALVES },
      ],
      'a row that -inf would leave empty, with no fix': [
        'print((torch.randn(2, 3) * torch.tensor([[1, 1, 0], [0, 0, 0]])).softmax(1))',
        { fix: null },
      ],
    },
    silent: {
      'cells that are also blocked': `${KEEP}(s * keep + (1 - keep) * -1e9).softmax(0)`,
      'weights that are masked again': `${KEEP}w = (s * keep).softmax(0) * keep\nw / w.sum()`,
      'a cap before the mask': `${KEEP}(2 * torch.tanh(s / 2)).masked_fill(keep == 0, -torch.inf).softmax(0)`,
      'a clamp that leaves the hidden scores far down': `${KEEP}s.masked_fill(keep == 0, -torch.inf).clamp(-50, 50).softmax(0)`,
      'a mask that is applied again after a clamp': `${KEEP}s.masked_fill(keep == 0, -1e9).clamp(-5, 5).masked_fill(keep == 0, -1e9).softmax(0)`,
      'a fill that is low enough': `${KEEP}s.masked_fill(keep == 0, -30).softmax(0)`,
      'one score that is set to 0': 's = torch.randn(2, 3)\ns[0, 2] = 0\ns.softmax(1)',
      'a reference class': 's = torch.randn(2, 3)\ns[:, -1] = 0\ns.softmax(1)',
      'logits of 0 and 1 with noise':
        '(torch.tensor([[1.0, 0, 1, 0], [0, 1, 1, 0]]) + 0.1 * torch.randn(2, 4)).softmax(1)',
      'a mask on a bias': `${KEEP}(torch.randn(3) + torch.randn(3) * keep).softmax(0)`,
      'distances of 0 and 1': 'i = torch.arange(2)\n(torch.randn(2, 2) - (i - i[:, None]).abs()).softmax(-1)',
      'a margin for the true class': '(torch.rand(3, 4) - F.one_hot(torch.tensor([0, 1, 3]))).softmax(1)',
      'a ReLU': `${NUMPY_SOFTMAX}x = np.array([1.0, -1.0, 2.0])\nsoftmax(x * (x > 0))`,
      dropout: `${NUMPY_SOFTMAX}softmax(np.random.randn(4, 8) * (np.random.rand(4, 8) < 0.5) / 0.5)`,
      "TensorFlow's dropout": 'tf.nn.softmax(tf.nn.dropout(tf.random.normal((4, 8)), 0.5))',
    },
  },
};
