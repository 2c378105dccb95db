// Notebooks to and from files on the user's disk. It brings Python's parser along, so load it with `import()`.
import { titleOf } from '../../notebook/document';
import { type FileFormat, formatNotebookFile, needsNd4j, readNotebookFile } from '../../notebook/exchange';
import { download } from '../chrome/download';
import { saveNow } from './autosave';
import { namesText, refuse, show } from './opening';
import { dismiss, notify, useStore } from './store';

const TYPES: Record<FileFormat, string> = { py: 'text/x-python', ipynb: 'application/x-ipynb+json' };
const LONGEST_NAME = 60;

/** Opens a .py or .ipynb as a new notebook, beside the one that is open. If it cannot, it tells the user why. */
export async function openNotebookFile(file: File): Promise<void> {
  try {
    const { notebook, changes } = await readNotebookFile(file.name, file);
    if (!show(notebook, { cause: 'A .py or .ipynb does not hold its data files.' })) return;
    dismiss('opening');
    saveNow();
    if (changes.length > 0) notify({ topic: 'opening', text: `Opened ${file.name}, and ${namesText(changes)}.` });
  } catch (thrown) {
    refuse(file.name, thrown);
  }
}

/** A script called `torch.py` or `random.py` would be imported in place of the library. */
function fileNameOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const name = [...words.join('-')].slice(0, LONGEST_NAME).join('');
  return words.length > 1 ? name : `${name && `${name}-`}notebook`;
}

export function downloadNotebook(format: FileFormat): void {
  const { notebook } = useStore.getState();
  const { cells, files = [] } = notebook;
  const name = `${fileNameOf(titleOf(notebook))}.${format}`;
  download(name, new Blob([formatNotebookFile(notebook, format)], { type: TYPES[format] }));
  if (needsNd4j(cells))
    notify({ topic: 'nd4j', text: `Python has no nd4j, so the cells of ${name} that use it run only in Stridescope.` });
  if (files.length === 0) return;
  notify({
    topic: 'sharing',
    isLasting: true,
    text: `${name} needs ${namesText(files.map((file) => file.name))} in the same folder.`,
    action: {
      label: files.length > 1 ? 'Download them' : 'Download it',
      run() {
        for (const file of files) download(file.name, file.blob);
        dismiss('sharing');
      },
    },
  });
}
