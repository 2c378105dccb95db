import { expect, inSharedPage, test } from './fixtures';

inSharedPage('every rank is drawn, with its shape, dtype and strides', async ({ notebook }) => {
  const shapes = ['()', '(3,)', '(2, 3, 4)', '(2, 2, 2, 2)', '(9, 2, 2, 3, 4)', '(2, 0, 3)'];
  await notebook.open(shapes.map((shape) => `a = np.ones(${shape}, np.int16)`).join('\n# %%\n'));
  await expect(notebook.figure('a () int16')).toContainText('int16');
  for (const shape of shapes.slice(1))
    await expect(notebook.figure(`a ${shape} int16`)).toContainText('int16 strides (');
  await expect(notebook.cell(5).getByRole('slider', { name: /axis 0/ })).toBeVisible();
  await expect(notebook.cell(6)).toContainText('No cells: axis 1 has length 0');
});

inSharedPage('an axis can be sent to a slider and named, and the name follows it', async ({ notebook, page }) => {
  await notebook.open('t = np.arange(24).reshape(2, 3, 4)\nu = t.transpose(2, 0, 1)');
  await notebook.figure('t (2, 3, 4)').hover();
  await page.getByRole('button', { name: 'Arrange and name the axes of t' }).click();
  await page.getByRole('group', { name: 'axis 0' }).getByRole('button', { name: 'Slider' }).click();
  await page.getByLabel('Name of axis 0').fill('batch');
  await page.keyboard.press('Escape');
  await expect(notebook.figure('u (4, 2, 3)')).toContainText('(4, batch=2, 3)');
  await notebook.figure('t (2, 3, 4)').getByRole('slider').fill('1');
  await notebook.hover(notebook.plot('t'), [2, 3], [3, 4]);
  await expect(notebook.answer()).toContainText('t[1, 2, 3] = 23');
});

inSharedPage(
  'the sliders of an axis start on a NaN, and move together even past a pinned cell',
  async ({ notebook }) => {
    await notebook.open('x = np.ones((5, 16, 16))\nx[3, 0, 0] = np.nan\ny = x.transpose(0, 2, 1)');
    const [ofX, ofY] = ['x', 'y'].map((label) => notebook.figure(`${label} (5, 16, 16)`).getByRole('slider'));
    await expect(ofY).toHaveValue('3');
    await ofY.fill('1');
    await expect(ofX).toHaveValue('1');
    await notebook.plot('y').click();
    await ofX.fill('4');
    await expect(ofY).toHaveValue('4');
  },
);

inSharedPage('one NaN among a million cells stays visible, and zooming in reaches it', async ({ notebook, page }) => {
  await notebook.open('x = np.ones((1000, 1000), np.float32)\nx[700, 204] = np.nan\nx');
  await expect(notebook.figure('x (1000, 1000) float32')).toContainText('1 NaN');
  const plot = notebook.plot('x');
  const isMagenta = ([red, green]) => red > green + 100;
  await expect.poll(async () => isMagenta(await notebook.colourAt(plot, 0.2045, 0.7005))).toBe(true);
  expect(isMagenta(await notebook.colourAt(plot, 0.5, 0.5))).toBe(false);

  await notebook.hover(plot, [700, 204], [1000, 1000]);
  await expect(notebook.answer()).toContainText('x[700, 204] = nan');
  await page.keyboard.down('Control');
  await expect(async () => {
    await page.mouse.wheel(0, -400);
    await expect(notebook.figure('x').locator('.ticks')).toContainText(/202203204.*697698699/, { timeout: 300 });
  }).toPass();
  await page.keyboard.up('Control');
  await page.getByRole('button', { name: 'Show all' }).click();
  await expect(notebook.figure('x').locator('.ticks')).toContainText('900');
});

inSharedPage('a mask lies over its data and says what True means', async ({ notebook }) => {
  await notebook.open(
    'x = np.arange(6.0).reshape(2, 3)\nm = np.array([True, False, True])\ny = x[:, m]\n# %%\nx[:, m] = 0',
  );
  await expect(notebook.figure('x (2, 3)', notebook.cell(1))).toContainText('m: True keeps');
  await expect(notebook.figure('m (3,) bool', notebook.cell(1))).toContainText('repeated to (2, 3)');
  await expect(notebook.figure('x (2, 3) float64, before')).toContainText('m: True overwrites');
});

inSharedPage('a write shows before, after and only the aliases that it changed', async ({ notebook, page }) => {
  await notebook.open('x = np.zeros(4)\nleft, right = x[:2], x[2:]\nx[0] = 7');
  await expect(page.getByRole('figure')).toHaveCount(3);
  await expect(notebook.figure('x (4,) float64, before')).toContainText('all 0');
  await expect(notebook.figure('x (4,) float64, after')).toContainText('0 to 7');
  await expect(notebook.figure('left (2,) float64, alias')).toBeVisible();
});

inSharedPage(
  'plt.imshow and show draw heatmaps, and other plotting is skipped with a note',
  async ({ notebook, page }) => {
    await notebook.open(
      'import matplotlib.pyplot as plt\nfrom stridescope import show\na = np.eye(2)\nplt.plot([1, 2])\nplt.imshow(a.T)\nshow(a, axes="query key", labels=["<b>", "cat"])',
    );
    await expect(notebook.figure('a.T (2, 2)')).toBeVisible();
    await expect(notebook.figure('a (2, 2)')).toContainText(/\(query=2, key=2\).*<b>cat<b>cat/);
    await expect(notebook.cell(1)).toContainText('plt.plot was skipped');
    await expect(page.getByRole('alert')).toHaveCount(0);
  },
);

test('the theme follows the system, and a choice outlasts a reload', async ({ notebook, page }) => {
  const brightnessOfZero = async () => (await notebook.colourAt(notebook.plot('z'), 0.1, 0.2))[0];
  await page.emulateMedia({ colorScheme: 'dark' });
  await notebook.open('z = np.zeros(2)');
  await expect.poll(brightnessOfZero).toBeLessThan(60);
  await page.getByRole('button', { name: 'Use the light theme' }).click();
  await page.reload();
  await expect.poll(brightnessOfZero).toBeGreaterThan(200);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true });

  test('code stands above its pictures, nothing overflows, and a tap explains a cell', async ({ notebook, page }) => {
    await notebook.open('x = np.arange(24).reshape(4, 6)\nv = x[::2, ::-2].T');
    const [editor, figure] = [
      await page.locator('.monaco-editor').boundingBox(),
      await notebook.figure('x (4, 6)').boundingBox(),
    ];
    expect(figure.y).toBeGreaterThan(editor.y + editor.height);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
    await page.touchscreen.tap(...(await notebook.place(notebook.plot('v'), [2, 1], [3, 2])));
    await expect(notebook.answer()).toContainText('v[2, 1] = 13 is x[2, 1]');
  });
});
