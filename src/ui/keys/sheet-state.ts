import { create } from 'zustand';
import { keepPreference, readPreference } from '../state/preferences';

const SWITCHED_OFF = 'no-question-key';

export const useSheet = create(() => ({ isOpen: false, opensByKey: readPreference(SWITCHED_OFF) === undefined }));

export const openSheet = (): void => useSheet.setState({ isOpen: true });

/** Dictation types characters wherever the focus is, so a key that works everywhere needs a switch. */
export function setOpensByKey(opensByKey: boolean): void {
  useSheet.setState({ opensByKey });
  keepPreference(SWITCHED_OFF, opensByKey ? undefined : 'true');
}
