// Tab indents, but not for someone who only came by it on the way through the page.

let isPassing = false;

function noteKey({ key, target }: KeyboardEvent): void {
  if (key === 'Shift') return;
  isPassing = key === 'Tab' && (isPassing || !(target as Element).closest('.monaco-editor'));
}

addEventListener('keydown', noteKey, { capture: true });
for (const type of ['pointerdown', 'input']) addEventListener(type, () => (isPassing = false), { capture: true });

export function letTabThrough(container: HTMLElement): void {
  container.querySelector('textarea')?.setAttribute('aria-description', 'Escape leaves the editor.');
  // Monaco then never hears of the key, and the browser moves the focus.
  container.firstElementChild?.addEventListener('keydown', (event) => isPassing && event.stopPropagation(), {
    capture: true,
  });
}
