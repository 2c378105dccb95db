// Whether the Learn window is open, and at which tab.
import { create } from 'zustand';

/** The reference reads the name in `#reference=NAME` for itself. */
export const tabNamedBy = (fragment: string): string | undefined =>
  fragment.startsWith('#reference=') ? 'reference' : /^#learn=(.*)$/.exec(fragment)?.[1];

/** The tab outlasts the window, so that someone who works through the puzzles comes back to them. */
export const useLearnWindow = create(() => ({ isOpen: false, tab: '' }));

export function openLearn(tab = useLearnWindow.getState().tab): void {
  useLearnWindow.setState({ isOpen: true, tab });
}

export function closeLearn(): void {
  useLearnWindow.setState({ isOpen: false });
}

/** Opens the window if the address asks for it, and otherwise closes it. */
export function followAddress(): void {
  const tab = tabNamedBy(location.hash);
  if (tab === undefined) closeLearn();
  else openLearn(tab);
}

/** For closing it with nothing chosen, after which the address must not claim the window. */
export function dismissLearn(): void {
  if (tabNamedBy(location.hash) !== undefined)
    history.replaceState(history.state, '', location.pathname + location.search);
  closeLearn();
}

/** With a key held, a link opens in another tab or window, and this page is to stay as it is. */
export const isPlainClick = (event: Pick<MouseEvent, 'ctrlKey' | 'metaKey' | 'shiftKey'>): boolean =>
  !(event.ctrlKey || event.metaKey || event.shiftKey);

/** For a link in the window that opens a notebook. */
export function closeOnPlainClick(event: Parameters<typeof isPlainClick>[0]): void {
  if (isPlainClick(event)) closeLearn();
}
