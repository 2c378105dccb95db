import { type ComponentType, type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import { afterFirstPicture } from '../state/first-picture';
import { notify } from '../state/store';

export function reportLoadingFailure(): void {
  notify({ topic: 'loading', isError: true, text: 'A part of the page could not be loaded. Reload to try again.' });
}

/** A component whose code is fetched after the first picture. Until then `StandIn` shows, or nothing. */
export function deferred<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  StandIn?: ComponentType<Props>,
): ComponentType<Props> {
  const useLoaded = create<{ Loaded?: ComponentType<Props> }>(() => ({}));
  let isAsked = false;
  return function Deferred(props: Props): ReactNode {
    const Shown = useLoaded(({ Loaded }) => Loaded) ?? StandIn;
    useEffect(() => {
      if (isAsked) return;
      isAsked = true;
      void afterFirstPicture()
        .then(load)
        .then((Loaded) => useLoaded.setState({ Loaded }), reportLoadingFailure);
    }, []);
    return Shown && <Shown {...props} />;
  };
}
