import { useEffect, useState } from 'react';
import { useStore } from './store';

/** Someone who is typing has struck the next key by then, so no question holds up its run. */
export const QUIET_MILLISECONDS = 300;

/** Whether the last run is of the code as it stands, and has had no successor for a moment. Never, unless `isWanted`. */
export function useIsSettled(isWanted: boolean): boolean {
  const isIdle = useStore(({ run }) => isWanted && !run.isRunning && !run.isBehind);
  const [hasWaited, setWaited] = useState(false);
  useEffect(() => {
    const timer = isIdle ? setTimeout(() => setWaited(true), QUIET_MILLISECONDS) : undefined;
    return () => {
      clearTimeout(timer);
      setWaited(false);
    };
  }, [isIdle]);
  return isIdle && hasWaited;
}
