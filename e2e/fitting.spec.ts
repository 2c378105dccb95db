import { expect, inSharedPage, test } from './fixtures';

const ATTENTION = `q = np.random.randn(2, 8, 128, 16)
k = np.random.randn(2, 8, 128, 16)
keep = np.tri(128, dtype=bool)
bias = np.where(keep, 0, -1e4)
scores = q @ k.swapaxes(-2, -1) / 4 + bias
# %%
head = scores[1, 5] * 2`;

const SCALED = 'q @ k.swapaxes(-2, -1) / 4';

test('at real sizes a result is on the screen with its code, and lineage reaches other slices', async ({
  notebook,
  page,
}) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await notebook.open(ATTENTION);
  const [first, second] = [notebook.cell(1), notebook.cell(2)];
  await expect(notebook.figure(SCALED, first)).toContainText('bias: -10000 hides');
  for (const [width, height] of [
    [1440, 900],
    [1280, 720],
    [390, 800],
  ]) {
    await page.setViewportSize({ width, height });
    await expect(notebook.plot('scores', first)).toBeInViewport({ ratio: 1 });
    await expect(first.locator('.drawn-line').first()).toBeInViewport();
  }
  await expect(first.getByRole('figure').first()).toHaveAccessibleName(/^scores /);
  await expect(first.getByText('made from')).toBeVisible();

  // Zoomed out, the cells that the mask hides are hatched: a column of pixels has lines that are more opaque.
  const opacities = async (across: number, from: number): Promise<number[]> =>
    Promise.all(
      [0, 1, 2, 3, 4].map(
        async (step) => (await notebook.colourAt(notebook.plot(SCALED, first), across, from + step / 128))[3],
      ),
    );
  expect(new Set(await opacities(0.1, 0.8))).toEqual(new Set([255]));
  const hidden = await opacities(0.9, 0.1);
  expect(Math.max(...hidden) - Math.min(...hidden)).toBeGreaterThan(80);

  await page.setViewportSize({ width: 1440, height: 900 });
  await expect(first.getByText('made from')).toBeHidden();
  const scores = notebook.figure('scores (', second);
  await notebook.plot('head').hover();
  await expect(notebook.answer(2)).toContainText('scores, which lie where axis 0 is 1 and axis 1 is 5.');
  await expect(scores.locator('.lit-positions path').last()).toHaveAttribute('d', 'M5 0V1');
  await expect(scores.getByRole('slider', { name: 'axis 1' })).toHaveValue('0');
  await notebook.plot('head').click();
  await expect(scores.getByRole('slider', { name: 'axis 1' })).toHaveValue('5');
  await scores.getByRole('slider', { name: 'axis 1' }).fill('2');
  await expect(notebook.answer(2)).toContainText('The sliders hide');
  await expect(scores.getByRole('slider', { name: 'axis 1' })).toHaveValue('2');
});

inSharedPage(
  'stepping into a call brings its line into sight, and leaves the pictures there',
  async ({ notebook, page }) => {
    await notebook.open(`def f(a):\n    return a.T\n${'\n'.repeat(60)}y = f(np.eye(2))`);
    await notebook.focus();
    await expect(page.locator('.drawn-line')).toBeInViewport();
    await page.getByRole('button', { name: 'Open f(np.eye(2))' }).click();
    await expect(page.locator('.view-line', { hasText: 'return' })).toBeInViewport();
    await expect(notebook.plot('a.T')).toBeInViewport({ ratio: 1 });
  },
);
