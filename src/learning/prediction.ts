// A question in a Markdown cell: a paragraph that starts with **Predict:**, and a task list of choices. See docs/learning.md.
import { Lexer, type Token, type Tokens } from 'marked';
import type { Cell } from '../notebook/document';
import { PREDICTION_START } from './prediction-start';

/** Every text here is Markdown. */
export interface Choice {
  readonly text: string;
  readonly why: string;
  readonly isRight: boolean;
}

export interface Prediction {
  /** What the cell says above the question. */
  readonly before: string;
  readonly question: string;
  /** None for a question that the reader answers in their head. */
  readonly choices: readonly Choice[];
  /** What it says below the choices, which waits for the answer. */
  readonly after: string;
  /** What an answer is kept under. It is the same in every copy of the notebook. */
  readonly key: string;
}

/** Code is matched only to be stepped over. A plain hyphen counts only between code and a word, since it may be a minus. */
const CODE_OR_DASH = /(`+).+?\1|\s(?:—|–|--)\s|(?<=`)\s-\s(?=\p{L})/gsu;

const sourceOf = (tokens: readonly Token[]): string =>
  tokens
    .map(({ raw }) => raw)
    .join('')
    .trim();

const isTaskList = (token: Token): token is Tokens.List =>
  token.type === 'list' && (token as Tokens.List).items.some(({ task }) => task);

function choiceOf({ text, checked = false }: Tokens.ListItem): Choice {
  const dash = [...text.matchAll(CODE_OR_DASH)].find(([, ticks]) => !ticks);
  const end = dash?.index ?? text.length;
  return { text: text.slice(0, end).trim(), why: text.slice(end + (dash?.[0].length ?? 0)).trim(), isRight: checked };
}

/** FNV-1a, in 64 bits. */
function fingerprint(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

export function readPrediction(markdown: string): Prediction | undefined {
  const tokens = Lexer.lex(markdown);
  const start = tokens.findIndex(({ type, raw }) => type === 'paragraph' && PREDICTION_START.test(raw));
  if (start < 0) return undefined;
  const list = tokens.slice(start).find(isTaskList);
  const end = list ? tokens.indexOf(list) : start + 1;
  const question = sourceOf(tokens.slice(start, end));
  const choices = list?.items.map(choiceOf) ?? [];
  return {
    before: sourceOf(tokens.slice(0, start)),
    question,
    choices,
    after: sourceOf(tokens.slice(list ? end + 1 : end)),
    key: fingerprint([question, ...choices.map(({ text }) => text)].join('\n')),
  };
}

export const predictionsIn = (cells: readonly Cell[]): Prediction[] =>
  cells.flatMap(({ kind, text }) => (kind === 'markdown' && readPrediction(text)) || []);
