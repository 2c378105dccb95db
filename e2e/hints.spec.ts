import { expect, test } from './fixtures';

test('a hint is underlined, drawn, dismissed and fixed', async ({ notebook, page }) => {
  await notebook.open(
    '# %%\ndef count(x, ids):\n    x[ids] += 1\n# %%\nseen = np.zeros(3, dtype=int)\ncount(seen, [2, 0, 2])\nprint(seen)',
  );
  const card = notebook.cell(2).getByRole('note', { name: 'Hint: duplicate index write' });
  const underline = notebook.cell(1).locator('.squiggly-warning');
  await expect(card).toContainText('x[2] is named 2 times but updated once');
  await expect(card.getByRole('button', { name: 'Line 2 of cell 1' })).toBeVisible();
  await notebook.cell(2).getByTitle('Show this hint').click();
  await expect(card).toBeFocused();
  await expect(notebook.cell(2).getByTitle('Show this hint')).toHaveText('Hint: duplicate-index-write');
  await expect(notebook.figure('x (3,)', card)).toContainText('named more than once');
  await expect(underline).toHaveCount(1);

  // Half-typed code above the hint leaves the very same card in place.
  const element = await card.elementHandle();
  await notebook.focus(1);
  await page.keyboard.press('Control+Home');
  await page.keyboard.insertText('pr\n');
  await expect(card).toHaveAttribute('data-stale');
  await page.keyboard.press('Control+Home');
  await page.keyboard.insertText('# ');
  await expect(card).toContainText('Line 3 of cell 1');
  expect(await element?.evaluate(({ isConnected }) => isConnected)).toBe(true);

  await card.getByRole('button', { name: 'Dismiss this hint' }).click();
  await expect(underline).toHaveCount(0);
  await notebook.focus(2);
  await page.keyboard.insertText('\nprint("more")');
  await expect(notebook.cell(2).getByRole('log')).toHaveText('[1 0 1] more');
  await expect(card).toHaveCount(0);

  await page.getByRole('button', { name: 'Show 1 dismissed hint' }).click();
  await card.getByRole('button', { name: 'Fix: np.add.at(x, ids, 1)' }).click();
  await expect(notebook.cell(2).getByRole('log')).toHaveText('[1 0 2] more');
  await expect(card).toHaveCount(0);
  await expect(underline).toHaveCount(0);
});
