// Loops over the first axis of some tensors.
import { allAxes, type DType, type Tensor } from '../../../engine';
import { call } from '../../../python/core/calling';
import type { NativeFunction } from '../../../python/core/define';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { tick } from '../../../python/core/machine';
import { anything, flag, optional, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { convert, pack } from '../core/conversion';
import { define, defineUnnamed, name, off, runtimeOption } from '../core/define';
import { toDType } from '../core/dtypes';
import { checkSameStructure, flatten, packAs } from '../core/nest';
import { eager } from '../core/values';
import { loopOptions } from './branching';
import { asTensors, callAsGraph } from './function';
import { rowOf, TensorArray } from './tensor-array';
import { TensorSpec } from './tensor-spec';

/** Nested tensors whose first axes have one length. */
class Rows {
  readonly tensors: readonly Tensor[];
  readonly count: number;

  constructor(private readonly structure: Value) {
    this.tensors = flatten(structure).map((leaf) => convert(leaf));
    if (this.tensors.length === 0)
      throw valueError(
        'elems must be a Tensor or (possibly nested) sequence of Tensors. Got [], which does not contain any Tensors.',
      );
    if (this.tensors.some(({ rank }) => rank === 0))
      throw valueError('Elements in elems must be 1+ dimensional Tensors, not scalars');
    [this.count] = this.tensors[0].shape;
    const other = this.tensors.find(({ shape }) => shape[0] !== this.count);
    if (other) throw valueError(`Dimensions ${this.count} and ${other.shape[0]} are not compatible`);
  }

  at(row: number): Value {
    tick();
    return packAs(
      this.structure,
      this.tensors.map((tensor) => eager(rowOf(tensor, row))),
    );
  }

  order(backwards: boolean): number[] {
    return backwards ? allAxes(this.count).reverse() : allAxes(this.count);
  }
}

/** Stacks what `produce` gives for each row, which is nested like `structure`. */
function collected(
  structure: Value,
  dtypes: readonly DType[],
  order: readonly number[],
  infersShape: boolean,
  produce: (row: number) => Value,
): Value {
  const arrays = dtypes.map((dtype) => new TensorArray(dtype, order.length, { infersShape }));
  for (const row of order) {
    const result = produce(row);
    checkSameStructure(structure, result);
    for (const [which, leaf] of flatten(result).entries()) arrays[which].write(row, leaf);
  }
  return packAs(
    structure,
    arrays.map((array) => eager(array.stacked())),
  );
}

const infer_shape = withDefault(flag, true);
const dtypeIn = (signature: Value): DType => (signature instanceof TensorSpec ? signature.dtype : toDType(signature));

const mapFn = define('map_fn', {
  doc: 'Calls a function with each row, and stacks the results.',
  params: {
    fn: anything,
    elems: anything,
    dtype: optional(anything),
    ...loopOptions,
    infer_shape,
    name,
    fn_output_signature: optional(anything),
  },
  run({ fn, elems, dtype, infer_shape: infersShape, fn_output_signature: signature = dtype }) {
    const rows = new Rows(elems);
    const dtypes =
      signature === undefined ? rows.tensors.map((tensor) => tensor.dtype) : flatten(signature).map(dtypeIn);
    return collected(signature ?? elems, dtypes, rows.order(false), infersShape, (row) => call(fn, [rows.at(row)]));
  },
});

const vectorizedMap = defineUnnamed('vectorized_map', {
  doc: 'Calls a function with each row, and stacks the results, whatever their dtypes.',
  params: { fn: anything, elems: anything, fallback_to_while_loop: runtimeOption, warn: runtimeOption },
  run({ fn, elems }) {
    const rows = new Rows(elems);
    if (rows.count === 0) throw unsupportedError('vectorized_map over no rows');
    const results = rows.order(false).map((row) => callAsGraph(fn, [rows.at(row)]));
    const table = results.map(flatten);
    return packAs(
      results[0],
      table[0].map((_, leaf) =>
        eager(
          pack(
            table.map((leaves) => convert(leaves[leaf])),
            0,
            '',
          ),
        ),
      ),
    );
  },
});

/** Without an initial value, the first row is one. */
function startOf(rows: Rows, order: readonly number[], initializer: Value | undefined): Value {
  if (initializer !== undefined) return initializer;
  if (rows.count === 0) throw unsupportedError('A scan or a fold over no rows, with no initializer,');
  return rows.at(order[0]);
}

const accumulating = { fn: anything, elems: anything, initializer: optional(anything), ...loopOptions };

const scan = define('scan', {
  doc: 'Carries a state through the rows with `fn(state, row)`, and stacks the state after each.',
  params: { ...accumulating, infer_shape, reverse: off },
  run({ fn, elems, initializer, infer_shape: infersShape, reverse }) {
    const rows = new Rows(elems);
    const order = rows.order(reverse);
    let state = asTensors(startOf(rows, order, initializer));
    const dtypes = flatten(state).map((leaf) => convert(leaf).dtype);
    return collected(state, dtypes, order, infersShape, (row) => {
      if (initializer !== undefined || row !== order[0]) state = call(fn, [state, rows.at(row)]);
      return state;
    });
  },
});

const fold = (path: string, backwards: boolean): NativeFunction =>
  define(path, {
    doc: `Carries a state through the rows with \`fn(state, row)\`, from the ${backwards ? 'last' : 'first'}.`,
    params: accumulating,
    run({ fn, elems, initializer }) {
      const rows = new Rows(elems);
      const order = rows.order(backwards);
      const remaining = order.slice(Number(initializer === undefined));
      return asTensors(
        remaining.reduce((state, row) => call(fn, [state, rows.at(row)]), startOf(rows, order, initializer)),
      );
    },
  });

export const mapping = [mapFn, vectorizedMap, scan, fold('foldl', false), fold('foldr', true)];
