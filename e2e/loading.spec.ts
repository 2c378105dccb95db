import { loadCold, SCRIPT_BUDGET } from '../bench/page/first-picture.js';
import { host } from '../bench/page/host.js';
import { expect, SITE, test } from './fixtures';

test('the first picture needs no more script than its budget', async ({ page }) => {
  const site = await host([SITE]);
  const { bytes, scripts } = await loadCold(page, site).finally(site.close);
  const listing = scripts.map((script) => `${script.path} ${script.bytes}`).join('\n');
  expect(listing).toContain('worker');
  expect(bytes, listing).toBeLessThanOrEqual(SCRIPT_BUDGET);
});
