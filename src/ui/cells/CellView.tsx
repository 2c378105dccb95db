import { ArrowDown, ArrowUp, Code, Copy, Pencil, Plus, Trash2, Type } from 'lucide-react';
import { type FocusEvent, type KeyboardEvent, memo, type ReactNode, useEffect, useRef } from 'react';
import type { Cell } from '../../notebook/document';
import { IconButton } from '../chrome/IconButton';
import { IS_MAC } from '../keys/chord';
import { addBeside, duplicate, move, remove, requestFocus, setKind } from '../state/editing';
import { refreshScenes } from '../state/scenes';
import { watchSight } from '../state/sight';
import { useStore } from '../state/store';
import { CodeCell } from './CodeCell';
import { runCommand } from './keys';
import { MarkdownCell } from './MarkdownCell';
import './sight.css';

const MOVE = IS_MAC ? 'Cmd+Shift' : 'Ctrl+Shift';

export interface CellViewProps {
  readonly cell: Cell;
  readonly number: number;
  readonly isLast: boolean;
}

function Actions({ cell: { id, kind }, number, isLast }: CellViewProps): ReactNode {
  const isCode = kind === 'code';
  return (
    <div className="cell-actions" role="toolbar" aria-label={`Actions for cell ${number}`}>
      {!isCode && <IconButton label="Edit (Enter)" icon={Pencil} onClick={() => requestFocus(id, 'edit')} />}
      <IconButton label="Add a cell below (B)" icon={Plus} onClick={() => addBeside(id, 'below')} />
      <IconButton label={`Move up (${MOVE}+Up)`} icon={ArrowUp} disabled={number === 1} onClick={() => move(id, -1)} />
      <IconButton label={`Move down (${MOVE}+Down)`} icon={ArrowDown} disabled={isLast} onClick={() => move(id, 1)} />
      <IconButton label="Duplicate" icon={Copy} onClick={() => duplicate(id)} />
      <IconButton
        label={isCode ? 'Change to Markdown (M)' : 'Change to code (Y)'}
        icon={isCode ? Type : Code}
        onClick={() => setKind(id, isCode ? 'markdown' : 'code')}
      />
      <IconButton label="Delete (D, D)" icon={Trash2} onClick={() => remove(id)} />
    </div>
  );
}

export const CellView = memo(function CellView(props: CellViewProps): ReactNode {
  const { cell, number } = props;
  const section = useRef<HTMLElement>(null);
  const request = useStore(({ focusRequest }) =>
    focusRequest?.cellId === cell.id && focusRequest.mode === 'command' ? focusRequest : undefined,
  );
  useEffect(() => {
    // Leaving the editor of a long cell must not lose the reader's place.
    if (request)
      section.current?.focus({ preventScroll: section.current.querySelector('.editor:focus-within') !== null });
  }, [request]);
  const isWritten = useStore(({ writtenCellId, results }) => writtenCellId === cell.id && results.has(cell.id));
  useEffect(() => {
    if (isWritten) section.current?.scrollIntoView({ block: 'start' });
  }, [isWritten]);
  useEffect(() => (section.current ? watchSight(cell.id, section.current, refreshScenes) : undefined), [cell.id]);
  const hasLeftEditor = useRef(false);
  const onFocus = ({ relatedTarget }: FocusEvent): void => {
    hasLeftEditor.current = section.current?.querySelector('.editor')?.contains(relatedTarget) === true;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget) return;
    // Someone who has just left the editor does not want to go back in.
    if (event.key === 'Tab' && !event.shiftKey && hasLeftEditor.current)
      section.current?.querySelector<HTMLElement>('.output')?.focus({ preventScroll: true });
    else if (runCommand(cell, event)) event.preventDefault();
  };
  return (
    <section
      ref={section}
      className={`cell ${cell.kind}-kind`}
      aria-label={`Cell ${number}`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a cell takes the focus as a whole for the command keys
      tabIndex={0}
      onFocus={onFocus}
      onKeyDown={onKeyDown}
    >
      {cell.kind === 'code' ? <CodeCell cell={cell} number={number} /> : <MarkdownCell cell={cell} number={number} />}
      <Actions {...props} />
    </section>
  );
});
