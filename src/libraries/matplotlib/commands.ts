// What `pyplot` and an `Axes` both do: show a matrix, skip a plot with a remark, or pass over decoration.
import type { Tensor } from '../../engine';
import { apply, cast } from '../../ops/basics';
import { PySequence } from '../../python/containers/sequences';
import type { NativeFunction } from '../../python/core/define';
import { typeError, unsupportedError } from '../../python/core/errors';
import { remark } from '../../python/core/machine';
import { anything, float, rest, restKeywords, withDefault } from '../../python/core/params';
import type { Keywords, Value } from '../../python/core/value';
import { define, tensorLike } from '../numpy/core/define';
import { spacedShape } from '../numpy/core/wording';
import { TensorValue } from '../tensor-value';
import { AXIS_LETTERS, type Captions } from './captions';
import { Inert } from './inert';

export const ANY_ARGUMENTS = { args: rest(anything), kwargs: restKeywords };

export const words = (text: string): string[] => text.trim().split(/\s+/);

const PLOTS = words(`acorr angle_spectrum bar bar3d barbs barh boxplot broken_barh cohere contour contour3D contourf csd
  ecdf errorbar eventplot figimage fill fill_between fill_betweenx hexbin hist hist2d hlines loglog magnitude_spectrum
  pcolor pcolormesh phase_spectrum pie plot plot3D plot_surface plot_trisurf plot_wireframe polar psd quiver savefig
  scatter scatter3D semilogx semilogy specgram stackplot stairs stem step streamplot table tricontour tricontourf
  tripcolor triplot violinplot vlines voxels xcorr`);

/** The lengths of the results that programs unpack. */
const PART_COUNTS = new Map([
  ...words('xlim ylim xticks yticks get_xlim get_ylim get_legend_handles_labels').map((name) => [name, 2] as const),
  ['hist', 3],
  ['stem', 3],
  ['hist2d', 4],
]);

function rankOf(value: Value): number {
  if (value instanceof TensorValue) return value.tensor.rank;
  return value instanceof PySequence ? 1 + rankOf(value.items[0] ?? 0) : 0;
}

function partCount(name: string, args: readonly Value[]): number | undefined {
  if (name !== 'plot') return PART_COUNTS.get(name);
  const series = args.filter((argument) => typeof argument !== 'string');
  const isOneLine =
    series.length > 0 && series.length <= 2 && series.every((each, place) => each === args[place] && rankOf(each) <= 1);
  return isOneLine ? 1 : undefined;
}

/** `owner` is what programs call the object: `plt`, `ax` or `fig`. */
export function skipped(owner: string, name: string): NativeFunction {
  return define(`${owner}.${name}`, {
    doc: 'Accepted so that pasted code runs, but nothing is drawn.',
    params: ANY_ARGUMENTS,
    run({ args }) {
      if (PLOTS.includes(name)) remark(`${owner}.${name} was skipped: only imshow, matshow and spy are drawn here`);
      return new Inert(`${owner}.${name}(...)`, partCount(name, args));
    },
  });
}

function matrix(tensor: Tensor, label: string): Tensor {
  if (tensor.rank !== 2) throw unsupportedError(`${label} of an array with shape ${spacedShape(tensor.shape)}`);
  return tensor;
}

type Describe = (args: readonly Value[], kwargs: Keywords) => Parameters<Captions['describe']>[1];

const DESCRIPTIONS: Readonly<Record<string, Describe>> = {
  label: ([name], kwargs) => ({ name: name ?? kwargs.get('xlabel') ?? kwargs.get('ylabel') }),
  ticks: ([ticks, labels], kwargs) => ({ ticks: ticks ?? kwargs.get('ticks'), labels: labels ?? kwargs.get('labels') }),
  ticklabels: ([labels], kwargs) => ({ labels: labels ?? kwargs.get('labels') }),
};

/** `xlabel`, `yticks` and their kin, after the prefix that this owner gives them. */
export function labellers(owner: string, prefix: string, kinds: string, captionsOf: () => Captions): NativeFunction[] {
  return AXIS_LETTERS.flatMap((letter, axis) =>
    words(kinds).map((kind) => {
      const name = prefix + letter + kind;
      return define(`${owner}.${name}`, {
        doc: `Puts words along the ${letter === 'x' ? 'columns' : 'rows'} of the heatmap.`,
        params: ANY_ARGUMENTS,
        run({ args, kwargs }) {
          captionsOf().describe(axis, DESCRIPTIONS[kind](args, kwargs));
          return new Inert(`${owner}.${name}(...)`, partCount(name, args));
        },
      });
    }),
  );
}

/** The other arguments choose colours, and our heatmap has its own. */
export function commands(owner: string, captionsOf: () => Captions): NativeFunction[] {
  const show = (tensor: Tensor, label: string): Value => {
    captionsOf().show(tensor);
    return new Inert(`${label}(...)`);
  };
  return [
    define(`${owner}.imshow`, {
      doc: 'Draws a matrix, or an image with a last axis of colours, as a heatmap.',
      params: { X: tensorLike, ...ANY_ARGUMENTS },
      run({ X: image }) {
        const isImage = image.rank === 2 || (image.rank === 3 && [1, 3, 4].includes(image.shape[2]));
        if (!isImage) throw typeError(`Invalid shape ${spacedShape(image.shape)} for image data`);
        return show(image, `${owner}.imshow`);
      },
    }),
    define(`${owner}.matshow`, {
      doc: 'Draws a matrix as a heatmap.',
      params: { A: tensorLike, ...ANY_ARGUMENTS },
      run: ({ A: values }) => show(matrix(values, `${owner}.matshow`), `${owner}.matshow`),
    }),
    define(`${owner}.spy`, {
      doc: 'Draws which cells of a matrix are further from zero than precision.',
      params: { Z: tensorLike, precision: withDefault(float, 0), ...ANY_ARGUMENTS },
      run({ Z: values, precision }) {
        const magnitudes = apply('absolute', cast(matrix(values, `${owner}.spy`), 'float64'));
        return show(apply('greater', magnitudes, precision), `${owner}.spy`);
      },
    }),
    ...PLOTS.map((name) => skipped(owner, name)),
  ];
}
