// A notebook on paper is a handout: its words, code and pictures, in the light theme.
import './print.css';
import { flushSync } from 'react-dom';
import { applyTheme, useTheme } from '../theme/theme';

export function preparePrinting(): void {
  addEventListener('beforeprint', () => {
    const { name } = useTheme.getState();
    // The pictures are canvases, which no style sheet can recolour.
    flushSync(() => applyTheme('light'));
    addEventListener('afterprint', () => applyTheme(name), { once: true });
  });
}
