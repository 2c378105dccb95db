import { create } from 'zustand';
import { keepPreference, readPreference } from '../state/preferences';
import { MONOSPACE, PALETTES, type Palette, type ThemeName } from './tokens';

export const useTheme = create<{ name: ThemeName }>(() => ({ name: 'light' }));

export function usePalette(): Palette {
  return PALETTES[useTheme((theme) => theme.name)];
}

const opposite = ({ name }: { name: ThemeName }): ThemeName => (name === 'dark' ? 'light' : 'dark');

/** The one that `toggleTheme` would choose. */
export const useOtherTheme = (): ThemeName => useTheme(opposite);

export function applyTheme(name: ThemeName): void {
  const { style } = document.documentElement;
  for (const [token, colour] of Object.entries(PALETTES[name])) {
    style.setProperty(`--${token.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`, colour);
  }
  style.setProperty('--monospace', MONOSPACE);
  style.colorScheme = name;
  useTheme.setState({ name });
}

const system = (): MediaQueryList => matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): ThemeName => (system().matches ? 'dark' : 'light');

/** Choosing the system's theme goes back to following the system. */
export function toggleTheme(): void {
  const name = opposite(useTheme.getState());
  applyTheme(name);
  keepPreference('theme', name === systemTheme() ? undefined : name);
}

function chosenTheme(): ThemeName {
  const chosen = readPreference('theme');
  return chosen === 'light' || chosen === 'dark' ? chosen : systemTheme();
}

export function startTheme(): void {
  applyTheme(chosenTheme());
  system().addEventListener('change', () => applyTheme(chosenTheme()));
}
