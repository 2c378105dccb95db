import { describe, expect, test } from 'vitest';
import { chip, labelsOf, open, pictureOf, said, valuesOf } from './support';

const LEAF = 'x = torch.tensor([1., 2., 3.], requires_grad=True)\nloss = (x * x).sum()\n';
const STACK = 'model = nn.Sequential(nn.Linear(3, 4), nn.ReLU(), nn.Linear(4, 2))\nx = torch.ones(2, 3)\n';
const gradientsIn = (scene) => labelsOf(scene).filter((label) => label.endsWith('.grad'));

describe('backward() draws', () => {
  test('the gradient that it leaves on a variable', async () => {
    const { scene } = await open(`${LEAF}loss.backward()`);
    expect(valuesOf(pictureOf(scene, 'x.grad'))).toEqual([2, 4, 6]);
  });

  test('a gradient that it adds to as before and after', async () => {
    const { scene } = await open(`${LEAF}loss.backward(retain_graph=True)\nloss.backward()`);
    expect(gradientsIn(scene)).toEqual(['x.grad', 'x.grad']);
    expect(valuesOf(pictureOf(scene, 'x.grad'))).toEqual([4, 8, 12]);
  });

  test('a gradient as it was, although it is zeroed afterwards', async () => {
    const { look } = await open(`${LEAF}loss.backward()\nx.grad.zero_()`);
    expect(valuesOf(pictureOf(look({ line: 3 }), 'x.grad'))).toEqual([2, 4, 6]);
  });

  test('those of parameters under the code that reaches them', async () => {
    const { scene } = await open(`${STACK}model(x).sum().backward()`);
    expect(gradientsIn(scene)).toEqual([0, 2].flatMap((at) => [`model[${at}].weight.grad`, `model[${at}].bias.grad`]));
  });

  test('some of many, and says so', async () => {
    const { scene } = await open(
      'f = nn.Sequential(*[nn.Linear(2, 2) for _ in range(5)])\nf(torch.ones(2)).sum().backward()',
    );
    expect(gradientsIn(scene)).toHaveLength(6);
    expect(said(scene.explanation)).toContain('10 tensors got a gradient');
  });
});

test("an optimiser's step draws each parameter by name, before and after, and not its own state", async () => {
  const { scene } = await open(`layer = nn.Linear(3, 2)
optimiser = torch.optim.Adam(layer.parameters())
for _ in range(2):
    layer(torch.ones(3)).sum().backward()
    optimiser.step()`);
  expect(scene.pictures.map(({ picture: { label, badge } }) => `${label} ${badge}`).toSorted()).toEqual([
    'layer.bias after',
    'layer.bias before',
    'layer.weight after',
    'layer.weight before',
  ]);
});

describe('the weights of nn.Linear', () => {
  test('are inputs of its step', async () => {
    const { scene } = await open('layer = nn.Linear(3, 4)\nx = torch.ones(2, 3)\ny = layer(x)');
    expect(labelsOf(scene).toSorted()).toEqual(['bias', 'weight', 'x', 'y']);
  });

  test('are left out of a stack, where each layer has its own', async () => {
    const { scene } = await open(`${STACK}y = model(x)`);
    expect(labelsOf(scene)).toEqual(['x', 'y']);
  });
});

describe('a mask inside a call', () => {
  const attention = (line) => `def att(s, pad):
    mask = torch.ones(4, 4).tril().bool() & ~pad[:, None]
    return ${line}
pad = torch.arange(4) >= torch.tensor([[2], [4]])
y = att(torch.ones(2, 4, 4), pad)`;

  test.each([
    ['s.masked_fill(~mask, -1e9)', 'mask'],
    ['s + mask.float().log()', 'mask'],
    ['s.masked_fill(pad[:, None], -1e9)', 'pad'],
  ])('is the one that the inspector opens on, for %s', async (line, label) => {
    const { service, scene } = await open(attention(line));
    expect((await service.inspect('mask', 'cell 1', { pictureId: scene.outputId })).mask.label).toBe(label);
  });

  test('that is called just that has its statement on its chip', async () => {
    expect((await open(attention('s * mask'))).scene.masks[0].label).toMatch(/^mask = torch\.ones/);
  });
});

test('the parameters that an optimiser changes stand in pairs, with their strides in elements', async () => {
  const { scene } = await open(
    `${STACK}optimizer = torch.optim.SGD(model.parameters(), lr=0.1)\nmodel(x).sum().backward()\noptimizer.step()`,
  );
  expect(new Set(scene.pictures.map(({ picture }) => picture.strideUnit))).toEqual(new Set(['elements']));
  expect(scene.pictures.slice(0, 4).map(({ picture }) => picture.badge)).toEqual([
    'before',
    'after',
    'before',
    'after',
  ]);
});

test('each layer of an opened stack shows its own weight', async () => {
  const { look } = await open(`${STACK}y = model(x)`);
  const layers = [0, -1].map((index) => look({ path: [chip('model(x)', -1), chip('layer', index)] }));
  expect(layers.map((scene) => pictureOf(scene, 'weight').grid)).toEqual([
    [4, 3],
    [2, 4],
  ]);
});

test('a part of a call offers no gradient, since it may not be on the tape', async () => {
  const { scene, look } = await open('x = torch.ones(3)\ny = x.softmax(0)');
  const part = look({ path: [chip('.softmax(0)', -1), chip('exp', 1)] });
  expect([scene.floatResult, labelsOf(part).at(-1), part.floatResult]).toEqual(['y', 'exp', undefined]);
});

test('a mask that a residual sum only passes on is not said to be added', async () => {
  const { scene } = await open(
    'def f(x, mask):\n    x = x + torch.mul(x, mask)\n    return x + mask[None]\ny = f(torch.ones(2), torch.zeros(2))',
  );
  expect(scene.masks.map(({ label, focus }) => [label, focus.path[1].label])).toEqual([
    ['add mask', 'return x + mask[None]'],
  ]);
});
