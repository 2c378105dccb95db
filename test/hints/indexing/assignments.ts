// Writes that do not do what they seem to.
import type { Cases } from '../support';

const ND4J = 'from nd4j import Nd4j\n';

export const ASSIGNMENT_CASES: Cases = {
  'duplicate-index-write': {
    fires: {
      'a tally in NumPy': [
        'seen = np.zeros((2, 2), dtype=int)\nseen[[0, 1, -1, 1], [0, 1, 1, -1]] += 1\nprint(seen.ravel())',
        {
          line: 2,
          message: 'seen[1, 1] is named 3 times but updated once, because repeated indices do not add up.',
          pictures: ['seen: 1 named more than once'],
          fix: 'np.add.at(seen, ([0, 1, -1, 1], [0, 1, 1, -1]), 1)',
          fixedOutput: '[1 0 0 3]\n',
        },
      ],
      'rows with a slice, under the name that the program imports': [
        'import numpy\nw = numpy.zeros((3, 2))\nw[[2, 2], :] -= 1\nprint(w[2])',
        { fix: 'numpy.subtract.at(w, numpy.s_[[2, 2], :], 1)', fixedOutput: '[-2. -2.]\n' },
      ],
      'a sum that is spelled out': ['h = np.zeros(4)\ni = [1, 1, 3]\nh[i] = h[i] + 1', { fix: 'np.add.at(h, i, 1)' }],
      'a short tally of zeros and ones': ['x = np.zeros(3)\nx[[0, 0, 1]] += 1'],
      'messages in PyTorch': [
        'to = torch.tensor([0, 2, 2, 1])\nout = torch.zeros(3)\nout[to] += torch.arange(4.)\nprint(out)',
        { fixedOutput: 'tensor([0., 3., 3.])\n' },
      ],
      'the last pass of a long loop': [
        'c = torch.zeros(99)\nfor i in range(99):\n    c[[i, 98]] += 1\nprint(c[98])',
        { line: 3, fixedOutput: 'tensor(100.)\n' },
      ],
      'a scatter too large to look at whole': [
        'c = np.zeros(4)\nc[np.arange(40000) % 4] += 1',
        { message: 'c[0] is named at least 2,500 times but updated once, because repeated indices do not add up.' },
      ],
      put: [
        'a = np.zeros(4)\nnp.put(a, [0, -4], [1, 2])',
        { message: 'a[0] is sent 2 values, 1 and 2, and keeps only one.', fix: null },
      ],
      scatter: ['out = torch.zeros(3).scatter(0, torch.tensor([1, 1]), torch.tensor([5., 6.]))'],
      index_put_: ['a = torch.zeros(4)\na.index_put_((torch.tensor([0, 0]),), torch.tensor([1., 2.]))'],
      TensorFlow: [
        't = tf.tensor_scatter_nd_update(tf.zeros([4]), [[1], [1]], [3., 4.])',
        { advice: 'Make the indices unique, or add the values up with tf.tensor_scatter_nd_add.' },
      ],
      'an update through flat': [
        'x = np.zeros((2, 2))\nids = np.array([3, 0, 3])\nx.flat[ids] += 1\nprint(x.ravel())',
        {
          message: 'x.flat[3] is named 2 times but updated once, because repeated indices do not add up.',
          pictures: ['x.flat: 1 named more than once'],
          fix: 'np.add.at(x, np.unravel_index(ids, x.shape), 1)',
          fixedOutput: '[1. 0. 0. 2.]\n',
        },
      ],
      'an update through the flat of a transpose': [
        'x = np.zeros((2, 3)).T\nx.flat[[1, 1]] += 1\nprint(x[0])',
        {
          message: 'x[0, 1] is named 2 times but updated once, because repeated indices do not add up.',
          fixedOutput: '[0. 2.]\n',
        },
      ],
    },
    silent: {
      'distinct cells through flat':
        'x = np.zeros((3, 3))\nx.flat[::4] += 1\nx.flat[[1, 2]] += 1\nx.flat[x.ravel() > 0] = 2\nx.flat[[0, 0]] = 7',
      'equal values': 'x = np.zeros(4)\nx[[1, 1]] = 5\nx[[2, 2]] = [3, 3]\nx[[2, 2]] = x[[2, 2]] * 2',
      'an update that is the same done twice': 'seen = np.zeros(4, dtype=bool)\nseen[[1, 1]] |= True',
      'distinct cells': 'x = np.zeros((3, 3))\nx[[0, 0], [1, 2]] += 1',
      'calls that accumulate': `
np.add.at(np.zeros(3), [1, 1], [1, 2])
i, v = torch.tensor([1, 1]), torch.tensor([1., 2.])
y = torch.zeros(3).scatter_add(0, i, v).index_put((i,), v, accumulate=True).scatter(0, i, v, reduce='add')
z = tf.scatter_nd([[1], [1]], [1., 2.], [3])`,
      'first occurrences, found in reverse': `
ids = torch.tensor([0, 2, 0, 1])
first = ids.new_empty(3).scatter_(0, ids.flip(0), torch.arange(4).flip(0))`,
    },
  },

  'write-to-copy': {
    fires: {
      'a mask and then a channel': [
        'image = torch.zeros(1, 2, 2)\nchosen = torch.tensor([[True, False]])\nimage[chosen][:, 0] = 9\nprint(image.tolist())',
        {
          line: 3,
          message: 'image[chosen] is a copy, so this write never reaches image.',
          pictures: ['image[chosen]: 1 written and lost', 'image'],
          fix: 'image[:, :, 0][chosen] = 9',
          fixedOutput: '[[[9.0, 0.0], [0.0, 0.0]]]\n',
        },
      ],
      'two masks': ['a = np.arange(5)\nm = a > 1\na[m][a[m] % 2 == 0] = 9\nprint(a)', { fixedOutput: '[0 1 9 3 9]\n' }],
      'a matrix of masks': [
        'a = torch.eye(2)\nm = a > 0\na[m][1:] = 5\nprint(a.tolist())',
        { fixedOutput: '[[1.0, 0.0], [0.0, 5.0]]\n' },
      ],
      'rows and then columns': [
        'a = np.zeros((2, 3))\na[[1]][:, [0, 2]] = 1\nprint(a[1])',
        { fixedOutput: '[1. 0. 1.]\n' },
      ],
      'an update': [
        'a = torch.zeros(3, 2)\nrows = torch.tensor([0, 2])\na[rows][:, 1] += 1\nprint(a[:, 1])',
        { fix: 'a[rows, 1] += 1', fixedOutput: 'tensor([1., 0., 1.])\n' },
      ],
      'an in-place method': [
        'layer = nn.Linear(2, 3)\nlayer.weight.data[[0, 1]].zero_()',
        { fix: 'layer.weight.data[[0, 1]] = 0' },
      ],
      flatten: ['a = np.zeros((2, 2))\na.flatten()[::3] = 1\nprint(a.trace())', { fixedOutput: '2.0\n' }],
      ND4J: [`${ND4J}x = Nd4j.zeros(2, 3)\nx.transpose().reshape(6).putScalar(2, 1.0)`],
    },
    silent: {
      'one index': 'x = np.arange(6.)\nx[x > 2] = 1\nx[x > 0] += 1\nt = torch.ones(3)\nt[t > 0] *= 2',
      views: 'x = np.zeros((2, 3))\nx[0][[1, 2]] = 1\nx.ravel()[0] = 2\nx.T[0][1] += 3',
      'a copy that is named or passed on': `
t = torch.ones(3)
k = t > 0
part = t[k]
part[0] = 2
t[k] = t[k].mul_(2)
print(t[k].add_(1))`,
    },
  },

  'swap-through-view': {
    fires: {
      'rows in NumPy': [
        'a = np.arange(4).reshape(2, 2)\na[0], a[1] = a[1], a[0]\nprint(a.ravel())',
        {
          message:
            'a[0] on the right is a view, which the write to a[0] changes before it is stored, so its old values are lost.',
          pictures: ['a before: 2 overwritten', 'a after'],
          fix: 'a[0], a[1] = a[1], a[0].copy()',
          fixedOutput: '[2 3 0 1]\n',
        },
      ],
      'three elements in PyTorch': [
        't = torch.arange(3)\nt[0], t[1], t[2] = t[2], t[0], t[1]\nprint(t)',
        { fixedOutput: 'tensor([2, 0, 1])\n' },
      ],
      'a row and a variable': [
        'a = np.eye(2)\nspare = np.zeros(2)\na[0], spare = spare, a[0]\nprint(spare)',
        { fixedOutput: '[1. 0.]\n' },
      ],
      "Python's shuffle": ['import random\nrandom.seed(0)\nrows = np.arange(12).reshape(6, 2)\nrandom.shuffle(rows)'],
    },
    silent: {
      'elements in NumPy': 'import random\na = np.arange(4)\na[0], a[1] = a[1], a[0]\nrandom.shuffle(a)',
      'copies and new values': 'm = np.eye(2)\nm[0], m[1] = m[1], m[0].copy()\nm[0], m[1] = m[0] + m[1], m[0] - m[1]',
      'cells that do not overlap': 'm = np.eye(4)\nm[0], m[1] = m[2], m[3]',
      'a write that changes nothing': 'm = np.ones((2, 2))\nm[0], m[1] = m[1], m[0]',
    },
  },

  'float-into-int': {
    fires: {
      'returns in a loop': [
        `
rewards = np.array([1, 0, 2])
returns = np.zeros_like(rewards)
total = 0
for t in (2, 1, 0):
    total = total * 0.5 + rewards[t]
    returns[t] = total
print(returns)`,
        {
          line: 6,
          message: 'returns holds int64, so 1.5 was stored as 1.',
          causes: ['2: np.zeros_like(rewards) made it int64.'],
          pictures: ['returns: 1 written'],
          fixedOutput: '[1.5 1.  2. ]\n',
        },
      ],
      'a row of floats': [
        'a = np.array([[2, 1], [1, 3]])\na[1] = a[1] - a[0] / 2',
        { pictures: ['a[1] - a[0] / 2: 1 not whole', 'a: 2 written'] },
      ],
      'a list': ['x = np.arange(3).copy()\nx[:2] = [1.0, -1.5]', { fix: 'np.arange(3).copy().astype(float)' }],
      'a number in PyTorch': [
        'x = torch.tensor([1, 2])\nx[1] = 0.5\nprint(x)',
        { fixedOutput: 'tensor([1.0000, 0.5000])\n' },
      ],
      full_like: [
        'y = torch.tensor([0, 1])\nsoft = torch.full_like(y, 0.1)',
        { message: 'soft holds int64, so 0.1 was stored as 0.' },
      ],
      masked_fill: ['x = torch.tensor([0, 1])\ny = x.masked_fill(x == 1, 0.9)'],
      ND4J: [`${ND4J}x = Nd4j.createFromArray(1, 2, 3)\nx.putScalar(0, 0.5)`],
    },
    silent: {
      'whole values': 'x = np.arange(4)\nx[0] = 2.0\nx[1:] = np.round(x[1:] * 0.7)',
      'explicit conversions':
        'x = np.arange(4)\nx[0] = int(2.5)\nx[:] = (x / 3).astype(int)\ny = np.full_like(x, 0.5, dtype=int)',
      'a mask that picks nothing': 'x = np.arange(4)\nx[x > 9] = 0.5',
      'a float tensor': 'x = torch.zeros(3)\nx[0] = 0.5',
    },
  },

  'write-to-expanded': {
    fires: {
      'a mask for each example': [
        `
mask = torch.ones(1, 3, dtype=torch.bool).expand(2, -1)
for row, length in enumerate([3, 1]):
    mask[row, length:] = False
print(mask.sum(1))`,
        {
          line: 3,
          message: 'All 2 rows of mask are the same memory (stride 0), so writing 2 cells changed 4.',
          pictures: ['mask: 4 changed'],
          fixedOutput: 'tensor([3, 1])\n',
        },
      ],
      'a slice of the view': [
        'm = torch.zeros(4).expand(3, 4)\nrow = m[0]\nrow += 1\nprint(m.sum())',
        { line: 3, fixedOutput: 'tensor(4.)\n' },
      ],
      'windows in NumPy': [
        'w = np.lib.stride_tricks.as_strided(np.arange(5), (3, 3), (8, 8))\nw[0, 2] = 9',
        { message: 'The cells of w overlap in memory, so writing 1 cell changed 3.' },
      ],
      "einops' repeat": ["from einops import repeat\ny = repeat(torch.zeros(2), 'a -> b a', b=2)\ny[0, 0] = 9"],
    },
    silent: {
      'a write to the original': 'row = torch.zeros(1, 3)\nall = row.expand(2, 3)\nrow[0, 0] = 1',
      'a write that changes nothing else': 'w = torch.arange(4.).unfold(0, 2, 1)\nw[0, 0] = 7\nw[1, 0] = 1',
      'a clone': 'm = torch.zeros(3).expand(2, 3).clone()\nm[0] = 1',
    },
  },

  'result-discarded': {
    fires: {
      'masked_fill in a function': [
        `
def attend(scores, hide):
    scores.masked_fill(hide, -1e9)
    return scores.softmax(-1)
print(attend(torch.zeros(2), torch.tensor([False, True])))`,
        {
          line: 2,
          message: 'masked_fill returns a new tensor and it is not kept, so scores is unchanged.',
          pictures: ['scores', 'thrown away: 1 differs'],
          fix: 'scores = scores.masked_fill(hide, -1e9)',
          fixedOutput: 'tensor([1., 0.])\n',
        },
      ],
      'an argument that the caller reads': [
        'def limit(x):\n    x.clamp(max=1)\nt = torch.arange(3)\nlimit(t)\nprint(t)',
        { fix: 'x.clamp_(max=1)', fixedOutput: 'tensor([0, 1, 1])\n' },
      ],
      where: ['x = np.arange(3)\nnp.where(x > 1, 0, x)\nprint(x)', { fixedOutput: '[0 1 0]\n' }],
      'append in a loop': [
        'a = np.array([7])\nfor i in range(2):\n    np.append(a, i)\nprint(a)',
        { fixedOutput: '[7 0 1]\n' },
      ],
      'a chain': ['x = np.arange(4)\nx.astype(float).reshape(2, 2)\nprint(x.shape)', { fixedOutput: '(2, 2)\n' }],
      TensorFlow: [
        't = tf.zeros([2])\ntf.tensor_scatter_nd_update(t, [[0]], [1.])\nprint(t.numpy())',
        { fixedOutput: '[1. 0.]\n' },
      ],
      ND4J: [`${ND4J}x = Nd4j.ones(3)\nx.add(1)\nprint(x)`, { fix: 'x = x.add(1)' }],
      einops: [
        "from einops import rearrange\nx = np.zeros((2, 3))\nrearrange(x, 'a b -> b a')\nprint(x.shape)",
        { fixedOutput: '(3, 2)\n' },
      ],
    },
    silent: {
      'the last statement': 'x = np.arange(4)\nx.reshape(2, 2)',
      'a variable that is not read again': 'x = np.arange(4)\nx.reshape(2, 2)\nx = np.ones(2)\nprint(x)',
      'writes in place': 'a = np.ones(2)\nnp.clip(a, 0, 1, out=a)\na.sort()\nt = torch.ones(2)\nt.add_(1)\nprint(a, t)',
      'values that are there to be looked at':
        'x = torch.ones(2, 2)\nx.sum()\nx.isnan()\nx.argsort()\nx.matmul(x)\nprint(x)',
      "the program's own functions, and layers":
        'f = lambda x: x + 1\nx = torch.ones(2)\nf(x)\nnn.Linear(2, 2)(x)\nprint(x)',
      'a trial': 'x = np.arange(4)\ntry:\n    x.reshape(2, 2)\nexcept ValueError:\n    pass\nprint(x)',
    },
  },
};
