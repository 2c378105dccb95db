// What no recording can show: refusals, devices, unseeded draws, and lineage through samples and gradients.
import { expect, test } from 'vitest';
import { run } from '../../src/runtime/run';
import { record } from '../trace/support';

const LEAF = 'import torch\nimport numpy as np\nx = torch.ones(2, requires_grad=True)\n';

test.each([
  'y = x.sigmoid(); y.data.zero_(); y.sum().backward()',
  'print(torch.autograd.grad(x.exp().sum(), x, create_graph=True))',
  'x.softmax(0).grad_fn.next_functions',
  'torch.ones(4).unfold(0, 3, 1).cumsum_(1)',
  'torch.ones(4).unfold(0, 3, 1).copy_(torch.arange(3))',
  'y = torch.arange(4.0)\ny.scatter_(0, torch.tensor([2, 0]), y[::2])',
  'torch.autograd.set_detect_anomaly(True)\ntorch.nn.functional.normalize(x + torch.inf, dim=0).sum().backward()',
  'n = [1, 2]\ntorch.utils.checkpoint.checkpoint(lambda t: (t * n.pop()).sin(), x).sum().backward()',
  "x.to('meta')",
  'torch.jit.trace(abs, x)',
  'torch.randint(5000, (1,), dtype=torch.float16)',
  'np.flip(x.detach())',
])('%s is refused', async (line) => {
  const { error } = await run(LEAF + line);
  expect(error?.type).toBe('UnsupportedError');
});

test('tensors stay on the CPU when a GPU is asked for', async () => {
  const { stdout } = await run(`${LEAF}print(x.cuda() is x, x.to('cuda:0').device, torch.ones(1, device='mps'))`);
  expect(stdout).toBe('True cpu tensor([1.])\n');
});

test('the compilers hand back what they are given', async () => {
  const { stdout } = await run(
    `${LEAF}f = lambda: 1\nprint(torch.jit.script(f) is f, torch.compile(f) is f, torch.compile(dynamic=True)(f) is f)`,
  );
  expect(stdout).toBe('True True True\n');
});

test("unseeded draws follow the run's seed", async () => {
  const draw = async (seed, start = '') =>
    (await run(`import torch\n${start}\nprint(torch.randn(3))`, { seed })).stdout;
  expect(await draw(5)).toBe(await draw(9, 'torch.manual_seed(5)'));
  expect(await draw(5)).not.toBe(await draw(6));
});

test('a mode left on by one run does not reach the next', async () => {
  await run('import torch\ntorch.set_grad_enabled(False)\ntorch.set_default_dtype(torch.float64)');
  const { stdout } = await run('import torch\nprint(torch.is_grad_enabled(), torch.get_default_dtype())');
  expect(stdout).toBe('True torch.float32\n');
});

test.each([
  ['a Bernoulli trial', 'y = torch.bernoulli(p)'],
  ['a normal draw', 'y = torch.normal(p, 2.0)'],
  ['a gradient', 'x = torch.ones(3, requires_grad=True)\n(x * p).sum().backward()\ny = x.grad'],
  ['a trip through NumPy', 'y = torch.from_numpy(p.numpy() * 2)'],
])('a cell of %s leads to the one cell behind it', (_, code) => {
  const traced = record(`import torch\np = torch.tensor([0.25, 0.5, 0.75])\n${code}`);
  expect(traced.cellsBehind('y', [1], 'p')).toEqual([[1]]);
});
