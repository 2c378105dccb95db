import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { isTooLarge } from '../notebook/document';
import { readNotebookFile } from '../notebook/exchange';
import { formatPercent } from '../notebook/percent';
import { NotebookError } from '../notebook/record';
import type { RunResult } from '../runtime/run';

const READ_ERRORS: Record<string, [type: string, cause: string]> = {
  ENOENT: ['FileNotFoundError', 'there is no such file'],
  EISDIR: ['IsADirectoryError', 'it is a folder'],
  EACCES: ['PermissionError', 'permission was denied'],
  ERR_ENCODING_INVALID_ENCODED_DATA: ['UnicodeDecodeError', 'it is not UTF-8 text'],
};

interface Unread {
  readonly error: NonNullable<RunResult['error']>;
}

const unread = (file: string, type: string, cause: string): Unread => ({
  error: { type, message: `cannot read '${file}': ${cause}`, line: 0 },
});

export async function readSource(file: string): Promise<{ text: string } | Unread> {
  try {
    const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file));
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) };
  } catch (thrown) {
    const { code = '', message } = thrown as NodeJS.ErrnoException;
    const [type, cause] = READ_ERRORS[code] ?? ['OSError', message];
    return unread(file, type, cause);
  }
}

/** An .ipynb runs as its notebook text, with its seed. As Python, its JSON would be a dict that prints nothing, or fail. */
export async function readProgram(file: string): Promise<{ text: string; seed?: number } | Unread> {
  const source = await readSource(file);
  if ('error' in source) return source;
  if (!/\.ipynb$/i.test(file))
    return isTooLarge([source]) ? unread(file, 'ValueError', 'it is over the limit of 2 MB for a notebook') : source;
  try {
    const { notebook } = await readNotebookFile(basename(file), new Blob([source.text]));
    return { text: formatPercent(notebook.cells), seed: notebook.seed };
  } catch (thrown) {
    if (!(thrown instanceof NotebookError)) throw thrown;
    return unread(file, 'ValueError', thrown.message);
  }
}
