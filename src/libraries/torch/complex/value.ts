// Complex tensors, as far as rotary embeddings need them. The engine has no complex dtype, so each is a real tensor
// whose last axis holds the two parts. Whatever is not listed here is unsupported.
import { broadcastShapes } from '../../../engine';
import { PyList, PyTuple } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import { call, methodType } from '../../../python/core/calling';
import { unsupportedError } from '../../../python/core/errors';
import { PyType, Singleton, typeOf } from '../../../python/core/type';
import { type Keywords, PyObject, type Value } from '../../../python/core/value';
import { getItem, length } from '../../../python/operations/items';
import { binary } from '../../../python/operations/operators';
import type { BinaryOperator } from '../../../python/syntax/tree';
import { invoke, minus, operationNamed, plus, product } from '../core/composing';
import { dtypeType } from '../core/dtypes';
import { requiresGrad } from '../core/graph';
import { type TorchTensor, tensorType } from '../core/values';
import { complexText } from '../printing/tensor-text';
import { JOINS } from '../views/joining';

const complexType = new PyType('dtype', { module: 'torch' });
const [SINGLE, DOUBLE] = [64, 128].map((bits) => new Singleton(complexType, `torch.complex${bits}`));

const stack = operationNamed(JOINS, 'stack');

export function fromParts(real: TorchTensor, imaginary: TorchTensor): ComplexTensor {
  const shape = new PyTuple(broadcastShapes([real.shape, imaginary.shape]));
  const parts = [real, imaginary].map((part) => invoke(part, 'expand', shape));
  return new ComplexTensor(stack.call([new PyList(parts), -1]) as TorchTensor);
}

function refuse(what: string): never {
  throw unsupportedError(`${what} of a complex tensor`, 'take torch.view_as_real of it first');
}

/** Those that it shares with its real part. */
const FACTS = new Set('shape ndim device size dim numel requires_grad'.split(' '));
/** Those that take no notice of the axes, and so are done to the pairs. */
const TRANSFERS = new Set('contiguous clone detach cpu cuda to'.split(' '));
const MOVES = new Set(
  'view reshape flatten unsqueeze squeeze transpose permute expand repeat narrow index_select'.split(' '),
);

class ComplexMethod extends PyObject {
  readonly type = methodType;

  constructor(override readonly call: (positional: readonly Value[], keywords?: Keywords) => Value) {
    super();
  }
}

export class ComplexTensor extends PyObject {
  readonly type = tensorType;

  constructor(readonly pairs: TorchTensor) {
    super();
    if (pairs.dtype !== 'float32' && pairs.dtype !== 'float64') refuse('This precision');
  }

  get parts(): [real: TorchTensor, imaginary: TorchTensor] {
    return [invoke(this.pairs, 'select', -1, 0), invoke(this.pairs, 'select', -1, 1)];
  }

  /** Moves the cells as `move` does those of one part. Where that gives a view, so does this. */
  private following(move: (part: TorchTensor) => Value): ComplexTensor {
    const [real, imaginary] = this.parts.map(move) as TorchTensor[];
    const { storage, shape, strides, offset } = real.tensor;
    if (storage !== this.pairs.tensor.storage) return fromParts(real, imaginary);
    const [size, stride] = [new PyTuple([...shape, 2]), new PyTuple([...strides, 1])];
    return new ComplexTensor(invoke(this.pairs, 'as_strided', size, stride, offset));
  }

  private moved(name: string, positional: readonly Value[], keywords?: Keywords): Value {
    const isCast = [...positional, ...(keywords?.values() ?? [])].some(
      (each) => typeOf(each) === dtypeType || (name === 'to' && typeOf(each) === tensorType),
    );
    if (isCast) refuse('Changing the dtype');
    const move = (cells: TorchTensor): Value => call(getAttribute(cells, name), positional, keywords);
    return TRANSFERS.has(name) ? new ComplexTensor(move(this.pairs) as TorchTensor) : this.following(move);
  }

  override readAttribute(name: string): Value {
    const [real, imaginary] = this.parts;
    if (FACTS.has(name)) return getAttribute(real, name);
    if (MOVES.has(name) || TRANSFERS.has(name))
      return new ComplexMethod((positional, keywords) => this.moved(name, positional, keywords));
    const own = new Map<string, () => Value>([
      ['is_complex', () => true],
      ['conj', () => fromParts(real, invoke(imaginary, 'neg'))],
      ['abs', () => invoke(real, 'hypot', imaginary)],
      ['angle', () => invoke(imaginary, 'atan2', real)],
    ]).get(name);
    if (own) return new ComplexMethod(own);
    if (name === 'dtype') return real.dtype === 'float32' ? SINGLE : DOUBLE;
    if (name === 'real' || name === 'imag') return name === 'real' ? real : imaginary;
    return refuse(`The attribute ${name}`);
  }

  override getItem(key: Value): Value {
    return this.following((part) => getItem(part, key));
  }

  override binary(operator: BinaryOperator | 'divmod', other: Value, reflected: boolean): Value {
    const [a, b] = this.parts;
    if (!(other instanceof ComplexTensor)) {
      if (operator !== '*' && (operator !== '/' || reflected)) refuse(`${operator} with a real value`);
      return fromParts(...(this.parts.map((part) => binary(operator, part, other)) as [TorchTensor, TorchTensor]));
    }
    const [c, d] = other.parts;
    if (operator === '*') return fromParts(minus(product(a, c), product(b, d)), plus(product(a, d), product(b, c)));
    if (operator === '+') return fromParts(plus(a, c), plus(b, d));
    return operator === '-' ? fromParts(minus(a, c), minus(b, d)) : refuse(operator);
  }

  override length(): number {
    return length(this.parts[0]);
  }

  override repr(): string {
    if (requiresGrad(this.pairs) || this.pairs.tensor.size === 0) refuse('Printing the gradient or the empty shape');
    return complexText(this.pairs.tensor);
  }

  override references(): Value[] {
    return [this.pairs];
  }

  override inPlace = (): never => refuse('Changing the cells');
  override setItem = this.inPlace;
  override compare = (): never => refuse('A comparison');
  override unary = (): never => refuse('A unary operator');
  override absolute = (): Value => invoke(this, 'abs');
  override truth = (): never => refuse('The truth');
  override iterate = (): never => refuse('Iterating over the rows');
  override asFloat = (): never => refuse('The number');
}
