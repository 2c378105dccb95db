import { Plus } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { type Cell, newCell } from '../../notebook/document';
import { deferred } from '../chrome/deferred';
import { addCell } from '../state/editing';
import { reachedCells, shownCount } from '../state/predictions';
import { useStore } from '../state/store';
import { CellView } from './CellView';

const Unreached = deferred(async () => (await import('../learn/Unreached')).Unreached);

/** A cell of more lines is probably a pasted file, whose lines are long too. */
const LONG_CELL_LINES = 30;

const isLong = ({ kind, text }: Cell): boolean => kind === 'code' && text.split('\n').length > LONG_CELL_LINES;

export function NotebookView(): ReactNode {
  const cells = useStore((state) => state.notebook.cells);
  const count = useStore((state) => (state.opened > 0 ? shownCount(state) : 0));
  const isWaiting = useStore((state) => reachedCells(state) !== state.notebook.cells);
  const hasHeading = cells.some(({ kind, text }) => kind === 'markdown' && /^# /m.test(text));
  const ruler = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const measure = (): void => {
      const { clientWidth, clientHeight } = ruler.current ?? {};
      useStore.setState(({ room, height }) => ({ room: clientWidth || room, height: clientHeight || height }));
    };
    const observer = new ResizeObserver(measure);
    measure();
    if (ruler.current) observer.observe(ruler.current);
    return () => observer.disconnect();
  }, []);
  return (
    <main id="notebook" data-wide={cells.some(isLong) || undefined}>
      {!hasHeading && <h1 className="unseen">Stridescope notebook</h1>}
      {/* An empty cell of no height, which tells how much room pictures have. */}
      <div className="code-cell ruler" aria-hidden="true">
        <div />
        <div className="output">
          <div ref={ruler} />
        </div>
      </div>
      {cells.slice(0, count).map((cell, position) => (
        <CellView key={cell.id} cell={cell} number={position + 1} isLast={position === cells.length - 1} />
      ))}
      {isWaiting && <Unreached />}
      <div className="add-cell">
        {(['code', 'markdown'] as const).map((kind) => (
          <button
            key={kind}
            type="button"
            className="button quiet"
            aria-label={`Add a ${kind === 'code' ? 'code' : 'Markdown'} cell`}
            onClick={() => addCell(cells.length, newCell(kind))}
          >
            <Plus aria-hidden="true" /> {kind === 'code' ? 'Code' : 'Markdown'}
          </button>
        ))}
      </div>
    </main>
  );
}
