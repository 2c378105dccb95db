// Real key presses in typical notebooks, and how soon their results show.

import { median, percentile, printSection } from '../figures.js';
import { goToCell, inNewBrowser, notebookText, openNotebook, takeTimings } from './browsing.js';
import { host } from './host.js';

/** Between key presses: 67 words a minute. */
const KEY_MILLISECONDS = 180;
const DIGIT_EDITS = 30;

/** Each line is typed at the end of the code cell at that position, and ends in a digit. */
const EXAMPLES = [
  { name: 'The welcome notebook', position: 0, line: 'w = x[1:, ::2].T * 2' },
  { name: 'NumPy indexing', text: notebookText('indexing'), position: 1, line: 'top = picked.max(axis=1) + 1' },
  { name: 'PyTorch attention', text: notebookText('attention'), position: 1, line: 'head = weights[0, 1] * 2' },
  { name: 'TensorFlow masks', text: notebookText('masks'), position: 0, line: 'first = tokens[:, :3] + 1' },
];

/** Types a line, which passes through code that fails, and then keeps changing its last digit, which redraws it. */
export async function typeInto(page, position, line) {
  await goToCell(page, position);
  await takeTimings(page);
  const digits = Array.from({ length: DIGIT_EDITS }, (_, turn) => (turn % 2 ? 'Backspace' : String(turn % 9)));
  for (const key of ['Enter', ...line, ...digits]) {
    await page.keyboard.press(key);
    await page.waitForTimeout(KEY_MILLISECONDS);
  }
  // Work that was put off until the typing ends counts too.
  await page.waitForTimeout(2000);
  await page.getByRole('figure', { name: new RegExp(`^${line.split(' ')[0]} `) }).waitFor();
  return takeTimings(page);
}

export async function measure(folder) {
  const site = await host([folder]);
  const rows = [];
  for (const { name, text, position, line } of EXAMPLES) {
    const { edits, editsLessPause, longTasks } = await inNewBrowser(async (page) => {
      await openNotebook(page, site, text);
      return typeInto(page, position, line);
    });
    rows.push({
      Notebook: name,
      Edits: edits.length,
      'Median, ms': median(edits),
      '95th percentile, ms': percentile(edits, 0.95),
      'The same less the pause, ms': percentile(editsLessPause, 0.95),
      'Tasks over 50 ms': longTasks.length,
    });
  }
  site.close();
  printSection('`edit-to-paint`', rows);
}
