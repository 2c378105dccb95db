import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures';

const fixture = (name) => readFileSync(new URL(`../test/formats/fixtures/${name}`, import.meta.url));

async function drop(target, name, bytes) {
  const dataTransfer = await target.page().evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(content)], fileName));
      return transfer;
    },
    [name, [...bytes]],
  );
  await target.dispatchEvent('dragenter', { dataTransfer });
  await expect(target.page().getByText('Drop to attach')).toBeVisible();
  await target.dispatchEvent('drop', { dataTransfer });
}

test('files are attached, loaded, replaced, kept and removed', async ({ notebook, page }) => {
  await notebook.open("x = np.load('data/x.npy')");
  await expect(notebook.cell(1).getByRole('alert')).toContainText('This notebook has no files');
  const editor = notebook.cell(1).locator('.monaco-editor').first();
  const undo = (text) =>
    page.getByRole('status').filter({ hasText: text }).getByRole('button', { name: 'Undo' }).click();

  // The code already asks for this file, so no cell is written.
  await drop(editor, 'x.npy', fixture('matrix.npy'));
  await expect(notebook.figure('x (2, 3) int64')).toBeVisible();
  await expect(notebook.cell(2)).toHaveCount(0);

  await drop(editor, 'x.npy', fixture('fortran.npy'));
  await expect(notebook.figure('x (2, 3, 4) float32')).toBeVisible();
  await undo('Replaced x.npy');

  const name = "<b>it's.csv";
  await page.getByLabel('Files to attach').setInputFiles([
    { name, mimeType: 'text/csv', buffer: Buffer.from('Größe;Masse\n1,5;2\n3;4\n') },
    { name: 'x.npy', mimeType: 'application/octet-stream', buffer: fixture('weights.pt') },
  ]);
  await expect(page.getByRole('alert')).toContainText(/x.npy was not attached: .*pickle.*np.save/);
  await expect(notebook.figure('b_it_s (2, 2) float64')).toContainText('Masse');

  // Until the file is on the disk the page warns against leaving, which Playwright would wave through.
  await expect(page.getByText('· saved')).toBeVisible();
  await page.reload();
  await expect(notebook.figure('x (2, 3) int64')).toBeVisible();
  await page.getByRole('button', { name: 'Files: 2' }).click();
  await expect(page.getByRole('listitem').filter({ hasText: name })).toContainText('24 bytes');
  const { bytes } = await notebook.download(() => page.getByRole('button', { name: 'Download x.npy' }).click());
  expect(bytes).toEqual(fixture('matrix.npy'));

  await page.getByRole('button', { name: 'Remove x.npy' }).click();
  await expect(notebook.cell(1).getByRole('alert')).toContainText(`This notebook has '${name}'`);
  await undo('Removed x.npy');
  await expect(notebook.cell(1).getByRole('alert')).toHaveCount(0);
});
