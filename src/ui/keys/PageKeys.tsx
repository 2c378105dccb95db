// What the keyboard does all over the page: a way past the toolbar, `?`, the arrows in toolbars, and a focus that is never lost.
import { type MouseEvent, type ReactNode, useEffect } from 'react';
import { clearToolbar } from '../chrome/clear-toolbar';
import { deferred } from '../chrome/deferred';
import { keepFocus } from './keep-focus';
import { openSheet, useSheet } from './sheet-state';
import { moveInToolbar } from './toolbars';

const ShortcutSheet = deferred(async () => (await import('./ShortcutSheet')).ShortcutSheet);

const TAKES_TEXT = 'textarea, select, input:not([type="range"], [type="checkbox"], [type="radio"]), [role="menu"]';

function onKeyDown(event: KeyboardEvent): void {
  moveInToolbar(event);
  if (event.key === 'Tab') requestAnimationFrame(clearToolbar);
  if (event.key !== '?' || event.defaultPrevented || event.metaKey || !useSheet.getState().opensByKey) return;
  if ((event.target as Element).closest(TAKES_TEXT)) return;
  event.preventDefault();
  openSheet();
}

/** The address holds the notebook, so the link must not be followed. */
function skipToolbar(event: MouseEvent): void {
  event.preventDefault();
  document.querySelector<HTMLElement>('.cell')?.focus();
}

export function PageKeys(): ReactNode {
  const isOpen = useSheet((sheet) => sheet.isOpen);
  useEffect(keepFocus, []);
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return (
    <>
      {/* biome-ignore lint/a11y/useValidAnchor: those who look for it expect a link */}
      <a className="button skip-link" href="#notebook" onClick={skipToolbar}>
        Skip to the notebook
      </a>
      {isOpen && <ShortcutSheet onClose={() => useSheet.setState({ isOpen: false })} />}
    </>
  );
}
