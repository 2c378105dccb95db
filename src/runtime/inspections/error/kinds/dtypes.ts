// Dtypes that an operation does not take or mix, and numbers that a type cannot hold.

import { type DType, isFloat, itemSize, largestFloat } from '../../../../engine';
import { moduleName } from '../../../../hints/names';
import type { Diagram } from '../../../../pictures/diagnosis';
import { code, phrase } from '../../../../pictures/phrase';
import { countText, exactText } from '../../../../pictures/text';
import { isNumber, PyFloat } from '../../../../python/core/number';
import { isTensor, itemsOf, numberIn, type Operand, toOperand } from '../argument';
import type { Attempt } from '../attempt';
import { lookupsOf } from '../lookups';
import { maskOf } from '../masks';
import { Respelling } from '../respelling';
import { changed, outOfPlace } from '../rewrites';
import { box, type Examiner, named, suspecting } from '../verdict';
import { joiningOf } from './joining';

const TYPES =
  /dtype|type|Long|Float|Double|Half|integer|bool|int32|was expected to be|expected [A-Z]+, got|not implemented for/;

export const concernsTypes = (attempt: Attempt): boolean =>
  attempt.concerns(TYPES) && !attempt.concerns(/out of (bounds|range)|boolean index did/);

export function typeTable(...rows: readonly (readonly [label: string, type: string, isWrong: boolean])[]): Diagram[] {
  return [
    {
      kind: 'table',
      rows: rows.map(([label, type, isWrong]) => ({ label, boxes: [box(type, isWrong ? 'clash' : 'agreed')] })),
    },
  ];
}

const SAME_IN_TORCH =
  /^(@|matmul|b?mm|mv|dot|linear|conv\dd|einsum|layer_norm|\[\]=|scatter.*|index_(add|copy|put)_?|scaled_dot_product_attention|binary_cross_entropy.*)$/;
const SAME_IN_TENSORFLOW =
  /^([-+*/%@<>=!]+|add|subtract|multiply|divide|maximum|minimum|pow|equal|less|greater|matmul|tensordot|einsum|where|tensor_scatter_nd_.*)$/;

/** The operands that must have one dtype. Indices and masks are not among them. */
function partnersOf(attempt: Attempt): readonly Operand[] {
  const { name, library } = attempt;
  if (library === 'tensorflow' && joiningOf(attempt)) return joiningOf(attempt)?.parts ?? [];
  const pattern = library === 'torch' ? SAME_IN_TORCH : library === 'tensorflow' ? SAME_IN_TENSORFLOW : /^mmul$/;
  if (!pattern.test(name)) return [];
  const choosers = [
    ...lookupsOf(attempt).map(({ index }) => index),
    name === '[]=' ? attempt.positional[1] : maskOf(attempt),
    attempt.argument(3, 'attn_mask'),
  ];
  const isChooser = (operand: Operand): boolean =>
    choosers.some((each) => each?.value === operand.value) &&
    (!name.startsWith('scatter') || operand.value === attempt.argument(2, 'index')?.value);
  return attempt.operands.filter((operand) => isTensor(operand) && !isChooser(operand));
}

/** Floats come before integers, and among floats float32 is what a model has unless someone chose otherwise. */
function preference(dtype: DType): number {
  return dtype === 'float32' ? 100 : (isFloat(dtype) ? 50 : 0) + itemSize(dtype);
}

export const mixedTypes: Examiner = (attempt) => {
  const partners = concernsTypes(attempt) ? partnersOf(attempt) : [];
  const [first] = partners;
  const second = partners.find(({ tensor }) => tensor.dtype !== first.tensor.dtype);
  if (!second) return undefined;
  const isWrite = /^\[\]=|scatter|^index_/.test(attempt.name);
  const keepsFirst =
    isWrite || (second.node !== undefined && preference(first.tensor.dtype) >= preference(second.tensor.dtype));
  const [kept, odd] = keepsFirst ? [first, second] : [second, first];
  const losesFractions = isFloat(odd.tensor.dtype) && !isFloat(kept.tensor.dtype);
  return {
    title:
      attempt.library === 'tensorflow'
        ? 'TensorFlow never converts a tensor by itself'
        : 'This operation does not mix dtypes',
    words: phrase`${named(odd)} is ${code(odd.tensor.dtype)} and ${named(kept)} is ${code(kept.tensor.dtype)}.`,
    diagrams: typeTable(...[first, second].map((each) => [each.label, each.tensor.dtype, each === odd] as const)),
    suspects: suspecting('dtype', odd, kept),
    rewrites: losesFractions ? [] : [new Respelling(attempt, odd).cast(kept.tensor.dtype)],
  };
};

export const needsFloat: Examiner = (attempt) => {
  const { input, name, library } = attempt;
  if (!input || isFloat(input.tensor.dtype) || !isTensor(input) || !concernsTypes(attempt)) return undefined;
  const isAlwaysFloat =
    /^(mean|std|var|norm|(log_)?softmax|multinomial|interpolate)$/.test(name) && library !== 'numpy';
  const isFloatInTensorFlow = library === 'tensorflow' && /^(sqrt|exp|log|sigmoid|tanh)$/.test(name);
  const other = attempt.positional[1];
  const bringsFloat =
    other?.value instanceof PyFloat || (toOperand(other) && isFloat(toOperand(other)?.tensor.dtype ?? 'bool'));
  const isUpdate = name === '/=' || (/^([-+*]|\*\*)=$/.test(name) && bringsFloat);
  const meetsNumber = library === 'tensorflow' && /^[-+*/<>]+$/.test(name) && other?.value instanceof PyFloat;
  if (!isAlwaysFloat && !isFloatInTensorFlow && !isUpdate && !meetsNumber) return undefined;
  return {
    title: isUpdate ? 'An update in place cannot change the dtype' : 'This operation needs floats',
    words: phrase`${named(input)} is ${code(input.tensor.dtype)}, and ${isUpdate ? 'the result would be floats' : phrase`${code(name)} does not convert it`}.`,
    diagrams: typeTable(
      [input.label, input.tensor.dtype, true],
      [isUpdate ? 'the result' : `${name} takes`, 'float', false],
    ),
    suspects: suspecting('dtype', input),
    rewrites: [isUpdate ? outOfPlace(attempt) : new Respelling(attempt, input).cast('float32')],
  };
};

export const overflowingFill: Examiner = (attempt) => {
  const { input } = attempt;
  if (!attempt.concerns(/without overflow/) || !input || !isTensor(input) || attempt.keywords.has('dtype'))
    return undefined;
  const { dtype } = input.tensor;
  if (!isFloat(dtype)) return undefined;
  const largest = largestFloat(dtype);
  const given = [...attempt.positional, ...attempt.keywords.values()].flatMap(itemsOf);
  const fill = given.find(
    ({ value }) => isNumber(value) && Number.isFinite(numberIn(value)) && Math.abs(numberIn(value)) > largest,
  );
  if (!fill || !isNumber(fill.value)) return undefined;
  const value = numberIn(fill.value);
  const torch = moduleName(attempt.evidence, 'torch');
  const type = input.node?.kind === 'name' ? `${input.label}.dtype` : `${torch}.${dtype}`;
  const limit = Math.sign(value) * largest;
  return {
    title: `${dtype} cannot hold this number`,
    words: phrase`${named(input)} is ${code(dtype)}, which ends at ${code(exactText(limit, 'float64'))}. ${named(fill)} is ${countText(Number((value / limit).toPrecision(2)))} times as far from zero.`,
    diagrams: [
      {
        kind: 'bars',
        bars: [
          {
            label: dtype,
            length: Math.log(largest) / Math.log(Math.abs(value)),
            text: `0 to ${exactText(limit, 'float64')}`,
          },
          { label: 'the fill', length: 1, text: exactText(value, 'float64') },
        ],
        note: 'on a logarithmic scale',
      },
    ],
    suspects: suspecting('dtype', input),
    rewrites: [changed(fill.node, () => `${torch}.finfo(${type}).${value < 0 ? 'min' : 'max'}`)],
  };
};
