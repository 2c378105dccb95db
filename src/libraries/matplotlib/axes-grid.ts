// The array of axes that `subplots` returns. Real tensors hold only numbers, so this is a layout over a list.
import {
  addressOf,
  cellsOf,
  denseLayout,
  type Layout,
  orderOf,
  permuteAxes,
  resolveShape,
  type Shape,
  selectAxis,
  sizeOf,
  sliceAxis,
} from '../../engine';
import { PyList, PyTuple } from '../../python/containers/sequences';
import { PySlice } from '../../python/containers/slice';
import { positionIn, tryIndex } from '../../python/core/conversion';
import { addMethods, addProperties } from '../../python/core/define';
import { indexError, unsupportedError } from '../../python/core/errors';
import { instanceOf, rest, unsupportedUnless } from '../../python/core/params';
import { PyType } from '../../python/core/type';
import type { PyIterator, Value } from '../../python/core/value';
import { define, integers } from '../numpy/core/define';
import { ndarrayType } from '../numpy/core/values';
import { NDARRAY_NAMES } from '../numpy/real-names';
import { words } from './commands';
import { Uncomputed } from './inert';

// Programs ask `isinstance(axes, np.ndarray)` to learn whether they got one axes or many.
const gridType = new PyType('ndarray', { bases: [ndarrayType], module: 'numpy' });

export class AxesGrid extends Uncomputed {
  readonly type = gridType;
  readonly label = 'an array of axes';

  constructor(
    private readonly all: readonly Value[],
    readonly layout: Layout,
  ) {
    super();
  }

  /** The grid through another layout, or the one axes that is left. */
  through(layout: Layout): Value {
    return layout.shape.length === 0 ? this.all[layout.offset] : new AxesGrid(this.all, layout);
  }

  reshaped(shape: Shape): AxesGrid {
    const { layout, all } = this;
    const inOrder = Array.from(cellsOf(layout.shape), (cell) => all[addressOf(layout, cell)]);
    return new AxesGrid(inOrder, denseLayout(resolveShape(shape, inOrder.length)));
  }

  rows(): Value[] {
    return Array.from({ length: this.length() }, (_, row) => this.getItem(row));
  }

  override length(): number {
    return this.layout.shape[0];
  }

  override iterate(): PyIterator {
    return new PyTuple(this.rows()).iterate();
  }

  override getItem(key: Value): Value {
    const items = key instanceof PyTuple ? key.items : [key];
    const { shape } = this.layout;
    if (items.some((item) => !(item instanceof PySlice) && tryIndex(item) === undefined)) {
      throw unsupportedError('Indexing an array of axes with anything but integers and slices');
    }
    if (items.length > shape.length) {
      throw indexError(
        `too many indices for array: array is ${shape.length}-dimensional, but ${items.length} were indexed`,
      );
    }
    const narrowed = items.reduceRight<Layout>((layout, item, axis) => {
      if (item instanceof PySlice) return sliceAxis(layout, axis, item.resolve(shape[axis]));
      const index = tryIndex(item) ?? 0;
      const complaint = `index ${index} is out of bounds for axis ${axis} with size ${shape[axis]}`;
      return selectAxis(layout, axis, positionIn(shape[axis], index, complaint));
    }, this.layout);
    return this.through(narrowed);
  }
}

function nestedList(value: Value): Value {
  return value instanceof AxesGrid ? new PyList(value.rows().map(nestedList)) : value;
}

// First hide everything that an array of numbers has.
for (const name of words(NDARRAY_NAMES)) {
  addProperties(gridType, {
    [name]() {
      throw unsupportedError(`The attribute '${name}' of an array of axes`);
    },
  });
}

addProperties<AxesGrid>(gridType, {
  shape: ({ layout }) => new PyTuple(layout.shape),
  ndim: ({ layout }) => layout.shape.length,
  size: ({ layout }) => sizeOf(layout.shape),
  flat: (grid) => grid.reshaped([-1]),
  T: (grid) => grid.through(permuteAxes(grid.layout, orderOf('F', grid.layout.shape.length))),
});

const self = instanceOf(AxesGrid);

addMethods(gridType, [
  ...['ravel', 'flatten'].map((name) =>
    define(`numpy.ndarray.${name}`, {
      doc: 'The axes in one row.',
      params: { self, order: unsupportedUnless('C') },
      run: (args) => args.self.reshaped([-1]),
    }),
  ),
  define('numpy.ndarray.reshape', {
    doc: 'The axes in another shape.',
    params: { self, shape: rest(integers) },
    run: (args) => args.self.reshaped(args.shape.flat()),
  }),
  define('numpy.ndarray.tolist', {
    doc: 'The axes as nested lists.',
    params: { self },
    run: (args) => nestedList(args.self),
  }),
]);
