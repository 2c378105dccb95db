// The small drawings of an error. Each is text in boxes, so it can be read aloud and copied.
import { Fragment, type ReactNode } from 'react';
import type { Bars, Box, Diagram, Strip, Table, Walk } from '../../pictures/diagnosis';
import './diagrams.css';

/** So many positions are drawn from each end of a long axis. */
const END = 3;
const SPOKEN: Partial<Record<Box['tone'], string>> = { clash: 'does not fit', missing: 'missing' };

function Boxed({ box: { text, tone } }: { readonly box: Box }): ReactNode {
  return (
    <span className="box" data-tone={tone}>
      {text}
      {SPOKEN[tone] && <span className="unseen"> ({SPOKEN[tone]})</span>}
    </span>
  );
}

function SizeTable({ table: { heading, rows } }: { readonly table: Table }): ReactNode {
  return (
    <table className="sizes">
      {heading && (
        <thead>
          <tr>
            <td>{heading.label}</td>
            {heading.columns.map((text, column) => (
              <th key={column} scope="col">
                {text}
              </th>
            ))}
          </tr>
        </thead>
      )}
      <tbody>
        {rows.map(({ label, boxes, note }, row) => (
          <tr key={row}>
            <th scope="row">{label}</th>
            {boxes.map((box, column) => (
              <td key={column}>{box && <Boxed box={box} />}</td>
            ))}
            {note && <td className="muted">{note}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The numbers from `first` on, with null for those in the middle that are left out. */
function abridged(first: number, count: number, kept: number): (number | null)[] {
  const run = (from: number, length: number): number[] => Array.from({ length }, (_, step) => from + step);
  return count <= 2 * kept + 1 ? run(first, count) : [...run(first, kept), null, ...run(first + count - kept, kept)];
}

function AxisStrip({ strip: { label, size, index, wraps } }: { readonly strip: Strip }): ReactNode {
  const first = index < 0 && wraps ? -size : 0;
  const between = index < 0 ? abridged(index + 1, first - index - 1, 1) : abridged(size, index - size, 1);
  const boxesOf = (positions: readonly (number | null)[], tone: Box['tone']): Box[] =>
    positions.map((position) => (position === null ? { text: '…', tone: 'words' } : { text: String(position), tone }));
  const beyond = [...boxesOf(between, 'implied'), ...boxesOf([index], 'clash')];
  const run = (boxes: readonly Box[]): ReactNode => boxes.map((box, place) => <Boxed key={place} box={box} />);
  return (
    <div className="strip">
      {index < 0 && <div>{run([...beyond.slice(-1), ...beyond.slice(0, -1)])}</div>}
      <div className="strip-axis">
        <div>{run(boxesOf(abridged(first, size, END), 'plain'))}</div>
        <small>{label}</small>
      </div>
      {index >= 0 && <div>{run(beyond)}</div>}
    </div>
  );
}

function AddressWalk({ walk: { label, stops } }: { readonly walk: Walk }): ReactNode {
  return (
    <div className="walk">
      <div>
        {stops.map(({ address, jump, isWrong }, turn) => (
          <Fragment key={turn}>
            {turn > 0 && jump === undefined && <span className="muted">…</span>}
            {jump !== undefined && (
              <span className="jump" data-wrong={isWrong || undefined}>
                <span>{jump < 0 ? `−${-jump}` : `+${jump}`}</span>
              </span>
            )}
            <Boxed box={{ text: String(address), tone: 'plain' }} />
          </Fragment>
        ))}
      </div>
      <small>{label}</small>
    </div>
  );
}

function AmountBars({ amounts: { bars, note } }: { readonly amounts: Bars }): ReactNode {
  const shared = Math.min(...bars.map(({ length }) => length));
  return (
    <div className="bars">
      {bars.map(({ label, length, text }, row) => (
        <Fragment key={row}>
          <b>{label}</b>
          <span className="bar">
            <i style={{ flexGrow: shared }} />
            <i className={length > shared ? 'surplus' : 'lacking'} style={{ flexGrow: 1 - shared }} />
          </span>
          <span>{text}</span>
        </Fragment>
      ))}
      <small>{note}</small>
    </div>
  );
}

export function Drawing({ diagram }: { readonly diagram: Diagram }): ReactNode {
  switch (diagram.kind) {
    case 'table':
      return <SizeTable table={diagram} />;
    case 'strip':
      return <AxisStrip strip={diagram} />;
    case 'walk':
      return <AddressWalk walk={diagram} />;
    case 'bars':
      return <AmountBars amounts={diagram} />;
  }
}
