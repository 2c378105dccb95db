import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';

/** A page with the site in it, and what the tests do there. */
export class Notebook {
  constructor(page, address) {
    this.page = page;
    this.address = address;
  }

  async open(code) {
    await this.page.goto(code === undefined ? this.address : `${this.address}#src=${encodeURIComponent(code)}`);
    await this.ready();
  }

  async ready() {
    await expect(this.page.locator('.monaco-editor').first()).toBeVisible({ timeout: 60_000 });
  }

  cell(number) {
    return this.page.getByRole('region', { name: `Cell ${number}`, exact: true });
  }

  /** By the start of its accessible name. */
  figure(name, within = this.page) {
    return within.getByRole('figure', { name: new RegExp(`^${name.replace(/[^\w\s]/g, '\\$&')}`) });
  }

  plot(label, within = this.page) {
    return within.getByRole('application', { name: `Cells of ${label}.` });
  }

  answer(number = 1) {
    return this.cell(number).getByRole('status');
  }

  /** Puts the cursor at the end of a cell. */
  async focus(number = 1) {
    await this.cell(number).locator('.monaco-editor .view-lines').click();
    await this.page.keyboard.press('Control+End');
  }

  async replace(text, number = 1) {
    await this.focus(number);
    await this.page.keyboard.press('Control+A');
    await this.paste(text);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The file that the page offers in answer to `act`. */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), act()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async paste(text) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press('Control+V');
  }

  /** The lines that a cell's editor shows, without their inlays. */
  code(number = 1) {
    return this.cell(number).evaluate((cell) =>
      [...cell.querySelectorAll('.view-line')]
        .sort((one, other) => one.offsetTop - other.offsetTop)
        .map((line) => [...line.querySelectorAll('span > span:not(.inlay)')].map((part) => part.textContent).join(''))
        .map((line) => line.replaceAll('\u00a0', ' ').trimEnd())
        .join('\n'),
    );
  }

  /** The middle of a cell of a plot that has so many rows and columns. */
  async place(plot, [row, column], [rows, columns]) {
    await plot.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await plot.boundingBox();
    return [x + ((column + 0.5) * width) / columns, y + ((row + 0.5) * height) / rows];
  }

  async hover(plot, cell, grid) {
    await this.page.mouse.move(...(await this.place(plot, cell, grid)));
  }

  /** The cells that have a ring, read from the pixels along their top edges: `row,column`, with `?` if it is dashed. */
  rings(plot, [rows, columns]) {
    return plot
      .locator('canvas')
      .last()
      .evaluate(
        (canvas, [down, across]) => {
          const padding = 3;
          const [width, height] = [(canvas.width - 2 * padding) / across, (canvas.height - 2 * padding) / down];
          const shareOfRing = (x, y, spanX, spanY) => {
            const { data } = canvas
              .getContext('2d')
              .getImageData(Math.floor(x), Math.floor(y), Math.ceil(spanX), Math.ceil(spanY));
            const pixels = Array.from({ length: data.length / 4 }, (_, index) =>
              data.subarray(4 * index, 4 * index + 4),
            );
            return (
              pixels.filter(([red, , blue, alpha]) => alpha > 200 && red > 200 && blue < 110).length / pixels.length
            );
          };
          const found = [];
          for (let row = 0; row < down; row++) {
            for (let column = 0; column < across; column++) {
              const [left, top] = [padding + column * width, padding + row * height];
              const edges = [top, top + height - 1].map((y) => shareOfRing(left + 6, y, width - 12, 1));
              const sides = [left, left + width - 1].map((x) => shareOfRing(x, top + 6, 1, height - 12));
              const least = Math.min(...edges, ...sides);
              if (least > 0.2) found.push(`${row},${column}${least < 0.95 ? '?' : ''}`);
            }
          }
          return found;
        },
        [rows, columns],
      );
  }

  /** The red, green and blue of a point of a plot, given as shares of its width and height. */
  colourAt(plot, across, down) {
    return plot
      .locator('canvas')
      .first()
      .evaluate(
        (canvas, [x, y]) => [
          ...canvas.getContext('2d').getImageData(3 + x * (canvas.width - 6), 3 + y * (canvas.height - 6), 1, 1).data,
        ],
        [across, down],
      );
  }
}
