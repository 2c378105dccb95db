// Marks on spoiled cells, and on all that is made of them. Each primitive that reads some is replayed on booleans.

import { assign, gather, isFloat, matmul, reduce, scatter, type Tensor } from '../../../engine';
import type { Operation, Past } from '../../../engine/operation';
import { picksThen } from '../../../engine/selection';
import type { Storage } from '../../../engine/storage';
import { capacityOf, relaid } from '../../../engine/tensor';
import { apply, cast, full, where } from '../../../ops/basics';
import { anyTrue } from '../../../ops/reductions';
import { broadcastTo } from '../../../ops/views';
import { argumentsOf } from '../../../trace/lineage/operations';
import { valuesOf } from '../../values';
import { anyAlong, both, distinct, either, nonzero, without } from './cells';
import { BLOCKING } from './maskings';
import { carry, inputOf } from './terms';

export interface Harm {
  /** Multiplying by zero does not clear a NaN. */
  readonly areNaN: boolean;
  /** Whole rows may pass through further layers, and be dropped at the end. Single cells spoil the first sum. */
  readonly areRows: boolean;
}

/** Cells that broadcast to a view of a whole storage. */
interface Marked {
  readonly cells: Tensor;
  readonly over: Tensor;
}

const noneOf = ({ shape }: Tensor): Tensor =>
  full(
    shape.map(() => 1),
    0,
    'bool',
  );

export class Marks {
  private readonly marked = new Map<Storage, Marked>();

  constructor(private readonly harm: Harm) {}

  get storages(): Storage[] {
    return [...this.marked.keys()];
  }

  /** Replaces the marks of the storage, which the tensor spans. */
  set(over: Tensor, cells: Tensor): void {
    if (anyTrue(cells)) this.marked.set(over.storage, { cells, over });
    else this.marked.delete(over.storage);
  }

  has({ storage }: Tensor): boolean {
    return this.marked.has(storage);
  }

  touch(tensor: Tensor): boolean {
    return this.has(tensor) && anyTrue(this.on(tensor));
  }

  /** Marks what an operation made of marked cells. False if they have now done their harm. */
  follow(operation: Operation): boolean {
    const { result, version } = operation;
    const then: Past = (tensor) => valuesOf(inputOf(operation, tensor));
    if (version > 0) {
      this.followWrite(operation, then);
      return true;
    }
    const cells = this.computed(operation, then) ?? (this.harm.areRows ? this.combined(operation, then) : undefined);
    if (cells) this.set(result, cells);
    return cells !== undefined;
  }

  private on(tensor: Tensor): Tensor {
    const marked = this.marked.get(tensor.storage);
    return marked ? carry(marked.cells, marked.over, tensor) : noneOf(tensor);
  }

  private spread(tensor: Tensor): Tensor {
    return broadcastTo(this.on(tensor), tensor.shape);
  }

  private followWrite(operation: Operation, then: Past): void {
    const { result } = operation;
    const [write, scattering] = [argumentsOf(operation, 'assign'), argumentsOf(operation, 'scatter')];
    const count = capacityOf(result);
    if (write && result.size === count) {
      const cells = this.on(write.source);
      this.set(result, write.where ? where(distinct(then(write.where)), cells, this.on(result)) : cells);
      return;
    }
    const flat = relaid(result, { shape: [count], strides: [1], offset: 0 });
    const cells = full([count], 0, 'bool');
    assign(cells, this.on(flat));
    const target = relaid(cells, result);
    if (write) assign(target, this.on(write.source), write.where && then(write.where));
    if (scattering) {
      const { shape, values, combine } = scattering;
      scatter({ target, shape, picks: picksThen(scattering, then), values: this.on(values), combine: combine && 'or' });
    }
    this.set(flat, cells);
  }

  /** For the primitives that keep cells apart. */
  private computed(operation: Operation, then: Past): Tensor | undefined {
    const copying = argumentsOf(operation, 'copy');
    if (copying) return this.on(copying.source);
    const gathering = argumentsOf(operation, 'gather');
    if (gathering)
      return gather({
        source: this.spread(gathering.source),
        shape: gathering.shape,
        picks: picksThen(gathering, then),
      });
    const { operator, inputs } = argumentsOf(operation, 'map') ?? {};
    if (!inputs) return undefined;
    if (operator === 'where') return where(distinct(then(inputs[0])), this.on(inputs[1]), this.on(inputs[2]));
    const cells = inputs.map((input) => this.on(input)).reduce(either);
    const clean = this.harm.areNaN ? undefined : inputs.find((input) => !this.touch(input));
    if (clean && operator === 'add' && isFloat(clean.dtype))
      return without(cells, apply('less', distinct(then(clean)), BLOCKING));
    // Dropout zeroes some by chance, which clears nothing.
    return clean && operator === 'multiply' && !anyTrue(both(cells, nonzero(then(clean)))) ? noneOf(clean) : cells;
  }

  private combined(operation: Operation, then: Past): Tensor | undefined {
    const total = argumentsOf(operation, 'reduce');
    if (total && operation.result.size > 1)
      return reduce({ input: this.on(total.input), axes: total.axes, operator: 'or', initial: 0 });
    const along = argumentsOf(operation, 'scan') ?? argumentsOf(operation, 'sort');
    if (along) return anyAlong(this.on(along.input), along.axis);
    const { left, right } = argumentsOf(operation, 'matmul') ?? {};
    if (!left || !right) return undefined;
    const rows = anyAlong(this.on(left), left.rank - 1);
    if (!this.touch(right)) return rows;
    if (this.harm.areNaN) return undefined;
    const marked = this.on(right);
    const [weighs, cells] = [
      cast(then(left), 'bool'),
      broadcastTo(marked, marked.shape.with(-2, left.shape[left.rank - 1])),
    ];
    return either(rows, cast(matmul({ left: cast(weighs, 'float32'), right: cast(cells, 'float32') }), 'bool'));
  }
}
