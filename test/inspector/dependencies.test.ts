import { describe, expect, test } from 'vitest';
import { Verdict } from '../../src/pictures/matrix';
import { run } from '../../src/runtime/run';
import { attention, CAUSAL, FILLED, OTHERS, PADDED, perturbation, torchProgram } from './programs';
import { drawn, inspecting, told } from './support';

const TRIANGLE = ['100000', '110000', '111000', '111100', '111110', '111111'];

async function expectTruth(program, axis) {
  const { stdout, error } = await run(perturbation(program, axis), { trace: false });
  expect(error).toBeNull();
  const truth = JSON.parse(stdout).map((rows) => rows.map((row) => row.join('')));
  const { ask } = await inspecting('dependencies', `${program}y = f(x)`);
  const { input, view } = await ask();
  expect([input.label, view.axes]).toEqual(['x', { input: axis, output: axis }]);
  for (const [example, rows] of truth.entries()) expect(drawn((await ask({ example })).view.matrix)).toEqual(rows);
  return view;
}

describe('the matrix is what changing the input shows, for the input and the axes that are guessed', () => {
  test.each(Object.entries(CAUSAL))('causal: %s', async (_, program) => {
    const view = await expectTruth(program, 1);
    expect(drawn(view.matrix)).toEqual(TRIANGLE);
    expect(view.findings).toHaveLength(program.includes('* -100') ? 3 : 2);
    expect(told(view.findings)).toContain('No position sees a later one. No example sees another.');
  });

  test.each(Object.entries(OTHERS))('%s', async (_, [program, axis = 1]) => {
    await expectTruth(program, axis);
  });
});

async function look(code, question) {
  const { ask } = await inspecting('dependencies', code);
  const answer = await ask(question);
  const culpritOf = async (cell) => (await ask({ ...question, cell })).view.culprit.step;
  return { ...answer, ...answer.view, said: answer.view && told(answer.view.findings), culpritOf };
}

describe('leaks', () => {
  test.each([
    ['Attention(1), Attention()', 0],
    ['Attention(), Attention(1)', 1],
  ])('a leak is put down to its own layer of %s', async (layers, layer) => {
    const view = await look(`${attention(FILLED, layers)}y = x\nfor layer in f:\n    y = layer(y)\nz = y * 2`);
    expect(view.said).toContain('Position 0 sees position 1, and 4 more positions see a later one.');
    expect(drawn(view.matrix, (verdict) => '01???!'[verdict])[2]).toBe('111!00');
    const { text, focus } = await view.culpritOf([2, 3]);
    expect([text, Object.values(focus.passes)]).toEqual(['weights @ v', [layer]]);
  });

  test.each([
    ['x.roll(-1, 1)', 'ahead = x.roll(-1, 1)\ny = (x + ahead).cumsum(1)'],
    ['x.view(B, 2, T, 4)', 'h = x.view(B, 2, T, 4).cumsum(2)\ny = h.transpose(1, 2).reshape(B, T, D)'],
    ['h.reshape(B, T, D)', 'h = x.view(B, T, 2, 4).transpose(1, 2).cumsum(2)\ny = h.reshape(B, T, D) * 2'],
    ['h[:, ::-1]', 'x = x.numpy()\nh = x.cumsum(1)\ny = h[:, ::-1]'],
  ])('%s is named, and not the honest sum beside it', async (text, body) => {
    const { matrix, culpritOf } = await look(torchProgram(body));
    const leak = matrix.cells.indexOf(Verdict.wronglyYes);
    expect((await culpritOf([Math.floor(leak / 6), leak % 6])).text).toBe(text);
  });

  const SHUT = 's = (x @ x.mT).masked_fill(torch.ones(T, T).triu(1).bool(), -torch.inf)\n';
  const ATTENDED = '\ny = F.scaled_dot_product_attention(h, h, h, is_causal=True)';
  test.each([
    [/^norm\(x.mT\) › mean/, `norm = nn.BatchNorm1d(D)\nh = norm(x.mT).mT${ATTENDED}`],
    [/^norm\(x.mT\)/, `norm = nn.GroupNorm(2, D)\nh = norm(x.mT).mT${ATTENDED}`],
    [/^s.softmax\(1\) › sum/, `${SHUT}y = s.softmax(1) @ x`],
    [/^s.softmax\(-1\) › sum/, 's = x @ x.mT / 8\ny = s.softmax(-1).tril() @ x'],
  ])('what comes round a sound mask is put down to %s, and not to the attention', async (text, body) => {
    const { culpritOf } = await look(torchProgram(body));
    expect((await culpritOf([1, 3])).text).toMatch(text);
  });

  test('padding that a library layer was not told of', async () => {
    const view = await look(torchProgram(`${PADDED}y = nn.TransformerEncoderLayer(D, 2, batch_first=True).eval()(x)`));
    expect([view.rule, view.example]).toEqual(['padding', 1]);
    expect(view.said).toContain('In example 1, position 0 sees padding at 4 and 5 (going by keep)');
    expect(drawn(view.matrix, (verdict) => '01-??!'[verdict]).slice(3, 5)).toEqual(['1111!!', '------']);
    expect((await view.culpritOf([0, 4])).text).toMatch(/self-attention › weights @ value$/);
  });

  test.each([
    ['y = x.mean(1)', 'Example 1 sees padding at 4 and 5', '111111'],
    ['y = (x * keep[..., None]).sum(1) / lengths[:, None]', 'No example sees padding', '111100'],
    ['y = x.masked_fill(~keep[..., None], -torch.inf).amax(1)', 'No example sees padding', '111100'],
    ['loss = x.square().mean()', 'The output sees padding at 4 and 5 in example 1', '111111'],
    ['loss = x[keep].square().mean()', 'The output does not see padding', '111100'],
  ])('where the positions are pooled, the rows are examples: %s', async (line, words, row) => {
    const view = await look(torchProgram(PADDED + line));
    expect(view.said).toContain(words);
    expect(drawn(view.matrix)).toEqual(['111111', row]);
  });

  test.each([
    ['print(y.sum())', 'y'],
    ['assert not y[0].isnan().any()', 'y'],
    ['y.sum()', 'y.sum()'],
  ])('after %s, the question is about %s', async (line, label) => {
    expect((await look(torchProgram(`y = x.cumsum(1)\n${line}`))).output.label).toBe(label);
  });

  test('a triangle is not taken for padding when the batch is as long as the sequence', async () => {
    const { rules } = await look('x = np.random.rand(3, 3, 2)\nmask = np.tri(3)\ny = mask @ x');
    expect(rules).toEqual(['later', 'others']);
  });

  test('a mask called pad is read in the sense that leaves no example empty', async () => {
    for (const sense of ['', '~']) {
      const pad = `pad = ${sense}torch.tensor([[1, 1, 1, 1], [0, 1, 1, 1]]).bool()`;
      const { said } = await look(`${pad}\nx = torch.randn(2, 4, 3)\ny = x.mean(1)`);
      expect(said).toContain('Example 1 sees padding at 0 (going by pad)');
    }
  });

  test('a convolution does not leak unless the code or the user speaks of order', async () => {
    const code = 'x = torch.randn(1, 1, 5, 5)\ny = nn.Conv2d(1, 1, 3, padding=1)(x)';
    const { matrix, said } = await look(code);
    expect(matrix.cells).not.toContain(Verdict.wronglyYes);
    expect(said).toBe('13 of 25 pairs are connected. Positions see later ones.');
    expect((await look(code, { rule: 'later' })).matrix.cells).toContain(Verdict.wronglyYes);
    expect((await look(`# causal\n${code}`)).matrix.cells).toContain(Verdict.wronglyYes);
  });

  test('batch norm lets examples see each other while it trains', async () => {
    const program = (mode) =>
      torchProgram(`norm = nn.BatchNorm1d(D)${mode}\ny = norm(x.transpose(1, 2)).transpose(1, 2)`);
    const { mixedBatch } = await look(program(''));
    const across = await look(program(''), { axes: mixedBatch });
    expect([across.said, drawn(across.matrix)]).toEqual([
      'Example 0 sees example 1, and 1 more example sees another.',
      ['11', '11'],
    ]);
    expect((await look(program('.eval()'))).said).toBe('No position sees any but itself. No example sees another.');
  });
});

describe('what counts', () => {
  test('a ReLU that is off, and an input of zeros, still pass influence on', async () => {
    const view = await look('x = torch.zeros(4, 2)\ny = F.relu(x - 1) * x.roll(1, 0)');
    expect(drawn(view.matrix)).toEqual(['1001', '1100', '0110', '0011']);
  });

  test('a weight that vanishes by chance does not, and that is said', async () => {
    const view = await look('x = 20 * np.eye(3) + 0.5\ne = np.exp(x @ x.T - 440)\ny = e @ x');
    expect(drawn(view.matrix)).toEqual(['100', '010', '001']);
    expect(view.said).toContain('below 1e-30 although no -inf');
  });

  test('NaN is neither a leak nor a clean bill', async () => {
    const view = await look(
      torchProgram(
        'hidden = torch.ones(T, T).triu().bool()\ny = (x @ x.mT / D).masked_fill(hidden, -torch.inf).softmax(-1) @ x',
      ),
    );
    expect(view.said).toContain('Position 0 holds only NaN. Apart from NaN, no position sees a later one.');
  });

  test('weights that were trained on the input are held still', async () => {
    const view = await look(
      torchProgram(`rnn = nn.RNN(D, D, batch_first=True)
optimizer = torch.optim.SGD(rnn.parameters(), 0.1)
for _ in range(2):
    rnn(x)[0].sum().backward()
    optimizer.step()
y = rnn(x)[0]`),
    );
    expect(drawn(view.matrix)).toEqual(TRIANGLE);
  });

  test('the queries are not taken for the input, since they would hide a leak', async () => {
    const code = 'q, k, v = torch.randn(3, 4, 2)\ny = F.scaled_dot_product_attention(q, k, v)';
    expect((await look(code)).input.label).toBe('k');
    expect(drawn((await look(code, { input: '0 q' })).matrix)).toEqual(['1000', '0100', '0010', '0001']);
  });
});

describe('refusals', () => {
  test('an axis that is too long, with the choices left open', async () => {
    const { refusal, input } = await look('x = np.arange(5000.0)\ny = x.cumsum()');
    expect([refusal, input.label]).toEqual([expect.stringContaining('5,000 positions'), 'x']);
  });
});
