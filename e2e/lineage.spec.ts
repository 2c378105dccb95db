import { expect, inSharedPage, test } from './fixtures';

const VIEW = 'x = np.arange(24).reshape(4, 6)\nv = x[::2, ::-2].T';

// Each behaviour is checked once with the mouse and once with the arrow keys.
const WAYS = {
  pointer: (notebook, plot, cell, grid) => notebook.hover(plot, cell, grid),
  async keyboard({ page }, plot, [row, column]) {
    await plot.focus();
    for (const key of ['PageUp', 'Home', ...Array(row).fill('ArrowDown'), ...Array(column).fill('ArrowRight')])
      await page.keyboard.press(key);
  },
};

for (const [way, pointAt] of Object.entries(WAYS)) {
  test.describe(`by ${way}`, () => {
    inSharedPage('a cell of a view lights its source in every picture and in memory', async ({ notebook }) => {
      await notebook.open(VIEW);
      await pointAt(notebook, notebook.plot('v'), [1, 1], [3, 2]);
      await expect(notebook.answer()).toHaveText('v[1, 1] = 15 is x[2, 3].Its address is 5 + 1·(-2) + 1·12 = 15.');
      await expect.poll(() => notebook.rings(notebook.plot('x'), [4, 6])).toEqual(['2,3']);
      await expect.poll(() => notebook.rings(notebook.plot('x[::2, ::-2]'), [2, 3])).toEqual(['1,1']);
      await expect.poll(() => notebook.rings(notebook.plot('memory'), [1, 24])).toEqual(['0,15']);
    });

    inSharedPage('an element of memory lights the views on it', async ({ notebook }) => {
      await notebook.open(VIEW);
      await pointAt(notebook, notebook.plot('memory'), [0, 3], [1, 24]);
      await expect(notebook.answer()).toHaveText('Element 3 of the buffer is v[1, 0] and x[0, 3].');
      await expect.poll(() => notebook.rings(notebook.plot('v'), [3, 2])).toEqual(['1,0']);
    });

    inSharedPage(
      'a hidden score leads back to its length, in another cell, with a dashed ring',
      async ({ notebook }) => {
        await notebook.open(
          'lengths = np.array([3, 1])\n# %%\nkeep = np.arange(3) < lengths[:, None]\ns = np.where(keep, 1.0, -np.inf)',
        );
        await pointAt(notebook, notebook.plot('s'), [1, 2], [2, 3]);
        await expect(notebook.answer(2)).toContainText(
          's[1, 2] = -inf, because keep[1, 2] is False and lengths[1] is 1.',
        );
        await expect.poll(() => notebook.rings(notebook.plot('keep'), [2, 3])).toEqual(['1,2?']);
        await expect.poll(() => notebook.rings(notebook.plot('lengths', notebook.cell(1)), [1, 2])).toEqual(['0,1?']);
      },
    );

    inSharedPage('a mask says which True picked the cell', async ({ notebook }) => {
      await notebook.open(
        't = np.arange(8).reshape(2, 2, 2)\nm = np.array([[True, False], [True, True]])\npicked = t[m]',
      );
      await pointAt(notebook, notebook.plot('picked'), [1, 1], [3, 2]);
      await expect(notebook.answer()).toContainText('picked[1, 1] = 5 is t[1, 0, 1], because m[1, 0] is the 2nd True.');
    });

    inSharedPage('a gather draws an arrow to each reader and counts the repeats', async ({ notebook, page }) => {
      await notebook.open('x = np.array([5, 6, 7])\ng = x[[2, 0, 2]]');
      await pointAt(notebook, notebook.plot('x'), [0, 2], [1, 3]);
      await expect(notebook.answer()).toContainText('It goes into g[0] and g[2].This step uses it 2 times.');
      await expect(page.locator('.overlay .arrow')).toHaveCount(2);
    });

    inSharedPage('a scatter draws its arrows and counts the collisions', async ({ notebook, page }) => {
      await notebook.open('c = np.zeros(3, int)\nv = np.array([5, 6, 7])\nnp.add.at(c, [0, 0, 2], v)');
      await pointAt(notebook, notebook.plot('c').last(), [0, 0], [1, 3]);
      await expect(notebook.answer()).toContainText(
        /c\[0\] = 11 comes from the old c\[0\], v\[0\] and v\[1\].*2 writes collide here/,
      );
      await expect(page.locator('.overlay .arrow')).toHaveCount(2);
    });

    inSharedPage("a broadcast's ghost is the cell that it repeats", async ({ notebook }) => {
      await notebook.open('x = np.zeros((2, 3))\nb = np.array([1, 2, 3])\ny = x + b');
      await pointAt(notebook, notebook.plot('b'), [1, 2], [2, 3]);
      await expect(notebook.answer()).toContainText('b[2] = 3.It goes into y[0, 2] and y[1, 2].');
    });

    inSharedPage('the stride lab follows the dials, and never reads outside the buffer', async ({ notebook, page }) => {
      await notebook.open(VIEW);
      const opener = page.getByRole('button', { name: 'Open v in the stride lab' });
      const lab = page.getByRole('dialog');
      const offset = lab.getByRole('slider', { name: 'Offset' });
      if (way === 'pointer') {
        await notebook.figure('v (3, 2)').hover();
        await opener.click();
        const { x, y, width, height } = await offset.boundingBox();
        await offset.hover({ position: { x: (width * 5) / 23, y: height / 2 } });
        await page.mouse.down();
        await page.mouse.move(x + width, y + height / 2, { steps: 4 });
        await page.mouse.up();
      } else {
        await opener.press('Enter');
        await offset.press('End');
      }
      await expect(lab.getByRole('alert')).toContainText('12 elements past its end');
      await pointAt(notebook, notebook.plot('view', lab), [0, 1], [3, 2]);
      await expect(lab.getByRole('status')).toContainText('outside the buffer, so it is not read');
      await expect(lab.getByRole('button', { name: 'Add as a cell' })).toBeDisabled();

      await lab.getByLabel('Stride of axis 1, as a number').fill('-6');
      await expect(lab).toContainText('as_strided(x[3:, 5:], shape=(3, 2), strides=(-16, -48))');
      await lab.getByRole('button', { name: 'Add as a cell' }).press('Enter');
      await expect(
        notebook.figure('view (3, 2) int64, view, strides (-16, -48) bytes, 13 to 23', notebook.cell(2)),
      ).toBeVisible();
    });

    inSharedPage('a pinned cell survives an edit while it exists', async ({ notebook, page }) => {
      await notebook.open(VIEW);
      await pointAt(notebook, notebook.plot('v'), [2, 1], [3, 2]);
      if (way === 'pointer') await page.mouse.click(...(await notebook.place(notebook.plot('v'), [2, 1], [3, 2])));
      else await page.keyboard.press('Enter');
      await notebook.replace(VIEW.replace('::-2', '::2'));
      await expect(notebook.answer()).toContainText('v[2, 1] = 16 is x[2, 4]');
      await notebook.replace(VIEW.replace('::-2', ':2'));
      await expect(notebook.figure('v (2, 2)')).toBeVisible();
      await expect(notebook.answer()).toHaveText('');
    });
  });
}

inSharedPage('variables are listed by the buffer that they share', async ({ notebook, page }) => {
  await notebook.open(`${VIEW}\nc = v.copy()`);
  await page.getByRole('button', { name: 'Variables' }).press('Enter');
  await expect(page.getByRole('region', { name: 'Buffer of x' }).getByRole('term')).toHaveText(['x', 'v']);
  await expect(page.getByRole('region', { name: 'Buffer of c' })).toContainText('48 bytes');
});
