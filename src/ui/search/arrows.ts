// The arrow keys among links that are laid out as a grid or a list.
import type { KeyboardEvent } from 'react';

/** In the nearest row below, or for a negative sign above, the link that is least to the side. */
function verticalNeighbour(links: readonly HTMLElement[], from: HTMLElement, sign: number): HTMLElement | undefined {
  const start = from.getBoundingClientRect();
  const beyond = links.flatMap((link) => {
    const { top, left } = link.getBoundingClientRect();
    const down = sign * (top - start.top);
    return down > 1 ? { link, down, across: Math.abs(left - start.left) } : [];
  });
  return beyond.sort((first, second) => first.down - second.down || first.across - second.across)[0]?.link;
}

/** For the keys of an element that holds the links. Up from the first row goes to `above`. */
export function moveAmong(event: KeyboardEvent<HTMLElement>, selector: string, above?: HTMLElement | null): void {
  if (event.defaultPrevented || event.altKey || event.metaKey) return;
  const links = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)];
  const from = event.target as HTMLElement;
  const place = links.indexOf(from);
  const moves: Partial<Record<string, () => HTMLElement | null | undefined>> = {
    ArrowDown: () => verticalNeighbour(links, from, 1),
    ArrowUp: () => verticalNeighbour(links, from, -1) ?? above,
    ArrowLeft: () => links[place - 1],
    ArrowRight: () => links[place + 1],
  };
  const move = moves[event.key];
  if (!move || place < 0) return;
  event.preventDefault();
  move()?.focus();
}
