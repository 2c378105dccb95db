export type Press = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

export const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);

/** How every table of keys spells a press, such as `Control+Shift+ArrowUp`. `Control` is also a Mac's Command. */
export function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: Press): string {
  return [(ctrlKey || metaKey) && 'Control', altKey && 'Alt', shiftKey && 'Shift', key].filter(Boolean).join('+');
}
