// These run on SwiftShader, and fail if the browser finds no adapter.
import { audit } from './audit';
import { expect, test } from './fixtures';

// They are slow and come last, so both workers take some.
test.describe.configure({ mode: 'parallel' });

const GATHER = 'x = np.arange(12).reshape(3, 4)\npicked = x[x % 5 == 0] * 2\nprint(picked)';

async function choose({ page }, name) {
  await page.getByRole('button', { name: /^Back end/ }).click();
  await page.getByRole('menu').getByText(name, { exact: true }).click();
}

const openOnGpu = ({ page, address }, code) => page.goto(`${address}?backend=webgpu#src=${encodeURIComponent(code)}`);

const expectPlace = ({ page }, place) =>
  expect(page.locator('.run-status')).toHaveText(new RegExp(`on ${place}$|waits for`), { timeout: 60_000 });

test.describe('with the service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('on a plain static host, choosing WebGPU reloads once and keeps the work', async ({ notebook, page }) => {
    await notebook.open('y = 1');
    await notebook.replace(GATHER);
    await expect(page.getByRole('log')).toHaveText('[ 0 10 20]');
    await expect(page.locator('.execution')).toHaveText(/^CPU .* ms$/);
    let loads = 0;
    page.on('load', () => loads++);
    await choose(notebook, 'WebGPU');
    await expect(page.locator('.execution')).toHaveText(/^WebGPU .* ms$/, { timeout: 60_000 });
    expect([loads, await page.evaluate(() => crossOriginIsolated)]).toEqual([1, true]);
    await expect(page.getByRole('log')).toHaveText('[ 0 10 20]');
    await expect(page.getByText('This runs on the CPU')).toBeHidden();

    await notebook.hover(notebook.plot('picked'), [0, 1], [1, 3]);
    await expect.poll(() => notebook.rings(notebook.plot('x'), [3, 4])).toEqual(['1,1']);
    await page.getByRole('button', { name: 'Back end: WebGPU' }).click();
    await expect(page.getByRole('menuitemradio', { checked: true })).toContainText('swiftshader (software)');
  });
});

test('in a frame it says once why it uses the CPU', async ({ notebook, page, address }) => {
  await page.route(`${address}host.html`, (route) =>
    route.fulfill({
      contentType: 'text/html',
      body: `<iframe width="1200" height="800" src="./?backend=webgpu#src=${encodeURIComponent(GATHER)}"></iframe>`,
    }),
  );
  await page.goto(`${notebook.address}host.html`);
  const frame = page.frameLocator('iframe');
  await expect(frame.getByRole('log')).toHaveText('[ 0 10 20]');
  await expect(frame.getByText('This runs on the CPU, because this page is not cross-origin isolated')).toHaveCount(1);
});

test.describe('with the headers', () => {
  test.use({ isolated: true });

  test('Auto never picks a software adapter', async ({ notebook, page }) => {
    await notebook.open('x = np.sort(np.arange(300_000)[::-1] % 1000)');
    await notebook.replace('y = np.arange(2_000_000) + 1');
    await page.keyboard.press('Control+Enter');
    await expect(notebook.figure('y')).toBeVisible();
    await expectPlace(notebook, 'the CPU');
    await expect(page.locator('.execution')).toHaveText(/^CPU/);
  });

  test('a step says why it ran on the CPU, and the check draws what differs', async ({ notebook, page }) => {
    await openOnGpu(
      notebook,
      'x = np.arange(40, dtype=np.float32).reshape(5, 8) / 7\ns = np.sin(x)\ne = np.exp(s.astype(float))',
    );
    await expect(page.getByText("This ran on the CPU, because WebGPU cannot compute exp to float64's")).toBeVisible({
      timeout: 60_000,
    });
    await choose(notebook, 'Check against CPU');
    const dialog = page.getByRole('dialog');
    await expect(dialog.getByRole('status', { name: 'Verdict' })).toContainText(
      '1 gave other values, only in last digits',
    );
    await expect(dialog.getByRole('button', { pressed: true })).toContainText('np.sin(x)');
    await expect(dialog).toContainText(/They differ most at \[\d, \d\], where WebGPU gives/);
    for (const name of ['WebGPU (5, 8) float32', 'CPU (5, 8) float32', 'differs (5, 8) bool'])
      await expect(notebook.figure(name, dialog)).toBeVisible();
    await audit(page, 'Check against CPU');
  });

  test('Stop works while the GPU is busy', async ({ notebook, page }) => {
    await openOnGpu(notebook, 'x = np.ones((300, 300), np.float32)\nprint(x[0, 0])\nwhile True:\n    x = x @ x / 300');
    await expect(page.getByRole('log')).toHaveText('1.0', { timeout: 60_000 });
    await page.getByRole('button', { name: 'Stop' }).click();
    await expect(page.getByRole('alert').filter({ hasText: 'Stopped' })).toBeVisible();
    await notebook.ready();
    await notebook.replace('print(np.arange(3) + 1)');
    await expect(page.getByRole('log')).toHaveText('[1 2 3]', { timeout: 60_000 });
    await expect(page.locator('.execution')).toHaveText(/^WebGPU/);
  });
});
