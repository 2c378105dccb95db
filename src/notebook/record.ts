// The JSON form of a notebook, which links, the browser's storage and saved files share. See docs/formats.md.
import * as check from 'valibot';
import {
  type AbsentFile,
  type Cell,
  isTooLarge,
  type Notebook,
  newCell,
  newNotebook,
  positionOf,
  withTitle,
} from './document';

/** A notebook that cannot be opened. The message names the cause, and is written for the user. */
export class NotebookError extends Error {}

export const tooLarge = (): NotebookError => new NotebookError('Its text is over the limit of 2 MB for a notebook.');

/** Empty cells take no text, so a short link could hold more of them than a page can draw. */
const MOST_CELLS = 2000;

const whole = check.pipe(check.number(), check.safeInteger());
const counting = check.pipe(whole, check.minValue(0));

/** How the notebook was being looked at. It is not worth refusing the text over, so a faulty part is left out. */
function lenient<Schema extends check.GenericSchema>(
  schema: Schema,
): check.GenericSchema<unknown, check.InferOutput<Schema> | undefined> {
  return check.fallback(check.optional(schema), undefined);
}

const FILE = check.object({ name: check.string(), id: lenient(check.string()), data: lenient(check.string()) });

/** In storage a file has an `id`, and in a link `data`. With neither, it was left behind. */
export type FileEntry = AbsentFile & { readonly data?: string };

const RECORD = check.object({
  title: lenient(check.string()),
  cells: check.array(
    check.object({
      kind: check.picklist(['code', 'markdown']),
      text: check.string(),
      focus: lenient(
        check.object({
          line: check.optional(counting),
          path: check.optional(check.array(check.object({ label: check.string(), index: whole }))),
          passes: check.optional(check.record(check.string(), counting)),
          memory: check.optional(check.boolean()),
          gradient: check.optional(check.object({ cell: check.optional(check.array(counting)) })),
        }),
      ),
      axes: lenient(
        check.array(
          check.object({
            picture: check.string(),
            placements: check.optional(check.array(check.picklist(['rows', 'columns', 'slider']))),
            names: check.optional(check.array(check.string())),
          }),
        ),
      ),
      inspectors: lenient(check.array(check.picklist(['mask', 'dependencies']))),
    }),
  ),
  seed: counting,
  backend: lenient(check.picklist(['auto', 'cpu', 'webgpu'])),
  pin: lenient(check.object({ cell: counting, picture: check.string(), position: check.array(counting) })),
  files: lenient(check.array(FILE)),
});

export type NotebookRecord = Readonly<{ cells: readonly Pick<Cell, 'kind' | 'text'>[]; [field: string]: unknown }>;

export function toRecord(notebook: Notebook, files: readonly FileEntry[]): NotebookRecord {
  const { title, cells, seed, backend, pin } = notebook;
  const pinned = pin ? positionOf(notebook, pin.cellId) : -1;
  return {
    title,
    cells: cells.map(({ kind, text, focus, axes, inspectors }) => ({
      kind,
      text,
      focus: Object.values(focus).some((part) => part !== undefined) ? focus : undefined,
      axes: axes.size > 0 ? Array.from(axes, ([picture, settings]) => ({ picture, ...settings })) : undefined,
      inspectors: inspectors?.length ? inspectors : undefined,
    })),
    seed,
    backend,
    pin: pin && pinned >= 0 ? { cell: pinned, picture: pin.pictureKey, position: pin.position } : undefined,
    files: files.length > 0 ? files : undefined,
  };
}

/** What becomes of the files depends on where the record is from, so they are returned beside the notebook. */
export function fromRecord(record: unknown): { notebook: Notebook; files: FileEntry[] } {
  const parsed = check.safeParse(RECORD, record, { abortEarly: true });
  if (!parsed.success) throw new NotebookError('It does not hold a Stridescope notebook.');
  const { title, seed, backend = 'auto', pin, files = [] } = parsed.output;
  const cells = parsed.output.cells.map(({ kind, text, focus = {}, axes = [], inspectors }): Cell => {
    return {
      ...newCell(kind, text),
      focus,
      axes: new Map(axes.map(({ picture, ...settings }) => [picture, settings])),
      inspectors,
    };
  });
  const cellId = pin && cells[pin.cell]?.id;
  const notebook = {
    ...withTitle(newNotebook(cells, seed), title),
    backend,
    pin: pin && cellId ? { cellId, pictureKey: pin.picture, position: pin.position } : undefined,
  };
  return { notebook, files: [...new Map(files.map((file) => [file.name, file])).values()] };
}

/** For a notebook that comes in or goes out. What the user has typed is saved whatever its size. */
export function checkSize(notebook: Notebook): Notebook {
  if (notebook.cells.length > MOST_CELLS)
    throw new NotebookError('It is over the limit of 2,000 cells for a notebook.');
  if (isTooLarge(notebook.cells)) throw tooLarge();
  return notebook;
}
