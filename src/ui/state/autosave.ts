// Saves the open notebook at each edit, and says so when it cannot.
import { type AttachedFile, type Notebook, titleOf, withTitle } from '../../notebook/document';
import { effectOn, Shelf, type ShelfEntry, type Ticket } from '../../notebook/shelf';
import { markAddress } from './address';
import { holdFiles, keep } from './keeping-files';
import { dismiss, notify, type State, useStore } from './store';

/** Stores an edit somewhere other than the shelf, as a puzzle does its answer, and returns whether all of it is safe. */
export type Keeper = (notebook: Notebook) => boolean;

/** Where the open notebook stands with the storage. */
interface Standing {
  ticket?: Ticket;
  readonly keeper?: Keeper;
  /** Whether the ticket's revision is this tab's work, which no other has yet built on. */
  isOwnRevision: boolean;
  hasFailed: boolean;
  /** By id. */
  readonly files: Map<string, 'storing' | 'stored' | 'refused'>;
  readonly releases: (() => unknown)[];
}

/** What the notices offer. Both depend on saving in their turn, so they are handed in. */
interface Remedies {
  reopen(id: string): void;
  download(): void;
}

let remedies: Remedies;
let standing: Standing = { isOwnRevision: false, hasFailed: false, files: new Map(), releases: [] };
/** Also those of a notebook that has been left. */
let filesOnTheirWay = 0;

/** Merely naming `localStorage` throws where the browser forbids it. */
export const shelf = (): Shelf => new Shelf(localStorage);

export const openId = (): string | undefined => standing.ticket?.id;

export function savedNotebooks(): ShelfEntry[] {
  try {
    return shelf().list();
  } catch {
    return [];
  }
}

/** Called as a notebook opens, with its ticket if it comes from the shelf. */
export function follow({ files = [] }: Notebook, ticket: Ticket | undefined, keeper?: Keeper): void {
  const ids = ticket ? files.map(({ id }) => id) : [];
  for (const release of standing.releases) release();
  standing = {
    ticket,
    keeper,
    isOwnRevision: false,
    hasFailed: false,
    files: new Map(ids.map((id) => [id, 'stored'])),
    releases: [holdFiles(ids)],
  };
}

function showStanding(): void {
  const { notebook, saving: before } = useStore.getState();
  const files = notebook.files?.map(({ id }) => standing.files.get(id)) ?? [];
  const settled = files.includes('storing') ? 'saving' : standing.ticket ? 'saved' : 'untouched';
  const saving = standing.hasFailed || files.includes('refused') ? 'failed' : settled;
  if (saving !== before) useStore.setState({ saving });
}

export async function storeFile(file: AttachedFile): Promise<void> {
  const { files, releases } = standing;
  files.set(file.id, 'storing');
  releases.push(holdFiles([file.id]));
  filesOnTheirWay++;
  const isStored = await keep(file);
  filesOnTheirWay--;
  files.set(file.id, isStored ? 'stored' : 'refused');
  if (isStored) dismiss(`file ${file.id}`);
  showStanding();
}

function reportFailure(thrown: unknown): void {
  const cause =
    (thrown as DOMException).name === 'QuotaExceededError' ? 'full. Deleting other notebooks makes room' : 'turned off';
  const text = `This notebook is not being saved: the browser's storage is ${cause}.`;
  notify({ topic: 'saving', isError: true, text, action: { label: 'Download it', run: remedies.download } });
}

function write(): void {
  const { ticket } = standing;
  const { notebook: shown } = useStore.getState();
  const isFork = ticket !== undefined && !shelf().isCurrent(ticket) && shelf().has(ticket.id);
  const notebook = isFork ? withTitle(shown, `${titleOf(shown)} (second version)`) : shown;
  standing.ticket = shelf().save(notebook, ticket);
  standing.isOwnRevision = true;
  // While no saved notebook named them, another tab may have dropped the files.
  if (standing.ticket.id !== ticket?.id) {
    standing.files.clear();
    dismiss('tabs');
  }
  if (!isFork) return;
  useStore.setState({ notebook });
  const text = `Another tab has changed this notebook too, so both versions are kept. This one is now “${notebook.title}”.`;
  notify({ topic: 'tabs', isLasting: true, text });
}

export function saveNow(): void {
  const { hasFailed } = standing;
  try {
    write();
    standing.hasFailed = false;
  } catch (thrown) {
    standing.hasFailed = true;
    if (!hasFailed) reportFailure(thrown);
  }
  if (!standing.hasFailed) {
    if (hasFailed) dismiss('saving');
    markAddress(openId());
    for (const file of useStore.getState().notebook.files ?? []) if (!standing.files.has(file.id)) void storeFile(file);
  }
  showStanding();
}

/** For when room has been made. A file is not tried again at every key, since it may be large. */
export function retrySaving(): void {
  if (useStore.getState().saving !== 'failed') return;
  for (const [id, state] of standing.files) if (state === 'refused') standing.files.delete(id);
  saveNow();
}

function saveView(notebook: Notebook): void {
  try {
    if (standing.ticket && !standing.hasFailed) shelf().saveView(notebook, standing.ticket);
  } catch {
    // The text is safe, and the next edit reports a storage that is full.
  }
}

function saveEdit({ notebook, saving }: State): void {
  if (standing.ticket || standing.hasFailed || !standing.keeper?.(notebook)) saveNow();
  else if (saving !== 'saved') useStore.setState({ saving: 'saved' });
}

function save(state: State, previous: State): void {
  if (state.edits !== previous.edits) saveEdit(state);
  else if (state.notebook !== previous.notebook && state.opened === previous.opened) saveView(state.notebook);
}

function tellOvertaken({ id }: Ticket, isDeleted: boolean): void {
  standing.isOwnRevision = false;
  if (isDeleted && useStore.getState().saving === 'saved') useStore.setState({ saving: 'untouched' });
  const notice = isDeleted
    ? { text: 'Another tab has deleted this notebook.', action: { label: 'Keep it', run: saveNow } }
    : {
        text: 'Another tab has changed this notebook. An edit here keeps both versions.',
        action: { label: 'Show that version', run: () => remedies.reopen(id) },
      };
  notify({ topic: 'tabs', isLasting: true, ...notice });
}

function hearOtherTab(event: StorageEvent): void {
  const { ticket, isOwnRevision } = standing;
  if (!ticket || event.storageArea !== localStorage) return;
  const effect = effectOn(ticket, event);
  if (effect === 'elsewhere') return;
  if (shelf().isCurrent(ticket)) dismiss('tabs');
  else if (effect === 'clashed' && isOwnRevision) saveNow();
  else tellOvertaken(ticket, effect === 'deleted');
}

export function startAutosave(offered: Remedies): void {
  remedies = offered;
  useStore.subscribe(save);
  addEventListener('storage', hearOtherTab);
  addEventListener('beforeunload', (event) => {
    if (useStore.getState().saving === 'failed' || filesOnTheirWay > 0) event.preventDefault();
  });
}
