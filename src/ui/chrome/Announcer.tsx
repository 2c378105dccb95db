// Tells a screen reader of two things that appear away from the focus: hints, and the switch to running by hand.
import type { ReactNode } from 'react';
import { countText } from '../../pictures/text';
import { useHints } from '../hints/state';
import { useStore } from '../state/store';
import { useIsDue } from '../state/typing';

function Announcement({ text }: { readonly text: string }): ReactNode {
  const isDue = useIsDue(text);
  return (
    <p className="unseen" aria-live="polite">
      {isDue && text}
    </p>
  );
}

export function Announcer(): ReactNode {
  const isManual = useStore(({ run }) => run.isManual);
  const hints = useHints(({ hints: all, dismissed }) => {
    const shown = all.filter(({ key }) => !dismissed.includes(key));
    const cells = [...new Set(shown.map(({ place }) => place.cellNumber))];
    return shown.length > 0 ? `${countText(shown.length, 'hint')}, for cell ${cells.join(' and ')}.` : '';
  });
  return (
    <>
      <Announcement text={hints} />
      <Announcement text={isManual ? 'This notebook is slow, so it now runs on Shift and Enter.' : ''} />
    </>
  );
}
