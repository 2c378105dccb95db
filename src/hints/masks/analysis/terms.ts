// The record of the primitives, read backwards as a formula. It is the same for every library, and for every way to
// spell one thing: `x.masked_fill(m, c)`, `where(m, c, x)` and `x[m] = c` are all a `where`.
import {
  assign,
  broadcastLayout,
  fill,
  itemSize,
  type MapOperator,
  sameLayout,
  type Tensor,
  toElement,
} from '../../../engine';
import { cellsAt } from '../../../engine/layout/locate';
import type { Operation } from '../../../engine/operation';
import { capacityOf, relaid, type Snapshot } from '../../../engine/tensor';
import { argumentsOf, operationThatMade, versionRead } from '../../../trace/lineage/operations';
import { valuesOf } from '../../values';
import { distinct, valueAt } from './cells';

/** No formula is read further back than this. */
export const DEEPEST = 24;

/** A tensor that went into the one where the reading began, its root. */
export interface Term extends Snapshot {
  /** Lays cells that broadcast to this tensor over the root, through whatever views lie between. */
  lift(cells: Tensor): Tensor;
}

/** How a term was made, cell by cell. */
export interface Formula {
  readonly operation: Operation;
  readonly operator: MapOperator | 'copy';
  readonly inputs: readonly Term[];
}

export function rootTerm({ tensor, version }: Snapshot): Term {
  return { tensor, version, lift: (cells) => distinct(relaid(cells, broadcastLayout(cells, tensor.shape))) };
}

export const resultOf = ({ result, version }: Operation): Snapshot => ({ tensor: result, version });

export const inputOf = (operation: Operation, tensor: Tensor): Snapshot => ({
  tensor,
  version: versionRead(operation, tensor),
});

export const makerOf = ({ tensor, version }: Snapshot): Operation | undefined =>
  operationThatMade(tensor.storage, version);

/** Takes cells that broadcast to `from` to their places in `to`, another view of the same storage. */
export function carry(cells: Tensor, from: Tensor, to: Tensor): Tensor {
  const spread = broadcastLayout(cells, from.shape);
  if (sameLayout(from, to)) return distinct(relaid(cells, spread));
  const [start] = cellsAt(from, to.offset);
  const axes = to.strides.map((stride, axis) =>
    stride === 0 || to.shape[axis] === 1
      ? undefined
      : from.strides.findIndex(
          (own, other) => own === stride && start && start[other] + to.shape[axis] <= from.shape[other],
        ),
  );
  // Transposes, slices and new axes only rearrange the set. Any other view needs it written out in full.
  if (start && !axes.includes(-1)) {
    const offset = start.reduce((sum, index, axis) => sum + index * spread.strides[axis], spread.offset);
    const strides = axes.map((axis) => (axis === undefined ? 0 : spread.strides[axis]));
    return distinct(relaid(cells, { shape: to.shape, strides, offset }));
  }
  const shadow = fill({ shape: [capacityOf(from)], dtype: cells.dtype, value: toElement(cells.dtype, 0) });
  assign(relaid(shadow, from), cells);
  return distinct(relaid(shadow, to));
}

function cellwiseInputs(operation: Operation, read: Tensor): [Formula['operator'], readonly Tensor[]] | undefined {
  const mapped = argumentsOf(operation, 'map');
  if (mapped) return [mapped.operator, mapped.inputs];
  const { result } = operation;
  const copied = argumentsOf(operation, 'copy') ?? argumentsOf(operation, 'assign');
  const coversAll = sameLayout(result, read) || result.size * itemSize(result.dtype) === result.storage.byteLength;
  if (!copied || !coversAll) return undefined;
  return copied.where ? ['where', [copied.where, copied.source, result]] : ['copy', [copied.source]];
}

export function formulaOf(term: Term): Formula | undefined {
  const operation = makerOf(term);
  const found = operation?.result.dtype === term.tensor.dtype ? cellwiseInputs(operation, term.tensor) : undefined;
  if (!operation || !found) return undefined;
  const lift = (cells: Tensor): Tensor => term.lift(carry(cells, operation.result, term.tensor));
  return { operation, operator: found[0], inputs: found[1].map((tensor) => ({ ...inputOf(operation, tensor), lift })) };
}

/** The term before any casts and copies. */
export function uncopied(term: Term, depth = 0): Term {
  const formula = depth < DEEPEST ? formulaOf(term) : undefined;
  return formula?.operator === 'copy' ? uncopied(formula.inputs[0], depth + 1) : term;
}

export function inputsBy(term: Term, ...operators: MapOperator[]): readonly Term[] | undefined {
  const formula = formulaOf(uncopied(term));
  return formula && operators.some((operator) => operator === formula.operator) ? formula.inputs : undefined;
}

/** Whether the way that it was made gives every cell one value, as for `-1e9 * ones_like(x)`. */
export function isUniform(term: Term, depth = 0): boolean {
  if (distinct(term.tensor).size === 1 || makerOf(term)?.primitive === 'fill') return true;
  return depth < 3 && (formulaOf(term)?.inputs.every((input) => isUniform(input, depth + 1)) ?? false);
}

export function constantIn(term: Term): number | undefined {
  const first = term.tensor.shape.map(() => 0);
  return term.tensor.size > 0 && isUniform(term) ? valueAt(valuesOf(term), first) : undefined;
}

export const varyingInputs = (term: Term): Term[] =>
  formulaOf(term)?.inputs.filter((each, place, all) => each.tensor !== all[place + 1]?.tensor && !isUniform(each)) ??
  [];

/** The term and those that it is a cell-by-cell function of: `(1 - m) * -1e9`, then `1 - m`, then `m`. */
export function chainOf(term: Term): Term[] {
  const chain = [term];
  for (let inputs = varyingInputs(term); inputs.length === 1 && chain.length < DEEPEST; ) {
    chain.push(inputs[0]);
    inputs = varyingInputs(inputs[0]);
  }
  return chain;
}

export const startOf = (term: Term): Term => chainOf(term).at(-1) ?? term;

export const sharesStorage = (one: Snapshot, other: Snapshot): boolean => one.tensor.storage === other.tensor.storage;
