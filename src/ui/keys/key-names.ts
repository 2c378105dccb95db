const ARROWS = { ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→' };
const NAMES = { ...ARROWS, ' ': 'Space', Control: 'Ctrl', Escape: 'Esc', PageUp: 'PgUp', PageDown: 'PgDn' };
const MAC_NAMES = { ...NAMES, Control: 'Cmd', Alt: 'Option', Enter: 'Return' };

/** The presses of a chord, one after the other, each as the keys that are held: `d d` is two, and `Control+a` one. */
export function pressesOf(chord: string, isMac: boolean): string[][] {
  // With Command, the space bar is the system's.
  const names: Partial<Record<string, string>> = isMac && chord !== 'Control+ ' ? MAC_NAMES : NAMES;
  return chord
    .split(/(?<=\w) (?=\w)/)
    .map((press) => press.split(/\+(?=.)/).map((key) => names[key] ?? key[0].toUpperCase() + key.slice(1)));
}
