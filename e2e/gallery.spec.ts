import { expect, test } from './fixtures';

test('from a link into the reference, through its example, to a search of the gallery by keyboard', async ({
  notebook,
  page,
}) => {
  await page.goto(`${notebook.address}#reference=torch.Tensor.topk`);
  const learn = page.getByRole('dialog', { name: 'Learn' });
  const entry = learn.getByRole('listitem').first();
  await expect(entry).toContainText('torch.Tensor.topk(k', { timeout: 60_000 });
  await entry.getByRole('link', { name: 'One step of beam search' }).click();
  await expect(learn).toBeHidden();
  await expect(notebook.figure('best (3,)')).toBeVisible();

  await page.getByRole('button', { name: 'Learn' }).click();
  await learn.getByRole('tab', { name: 'Gallery' }).click();
  await expect(learn.getByRole('heading', { name: 'Bugs' })).toBeVisible();
  await page.keyboard.type('zebra');
  await expect(learn.getByRole('status')).toHaveText('No example matches “zebra”.');

  await page.keyboard.press('Control+A');
  await page.keyboard.type('view vs copy');
  await expect(learn.getByRole('link').first()).toContainText('Lesson 4');

  await page.keyboard.press('Control+A');
  await page.keyboard.type('nan softmax');
  await page.keyboard.press('ArrowDown');
  await expect(learn.getByRole('link', { name: /^Attention masks/ })).toBeFocused();
  await page.keyboard.press('ArrowDown');
  const card = learn.getByRole('link', { name: /^NaN from a row with nothing to see/ });
  await expect(card).toBeFocused();
  await expect(card.locator('canvas').first()).toBeVisible({ timeout: 60_000 });
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/#example=fully-masked-row$/);
  await expect(notebook.cell(2).getByText('fully-masked-row').first()).toBeVisible();
});
