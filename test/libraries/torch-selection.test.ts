// What no recording can show: refusals, and lineage through PyTorch's own order of ties.
import { expect, test } from 'vitest';
import { run } from '../../src/runtime/run';
import { record } from '../trace/support';

test.each([
  'x[:, 1:] = x[:, :-1]',
  'x[:, 1:].copy_(x[:, :-1])',
  'x[:, 1:3] += x[:, :2]',
  'x -= x[:, :1]',
  'torch.tensor([1.0, torch.nan]).mode()',
  'x[..., 0, ..., None]',
])('%s is refused', async (line) => {
  const { error } = await run(`import torch\nx = torch.arange(80).view(2, 40)\n${line}`);
  expect(error?.type).toBe('UnsupportedError');
});

test('each of the top values and positions leads to the one cell that was picked among equals', () => {
  const traced = record('import torch\nx = torch.zeros(10)\nvalues, indices = x.topk(3)');
  for (const name of ['values', 'indices']) {
    const sources = [0, 1, 2].map((place) => traced.cellsBehind(name, [place], 'x'));
    expect(sources).toEqual([[[8]], [[6]], [[7]]]);
  }
});

test('a copy that overtakes its source leads every cell of a row to the first', () => {
  const traced = record('import torch\nx = torch.arange(8).view(2, 4)\ny = x.clone()\ny[:, 1:] = y[:, :-1]');
  expect(traced.cellsBehind('y', [1, 3], 'x')).toEqual([[1, 0]]);
});
