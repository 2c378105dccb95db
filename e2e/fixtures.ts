import { test as base, expect, type Page } from '@playwright/test';
import { ISOLATION_HEADERS, serve } from '../src/cli/site-server';
import { Notebook } from './notebook';

export { expect };

export const SITE = process.env.SITE ?? 'dist/site';

/** Serves a site as a plain static host would: from a sub-path, and with no special headers unless they are given. */
export async function startHost(folder, { base = '/some/folder/', headers = {} } = {}) {
  const { server, address } = await serve(folder, { base, headers });
  return { address, stop: () => server.close().closeAllConnections() };
}

/** Lists each request that leaves the site's folder, each uncaught error and each broken policy. Any fails the test. */
function faultsIn(context, address) {
  const faults = [];
  context.on('request', (request) => {
    if (!request.url().startsWith(address) && !/^(data|blob):/.test(request.url())) faults.push(request.url());
  });
  context.on('weberror', (error) => faults.push(error.error().stack));
  context.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
  return faults;
}

export const test = base.extend({
  isolated: [false, { option: true }],
  permissions: ['clipboard-read', 'clipboard-write'],
  address: async ({ isolated }, use) => {
    const { address, stop } = await startHost(SITE, { headers: isolated ? ISOLATION_HEADERS : {} });
    await use(address);
    stop();
  },
  /** Opens the site in a profile that has never seen it. */
  stranger: async ({ browser, address }, use) => {
    const context = await browser.newContext();
    const faults = faultsIn(context, address);
    await use(new Notebook(await context.newPage(), address));
    await context.close();
    expect(faults).toEqual([]);
  },
  notebook: async ({ page, context, address }, use) => {
    const faults = faultsIn(context, address);
    await use(new Notebook(page, address));
    expect(faults).toEqual([]);
  },
  /** Gives the page of a file of tests. It is here because a worker would start anew for tests with other fixtures. */
  pageOfFile: [
    async ({ browser }, use) => {
      const { address, stop } = await startHost(SITE);
      let kept: { file: string; page: Page; address: string; faults: string[] } | undefined;
      await use(async (file) => {
        if (kept?.file === file) return kept;
        await kept?.page.close();
        const page = await browser.newPage();
        kept = { file, page, address, faults: faultsIn(page.context(), address) };
        return kept;
      });
      await kept?.page.close();
      stop();
    },
    { scope: 'worker' },
  ],
});

/** Leaves no notice and no code cell, so that the next test can find nothing of this one's. */
async function clear({ page, address }) {
  await page.keyboard.press('Escape');
  await page.mouse.move(0, 0);
  await page.goto(`${address}#src=${encodeURIComponent('# %% [markdown]\n# Cleared')}`);
  await expect(page.getByRole('region', { name: 'Cell 1', exact: true })).toContainText('Cleared');
  await page.locator('.notice [aria-label="Dismiss"]').evaluateAll((buttons) => {
    for (const button of buttons) button.click();
  });
  await expect(page.locator('.monaco-editor, .notice, [role="dialog"]')).toHaveCount(0);
}

/**
 * A test in the page that the last such test of its file used, since loading the site costs ten times as much as opening
 * a notebook in it. It starts with `notebook.open(code)`, and leaves the window, the storage and the network alone.
 */
export const inSharedPage = test.extend({
  shared: async ({ pageOfFile }, use, { file }) => {
    const shared = await pageOfFile(file);
    await use(shared);
    // After a failure the worker starts anew, and its page with it.
    if (test.info().status === 'passed') await clear(shared);
    expect(shared.faults.splice(0)).toEqual([]);
  },
  page: ({ shared }, use) => use(shared.page),
  notebook: ({ shared }, use) => use(new Notebook(shared.page, shared.address)),
});
