/** A browser scrolls to what takes the focus only if none of it shows, so Tab can leave the rest under the toolbar. */
export function clearToolbar(): void {
  const focused = document.activeElement;
  // An editor looks after its own cursor.
  if (!focused?.closest('main') || focused.closest('.editor')) return;
  const edge = document.querySelector('.toolbar')?.getBoundingClientRect().bottom ?? 0;
  if (focused.getBoundingClientRect().top < edge) focused.scrollIntoView({ block: 'nearest' });
}
