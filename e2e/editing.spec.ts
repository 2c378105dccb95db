import { expect, inSharedPage, test } from './fixtures';

test('the first visit shows a working notebook', async ({ notebook, page }) => {
  await notebook.open();
  await expect(page.getByRole('heading', { name: 'See what an index does' })).toBeVisible();
  await expect(notebook.figure('v (3, 2) int64', notebook.cell(2))).toBeVisible();
  await expect(notebook.answer(2)).toContainText('v[1, 1] = 15 is x[2, 3]');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('the first picture does not wait for the editor, and a cell can be edited without it', async ({
  notebook,
  page,
}) => {
  const heldBack = [];
  await page.route('**/mount-*.js', (route) => void heldBack.push(route));
  await page.goto(`${notebook.address}#src=x%20%3D%20np.eye(2)`);
  await expect(notebook.figure('x (2, 2) float64')).toBeVisible();
  await expect.poll(() => heldBack.length).toBeGreaterThan(0);
  await page.getByRole('textbox', { name: 'Code of cell 1' }).fill('x = np.eye(3)');
  await expect(notebook.figure('x (3, 3) float64')).toBeVisible();
});

test('typing draws the picture, ends the line with an inlay and measures the run', async ({ notebook, page }) => {
  await notebook.open('x = np.arange(6)');
  await notebook.focus();
  await page.keyboard.type('\nv = x.reshape(2, 3).T');
  await expect(notebook.figure('v (3, 2) int64, view, strides (8, 24) bytes')).toBeVisible();
  await expect(page.locator('.view-line').nth(1)).toContainText(/\(3,\s2\)\sview\sof\sx/);
  await expect.poll(() => page.evaluate(() => performance.getEntriesByName('edit-to-paint').length)).toBeGreaterThan(1);
});

inSharedPage('a cell draws the statement under the cursor', async ({ notebook, page }) => {
  await notebook.open('a = np.zeros(2)\nb = np.ones(3)');
  await expect(notebook.figure('b (3,)')).toBeVisible();
  await notebook.focus();
  await page.keyboard.press('ArrowUp');
  await expect(notebook.figure('a (2,)')).toBeVisible();
  await expect(notebook.figure('b (3,)')).toHaveCount(0);
});

inSharedPage('a pasted transcript is cleaned in sight, and Undo gives back the paste', async ({ notebook, page }) => {
  const transcript = '>>> a = np.arange(4)\n>>> a\narray([0, 1, 2, 3])\n>>> print(a[::-1])\n[3 2 1 0]';
  await notebook.open('');
  await notebook.replace(transcript);
  await expect.poll(() => notebook.code()).toBe('a = np.arange(4)\na\nprint(a[::-1])');
  await expect(page.getByRole('log')).toHaveText('[3 2 1 0]');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => notebook.code()).toBe(transcript);
});

inSharedPage('a paste into a string is left alone', async ({ notebook, page }) => {
  await notebook.open('text = """');
  await notebook.focus();
  await notebook.paste('>>> “a”');
  await expect(page.getByRole('alert')).toContainText('unterminated');
  await expect.poll(() => notebook.code()).toBe('text = """>>> “a”');
});

inSharedPage('completion lists names with their signatures', async ({ notebook, page }) => {
  await notebook.open('x = np.eye(2)');
  await notebook.focus();
  await page.keyboard.type('\nnp.take_al');
  await expect(page.locator('.suggest-widget')).toContainText('take_along_axis(arr, indices, axis=-1)');
  await page.keyboard.press('Tab');
  await page.keyboard.type('(');
  await expect(page.locator('.parameter-hints-widget')).toContainText('take_along_axis(arr, indices, axis=-1)');
  await page.keyboard.type('x, x, ax');
  await expect(page.locator('.suggest-widget')).toContainText('axis=');
  await page.keyboard.press('Tab');
  await page.keyboard.type('0).sum');
  await expect.poll(() => notebook.code()).toContain('np.take_along_axis(x, x, axis=0).sum');
  // A name with a colour of its own would have a span to itself.
  await expect(page.locator('.view-line').getByText('sum', { exact: true })).toHaveCount(0);
});

test('completion that comes after its word was left is asked for again', async ({ notebook, page }) => {
  await notebook.open('x = np.eye(2)');
  await notebook.focus();
  await page.keyboard.type('\nnp.take_along_axis(');
  await expect(page.locator('.parameter-hints-widget')).toBeVisible();
  // Questions about names wait in the page until they are let go, as they would behind a busy worker.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    window.held = [];
    Worker.prototype.postMessage = function (...message) {
      const send = () => postMessage.apply(this, message);
      if (window.held && message[0]?.path?.[0] === 'completions') window.held.push(send);
      else send();
    };
  });
  await page.keyboard.type('x');
  await page.waitForFunction(() => window.held.length > 0);
  await page.keyboard.type(', x, ax', { delay: 30 });
  await page.evaluate(() => {
    for (const send of window.held.splice(0)) send();
    window.held = undefined;
  });
  await expect(page.locator('.suggest-widget')).toContainText('axis=');
});

inSharedPage('resting the mouse on a variable shows its picture', async ({ notebook, page }) => {
  await notebook.open('grid = np.eye(2)\nprint(1)');
  await page
    .locator('.view-line')
    .first()
    .hover({ position: { x: 12, y: 10 } });
  await expect(notebook.figure('grid (2, 2) float64', page.getByRole('tooltip'))).toBeVisible();
});

inSharedPage(
  "cells are added, split, moved, duplicated, deleted and restored with Jupyter's keys",
  async ({ notebook, page }) => {
    const printed = page.getByRole('log');
    await notebook.open('print(1)\nprint(2)');
    await notebook.focus();
    await page.keyboard.press('Home');
    await page.keyboard.press('Control+Shift+Minus');
    await expect(printed).toHaveText(['1', '2']);
    await expect(notebook.cell(2).locator('.monaco-editor.focused')).toBeVisible();
    await page.keyboard.press('Shift+Enter');
    await expect(notebook.cell(3).locator('.monaco-editor.focused')).toBeVisible();
    await notebook.paste('print(3)');
    await page.keyboard.press('Escape');
    await page.keyboard.press('Control+Shift+ArrowUp');
    await expect(printed).toHaveText(['1', '3', '2']);
    await page.keyboard.press('d');
    await page.keyboard.press('d');
    await expect(printed).toHaveText(['1', '2']);
    await page.keyboard.press('z');
    await expect(printed).toHaveText(['1', '3', '2']);
    await notebook.cell(1).getByRole('button', { name: 'Duplicate' }).click();
    await expect(printed).toHaveText(['1', '1', '3', '2']);
    await page.keyboard.press('m');
    await expect(printed).toHaveText(['1', '3', '2']);
  },
);

inSharedPage('Markdown is rendered, and can neither run nor load anything', async ({ notebook, page }) => {
  await notebook.open('x = 1');
  await page.getByRole('button', { name: 'Add a Markdown cell' }).click();
  await expect(notebook.cell(2).locator('.monaco-editor.focused')).toBeVisible();
  await notebook.paste(
    '## Notes\n\n<img src="/spy" onerror="alert(1)">\n\n![plot](/spy.png) [go](javascript:alert(1))',
  );
  await page.keyboard.press('Control+Enter');
  await expect(page.getByRole('heading', { name: 'Notes' })).toBeVisible();
  await expect(notebook.cell(2)).toContainText('<img src="/spy" onerror="alert(1)">');
  await expect(notebook.cell(2).locator('img, a[href^="javascript"]')).toHaveCount(0);
});

inSharedPage('unseeded random numbers hold still from run to run', async ({ notebook, page }) => {
  await notebook.open('print(np.random.rand(), np.random.default_rng().random())');
  const first = await page.getByRole('log').textContent();
  await notebook.focus();
  await notebook.paste('\nprint("again")');
  await expect(page.getByRole('log')).toHaveText(`${first}again`);
});
