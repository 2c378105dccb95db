// What a code cell gave: its error, its pictures and its text.
import { Fragment, type ReactNode } from 'react';
import type { Cell } from '../../notebook/document';
import { countText } from '../../pictures/text';
import { STOPPED } from '../../runtime/limits';
import type { CellError, Place, Printed } from '../../runtime/notebook/messages';
import { deferred } from '../chrome/deferred';
import { Guard } from '../chrome/Guard';
import { Hints } from '../hints/Hints';
import { SceneView } from '../scene/SceneView';
import { requestFocus } from '../state/editing';
import { useOrigin } from '../state/origin';
import { runNow } from '../state/running';
import type { CellResult } from '../state/store';
import { useIsDue } from '../state/typing';
import { NearScene } from './NearScene';

const TryIt = deferred(async () => (await import('./TryIt')).TryIt);
const ErrorPicture = deferred(async () => (await import('../errors/ErrorPicture')).ErrorPicture);
const OriginNote = deferred(async () => (await import('../errors/OriginNote')).OriginNote);

function ErrorAlert({
  error: { type, message, places },
  cellId,
}: {
  readonly error: CellError;
  readonly cellId: string;
}): ReactNode {
  const where = ({ line, cellId: id, cellNumber }: Place): string =>
    `line ${line}${id === cellId ? '' : ` of cell ${cellNumber}`}`;
  const isStopped = type === STOPPED.type && message === STOPPED.message;
  const isDue = useIsDue(`${type}: ${message}`);
  return (
    <div className={isStopped ? 'error stopped' : 'error'} role={isDue ? 'alert' : undefined}>
      <p className="error-message">
        <b>{isStopped ? 'Stopped' : type}</b>
        {message && `: ${isStopped ? 'you ended the run here' : message.trim()}`}
      </p>
      {places.length > 0 && (
        <p className="error-places">
          {places.map((place, depth) => (
            <Fragment key={depth}>
              {depth === 0 ? 'On ' : ', called from '}
              <button type="button" onClick={() => requestFocus(place.cellId, 'edit', place.start)}>
                {where(place)}
              </button>
            </Fragment>
          ))}
        </p>
      )}
      {type === 'TimeoutError' && (
        <button type="button" className="button" onClick={() => runNow(Number.POSITIVE_INFINITY)}>
          Run again with no time limit
        </button>
      )}
    </div>
  );
}

/** A browser lays out one huge block of text slowly, and skips blocks that are out of sight. */
const CHUNK = /(?:[^\n]*\n){1,400}|[^\n]+$/g;

function Log({ printed: { text, omitted }, echo }: { readonly printed: Printed; readonly echo?: string }): ReactNode {
  if (!text && !omitted && echo === undefined) return null;
  return (
    // Every run prints it all again, which is too much to have read out.
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long log scrolls, and the keyboard has to reach it
    <pre className="log" role="log" aria-live="off" aria-label="Printed text" tabIndex={0}>
      {Array.from(text.matchAll(CHUNK), ({ 0: chunk, index }) => (
        <span key={index} className={index > 0 ? 'later' : undefined}>
          {chunk}
        </span>
      ))}
      {omitted > 0 && <em>… and {countText(omitted, 'more character')}, past the limit of 1 MB of printed text</em>}
      {echo !== undefined && <span>{echo}</span>}
    </pre>
  );
}

export interface OutputProps {
  readonly cell: Cell;
  readonly result: CellResult;
  /** What the cell has printed so far, while a slow run is in it. */
  readonly progress?: Printed;
}

export function Output({ cell, result: { output, isStale, hasOldScene, problem }, progress }: OutputProps): ReactNode {
  const error = problem?.error ?? (isStale ? undefined : output?.error);
  const origin = useOrigin((state) => (state.origin?.cellId === cell.id ? state.origin : undefined));
  return (
    <div className="output" tabIndex={-1} aria-busy={progress !== undefined}>
      {progress && <p className="running">Running…</p>}
      {error && !progress && <ErrorAlert error={error} cellId={cell.id} />}
      {problem && !progress && <ErrorPicture cellId={cell.id} inspection="syntax" />}
      {error && output?.error && !progress && (
        <ErrorPicture cellId={cell.id} inspection="error" isStale={problem !== undefined} />
      )}
      {isStale && !problem && !progress && <p className="remark">Not run, because a cell above it did not finish.</p>}
      {output && !isStale && !progress && <TryIt cellId={cell.id} output={output} />}
      {origin && <OriginNote origin={origin} />}
      {output?.scene && (
        <div data-stale={isStale || hasOldScene || progress !== undefined || undefined}>
          <Guard resetOn={output.scene} what="These pictures">
            <NearScene cellId={cell.id} scene={output.scene}>
              <SceneView cell={cell} scene={output.scene} />
            </NearScene>
          </Guard>
        </div>
      )}
      <div data-stale={(isStale && !progress) || undefined}>
        {progress ? <Log printed={progress} /> : output && <Log printed={output.printed} echo={output.echo} />}
        {output?.remarks.map((remark) => (
          <p key={remark} className="remark">
            {remark}
          </p>
        ))}
      </div>
      {output && <Hints cell={cell} />}
    </div>
  );
}
