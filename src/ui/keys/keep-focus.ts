// When the control that has the focus is removed or disabled, the focus goes back to where it last was.

/** Enough to get back out of a dialog that has been walked through. */
const MOST_REMEMBERED = 100;

const isUsable = (element: Element): boolean => element.isConnected && !element.matches(':disabled');

/** Returns a function that ends it. */
export function keepFocus(): () => void {
  let visited: HTMLElement[] = [];

  const check = (): void => {
    const { activeElement, body } = document;
    if (activeElement && activeElement !== body && isUsable(activeElement)) return;
    changes.disconnect();
    // A click on the bare page lets go of the focus on purpose.
    if (visited.length === 0 || isUsable(visited[0])) return;
    const heir = visited.find(isUsable);
    heir?.focus({ preventScroll: true });
    if (heir?.matches('button:focus-visible')) heir.scrollIntoView({ block: 'nearest' });
  };
  // Later, so that a part of the page that knows a better place has had its turn.
  const checkSoon = (): void => void setTimeout(check, 50);
  const changes = new MutationObserver(() => isUsable(visited[0]) || checkSoon());

  const remember = ({ target }: FocusEvent): void => {
    if (!(target instanceof HTMLElement)) return;
    visited = [target, ...visited.filter((each) => each !== target && each.isConnected)].slice(0, MOST_REMEMBERED);
    // An editor does not go while it is typed in, and every key would pay for the watching.
    if (target.closest('.editor')) changes.disconnect();
    else changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] });
  };

  document.addEventListener('focusin', remember);
  document.addEventListener('focusout', checkSoon);
  return () => {
    document.removeEventListener('focusin', remember);
    document.removeEventListener('focusout', checkSoon);
    changes.disconnect();
  };
}
