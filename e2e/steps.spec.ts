import { expect, inSharedPage, test } from './fixtures';

const chips = (page, row = 0) => page.locator('.chips').nth(row).locator('.chip');

inSharedPage(
  'chips step through a statement, by click and by arrow key, and the step survives an edit',
  async ({ notebook, page }) => {
    await notebook.open('x = np.arange(6)\ny = x.reshape(2, 3)[::-1].T');
    await expect(chips(page)).toHaveText(['x', '.reshape(2, 3)', '[::-1]', '.T']);
    await chips(page).nth(1).click();
    await expect(notebook.figure('x.reshape(2, 3)[::-1]')).toHaveCount(0);
    await page.keyboard.press('ArrowRight');
    await expect(notebook.figure('x.reshape(2, 3)[::-1] (2, 3)')).toBeVisible();
    await notebook.replace('x = np.arange(6)\ny = x.copy().reshape(2, 3)[::-1].T');
    await expect(chips(page)).toHaveCount(5);
    await expect(page.locator('[aria-current="step"]')).toHaveText('[::-1]');
  },
);

test('cells glide to their new places, unless the user asks for less motion', async ({ notebook, page }) => {
  await notebook.open('x = np.arange(6).reshape(2, 3)\ny = x[::-1].T');
  await page.evaluate(() => {
    window.mostGliding = 0;
    const count = () => {
      window.mostGliding = Math.max(window.mostGliding, document.querySelectorAll('.glider').length);
    };
    new MutationObserver(count).observe(document.body, { childList: true, subtree: true });
  });
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.getByRole('button', { name: 'Previous step' }).click();
  await expect(notebook.figure('y (3, 2)')).toHaveCount(0);
  await notebook.hover(notebook.plot('x'), [0, 0], [2, 3]);
  await expect(notebook.answer()).toContainText('x[0, 0]');
  expect(await page.evaluate(() => window.mostGliding)).toBe(0);

  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.getByRole('button', { name: 'Next step' }).click();
  await expect.poll(() => page.evaluate(() => window.mostGliding)).toBe(6);
});

inSharedPage('a call opens into its body, and a composite into its named steps', async ({ notebook, page }) => {
  await notebook.open('def evens(a):\n    m = a % 2 == 0\n    return a[m]\n# %%\ny = evens(np.arange(5))');
  const cell = notebook.cell(2);
  await cell.getByRole('button', { name: /^Open evens/ }).click();
  await expect(chips(cell, 1)).toHaveText(['m = a % 2 == 0', 'return a[m]']);
  await expect(notebook.figure('m (5,) bool', cell)).toBeVisible();
  await cell.getByRole('button', { name: 'Open return a[m]' }).press('Enter');
  await cell.getByRole('button', { name: 'Open [m]' }).press('Enter');
  await expect(cell.getByRole('toolbar', { name: 'Steps inside [m]' }).locator('.chip')).toHaveText([
    'positions of True',
    'result',
  ]);
  await expect(notebook.figure('positions of True (3, 1) int64', cell)).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

inSharedPage('a loop has a slider over its passes', async ({ notebook, page }) => {
  await notebook.open('x = np.zeros(4, int)\nfor i in range(4):\n    x[i] = 10 + i');
  const slider = page.getByRole('slider', { name: /for i in range/ });
  await expect(notebook.figure('x (4,) int64, after')).toContainText('10 to 13');
  await slider.click({ position: { x: 3, y: 8 } });
  await expect(slider).toHaveAttribute('aria-valuetext', 'pass 1 of 4: i = 0');
  await slider.press('ArrowRight');
  await expect(notebook.figure('x (4,) int64, after')).toContainText('0 to 11');
});

inSharedPage(
  'a reshape that copies marks the axes that cannot merge, and memory can be put away',
  async ({ notebook, page }) => {
    await notebook.open('x = np.arange(6).reshape(2, 3)\nflat = x.T.reshape(6)');
    await expect(notebook.cell(1)).toContainText('flat is a copy: axes 0 and 1 cannot merge');
    await expect(notebook.figure('memory')).toContainText('next cell: -2, not +3');
    await page.getByRole('button', { name: 'memory', exact: true }).click();
    await expect(notebook.figure('memory')).toHaveCount(0);
  },
);
