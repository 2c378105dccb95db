import { useMemo } from 'react';
import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { plainText } from '../../pictures/phrase';
import type { Answer } from '../../runtime/notebook/client';
import type { Fix } from '../../runtime/notebook/messages';
import type { Annotations } from '../editor/contract';

export type FoundHint = NonNullable<Answer<'hints'>['hints']>[number];

export interface ShownHint extends FoundHint {
  /** Whether it is an older run's, kept because the latest failed before it got this far. */
  readonly isOld?: boolean;
  readonly fix?: Fix;
  /** Until this run's fix has been looked for, `fix` is the last run's, which holds the button's place. */
  readonly isFixSettled?: boolean;
  /** Why it has no fix, where that needs saying: trying one is slow, or the user waited for it in vain. */
  readonly lack?: 'slow' | 'none';
}

interface HintsState {
  readonly hints: readonly ShownHint[];
  /** By key. */
  readonly dismissed: readonly string[];
  /** The keys of those whose sentences are on the screen. */
  readonly inView: readonly string[];
}

export const useHints = create<HintsState>(() => ({ hints: [], dismissed: [], inView: [] }));

export const cardIdOf = ({ key }: ShownHint): string => `hint-${encodeURIComponent(key)}`;

/** The underlines of a cell. */
export function useHintMarks(cellId: string): Annotations['hints'] {
  const own = useHints(
    useShallow(({ hints, dismissed }) =>
      hints.filter(({ key, place, isOld }) => place.cellId === cellId && !isOld && !dismissed.includes(key)),
    ),
  );
  return useMemo(
    () =>
      own.map(({ place: { start, end }, source, message }) => ({ start, end, source, message: plainText(message) })),
    [own],
  );
}
