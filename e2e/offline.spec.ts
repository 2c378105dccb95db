import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect, SITE, startHost } from './fixtures';

/** Serves a copy of the site, which the test can replace with a later release, or take down. */
const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  host: async ({}, use, { outputDir: folder }) => {
    cpSync(SITE, folder, { recursive: true });
    const { address, stop } = await startHost(folder);
    await use({ address, stop, update: () => publishAgain(folder) });
    stop();
    rmSync(folder, { recursive: true });
  },
  address: ({ host }, use) => use(host.address),
  serviceWorkers: 'allow',
});

/** Every script gets another name, and the old names are gone from the host. */
function publishAgain(folder) {
  const scripts = readdirSync(join(folder, 'assets')).filter((name) => name.endsWith('.js'));
  const names = new RegExp(scripts.join('|'), 'g');
  for (const name of scripts) renameSync(join(folder, 'assets', name), join(folder, 'assets', `next-${name}`));
  for (const path of ['index.html', 'service-worker.js', ...scripts.map((name) => `assets/next-${name}`)]) {
    const text = readFileSync(join(folder, path), 'utf8').replace(names, 'next-$&');
    writeFileSync(join(folder, path), text.replace('RELEASE = {"name":"', '$&next-'));
  }
}

const wholeReleases = (page) =>
  page.evaluate(async () => {
    const pages = (await caches.keys()).map((cacheName) => caches.match('./', { cacheName }));
    return (await Promise.all(pages)).filter(Boolean).length;
  });

test('an update breaks no open tab, and after one visit the site works offline', async ({
  notebook,
  page,
  context,
  host,
}) => {
  // It waits twice for the whole site to be fetched and kept.
  test.slow();
  await notebook.open('x = 1');
  await notebook.replace('kept = np.ones(3)');
  await expect.poll(() => wholeReleases(page), { timeout: 60_000 }).toBe(1);

  host.update();
  const later = await context.newPage();
  await later.goto(notebook.address);
  await expect(later.locator('script[src*="next-"]')).toHaveCount(1);
  await expect.poll(() => wholeReleases(page), { timeout: 60_000 }).toBe(2);
  await later.close();
  await notebook.replace('old = tf.range(4)');
  await expect(notebook.figure('old (4,) int32')).toBeVisible();

  host.stop();
  await page.reload();
  await expect(notebook.figure('old (4,) int32')).toBeVisible();
  await expect(page.locator('script[src*="next-"]')).toHaveCount(1);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await notebook.ready();
  await notebook.replace('never_used = torch.ones(2)');
  await expect(notebook.figure('never_used (2,) float32')).toBeVisible();
  await expect.poll(() => wholeReleases(page)).toBe(1);
});
