// A toolbar is one stop of Tab, and the arrows move along it. That takes about half of the stops out of a cell.
import { chordOf } from './chord';

const MOVES = {
  ArrowLeft: (position: number) => position - 1,
  ArrowRight: (position: number) => position + 1,
  Home: () => 0,
  End: () => -1,
};

export type ToolbarKey = keyof typeof MOVES;

function letTabPass(focused: HTMLElement, buttons: readonly HTMLElement[]): void {
  const others = buttons.filter((button) => button !== focused);
  for (const button of others) button.tabIndex = -1;
  const restore = (): void => {
    for (const button of others) button.removeAttribute('tabindex');
  };
  focused.addEventListener('blur', restore, { once: true });
}

export function moveInToolbar(event: KeyboardEvent): void {
  const focused = event.target;
  if (event.defaultPrevented || !(focused instanceof HTMLButtonElement)) return;
  const toolbar = focused.closest('[role="toolbar"]');
  // One that sets its own stops, as a row of chips does, also has its own keys.
  if (!toolbar || toolbar.querySelector('[tabindex]')) return;
  const buttons = [...toolbar.querySelectorAll<HTMLElement>('button:enabled')];
  if (event.key === 'Tab') letTabPass(focused, buttons);
  const chord = chordOf(event);
  if (!Object.hasOwn(MOVES, chord)) return;
  event.preventDefault();
  buttons.at(MOVES[chord as ToolbarKey](buttons.indexOf(focused)) % buttons.length)?.focus();
}
