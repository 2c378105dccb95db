import { expect, inSharedPage, test } from './fixtures';

inSharedPage(
  'an exception is shown where it happened, with what came before, and goes when mended',
  async ({ notebook, page }) => {
    await notebook.open('x = np.arange(6)\nprint("before")\ny = 1 + x[7]\n# %%\nprint("after")');
    await expect(notebook.cell(1).getByRole('alert')).toHaveText(
      'IndexError: index 7 is out of bounds for axis 0 with size 6On line 3',
    );
    await expect(page.getByRole('log')).toHaveText(['before']);
    await expect(notebook.figure('x (6,)')).toBeVisible();
    await expect(notebook.cell(2)).toContainText('Not run');
    const [squiggle, line] = [
      await page.locator('.squiggly-error').boundingBox(),
      await page.locator('.view-line').nth(2).locator('> span').boundingBox(),
    ];
    expect(Math.round((12 * squiggle.width) / line.width)).toBe('x[7]'.length);

    await notebook.focus();
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('Backspace');
    await page.keyboard.type('2');
    await expect(page.getByRole('log')).toHaveText(['before', 'after']);
    await expect(page.getByRole('alert')).toHaveCount(0);
    await expect(page.locator('.squiggly-error')).toHaveCount(0);
  },
);

inSharedPage('while the code does not parse, the last good output stays, dimmed', async ({ notebook, page }) => {
  await notebook.open('x = np.eye(2)');
  await expect(notebook.figure('x (2, 2)')).toBeVisible();
  await notebook.focus();
  await page.keyboard.type(' +');
  await expect(page.getByRole('alert')).toContainText('SyntaxError: invalid syntax');
  await expect(notebook.figure('x (2, 2)', page.locator('[data-stale]'))).toBeVisible();
  await page.keyboard.type(' 1');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(page.locator('[data-stale]')).toHaveCount(0);
});

inSharedPage('a slip that does not parse is explained in place of the error before it', async ({ notebook, page }) => {
  const why = page.getByRole('region', { name: 'Why it failed' });
  await notebook.open('x = np.arange(4)\n# %%\nx[9]');
  await expect(why).toContainText('Positions run from 0 to 3');
  await notebook.replace('y = x[x > 0 && x < 3]', 2);
  await expect(why).toContainText('Python has no !, && or ||');
  await why.getByRole('button', { name: 'Fix: y = x[(x > 0) & (x < 3)]' }).click();
  await expect(notebook.figure('y (2,)')).toBeVisible();
});

inSharedPage('an error inside a function names the cell that defines it', async ({ notebook }) => {
  await notebook.open('def half(n):\n    return n / 0\n# %%\nhalf(1)');
  await expect(notebook.cell(2).getByRole('alert')).toContainText('On line 2 of cell 1, called from line 1');
  await expect(notebook.cell(1).locator('.squiggly-error')).toBeVisible();
});

inSharedPage('a tensor past the limit is refused by name, and the page goes on', async ({ notebook, page }) => {
  await notebook.open('np.zeros((10**6, 10**6))');
  await expect(page.getByRole('alert')).toContainText(
    /MemoryError: Unable to allocate 7\.28 TiB.*limit for one tensor is 1 GiB/,
  );
  await notebook.replace('z = np.zeros((2, 2))');
  await expect(notebook.figure('z (2, 2)')).toBeVisible();
});

for (const isolated of [false, true]) {
  test.describe(isolated ? 'with isolation headers' : 'on a plain static host', () => {
    test.use({ isolated });

    test('Stop ends an endless loop, and keeps the code and the output', async ({ notebook, page }) => {
      const loop = 'print("looping")\nwhile True:\n    pass';
      await notebook.open(`x = np.arange(3) * 2\n# %%\n${loop}`);
      expect(await page.evaluate(() => crossOriginIsolated)).toBe(isolated);
      await expect(page.getByRole('log')).toHaveText('looping');
      await expect(page.getByRole('progressbar')).toBeVisible();
      await page.getByRole('button', { name: 'Stop' }).click();
      await expect(notebook.cell(2).getByRole('alert')).toContainText('Stopped');
      await expect(page.getByRole('log')).toHaveText('looping');
      await expect.poll(() => notebook.code(2)).toBe(loop);
      await notebook.hover(notebook.plot('x'), [0, 2], [1, 3]);
      await expect(notebook.answer(1)).toContainText('x[2] = 4');

      await notebook.replace('print("mended")', 2);
      await expect(page.getByRole('log')).toHaveText('mended');
    });

    test('an edit takes the place of an endless run', async ({ notebook, page }) => {
      await notebook.open('while True:\n    x = np.ones(3)');
      await expect(page.getByRole('progressbar')).toBeVisible();
      await notebook.replace('print("free")');
      await expect(page.getByRole('log')).toHaveText('free');
      await expect(page.getByRole('button', { name: 'Stop' })).toBeDisabled();
    });
  });
}

inSharedPage(
  'a slow notebook waits for Shift+Enter, and runs as you type once it is quick again',
  async ({ notebook, page }) => {
    await notebook.open('import time\ntime.sleep(2.1)\nprint("slow")');
    await expect(page.getByText('waits for Shift+Enter')).toBeVisible();
    await notebook.replace('print("quick")');
    await expect(page.getByText('press Shift+Enter to run')).toBeVisible();
    await expect(page.getByRole('log')).toHaveText('slow');
    await page.keyboard.press('Shift+Enter');
    await expect(page.getByRole('log')).toHaveText('quick');
    await notebook.replace('print("live")');
    await expect(page.getByRole('log')).toHaveText('live');
  },
);

inSharedPage('endless printing is cut at the limit and counted', async ({ notebook, page }) => {
  await notebook.open('for _ in range(15000):\n    print("x" * 99)');
  await expect(page.getByRole('log').locator('em')).toHaveText(/500,000 more characters/);
});
