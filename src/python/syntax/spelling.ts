// The user's code as it is quoted in sentences and built into new code.
import { textOf } from './source';
import type { Expression } from './tree';

const LONGEST_QUOTE = 34;

export const oneLine = (text: string): string =>
  text
    .replace(/#[^'"\n]*\n/g, ' ')
    .replace(/\s*\\\n\s*/g, ' ')
    .replace(/(?<=[([])\s*\n\s*/g, '')
    .replace(/\s*\n\s*/g, ' ');

export function shorten(text: string, longest = LONGEST_QUOTE): string {
  const line = oneLine(text);
  if (line.length <= longest) return line;
  const closer = /[)\]]$/.exec(line)?.[0] ?? '';
  return `${line.slice(0, longest - 1 - closer.length).trimEnd()}…${closer}`;
}

const TIGHT_KINDS = new Set<Expression['kind']>([
  'name',
  'attribute',
  'subscript',
  'call',
  'list',
  'constant',
  'float',
]);

/** Its text on one line, to stand where any expression may: as an argument, or right of `=`. */
export function asArgument(node: Expression): string {
  const text = oneLine(textOf(node.span));
  const isBareTuple = node.kind === 'tuple' && (node.items.at(0)?.span.start === node.span.start || text[0] !== '(');
  return isBareTuple || node.kind === 'walrus' ? `(${text})` : text;
}

/** Its text with the parentheses that it needs beside an operator, or before `.name` and `[index]`. */
export function asOperand(node: Expression): string {
  const text = asArgument(node);
  return TIGHT_KINDS.has(node.kind) || node.kind === 'tuple' || node.kind === 'walrus' ? text : `(${text})`;
}

/** A constant, with or without a sign. */
export function isLiteral(node: Expression): boolean {
  return node.kind === 'unary' ? isLiteral(node.operand) : node.kind === 'constant' || node.kind === 'float';
}
