import { useEffect, useRef } from 'react';
import type { Cell } from '../../engine/layout/layout';
import { useAnswer } from '../state/pointing';
import { useStore } from '../state/store';

/** When a new pin lights only cells that a picture's sliders hide, the sliders go to them once, and are then free to move. */
export function usePinnedSlice(pictureId: string, goTo: (positions: Cell) => void): void {
  const followed = useRef<unknown>(undefined);
  useEffect(
    () =>
      useAnswer.subscribe(({ isPinned, elsewhere }) => {
        const { pin } = useStore.getState().notebook;
        if (!isPinned || followed.current === pin) return;
        followed.current = pin;
        const first = elsewhere?.get(pictureId)?.first;
        if (first) goTo(first);
      }),
    [pictureId, goTo],
  );
}
