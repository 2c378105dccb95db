// How typing, opening and memory change with the number of cells.

import { median, percentile, printSection } from '../figures.js';
import { inNewBrowser, openNotebook, takeTimings } from './browsing.js';
import { host } from './host.js';
import { typeInto } from './typing.js';

/** Only an isolated page may measure its memory. */
const ISOLATED = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

function notebookOf(count) {
  const cell = (_, number) =>
    `# %%\nx = np.arange(24).reshape(4, 6) + ${number}\nkept${number} = np.where(x % 3 == 0, x, -1)[::2].T`;
  return Array.from({ length: count }, cell).join('\n');
}

async function measureTyping(folder) {
  const site = await host([folder]);
  const rows = [];
  let alone;
  for (const count of [1, 5, 50]) {
    const { keys, edits, longTasks } = await inNewBrowser(async (page) => {
      await openNotebook(page, site, notebookOf(count));
      return typeInto(page, Math.floor(count / 2), 'w = x[1:, ::2].T * 2');
    });
    alone ??= percentile(keys, 0.95);
    rows.push({
      Cells: count,
      'Key to paint: median, ms': median(keys),
      '95th percentile, ms': percentile(keys, 0.95),
      "Times one cell's": percentile(keys, 0.95) / alone,
      '`edit-to-paint`: 95th percentile, ms': percentile(edits, 0.95),
      'Tasks over 50 ms': longTasks.length,
    });
  }
  site.close();
  printSection('Typing in the middle cell', rows);
}

async function measureGrowth(folder) {
  const site = await host([folder], { headers: ISOLATED });
  const rows = [];
  let last;
  for (const count of [5, 50, 500]) {
    const { time, bytes } = await inNewBrowser(async (page) => {
      await openNotebook(page, site, notebookOf(count));
      await page.getByRole('figure', { name: `kept${count - 1} (` }).waitFor();
      const { edits } = await takeTimings(page);
      return {
        time: edits[0],
        bytes: await page.evaluate(async () => (await performance.measureUserAgentSpecificMemory()).bytes),
      };
    });
    rows.push({
      Cells: count,
      'Run and draw them all, ms': time,
      'Growth in time': last ? time / last.time : '',
      'Page and workers, MB': bytes / 1e6,
      'Growth in memory': last ? bytes / last.bytes : '',
    });
    last = { time, bytes };
  }
  site.close();
  printSection('Ten times the cells', rows);
}

export async function measure(folder) {
  await measureTyping(folder);
  await measureGrowth(folder);
}
