// Softmaxes with rows in which nothing is left.
import type { Cases } from '../support';
import { CAUSAL_WEIGHTS, LAYER, LEFT_PADDED, NUMPY_SOFTMAX, SDPA, show, THREE_TOKENS } from './programs';

const FILLED = `${LEFT_PADDED}s = torch.zeros(3, 3).masked_fill(~allowed, float("-inf"))\n`;
const ADDED = `${LEFT_PADDED}x = torch.zeros(3, 3, requires_grad=True)\ns = x + torch.where(allowed, 0.0, -torch.inf)\n`;
const FINITE = `${LEFT_PADDED}w = torch.zeros(3, 3).masked_fill(~allowed, -1e9).softmax(-1)\n`;
const ZEROED = '[[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.5, 0.5]]\n';
const PADDING = 'real = torch.tensor([[1, 1, 1], [1, 1, 0]])\n';
const PADDED_WEIGHTS = '[[0.33, 0.33, 0.33], [0.5, 0.5, 0.0]]\n';

export const EMPTY_ROW_CASES: Cases = {
  'fully-masked-row': {
    fires: {
      'left padding under a causal mask': [
        `${FILLED}w = s.softmax(-1)${show('w')}`,
        {
          line: 5,
          message: 'Query 0 has no key left to attend to, so its softmax is NaN.',
          causes: ['3: The masks meet here. From query 0, causal hides keys 1 and 2 and real hides key 0.'],
          pictures: ['~allowed: 3 in an empty row', 'w: 3 in an empty row'],
          fix: 's.softmax(-1).masked_fill(~allowed.any(-1, keepdim=True), 0.0)',
          fixedOutput: ZEROED,
        },
      ],
      'two fills in place, a scale and a layer': [
        `${LEFT_PADDED}s = torch.zeros(3, 3)\ns[~causal] = -torch.inf\ns.masked_fill_(~real, -torch.inf)\ns = s / 2\nw = nn.Softmax(-1)(s)${show('w')}`,
        {
          causes: ['6: The masks meet here. From query 0, ~causal hides keys 1 and 2 and ~real hides key 0.'],
          fixedOutput: ZEROED,
        },
      ],
      'an added -inf, with a fix that keeps NaN out of the gradient': [
        `${LEFT_PADDED}x = torch.zeros(3, 3, requires_grad=True)\ns = x + torch.where(allowed, 0.0, -torch.inf)\ns.softmax(-1)[:, 1].sum().backward()${show('x.grad + 0')}`,
        { fixedOutput: '[[0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, 0.25, -0.25]]\n' },
      ],
      'rows that nan_to_num hides from the result, but not from the gradient': [
        `${ADDED}w = s.softmax(-1).nan_to_num()\nw[:, 1].sum().backward()${show('x.grad + 0')}`,
        {
          message:
            'Query 0 has no key left to attend to, so its softmax is NaN. That is dropped from the result, but not from the gradients.',
          fixedOutput: '[[0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, 0.25, -0.25]]\n',
        },
      ],
      'filled rows that are sliced away after they met the values, which get NaN gradients': [
        `${FILLED}v = torch.ones(3, 2, requires_grad=True)\ny = s.softmax(-1) @ v\ny[1:].sum().backward()`,
        { advice: 'Leave every row a finite score before the softmax, so that no NaN is made.' },
      ],
      'the least float, through a change of shape': [
        `real = torch.tensor([[1, 1], [0, 0]])\nbias = (1.0 - real[:, None, None, :]) * torch.finfo(torch.float32).min\ns = (torch.zeros(2, 3, 2, 2) + bias).view(6, 2, 2)\nw = s.softmax(-1)${show('w[::3, 0]')}`,
        { fixedOutput: '[[0.5, 0.5], [0.0, 0.0]]\n' },
      ],
      'a triangle that takes the diagonal too': [
        `future = torch.ones(3, 3).triu().bool()\nw = torch.zeros(3, 3).masked_fill(future, -1e9).softmax(-1)${show('w')}`,
        {
          message: 'Query 0 has no key left to attend to. Since -1e9 is finite, all of its weight goes to hidden keys.',
          causes: ['1: This triangle hides the diagonal as well as the later keys.'],
          fixedOutput: CAUSAL_WEIGHTS,
        },
      ],
      'fused attention': [
        `${LEFT_PADDED}${THREE_TOKENS}out = ${SDPA}(q, q, v, attn_mask=allowed)${show('out')}`,
        {
          message: 'Query 0 has no key left to attend to, so its weights are all zero.',
          fixedOutput: '[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.5, 0.5]]\n',
        },
      ],
      'a layer given a sequence of nothing but padding': [
        `${LAYER}pad = torch.tensor([[False, False, True], [True] * 3])\nprint(layer(x, x, x, key_padding_mask=pad)[0])`,
        {
          message: 'Example 1 has no key left to attend to, so its softmax is NaN. In all, 6 of the 12 rows are empty.',
          fix: 'pad & ~pad.all(-1, keepdim=True)',
        },
      ],
      'the call of a NumPy helper': [
        `${NUMPY_SOFTMAX}s = np.zeros((2, 3))\ns[np.arange(3) >= np.array([[2], [0]])] = -np.inf\nw = softmax(s)${show('w')}`,
        {
          underlined: 'softmax(s)',
          message: 'Row 1 has every score masked, so its softmax is NaN.',
          fixedOutput: '[[0.5, 0.5, 0.0], [0.0, 0.0, 0.0]]\n',
        },
      ],
      'exponentials that are multiplied by the mask': [
        `edges = np.array([[0, 1], [0, 0]])\ne = np.exp(np.zeros((2, 2))) * edges\nw = e / e.sum(1, keepdims=True)${show('w')}`,
        { line: 3, fixedOutput: '[[0.0, 1.0], [0.0, 0.0]]\n' },
      ],
      'slices that a loop fills, and log_softmax': [
        's = torch.zeros(2, 3)\nfor i, n in enumerate([2, 0]):\n    s[i, n:] = float("-inf")\nprint(s.log_softmax(1))',
        { line: 4, fix: null },
      ],
      TensorFlow: [
        `m = tf.sequence_mask([2, 0], 3, tf.float32)\nw = tf.nn.softmax(tf.zeros((2, 3)) + (1 - m) * -1e9)${show('w')}`,
        { fixedOutput: '[[0.5, 0.5, 0.0], [0.0, 0.0, 0.0]]\n' },
      ],
      'NaN that is multiplied by zero, once': [`${FILLED}print(s.softmax(-1) * allowed)`],
      'rows that are replaced only after a total': [`${FILLED}w = s.softmax(-1)\nprint(w.sum(), w.nan_to_num())`],
    },
    silent: {
      'filled rows that are zeroed, beside a gradient that is NaN for another reason': `${LEFT_PADDED}x = torch.zeros(3, 3, requires_grad=True)\nw = x.masked_fill(~allowed, -torch.inf).softmax(-1).nan_to_num()\n(w + x.sqrt() * 0).sum().backward()`,
      'dropped rows that the backward pass never meets': `${ADDED}w = s.softmax(-1).nan_to_num().detach()\n(w + x.sqrt() * 0).sum().backward()`,
      'right padding': `${LEFT_PADDED}torch.zeros(3, 3).masked_fill(~(causal & real.flip(0)), -torch.inf).softmax(-1)`,
      nan_to_num: `${FILLED}w = s.softmax(-1)\nprint(w.isnan().any(), w.nan_to_num().sum())`,
      'a write through isnan': `${FILLED}w = s.softmax(-1)\nw[w.isnan()] = 0\nprint(w.sum())`,
      'outputs that are zeroed': `${FINITE}print((w @ torch.ones(3, 2) * real[:, None]).sum())`,
      'outputs that are picked by the mask': `${FINITE}print((w @ torch.ones(3, 2))[real].mean())`,
      'the last token alone': `${FINITE}out = w @ torch.ones(3, 2)\nprint(out[-1])`,
      'scores that are made safe first': `${FILLED}print(s.masked_fill(~real[:, None], 0).softmax(-1))`,
      'a guarded total': 'e = np.exp(np.zeros((2, 2))) * np.array([[0, 1], [0, 0]])\ne / (e.sum(1)[:, None] + 1e-9)',
      'scores that are merely low': `${NUMPY_SOFTMAX}softmax(np.array([[-1000.0, -1000.0]]) + np.log([0.2, 0.8]))`,
    },
  },

  'mask-inverted': {
    fires: {
      'the future given to fused attention': [
        `${THREE_TOKENS}future = torch.ones(3, 3, dtype=torch.bool).triu(1)\nout = ${SDPA}(q, q, v, future)${show('out')}`,
        {
          message:
            'scaled_dot_product_attention takes True in future to mean attend, so each query sees only later keys, and the last sees none.',
          pictures: ['future: 3 seen', 'attention weights: 3 seen'],
          fix: '~future',
          fixedOutput: CAUSAL_WEIGHTS,
        },
      ],
      'one part of a joined mask': [
        `${THREE_TOKENS}future = torch.ones(3, 3).triu(1).bool()\nkeep = future & torch.tensor([True, True, False])\nout = ${SDPA}(q, q, v, keep)${show('out')}`,
        {
          causes: ['3: This hides all but the later keys.'],
          fixedOutput: '[[1.0, 0.0, 0.0], [0.5, 0.5, 0.0], [0.5, 0.5, 0.0]]\n',
        },
      ],
      'the real tokens given to a layer as its padding': [
        `${LAYER}real = torch.arange(3) < torch.tensor([[3], [2]])\nw = layer(x, x, x, key_padding_mask=real)[1]${show('w[:, 0].detach()')}`,
        { fix: '~real', fixedOutput: PADDED_WEIGHTS },
      ],
      'a comparison of ids': [
        `${PADDING}w = torch.zeros(2, 3).masked_fill(real != 0, -1e9).softmax(1)${show('w')}`,
        { fix: 'real == 0', fixedOutput: PADDED_WEIGHTS },
      ],
      'sequences that all fill their rows': [
        'print(torch.zeros(1, 3).masked_fill(torch.arange(3) < torch.tensor([[3]]), -1e9).softmax(1))',
      ],
      NumPy: [
        `${NUMPY_SOFTMAX}w = softmax(np.where(np.tri(3, dtype=bool), -1e9, np.zeros((3, 3))))${show('w')}`,
        { fixedOutput: CAUSAL_WEIGHTS },
      ],
      TensorFlow: [
        `m = tf.sequence_mask([3, 2], dtype=tf.float32)\nw = tf.nn.softmax(tf.zeros((2, 3)) + m * -1e9)${show('w')}`,
        {
          message:
            'Here 1 in m means hide, so only the padding is seen, and sequence 0, which has none, is hidden entirely.',
          fixedOutput: PADDED_WEIGHTS,
        },
      ],
    },
    silent: {
      'backward attention that keeps the diagonal':
        'torch.zeros(3, 3).masked_fill(torch.ones(3, 3).triu() == 0, -1e9).softmax(-1)',
      'left padding': 'torch.zeros(2, 3).masked_fill(torch.arange(3) < torch.tensor([[2], [1]]), -1e9).softmax(1)',
    },
  },

  'mask-on-wrong-axis': {
    fires: {
      'a list that fails to broadcast': [
        'tf.where([True, False, True], tf.ones((3, 4)), 0.0)',
        { error: 'InvalidArgumentError', fix: null },
      ],
      'padding on the query axis': [
        `${PADDING}s = torch.zeros(2, 3, 3).masked_fill(real.unsqueeze(-1) == 0, -1e9)\nw = s.softmax(-1)${show('w[:, 0]')}`,
        {
          line: 2,
          message:
            'real.unsqueeze(-1) == 0 varies over the queries but the softmax runs over the keys, so it blanks whole rows and hides no key from the other queries.',
          pictures: ['real.unsqueeze(-1) == 0: 1 in a blanked row', 'w: 3 in a blanked row'],
          fix: 'real.unsqueeze(-2)',
          fixedOutput: PADDED_WEIGHTS,
        },
      ],
      'a mask that was repeated along the keys': [
        `${PADDING}keep = real[:, :, None].repeat(1, 1, 3)\nw = torch.zeros(2, 3, 3).masked_fill(keep == 0, -1e9).softmax(-1)${show('w[:, 0]')}`,
        { causes: ['2: The mask gets its shape, (2, 3, 3), here.'], fixedOutput: PADDED_WEIGHTS },
      ],
      'a softmax along the queries': [
        `${PADDING}s = torch.zeros(2, 3, 3).masked_fill(real[:, None] == 0, -torch.inf)\nw = F.softmax(s, dim=1)${show('w[:, 0]')}`,
        { causes: ['3: This softmax runs along axis 1.'], fix: 'F.softmax(s, dim=-1)', fixedOutput: PADDED_WEIGHTS },
      ],
      'as many heads as examples': [
        `${PADDING}w = torch.zeros(2, 2, 3, 3).masked_fill(real[:, None] == 0, -1e9).softmax(-1)${show('w[:, 0, 0]')}`,
        { fixedOutput: PADDED_WEIGHTS },
      ],
      TensorFlow: [
        `m = tf.sequence_mask([3, 2], dtype=tf.float32)\nw = tf.nn.softmax(tf.zeros((2, 3, 3)) + (1 - m[..., tf.newaxis]) * -1e9)${show('w[:, 0]')}`,
        { fix: 'm[..., tf.newaxis, :]', fixedOutput: PADDED_WEIGHTS },
      ],
      NumPy: [
        `${NUMPY_SOFTMAX}keep = np.array([[True], [True], [False]])\nw = softmax(np.where(keep, np.zeros((3, 3)), -1e9))${show('w[0]')}`,
        { fixedOutput: '[0.5, 0.5, 0.0]\n' },
      ],
      'a product that fails': [
        `m = np.array([[1, 1, 0], [1, 0, 0]])\nx = np.ones((2, 3, 4))\npooled = (x * m).sum(1)${show('pooled[:, 0]')}`,
        {
          error: 'ValueError',
          message:
            "m is (2, 3) and x is (2, 3, 4). Axes line up from the right, so the mask's first axis meets axis 1, not axis 0.",
          fix: 'm[:, :, None]',
          fixedOutput: '[2.0, 1.0]\n',
        },
      ],
      'fused attention that fails': [
        `${PADDING}q = torch.zeros(2, 3, 3, 4)\n${SDPA}(q, q, q, real.bool())`,
        { error: 'RuntimeError', fix: 'real.bool()[:, None, None, :]' },
      ],
    },
    silent: {
      'padded queries that are then zeroed': `${PADDING}w = torch.zeros(2, 3, 3).masked_fill(real[..., None] == 0, -1e9).softmax(-1)\nprint(w * real[..., None])`,
      'a softmax along the masked axis': `${PADDING}torch.zeros(2, 3, 4).masked_fill(real[..., None] == 0, -1e9).softmax(1)`,
      'a row that is shifted by -1000': '(torch.randn(2, 3) + torch.tensor([[0.0], [-1000.0]])).softmax(1)',
      'a mask for each head': `${PADDING}torch.zeros(3, 2, 3, 3).masked_fill(real[:, None] == 0, -1e9).softmax(-1)`,
      'a square that broadcasts': 'np.where(np.array([True, False]), np.ones((2, 2)), 0)',
      'a failure with no mask in it': 'try:\n    np.ones((2, 3)) * np.array([2, 5])\nexcept ValueError:\n    pass',
    },
  },
};
