// `np.nditer`, without buffering or conversion.

import { broadcastShapes, ravel, sizeOf, type Tensor, unravel } from '../../../engine';
import { addRealNames } from '../../../python/builtins/signatures';
import { PySequence, PyTuple } from '../../../python/containers/sequences';
import { positionIn, toIndex } from '../../../python/core/conversion';
import { type Accessors, addMethods, addProperties, setConstructor } from '../../../python/core/define';
import { runtimeError, typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { anything, instanceOf, items, optional, unsupported, unsupportedUnless } from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import { PyType } from '../../../python/core/type';
import { PyIterator, type Value } from '../../../python/core/value';
import { define, memoryLayout } from '../core/define';
import { dtypeObject } from '../core/dtypes';
import { asArray } from '../core/from-python';
import { promote } from '../core/promotion';
import type { Order } from '../core/result-order';
import { walkOrder } from '../core/result-order';
import { store } from '../core/subscripts';
import { derived, type NDArray, newArray } from '../core/values';
import { worded } from '../core/wording';
import { filled } from '../creation/constructors';
import { below } from './applying';
import { longestRuns, planWalk, type Walk } from './walk';

const FLAGS = ['multi_index', 'c_index', 'f_index', 'external_loop', 'zerosize_ok', 'refs_ok', 'reduce_ok'];
const OTHER_FLAGS = /^(buffered|common_dtype|copy_if_overlap|delay_bufalloc|grow_inner|ranged)$/;
const OPERAND_FLAGS = ['readonly', 'readwrite', 'writeonly', 'allocate'];

interface Operand {
  readonly array: NDArray;
  readonly isWritten: boolean;
}

export const nditerType = new PyType('nditer', { module: 'numpy' });

class ArrayWalker extends PyIterator {
  readonly type = nditerType;
  readonly walk: Walk;
  position = 0;
  /** `next` first gives the cell that it stands on, so that the attributes describe what the loop is looking at. */
  hasStarted = false;
  private readonly views: readonly Tensor[];
  private readonly steps: readonly number[];

  constructor(
    readonly operands: readonly Operand[],
    readonly flags: ReadonlySet<string>,
    readonly order: Order,
  ) {
    super();
    this.walk = planWalk(
      operands.map(({ array }) => array.tensor),
      order,
    );
    const givesRuns = flags.has('external_loop');
    this.views = givesRuns ? longestRuns(this.walk.views) : this.walk.views;
    this.steps = this.views[0].shape.slice(0, givesRuns ? -1 : undefined);
  }

  get isFinished(): boolean {
    return this.position >= sizeOf(this.steps) || sizeOf(this.walk.shape) === 0;
  }

  next(): Value | undefined {
    if (this.hasStarted) this.position++;
    this.hasStarted = true;
    return this.isFinished ? undefined : this.current();
  }

  current(): Value {
    const cells = this.operands.map((_, which) => this.getItem(which));
    return cells.length === 1 ? cells[0] : new PyTuple(cells);
  }

  checkedPosition(): number {
    if (this.isFinished) throw valueError('Iterator is past the end');
    return this.position;
  }

  override length(): number {
    return this.operands.length;
  }

  override getItem(key: Value): NDArray {
    const cell = unravel(this.checkedPosition(), this.steps);
    const which = positionIn(this.length(), toIndex(key), `Iterator operand index ${str(key)} is out of bounds`);
    const { array, isWritten } = this.operands[which];
    return derived(array, below(this.views[which], cell), isWritten);
  }

  override setItem(key: Value, value: Value): void {
    const target = this.getItem(key);
    if (!target.writeable) throw runtimeError(`Iterator operand ${str(key)} is not writeable`);
    worded(() => store(target.tensor, value));
  }

  override enter(): Value {
    return this;
  }

  override exit(): boolean {
    return false;
  }

  override references(): Value[] {
    return this.operands.map(({ array }) => array);
  }
}

function toFlags(given: readonly Value[]): Set<string> {
  const flags = new Set(given.map(str));
  for (const name of flags) {
    if (OTHER_FLAGS.test(name)) throw unsupportedError(`The flag '${name}' of numpy.nditer`);
    if (!FLAGS.includes(name)) throw valueError(`Unexpected iterator global flag "${name}"`);
  }
  if (flags.has('external_loop') && [...flags].some((name) => name.endsWith('index'))) {
    throw valueError('Iterator flag EXTERNAL_LOOP cannot be used if an index or multi-index is being tracked');
  }
  if (flags.has('c_index') && flags.has('f_index'))
    throw valueError('Iterator flags C_INDEX and F_INDEX cannot both be specified');
  return flags;
}

/** Whether each operand is written to, from one list of flags for all or from a list for each. */
function writtenOperands(given: readonly Value[], count: number): boolean[] {
  const isShared = !(given[0] instanceof PySequence);
  if (!isShared && given.length !== count) throw valueError('op_flags must be a tuple or array of per-op flag-tuples');
  return Array.from({ length: count }, (_, which) => {
    const flags = (isShared ? given : toArray(given[which])).map(str);
    const stranger = flags.find((name) => !OPERAND_FLAGS.includes(name));
    if (stranger) throw unsupportedError(`The operand flag '${stranger}' of numpy.nditer`);
    if (new Set(flags.filter((name) => name !== 'allocate')).size > 1)
      throw valueError(
        'Only one of the iterator flags READWRITE, READONLY, and WRITEONLY may be specified for an operand',
      );
    return flags.includes('readwrite') || flags.includes('writeonly');
  });
}

/** `None` asks for a new array to write results to. */
function toOperands(values: readonly Value[], written: readonly boolean[], order: Order): Operand[] {
  const arrays = values.map((value) => (value === null ? undefined : asArray(value)));
  const tensors = arrays.flatMap((array) => (array ? [array.tensor] : []));
  const shape = broadcastShapes(tensors.map((tensor) => tensor.shape));
  const blank = {
    shape,
    dtype: promote(...tensors.map(({ dtype }) => dtype)),
    order: walkOrder(tensors, shape.length, order),
  };
  return arrays.map((array, which) => {
    if (!array) return { array: newArray(filled(blank, 0)), isWritten: true };
    if (written[which] && array !== values[which]) {
      throw typeError(
        'Iterator operand is flagged as writeable, but is an object which cannot be written back to via WRITEBACKIFCOPY',
      );
    }
    if (written[which]) array.writable('operand array with iterator write flag set');
    return { array, isWritten: written[which] };
  });
}

setConstructor(
  nditerType,
  define('numpy.nditer', {
    doc: 'Goes through the cells of one or more arrays together, by default in the order that they lie in memory.',
    params: {
      op: anything,
      flags: optional(items),
      op_flags: optional(items),
      op_dtypes: unsupported,
      order: memoryLayout('K'),
      casting: unsupportedUnless('safe'),
      op_axes: unsupported,
      itershape: unsupported,
      buffersize: unsupportedUnless(0),
    },
    run({ op, flags = [], op_flags: operandFlags = [], order }) {
      const values = op instanceof PySequence ? op.items : [op];
      if (values.length === 0) throw valueError('Must provide at least one operand');
      const operands = toOperands(values, writtenOperands(operandFlags, values.length), order);
      const walker = new ArrayWalker(operands, toFlags(flags), order);
      const size = sizeOf(walker.walk.shape);
      if (size === 0 && !walker.flags.has('zerosize_ok'))
        throw valueError('Iteration of zero-sized operands is not enabled');
      if (
        !walker.flags.has('reduce_ok') &&
        operands.some(({ array, isWritten }) => isWritten && array.tensor.size < size)
      ) {
        throw valueError('output operand requires a reduction, but the reduction is not enabled.');
      }
      return walker;
    },
  }),
);

/** For the attributes that make NumPy's iterator jump when they are assigned to. */
function place(get: (walker: ArrayWalker) => Value): Accessors<ArrayWalker> {
  return {
    get,
    set() {
      throw unsupportedError('Moving a numpy.nditer by assigning to its index');
    },
  };
}

addProperties<ArrayWalker>(nditerType, {
  finished: (walker) => walker.isFinished,
  value: (walker) => walker.current(),
  operands: (walker) => new PyTuple(walker.references()),
  dtypes: ({ operands }) => new PyTuple(operands.map(({ array }) => dtypeObject(array.dtype))),
  has_multi_index: ({ flags }) => flags.has('multi_index'),
  has_index: ({ flags }) => flags.has('c_index') || flags.has('f_index'),
  nop: (walker) => walker.length(),
  itersize: ({ walk }) => sizeOf(walk.shape),
  iterindex: place((walker) => walker.checkedPosition()),
  multi_index: place((walker) => {
    const cell = walker.walk.cellAt(walker.checkedPosition());
    if (!walker.flags.has('multi_index')) throw valueError('Iterator is not tracking a multi-index');
    return new PyTuple(cell);
  }),
  index: place((walker) => {
    const { walk, flags } = walker;
    const cell = walk.cellAt(walker.checkedPosition());
    if (flags.has('c_index')) return ravel(cell, walk.shape);
    if (flags.has('f_index')) return ravel(cell.toReversed(), walk.shape.toReversed());
    throw valueError('Iterator does not have an index');
  }),
});

const self = instanceOf(ArrayWalker);

addMethods(nditerType, [
  define('numpy.nditer.iternext', {
    doc: 'Moves on by one step, and tells whether there is a cell there.',
    params: { self },
    run({ self: walker }) {
      walker.position++;
      return !walker.isFinished;
    },
  }),
  define('numpy.nditer.reset', {
    doc: 'Goes back to the first cell.',
    params: { self },
    run({ self: walker }) {
      walker.position = 0;
      walker.hasStarted = false;
    },
  }),
  define('numpy.nditer.copy', {
    doc: 'Another walk, which goes on from the same cell.',
    params: { self },
    run: ({ self: { operands, flags, order, position, hasStarted } }) =>
      Object.assign(new ArrayWalker(operands, flags, order), { position, hasStarted }),
  }),
  define('numpy.nditer.close', {
    doc: 'Ends the walk. Nothing is buffered, so every write has already arrived.',
    params: { self },
    run: () => null,
  }),
]);

addRealNames(
  nditerType,
  `debug_print enable_external_loop has_delayed_bufalloc iterationneedsapi iterrange itviews ndim
  remove_axis remove_multi_index shape`,
);
