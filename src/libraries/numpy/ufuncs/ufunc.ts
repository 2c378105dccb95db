// What every element-wise function shares: promotion, weak Python numbers, broadcasting, `out` and `where`.

import {
  type AxisOrder,
  assign,
  broadcastShapes,
  type Combiner,
  type DType,
  fill,
  fitsInto,
  isFloat,
  type MapOperator,
  map,
  note,
  type Shape,
  type Tensor,
  toElement,
} from '../../../engine';
import { PyTuple } from '../../../python/containers/sequences';
import type { Definition, Params } from '../../../python/core/define';
import { errorOf, type PythonError, typeError, valueError } from '../../../python/core/errors';
import { anything, keywordOnly, optional, positionalOnly, unsupported, withDefault } from '../../../python/core/params';
import { ellipsis, PyType } from '../../../python/core/type';
import type { Keywords, Value } from '../../../python/core/value';
import { casting, dtypeLike, memoryLayout } from '../core/define';
import { toTensor } from '../core/from-python';
import { type Casting, canCast, resultType } from '../core/promotion';
import { elementwiseOrder, type Order } from '../core/result-order';
import { NumpyFunction } from '../core/subclass';
import { type NDArray, type NumpyScalar, newArray, newResult } from '../core/values';
import { tightShape, ufuncTypeErrorType, worded } from '../core/wording';
import { keepsSubclass } from '../creation/options';
import { checkFloatErrors } from './float-errors';
import type { Loop } from './loops';
import { type Input, type Operand, operandAs, tensorsAmong, toOperand, toOutputs, whereMask } from './operands';

export type Composition = (inputs: readonly Tensor[], order: AxisOrder | undefined) => Tensor | Tensor[];

export interface UfuncRules {
  readonly doc: string;
  readonly arity: 1 | 2 | 3;
  readonly loop: Loop;
  /** The dtypes of the results, where there is not just one of the loop's dtype. */
  results?(loop: DType): DType[];
  /** Replaces converting every operand to the loop's dtype, and the casting rule with it. */
  convert?(operands: readonly Operand[], loop: DType): Tensor[];
  /** One of the engine's operators, or a composition of them. */
  readonly compute: MapOperator | Composition;
  /** For a composition that comes to one operator once the dtype is known. */
  combiner?(loop: DType): Combiner;
  /** Refuses inputs for their values. */
  check?(inputs: readonly Tensor[], where: Tensor | undefined): void;
  /** What reducing nothing gives. */
  readonly identity?: Value;
  /** Whether it may reduce several axes at once. One with an identity always may. */
  readonly isReorderable?: boolean;
}

export interface UfuncOptions {
  /** One entry for each result. */
  readonly out?: readonly (NDArray | undefined)[];
  readonly where?: Tensor;
  readonly casting?: Casting;
  readonly order?: Order;
  readonly dtype?: DType;
  /** How a floating-point error names the operation, when that is not by the ufunc's name. */
  readonly label?: string;
}

const OPTIONS = {
  out: optional(anything),
  where: keywordOnly(withDefault(whereMask, true)),
  casting: keywordOnly(withDefault(casting, 'same_kind')),
  order: keywordOnly(memoryLayout('K')),
  dtype: keywordOnly(optional(dtypeLike)),
  subok: keywordOnly(keepsSubclass(true)),
  signature: keywordOnly(unsupported),
};

export const ufuncType = new PyType('ufunc', { module: 'numpy' });

export function castingError(name: string, what: string, from: DType, to: DType, rule: Casting): PythonError {
  return errorOf(
    ufuncTypeErrorType,
    `Cannot cast ufunc '${name}' ${what} from dtype('${from}') to dtype('${to}') with casting rule '${rule}'`,
  );
}

export function noSuchLoop(name: string): PythonError {
  return typeError(`No loop matching the specified signature and casting was found for ufunc ${name}`);
}

/** The dtype that the casting rule is applied to. A Python number fits any dtype of its kind or a wider one. */
function castFrom({ type }: Operand, loop: DType): DType {
  if (type === 'weak float') return isFloat(loop) ? loop : 'float64';
  if (type === 'weak int') return loop === 'bool' ? 'int64' : loop;
  return type;
}

export abstract class BaseUfunc extends NumpyFunction {
  abstract readonly rules: Pick<UfuncRules, 'arity' | 'identity'>;
  abstract readonly resultCount: number;
  abstract readonly signature: string | null;

  override get type(): PyType {
    return ufuncType;
  }

  override repr(): string {
    return `<ufunc '${this.name}'>`;
  }
}

/** One that works on whole vectors or matrices at a time, as `matmul` does. */
export class CoreUfunc extends BaseUfunc {
  readonly rules = { arity: 2 } as const;
  readonly resultCount = 1;

  constructor(
    name: string,
    readonly signature: string,
    definition: Definition<Params>,
  ) {
    super(`numpy.${name}`, definition, worded);
  }
}

export class Ufunc extends BaseUfunc {
  readonly resultCount: number;
  readonly signature = null;

  constructor(
    name: string,
    readonly rules: UfuncRules,
  ) {
    const names = rules.arity === 1 ? ['x'] : ['x1', 'x2', 'x3'].slice(0, rules.arity);
    const params = { ...Object.fromEntries(names.map((own) => [own, positionalOnly(anything)])), ...OPTIONS };
    const run = (args: Record<string, unknown>): Value => {
      const inputs = names.map((own) => args[own] as Value);
      const out = args.out as Value | undefined;
      if (out === ellipsis) return this.pack(this.evaluate(inputs, { ...args, out: undefined }).map(newArray));
      return this.apply(inputs, { ...args, out: out === undefined ? undefined : toOutputs(out, this.resultCount) });
    };
    super(`numpy.${name}`, { doc: rules.doc, params, run }, worded);
    this.resultCount = this.resultTypes('float64').length;
  }

  /** Positional arguments after the inputs are outputs. */
  override call(positional: readonly Value[], keywords?: Keywords): Value {
    const { arity } = this.rules;
    const { length } = positional;
    if (length === arity) return super.call(positional, keywords);
    if (length < arity || length > arity + this.resultCount) {
      throw typeError(
        `${this.name}() takes from ${arity} to ${arity + this.resultCount} positional arguments but ${length} ${length === 1 ? 'was' : 'were'} given`,
      );
    }
    if (keywords?.has('out')) throw typeError("cannot specify 'out' as both a positional and keyword argument");
    const out = new PyTuple(Array.from({ length: this.resultCount }, (_, which) => positional[arity + which] ?? null));
    return super.call(positional.slice(0, arity), new Map([...(keywords ?? []), ['out', out]]));
  }

  /** The engine's operator, where that alone can also reduce, scan and scatter. */
  combiner(loop: DType): Combiner | undefined {
    const { compute, results, check, combiner } = this.rules;
    return typeof compute === 'string' && !results && !check ? (compute as Combiner) : combiner?.(loop);
  }

  resultTypes(loop: DType): DType[] {
    return this.rules.results?.(loop) ?? [loop];
  }

  /** The dtype that it computes in for these operands. `wanted` is the dtype asked of the result. */
  resolve(types: readonly Operand['type'][], wanted?: DType): DType {
    const { loop } = this.rules;
    const followsLoop = wanted !== undefined && this.resultTypes('float32')[0] === 'float32';
    const dtype = followsLoop ? loop(wanted, [wanted]) : loop(resultType(types), types);
    if (wanted && (!dtype || this.resultTypes(dtype)[0] !== wanted)) throw noSuchLoop(this.name);
    if (dtype) return dtype;
    throw typeError(
      `ufunc '${this.name}' not supported for the input types, and the inputs could not be safely coerced to any supported types according to the casting rule ''safe''`,
    );
  }

  /** A call as a program makes it: the result is an array, a scalar, or a tuple of them. */
  apply(inputs: readonly Input[], options: UfuncOptions = {}): Value {
    return this.pack(this.evaluate(inputs, options).map((result, which) => options.out?.[which] ?? newResult(result)));
  }

  /** The result as a tensor, for a composite that wants NumPy's promotion and layout. */
  on(...inputs: readonly Input[]): Tensor {
    return this.evaluate(inputs)[0];
  }

  evaluate(values: readonly Input[], options: UfuncOptions = {}): Tensor[] {
    const { out = [], where, casting: rule = 'same_kind' } = options;
    const targets = out.map((array) => array?.writable('output array'));
    const operands = this.toOperands(values);
    const loop = this.resolve(
      operands.map(({ type }) => type),
      options.dtype,
    );
    const inputs = this.rules.convert?.(operands, loop) ?? this.convert(operands, loop, rule);
    const outputs = targets.filter((target) => target !== undefined);
    for (const [which, target] of targets.entries()) {
      const dtype = this.resultTypes(loop)[which];
      if (!target || canCast(dtype, target.dtype, rule)) continue;
      throw castingError(this.name, targets.length > 1 ? `output ${which}` : 'output', dtype, target.dtype, rule);
    }
    const extra = where ? [...outputs, where] : outputs;
    const shape = broadcastShapes([...inputs, ...extra].map((tensor) => tensor.shape));
    for (const output of outputs) checkOutputShape(output.shape, shape);
    if (!shape.includes(0)) this.rules.check?.(inputs, where);

    const order = elementwiseOrder([...tensorsAmong(operands), ...extra], options.order);
    const { compute } = this.rules;
    const fitted = inputs.some(({ rank }) => rank === shape.length) ? order : undefined;
    const computed =
      typeof compute === 'string' ? map({ operator: compute, inputs, order: fitted }) : compute(inputs, fitted);
    const results = Array.isArray(computed) ? computed : [computed];
    checkFloatErrors(this.name, options.label ?? this.name, inputs, results[0], where);
    if (extra.length === 0) return results;
    return results.map((result, which) => {
      const target = targets[which] ?? fill({ shape, order, dtype: result.dtype, value: toElement(result.dtype, 0) });
      if (where) note({ kind: 'mask', mask: where, aligned: where, data: target, meaning: 'overwrites' });
      assign(target, result, where);
      return target;
    });
  }

  /** A lone Python number has nothing to adapt to, so it takes the dtype of an array of it. */
  private toOperands(values: readonly Input[]): Operand[] {
    const operands = values.map(toOperand);
    const [first] = operands;
    return operands.length === 1 && 'value' in first ? [toOperand(toTensor(first.value))] : operands;
  }

  private convert(operands: readonly Operand[], loop: DType, rule: Casting): Tensor[] {
    return operands.map((operand, position) => {
      const from = castFrom(operand, loop);
      if (canCast(from, loop, rule)) return operandAs(operand, loop);
      throw castingError(this.name, operands.length > 1 ? `input ${position}` : 'input', from, loop, rule);
    });
  }

  private pack(results: readonly (NDArray | NumpyScalar)[]): Value {
    return results.length === 1 ? results[0] : new PyTuple(results);
  }
}

function checkOutputShape(output: Shape, shape: Shape): void {
  if (fitsInto(shape, output)) return;
  throw valueError(
    `non-broadcastable output operand with shape ${tightShape(output)} doesn't match the broadcast shape ${tightShape(shape)}`,
  );
}

type Rules = Omit<UfuncRules, 'doc' | 'arity' | 'loop' | 'compute'>;

const maker =
  (arity: 1 | 2) =>
  (name: string, loop: Loop, compute: UfuncRules['compute'], doc: string, rules: Rules = {}): Ufunc =>
    new Ufunc(name, { doc, arity, loop, compute, ...rules });

export const unaryUfunc = maker(1);
export const binaryUfunc = maker(2);
