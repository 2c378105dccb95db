import { fireEvent, render, screen } from '@testing-library/react';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { TEXT_LIMIT_BYTES } from '../../src/notebook/document';
import { fromFragment } from '../../src/notebook/link';
import { Notices } from '../../src/ui/chrome/Notices';
import { useVerdicts } from '../../src/ui/puzzles/cells';
import { ShareButton } from '../../src/ui/share/ShareButton';
import { contentOf, fileOf, notebookOf } from '../notebook/support';
import { showNotebook } from './support';

const refuse = () => Promise.reject(new DOMException('not allowed', 'NotAllowedError'));

function share(notebook) {
  showNotebook(notebook);
  render(
    <>
      <ShareButton />
      <Notices />
    </>,
  );
  fireEvent.click(screen.getByRole('button', { name: 'Share' }));
}

const shownLink = async () => (await screen.findByRole('textbox', { name: 'Link' })).value;

test('one click copies a link to this page that opens as the same notebook', async () => {
  const notebook = notebookOf('x = np.ones(3)', 'x.T');
  share(notebook);
  const link = await shownLink();
  expect(screen.getByRole('status').textContent).toContain('Link copied');
  expect(await navigator.clipboard.readText()).toBe(link);
  expect(link.split('#')[0]).toBe(location.href);
  expect(contentOf(await fromFragment(new URL(link).hash))).toEqual(contentOf(notebook));
});

test('it tells the length, the chat tools that would cut it, and what became of each file', async () => {
  const noise = fc.sample(fc.noBias(fc.nat(255)), { numRuns: 2000, seed: 1 });
  share({ ...notebookOf('x'), files: [fileOf('small.npy', noise), fileOf('large.npy', new Uint8Array(2_000_000))] });
  const { length } = await shownLink();
  const said = screen.getByRole('status').textContent;
  expect(said).toContain(`${length.toLocaleString('en-US')} characters`);
  expect(said).toMatch(/with small\.npy\..* in Discord \(2,000\)\..*Left out: large\.npy/);
});

test('it says that a link to this computer is of no use on another', async () => {
  share(notebookOf('x'));
  expect(new URL(await shownLink()).hostname).toBe('localhost');
  expect(screen.getByRole('status').textContent).toContain('leads to this computer');
});

test('it names the answers to puzzles that would go along, but not a cell that only asks for one', async () => {
  const notebook = notebookOf('puzzle(inputs, "x.T")', '# Your answer\n', 'puzzle(inputs, "-x")', '-x');
  useVerdicts.setState({ [notebook.cells[1].id]: 'empty', [notebook.cells[3].id]: 'solved' });
  share(notebook);
  await shownLink();
  expect(screen.getByRole('status').textContent).toMatch(/It holds your answer\..* empty cell 4 and share again/);
});

test('the iframe code embeds the same link, whatever the title holds', async () => {
  const title = '"><script>&amp;';
  share({ ...notebookOf('x'), title });
  const link = await shownLink();
  const template = document.createElement('template');
  template.innerHTML = screen.getByRole('textbox', { name: 'Iframe code' }).value;
  const elements = [...template.content.children].map((element) =>
    ['src', 'title'].map((name) => element.getAttribute(name)),
  );
  expect(elements).toEqual([[link.replace('#', '?embed#'), title]]);
  expect(screen.getByRole('status').textContent).not.toContain('cut');
});

test('a browser that takes only plain text gets that', async () => {
  vi.spyOn(navigator.clipboard, 'write').mockImplementation(refuse);
  share(notebookOf('plain'));
  const link = await shownLink();
  expect(await navigator.clipboard.readText()).toBe(link);
});

test('when the clipboard is refused, the link is shown to be copied by hand', async () => {
  for (const method of ['write', 'writeText']) vi.spyOn(navigator.clipboard, method).mockImplementation(refuse);
  share(notebookOf('x = 1'));
  expect(await shownLink()).toContain('#v1=');
  expect(screen.getByRole('status').textContent).toContain('Copy this link');
});

test('a notebook past the limit is refused by name', async () => {
  vi.spyOn(navigator.clipboard, 'write').mockImplementation(async ([item]) => void (await item.getType('text/plain')));
  share(notebookOf('x'.repeat(TEXT_LIMIT_BYTES + 1)));
  expect((await screen.findByRole('alert')).textContent).toMatch(/cannot be shared.*2 MB/);
  expect(screen.queryByRole('textbox')).toBeNull();
});
