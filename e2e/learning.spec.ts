import { expect, test } from './fixtures';

test('a lesson shows nothing before its prediction, and keeps the answers', async ({ notebook, page }) => {
  const press = (name) => page.getByRole('button', { name, exact: true }).last().click();
  await notebook.open();
  await page.getByRole('link', { name: 'Take the lessons' }).click();
  await page.getByRole('link', { name: /Memory and strides/ }).press('ArrowLeft');
  await page.keyboard.press('Enter');
  await expect(notebook.figure('marks (3, 4)')).toBeVisible();
  await expect(page).toHaveURL(/#lesson=shape-and-axes$/);

  const asked = notebook.cell(4);
  const expectHeldBack = async () => {
    await expect(asked).toContainText('runs when you have made your prediction');
    await expect(asked.locator('.monaco-editor')).toContainText('totals');
    await expect(asked.locator('figure, .inlay')).toHaveCount(0);
    await expect(notebook.cell(5)).toHaveCount(0);
  };
  await page.getByText('Predict:').dblclick();
  await expectHeldBack();
  await page.getByRole('button', { name: '(3,)' }).evaluate((choice) => choice.scrollIntoView({ block: 'end' }));
  await press('(3,)');
  await expect(notebook.cell(3).getByText('Not quite.')).toBeInViewport();
  await expect(notebook.figure('totals (4,)')).toBeAttached();
  await expect(asked.locator('.inlay')).toHaveCount(1);
  await press('Ask me again');
  await expectHeldBack();
  await press('(4,)');
  await expect(notebook.cell(3)).toContainText('Right.');

  await page.reload();
  await expect(notebook.figure('totals (4,)')).toBeAttached();
  await press('Just show me');
  await press('Just show me');
  await page.getByRole('link', { name: 'Memory and strides' }).click();
  await expect(notebook.figure('line (12,)')).toBeInViewport();
  await press('Learn');
  await expect(page.getByRole('link', { name: /^Done: Shape and axes/ })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(notebook.figure('column (4, 1)')).toBeAttached();
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(['stridescope:progress:predictions']);
});

test('links name a tab or a lesson, also in a frame, and one that names nothing says so', async ({
  notebook,
  page,
}) => {
  await page.goto(`${notebook.address}#learn=puzzles`);
  await expect(page.getByRole('tab', { name: 'Puzzles', selected: true })).toBeVisible({ timeout: 60_000 });
  await page.keyboard.press('Escape');
  await expect(page).toHaveURL(notebook.address);
  await page.goto(`${notebook.address}#lesson=nothing`);
  await expect(page.getByRole('alert').filter({ hasText: 'There is no lesson “nothing”' })).toBeVisible();

  await page.goto(`${notebook.address}?embed#lesson=slices`);
  await page.getByRole('button', { name: 'Just show me' }).click();
  await expect(notebook.figure('b (4, 1)')).toBeAttached();
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});
