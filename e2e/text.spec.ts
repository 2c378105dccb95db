import { expect, test } from './fixtures';

/** The elements that the markup below would make, if anything read it as markup. */
const PLANTED = '[data-planted], [onerror], img[src*="trap"], [href^="javascript" i]';

test('hostile markup stays text in the page, the list, the embed snippet and an exported SVG', async ({
  notebook,
  page,
  address,
}) => {
  // On the site's own host, where the policy would let an image through, but outside its folder.
  const trap = new URL('/trap', address).href;
  const markup = (mark) => `${mark}"></text><img data-planted src=${trap} onerror=ran=1>`;
  const expectInert = async () => {
    await expect(page.locator(PLANTED)).toHaveCount(0);
    expect(await page.evaluate(() => 'ran' in window)).toBe(false);
  };

  await notebook.open(`# %% [markdown]
# **Notes** ${markup('prose')} <script data-planted>ran=1</script> ![picture](${trap}) [link](javascript:ran=1)
# <link data-planted rel="stylesheet" href="${trap}"><p style="background: url(${trap})">styled</p>
# %%
import stridescope
print('${markup('printed')}')
v = np.eye(2)
stridescope.show(v, axes=['${markup('axis')}', 'key'], labels=['${markup('label')}', 'b'])
# %%
named = {'<b data-planted>': v}
named['<b data-planted>'].T
# %%
raise ValueError('${markup('raised')}')`);
  await expect(notebook.cell(1).locator('strong')).toHaveText('Notes');
  await expect(page.getByRole('log')).toHaveText(markup('printed'));
  await expect(notebook.figure('v (2, 2)', notebook.cell(2))).toContainText(markup('axis'));
  await expect(notebook.figure("named['<b data-planted>']", notebook.cell(3)).first()).toBeVisible();
  await expect(page.getByRole('alert')).toContainText(markup('raised'));
  await expectInert();

  await notebook.cell(2).getByRole('button', { name: 'Compare or export v', exact: true }).press('Enter');
  const { bytes: svg } = await notebook.download(() =>
    page.getByRole('menuitem', { name: 'Save as SVG' }).press('Enter'),
  );

  await notebook.replace('pass', 4);
  const fileName = '<img data-planted src=trap onerror=ran=1>';
  await page.getByLabel('Files to attach').setInputFiles([
    { name: `${fileName}.csv`, mimeType: 'text/csv', buffer: Buffer.from('<b data-planted>,b\n1,2\n3,4\n') },
    { name: `${fileName}.npy`, mimeType: 'text/plain', buffer: Buffer.from('\x93NUMPY', 'latin1') },
  ]);
  await expect(page.getByRole('alert').filter({ hasText: `${fileName}.npy was not attached` })).toBeVisible();
  // A slow machine has switched the notebook to running by hand.
  await notebook.focus(4);
  await page.keyboard.press('Control+Enter');
  await expect(notebook.figure('img_data_planted', notebook.cell(5))).toContainText('<b dat');
  await page.getByRole('button', { name: 'Files: 1' }).click();
  await expect(page.getByRole('listitem').filter({ hasText: `${fileName}.csv` })).toBeVisible();
  await expectInert();
  await page.keyboard.press('Escape');

  const title = markup('title');
  await page.getByRole('button', { name: 'Notebooks' }).click();
  await page.getByRole('menuitem', { name: /^All notebooks/ }).click();
  await page.getByRole('button', { name: /^Rename/ }).click();
  await page.getByLabel('Title', { exact: true }).fill(title);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText(title);
  await expectInert();
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Share' }).click();
  const snippet = await page.getByLabel('Iframe code', { exact: true }).inputValue();
  await expectInert();
  const pasted = await page.evaluate(
    (html) =>
      [...new DOMParser().parseFromString(html, 'text/html').querySelectorAll('body *')].map((element) => ({
        name: element.localName,
        title: element.getAttribute('title'),
        source: element.getAttribute('src'),
      })),
    // The page's own policy would object to the frame's border style.
    snippet.replace(/ style="[^"]*"/, ''),
  );
  expect(pasted).toEqual([{ name: 'iframe', title, source: expect.stringContaining(`${address}?embed#v1=`) }]);
  await page.goto(pasted[0].source);
  await expect(page.getByRole('banner')).toContainText(title);
  await expect(page.getByRole('log')).toHaveText(markup('printed'));
  await expectInert();

  // Opened as a document of its own, where a script would run.
  await page.route(`${address}v.svg`, (route) => route.fulfill({ contentType: 'image/svg+xml', body: svg }));
  await page.goto(`${address}v.svg`);
  await expect(page.locator('text').filter({ hasText: markup('axis') })).toHaveCount(1);
  await expect(page.locator('parsererror, script')).toHaveCount(0);
  await expectInert();
});
