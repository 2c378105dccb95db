// Where a NaN or an infinity started.
import { expect, test } from 'vitest';
import { open, picturesOf, said } from './support';

/** Asks about the last picture of the last cell. */
async function ask(texts, question = {}) {
  const notebook = await open(...[texts].flat());
  const picture = picturesOf(notebook.scene).at(-1);
  const cellId = `cell ${[texts].flat().length}`;
  const found = await notebook.service.inspect('origin', cellId, {
    pictureId: picture.id,
    special: 'NaN',
    ...question,
  });
  return { ...notebook, picture, found, reasons: found.map(({ reason }) => said([reason])) };
}

/** The value of the cell that a visit pins, in the scene that it opens. */
async function pinnedValue({ look, probe }, { cellId, focus, pin }) {
  const picture = picturesOf(look(focus, Number(cellId.slice(5)))).find(({ key }) => key === pin.pictureKey);
  return (await probe(picture, pin.position)).special;
}

const CONSTANT = 'was not computed: it is a constant of this step.';

test.each([
  ['x = np.array([1., 0.])\ny = x / x', ['0 / 0 is NaN.']],
  ['x = tf.constant([0., 1.])\ny = x * tf.math.log(x)', ['0 * (-inf) is NaN.', 'log(0) is -∞.']],
  ['x = torch.tensor([4., -1.])\ny = x.log()', ['log(-1) is NaN. A negative number has no logarithm.']],
  [
    'x = np.exp([1., 1000.])\ny = x / x.sum()',
    ['inf / inf is NaN.', 'exp(1000) is too large for float64, which ends at 1.8e308.'],
  ],
  [
    'x = torch.tensor([1., 7e4]).half()\ny = x - x',
    ['inf - inf is NaN.', '70000 is too large for float16, which ends at 65504.'],
  ],
  [
    'x = torch.tensor([[torch.inf], [1.]])\ny = torch.eye(2)[1:] @ x',
    ['One product of a row and a column is 0 * inf, which is NaN.', `The ∞ ${CONSTANT}`],
  ],
  ['x = np.array([[np.inf, -np.inf]])\ny = x.sum(1)', ['It adds ∞ and -∞, which is NaN.', `The ∞ ${CONSTANT}`]],
  ['x = torch.ones(2)\ny = x[x > 5].mean()', ['0 / 0 is NaN. It is a mean of no values.']],
  ['y = np.zeros(3)\ny[1] = np.nan\ny[0] = 5', [`The NaN ${CONSTANT}`]],
  ['import io\ny = np.loadtxt(io.StringIO("1 nan"))', ['The NaN was already in the data that was loaded.']],
  ['from nd4j import Nd4j\ny = Nd4j.zeros(2).div(0)', ['0 / 0 is NaN.']],
])('%j is put down to line 2', async (text, reasons) => {
  const asked = await ask(`${text}\nz = y${text.includes('Nd4j') ? '.add(1)' : ' + 1'}`);
  expect(asked.reasons).toEqual(reasons);
  const [nan, infinity] = asked.found.map(({ visit }) => visit);
  expect([nan.where, await pinnedValue(asked, nan)]).toEqual(['line 2', 'NaN']);
  if (infinity) expect(await pinnedValue(asked, infinity)).toMatch('∞');
});

test('the search goes into a function of another cell and into softmax, and on to the fill', async () => {
  const asked = await ask([
    'def attend(s, keep):\n    s = s.masked_fill(~keep, -torch.inf)\n    return s.softmax(-1)',
    'keep = torch.arange(3) < torch.tensor([[2], [0]])\np = attend(torch.ones(2, 3), keep)',
    'loss = (p @ torch.ones(3)).sum()',
  ]);
  const [nan, infinity] = asked.found;
  expect(said([nan.words])).toBe('The first NaN in loss starts at s.softmax(-1), in cell [1, 0]');
  expect(asked.reasons[0]).toContain('every score of this row is -∞');
  expect(nan.visit).toMatchObject({ cellId: 'cell 2', where: 'line 3 of cell 1' });
  expect(nan.visit.focus.path.at(-1).label).toBe('subtract the maximum');
  expect([infinity.visit.where, infinity.visit.pin.position]).toEqual(['line 2 of cell 1', [1, 0]]);
  expect([await pinnedValue(asked, nan.visit), await pinnedValue(asked, infinity.visit)]).toEqual(['NaN', '-∞']);
});

test('each beginning opens its own pass of a loop', async () => {
  const { found } = await ask('x = np.float32([1e10])\nfor i in range(6):\n    x = x * 1e9\n    y = x - x\ny');
  expect(found.map(({ visit }) => Object.values(visit.focus.passes))).toEqual([[5], [3]]);
});

test('a cell has its own beginning, and a picture that of its first NaN', async () => {
  const text = 'a = np.log([-1., 1.])\nb = np.sqrt([1., -2.])\nc = a + b';
  const lineOf = async (cell) => (await ask(text, { cell })).found[0].visit.where;
  expect([await lineOf([0]), await lineOf([1]), await lineOf(undefined)]).toEqual(['line 1', 'line 2', 'line 1']);
});

test('a NaN that was overwritten or masked out is not to blame', async () => {
  const { found } = await ask('a = np.log([-1., -1.])\na[0] = 0\nb = np.where([True, False], a, 0)\nc = b / b', {
    cell: [0],
  });
  expect(found.map(({ visit }) => visit.where)).toEqual(['line 4']);
});

test('a NaN is followed through a Python number', async () => {
  const { found } = await ask('v = torch.tensor([1., -1.]).log()\nn = v[1].item()\ntorch.ones(2) * (n + 1)');
  expect(found[0].visit).toMatchObject({ where: 'line 1', pin: { position: [1] } });
});

test('an infinity is followed through a change of sign', async () => {
  const { reasons } = await ask('p = np.log([0., 1.])\nh = -p', { special: '∞' });
  expect(reasons).toEqual(['log(0) is -∞.']);
});

test('a probe tells which cells can be asked about', async () => {
  const { scene, probe } = await open('x = np.array([1, np.nan, np.inf, -np.inf])');
  const specials = [];
  for (const position of [0, 1, 2, 3]) specials.push((await probe(picturesOf(scene)[0], [position])).special);
  expect(specials).toEqual([undefined, 'NaN', '∞', '-∞']);
});

test('a NaN in a weight is followed back through the optimiser and the backward pass', async () => {
  const { reasons } = await ask(`layer = nn.Embedding(2, 2)
opt = torch.optim.SGD(layer.parameters(), lr=0.1)
for step in range(3):
    x = layer(torch.arange(2))
    s = x @ x.T
    s = s + torch.zeros_like(s).masked_fill(torch.tensor([[False], [step == 1]]), -torch.inf)
    opt.zero_grad()
    (s.softmax(-1).nan_to_num() @ x).sum().backward()
    opt.step()
weight = layer.weight * 1`);
  expect(reasons).toEqual([expect.stringContaining('every score of this row is -∞'), `The -∞ ${CONSTANT}`]);
});
