// Masked attention scores of 25 million cells: opening them, and then zooming, panning and pointing.

import { median, printSection } from '../figures.js';
import { inNewBrowser, linkTo, notebookText, openNotebook, takeTimings, untilPainted } from './browsing.js';
import { host } from './host.js';

const MOVES = 30;
const FRAME_MILLISECONDS = 16;

async function repeat(page, act, milliseconds = FRAME_MILLISECONDS) {
  for (let move = 0; move < MOVES; move++) {
    await act(move);
    await page.waitForTimeout(milliseconds);
  }
}

async function explore(page, site) {
  const rows = [];
  const record = async (name, question, act) => {
    await act();
    await page.waitForTimeout(1000);
    const { longTasks, [question]: answers } = await takeTimings(page);
    rows.push({
      Action: name,
      'Tasks over 50 ms': longTasks.length,
      'Longest of them, ms': longTasks.length > 0 ? Math.max(...longTasks) : '',
      'Asked of the worker': `${answers.length} × ${question}`,
      'Median answer, ms': median(answers),
      'Slowest, ms': Math.max(...answers),
    });
  };
  const { keyboard, mouse } = page;
  await takeTimings(page);
  await record('Open', 'run', async () => {
    await page.goto(site.address + linkTo(notebookText('large')));
    await untilPainted(page);
  });
  const figure = page.getByRole('figure', { name: /^masked \(8, 12, 512, 512\) float32/ });
  const plot = figure.getByRole('application');
  await plot.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await plot.boundingBox();
  const along = (move) => [x + (0.2 + (0.5 * move) / MOVES) * width, y + (0.4 + (0.4 * move) / MOVES) * height];
  const hover = async () => {
    await repeat(page, (move) => mouse.move(...along(move)), 100);
    await page.getByRole('status').getByText('masked[').first().waitFor();
  };
  const zoom = async (wheel) => {
    await keyboard.down('Control');
    await repeat(page, () => mouse.wheel(0, wheel));
    await keyboard.up('Control');
  };
  await record('Point', 'probe', hover);
  await record('Zoom in', 'tile', () => zoom(-15));
  await record('Pan', 'tile', async () => {
    await mouse.down();
    await repeat(page, (move) => mouse.move(...along(MOVES - move)));
    await mouse.up();
  });
  await record('Point, zoomed in', 'probe', hover);
  await record('Zoom out', 'tile', () => zoom(15));
  return rows;
}

export async function measure(folder) {
  const site = await host([folder]);
  const rows = await inNewBrowser(async (page) => {
    await openNotebook(page, site, 'import torch\n');
    return explore(page, site);
  });
  site.close();
  printSection('An (8, 12, 512, 512) float32 tensor with a mask', rows);
}
