import { describe, expect, test } from 'vitest';
import { labelsOf, open, pictureOf, requestOf } from './support';

const namesOf = (offers) => offers.map(({ name, names }) => name ?? names.join(' '));
const offersIn = async (...texts) => namesOf(await (await open(...texts)).service.offers('cell 1'));

/** Takes an offer of the first cell, and runs the notebook that results. */
async function take(text, name) {
  const { service } = await open(text);
  const offers = await service.offers('cell 1');
  const { offset, text: written } = await service.propose(
    'cell 1',
    offers.find((offer) => offer.name === name),
  );
  const notebook = await open(text.slice(0, offset), written, text.slice(offset));
  return { written, notebook, output: notebook.outputOf(name ? 2 : 3) };
}

const shapeOf = ({ scene }, label) => pictureOf(scene, label).layout.shape;

const MODEL = `from dataclasses import dataclass

@dataclass
class Settings:
    n_embd: int = 4096
    n_head: int = 32
    max_len: int = 8192
    scale: float = 0.5

class Mixer(nn.Module):
    def __init__(self, config):
        super().__init__()
        self.heads, self.scale = config.n_head, config.scale
        self.project = nn.Linear(config.n_embd, config.n_embd)
        future_mask = torch.ones(config.max_len, config.max_len).triu(1).bool()
        self.register_buffer("future", future_mask)

    def forward(self, x):
        N, steps, width = x.shape
        y = self.project(x).view(N, steps, self.heads, -1).transpose(1, 2)
        scores = y @ y.mT * self.scale
        return scores.masked_fill(self.future[:steps, :steps], -1e9).softmax(-1)

class Tower(nn.Module):
    def __init__(self, config, depth=48):
        super().__init__()
        self.mixers = nn.ModuleList([Mixer(config) for _ in range(depth)])

    def forward(self, x):
        return [mixer(x) for mixer in self.mixers][-1]
`;

describe('the offers', () => {
  test('are the definitions that never ran, those about masks first', async () => {
    const text = 'def main(): pass\ndef a(x): pass\ndef b(x): pass\ndef near(b, h, q_idx, kv_idx): return q_idx < 2';
    expect(await offersIn(text)).toEqual(['near', 'a', 'b', 'main']);
    expect(await offersIn(text, 'b(1)')).toEqual(['near', 'a', 'main']);
  });

  test('count a layer as tried only once it has been called', async () => {
    const layer = 'class Twice:\n    def __call__(self, x): return 2 * x\nclass Record: pass';
    expect([await offersIn(layer, 'Twice()'), await offersIn(layer, 'Twice()(1)')]).toEqual([['Twice'], []]);
  });

  test('leave out what could not be defined, or was not reached', async () => {
    expect(await offersIn('import lacking\n@lacking.jit\ndef a(): pass\ndef b(): pass\n1 / 0\ndef c(): pass')).toEqual([
      'b',
    ]);
  });

  test('name all that a fragment reads before it binds it', async () => {
    const fragment = 'x = x + shift\ny = [x * i for i in range(n)]\nfor row in y:\n    z = np.abs(row) + len(y)';
    expect(await offersIn(fragment)).toEqual(['x shift n']);
  });
});

describe('a written call', () => {
  test('makes the configuration tiny, and takes its names for sizes from the code', async () => {
    const { written, output } = await take(MODEL, 'Mixer');
    expect(written).toBe(`N, H, steps, width, T_max = 2, 3, 5, 12, 9
config = Settings(n_embd=width, n_head=H, max_len=T_max)
model = Mixer(config)
x = torch.randn(N, steps, width)
out = model(x)`);
    expect(shapeOf(output, 'out')).toEqual([2, 3, 5, 5]);
  });

  test('invents a configuration from the attributes that are read', async () => {
    const { written, output } = await take('def table(cfg):\n    return np.eye(cfg.vocab_size) + cfg.eps', 'table');
    expect(written).toContain('cfg = SimpleNamespace(vocab_size=V, eps=1e-5)');
    expect(shapeOf(output, 'out')).toEqual([11, 11]);
  });

  test.each([
    ['a docstring', 'def f(x):\n    """x: (batch, frames, height, width)"""\n    return x + np.ones(1)', [2, 3, 4, 6]],
    ['an annotation', 'def f(x: Float[Array, "t c"]):\n    return x + tf.ones(1)', [5, 8]],
    ['a pattern', 'def f(x, y):\n    return np.einsum("bij,bjk->bik", x, y)', [2, 5, 8]],
    ['an index', 'def f(p, y):\n    return p[np.arange(len(y)), y]', [5]],
    ['trial runs', 'def f(x):\n    return np.moveaxis(x, 3, 0)', [4, 2, 3, 5]],
  ])('gets its shapes from %s', async (_, text, shape) => {
    expect(shapeOf((await take(text, 'f')).output, 'out')).toEqual(shape);
  });

  test.each([
    ['mask == 0', '>='],
    ['~mask', '>='],
    ['mask', '<'],
  ])('gives the mask of masked_fill(%s) the right sense', async (use, comparison) => {
    const { written, output } = await take(
      `def f(scores, mask=None):\n    return scores.masked_fill(${use}, -1e9)`,
      'f',
    );
    expect(written).toContain(`mask = torch.arange(T)[:, None] ${comparison} torch.arange(T)`);
    expect(output.error).toBeUndefined();
  });

  test('gives a fragment an additive mask when it adds a slice of it, and heads to each of its states', async () => {
    const { written, output } = await take(`scores = torch.matmul(query_states, key_states.transpose(2, 3))
part = attention_mask[:, :, :, : key_states.shape[-2]]
out = (scores + part).softmax(-1) @ value_states`);
    expect(written).toMatch(/attention_mask = .* \* -1e9/);
    expect(written.match(/_states = torch.randn\(B, H, /g)).toHaveLength(3);
    expect(output.error).toBeUndefined();
  });

  const ATTEND = 'def f(q, k, v, mask):\n    s = q @ k.transpose(-2, -1)\n';
  const hintsIn = async ({ notebook }) =>
    (await notebook.service.inspect('hints', 'cell 1', { room: 900, dismissed: [] })).hints.map(({ name }) => name);

  test('earns correct attention no hint, although it has more keys than queries', async () => {
    const taken = await take(`${ATTEND}    return s.masked_fill(mask == 0, -torch.inf).softmax(-1) @ v`, 'f');
    expect(taken.written).toContain('mask = torch.arange(S - T, S)[:, None] >= torch.arange(S)');
    expect(await hintsIn(taken)).toEqual([]);
  });

  test.each([
    ['s.masked_fill(torch.ones_like(s).triu(1).bool(), -torch.inf)', true],
    ['s', false],
  ])('pads on the left only if that gives NaN: %s', async (scores, isLeft) => {
    const body = `    return ${scores}.masked_fill(~mask[:, None, :], -torch.inf).softmax(-1) @ v`;
    const taken = await take(ATTEND + body, 'f');
    expect(taken.written.startsWith('# The mask pads on the left')).toBe(isLeft);
    expect(shapeOf(taken.output, 'out')).toEqual([2, 5, 8]);
    expect((await hintsIn(taken)).length > 0).toBe(isLeft);
  });

  test('gives the queries heads if the mask is spread over them', async () => {
    const { output } = await take(`${ATTEND}    return s.masked_fill(mask[:, None, None, :], -1e9) @ v`, 'f');
    expect(shapeOf(output, 'out')).toEqual([2, 3, 5, 4]);
  });

  test("hides none of the notebook's variables", async () => {
    const { notebook } = await take('x, T = "kept", "too"\ndef f(x):\n    return np.exp(x)\nprint(x, T)\n1 / 0', 'f');
    expect(notebook.service.buffers().flatMap(({ variables }) => variables.map(({ name }) => name))).toEqual([
      'example_x',
      'out',
    ]);
  });

  test('is the best guess when nothing runs, and waits for no endless loop', async () => {
    const { service } = await open(
      'def f(x):\n    np.exp(x)\n    raise ValueError("always")\ndef g():\n    while True: pass',
    );
    expect((await service.propose('cell 1', { kind: 'call', name: 'f' })).text).toContain('x = np.random.randn(T, C)');
    expect((await service.propose('cell 1', { kind: 'call', name: 'g' })).text).toBe('out = g()');
  });

  test('is given up when the notebook runs again', async () => {
    const { service } = await open('def f(x):\n    raise ValueError');
    const proposal = service.propose('cell 1', { kind: 'call', name: 'f' });
    await service.offers('cell 1');
    await service.run({ ...requestOf([]), id: 2 }, () => {});
    expect(await proposal).toBeUndefined();
  });
});

describe('a mask_mod', () => {
  test('is drawn through its factory, before the statement that fails', async () => {
    const text = `from torch.nn.attention.flex_attention import and_masks
from my_masks import causal_mask

def banded(window_size: int):
    return and_masks(causal_mask, lambda b, h, q, kv: q - kv < window_size)

if __name__ == "__main__":
    import lacking
    lacking.draw(banded)`;
    const { written, output, notebook } = await take(text, 'banded');
    expect(written).toContain('# Stands in for my_masks.causal_mask');
    expect(shapeOf(output, 'mask')).toEqual([1, 1, 10, 12]);
    expect(notebook.output.error.message).toBe('lacking.draw is not supported');
  });

  test('gets the globals that it lacks, and smaller ones for those that would hide its pattern', async () => {
    const text =
      'WINDOW = 2048\ndef f(b, h, q_idx, kv_idx):\n    return (q_idx - kv_idx < WINDOW) & (doc_ids[q_idx] == doc_ids[kv_idx])';
    const { written, output } = await take(text, 'f');
    expect(written).toContain('WINDOW, T, S = 3, 10, 12\ndoc_ids = torch.arange(S) // 4');
    expect(output.error).toBeUndefined();
  });
});

test('a fragment gets its imports, sizes, tensors and self', async () => {
  const { written, output } = await take(
    'B, T, C = x.shape\ny = self.proj(x).view(B, T, self.n_head, -1) / math.sqrt(C)',
  );
  expect(written).toContain('import math');
  expect(shapeOf(output, 'y')).toEqual([2, 5, 3, 4]);
});

test.each([
  ['x[:, None, [0, 2]]', 'x = np.arange(12).reshape(3, 4)'],
  ['x.permute(2, 0, 1)[0]', 'x = torch.arange(24).reshape(2, 3, 4)'],
  ['np.exp(x[0])', 'np.random.randn('],
])('%s gets counting numbers if it only moves cells', async (text, expected) => {
  expect((await take(text)).written).toContain(expected);
});

test("another language's constant is offered no example", async () => {
  expect(await offersIn('x = np.array([true, false])')).toEqual([]);
});

describe('the masks inside a call', () => {
  test('are each one choice away, in a constructor or through loops and layers', async () => {
    const { notebook, output } = await take(MODEL, 'Tower');
    const [made, applied] = output.scene.masks;
    expect([made.label, applied.label]).toEqual(['future_mask', 'apply self.future[:steps, :steps]']);
    expect(labelsOf(notebook.look(made.focus, 2)).at(-1)).toBe('future_mask');
    expect(labelsOf(notebook.look(applied.focus, 2))).toContain('self.future[:steps, :steps]');
  });

  test('open on their last slice when the first is blank', async () => {
    const { scene } = await open('mask = np.zeros((6, 16, 16))\nmask[-1, :8] = -100\nmask');
    expect(pictureOf(scene, 'mask').tile.arrangement.positions).toEqual([5, 0, 0]);
  });

  test('are not those that the cell itself shows', async () => {
    expect((await open('x = np.arange(4)\nmask = x > 1\ny = x[mask]')).scene.masks).toEqual([]);
  });
});
