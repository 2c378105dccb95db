import { expect, test } from './fixtures';

const GRID = [3, 4];

test('cells selected by mouse and by keyboard become an expression, and then a cell', async ({ notebook, page }) => {
  await notebook.open('x = np.arange(12).reshape(3, 4) - 5\n# %%\nbig = np.zeros((2, 600, 600))');
  const panel = page.getByRole('region', { name: /^Index into/ });
  const simplest = panel.getByRole('listitem').first();
  const expectSimplest = (code) => expect(simplest.locator('pre code')).toHaveText(code);
  const start = async (label) => {
    const figure = notebook.figure(`${label} `).last();
    await figure.hover();
    await figure.getByRole('button', { name: `Select to index ${label}` }).click();
    await expect(page.getByRole('application', { name: `Select cells of ${label}.` })).toBeFocused();
    return figure.locator('.plot-cells');
  };
  const drag = async (plot, from, to, grid = GRID) => {
    await notebook.hover(plot, from, grid);
    await page.mouse.down();
    await notebook.hover(plot, to, grid);
    await page.mouse.up();
  };

  const cells = await start('x');
  await drag(cells, [1, 1], [2, 2]);
  await expectSimplest('x[1:, 1:3]');
  await expect(simplest).toContainText('(2, 2) a view');
  // A drag that starts on the selection takes away.
  await drag(cells, [2, 1], [2, 3]);
  await expectSimplest('x[1, 1:3]');
  await panel.getByRole('button', { name: 'Clear' }).click();
  for (const column of [0, 2]) await page.mouse.click(...(await notebook.place(cells, [-0.75, column], GRID)));
  await expectSimplest('x[:, ::2]');

  await notebook.press('Delete', 'Home', 'PageUp', 'Shift+End', 'Home', 'ArrowDown', 'Space');
  await expect(panel.getByRole('status')).toHaveText('5 cells selected. x[x < 0], shape (5,), a copy.');
  await expect(page.getByText('x[1, 0], -1, selected')).toBeAttached();
  await simplest.getByRole('button', { name: 'Copy' }).click();
  await expect.poll(() => notebook.clipboard()).toBe('x[x < 0]');
  await simplest.getByRole('button', { name: 'Add as a cell' }).click();
  await expect(notebook.figure('x[x < 0] (5,)', notebook.cell(2))).toBeVisible();
  await page.getByText('Added cell 2.').locator('..').getByRole('button', { name: 'Undo' }).click();
  await expect(notebook.cell(3)).toHaveCount(0);
  await panel.getByRole('button', { name: 'Invert' }).press('Escape');
  await expect(panel).toHaveCount(0);
  await expect(notebook.plot('x')).toBeFocused();

  // On a zoomed picture, a drag selects and does not pan.
  const large = await start('big');
  await notebook.press('+', '+', '+', '+', '+', '+', '+');
  await expect(large).toHaveAttribute('data-zoomed');
  await drag(large, [0, 0], [4, 4], [10, 10]);
  await expectSimplest(/^big\[0, :\d, :\d\]$/);
  await notebook.press('Delete', 'PageDown', 'r');
  await panel.getByRole('button', { name: 'Repeat along axis 0' }).click();
  await expectSimplest('big[:, -1]');
});
