import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './fixtures';

const verdictOn = (page) => page.getByRole('status', { name: 'Check of the answer' });
const savedKeys = (page) => page.evaluate(() => Object.keys(localStorage).filter((key) => !key.includes('progress')));

test('a learner solves a puzzle, moves on, and finds the work again', async ({ notebook, page, address }) => {
  // Whatever the page ever shows is looked at, so a flash of the definition counts.
  await page.addInitScript(() => {
    new MutationObserver(() => {
      const fields = Array.from(document.querySelectorAll('textarea'), ({ value }) => value);
      window.hasLeaked ||= [document.body?.textContent, ...fields].join().includes('inputs(rng)');
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto(`${address}#puzzle=peel`);
  await notebook.ready();
  await expect(notebook.figure('target (2, 3)', notebook.cell(2))).toBeVisible();
  const before = await savedKeys(page);

  await page.keyboard.type('x[:2, 1:4]');
  await expect(verdictOn(page)).toContainText('differ in 6 of 6 cells');
  await notebook.replace('x[9]', 3);
  await expect(notebook.cell(3)).toContainText('Positions run from 0 to 3');
  await expect(notebook.cell(3)).not.toContainText('of cell 2');
  await notebook.replace('x[1:3, 1:4]', 3);
  await expect(verdictOn(page)).toContainText('It matches the example, but not these inputs');
  await expect(notebook.figure('yours', notebook.cell(3))).toBeVisible();
  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowUp');
  await expect(notebook.cell(2)).toBeFocused();
  await notebook.replace('x[1:-1][:, 1:-1]', 3);
  await expect(verdictOn(page)).toContainText('Solved!');
  await page.getByRole('button', { name: 'Hint' }).click();
  const { violations } = await new AxeBuilder({ page }).include('.puzzle').include('.puzzle-verdict').analyze();
  expect(violations).toEqual([]);

  await page.getByRole('link', { name: 'Next: In the mirror' }).click();
  await expect(page.getByText('Puzzle 2 of 30')).toBeVisible();
  await page.getByRole('button', { name: 'Solution' }).click();
  await notebook.replace(await page.locator('.puzzle-solution pre').textContent(), 3);
  await expect(verdictOn(page)).toContainText('Solved!');
  expect(await page.evaluate(() => window.hasLeaked)).toBe(false);
  expect(await savedKeys(page)).toEqual(before);

  await page.reload();
  await page.getByRole('button', { name: 'All puzzles' }).click();
  await expect(page.getByText('2 of 30 solved')).toBeVisible();
  await expect(page.getByRole('link', { name: /In the mirror/ })).toContainText('solved with the solution');
  await page.getByRole('link', { name: /^Done: Peel it/ }).click();
  await expect.poll(() => notebook.code(3)).toBe('x[1:-1][:, 1:-1]');
});

test('a teacher writes a puzzle, and a student opens its link', async ({ notebook, page, address, stranger }) => {
  await page.goto(`${address}#learn=puzzles`);
  await notebook.ready();
  await page.getByRole('button', { name: 'Write a puzzle' }).click();
  await expect(notebook.figure('target (3, 3)', notebook.cell(2))).toBeVisible();
  const definition = (input) =>
    `from stridescope import puzzle\npuzzle(lambda rng: dict(v=${input}), "v[1::2]", hint="Odd ones.")`;
  await notebook.replace(definition('np.arange(6)'), 2);
  await expect(notebook.cell(2).getByRole('alert')).toContainText('a pasted answer would pass');
  await notebook.replace(definition('rng.permutation(8)'), 2);
  await expect(notebook.figure('target (4,)', notebook.cell(2))).toBeVisible();
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByRole('dialog', { name: 'Link to this notebook' })).toBeVisible();

  await stranger.page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await stranger.ready();
  await stranger.page.getByRole('button', { name: 'Hint' }).click();
  await expect(stranger.cell(2)).toContainText('Odd ones.');
  await expect(stranger.cell(2)).not.toContainText('1::2');
  await stranger.focus(3);
  await stranger.page.keyboard.insertText('v.reshape(-1, 2)[:, 1]');
  await expect(verdictOn(stranger.page)).toContainText('Solved!');
});
