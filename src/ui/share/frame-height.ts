// A frame cannot grow with its content, so its code has to say how tall the notebook will be.

const BAR_PIXELS = 46;
const GAP_PIXELS = 8;
/** A frame is often narrower than this page's pictures, and something then wraps. */
const SLACK_PIXELS = 60;
/** The least leaves room for a menu, and beyond the most the frame scrolls. */
const [LEAST_PIXELS, MOST_PIXELS] = [320, 1200];

/** Code that stands beside its pictures here stands above them in a frame. */
function stackedHeight(cell: Element): number {
  const parts = cell.querySelectorAll('.code-cell > .code > div, .code-cell > .output');
  return Math.max(
    cell.clientHeight,
    [...parts].reduce((sum, { clientHeight }) => sum + clientHeight, 0),
  );
}

export function frameHeight(): number {
  const cells = [...document.querySelectorAll('.cell')];
  const height = cells.reduce((sum, cell) => sum + stackedHeight(cell) + GAP_PIXELS, BAR_PIXELS + SLACK_PIXELS);
  return Math.min(Math.max(Math.ceil(height / 10) * 10, LEAST_PIXELS), MOST_PIXELS);
}
