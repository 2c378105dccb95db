// `tf.TensorShape`: a sequence of lengths, of which some or all may be unknown.
import { type Shape, sizeOf } from '../../../engine';
import { PyList, PySequence, PyTuple } from '../../../python/containers/sequences';
import { PySlice } from '../../../python/containers/slice';
import { tryIndex } from '../../../python/core/conversion';
import { addMethods, addProperties, define, setConstructor } from '../../../python/core/define';
import { isRaised, typeError, typeErrorType, valueError } from '../../../python/core/errors';
import { hashItems } from '../../../python/core/hash';
import { isIterable, toArray } from '../../../python/core/iteration';
import { instanceOf, int, type Param, param } from '../../../python/core/params';
import { joinReprs, repr, str } from '../../../python/core/repr';
import { typeName, typeOf } from '../../../python/core/type';
import type { PyIterator, Value } from '../../../python/core/value';
import type { BinaryOperator, Ordering } from '../../../python/syntax/tree';
import { TensorValue } from '../../tensor-value';
import { tupleShape } from './errors';
import { PythonClass } from './values';

export const tensorShapeType = new PythonClass('TensorShape', { module: 'tensorflow.python.framework.tensor_shape' });

type Lengths = readonly (number | null)[];

export class TensorShape extends PySequence {
  readonly type = tensorShapeType;
  readonly kind = 'tuple';
  readonly items: Lengths;

  /** Without lengths, even the rank is unknown. */
  constructor(readonly lengths: Lengths | undefined) {
    super();
    this.items = lengths ?? [];
  }

  get isFullyDefined(): boolean {
    return this.lengths?.includes(null) === false;
  }

  like(items: Value[]): TensorShape {
    return toTensorShape(new PyTuple(items));
  }

  isCompatibleWith({ lengths: theirs }: TensorShape): boolean {
    const { lengths: own } = this;
    if (!own || !theirs) return true;
    const agrees = (length: number | null, axis: number): boolean =>
      length === null || theirs[axis] === null || length === theirs[axis];
    return own.length === theirs.length && own.every(agrees);
  }

  concatenate({ lengths: theirs }: TensorShape): TensorShape {
    return new TensorShape(this.lengths && theirs && [...this.lengths, ...theirs]);
  }

  override getItem(key: Value): Value {
    if (this.lengths) return super.getItem(key);
    return key instanceof PySlice ? this : null;
  }

  override length(): number {
    if (!this.lengths) throw valueError('Cannot take the length of shape with unknown rank.');
    return this.lengths.length;
  }

  override iterate(): PyIterator {
    if (!this.lengths) throw valueError('Cannot iterate over a shape with unknown rank.');
    return super.iterate();
  }

  override truth(): boolean {
    return this.lengths !== undefined;
  }

  override hash(): bigint {
    return hashItems(this.items);
  }

  override repr(): string {
    return `TensorShape(${this.lengths ? `[${joinReprs(this.lengths)}]` : 'None'})`;
  }

  override str(): string {
    return this.lengths ? tupleShape(this.lengths) : '<unknown>';
  }

  override binary(operator: BinaryOperator | 'divmod', other: Value, reflected: boolean): Value | undefined {
    // Python would otherwise repeat it like a tuple.
    if (operator === '*' && !(other instanceof TensorValue)) {
      const names = reflected ? [typeName(other), 'TensorShape'] : ['TensorShape', typeName(other)];
      throw typeError(`unsupported operand type(s) for *: '${names[0]}' and '${names[1]}'`);
    }
    if (operator !== '+') return undefined;
    return reflected ? toTensorShape(other).concatenate(this) : this.concatenate(toTensorShape(other));
  }

  override compare(operator: Ordering, other: Value): Value | undefined {
    if (operator !== '==' && operator !== '!=') return undefined;
    try {
      return (toTensorShape(other).str() === this.str()) === (operator === '==');
    } catch (thrown) {
      if (isRaised(thrown, typeErrorType)) return undefined;
      throw thrown;
    }
  }
}

function toLength(value: Value): number | null {
  if (value === null) return null;
  const length = tryIndex(value);
  if (length === undefined) {
    throw typeError(
      `Dimension value must be integer or None or have an __index__ method, got value '${str(value)}' with type '${repr(typeOf(value))}'`,
    );
  }
  if (length < 0) throw valueError(`Dimension ${length} must be >= 0`);
  return Number(length);
}

export function toTensorShape(value: Value): TensorShape {
  if (value instanceof TensorShape) return value;
  if (value === null) return new TensorShape(undefined);
  const isList = value instanceof TensorValue ? value.tensor.rank > 0 : isIterable(value);
  return new TensorShape((isList ? toArray(value) : [value]).map(toLength));
}

export function checkCompatible(one: Shape | TensorShape, other: Shape | TensorShape): void {
  const [first, second] = [one, other].map((shape) => (shape instanceof TensorShape ? shape : new TensorShape(shape)));
  if (!first.isCompatibleWith(second)) throw valueError(`Shapes ${first.str()} and ${second.str()} are incompatible`);
}

export const partialShape: Param<TensorShape> = param(toTensorShape);

const self = instanceOf(TensorShape);

function withRank(shape: TensorShape, demand: string, holds: (rank: number) => boolean): TensorShape {
  if (shape.lengths && !holds(shape.lengths.length)) throw valueError(`Shape ${shape.str()} must have rank ${demand}`);
  return shape;
}

const rankOf = ({ lengths }: TensorShape): Value => lengths?.length ?? null;

addProperties<TensorShape>(tensorShapeType, { rank: rankOf, ndims: rankOf });

setConstructor(
  tensorShapeType,
  define('tensorflow.TensorShape', {
    doc: 'A shape in which `None` stands for a length, or a rank, that is unknown.',
    params: { dims: partialShape },
    run: ({ dims }) => dims,
  }),
);

addMethods(tensorShapeType, [
  define('tensorflow.TensorShape.as_list', {
    doc: 'The lengths as a list.',
    params: { self },
    run({ self: { lengths } }) {
      if (!lengths) throw valueError('as_list() is not defined on an unknown TensorShape.');
      return new PyList([...lengths]);
    },
  }),
  define('tensorflow.TensorShape.num_elements', {
    doc: 'The product of the lengths, or None if one is unknown.',
    params: { self },
    run: ({ self }) => (self.isFullyDefined ? sizeOf(self.items as Shape) : null),
  }),
  define('tensorflow.TensorShape.is_fully_defined', {
    doc: 'Whether every length is known.',
    params: { self },
    run: ({ self }) => self.isFullyDefined,
  }),
  define('tensorflow.TensorShape.concatenate', {
    doc: 'These lengths, and then the others.',
    params: { self, other: partialShape },
    run: ({ self, other }) => self.concatenate(other),
  }),
  define('tensorflow.TensorShape.is_compatible_with', {
    doc: 'Whether one tensor could have both shapes.',
    params: { self, other: partialShape },
    run: ({ self, other }) => self.isCompatibleWith(other),
  }),
  define('tensorflow.TensorShape.assert_is_compatible_with', {
    doc: 'Raises unless one tensor could have both shapes.',
    params: { self, other: partialShape },
    run: ({ self, other }) => checkCompatible(self, other),
  }),
  define('tensorflow.TensorShape.merge_with', {
    doc: 'The lengths that either of two compatible shapes knows.',
    params: { self, other: partialShape },
    run({ self, other }) {
      checkCompatible(self, other);
      return new TensorShape(self.lengths?.map((length, axis) => length ?? other.items[axis] ?? null) ?? other.lengths);
    },
  }),
  define('tensorflow.TensorShape.assert_has_rank', {
    doc: 'Raises if the shape has another rank.',
    params: { self, rank: int },
    run: ({ self, rank }) => void withRank(self, `${rank}`, (own) => own === rank),
  }),
  define('tensorflow.TensorShape.with_rank', {
    doc: 'The shape, which must have this rank.',
    params: { self, rank: int },
    run: ({ self, rank }) =>
      self.lengths
        ? withRank(self, `${rank}`, (own) => own === rank)
        : new TensorShape(Array(Math.max(rank, 0)).fill(null)),
  }),
  define('tensorflow.TensorShape.with_rank_at_least', {
    doc: 'The shape, which must have this rank or a higher one.',
    params: { self, rank: int },
    run: ({ self, rank }) => withRank(self, `at least ${rank}`, (own) => own >= rank),
  }),
]);
