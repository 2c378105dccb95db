import { expect, inSharedPage } from './fixtures';

const JAVA = `import org.nd4j.linalg.factory.Nd4j;

public class Demo {
    public static void main(String[] args) {
        INDArray x = Nd4j.create(new float[]{2, 3});
        INDArray at = Nd4j.exec(new Where(x.gt(2)))[0];
        System.out.println(7 / 2 + " " + Arrays.toString(x.shape()) + " " + x.isView());
    }
}`;

inSharedPage('pasted Java runs with its meaning and is drawn, and Undo gives it back', async ({ notebook, page }) => {
  await notebook.open('');
  await notebook.replace(JAVA);
  await expect(page.getByText('turned Java into Python')).toBeVisible();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => notebook.code()).toContain('public class Demo {');
  await notebook.replace(JAVA);
  await expect(page.getByRole('log')).toHaveText('3 [2] false');
  await expect(notebook.figure('at (1, 1)')).toBeVisible();
});

inSharedPage('a statement that cannot be turned is announced, and the run stops there', async ({ notebook, page }) => {
  await notebook.open('');
  await notebook.replace('int n = 1;\nRandom r = new Random(n);');
  await expect(page.getByText('could not turn a statement (the class Random)')).toBeVisible();
  await expect(page.getByRole('alert')).toContainText('Java with the class Random is not supported');
});

inSharedPage('applyMask steps through its parts, and Where joins a row to its cell', async ({ notebook, page }) => {
  await notebook.open(`from nd4j import *
m = Nd4j.create([[True, False], [True, True]])
kept = Masking.applyMask(Nd4j.ones(2, 2, 3), m, 0)
# %%
w = Nd4j.exec(Where(m))[0]`);
  await page.getByRole('button', { name: /^Open Masking.applyMask/ }).click();
  const parts = notebook.cell(1).locator('.chips').nth(1).locator('.chip');
  await expect(parts).toHaveText(['reshape', 'flatten mask', 'where', 'squeeze', 'gather']);
  await notebook.hover(notebook.plot('w'), [1, 0], [3, 2]);
  await expect(notebook.answer(2)).toContainText('comes from m[1, 0]');
});
