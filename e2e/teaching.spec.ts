import { expect, test } from './fixtures';

const LESSON = String.raw`# %% [markdown]
# # A lesson on masks, with a title that is too long for the toolbar
# It costs $5 and $6. Scores are $q_i \cdot k_j$, and not $\frack{1}{2}$.
# $$
# p = \frac{e^{s}}{\sum_j e^{s_j}}
# $$
# $\href{javascript:ran=1}{x}$ $\text{<img src=trap onerror=ran=1>}$ $\def\a#1{\a{#1#1}}\a{x}$
# %%
keep = np.tri(4, dtype=bool)
s = np.where(keep, 1.0, 0.0)`;

test('a lesson has typeset formulas, goes in a link and a frame with its inspector, and prints as a handout', async ({
  notebook,
  page,
}) => {
  const fetched = [];
  page.on('request', (request) => request.url().includes('mathematics') && fetched.push(request.url()));
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 880, height: 500 });
  await notebook.open('# %% [markdown]\n# *Only* $5 and $6\n# %%\nx = 1');
  await expect(notebook.cell(1).locator('em')).toBeVisible();
  expect(fetched).toEqual([]);

  await notebook.open('x = 1\n# %% [markdown]\n# **Predict:** which?\n#\n# - [x] $x^2$\n# %%\ny = 2');
  await expect(page.getByRole('button', { name: 'x^2' }).locator('msup')).toBeVisible();

  await notebook.open(LESSON);
  const prose = notebook.cell(1);
  await expect(prose.locator('math[display="block"] mfrac')).toBeVisible();
  await expect(prose.locator('math:not([display]) msub')).toHaveText(['qi', 'kj']);
  await expect(prose).toContainText('It costs $5 and $6.');
  await expect(prose).toContainText(String.raw`\frack{1}{2} (Unsupported function name: \frack)`);
  await expect(prose.locator('.formula-fault')).toHaveCount(3);
  await expect(prose.locator('[href], img')).toHaveCount(0);

  const share = page.getByRole('button', { name: 'Share' });
  await expect(share).toBeInViewport({ ratio: 1 });
  expect((await page.getByRole('button', { name: 'Notebooks' }).boundingBox()).width).toBeGreaterThan(80);

  // The cell's top is under the toolbar, and a browser thinks that it shows well enough.
  await prose.getByRole('button', { name: /^Edit/ }).focus();
  await prose.evaluate((cell) => scrollBy(0, cell.getBoundingClientRect().top - 30));
  await notebook.press('Shift+Tab');
  await expect(prose).toBeFocused();
  await expect.poll(async () => (await prose.boundingBox()).y).toBeGreaterThanOrEqual(50);

  await notebook.cell(2).getByRole('button', { name: 'mask', exact: true }).click();
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('Causal');
  await share.click();
  const code = await page.getByLabel('Iframe code', { exact: true }).inputValue();
  const [, source, height] = /src="(.*?)".* height="(\d+)"/.exec(code);

  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await page.emulateMedia({ media: 'print' });
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'light');
  for (const control of [share, page.getByRole('button', { name: 'memory' })]) await expect(control).toBeHidden();
  await expect(notebook.figure('s (4, 4)')).toBeVisible();
  await page.emulateMedia({ media: 'screen' });
  await page.evaluate(() => dispatchEvent(new Event('afterprint')));
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');

  await page.setViewportSize({ width: 720, height: Number(height) });
  await page.goto(source);
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('Causal');
  await expect(notebook.cell(2)).toBeInViewport({ ratio: 1 });
});
