// Enough of Matplotlib for pasted code to run: matrices become our heatmap, and everything else is skipped.
import { PyTuple } from '../../python/containers/sequences';
import { PyModule } from '../../python/core/module';
import type { Value } from '../../python/core/value';
import type { Library } from '../library';
import { define } from '../numpy/core/define';
import { currentCaptions, startCaptions } from './captions';
import { ANY_ARGUMENTS, commands, labellers, skipped, words } from './commands';
import { axesMaker, currentAxes, figureMaker, GRID_PARAMS, newFigure, newGrid } from './figures';
import { Inert } from './inert';

const DECORATION = words(`annotate arrow autoscale axhline axhspan axis axline axvline axvspan bar_label box cla clabel
  clf clim close colorbar delaxes draw figlegend figtext get_cmap gray grid hot ioff ion jet legend locator_params
  margins minorticks_off minorticks_on pause rc rc_context rcdefaults sca set_cmap setp show subplots_adjust suptitle
  switch_backend text tick_params ticklabel_format tight_layout title viridis xkcd xlim xscale ylim yscale`);

function inertValues(owner: string, names: string): Record<string, Value> {
  return Object.fromEntries(words(names).map((name) => [name, new Inert(`${owner}.${name}`)]));
}

const pyplot = new PyModule('matplotlib.pyplot', {
  members: [
    ...commands('plt', currentCaptions),
    ...labellers('plt', '', 'label ticks', currentCaptions),
    currentAxes('plt.gca'),
    ...DECORATION.map((name) => skipped('plt', name)),
    ...words('axes subplot subplot2grid twinx twiny').map((name) => axesMaker(`plt.${name}`)),
    figureMaker('plt.gcf'),
    define('plt.figure', {
      doc: 'A new figure to add axes to.',
      params: ANY_ARGUMENTS,
      run() {
        startCaptions();
        return newFigure();
      },
    }),
    define('plt.subplots', {
      doc: 'A figure, and a grid of axes to call imshow on.',
      params: GRID_PARAMS,
      run: (args) => new PyTuple([newFigure(), newGrid(args)]),
    }),
  ],
  values: inertValues(
    'plt',
    `Arrow Circle FormatStrFormatter FuncFormatter GridSpec Line2D MaxNLocator MultipleLocator Normalize NullFormatter
     NullLocator Polygon Rectangle cm colormaps rcParams style`,
  ),
  realNames: `Artist Axes Figure connect disconnect fignum_exists findobj gci get get_backend get_current_fig_manager
    get_figlabels get_fignums getp ginput imread imsave isinteractive sci subplot_mosaic waitforbuttonpress`,
});

const submodules = inertValues(
  'matplotlib',
  'animation cm collections colors font_manager gridspec lines patches patheffects style ticker transforms',
);

const matplotlib = new PyModule('matplotlib', {
  members: words('rc rc_context rcdefaults use').map((name) => skipped('matplotlib', name)),
  values: { pyplot, ...submodules, ...inertValues('matplotlib', '__version__ colormaps rcParams') },
  realNames: `artist axes axis backends cbook colorbar dates figure get_backend image legend markers mlab path pylab scale
    text tri widgets`,
});

export const library: Library = new Map<string, Value>([
  [matplotlib.name, matplotlib],
  [pyplot.name, pyplot],
  ...Object.entries(submodules).map(([name, module]) => [`matplotlib.${name}`, module] as const),
]);
