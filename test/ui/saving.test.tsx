import 'fake-indexeddb/auto';
import { Blob } from 'node:buffer';
import { fireEvent, render, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { openDB } from 'idb';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { keyOf, readSample, SAMPLE, textsOf } from '../notebook/support';

const [LINK, SAVED] = ['link-v1.txt', 'saved-v1.txt'].map(readSample);
const KEY = keyOf('old');

/** Loads the page's state afresh, as a reload does. */
async function load(fragment = '') {
  vi.resetModules();
  const listeners = {};
  vi.stubGlobal('addEventListener', (type, listener) => Object.assign(listeners, { [type]: listener }));
  history.replaceState(fragment ? null : history.state, '', `/${fragment}`);
  const { useStore } = await import('../../src/ui/state/store');
  const { edit, setText } = await import('../../src/ui/state/editing');
  await (await import('../../src/ui/state/saving')).startSaving();
  return {
    ...(await import('../../src/ui/state/autosave')),
    ...(await import('../../src/ui/state/opening')),
    ...(await import('../../src/ui/state/keeping-files')),
    listeners,
    attach: (...files) => edit({ ...useStore.getState().notebook, files }),
    state: useStore.getState,
    texts: () => textsOf(useStore.getState().notebook),
    notices: () => useStore.getState().notices.map(({ text }) => text),
    type: (text) => setText(useStore.getState().notebook.cells[0].id, text),
  };
}

const fillStorage = () =>
  vi.stubGlobal('localStorage', {
    length: 0,
    getItem: () => null,
    setItem() {
      throw new DOMException('full', 'QuotaExceededError');
    },
  });

afterEach(() => {
  // The storage itself may be mocked, and this runs before the shared clean-up.
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  localStorage.clear();
  sessionStorage.clear();
  globalThis.indexedDB = new IDBFactory();
});

test('a link is saved from its first edit, beside what was there, and a reload finds it', async () => {
  localStorage.setItem(KEY, SAVED);
  const page = await load('#src=x');
  expect([page.texts(), localStorage.length]).toEqual([['x'], 1]);
  page.type('x = 1');
  expect([location.hash, localStorage.length, localStorage.getItem(KEY)]).toEqual(['', 2, SAVED]);
  expect((await load()).texts()).toEqual(['x = 1']);
});

test("a link cut short says so, and the reader's own notebook opens", async () => {
  localStorage.setItem(KEY, SAVED);
  const page = await load(LINK.slice(0, -9));
  expect([page.notices(), page.texts()]).toEqual([[expect.stringContaining('cut short')], textsOf(SAMPLE)]);
});

test('a notebook from a newer release is refused, and left untouched by what is typed next', async () => {
  const newer = JSON.stringify({ ...JSON.parse(SAVED), version: 3 });
  localStorage.setItem(KEY, newer);
  const page = await load();
  page.type('mine');
  expect([page.notices(), localStorage.getItem(KEY)]).toEqual([[expect.stringContaining('newer')], newer]);
});

test('an embedded page saves nothing, and shows no notebook of the reader', async () => {
  localStorage.setItem(KEY, SAVED);
  const page = await load('?embed#src=x');
  page.type('y');
  expect([page.texts(), localStorage.length, location.hash]).toEqual([['y'], 1, '#src=x']);
  const broken = await load('?embed#v1=');
  expect([broken.state().opened, broken.notices()]).toEqual([0, [expect.stringContaining('cut short')]]);
});

test('an edit that another tab wrote over in the same instant is saved again, beside it', async () => {
  const page = await load('#src=x');
  page.type('start');
  const key = keyOf(page.openId());
  const start = JSON.parse(localStorage.getItem(key));
  page.type('mine');
  const newValue = JSON.stringify({ ...start, title: 'theirs', revision: 'theirs', parent: start.revision });
  localStorage.setItem(key, newValue);
  page.listeners.storage({ key, newValue, storageArea: localStorage });
  expect(
    page
      .savedNotebooks()
      .map(({ title }) => title)
      .sort(),
  ).toEqual(['mine (second version)', 'theirs']);
  expect(page.notices()).toEqual([expect.stringContaining('both versions')]);
});

test("an answer to a puzzle does not replace another tab's, and is saved as a notebook", async () => {
  const key = 'stridescope:progress:puzzle-answers';
  const page = await load('#puzzle=peel');
  const { setText } = await import('../../src/ui/state/editing');
  const answer = (text) => setText(page.state().notebook.cells.at(-1).id, text);
  answer('x[1]');
  answer('x[2]');
  expect([localStorage.getItem(key), page.savedNotebooks()]).toEqual([expect.stringContaining('x[2]'), []]);
  localStorage.setItem(key, JSON.stringify({ peel: 'theirs' }));
  page.listeners.storage({ key });
  answer('x[3]');
  expect(localStorage.getItem(key)).toContain('theirs');
  expect((await load()).texts().at(-1)).toBe('x[3]');
});

describe('an attached file', () => {
  const FILE = { id: 'f1', name: 'x.csv', blob: new Blob(['1,2']) };

  async function pageWithFile() {
    const page = await load('#src=x');
    page.attach(FILE);
    expect(page.state().saving).toBe('saving');
    await waitFor(() => expect(page.state().saving).not.toBe('saving'));
    return page;
  }

  test('is on the disk before the notebook names it, so a reload at that moment keeps it', async () => {
    vi.stubGlobal('Blob', Blob);
    const page = await load('#src=x');
    const { takeFiles } = await import('../../src/ui/files/attaching');
    await takeFiles([Object.assign(new Blob(['1,2']), { name: 'x.csv' })]);
    expect(await (await openDB('stridescope')).getAllKeys('files')).toEqual([page.state().notebook.files[0].id]);
    expect(page.notices()).toEqual([expect.stringContaining('Attached x.csv')]);
  });

  test('comes back after a reload, and goes when no notebook has it', async () => {
    await (await pageWithFile()).dropUnneededFiles();
    const page = await load();
    expect([await page.state().notebook.files[0].blob.text(), page.notices()]).toEqual(['1,2', []]);
    page.attach();
    await page.dropUnneededFiles();
    expect(await (await openDB('stridescope')).count('files')).toBe(0);
  });

  test('outlasts a visit on which the database could not be opened', async () => {
    await pageWithFile();
    vi.stubGlobal('indexedDB', undefined);
    const page = await load();
    page.type('edited');
    expect(page.notices()).toEqual([expect.stringMatching(/lacks x\.csv.*turned off/)]);
    vi.unstubAllGlobals();
    expect((await load()).state().notebook).toMatchObject({ cells: [{ text: 'edited' }], files: [{ name: 'x.csv' }] });
  });

  test('that cannot be stored is announced with a download, and the text is saved all the same', async () => {
    vi.stubGlobal('indexedDB', undefined);
    const page = await pageWithFile();
    expect(page.state()).toMatchObject({
      saving: 'failed',
      notices: [{ text: expect.stringContaining('x.csv is not being saved'), action: { label: 'Download it' } }],
    });
    expect(localStorage.length).toBe(1);
  });

  test('that a link left out is named until the reader attaches it', async () => {
    const page = await load(readSample('link-v1-files.txt'));
    expect(page.notices()).toEqual([expect.stringContaining('lacks large.npy')]);
    vi.stubGlobal('indexedDB', new IDBFactory());
    page.attach({ ...FILE, name: 'large.npy' });
    expect(page.notices()).toEqual([]);
    await waitFor(() => expect(page.state().saving).toBe('saved'));
  });
});

test('the list renames, duplicates, deletes and restores, by keyboard too', async () => {
  localStorage.setItem(KEY, SAVED);
  const page = await load();
  const { NotebookList } = await import('../../src/ui/notebooks/NotebookList');
  const onClose = vi.fn();
  render(<NotebookList onClose={onClose} />);
  const press = async (name) => fireEvent.click(await screen.findByRole('button', { name }));
  const titles = () =>
    page
      .savedNotebooks()
      .map(({ title }) => title)
      .sort();
  await press(/^Rename/);
  await userEvent.keyboard('Abandoned{Escape}');
  await press(/^Rename Größe/);
  await userEvent.keyboard('First{Enter}');
  await press('Duplicate First');
  await press('Duplicate First (copy)');
  await press('Delete First');
  await screen.findByRole('button', { name: 'Undo' });
  expect([titles(), page.openId()]).toEqual([['First (copy 2)', 'First (copy)'], undefined]);
  await userEvent.keyboard('{Enter}');
  await screen.findByRole('button', { name: 'Delete First' });
  expect([page.openId(), page.texts(), onClose.mock.calls]).toEqual(['old', textsOf(SAMPLE), []]);
});

describe('when nothing can be saved', () => {
  const NOT_SAVED = [expect.stringContaining('not being saved')];

  test('storage that is turned off still lets the page open and be edited', async () => {
    for (const name of ['localStorage', 'sessionStorage'])
      vi.spyOn(globalThis, name, 'get').mockImplementation(() => {
        throw new DOMException('denied', 'SecurityError');
      });
    const page = await load();
    page.type('kept');
    expect([page.texts()[0], page.notices(), page.savedNotebooks()]).toEqual(['kept', NOT_SAVED, []]);
  });

  test('full storage is announced until a save succeeds, and the link stays in the address', async () => {
    fillStorage();
    const page = await load('#src=x');
    page.type('one');
    expect([page.notices(), location.hash]).toEqual([NOT_SAVED, '#src=x']);
    vi.unstubAllGlobals();
    page.type('two');
    expect([page.notices(), page.state().saving]).toEqual([[], 'saved']);
  });

  test('leaving the notebook takes consent, and the warning about it goes too', async () => {
    fillStorage();
    const page = await load('#src=x');
    page.type('unsaved');
    vi.stubGlobal('confirm', () => false);
    await page.switchTo('blank');
    expect(page.texts()).toEqual(['unsaved']);
    vi.stubGlobal('confirm', () => true);
    await page.switchTo('blank');
    expect(page.texts()).not.toContain('unsaved');
    expect(page.notices()).toEqual([]);
  });
});
