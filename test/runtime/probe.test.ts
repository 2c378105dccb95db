import { describe, expect, test, vi } from 'vitest';
import { plainText } from '../../src/pictures/phrase';
import { Mark } from '../../src/pictures/picture';
import { MATRIX, open, pictureOf, picturesOf, said } from './support';

/** Points at a cell of the last picture with this label, while the whole scene is on the screen. */
async function pointAt(text, label, cell) {
  const { scene, probe } = await open(text);
  const shown = [...picturesOf(scene), ...(scene.memory ? [scene.memory.picture] : [])];
  const labelled = (name) => shown.findLast((picture) => picture.label === name);
  const { sentences, marks, arrows } = await probe(labelled(label), cell, shown);
  const end = ({ pictureId, cell: at }) => `${shown.find(({ id }) => id === pictureId).label}[${at}]`;
  return {
    sentences: sentences.map(plainText),
    lit: (name, mark) => [...(marks.get(labelled(name).id) ?? [])].flatMap((bits, at) => (bits & mark ? [at] : [])),
    arrows: arrows.map(({ from, to }) => `${end(from)} to ${end(to)}`),
  };
}

const VIEW = `${MATRIX}v = x[::2, ::-2].T`;
const GATHER = 'x = np.array([10, 20, 30])\ni = np.array([2, 0, 2])\ng = x[i]';
const SCATTER = 'h = np.zeros(3, int)\ni = np.array([0, 2, 2])\nv = np.array([1, 2, 3])\nh[i] = v';
const MASKING = `s = np.array([[1, 2, 3], [4, 5, 6]])
lengths = np.array([3, 1])
keep = np.arange(3) < lengths[:, None]
masked = np.where(keep, s, -np.inf)`;

describe('the first sentence says where a cell came from', () => {
  test.each([
    ['y = x[::2, ::-2].T', [1, 1], 'y[1, 1] = 9 is x[2, 1].'],
    ['y = x.T.reshape(12)', [1], 'y[1] = 4 is x[1, 0].'],
    ['y = x[1, 2]', [], 'y = 6 is x[1, 2].'],
    ['y = -x[0]', [3], 'y[3] = -3 comes from x[0, 3].'],
    ['y = (x * 1)[0]', [3], 'y[3] = 3 comes from x[0, 3].'],
    ['y = x.sum(axis=1)', [2], 'y[2] = 38 comes from x[2, :].'],
    ['y = x[:, 1:].sum(axis=1)', [0], 'y[0] = 6 comes from x[0, 1:].'],
    ['y = x.sum()', [], 'y = 66 comes from all 12 cells of x.'],
    ['y = x.max(axis=0)', [1], 'y[1] = 9 comes from x[2, 1].'],
    ['u = np.array([5, 3, 4])\ny = np.sort(u)', [1], 'y[1] = 4 is u[2].'],
    ['y = np.pad(x, 1)', [0, 0], 'y[0, 0] = 0.'],
    ['w = np.ones((4, 2), int)\ny = x @ w', [1, 0], 'y[1, 0] = 22 comes from x[1, :] and w[:, 0].'],
    ['row = np.array([10, 20, 30, 40])\ny = x + row', [2, 3], 'y[2, 3] = 51 comes from x[2, 3] and row[3].'],
    ['m = x % 5 == 0\ny = x[m]', [1], 'y[1] = 5 is x[1, 1], because m[1, 1] is the 2nd True.'],
    ['i = np.array([2, 0])\ny = x[i]', [0, 1], 'y[0, 1] = 9 is x[2, 1], because i[0] is 2.'],
    ['y = x[0].copy()\ny += 1', [2], 'y[2] = 3 comes from the old y[2].'],
  ])('%j at %j', async (statement, cell, sentence) => {
    expect((await pointAt(MATRIX + statement, 'y', cell)).sentences[0]).toBe(sentence);
  });

  test('a conversion that changes the value is not said to be its source', async () => {
    const { sentences } = await pointAt('x = np.array([1.5])\ny = x.astype(int)', 'y', [0]);
    expect(sentences[0]).toBe('y[0] = 1 comes from x[0].');
  });

  test.each(['np.max(x, axis=1, where=x < 5, initial=-1)', 'np.subtract.reduce(x, axis=1, initial=1)'])(
    'a starting value is not taken for dropped history: %s',
    async (expression) => {
      expect((await pointAt(`${MATRIX}y = ${expression}`, 'y', [2])).sentences.join()).not.toContain('dropped');
    },
  );
});

describe('views and memory', () => {
  test('a cell of a view lights its source and its element of memory, and adds up its address', async () => {
    const { sentences, lit } = await pointAt(VIEW, 'v', [1, 1]);
    expect(sentences).toEqual(['v[1, 1] = 9 is x[2, 1].', 'Its address is 3 + 1·(-2) + 1·8 = 9.']);
    expect([lit('x', Mark.source), lit('memory', Mark.source)]).toEqual([[9], [9]]);
  });

  test('a source names its readers, or says that it has none', async () => {
    expect((await pointAt(VIEW, 'x', [2, 3])).sentences).toContain('It goes into v[0, 1].');
    expect((await pointAt(VIEW, 'x', [1, 1])).sentences).toContain('This step does not use it.');
  });

  test('an element of memory names the cells on it', async () => {
    expect((await pointAt(VIEW, 'memory', [9])).sentences).toEqual(['Element 9 of the buffer is v[1, 1] and x[2, 1].']);
  });

  test('a ghost stands for the cell that it repeats', async () => {
    const { sentences, lit } = await pointAt(`${MATRIX}row = np.arange(4) * 10\ny = x + row`, 'row', [2, 1]);
    expect(sentences).toEqual(['row[1] = 10.', 'It goes into y[:, 1].', 'Its address is 0 + 2·0 + 1·1 = 1.']);
    expect(lit('y', Mark.reader)).toEqual([1, 5, 9]);
  });
});

describe('selectors', () => {
  test('a hidden score has no source, and leads back to its length', async () => {
    const { sentences, lit } = await pointAt(MASKING, 'masked', [1, 2]);
    expect(sentences[0]).toBe('masked[1, 2] = -inf, because keep[1, 2] is False and lengths[1] is 1.');
    expect([lit('s', Mark.source), lit('keep', Mark.selector), lit('lengths', Mark.selector)]).toEqual([[], [5], [1]]);
  });

  test('a length goes into its mask, and chooses its scores', async () => {
    const { sentences, lit } = await pointAt(MASKING, 'lengths', [1]);
    expect(sentences.slice(1, 3)).toEqual(['It goes into keep[1, :].', 'It chooses masked[1, :].']);
    expect([lit('masked', Mark.reader), lit('masked', Mark.selected)]).toEqual([[], [3, 4, 5]]);
  });
});

describe('arrows', () => {
  test('a gather has one to each reader, and counts them', async () => {
    const { sentences, arrows } = await pointAt(GATHER, 'x', [2]);
    expect(sentences.slice(1, 3)).toEqual(['It goes into g[0] and g[2].', 'This step uses it 2 times.']);
    expect(arrows).toEqual(['x[2] to g[0]', 'x[2] to g[2]']);
  });

  test('a scatter has one from the write that won', async () => {
    const { sentences, arrows } = await pointAt(SCATTER, 'h', [2]);
    expect(sentences.slice(0, 2)).toEqual(['h[2] = 3 is v[2], because i[2] is 2.', '2 writes collide here.']);
    expect(arrows).toEqual(['v[2] to h[2]']);
  });

  test('each cell of a transpose glides from its old place', async () => {
    const glides = await (await open(`${MATRIX}v = x.T`)).service.glides('cell 1');
    expect(glides).toHaveLength(12);
    expect(glides.map(({ from }) => from.cell)).toEqual(glides.map(({ to }) => to.cell.toReversed()));
  });
});

describe('questions', () => {
  test('lineage crosses cells and Python numbers', async () => {
    const { outputOf, scene, probe } = await open('a = np.arange(4)', 'n = a[2].item() * 2', 'b = np.array([7, n])');
    const [a, b] = [pictureOf(outputOf(1).scene, 'a'), pictureOf(scene, 'b')];
    expect([...(await probe(b, [1], [a, b])).marks.get(a.id)]).toEqual([0, 0, Mark.source, 0]);
  });

  test('a newer one takes the place of one that is still searching', async ({ onTestFinished }) => {
    const { scene, probe } = await open(VIEW);
    // Each look at the clock finds a second gone, so a search pauses after every record.
    let seconds = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => 1000 * seconds++);
    onTestFinished(() => clock.mockRestore());
    const view = pictureOf(scene, 'v');
    const [older, newer] = await Promise.all([probe(view, [0, 0]), probe(view, [1, 1])]);
    expect(older).toBeUndefined();
    expect(said(newer.sentences)).toContain('v[1, 1] = 9');
  });

  test('one about a picture that has been replaced has no answer', async () => {
    const { scene, look, probe } = await open(VIEW);
    look({ line: 1 });
    expect(await probe(pictureOf(scene, 'v'), [0, 0])).toBeUndefined();
  });
});

describe('lit cells that a slider hides', () => {
  const STACK = 'x = np.ones((5, 16, 16))\n';

  test.each([
    ['x[3] + 1', [3], [3, 0, 0], 'The sliders hide the lit cells of x, which lie where axis 0 is 3.'],
    ['x.sum(0)', [0, 1, 2, 3, 4], undefined, 'The sliders hide some lit cells of x, which lie where axis 0 is 0 to 4.'],
    ['x[2] + x[2].sum()', [2], [2, 0, 0], 'The sliders hide the lit cells of x, which lie where axis 0 is 2.'],
  ])('are found and told of for %s', async (expression, positions, first, sentence) => {
    const { scene, probe } = await open(`${STACK}y = ${expression}`);
    const { elsewhere, sentences } = await probe(pictureOf(scene, 'y'), [1, 2], picturesOf(scene));
    expect(elsewhere.get(pictureOf(scene, 'x').id)).toEqual({ positions: [positions, [], []], first });
    expect(said(sentences)).toContain(sentence);
  });

  test('are not looked for in the slice that shows, nor among the repeats of a broadcast', async () => {
    const { scene, probe } = await open(`${STACK}y = x + np.eye(16)`);
    expect((await probe(pictureOf(scene, 'y'), [0, 1, 2], picturesOf(scene))).elsewhere.size).toBe(0);
  });
});

describe('a sentence names sources that have no picture', () => {
  test.each([
    ['y = nn.Sequential(nn.Linear(2, 2), nn.Linear(2, 2))(torch.ones(2))', 'torch.ones(2) and 4 more tensors.'],
    ['w = np.array([5, 6])\ndef f(a): return a * w\ny = f(x)', 'y[1] = 12 comes from x[1] and w[1].'],
    ['w = np.array([5, 6])\nn = w.sum().item()\ny = x * n', 'y[1] = 22 comes from x[1] and w.sum().'],
    ['wide = np.ones((2, 900))\ny = x + wide[:, 7]\nz = y * 2', 'y[1] = 3 comes from x[1] and wide[1, 7].'],
  ])('%j', async (text, sentence) => {
    const { sentences } = await pointAt(`x = np.array([1, 2])\n${text}`, 'y', [1]);
    expect(sentences[0]).toContain(sentence);
  });
});

test('a sentence gives the indices in the order written, and says when writes add up', async () => {
  const picked = await pointAt(`${MATRIX}j = np.array([1, 3])\ni = np.array([0, 2])\ng = x[i, j]`, 'g', [1]);
  expect(picked.sentences[0]).toContain('because i[1] is 2 and j[1] is 3.');
  const added = await pointAt('b = np.zeros(2, int)\nnp.add.at(b, [1, 0, 1], 1)', 'b', [1]);
  expect(added.sentences[0]).toContain('chosen by items 0 and 2 of [1, 0, 1].');
  expect(added.sentences).toContain('2 writes collide here, and each is added.');
});
