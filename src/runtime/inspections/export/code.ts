// A tensor as code that makes it again, exactly.
import { type DType, type Element, isFloat, readAll, type Shape, sizeOf, type Tensor } from '../../../engine';
import { exactText, tupleText } from '../../../pictures/text';
import { ND4J_TYPES } from '../dtype-names';

const WIDEST_LINE = 100;

interface Notation {
  readonly imports: string;
  readonly nan: string;
  readonly infinity: string;
  /** What stands before and after the nested lists. */
  around(dtype: DType, rank: number): readonly [opening: string, closing: string];
  /** Nested lists lose the axes after one of length 0. */
  empty(shape: Shape, dtype: DType): string;
}

function customary(imports: string, module: string, maker: string, constants = module): Notation {
  return {
    imports,
    nan: `${constants}.nan`,
    infinity: `${constants}.inf`,
    around: (dtype) => [`${module}.${maker}(`, `, dtype=${module}.${dtype})`],
    empty: (shape, dtype) => `${module}.zeros(${tupleText(shape)}, dtype=${module}.${dtype})`,
  };
}

const BUILT_IN = { nan: "float('nan')", infinity: "float('inf')" };
const NOTATIONS: Readonly<Record<string, Notation>> = {
  numpy: customary('import numpy as np', 'np', 'array'),
  torch: customary('import torch', 'torch', 'tensor'),
  tensorflow: { ...customary('import tensorflow as tf', 'tf', 'constant'), ...BUILT_IN },
  nd4j: {
    imports: 'from nd4j import DataType, Nd4j',
    ...BUILT_IN,
    around: (dtype, rank) => [
      `Nd4j.${rank ? 'createFromArray' : 'scalar'}(`,
      `).castTo(DataType.${ND4J_TYPES[dtype]})`,
    ],
    empty: (shape, dtype) => `Nd4j.zeros(DataType.${ND4J_TYPES[dtype]}, ${shape.join(', ')})`,
  },
};

function numberText(value: Element, dtype: DType, { nan, infinity }: Notation): string {
  const text = exactText(value, dtype);
  if (!isFloat(dtype)) return text;
  return /^-?\d+$/.test(text) ? `${text}.0` : text.replace('nan', nan).replace('inf', infinity);
}

/** A line for each row, as the libraries print. `column` is where the first bracket stands. */
export function nested(texts: readonly string[], [length, ...inner]: Shape, column: number): string {
  if (length === undefined) return texts[0];
  const size = sizeOf(inner);
  const parts = Array.from({ length }, (_, at) => nested(texts.slice(at * size, (at + 1) * size), inner, column + 1));
  const lines: string[] = [];
  for (const part of parts) {
    const fits = inner.length === 0 && lines.length > 0 && column + `${lines.at(-1)}, ${part}`.length < WIDEST_LINE;
    lines.push(fits ? `${lines.pop()}, ${part}` : part);
  }
  return `[${lines.join(`,\n${' '.repeat(column + 1)}`)}]`;
}

function assignment(name: string, tensor: Tensor, notation: Notation): string {
  const { shape, dtype, rank } = tensor;
  if (tensor.size === 0) return `${name} = ${notation.empty(shape, dtype)}`;
  const [opening, closing] = notation.around(dtype, rank);
  const start = `${name} = ${opening}`;
  const texts = Array.from(readAll(tensor), (value) => numberText(value, dtype, notation));
  return start + nested(texts, shape, start.length) + closing;
}

/** `hidden` is the mask of a masked array. A tensor from inside a call has no library, and goes to one that has its dtype. */
export function codeFor(name: string, tensor: Tensor, library: string | undefined, hidden?: Tensor): string {
  const lacksDType =
    library === 'nd4j' ? !ND4J_TYPES[tensor.dtype] : library === 'numpy' && tensor.dtype === 'bfloat16';
  const notation =
    (!lacksDType && NOTATIONS[library ?? '']) || NOTATIONS[tensor.dtype === 'bfloat16' ? 'torch' : 'numpy'];
  const masking = hidden
    ? [assignment(`${name}_mask`, hidden, notation), `${name} = np.ma.array(${name}, mask=${name}_mask)`]
    : [];
  return [notation.imports, '', assignment(name, tensor, notation), ...masking, ''].join('\n');
}
