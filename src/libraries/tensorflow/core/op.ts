// One run of an operation: how its inputs get their dtypes, and how its errors read.

import { type DType, type Fault, quietly, readNumbers, type Shape, Tensor } from '../../../engine';
import { errorOf, type PythonError } from '../../../python/core/errors';
import { isNumber, plain } from '../../../python/core/number';
import type { Param } from '../../../python/core/params';
import { NDArray } from '../../numpy/core/values';
import { withFault } from '../../wording';
import { convert, convertPreferring, type Input, isTensor, tensorOf } from './conversion';
import { dtypeOr } from './define';
import { kernelName } from './dtypes';
import { CPU, invalidArgument, notFoundType } from './errors';
import { DECLARED_DTYPES, DTYPES_WITHOUT_KERNEL } from './type-rules';
import { Variable } from './values';

/** The attribute that holds the dtype of some inputs. */
export interface TypeAttribute {
  readonly name: string;
  /** By the kernels' names. Without them, any dtype will do. */
  readonly allowed?: readonly string[];
  /** What Python's numbers become when no tensor decides. */
  readonly fallback?: DType;
}

export const indexAttribute = (name: string, ...narrower: DType[]): TypeAttribute => ({
  name,
  allowed: [...narrower, 'int32', 'int64'],
});

/** An argument that is read at once, such as a shape or an axis. */
export interface Integers {
  readonly shape: Shape;
  readonly values: readonly number[];
}

export interface OpOptions {
  /** What the function calls the operation when the program gives no name. */
  readonly name?: string;
  /** The number of inputs or outputs, as it is written after the operation's kind: `N_2`. */
  readonly arity?: string;
}

export function checkAllowed({ name, allowed }: TypeAttribute, dtype: DType): void {
  if (!allowed || allowed.includes(kernelName(dtype))) return;
  throw invalidArgument(
    `Value for attr '${name}' of ${kernelName(dtype)} is not in the list of allowed values: ${allowed.join(', ')}`,
  );
}

/** The dtype of a result that holds positions or lengths. `attribute` is what the operation calls it. */
export function positionType(attribute: string, fallback: DType, ...narrower: DType[]): Param<DType> {
  const given = dtypeOr(fallback);
  return {
    ...given,
    convert(value, context) {
      const dtype = given.convert(value, context);
      checkAllowed(indexAttribute(attribute, ...narrower), dtype);
      return dtype;
    },
  };
}

const isPlainInput = (input: Input): boolean =>
  isTensor(input) || input instanceof NDArray || input === null || isNumber(plain(input));

export class Op {
  /** A list among the inputs sends TensorFlow down a slower path, with its own conversions and a shorter message. */
  private readonly isFast: boolean;

  constructor(
    readonly kind: string,
    private readonly inputs: readonly Input[],
    private readonly options: OpOptions = {},
  ) {
    this.isFast = inputs.every(isPlainInput);
  }

  /** The inputs that must have one dtype. Python's values take that of the first tensor, and tensors are never cast. */
  matching(group: readonly Input[], attribute: TypeAttribute = this.mainAttribute): Tensor[] {
    const leader = group.find((input) => isTensor(input) && (this.isFast || !(input instanceof Variable)));
    let dtype = leader !== undefined && isTensor(leader) ? tensorOf(leader).dtype : undefined;
    const allAreTensors = group.every(isTensor);
    const tensors = group.map((input) => {
      if (isTensor(input) && (this.isFast || allAreTensors)) return tensorOf(input);
      const tensor = dtype ? convert(input, dtype) : this.undecided(input, attribute);
      dtype = tensor.dtype;
      return tensor;
    });
    if (tensors.length === 0) return tensors;
    const shared = tensors[0].dtype;
    checkAllowed(attribute, shared);
    if (DTYPES_WITHOUT_KERNEL.get(this.kind)?.includes(kernelName(shared))) throw this.noKernel(attribute, shared);
    for (const [position, tensor] of tensors.entries()) this.checkDType(group[position], tensor, shared);
    return tensors;
  }

  input(input: Input, attribute?: TypeAttribute): Tensor {
    return this.matching([input], attribute)[0];
  }

  /** An input whose dtype the operation fixes. */
  fixed(input: Input, dtype: DType): Tensor {
    const tensor = isTensor(input) && this.isFast ? tensorOf(input) : convert(input, dtype);
    this.checkDType(input, tensor, dtype);
    return tensor;
  }

  integerGroup(group: readonly Input[], attribute: TypeAttribute): Integers[] {
    return quietly(() => this.matching(group, attribute).map(integersIn));
  }

  /** `attribute` names the dtype, int32 or int64. Without it, only int32 will do. */
  integers(input: Input, attribute?: string): Integers {
    if (typeof input === 'number') return { shape: [], values: [input] };
    if (!attribute) return quietly(() => integersIn(this.fixed(input, 'int32')));
    return this.integerGroup([input], { ...indexAttribute(attribute), fallback: 'int32' })[0];
  }

  message(text: string): string {
    const { arity } = this.options;
    return `{{function_node __wrapped__${this.kind}${arity ? `_${arity}` : ''}_device_${CPU}}} ${text} ${this.signature}`;
  }

  invalid(text: string, fault?: Fault): PythonError {
    return withFault(invalidArgument(this.message(text)), fault);
  }

  private get mainAttribute(): TypeAttribute {
    return { name: 'T', allowed: DECLARED_DTYPES.get(this.kind) };
  }

  private get signature(): string {
    return `[Op:${this.kind}]${this.isFast ? ` name: ${this.options.name ?? ''}` : ''}`;
  }

  private undecided(input: Input, { fallback, allowed }: TypeAttribute): Tensor {
    if (!fallback || input instanceof Tensor) return convert(input);
    if (this.isFast) return convert(input, fallback);
    const own = convert(input);
    return allowed?.includes(kernelName(own.dtype)) ? own : convertPreferring(input, fallback);
  }

  private checkDType(input: Input, { dtype }: Tensor, expected: DType): void {
    if (dtype === expected) return;
    throw invalidArgument(
      `cannot compute ${this.kind} as input #${this.inputs.indexOf(input)}(zero-based) was expected to be a ${kernelName(expected)} tensor but is a ${kernelName(dtype)} tensor ${this.signature}`,
    );
  }

  private noKernel({ name }: TypeAttribute, dtype: DType): PythonError {
    const node = `{{node ${this.kind}}} = ${this.kind}[${name}=DT_${kernelName(dtype).toUpperCase()}]`;
    return errorOf(notFoundType, `Could not find device for node: ${node}`);
  }
}

function integersIn(tensor: Tensor): Integers {
  return { shape: tensor.shape, values: readNumbers(tensor) };
}
