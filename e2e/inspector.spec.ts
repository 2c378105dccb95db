import { expect, inSharedPage } from './fixtures';

const attention = (diagonal) => `tokens = "the cat sat down".split()
real = torch.tensor([[1, 1, 1, 1], [0, 0, 1, 1]]).bool()
causal = torch.ones(4, 4).tril(${diagonal}).bool()
mask = causal & real[:, None]
x = torch.randn(2, 4, 3)
weights = (x @ x.mT).masked_fill(~mask, -1e9).softmax(-1)
y = weights @ x
`;

inSharedPage(
  'the mask inspector names the pattern, finds the empty rows, and leads to the call',
  async ({ notebook, page }) => {
    await notebook.open(`${attention(0)}mask`);
    await page.getByRole('button', { name: 'mask', exact: true }).click();
    const panel = page.getByRole('region', { name: 'Mask inspector' });
    const findings = panel.getByRole('list', { name: 'Findings' });
    await expect(findings).toContainText('Causal and left padding with lengths 4, 2.');
    await expect(findings).toContainText('Queries 0 and 1 have nothing left.');
    await expect(panel.locator('.row-counts text')).toHaveText(['kept', 'none', 'none', '1', '2']);
    await expect(panel.getByRole('figure', { name: 'real[:, None]: True: left padding with length 2' })).toBeVisible();

    await panel.getByRole('slider').press('Home');
    await expect(panel.locator('.row-counts text')).toHaveText(['kept', '1', '2', '3', '4']);
    await panel.getByRole('application', { name: 'Matrix of mask.' }).press('ArrowRight');
    await expect(panel).toContainText('Query 0 “the”, key 1 “cat” is False: hidden.');
    await panel.getByLabel('Labels').fill('le chat');
    await expect(panel.locator('.ticks').first()).toContainText('lechat23');

    await expect(panel.getByRole('list', { name: 'Where it is used' })).toContainText('True keeps, False hides');
    await panel.getByRole('button', { name: /masked_fill.*line 6/ }).click();
    await expect(page.locator('[aria-current="step"]')).toContainText('masked_fill');
    await expect(panel.getByLabel('Mask', { exact: true })).toHaveValue(/ mask$/);
  },
);

inSharedPage(
  'the dependency matrix shows a leak and its step, and the leak closes with the edit',
  async ({ notebook, page }) => {
    await notebook.open(attention(1));
    await page.getByRole('button', { name: 'dependencies' }).click();
    const panel = page.getByRole('region', { name: 'Dependency matrix' });
    const findings = panel.getByRole('list', { name: 'Findings' });
    await expect(findings).toContainText('Position 0 sees position 1, and 2 more positions see a later one.');
    await expect(panel).toContainText('Position 1 “cat” first gets through to position 0 “the” at weights @ x line 7');
    const matrix = panel.getByRole('application');
    const isRed = async () => {
      const [red, , blue] = await notebook.colourAt(matrix, 0.3, 0.05);
      return red > 2 * blue;
    };
    await expect.poll(isRed).toBe(true);
    await page.mouse.click(...(await notebook.place(matrix, [2, 3], [4, 4])));
    await expect(panel).toContainText('Position 3 “down” first gets through to position 2 “sat”');

    await notebook.replace(attention(0));
    // A slow machine has switched the notebook to running by hand.
    await page.keyboard.press('Control+Enter');
    await expect(findings).toContainText('No real position sees a later one.');
    await panel.getByLabel('Axis of the input').selectOption('0');
    await expect(findings).toHaveText('No example sees another.');
  },
);
