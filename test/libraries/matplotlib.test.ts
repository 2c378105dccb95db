import { describe, expect, test, vi } from 'vitest';
import { readNumbers, type Shape } from '../../src/engine';
import { Run } from '../trace/support';

interface Outcome {
  readonly stdout: string;
  readonly remarks: readonly string[];
  readonly shown: readonly { shape: Shape; values: number[] }[];
  readonly error: string | undefined;
}

const PRELUDE = ['import numpy as np', 'import matplotlib.pyplot as plt', 'x = np.arange(6).reshape(2, 3)'];

function plot(...lines: string[]): Outcome {
  const text = [...PRELUDE, ...lines, ''].join('\n');
  const remarks: string[] = [];
  const run = new Run({ remark: (remark: string) => remarks.push(remark) });
  const noted = vi.spyOn(run.recorder, 'note');
  const failure = run.attempt(text);
  const tensors = noted.mock.calls.flatMap(([note]) => (note.kind === 'show' ? [note.tensor] : []));
  const shown = run.program.inspect(() =>
    tensors.map((tensor) => ({ shape: tensor.shape, values: readNumbers(tensor) })),
  );
  return { stdout: run.stdout, remarks, shown, error: failure && `${failure.type}: ${failure.message}` };
}

describe('showing a matrix', () => {
  test.each([
    'plt.imshow(x, cmap=plt.cm.gray, vmin=0)',
    'plt.matshow(x)',
    'plt.imshow(x.tolist())',
    'plt.gca().imshow(x)',
    'plt.subplot(1, 2, 1).matshow(x)',
    'plt.figure(figsize=(4, 3)).add_subplot(111).imshow(x)',
    'plt.figure().subplots(2)[1].imshow(x)',
    'fig, ax = plt.subplots(); ax.imshow(x)',
    'fig, (left, right) = plt.subplots(1, 2, sharey=True); right.imshow(x)',
    'plt.subplots(2, 3)[1][1, -1].imshow(x)',
    'plt.subplots(squeeze=False)[1][0][0].imshow(x)',
    'plt.subplots(2, 2)[1].flat[3].imshow(x)',
    'from matplotlib.pyplot import imshow; imshow(x)',
    'from matplotlib import pyplot; pyplot.imshow(x)',
  ])('%s', (line) => {
    const shown = [{ shape: [2, 3], values: [0, 1, 2, 3, 4, 5] }];
    expect(plot(line)).toEqual({ stdout: '', remarks: [], shown, error: undefined });
  });

  test('spy shows which cells are further from zero than the precision', () => {
    const { shown } = plot('plt.spy(x - 1)', 'plt.spy(x - 1, precision=1)');
    expect(shown.map(({ values }) => values.join(''))).toEqual(['101111', '000111']);
  });

  test('imshow takes colour images and refuses other shapes', () => {
    const { shown, error } = plot('plt.imshow(np.zeros((2, 2, 3)))', 'plt.imshow(np.zeros((3, 2, 2)))');
    expect(shown).toHaveLength(1);
    expect(error).toBe('TypeError: Invalid shape (3, 2, 2) for image data');
  });
});

describe('the words along the axes', () => {
  const LABELLED = { names: ['query', 'key'], labels: [undefined, ['a', 'b', 'c']] };
  const BARE = { names: ['', ''], labels: [undefined, undefined] };

  function captions(...lines: string[]): unknown[] {
    const run = new Run();
    const noted = vi.spyOn(run.recorder, 'note');
    expect(run.attempt([...PRELUDE, ...lines, ''].join('\n'))).toBeUndefined();
    return noted.mock.calls.flatMap(([note]) =>
      note.kind === 'show' ? [{ names: note.names, labels: note.labels }] : [],
    );
  }

  test.each([
    "plt.matshow(x); plt.xticks(range(3), list('abc'), rotation=90); plt.xlabel('key'); plt.ylabel('query')",
    "plt.ylabel('query'); plt.xlabel('key'); plt.imshow(x); plt.gca().set_xticks(np.arange(3)[::-1], labels='cba')",
    "ax = plt.subplot(); ax.matshow(x); ax.set_xticklabels([''] + list('abc')); ax.set(xlabel='key', ylabel='query')",
    "ax = plt.gca(); ax.imshow(x); ax.set(xticks=[0, 1, 2], xticklabels='abc', xlabel='key'); plt.ylabel('query')",
  ])('%s', (line) => expect(captions(line)).toEqual([LABELLED]));

  test('each picture has its own', () => {
    const found = captions(
      'fig, (left, right) = plt.subplots(1, 2)',
      'left.imshow(x); right.imshow(x)',
      "left.set_xticklabels('abc'); left.set_xlabel('key'); left.set_ylabel('query')",
      "plt.figure(); plt.xlabel('time'); plt.figure(); plt.imshow(x); plt.yticks([0.5], ['between'])",
    );
    expect(found).toEqual([LABELLED, BARE, BARE]);
  });
});

test.each(["plt.imread('cat.png')", "from PIL import Image; Image.open('cat.png')"])(
  '%s names the way to read a picture',
  (line) => {
    expect(plot(line).error).toMatch(/^UnsupportedError.*stridescope\.load/);
  },
);

describe('a grid of axes', () => {
  test.each(['axes.flat', 'axes.ravel()', 'axes.flatten()', 'axes.reshape(-1)', 'sum(axes.tolist(), [])'])(
    'a loop over %s reaches each one',
    (all) => {
      const { shown } = plot('fig, axes = plt.subplots(2, 3)', `for ax in ${all}: ax.imshow(x)`);
      expect(shown).toHaveLength(6);
    },
  );

  test('it is indexed like an array', () => {
    const { stdout, error } = plot(
      'fig, axes = plt.subplots(2, 3)',
      'print(axes.shape, axes[:, 1:].shape, axes.T.shape, len(axes), axes.size, isinstance(axes, np.ndarray))',
      'print(axes[1, 0] is axes.flat[3], axes[1, 0] is axes.T[0, 1], axes[0, 0] is axes[0, 1])',
      'axes[0, 3]',
    );
    expect(stdout).toBe('(2, 3) (2, 2) (3, 2) 2 6 True\nTrue True False\n');
    expect(error).toBe('IndexError: index 3 is out of bounds for axis 1 with size 3');
  });
});

describe('everything else', () => {
  test('plots are skipped with a remark, and the program goes on', () => {
    const { remarks, stdout } = plot(
      "line, = plt.plot([1, 2], x[:, 0], 'o-')",
      "line.set_color('red')",
      'counts, edges, bars = plt.gca().hist(x[0])',
      "print('done')",
    );
    expect(remarks.map((remark) => remark.split(':')[0])).toEqual(['plt.plot was skipped', 'ax.hist was skipped']);
    expect(stdout).toBe('done\n');
  });

  test('decoration passes in silence', () => {
    const outcome = plot(
      'import matplotlib',
      'from matplotlib.colors import LogNorm',
      "matplotlib.use('Agg')",
      "plt.rcParams['font.size'] = 8",
      "with plt.style.context('ggplot'): fig, ax = plt.subplots()",
      "ax.set_title('x'); ax.spines['top'].set_visible(False); ax.xaxis.tick_top()",
      'low, high = ax.get_xlim()',
      "fig.colorbar(None, norm=LogNorm()).set_label('v'); plt.title('x'); plt.xticks(['a']); plt.yticks([low]); plt.tight_layout(); plt.show()",
    );
    expect(outcome).toEqual({ stdout: '', remarks: [], shown: [], error: undefined });
  });

  test.each([
    'print(plt.plot(x))',
    "f'{plt.gca():>9}'",
    'plt.hist(x[0])[0] + 1',
    'x * plt.xlim()[1]',
    'np.sum(plt.hist(x[0])[0])',
    'if plt.gca().has_data(): pass',
    'for line in plt.plot(x): pass',
    'print(plt.subplots(2)[1])',
    'plt.subplots(2)[1].sum()',
  ])('%s is unsupported', (line) => {
    expect(plot(line).error).toMatch(/^UnsupportedError/);
  });
});
