// Spellings from other languages that Python cannot parse. They are found among the tokens, so strings and comments are safe.
import type { Edit } from '../../../python/syntax/edit';
import type { Token } from '../../../python/syntax/tokens';

export interface Slip {
  readonly title: string;
  /** Backticks mark code. */
  readonly words: string;
  /** The changes that mend it at one token of a statement. */
  editsAt(position: number, statement: readonly Token[]): Edit[];
}

const LOGICAL = new Map([
  ['&&', 'and'],
  ['||', 'or'],
]);
const COMPARISONS = new Map([
  ['=>', '>='],
  ['=<', '<='],
  ['=!', '!='],
  ['~=', '!='],
]);
const PRINTED_WORDS = ['True', 'False'];

const touches = (one: Token, other: Token | undefined): boolean => one.end === other?.start;

const insertion = ({ source }: Token, at: number, text: string): Edit => ({
  span: { source, start: at, end: at },
  text,
});

/** An operator of two characters that Python reads as two operators. */
function respeltPair(spellings: ReadonlyMap<string, string>, first: Token, second: Token | undefined): Edit[] {
  const operator = second && touches(first, second) && spellings.get(first.text + second.text);
  if (!operator) return [];
  const { source, start } = first;
  const gap = (at: number): string => (source.text[at] === ' ' ? '' : ' ');
  return [{ span: { source, start, end: second.end }, text: gap(start - 1) + operator + gap(second.end) }];
}

const logic: Slip = {
  title: 'Python has no !, && or ||',
  words:
    'Masks take `~`, `&` and `|`, which work cell by cell. A single True or False takes the words: `not`, `and`, `or`.',
  editsAt(position, statement) {
    const [previous, token, next] = [-1, 0, 1].map((step): Token | undefined => statement[position + step]);
    if (token?.type !== '!') return token ? respeltPair(LOGICAL, token, next) : [];
    // At the start of a statement it is a shell command, and in an f-string a conversion.
    const endsValue = !previous || ['name', 'number', ')', ']'].includes(previous.type);
    const isUnequal = previous?.type === '=' && touches(previous, token);
    return endsValue || isUnequal ? [] : [{ span: token, text: 'not ' }];
  },
};

const comparison: Slip = {
  title: 'That is not one of Python’s comparisons',
  words: 'They are `==`, `!=`, `<`, `<=`, `>` and `>=`.',
  editsAt(position, statement) {
    const token = statement[position];
    if (token.type === '<>') return [{ span: token, text: '!=' }];
    return respeltPair(COMPARISONS, token, statement[position + 1]);
  },
};

const oldPrint: Slip = {
  title: 'This is the print of Python 2',
  words: 'Since Python 3, `print` is a function, and what it prints goes in parentheses.',
  editsAt(position, statement) {
    const [token, first, last] = [statement[position], statement[position + 1], statement[statement.length - 1]];
    const begins = position === 0 || (statement[position - 1].type === ':' && token.depth === 0);
    if (!begins || token.text !== 'print' || !first || ['(', '=', '.'].includes(first.type)) return [];
    return [{ span: { ...token, start: token.end, end: first.start }, text: '(' }, insertion(last, last.end, ')')];
  },
};

const isPrintedCell = (token: Token | undefined): boolean =>
  token !== undefined && (token.type === 'number' || PRINTED_WORDS.includes(token.type));

const missingCommas: Slip = {
  title: 'A list needs commas',
  words: 'NumPy prints an array without them, so what it prints is not code.',
  editsAt(position, statement) {
    const [token, next, further] = statement.slice(position, position + 3);
    if (!next || token.depth === 0 || touches(token, next)) return [];
    // In `[1 -2 3]` the minus is a sign, and would otherwise be read as a subtraction.
    const isSigned = next.type === '-' && touches(next, further) && further.type === 'number';
    const lacksOne = token.type === ']' ? next.type === '[' : isPrintedCell(token) && (isPrintedCell(next) || isSigned);
    return lacksOne ? [insertion(token, token.end, ',')] : [];
  },
};

export const SLIPS: readonly Slip[] = [oldPrint, logic, comparison, missingCommas];
