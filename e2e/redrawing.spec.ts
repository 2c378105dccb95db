import { expect, inSharedPage } from './fixtures';

const CELLS = Array.from({ length: 40 }, (_, number) => `# %%\nx${number} = x * ${number}`);

inSharedPage(
  'a long notebook draws near the screen, names the rest, and catches up with an edit',
  async ({ notebook }) => {
    await notebook.open(['x = np.arange(6).reshape(2, 3)', ...CELLS].join('\n'));
    await expect(notebook.plot('x', notebook.cell(1))).toBeVisible();
    await expect(notebook.figure('x39 (2, 3) int64')).toBeAttached();
    await expect(notebook.plot('x39')).toHaveCount(0);

    await notebook.replace('x = np.arange(8).reshape(2, 4)');
    await expect(notebook.figure('x39 (2, 4) int64')).toBeAttached();
    await notebook.cell(41).scrollIntoViewIfNeeded();
    await notebook.hover(notebook.plot('x39'), [1, 3], [2, 4]);
    await expect(notebook.answer(41)).toContainText('273');
  },
);

inSharedPage('a pin follows a run that changes its sources but no picture', async ({ notebook, page }) => {
  await notebook.open('x = np.ones((2, 2))\ny = x[0]\n# %%\nz = y.copy()\nz');
  await page.mouse.click(...(await notebook.place(notebook.plot('z'), [0, 1], [1, 2])));
  await expect.poll(() => notebook.rings(notebook.plot('x', notebook.cell(1)), [2, 2])).toEqual(['0,1']);
  await notebook.replace('x = np.ones((2, 2))\ny = x[1]');
  await expect.poll(() => notebook.rings(notebook.plot('x', notebook.cell(1)), [2, 2])).toEqual(['1,1']);
});

inSharedPage(
  "a function's pictures stay in place while the cell that calls it is typed in",
  async ({ notebook, page }) => {
    await notebook.open('def double(x):\n    return x * 2\n# %%\ny = double(np.arange(3))');
    const figure = await notebook.figure('x (3,)', notebook.cell(1)).elementHandle();
    await notebook.focus(2);
    await page.keyboard.type(' +');
    await expect(page.getByRole('alert')).toContainText('SyntaxError');
    await page.keyboard.type(' 1.5');
    await expect(notebook.figure('y (3,) float64')).toBeVisible();
    expect(await figure.evaluate((element) => element.isConnected && !element.closest('[data-stale]'))).toBe(true);
    await notebook.hover(notebook.plot('x', notebook.cell(1)), [0, 2], [1, 3]);
    await expect(notebook.answer(1)).toContainText('x[2] = 2');

    await notebook.replace('y = np.arange(3)', 2);
    await expect(notebook.cell(1).getByRole('figure')).toHaveCount(0);
  },
);

inSharedPage(
  'cells out of sight catch up with an edit, with its error, and with its mending',
  async ({ notebook, page }) => {
    const later = Array.from({ length: 8 }, (_, number) => `# %%\ny${number} = x + ${number}`);
    await notebook.open(['n = 3\nx = np.arange(n)', ...later].join('\n'));
    await expect(notebook.figure('y7 (3,)')).not.toBeInViewport();
    await notebook.replace('x = np.arange(5)');
    await expect(notebook.figure('y7 (5,)')).toBeAttached();

    await page.keyboard.type('[9]');
    await expect(notebook.cell(9)).toContainText('Not run');
    await notebook.replace('x = np.arange(4)');
    await notebook.cell(9).scrollIntoViewIfNeeded();
    await expect(notebook.figure('y7 (4,)')).toBeVisible();
    await expect(notebook.cell(9)).not.toContainText('Not run');
    await notebook.hover(notebook.plot('y7'), [0, 2], [1, 4]);
    await expect(notebook.answer(9)).toContainText('y7[2] = 9');
  },
);
