// Which notebook the page shows: a link's, a saved one, or a new one.
import type { EntryKind } from '../../learning/entry';
import { absentFilesOf, type Notebook, newCell, newNotebook } from '../../notebook/document';
import { fromFragment } from '../../notebook/link';
import { NotebookError } from '../../notebook/record';
import type { Ticket } from '../../notebook/shelf';
import { welcomeNotebook } from '../../notebook/welcome';
import { isEmbedded, markAddress, markedId } from './address';
import { follow, type Keeper, openId, savedNotebooks, shelf } from './autosave';
import { backendInAddress } from './backend';
import { edit } from './editing';
import { afterFirstPicture } from './first-picture';
import { fileStore } from './keeping-files';
import { dismiss, notify, useStore } from './store';

/** The topics of notices that are about the open notebook, and go with it. */
const OWN_TOPICS = ['saving', 'deleted', 'tabs', 'absent', 'sharing', 'refused-files'];
const MOST_NAMED = 5;

/** Opening takes a moment, and of two that overlap the later one wins. */
let latestRequest = 0;

export function namesText(names: readonly string[]): string {
  const rest = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  return new Intl.ListFormat('en').format([...names.slice(0, MOST_NAMED), ...rest]);
}

function tellAbsent(notebook: Notebook, cause: string): void {
  const names = absentFilesOf(notebook).map(({ name }) => name);
  if (names.length === 0) return;
  const forget = (): void => edit({ ...useStore.getState().notebook, absentFiles: undefined });
  const them = names.length > 1 ? 'them' : 'it';
  notify({
    topic: 'absent',
    isLasting: true,
    text: `This notebook lacks ${namesText(names)}. ${cause}${isEmbedded() ? '' : ` Drop ${them} here to attach ${them}.`}`,
    action: isEmbedded() ? undefined : { label: 'Do without', run: forget },
  });
  const { opened } = useStore.getState();
  const stopWatching = useStore.subscribe((state) => {
    if (state.opened === opened && absentFilesOf(state.notebook).length === names.length) return;
    stopWatching();
    if (state.opened !== opened) return;
    dismiss('absent');
    tellAbsent(state.notebook, cause);
  });
}

/** Work that could not be saved exists nowhere else. */
function mayLeave(): boolean {
  return useStore.getState().saving !== 'failed' || confirm('This notebook could not be saved. Leave it all the same?');
}

/** Returns false if the user would rather stay. `cause` says why files are absent, if any are. */
export function show(
  notebook: Notebook,
  { ticket, keeper, cause = '' }: { ticket?: Ticket; keeper?: Keeper; cause?: string } = {},
): boolean {
  if (!mayLeave()) return false;
  latestRequest++;
  const isAnother = useStore.getState().opened > 0 && (!ticket || ticket.id !== openId());
  if (isAnother) document.documentElement.scrollTop = 0;
  follow(notebook, ticket, keeper);
  OWN_TOPICS.forEach(dismiss);
  useStore.setState(({ opened }) => ({
    notebook: { ...notebook, backend: backendInAddress() ?? notebook.backend },
    opened: opened + 1,
    results: new Map(),
    saving: ticket ? 'saved' : 'untouched',
  }));
  tellAbsent(notebook, cause);
  return true;
}

export function refuse(what: string, thrown: unknown): void {
  if (!(thrown instanceof NotebookError)) throw thrown;
  notify({ topic: 'opening', isError: true, text: `${what} could not be opened. ${thrown.message}` });
}

/** Without its files a notebook still opens, and goes on naming them, so they are there when the storage is back. */
async function withFiles(notebook: Notebook): Promise<{ notebook: Notebook; cause: string }> {
  const cause = 'This browser has no copy.';
  if (!notebook.absentFiles?.some(({ id }) => id !== undefined)) return { notebook, cause };
  try {
    return { notebook: await (await fileStore()).withKeptFiles(notebook), cause };
  } catch (thrown) {
    return { notebook, cause: (thrown as NotebookError).message };
  }
}

async function openSaved(id: string): Promise<void> {
  const request = ++latestRequest;
  try {
    const { notebook: bare, ticket } = shelf().open(id);
    const { notebook, cause } = await withFiles(bare);
    if (request === latestRequest) show(notebook, { ticket, cause });
  } catch (thrown) {
    refuse('The saved notebook', thrown);
  }
}

/** From the menu or the list, which leave any link behind. */
export async function switchTo(choice: { id: string } | 'blank' | 'welcome'): Promise<void> {
  const { opened } = useStore.getState();
  dismiss('opening');
  if (typeof choice === 'object') await openSaved(choice.id);
  else show(choice === 'welcome' ? welcomeNotebook() : newNotebook([newCell('code', 'import numpy as np\n\n')]));
  if (useStore.getState().opened !== opened) markAddress(openId());
}

async function openOwn(): Promise<void> {
  const saved = savedNotebooks();
  const own = saved.find(({ id }) => id === markedId()) ?? saved[0];
  if (own && own.id !== openId()) await openSaved(own.id);
  if (!own || useStore.getState().opened === 0) show(welcomeNotebook());
  // A link that could not be opened stays in the address, for the user to see what came.
  if (!location.hash) markAddress(openId());
}

export interface Linked {
  readonly notebook: Notebook | undefined;
  readonly keeper?: Keeper;
}

/** A link holds its notebook, or names a lesson, a puzzle or an example. */
async function linkedNotebook(fragment: string): Promise<Linked> {
  const [, kind, id] = /^#(lesson|puzzle|example)=(.*)/.exec(fragment) ?? [];
  if (kind === 'puzzle') return (await import('../puzzles/opening')).openPuzzle(id);
  if (kind) return { notebook: await (await import('../../learning/content')).openEntry(kind as EntryKind, id) };
  return { notebook: await fromFragment(fragment) };
}

async function offerPin(): Promise<void> {
  const { opened } = useStore.getState();
  await afterFirstPicture();
  const leading = await import('../share/leading-to-pin').catch(() => undefined);
  if (useStore.getState().opened === opened) leading?.leadToPin();
}

/** Shows what the address stands for: its link, or else this tab's notebook, the latest one, or the welcome. */
export async function openAddress(): Promise<void> {
  const request = ++latestRequest;
  const isFirst = useStore.getState().opened === 0;
  try {
    const { notebook, keeper } = await linkedNotebook(location.hash);
    if (request !== latestRequest) return;
    if (notebook) {
      dismiss('opening');
      // The address must not claim a link that is not on the screen.
      if (!show(notebook, { keeper, cause: 'Links carry only small files.' })) markAddress(openId());
      else if (notebook.pin) void offerPin();
      return;
    }
    // Such as a link in Markdown to one of its headings.
    if (location.hash && !isFirst) return;
  } catch (thrown) {
    refuse('This link', thrown);
    if (!isFirst || isEmbedded()) return;
  }
  // The page around a frame has no business showing the reader's notebooks.
  if (isEmbedded()) show(welcomeNotebook());
  else await openOwn();
}
