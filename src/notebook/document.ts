// The notebook as plain, read-only data, and the edits that make one from another.
import type { Cell as Position } from '../engine/layout/layout';
import type { Placement } from '../pictures/arrangement';
import type { Focus } from '../pictures/scene';

export type CellKind = 'code' | 'markdown';
export type Inspector = 'mask' | 'dependencies';
export type BackendChoice = 'auto' | 'cpu' | 'webgpu';

/** What the user has set for one picture. Each list has an entry for every axis. */
export interface AxisSettings {
  readonly placements?: readonly Placement[];
  readonly names?: readonly string[];
}

export interface Cell {
  /** Only for this page: links and saved notebooks do not keep it. */
  readonly id: string;
  readonly kind: CellKind;
  readonly text: string;
  readonly focus: Focus;
  /** By the picture's key. */
  readonly axes: ReadonlyMap<string, AxisSettings>;
  /** Those that are open. One may be the whole answer to a question, so they travel in links. */
  readonly inspectors?: readonly Inspector[];
}

export interface Pin {
  readonly cellId: string;
  readonly pictureKey: string;
  readonly position: Position;
}

export interface AttachedFile {
  /** The same for as long as the content is. */
  readonly id: string;
  /** The path that code opens it by. */
  readonly name: string;
  readonly blob: Blob;
}

/** A file that belongs with the notebook, but did not come with it. */
export interface AbsentFile {
  /** Only if this browser has kept the file, and may find it again. */
  readonly id?: string;
  readonly name: string;
}

export interface Notebook {
  /** Only if the user has given one. */
  readonly title?: string;
  readonly cells: readonly Cell[];
  /** For the random generators that the code leaves unseeded, so that pictures hold still. */
  readonly seed: number;
  readonly backend: BackendChoice;
  readonly pin?: Pin;
  readonly files?: readonly AttachedFile[];
  readonly absentFiles?: readonly AbsentFile[];
}

export const TEXT_LIMIT_BYTES = 2_000_000;
export const LONGEST_TITLE = 120;
const LONGEST_MADE_TITLE = 48;
const FENCED_CODE = /```[\s\S]*?```/g;
const HALF_A_CHARACTER = /\p{Surrogate}$/u;

let nextId = 0;

/** For what several tabs name independently: saved notebooks, their revisions, and files. */
export const randomId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export function newCell(kind: CellKind = 'code', text = ''): Cell {
  return { id: `cell-${nextId++}`, kind, text, focus: {}, axes: new Map() };
}

export function newNotebook(cells: readonly Cell[], seed = Math.floor(Math.random() * 2 ** 32)): Notebook {
  return { cells: cells.length > 0 ? cells : [newCell()], seed, backend: 'auto' };
}

export function isTooLarge(cells: readonly Pick<Cell, 'text'>[]): boolean {
  const characters = cells.reduce((sum, { text }) => sum + text.length, 0);
  // UTF-8 takes at most three bytes for a UTF-16 unit, so a short text need not be encoded to tell.
  if (characters * 3 <= TEXT_LIMIT_BYTES) return false;
  return cells.reduce((sum, { text }) => sum + new TextEncoder().encode(text).length, 0) > TEXT_LIMIT_BYTES;
}

/**
 * A pasted file starts with imports, some inside `try`, and with lines of nothing but quotes or dashes.
 * A puzzle's call holds its solution.
 */
const TELLING_LINE = /^(?!import |from |try:|except\b|.*\bpuzzle\(|["'#=\- ]*$)\S.*$/m;
const LAYER_CLASS = /^class (\w+)\([\w.]*(?:Module|Layer|Model)\)/m;

/** The title that was given, or else the first heading, the first layer that is defined, or the first line that says something. */
export function titleOf({ title: given, cells }: Notebook): string {
  if (given) return given;
  const heading = cells
    .map(({ kind, text }) =>
      kind === 'markdown' ? /^#+ +(\S.*)$/m.exec(text.replace(FENCED_CODE, ''))?.[1] : undefined,
    )
    .find(Boolean);
  const layer = cells.map(({ text }) => LAYER_CLASS.exec(text)?.[1]).find(Boolean);
  const firstLine = cells.map(({ text }) => TELLING_LINE.exec(text)?.[0]).find(Boolean);
  return shortened((heading ?? layer ?? firstLine ?? 'Untitled').trim(), LONGEST_MADE_TITLE);
}

function shortened(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest - 1).replace(HALF_A_CHARACTER, '')}…` : text;
}

/** With a blank title the notebook goes by its text again. */
export function withTitle(notebook: Notebook, title = ''): Notebook {
  return { ...notebook, title: shortened(title.replace(/\s+/g, ' ').trim(), LONGEST_TITLE) || undefined };
}

/** Those that have not been attached since. */
export function absentFilesOf({ files = [], absentFiles = [] }: Notebook): AbsentFile[] {
  return absentFiles.filter(({ name }) => !files.some((file) => file.name === name));
}

export function positionOf({ cells }: Notebook, id: string): number {
  return cells.findIndex((cell) => cell.id === id);
}

export function cellWithId({ cells }: Notebook, id: string): Cell | undefined {
  return cells.find((cell) => cell.id === id);
}

export function changeCell(notebook: Notebook, id: string, changes: Partial<Cell>): Notebook {
  return { ...notebook, cells: notebook.cells.map((cell) => (cell.id === id ? { ...cell, ...changes } : cell)) };
}

export function insertCell(notebook: Notebook, position: number, cell: Cell): Notebook {
  return { ...notebook, cells: notebook.cells.toSpliced(position, 0, cell) };
}

/** A notebook always has a cell to type in. */
export function removeCell(notebook: Notebook, id: string): Notebook {
  const cells = notebook.cells.filter((cell) => cell.id !== id);
  return { ...notebook, cells: cells.length > 0 ? cells : [newCell()] };
}

export function moveCell(notebook: Notebook, id: string, by: -1 | 1): Notebook {
  const { cells } = notebook;
  const from = positionOf(notebook, id);
  const to = from + by;
  return from < 0 || to < 0 || to >= cells.length
    ? notebook
    : { ...notebook, cells: cells.with(from, cells[to]).with(to, cells[from]) };
}

/** The text from `offset` on goes to a new cell below. */
export function splitCell(notebook: Notebook, id: string, offset: number): Notebook {
  const position = positionOf(notebook, id);
  if (position < 0) return notebook;
  const { kind, text } = notebook.cells[position];
  const upper = changeCell(notebook, id, { text: text.slice(0, offset).replace(/\n+$/, '') });
  return insertCell(upper, position + 1, newCell(kind, text.slice(offset).replace(/^\n+/, '')));
}

/** Puts a cell at an offset of another's text: above it, below it, or between its two parts. */
export function insertWithin(notebook: Notebook, id: string, offset: number, cell: Cell): Notebook {
  const position = positionOf(notebook, id);
  if (offset === 0) return insertCell(notebook, position, cell);
  const isAtEnd = notebook.cells[position].text.slice(offset).trim() === '';
  return insertCell(isAtEnd ? notebook : splitCell(notebook, id, offset), position + 1, cell);
}

export function copyOfCell(cell: Cell): Cell {
  return { ...cell, id: newCell().id };
}
