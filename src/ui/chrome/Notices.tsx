import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { dismiss, type Notice, useStore } from '../state/store';
import { IconButton } from './IconButton';

const LINGER_MILLISECONDS = 12_000;

const stays = ({ isError, isLasting }: Notice): boolean => isError === true || isLasting === true;

function NoticeView({ notice }: { readonly notice: Notice }): ReactNode {
  const { topic, text, isError, action } = notice;
  // It does not go from under someone who is about to press its button.
  const [isHeld, setHeld] = useState(false);
  useEffect(() => {
    const timer = stays(notice) || isHeld ? undefined : setTimeout(() => dismiss(notice.topic), LINGER_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [notice, isHeld]);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears its buttons take the focus
    <div
      className={isError ? 'notice error' : 'notice'}
      role={isError ? 'alert' : 'status'}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
    >
      <span>{text}</span>
      {action && (
        <button type="button" className="button" onClick={action.run}>
          {action.label}
        </button>
      )}
      <IconButton label="Dismiss" icon={X} onClick={() => dismiss(topic)} />
    </div>
  );
}

/** Errors and lasting notices stay at the top until they are dismissed. The others pass by at the bottom. */
export function Notices(): ReactNode {
  const notices = useStore((state) => state.notices);
  return ['banners', 'toasts'].map((place) => (
    // A status that arrives with its text already in it is not read out, unless it arrives in a live region.
    <div key={place} className={place} aria-live={place === 'toasts' ? 'polite' : undefined}>
      {notices
        .filter((notice) => stays(notice) === (place === 'banners'))
        .map((notice) => (
          <NoticeView key={notice.topic} notice={notice} />
        ))}
    </div>
  ));
}
