// Means, products and differences that go wrong without a softmax.
import type { Cases } from '../support';
import { SDPA, show } from './programs';

const LOSSES = 'loss = torch.tensor([[1.0, 3.0, 9.0], [5.0, 9.0, 9.0]])\nreal = torch.tensor([[1, 1, 0], [1, 0, 0]])\n';
const ROUTER = 'p = torch.tensor([[0.5, 0.2, 0.3], [0.1, 0.6, 0.3], [0.5, 0.4, 0.1]])\n';
const HOLE = 'x = torch.tensor([1.0, torch.nan, 3.0])\nkeep = torch.tensor([1.0, 0.0, 1.0])\n';
const SPOILED_VALUES = 'q, v = torch.zeros(3, 2), torch.ones(3, 2)\nv[2] = torch.nan\nkeep = torch.arange(3) < 2\n';
const PERFECT = 'y = torch.tensor([1.0, 2.0, 4.0])\npred = torch.tensor([[1.0], [2.0], [4.0]])\n';

export const ARITHMETIC_CASES: Cases = {
  'mean-counts-padding': {
    fires: {
      'a loss': [
        `${LOSSES}loss *= real\nprint(loss.mean().item())`,
        {
          line: 4,
          message: 'This mean divides by 6 cells although real keeps only 3, so it gives 1.5 instead of 3.',
          causes: ['3: The hidden cells become zeros here, and stay.'],
          pictures: ['real', 'loss: 3 zeroed, but counted'],
          fixedOutput: '3.0\n',
        },
      ],
      'a product that is flattened': [`${LOSSES}(loss * real).view(-1).mean()`, { fix: null }],
      pooling: [
        `${LOSSES}h = loss[..., None].expand(2, 3, 2)\npooled = (h * real.unsqueeze(-1)).mean(dim=1)${show('pooled')}`,
        { fixedOutput: '[[2.0, 2.0], [5.0, 5.0]]\n' },
      ],
      'a fill that is broadcast along an averaged axis': [
        `${LOSSES}h = loss[..., None].repeat(1, 1, 2).masked_fill(real[..., None] == 0, 0)\nprint(2 * torch.mean(h).item())`,
        { fixedOutput: '6.0\n' },
      ],
      'an accuracy': [`${LOSSES}print(((loss != 3).float() * real).mean())`, { fixedOutput: 'tensor(0.6667)\n' }],
      'ignored targets': [
        'F.cross_entropy(torch.zeros(3, 2), torch.tensor([0, 1, -100]), reduction="none").mean()',
        { fix: null },
      ],
      'scattered tokens, whose losses are positive': [
        'loss = F.cross_entropy(torch.zeros(3, 2), torch.tensor([0, 1, 1]), reduction="none")\n(loss * torch.tensor([1.0, 0.0, 1.0])).mean()',
      ],
      'log-probabilities that are padded': ['(torch.zeros(3).log_softmax(0) * torch.tensor([1.0, 1.0, 0.0])).mean()'],
      'a mask whose complement makes a bias': [`${LOSSES}bias = (1 - real) * -1e9\n(loss * real).mean()`],
      'a count that is printed beside it': [`${LOSSES}print(2 * (loss * real).mean().item(), real.sum().item())`],
      NumPy: [
        'x = np.array([[1.0, 3.0, 9.0]])\nprint(np.mean(np.where(np.arange(3) < 2, x, 0), axis=1, keepdims=True))',
        { fixedOutput: '[[2.]]\n' },
      ],
      TensorFlow: [
        `x = tf.constant([[1.0, 3.0, 9.0]])\nmean = tf.reduce_mean(tf.where(tf.sequence_mask([2], 3), x, 0), 1)${show('mean')}`,
        { fixedOutput: '[2.0]\n' },
      ],
    },
    silent: {
      'a ReLU': 'x = np.array([1.0, -2.0, 3.0])\n(x ** 2 * (x > 0)).mean()',
      'the gradient of a ReLU': 'z = np.eye(3) @ np.array([1.0, -2.0, 3.0])\n(np.arange(3.0) * (z > 0)).mean()',
      dropout: '(np.arange(16.0) * (np.random.rand(16) < 0.5)).mean()',
      'a rescaled mask': `${LOSSES}(loss * (real / real.float().mean())).mean()`,
      "a division by the mask's mean": `${LOSSES}(loss * real).mean() / real.float().mean()`,
      'a correction by the lengths': `${LOSSES}(loss * real).mean(1) * 3 / real.sum(1)`,
      'a correction among Python numbers': `${LOSSES}(loss * real).mean().item() * 6 / real.sum().item()`,
      'labels whose zeros have a term of their own': `${LOSSES}(real * loss).mean() + ((1 - real) * (9 - loss)).mean()`,
      rewards: '(-torch.zeros(3).log_softmax(0) * torch.tensor([1.0, 0.0, 1.0])).mean()',
      "a router's first choice": `${ROUTER}(p[:, 0] * (p.argmax(-1) == 0)).mean()`,
      "a router's two choices": `${ROUTER}(p * torch.zeros(3, 3).scatter(1, p.topk(2).indices, 1.0)).mean(0)`,
      'a signal from a running total':
        'p = np.cumsum([1.0, -2.0, 3.0, 1.0])\n(np.arange(3.0) * (p[1:] > p[:-1])).mean()',
      'an axis that hides nothing': `${LOSSES}(torch.rand(2, 3, 4) * real[..., None]).mean(-1)`,
      'one class in each row': '(torch.rand(3, 3) * torch.eye(3)).mean()',
      'a where inside a function': 'tf.reduce_mean(tf.math.divide_no_nan([1.0, 2.0], [1.0, 0.0]))',
    },
  },

  'nan-through-mask': {
    fires: {
      'a NaN under a zero': [
        `${HOLE}print((x * keep).sum())`,
        {
          message: '0 times NaN is NaN, so multiplying by keep left NaN in 1 cell that it was to clear.',
          causes: ['1: This leaves NaN in x.'],
          pictures: ['x: 1 not finite', 'keep: 1 zero', 'x * keep: 1 spoiled'],
          fix: 'x.masked_fill(keep == 0, 0.0)',
          fixedOutput: 'tensor(4.)\n',
        },
      ],
      'a logarithm of zero in NumPy': [
        'p = np.array([1.0, 0.0])\nlogs = np.log2(p / 2)\nlogs *= p > 0\nprint(logs.sum())',
        { fix: 'logs = np.where(p > 0, logs, 0.0)', fixedOutput: '-1.0\n' },
      ],
      'a bias in TensorFlow': [
        `keep = tf.constant([1.0, 1.0, 0.0])\nw = tf.nn.softmax(tf.zeros(3) + (1 - keep) * float("-inf"))${show('w')}`,
        { fix: 'tf.where(keep == 0, float("-inf"), 0.0)', fixedOutput: '[0.5, 0.5, 0.0]\n' },
      ],
      'a bias when nothing is padded': [
        'print((1 - torch.ones(3)) * -torch.inf)',
        { fixedOutput: 'tensor([0., 0., 0.])\n' },
      ],
      'a second product, once': [
        `${HOLE}y = x * keep\nprint(y * keep)`,
        { line: 3, fixedOutput: 'tensor([1., 0., 3.])\n' },
      ],
      'a hidden value': [
        `${SPOILED_VALUES}w = F.dropout((q @ q.T).masked_fill(~keep, -1e9).softmax(-1), 0.1)\nout = w @ v`,
        {
          line: 5,
          causes: ['2: This leaves v with cells that are not finite.'],
          pictures: ['v: 2 not finite', 'out: 6 spoiled'],
        },
      ],
      'a hidden key in fused attention': [`${SPOILED_VALUES}${SDPA}(q, v, q, keep[None])`],
    },
    silent: {
      'finite values': 'torch.arange(3.0) * torch.tensor([1, 0, 1])',
      'a NaN that is kept': `${HOLE}x * (1 - keep)`,
      'a where afterwards': `${HOLE}torch.where(keep > 0, x * keep, 0).sum()`,
      nansum: `${HOLE}(x * keep).nansum()`,
      'a value that every query sees': `${SPOILED_VALUES}${SDPA}(q, q, v, torch.tensor([[False, True, True]]))`,
    },
  },

  'outer-broadcast': {
    fires: {
      'a squared error': [
        `${PERFECT}error = pred - y\nprint((error ** 2).mean())`,
        {
          line: 3,
          message:
            'pred is (3, 1) and y is (3,), so every row meets every element and they make (3, 3). That is 9 pairs, not 3.',
          causes: ['2: This gives (3, 1), with a last axis of length 1.'],
          pictures: ['pred', 'y', 'error: 3 meant'],
          fix: 'pred.squeeze(-1) - y',
          fixedOutput: 'tensor(0.)\n',
        },
      ],
      'a norm': ['print(np.linalg.norm(np.ones((2, 1)) - np.ones(2)))'],
      'a loss layer': [`${PERFECT}print(nn.L1Loss()(pred, y))`, { fixedOutput: 'tensor(0.)\n' }],
      'an accuracy': [`${PERFECT}print((pred == y).float().mean())`, { fixedOutput: 'tensor(1.)\n' }],
      'a result that meets another column': [
        `${PERFECT}target = y + 0 * pred\nprint((pred - target).abs().sum())`,
        { fix: 'y[:, None] + 0 * pred', fixedOutput: 'tensor(0.)\n' },
      ],
      'both terms of a cross-entropy in NumPy': [
        'p, y = np.array([[0.5], [0.75]]), np.array([1, 0])\nprint(-np.mean(y * np.log2(p) + (1 - y) * np.log2(1 - p)))',
        { fixedOutput: '1.5\n' },
      ],
      TensorFlow: [
        'p, y = tf.constant([[1.0], [2.0]]), tf.constant([1.0, 2.0])\nprint(float(tf.reduce_mean(tf.square(y - p))))',
        { fix: 'y - tf.squeeze(p, -1)', fixedOutput: '0.0\n' },
      ],
    },
    silent: {
      'an axis that is added on the spot': `${PERFECT}(2 * y[:, None] - y).abs().mean()`,
      'a square that is only shown': `${PERFECT}print(pred - y)`,
      'a total along one axis': `${PERFECT}(pred - y).abs().sum(1).mean()`,
      'different lengths': `${PERFECT}(pred - y[:2]).sum()`,
      'pairwise distances':
        'x = np.random.rand(3, 2)\nn = (x * x).sum(1, keepdims=True)\n(n + n[:, 0] - 2 * x @ x.T).sum()',
      'pairs that are ranked': `${PERFECT}column = (y + 1).reshape(-1, 1)\n(column > y).float().mean()`,
      'a sequence mask': 'lengths = np.array([[1], [3], [2]])\n(np.arange(3) < lengths).sum()',
    },
  },
};
