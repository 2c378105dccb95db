// What the conformance suites cannot record: where `vmap` gives up rather than differ from the real library.
import { expect, test } from 'vitest';
import { run } from '../../src/runtime/run';

const INPUTS = 'import torch\nx = torch.ones(2, 3)\n';

test.each([
  ['prints an example', 'torch.vmap(print)(x)'],
  ['changes a tensor from outside', 'count = torch.zeros(())\ntorch.vmap(lambda row: row + count.add_(1))(x)'],
  ['draws for each example', "torch.vmap(torch.rand_like, randomness='different')(x)"],
  ['has no examples', 'torch.vmap(torch.exp)(x[:0])'],
])('a vmap that %s is unsupported', async (_, text) => {
  expect((await run(INPUTS + text)).error?.type).toBe('UnsupportedError');
});
