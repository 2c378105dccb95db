import './notebooks.css';
import { Content, Item, Label, Portal, Root, Separator, Trigger } from '@radix-ui/react-dropdown-menu';
import { ChevronDown } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { titleOf } from '../../notebook/document';
import { openSheet } from '../keys/sheet-state';
import { savedNotebooks } from '../state/autosave';
import { requestFocus } from '../state/editing';
import { switchTo } from '../state/opening';
import { type State, useStore } from '../state/store';
import { toggleTheme, useOtherTheme } from '../theme/theme';
import { downloadAs, pickAndOpen } from './actions';
import { NotebookList } from './NotebookList';
import { whenText } from './when';

const SAVING: Record<State['saving'], string> = {
  untouched: '',
  saving: 'saving…',
  saved: 'saved',
  failed: 'not saved',
};
const MOST_RECENT = 5;

function SavedItems({ onList }: { onList(): void }): ReactNode {
  const entries = savedNotebooks();
  return (
    entries.length > 0 && (
      <>
        <Separator className="separator" />
        <Label className="muted">Saved in this browser</Label>
        {entries.slice(0, MOST_RECENT).map(({ id, title, savedAt }) => (
          <Item key={id} onSelect={() => switchTo({ id })}>
            <span>{title}</span> <small>{whenText(savedAt)}</small>
          </Item>
        ))}
        <Separator className="separator" />
        <Item onSelect={onList}>
          <span>All notebooks…</span> <small>rename, duplicate, delete</small>
        </Item>
      </>
    )
  );
}

export function NotebookMenu(): ReactNode {
  const title = useStore(({ notebook, opened }) => (opened > 0 ? titleOf(notebook) : ''));
  const saving = useStore((state) => SAVING[state.saving]);
  const otherTheme = useOtherTheme();
  const [isListing, setListing] = useState(false);
  const isStartingAfresh = useRef(false);
  // The menu would give the focus back to its button, and a new notebook is for typing in.
  const passFocusOn = (event: Event): void => {
    if (!isStartingAfresh.current) return;
    isStartingAfresh.current = false;
    event.preventDefault();
    const [{ id, text }] = useStore.getState().notebook.cells;
    requestFocus(id, 'edit', text.length);
  };
  const startAfresh = (): void => {
    isStartingAfresh.current = true;
    void switchTo('blank');
  };
  return (
    <Root modal={false}>
      <title>{title ? `${title} · Stridescope` : 'Stridescope'}</title>
      <Trigger
        className="button quiet notebook-title"
        aria-label="Notebooks"
        aria-description={[title, saving].filter(Boolean).join(', ')}
      >
        <span>{title}</span>
        {saving && <span className="muted">· {saving}</span>}
        <ChevronDown aria-hidden="true" />
      </Trigger>
      <Portal>
        <Content
          className="popover menu notebook-menu"
          align="start"
          sideOffset={6}
          collisionPadding={8}
          onCloseAutoFocus={passFocusOn}
        >
          <Item onSelect={startAfresh}>New notebook</Item>
          <Item onSelect={() => switchTo('welcome')}>The welcome notebook</Item>
          <Item onSelect={pickAndOpen}>Open a .py or .ipynb…</Item>
          <Separator className="separator" />
          <Item onSelect={() => downloadAs('py')}>Download as .py</Item>
          <Item onSelect={() => downloadAs('ipynb')}>Download as .ipynb</Item>
          <SavedItems onList={() => setListing(true)} />
          <Separator className="separator" />
          <Item onSelect={toggleTheme}>Use the {otherTheme} theme</Item>
          <Item onSelect={openSheet}>
            <span>Keyboard shortcuts</span> <small aria-hidden="true">?</small>
          </Item>
        </Content>
      </Portal>
      {isListing && <NotebookList onClose={() => setListing(false)} />}
    </Root>
  );
}
