// Drag the shape, the strides and the offset of a view, and watch what it reads.
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { Layout } from '../../engine/layout/layout';
import { type Cell, newCell } from '../../notebook/document';
import type { Picture } from '../../pictures/picture';
import type { LabView } from '../../pictures/scene';
import { Dialog, dialogRoom } from '../chrome/Dialog';
import { Figure } from '../pictures/Figure';
import { MemoryFigure } from '../pictures/MemoryFigure';
import { addBeside } from '../state/editing';
import { latestOnly, worker } from '../state/worker';
import { Dials } from './Dials';
import { Explanation } from './Explanation';
import './stride-lab.css';

const OWNER = 'stride lab';

export function StrideLab({
  cell,
  origin,
  onClose,
}: {
  readonly cell: Cell;
  readonly origin: Picture;
  onClose(): void;
}): ReactNode {
  const [layout, setLayout] = useState(origin.layout);
  const [view, setView] = useState<LabView | 'gone'>();
  const room = dialogRoom();
  const request = useMemo(
    () =>
      latestOnly<Layout>(async (wanted) =>
        setView((await worker().ask((service) => service.lab(origin.id, wanted, room))) ?? 'gone'),
      ),
    [origin.id, room],
  );
  useEffect(() => request(layout), [request, layout]);

  return (
    <Dialog
      title="Stride lab"
      description={
        <>
          Another way to read the memory of <code>{origin.label}</code>. Nothing here changes the notebook.
        </>
      }
      closeLabel="Close the stride lab"
      className="lab"
      onClose={onClose}
    >
      {view === 'gone' && (
        <p role="alert">That picture is from an earlier run. Run the notebook, and open the lab again.</p>
      )}
      {typeof view === 'object' && (
        <>
          <Dials layout={layout} start={origin.layout} count={view.memory.picture.grid[0]} onChange={setLayout} />
          <div className="lab-line">
            <code>{view.line}</code>
            <button type="button" className="button" onClick={() => setLayout(origin.layout)}>
              Reset
            </button>
            <button
              type="button"
              className="button primary"
              disabled={view.problem !== undefined}
              onClick={() => {
                onClose();
                addBeside(cell.id, 'below', newCell('code', `view = ${view.line}`));
              }}
            >
              Add as a cell
            </button>
          </div>
          {view.problem && (
            <p className="error" role="alert">
              {view.problem}
            </p>
          )}
          <div className="pictures">
            <Figure owner={OWNER} picture={view.picture} room={room} />
            <Explanation owner={OWNER} />
          </div>
          <MemoryFigure owner={OWNER} memory={view.memory} room={room} />
        </>
      )}
    </Dialog>
  );
}
