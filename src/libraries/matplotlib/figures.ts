// Figures and axes. They are only the ways to reach `imshow` and its labels.
import { denseLayout } from '../../engine';
import type { Arguments, NativeFunction } from '../../python/core/define';
import { valueError } from '../../python/core/errors';
import { checkItemCount } from '../../python/core/limits';
import { flag, int, keywordOnly, restKeywords, withDefault } from '../../python/core/params';
import type { Value } from '../../python/core/value';
import { define } from '../numpy/core/define';
import { AxesGrid } from './axes-grid';
import { AXIS_LETTERS, type Captions, currentCaptions, startCaptions } from './captions';
import { ANY_ARGUMENTS, commands, labellers, skipped } from './commands';
import { Inert } from './inert';

/** An inert object with some methods that work. */
class Surface extends Inert {
  constructor(
    label: string,
    private readonly methods: () => readonly NativeFunction[],
  ) {
    super(label);
  }

  override missingAttribute(name: string): Value | undefined {
    if (name === 'figure') return newFigure();
    const method = this.methods().find((candidate) => candidate.name === name);
    return method ?? (name.startsWith('get_') ? skipped(this.label, name) : super.missingAttribute(name));
  }
}

function axesWith(captions: Captions): Value {
  const set = define('ax.set', {
    doc: 'Sets several properties, of which the names and the labels of the axes are drawn.',
    params: { kwargs: restKeywords },
    run({ kwargs }) {
      for (const [axis, letter] of AXIS_LETTERS.entries()) {
        const [name, ticks, labels] = ['label', 'ticks', 'ticklabels'].map((kind) => kwargs.get(letter + kind));
        captions.describe(axis, { name, ticks, labels });
      }
      return new Inert('ax.set(...)');
    },
  });
  const methods = (): NativeFunction[] => [
    set,
    ...commands('ax', () => captions),
    ...labellers('ax', 'set_', 'label ticks ticklabels', () => captions),
    ...AXES_METHODS,
  ];
  return new Surface('ax', methods);
}

const newAxes = (): Value => axesWith(startCaptions());
export const newFigure = (): Value => new Surface('fig', () => FIGURE_METHODS);

export function currentAxes(fullName: string): NativeFunction {
  return define(fullName, {
    doc: 'The axes that were made last.',
    params: ANY_ARGUMENTS,
    run: () => axesWith(currentCaptions()),
  });
}

export function axesMaker(fullName: string): NativeFunction {
  return define(fullName, { doc: 'Axes to call imshow on.', params: ANY_ARGUMENTS, run: newAxes });
}

export function figureMaker(fullName: string): NativeFunction {
  return define(fullName, { doc: 'A figure to add axes to.', params: ANY_ARGUMENTS, run: newFigure });
}

export const GRID_PARAMS = {
  nrows: withDefault(int, 1),
  ncols: withDefault(int, 1),
  squeeze: keywordOnly(withDefault(flag, true)),
  kwargs: restKeywords,
};

export function newGrid({ nrows, ncols, squeeze }: Arguments<typeof GRID_PARAMS>): Value {
  if (nrows < 1) throw valueError(`Number of rows must be a positive integer, not ${nrows}`);
  if (ncols < 1) throw valueError(`Number of columns must be a positive integer, not ${ncols}`);
  checkItemCount(16 * nrows * ncols);
  const layout = denseLayout([nrows, ncols].filter((length) => !squeeze || length > 1));
  return new AxesGrid(Array.from({ length: nrows * ncols }, newAxes), layout).through(layout);
}

const AXES_METHODS = [
  ...['twinx', 'twiny', 'inset_axes'].map((name) => axesMaker(`ax.${name}`)),
  figureMaker('ax.get_figure'),
];

const FIGURE_METHODS = [
  ...['add_subplot', 'add_axes'].map((name) => axesMaker(`fig.${name}`)),
  currentAxes('fig.gca'),
  define('fig.subplots', { doc: 'A grid of axes to call imshow on.', params: GRID_PARAMS, run: newGrid }),
  skipped('fig', 'savefig'),
];
