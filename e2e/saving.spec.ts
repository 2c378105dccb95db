// "Nothing typed is ever lost", in a real browser. test/ui/saving.test.tsx has the rarer turns.

import { createServer } from 'node:http';
import { expect, test } from './fixtures';
import { Notebook } from './notebook';

async function share(page) {
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByText('Link copied.')).toBeVisible();
  await page.keyboard.press('Escape');
  return page.evaluate(() => navigator.clipboard.readText());
}

async function choose(page, name) {
  await page.getByRole('button', { name: 'Notebooks' }).click();
  await page.getByRole('menuitem', { name }).click();
}

test('a dead worker, a reload in the middle of typing and a full storage lose nothing', async ({ notebook, page }) => {
  await notebook.open('');
  await notebook.focus();
  const [worker] = page.workers();
  await Promise.all([worker.waitForEvent('close'), worker.evaluate(() => void setTimeout(close))]);
  await page.keyboard.insertText('kept = np.ones');
  await expect(page.getByRole('button', { name: 'Stop' })).toBeEnabled();
  await page.keyboard.type('(5)');
  await expect(notebook.figure('kept (5,) float64')).toBeVisible();
  await page.keyboard.type('[1:]');
  await page.reload();
  await expect(notebook.figure('kept (4,) float64')).toBeVisible();

  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
      } catch {
        // That much no longer fits, so the next turn tries half.
      }
    }
  });
  await notebook.ready();
  const precious = 'precious = np.ones(2)  # and is longer';
  await notebook.replace(precious);
  await expect(page.getByRole('alert')).toContainText('not being saved');
  const { bytes: buffer } = await notebook.download(() => page.getByRole('button', { name: 'Download it' }).click());
  expect(String(buffer)).toContain('import numpy as np');

  await page.evaluate(() => localStorage.clear());
  page.on('dialog', (dialog) => dialog.accept());
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), choose(page, /^Open a/)]);
  await chooser.setFiles({ name: 'rescued.py', mimeType: 'text/plain', buffer });
  await expect(page.getByRole('button', { name: 'Notebooks' })).toContainText('· saved');
  await expect.poll(() => notebook.code()).toBe(precious);
});

test('a shared link opens in a clean profile with its seed, its step and its pinned cell', async ({
  notebook,
  page,
  stranger,
}) => {
  await notebook.open();
  await notebook.replace('x = np.random.rand(2, 3)\nprint(x.sum(), "é😀")\ny = x[::-1].T', 2);
  await notebook.cell(2).getByRole('button', { name: '[::-1]', exact: true }).click();
  await expect(notebook.figure('y (3, 2)')).toHaveCount(0);
  await page.mouse.click(...(await notebook.place(notebook.plot('x[::-1]'), [0, 2], [2, 3])));
  await expect(notebook.answer(2)).toContainText('is x[1, 2]');
  const [printed, said] = [await page.getByRole('log').textContent(), await notebook.answer(2).textContent()];
  const link = await share(page);
  expect(link.startsWith(`${notebook.address}#v1=`)).toBe(true);

  await stranger.page.setViewportSize({ width: 390, height: 400 });
  await stranger.page.goto(link);
  await stranger.page.getByRole('button', { name: 'Show it' }).click();
  await expect(stranger.plot('x[::-1]')).toBeInViewport();
  await expect(stranger.page.getByRole('log')).toHaveText(printed);
  await expect(stranger.cell(2).locator('[aria-current="step"]')).toHaveText('[::-1]');
  await expect(stranger.answer(2)).toHaveText(said);

  await notebook.open('image = np.zeros((16, 16, 3))');
  await page.getByRole('slider').press('End');
  await notebook.plot('image').click();
  await stranger.page.goto(await share(page));
  await expect(stranger.page.getByRole('slider')).toHaveValue('2');
  await stranger.page.getByRole('slider').press('Home');
  await expect(stranger.page.getByRole('slider')).toHaveValue('0');
});

test("links, Back and a second tab all leave the reader's work whole", async ({ notebook, page, context }) => {
  await notebook.open('');
  await notebook.replace('mine = np.eye(4)');
  await page.evaluate(() => {
    document.body.style.minHeight = '300vh';
    scrollTo(0, innerHeight);
  });
  await notebook.open('theirs = np.ones(2)');
  await expect(notebook.figure('theirs (2,)')).toBeInViewport();
  await notebook.replace('edited = np.ones(3)');
  for (const name of ['theirs (2,)', 'mine (4, 4)']) {
    await page.goBack();
    await expect(notebook.figure(name)).toBeVisible();
  }
  await page.goto(`${notebook.address}#v1=eJxlUD1Ow`);
  await expect(page.getByRole('alert')).toContainText('This link could not be opened. It is cut short');
  await expect(notebook.figure('mine (4, 4)')).toBeVisible();
  await choose(page, /^edited = /);

  const other = new Notebook(await context.newPage(), notebook.address);
  await other.open();
  await other.replace('right = np.ones(4)');
  await expect(page.getByText('Another tab has changed this notebook.')).toBeVisible();
  await page.bringToFront();
  await notebook.replace('left = np.ones(5)');
  await expect(page.getByText('both versions are kept')).toBeVisible();
  await page.reload();
  await expect(notebook.figure('left (5,)')).toBeVisible();

  await choose(page, /^All notebooks/);
  await page.getByRole('button', { name: /^Delete right/ }).click();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Undo' }).click();
  await choose(page, /^right = /);
  await expect(notebook.figure('right (4,)')).toBeVisible();
});

test.describe('in the frame of another site', () => {
  // Blocking them puts a script into each frame, which fails in a sandbox.
  test.use({ serviceWorkers: 'allow' });

  test('a notebook runs even in a sandbox, and an edit there goes along to the full page', async ({
    page,
    address,
  }) => {
    const source = `${address}?embed#src=${encodeURIComponent('print(np.arange(3))')}`;
    const host = createServer((_, response) =>
      response
        .setHeader('Content-Type', 'text/html')
        .end(`<iframe sandbox="allow-scripts" width="900" height="500" src="${source}"></iframe>`),
    );
    await new Promise((resolve) => host.listen(0, '127.0.0.1', resolve));
    await page.goto(`http://127.0.0.1:${host.address().port}/`).finally(() => host.close());
    const frame = page.frameLocator('iframe');
    await expect(frame.getByRole('log')).toHaveText('[0 1 2]');
    await frame.locator('.monaco-editor .view-lines').click();
    await page.keyboard.press('Control+End');
    await page.keyboard.type('; print(7)');
    await expect(frame.getByRole('log')).toContainText('7');
    await expect(frame.getByRole('alert')).toHaveCount(0);
    await page.goto(await frame.getByRole('link', { name: 'Open in Stridescope' }).getAttribute('href'));
    await expect(page.getByRole('log')).toContainText('7');
    await expect(page.getByRole('button', { name: 'Share' })).toBeVisible();
  });
});
