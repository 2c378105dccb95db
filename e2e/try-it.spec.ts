import { expect, inSharedPage } from './fixtures';

const FILE = `import torch

class Neighbours(torch.nn.Module):
    def __init__(self, max_len=4096):
        super().__init__()
        steps = torch.arange(max_len)
        far_mask = (steps[:, None] - steps).abs() > 1
        self.register_buffer("far", far_mask)

    def forward(self, x):
        B, T, C = x.shape
        return (x @ x.mT).masked_fill(self.far[:T, :T], -1e9)

if __name__ == "__main__":
    from lacking import train
    train(Neighbours)`;

inSharedPage('a pasted file shows its mask after two clicks', async ({ notebook, page }) => {
  await notebook.open(FILE);
  await page.getByRole('toolbar', { name: 'Try it' }).getByRole('button', { name: 'Neighbours' }).click();
  await expect(notebook.figure('out (2, 5, 5)', notebook.cell(2))).toBeVisible();
  await expect(notebook.cell(3).getByRole('alert')).toContainText('lacking.train');
  await expect(page.getByRole('toolbar', { name: 'Try it' })).toHaveCount(0);
  await page.getByRole('toolbar', { name: 'Masks inside' }).getByRole('button', { name: 'far_mask' }).click();
  await expect(notebook.figure('far_mask (9, 9) bool', notebook.cell(2))).toBeVisible();
});

inSharedPage('a fragment gets example values, and Undo takes them away', async ({ notebook, page }) => {
  await notebook.open('y = np.where(mask, x @ x.T, 0)');
  await page.getByRole('button', { name: 'with example mask, x' }).click();
  await expect(notebook.figure('y (5, 5)', notebook.cell(2))).toBeVisible();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(notebook.cell(1).getByRole('alert')).toContainText("name 'mask' is not defined");
});
