// A loop that makes a 4 MB temporary at each pass: its time, and the most memory that the page's process held.
import { execFileSync } from 'node:child_process';
import { printSection } from '../figures.js';
import { inNewBrowser, linkTo, openNotebook, takeTimings, untilPainted } from './browsing.js';
import { host } from './host.js';

const SAMPLE_MILLISECONDS = 200;

const loopOf = (passes) => `x = np.ones((1024, 1024), np.float32)\nfor i in range(${passes}):\n    y = x + i`;

/** The resident megabytes of the largest of the browser's renderers, in which the workers run too. */
async function rendererMemory(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  return () => {
    const kibibytes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' }).match(/\d+/g);
    return (Math.max(...kibibytes) * 1024) / 1e6;
  };
}

async function runLoop(page, site, passes) {
  await openNotebook(page, site, loopOf(1));
  await takeTimings(page);
  const sample = await rendererMemory(page.context().browser());
  const samples = [sample()];
  const timer = setInterval(() => samples.push(sample()), SAMPLE_MILLISECONDS);
  try {
    await page.goto(site.address + linkTo(loopOf(passes)));
    await untilPainted(page);
  } finally {
    clearInterval(timer);
  }
  const [error] = await page.getByRole('alert').allTextContents();
  return {
    Passes: String(passes),
    'Time, ms': error ?? (await takeTimings(page)).edits[0],
    'Memory before, MB': samples[0],
    'At its peak, MB': Math.max(...samples, sample()),
  };
}

export async function measure(folder) {
  const site = await host([folder]);
  const rows = [];
  for (const passes of [1000, 10_000]) rows.push(await inNewBrowser((page) => runLoop(page, site, passes)));
  site.close();
  printSection('A loop of 4 MB temporaries', rows);
}
