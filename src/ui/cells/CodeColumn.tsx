// Keeps a cell's code and its output in sight together, when the cell is taller than the screen.
import { type ReactNode, useEffect, useRef } from 'react';
import { afterPaint } from '../after-paint';

/** The style sheet does the sticking, and this tells it the heights. Each sticky box is a layer, so small cells have none. */
function measure(cell: HTMLElement, code: HTMLElement, output: HTMLElement): void {
  const screen = document.documentElement.clientHeight;
  const [own, other] = [code, output].map(({ clientHeight }) => clientHeight / screen);
  cell.toggleAttribute('data-tall', own > 0.5);
  cell.toggleAttribute('data-long', own > 1);
  cell.toggleAttribute('data-outgrown', own <= 0.5 && other > 0.8);
  output.style.bottom = `min(0px, 50vh - ${output.clientHeight}px)`;
}

export interface CodeColumnProps {
  /** The first line of the statement that is drawn. */
  readonly drawnLine: number | undefined;
  readonly children: ReactNode;
}

export function CodeColumn({ drawnLine, children }: CodeColumnProps): ReactNode {
  const content = useRef<HTMLDivElement>(null);
  const lastLine = useRef(drawnLine);
  // A chip can step to a line that is far away in a long cell. Its output stays put while the page scrolls there.
  useEffect(() => {
    const cell = content.current?.closest('[data-long]');
    const isStepping = lastLine.current && drawnLine && cell?.querySelector(':scope > .output:focus-within');
    lastLine.current = drawnLine;
    if (!isStepping) return;
    // The editor marks the line in a frame of its own.
    afterPaint(() => cell?.querySelector('.drawn-line')?.scrollIntoView({ block: 'nearest' }));
  }, [drawnLine]);
  useEffect(() => {
    const [code, cell] = [content.current, content.current?.closest<HTMLElement>('.code-cell')];
    const output = cell?.querySelector<HTMLElement>(':scope > .output');
    if (!code || !cell || !output) return;
    // In the next frame, because it may change the size that is being observed.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => measure(cell, code, output)));
    observer.observe(code);
    observer.observe(output);
    return () => observer.disconnect();
  }, []);
  return (
    <div className="code">
      <div ref={content}>{children}</div>
    </div>
  );
}
