import { expect, inSharedPage } from './fixtures';

inSharedPage(
  'an error is drawn, links to its cause, holds still while typing, and is mended by its fix',
  async ({ notebook, page }) => {
    await notebook.open('x = np.ones((4, 3))\nm = x.max(axis=1)\nhalf = m / 2\n# %%\ny = x - half');
    const diagnosis = page.getByRole('region', { name: 'Why it failed' });
    await expect(diagnosis.getByRole('row', { name: /^half/ })).toHaveText('half14 (does not fit)');
    await diagnosis.getByRole('button', { name: 'line 2 of cell 1' }).click();
    await expect(notebook.figure('m (4,)', notebook.cell(1))).toBeVisible();
    await expect(notebook.figure('half', notebook.cell(1))).toHaveCount(0);
    await expect(notebook.cell(1).getByRole('textbox')).toBeFocused();

    const fix = diagnosis.getByRole('button', { name: 'Fix: half[:, None]' });
    const element = await fix.elementHandle();
    await notebook.focus(2);
    await page.keyboard.type(' +');
    await expect(page.getByRole('alert')).toContainText('SyntaxError');
    await page.keyboard.type(' 1');
    await expect(page.getByRole('alert')).toContainText('ValueError');
    expect(await element.evaluate((button) => button.isConnected)).toBe(true);

    // Until the fix has been rehearsed on the new text, it declines to change it.
    await expect(async () => {
      await fix.press('Enter');
      await expect(diagnosis).toHaveCount(0, { timeout: 1000 });
    }).toPass();
    await expect.poll(() => notebook.code(2)).toBe('y = x - half[:, None] + 1');
    await expect(notebook.figure('y (4, 3)')).toBeVisible();
  },
);

inSharedPage(
  'a NaN leads to the step and the cell where it started, by keyboard, pin and legend',
  async ({ notebook, page }) => {
    await notebook.open('p = np.array([0.5, 0.0])\nlogs = np.log(p)\nterms = p * logs\nn = p + 1\n# %%\nh = -terms');
    const note = page.getByRole('region', { name: 'Where it started' });
    const goBack = () => note.getByRole('button', { name: 'Back to where you asked' }).click();
    await notebook.plot('h').focus();
    await page.keyboard.press('ArrowRight');
    await expect(notebook.answer(2)).toContainText('nan');
    await page.keyboard.press('?');
    await expect(note).toContainText(
      'The NaN in h[1] starts at p * logs, in cell [1], on line 3 of cell 1. 0 * (-inf) is NaN.',
    );
    await expect(note).toBeFocused();
    await expect(notebook.answer(1)).toContainText('terms[1] = nan');
    await note.getByRole('button', { name: 'line 2 of cell 1' }).click();
    await expect(notebook.answer(1)).toContainText('logs[1] = -inf');
    await goBack();
    await expect(note).toHaveCount(0);
    await expect(notebook.figure('n (2,)')).toBeVisible();

    await page.mouse.click(...(await notebook.place(notebook.plot('h'), [0, 1], [1, 2])));
    await page.getByRole('button', { name: 'Where did this NaN start?' }).click();
    await expect(note).toContainText('The NaN in h[1] starts at p * logs');
    await notebook
      .figure('logs (2,)', notebook.cell(1))
      .getByRole('button', { name: /^1 at -∞/ })
      .click();
    await expect(note).toContainText('The first -∞ in logs starts at np.log(p)');
  },
);
