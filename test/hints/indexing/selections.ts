// Reshapes and indices that give other cells than they seem to.
import type { Cases } from '../support';

export const SELECTION_CASES: Cases = {
  'reshape-not-transpose': {
    fires: {
      'channels in NumPy': [
        'image = np.arange(12).reshape(2, 2, 3)\nplanes = image.reshape(3, 2, 2)\nprint(planes[0].ravel())',
        {
          line: 2,
          message:
            'Reshaping (2, 2, 3) to (3, 2, 2) keeps the order of the elements, so the axes of size 2 and 3 are mixed, not swapped.',
          pictures: ['image: 4 first along the axis of size 3', 'planes: 4 the same elements'],
          fix: 'image.transpose(2, 0, 1)',
          fixedOutput: '[0 3 6 9]\n',
        },
      ],
      'heads that are split': [
        'b, t, h = 1, 3, 2\nq = torch.arange(12).view(b, t, 4)\nq = q.view(b, h, t, -1)\nprint(q[0, 0, 1])',
        { fix: 'q.reshape(b, t, h, -1).transpose(1, 2)', fixedOutput: 'tensor([4, 5])\n' },
      ],
      'heads that are merged in TensorFlow': [
        'x = tf.reshape(tf.range(12), [1, 2, 3, 2])\nprint(tf.reshape(x, [1, 3, 4])[0, 0].numpy())',
        { fix: 'tf.reshape(tf.transpose(x, [0, 2, 1, 3]), [1, 3, 4])', fixedOutput: '[0 1 6 7]\n' },
      ],
      'sizes that divide each other': ['y = torch.zeros(2, 6, 3).view(2, 3, -1)'],
      'a feature map read as tokens': ['tokens = torch.randn(2, 8, 3, 3).view(2, 9, 8)'],
      'heads that join the batch': ['heads = torch.randn(2, 5, 12).view(6, 5, 4)', { fix: null }],
      'a chain over several lines': [
        'y = (torch.zeros(2, 3, 4)\n    .exp()\n    .view(4, 2, 3))',
        { line: 3, underlined: 'view(4, 2, 3)' },
      ],
      ND4J: [
        'from nd4j import Nd4j\ny = Nd4j.zeros(2, 3, 4).reshape(4, 3, 2)',
        { fix: 'Nd4j.zeros(2, 3, 4).permute(2, 1, 0)' },
      ],
    },
    silent: {
      'attention at every small size': `
for b in (1, 2, 4):
    for t in (2, 3, 4):
        for h in (2, 4):
            q = torch.zeros(b, t, 8).view(b, t, h, -1).transpose(1, 2).reshape(b * h, t, -1)
            y = q.view(b, h, t, -1).transpose(1, 2).reshape(b, t, 8)`,
      matrices: 'y = np.zeros((2, 3)).reshape(3, 2)',
      'a regrouping whose sizes only happen to swap': 'y = torch.zeros(2, 4, 3).view(2 * 2, 4 // 2, 3)',
      'a group norm':
        'x = torch.randn(2, 4, 2, 2)\ng = x.view(2, 2, -1)\ny = (g - g.mean(-1, keepdim=True)).view(x.shape)',
      'the shift of relative attention':
        'x = torch.randn(2, 3, 5)\ny = F.pad(x, (1, 0)).view(2, 6, 3)[:, 1:].view_as(x)',
      boxes: 'boxes = torch.randn(2, 4, 4, 8).view(2, -1, 4)',
      einops: "from einops import rearrange\ny = rearrange(np.zeros((2, 3, 4)), 'h t d -> t (h d)')",
    },
  },

  'advanced-axes-move': {
    fires: {
      'an integer and a list in NumPy': [
        'x = np.zeros((2, 5, 4))\nprint(x[1, :, [1, 2]].shape)',
        {
          underlined: 'x[1, :, [1, 2]]',
          message:
            '1 and [1, 2] are separated by a slice, so their axis goes first and the shape is (2, 5), not (5, 2).',
          fix: 'x[1][:, [1, 2]]',
          fixedOutput: '(5, 2)\n',
        },
      ],
      'an integer at the end': [
        'print(np.zeros((2, 3, 4, 5))[:, [0, 1, 2], :, 0].shape)',
        { fixedOutput: '(2, 3, 4)\n' },
      ],
      'a slice in a variable': [
        'some = slice(1, 4)\nprint(np.zeros((2, 5, 4))[0, some, [0, 1]].shape)',
        { fixedOutput: '(3, 2)\n' },
      ],
      'two tensors in PyTorch': [
        'i = torch.arange(3)\nprint(torch.zeros(2, 3, 4, 5)[:, i, :, i].shape)',
        { fixedOutput: 'torch.Size([2, 3, 4])\n' },
      ],
      'a write that fails': [
        'x = np.zeros((2, 5, 4))\nx[0, :, [1, 2]] = np.ones((5, 2))',
        { error: 'ValueError', fix: 'x[0][:, [1, 2]]' },
      ],
      'items in a tuple variable': [
        'x = np.ones((2, 3, 4))\nkey = (0, slice(None), [0, 1])\nprint(x[key].shape)',
        { fix: 'x[key[0]][key[1], key[2]]', fixedOutput: '(3, 2)\n' },
      ],
    },
    silent: {
      'an integer in PyTorch': 'y = torch.zeros(2, 5, 4)[1, :, [1, 2]]',
      'arrays that are neighbours, or that lead':
        'x = np.zeros((2, 5, 4))\na, b = x[:, [0, 2], [1, 2]], x[[0, 1], :, [1, 2]]',
      'a slice of length 1': 'y = np.zeros((2, 1, 4))[1, :, [1, 2]]',
      'axes that are moved back at once': 'y = np.zeros((2, 5, 4))[1, :, [1, 2]].T',
    },
  },

  'integer-mask': {
    fires: {
      'np.invert': ['m = np.array([1, 0, 1], np.uint8)\nprint(np.invert(m))', { fixedOutput: '[False  True False]\n' }],
      'a read in NumPy': [
        'prices = np.array([5, 6, 7])\ncheap = np.array([1, 0, 1])\nprint(prices[cheap])',
        {
          underlined: 'cheap',
          message: 'cheap holds integers, so it picks elements 0 and 1 instead of filtering.',
          pictures: ['cheap', 'prices: 2 picked'],
          fix: 'prices[cheap.astype(bool)]',
          fixedOutput: '[5 7]\n',
        },
      ],
      'a list on the second axis': ['print(torch.eye(3)[:, [1, 0, 1]].shape)', { fixedOutput: 'torch.Size([3, 2])\n' }],
      'a write': ['x = torch.arange(4)\nx[(x > 1).long()] = 9\nprint(x)', { fixedOutput: 'tensor([0, 1, 9, 9])\n' }],
      'an update, which also repeats': [
        'x = np.arange(3)\nx[(x > 0).astype(int)] += 1\nprint(x)',
        { fixedOutput: '[0 2 3]\n' },
      ],
      'an inverted uint8': [
        'm = torch.tensor([1, 0], dtype=torch.uint8)\nprint(~m * 2)',
        {
          message:
            'm holds integers, so ~ flips all their bits: 0 becomes 255 and 1 becomes 254, and both count as True.',
          fixedOutput: 'tensor([0, 2])\n',
        },
      ],
      'an inversion in TensorFlow': ['hide = ~tf.constant([1, 0, 1])', { fix: 'tf.constant([1, 0, 1]) == 0' }],
      'a mask in a tuple variable': [
        'x = np.ones((2, 4))\nkey = np.s_[:, np.array([1, 0, 1, 1])]\ny = x[key]',
        { line: 3, underlined: 'key', fix: null },
      ],
    },
    silent: {
      'positions in a tuple variable':
        'x = np.eye(3)\nkey = (np.array([[2, 1], [1, 2], [3, 1]]).argmax(1),)\ny = x[key]',
      'a table of two': 'y = np.eye(2)[[1, 0]]',
      'another shape': 'y = np.eye(3)[[0, 1, 1, 0]]',
      'positions from argmax': 'best = np.array([[1, 0, 0], [0, 1, 0], [0, 1, 0]]).argmax(1)\ny = np.eye(3)[best]',
      'uint8 in PyTorch': 'y = torch.arange(3)[torch.tensor([1, 0, 1], dtype=torch.uint8)]',
      'an inversion that only feeds &': 'a, b = np.array([1, 1]), np.array([1, 0])\nonly = a & ~b',
      'other integers': 'y = ~np.arange(3)',
    },
  },

  'gather-does-not-broadcast': {
    fires: {
      'the last token of each sequence': [
        'h = torch.zeros(2, 3, 4)\nlast = torch.tensor([2, 1])\nprint(torch.gather(h, 1, last.view(-1, 1, 1)).shape)',
        {
          message: 'The index has 1 position on axis 2 and h has 4, so gather read only position 0.',
          advice:
            'gather does not broadcast. Stretch the index with .expand(-1, -1, 4), or use take_along_dim, which does.',
          fixedOutput: 'torch.Size([2, 1, 4])\n',
        },
      ],
      'a method with keywords': [
        'q = torch.arange(6).view(2, 3)\nprint(q.gather(index=torch.tensor([[1, 0]]), dim=-1).tolist())',
        { message: 'The index has 1 row and q has 2, so gather read only row 0.', fixedOutput: '[[1, 0], [4, 3]]\n' },
      ],
    },
    silent: {
      'length 1 along dim': 'y = torch.zeros(2, 3).gather(1, torch.tensor([[2], [0]]))',
      'an input of one row': 'y = torch.zeros(1, 3).gather(1, torch.tensor([[2, 0]]))',
      take_along_dim: 'y = torch.take_along_dim(torch.zeros(2, 3), torch.tensor([[2, 0]]), 1)',
    },
  },

  'paired-indices': {
    fires: {
      'two masks in NumPy': [
        'a = np.arange(9).reshape(3, 3)\nk = np.array([True, False, True])\nprint(a[k, k].ravel())',
        {
          message: 'k and k are paired one to one, so they pick 2 single cells, not the 2 × 2 block where they cross.',
          pictures: ['a: 4 where they cross', 'a[k, k]'],
          fix: 'a[np.ix_(k, k)]',
          fixedOutput: '[0 2 6 8]\n',
        },
      ],
      'a write in PyTorch': [
        'a = torch.zeros(3, 3)\nk = torch.tensor([True, False, True])\na[k, k] = 1\nprint(a.sum())',
        { fixedOutput: 'tensor(4.)\n' },
      ],
      'lists of unequal length': [
        'print(torch.eye(4)[[0, 1, 2], [0, 3]].shape)',
        { error: 'IndexError', fixedOutput: 'torch.Size([3, 2])\n' },
      ],
      'positions after a slice': [
        'r, c = np.arange(3), np.arange(2)\nprint(np.zeros((5, 4, 4))[:, r, c].shape)',
        { error: 'IndexError', fixedOutput: '(5, 3, 2)\n' },
      ],
      'masks in a tuple variable': [
        'x = np.ones((3, 3))\nm = np.array([True, False, True])\nkey = (m, m)\nprint(x[key].shape)',
        { fix: 'x[np.ix_(key[0], key[1])]', fixedOutput: '(2, 2)\n' },
      ],
    },
    silent: {
      'what nonzero and ix_ give':
        'x = np.eye(3)\nm = np.array([True, False, True])\nfound, block = np.nonzero(x), np.ix_(m, m)\ny = x[found], x[block]',
      points: 'y = np.eye(3)[[0, 2], [1, 2]]',
      'arrays that are shaped to cross': 'k = np.array([True, False, True])\ny = np.eye(3)[np.ix_(k, k)]',
      'a mask with one True': 'y = np.eye(2)[np.array([True, False]), np.array([True, True])]',
    },
  },

  'negative-zero-slice': {
    fires: {
      'a crop by nothing': [
        'def crop(x, p):\n    return x[p:-p, p:-p]\nprint(crop(np.ones((3, 3)), 1).shape, crop(np.ones((3, 3)), 0).shape)',
        {
          line: 2,
          message: '-p is 0 here, so this slice stops at the start and is empty.',
          fix: 'x[p:len(x) - p, p:x.shape[1] - p]',
          fixedOutput: '(1, 1) (3, 3)\n',
        },
      ],
      'a write to the last none': [
        'x = torch.arange(3)\nn = (x > 5).sum()\nx[-n:] = 9\nprint(x)',
        {
          message: '-n is 0 here, so this slice begins at the start and takes all 3 instead of none.',
          fixedOutput: 'tensor([0, 1, 2])\n',
        },
      ],
      'one pass in the middle of a long loop': ['x = np.ones(4)\nfor i in range(200):\n    y = x[:-abs(i - 151)]'],
      'an error that follows from it': ['x = np.ones(4)\nlag = 0\ny = x[lag:] * x[:-lag]', { error: 'ValueError' }],
      TensorFlow: ['width = 1\nprint(tf.ones([2, 3])[:, :-width + 1].shape)', { fixedOutput: '(2, 3)\n' }],
      'a bound that was negated earlier': [
        'def trim(x, n):\n    end = -n\n    return x[:end]\nprint(trim(np.arange(3), 1), trim(np.arange(3), 0))',
        {
          line: 3,
          message: 'end is 0 here, so this slice stops at the start and is empty.',
          causes: ['2: end is set to -n here.'],
          fix: 'x[:len(x) + end]',
          fixedOutput: '[0 1] [0 1 2]\n',
        },
      ],
      'a start that was negated earlier': [
        'keep = 0\nstart = -keep\nprint(torch.ones(2, 3)[:, start:].shape)',
        { fixedOutput: 'torch.Size([2, 0])\n' },
      ],
    },
    silent: {
      'a variable that is also set in another way':
        'x = np.ones(4)\nn = 2\nend = -n\ny = x[:end]\nend = 0\ny = x[:end]\nk = -n\nk += 2\ny = x[k:]',
      'a variable of another scope':
        'x = np.ones(4)\nend = -1\ndef head(end):\n    return x[:end]\ny = head(0), [x[:end] for end in range(2)]',
      'an earlier negation whose sign was tested': 'x = np.ones(4)\nk = 0\nstart = -k\nif k <= 0:\n    y = x[start:]',
      'a shift that is capped at 0': 'x = np.ones(4)\nk = 2\nstart = -min(k, 0)\ny = x[start:], x[-min(0, k):]',
      'a roll by a variable': 'x = np.ones(4)\nk = 0\ncut = -k\ny = np.concatenate([x[cut:], x[:cut]])',
      'other bounds': 'x = np.ones(4)\nn = 0\ny = x[:n], x[:0], x[:-9], x[:-n or None], x[:len(x) - 4]',
      'an empty axis': 'n = 0\ny = np.ones(0)[:-n]',
      'a shift whose sign was tested': 'x = np.ones(4)\nk = 0\nif k <= 0:\n    y = x[-k:]',
      'a roll': 'x = np.ones(4)\nk = 0\ny = np.concatenate([x[-k:], x[:-k]])',
    },
  },
};
