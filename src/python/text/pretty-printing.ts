// The layout of `pprint`: a container that does not fit on its line gets a line for each item.

import { findOverride } from '../classes/special-calls';
import { type DictEntry, PyDict } from '../containers/dict';
import { PyList, PySequence, PyTuple, tupleType } from '../containers/sequences';
import { AnySet, setType } from '../containers/set';
import { sorted } from '../containers/sorting';
import { isRaised, typeErrorType, unsupportedError } from '../core/errors';
import { addressOf } from '../core/identity';
import { checkStringLength } from '../core/limits';
import { tick } from '../core/machine';
import { plain } from '../core/number';
import { repr } from '../core/repr';
import { typeOf } from '../core/type';
import { isInt, type PyObject, type Value } from '../core/value';
import { codePoints } from './code-points';
import { format } from './format';
import { stringRepr } from './quoting';
import { SPACES, splitLines } from './splitting';

export interface PrettyOptions {
  readonly indent: number;
  readonly width: number;
  readonly depth: number | undefined;
  readonly compact: boolean;
  readonly sortsDicts: boolean;
  readonly groupsDigits: boolean;
}

/** Where a value goes: the column that it starts in, and how many characters follow it on its last line. */
interface Place {
  readonly column: number;
  readonly trailing: number;
}

const WORD_AND_SPACE = new RegExp(`[^${SPACES}]*[${SPACES}]*`, 'g');

function widthOf(text: string): number {
  return codePoints(text).length;
}

function newLine(column: number): string {
  return `\n${' '.repeat(column)}`;
}

function inOrder(keys: readonly Value[]): Value[] {
  try {
    return sorted(keys);
  } catch (thrown) {
    throw isRaised(thrown, typeErrorType) ? unsupportedError('Pretty-printing keys that cannot be compared') : thrown;
  }
}

/** Named tuples and the like print in their own way. */
function isPlainSequence(value: Value): value is PySequence {
  return value instanceof PyList || (value instanceof PyTuple && value.type === tupleType);
}

function bracketsOf(value: PyDict | PySequence | AnySet): [open: string, close: string] {
  if (value instanceof PyList) return ['[', ']'];
  if (value instanceof PySequence) return ['(', value.length() === 1 ? ',)' : ')'];
  return value instanceof PyDict || value.type === setType ? ['{', '}'] : [`${value.type.name}({`, '})'];
}

/** An instance of a class that prints in a way of its own, as a dataclass or a `Counter` does. */
const hasOwnRepr = (value: Value): boolean => findOverride(typeOf(value), '__repr__') !== undefined;

class PrettyPrinter {
  /** The containers around the value that is being printed. */
  private readonly enclosing: PyObject[] = [];

  constructor(private readonly options: PrettyOptions) {}

  print(value: Value, place: Place): string {
    const line = this.oneLine(value);
    if (widthOf(line) <= this.options.width - place.column - place.trailing) return line;
    if (typeof value === 'string') return this.wrapString(value, place);
    if (hasOwnRepr(value)) {
      const isBroken =
        typeOf(value).lookup('__dataclass_fields__') !== undefined ||
        typeOf(value).ancestry.some(({ module }) => ['collections', 'types'].includes(module));
      if (isBroken) throw unsupportedError(`Pretty-printing a ${typeOf(value).name} over several lines`);
      return line;
    }
    if (!(value instanceof PyDict || value instanceof AnySet || isPlainSequence(value))) return line;
    if ((value instanceof AnySet && value.length() === 0) || this.enclosing.includes(value)) return line;
    const [open, close] = bracketsOf(value);
    const { indent } = this.options;
    const inner = { column: place.column + open.length - 1 + indent, trailing: place.trailing + close.length };
    const body = this.inside(value, () => {
      if (value instanceof PyDict) return this.stackEntries(this.entriesOf(value), inner);
      return this.stackItems(value instanceof AnySet ? inOrder(value.members) : value.items, inner);
    });
    return open + ' '.repeat(Math.max(0, indent - 1)) + body + close;
  }

  private inside(container: PyObject, print: () => string): string {
    this.enclosing.push(container);
    const text = print();
    this.enclosing.pop();
    checkStringLength(text.length);
    return text;
  }

  private entriesOf(dict: PyDict): DictEntry[] {
    if (!this.options.sortsDicts) return [...dict.entries()];
    return inOrder([...dict.keys()]).map((key) => ({ key, value: dict.getItem(key) }));
  }

  private oneLine(value: Value): string {
    tick();
    if (isInt(plain(value)) && this.options.groupsDigits) return format(value, '_d');
    if (hasOwnRepr(value)) return repr(value);
    if (!(value instanceof PyDict || isPlainSequence(value)) || value.length() === 0) return repr(value);
    const [open, close] = bracketsOf(value);
    if (this.enclosing.length >= (this.options.depth ?? Number.POSITIVE_INFINITY)) return `${open}...${close}`;
    if (this.enclosing.includes(value)) return `<Recursion on ${value.type.name} with id=${addressOf(value)}>`;
    return this.inside(value, () => {
      const parts =
        value instanceof PyDict
          ? this.entriesOf(value).map((entry) => `${this.oneLine(entry.key)}: ${this.oneLine(entry.value)}`)
          : value.items.map((item) => this.oneLine(item));
      return open + parts.join(', ') + close;
    });
  }

  private stackEntries(entries: readonly DictEntry[], { column, trailing }: Place): string {
    const lines = entries.map(({ key, value }, position) => {
      const label = `${this.oneLine(key)}: `;
      return (
        label +
        this.print(value, { column: column + widthOf(label), trailing: position === entries.length - 1 ? trailing : 1 })
      );
    });
    return lines.join(`,${newLine(column)}`);
  }

  private stackItems(items: readonly Value[], { column, trailing }: Place): string {
    const rows: string[] = [];
    /** The columns left on the last row, if more may join it. */
    let room = Number.NEGATIVE_INFINITY;
    for (const [position, item] of items.entries()) {
      const place = { column, trailing: position === items.length - 1 ? trailing : 1 };
      const line = this.options.compact ? this.oneLine(item) : undefined;
      // A compact row keeps a column free after its last item, for a comma, even where a bracket comes instead.
      const needed =
        line === undefined
          ? Number.POSITIVE_INFINITY
          : widthOf(line) + (position === items.length - 1 ? trailing + 1 : 1);
      if (line !== undefined && needed + 2 <= room) {
        rows[rows.length - 1] += `, ${line}`;
        room -= widthOf(line) + 2;
      } else if (line !== undefined && needed <= this.options.width - column) {
        rows.push(line);
        room = this.options.width - column - widthOf(line);
      } else {
        rows.push(this.print(item, place));
        room = Number.NEGATIVE_INFINITY;
      }
    }
    return rows.join(`,${newLine(column)}`);
  }

  /** Breaks a string after its lines and between its words, into literals that Python would join again. */
  private wrapString(text: string, place: Place): string {
    const parentheses = this.enclosing.length === 0 ? 1 : 0;
    const column = place.column + parentheses;
    const pieces: string[] = [];
    const lines = splitLines(text, true);
    for (const [lineNumber, line] of lines.entries()) {
      const words = line.match(WORD_AND_SPACE)?.filter(Boolean) ?? [];
      let piece = '';
      for (const [position, word] of words.entries()) {
        const isLast = lineNumber === lines.length - 1 && position === words.length - 1;
        const room = this.options.width - column - (isLast ? place.trailing + parentheses : 0);
        if (piece && widthOf(stringRepr(piece + word)) > room) {
          pieces.push(piece);
          piece = '';
        }
        piece += word;
      }
      pieces.push(piece);
    }
    if (pieces.length <= 1) return stringRepr(text);
    const joined = pieces.map(stringRepr).join(newLine(column));
    return parentheses ? `(${joined})` : joined;
  }
}

export function prettyFormat(value: Value, options: PrettyOptions): string {
  return new PrettyPrinter(options).print(value, { column: 0, trailing: 0 });
}
