import type { Page } from '@playwright/test';
import { expect, inSharedPage } from './fixtures';
import type { Notebook } from './notebook';

async function choose(page: Page, label: string, item: string): Promise<void> {
  await page
    .getByRole('button', { name: `Compare or export ${label}`, exact: true })
    .first()
    .press('Enter');
  await page.getByRole('menuitem', { name: item }).press('Enter');
}

const saved = (notebook: Notebook, label: string, item: string) =>
  notebook.download(() => choose(notebook.page, label, item));

inSharedPage('a step is compared with a variable, and spelled in the other libraries', async ({ notebook, page }) => {
  await notebook.open('x = np.arange(12).reshape(3, 4)\nwider = np.zeros(20)\nexpected = x * 2\nmine = x[:, ::-1]');
  await choose(page, 'mine', 'Compare with…');
  const report = page.getByRole('status', { name: 'How they differ' });
  await expect(report).toContainText('mine and expected differ in 11 of 12 cells.');
  await page.getByRole('combobox', { name: 'mine against' }).selectOption('x');
  await expect(report).toContainText('mine is x flipped along axis 1.');
  await expect(notebook.figure('differs (3, 4) bool', page.getByRole('dialog'))).toHaveAccessibleName(/12 of 12 True/);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Compare or export mine' })).toBeFocused();

  const step = (await saved(notebook, 'mine', 'Save the step as SVG')).bytes.toString();
  expect(step).toMatch(/<title>x \(3, 4\).*; mine \(3, 4\).*>x<\/text>.*>mine<\/text>/);

  await page.getByRole('button', { name: 'other libraries' }).click();
  await expect(page.getByRole('row', { name: /^PyTorch/ })).toContainText('x[:, ::-1] raises ValueError');
  await page.getByRole('button', { name: 'Copy the PyTorch spelling' }).click();
  await expect.poll(() => notebook.clipboard()).toBe('x.flip(1)');
});

inSharedPage(
  'a picture is exported with its labels as text, and its tensor as a file and as code',
  async ({ notebook, page }) => {
    await notebook.open(String.raw`import stridescope
v = np.array([[1.5, np.nan], [-2, 0]])
stridescope.show(v, axes=['<script>alert(1)</script>', '"><image href="//a.test/"/>'], labels=['</text>&', ']]>\0'])
large = np.arange(250_000).reshape(500, 500) % 97
stridescope.show(large)`);
    const svg = await saved(notebook, 'v', 'Save as SVG');
    // Rings that have come and gone leave no trace.
    await notebook.hover(notebook.plot('v').first(), [1, 0], [2, 2]);
    await expect(notebook.answer()).toContainText('v[1, 0]');
    const sizeOf = ({ bytes }) => /width="\d+" height="\d+"/.exec(bytes.toString())[0];
    expect(sizeOf(await saved(notebook, 'v', 'Save as SVG'))).toBe(sizeOf(svg));
    const parsed = await page.evaluate((text) => {
      const all = [...new DOMParser().parseFromString(text, 'image/svg+xml').querySelectorAll('*')];
      return {
        elements: [...new Set(all.map(({ localName }) => localName))].sort().join(' '),
        words: all.flatMap(({ localName, textContent }) => (localName === 'text' ? [textContent] : [])),
        links: all.flatMap((each) => each.getAttributeNames()).filter((name) => /^on|href/.test(name)),
      };
    }, svg.bytes.toString());
    expect(svg.name).toBe('v.svg');
    expect(parsed.elements).toBe('clipPath defs g linearGradient path rect stop style svg text title');
    expect(parsed.links).toEqual([]);
    expect(parsed.words).toEqual(
      expect.arrayContaining(['<script>alert(1)</script>=', '</text>&', ']]>\ufffd', '1.5', 'nan']),
    );
    expect(svg.bytes.toString()).not.toMatch(/url\((?!#|data:)/);

    const large = await saved(notebook, 'large', 'Save as SVG');
    expect(large.bytes.toString()).toContain('href="data:image/png');
    expect(large.bytes.length).toBeLessThan(200_000);

    const png = await saved(notebook, 'v', 'Save as PNG');
    expect(png.bytes.readUInt32BE(16)).toBe(2 * Number(/width="(\d+)"/.exec(svg.bytes.toString())?.[1]));
    expect((await saved(notebook, 'v', 'Save as .npy')).bytes.readDoubleLE(128)).toBe(1.5);
    await choose(page, 'v', 'Copy as code');
    await expect(page.getByText('Copied the code that makes v.')).toBeVisible();
    expect(await notebook.clipboard()).toContain('v = np.array([[1.5, np.nan],');
  },
);
