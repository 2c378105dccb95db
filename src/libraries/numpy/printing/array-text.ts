// Brackets, line breaks and summaries: the text of a whole array.
import { type DType, type Element, quietly, readAll, readElement, sizeOf, type Tensor, view } from '../../../engine';
import { unsupportedError } from '../../../python/core/errors';
import { checkItemCount } from '../../../python/core/limits';
import { tick } from '../../../python/core/machine';
import { spacedShape } from '../core/wording';
import { type Formatter, formatterFor } from './columns';
import { scalarText } from './notation';
import type { PrintOptions } from './options';

export interface Framing {
  readonly separator: string;
  /** What the caller will put before and after the text. Only their lengths matter. */
  readonly prefix?: string;
  readonly suffix?: string;
}

/** Each axis is a pair of runs, the leading and the trailing positions, or one run where nothing is left out. */
interface Excerpt {
  readonly axes: readonly (readonly [runs: number, length: number])[];
  readonly elements: readonly Element[];
}

function excerpt(tensor: Tensor, edge: number | undefined): Excerpt {
  if (edge !== undefined && edge < 1) throw unsupportedError('A summary with edgeitems below 1');
  const axes = tensor.shape.map((length): [number, number] =>
    edge !== undefined && length > 2 * edge ? [2, edge] : [1, length],
  );
  const split = axes.flatMap(([runs, length], axis) => [
    { length: runs, stride: (tensor.shape[axis] - length) * tensor.strides[axis] },
    { length, stride: tensor.strides[axis] },
  ]);
  const kept = split.filter(({ length }) => length !== 1);
  const shape = kept.map(({ length }) => length);
  checkItemCount(sizeOf(shape));
  const shown = view(tensor, { shape, strides: kept.map(({ stride }) => stride), offset: tensor.offset });
  return { axes, elements: Array.from(readAll(shown)) };
}

/** Adds a word to the last line, or starts another line with it. A word of several lines stays aligned. */
function appendWord(lines: string[], word: string, indent: string, width: number): void {
  const [first, ...others] = word.replace(/\n$/, '').split('\n');
  const wordWidth = Math.max(first.length, ...others.map(({ length }) => length));
  let line = lines.pop() ?? indent;
  if (line.length + wordWidth > width && line.length > indent.length) {
    lines.push(line.trimEnd());
    line = indent;
  }
  if (others.length === 0) {
    lines.push(line + word);
    return;
  }
  const margin = ' '.repeat(line.length);
  const last = others.length - 1;
  lines.push(
    line + first,
    ...others.map((text, row) => (row < last ? margin + text.trimEnd() : margin + text.padEnd(wordWidth))),
  );
}

function wrapRow(words: readonly string[], separator: string, indent: string, width: number): string {
  const lines: string[] = [];
  words.forEach((word, position) => {
    tick();
    appendWord(lines, word, indent, width - Math.max(separator.trimEnd().length, 1));
    if (position < words.length - 1) lines[lines.length - 1] += separator;
  });
  return lines.join('\n').slice(indent.length);
}

function nest({ axes, elements }: Excerpt, formatter: Formatter, framing: Framing, lineWidth: number): string {
  const { separator, prefix = '', suffix = '' } = framing;
  let position = 0;
  const block = (axis: number): string => {
    if (axis === axes.length) return formatter(elements[position++]);
    const [runs, length] = axes[axis];
    const parts = Array.from({ length: runs * length }, () => block(axis + 1));
    if (runs === 2) parts.splice(length, 0, '...');
    const indent = ' '.repeat(prefix.length + axis + 1);
    const axesLeft = axes.length - axis - 1;
    if (axesLeft === 0) return `[${wrapRow(parts, separator, indent, lineWidth - suffix.length - axis)}]`;
    return `[${parts.join(separator.trimEnd() + '\n'.repeat(axesLeft) + indent)}]`;
  };
  return block(0);
}

/** `np.array2string`. A summary reads only the elements that it shows. */
export function arrayText(tensor: Tensor, options: PrintOptions, framing: Framing): string {
  if (tensor.size === 0) return '[]';
  return quietly(() => {
    const shown = excerpt(tensor, tensor.size > options.threshold ? options.edgeitems : undefined);
    return nest(shown, formatterFor(shown.elements, tensor.dtype, tensor.rank, options), framing, options.linewidth);
  });
}

/** Like `arrayText`, with each word made from a cell of the tensor and that of another of its shape. */
export function pairedText(
  [tensor, other]: readonly [Tensor, Tensor],
  word: (element: Element, otherElement: Element) => string,
  options: PrintOptions,
  framing: Framing,
): string {
  if (tensor.size === 0) return '[]';
  const edge = tensor.size > options.threshold ? options.edgeitems : undefined;
  const { elements } = excerpt(other, edge);
  let position = 0;
  return nest(excerpt(tensor, edge), (element) => word(element, elements[position++]), framing, options.linewidth);
}

export function arrayStr(tensor: Tensor, options: PrintOptions): string {
  if (tensor.rank === 0) return scalarText(readElement(tensor), tensor.dtype);
  return arrayText(tensor, options, { separator: ' ' });
}

export const IMPLIED_DTYPES: readonly DType[] = ['bool', 'int64', 'float64'];

export function arrayRepr(tensor: Tensor, options: PrintOptions): string {
  const { shape, size, dtype, rank } = tensor;
  const prefix = 'array(';
  const text = prefix + arrayText(tensor, options, { separator: ', ', prefix, suffix: ')' });
  const facts: string[] = [];
  if ((size === 0 && rank > 1) || (size > options.threshold && !options.legacy))
    facts.push(`shape=${spacedShape(shape)}`);
  if (size === 0 || !IMPLIED_DTYPES.includes(dtype)) facts.push(`dtype=${dtype}`);
  if (facts.length === 0) return `${text})`;
  const ending = `${facts.join(', ')})`;
  const lastLineWidth = text.length - text.lastIndexOf('\n');
  const fits = lastLineWidth + 1 + ending.length <= options.linewidth;
  return `${text},${fits ? ' ' : `\n${' '.repeat(prefix.length)}`}${ending}`;
}
