// Taking in the files that the user drops or picks.
import { FormatError, reasonOf } from '../../formats/errors';
import { FILE_LIMIT_BYTES, tooLargeText } from '../../formats/limits';
import { type Survey, surveyOf } from '../../formats/survey';
import { type AttachedFile, type Cell, type Notebook, randomId } from '../../notebook/document';
import { loadingCell, mentionsFile } from '../../notebook/loading-cell';
import { storeFile } from '../state/autosave';
import { runIfManual } from '../state/running';
import { dismiss, notify, useStore } from '../state/store';
import { changeFiles } from './changing';

const NOTEBOOK_NAME = /\.(py|ipynb)$/i;
/** A disk that is slower than this goes on storing while the file is in use. */
const PATIENCE_MILLISECONDS = 10_000;

interface Arrival {
  readonly file: AttachedFile;
  readonly survey: Survey;
}

/** The file, or why it is refused. */
async function examine(given: File): Promise<Arrival | string> {
  if (given.size > FILE_LIMIT_BYTES) return tooLargeText(given.size);
  const buffer = await given.arrayBuffer().catch(() => undefined);
  if (!buffer) return 'the browser could not read it. If it is a folder, drop the files in it';
  try {
    const survey = surveyOf(new Uint8Array(buffer));
    // A copy, since a `File` stops being readable once the original changes.
    return { survey, file: { id: randomId(), name: given.name, blob: new Blob([buffer]) } };
  } catch (thrown) {
    if (thrown instanceof FormatError) return reasonOf(thrown);
    throw thrown;
  }
}

function withLoadingCell(cells: readonly Cell[], { file, survey }: Arrival): readonly Cell[] {
  const code = cells.map(({ kind, text }) => (kind === 'code' ? text : '')).join('\n');
  if (mentionsFile(code, file.name)) return cells;
  const kept = cells.at(-1)?.text.trim() === '' ? cells.slice(0, -1) : cells;
  return [...kept, loadingCell(file.name, survey, code)];
}

const nameOf = (arrivals: readonly Arrival[]): string =>
  arrivals.length === 1 ? arrivals[0].file.name : `${arrivals.length} files`;

function summaryOf(arrivals: readonly Arrival[], { files = [] }: Notebook, written: number): string {
  const replaced = arrivals.filter(({ file }) => files.some(({ name }) => name === file.name)).length;
  const what = nameOf(arrivals);
  const deed =
    replaced === arrivals.length
      ? `Replaced ${what}`
      : `Attached ${what}${replaced > 0 ? `, replacing ${replaced}` : ''}`;
  if (written === 0) return `${deed}.`;
  return `${deed}, and wrote ${written === 1 ? 'a cell' : `${written} cells`} to load ${arrivals.length === 1 ? 'it' : 'them'}.`;
}

/** Before the notebook names them, since a browser does not ask before a reload if the page has only been dropped on. */
async function storeFirst(arrivals: readonly Arrival[]): Promise<void> {
  notify({ topic: 'attaching', text: `Attaching ${nameOf(arrivals)}…` });
  await Promise.race([
    Promise.all(arrivals.map(({ file }) => storeFile(file))),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS)),
  ]);
  dismiss('attaching');
}

function attach(arrivals: readonly Arrival[]): void {
  const { notebook } = useStore.getState();
  const cells = arrivals.reduce(withLoadingCell, notebook.cells);
  const written = cells.filter((cell) => !notebook.cells.includes(cell));
  const changes = new Map(arrivals.map(({ file }) => [file.name, file]));
  changeFiles(changes, summaryOf(arrivals, notebook, written.length), cells);
  if (written.length > 0) useStore.setState({ writtenCellId: written[0].id });
  runIfManual();
}

/** A notebook among them is opened first, so that the data goes with it. */
export async function takeFiles(given: readonly File[]): Promise<void> {
  for (const file of given.filter(({ name }) => NOTEBOOK_NAME.test(name))) {
    await (await import('../state/transfer')).openNotebookFile(file);
  }
  const arrivals: Arrival[] = [];
  const refusals: string[] = [];
  for (const file of given.filter(({ name }) => !NOTEBOOK_NAME.test(name))) {
    const outcome = await examine(file);
    if (typeof outcome === 'string') refusals.push(`${file.name} was not attached: ${outcome}.`);
    else arrivals.push(outcome);
  }
  if (arrivals.length > 0) {
    await storeFirst(arrivals);
    attach(arrivals);
  }
  if (refusals.length === 0) dismiss('refused-files');
  else notify({ topic: 'refused-files', isError: true, text: refusals.join(' ') });
}
