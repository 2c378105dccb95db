import { create } from 'zustand';

const STORAGE_KEY = 'stridescope:no-question-key';

function isSwitchedOff(): boolean {
  try {
    return localStorage.getItem(STORAGE_KEY) !== null;
  } catch {
    return false;
  }
}

export const useSheet = create(() => ({ isOpen: false, opensByKey: !isSwitchedOff() }));

export const openSheet = (): void => useSheet.setState({ isOpen: true });

/** Dictation types characters wherever the focus is, so a key that works everywhere needs a switch. */
export function setOpensByKey(opensByKey: boolean): void {
  useSheet.setState({ opensByKey });
  try {
    if (opensByKey) localStorage.removeItem(STORAGE_KEY);
    else localStorage.setItem(STORAGE_KEY, 'true');
  } catch {
    // Without storage the choice lasts until the page closes.
  }
}
