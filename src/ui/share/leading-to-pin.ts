// A link opens at its top, where the sender's words are, and the cell that they pinned may be screens below.
import { pinnedRectangle, useAnswer } from '../state/pointing';
import { dismiss, notify, useStore } from '../state/store';

const TOPIC = 'pin';

function showPin(): void {
  dismiss(TOPIC);
  // It would scroll the page around a frame too, if the cell were asked to come into view.
  scrollBy(0, (pinnedRectangle()?.top ?? 0) - innerHeight / 2);
}

/** Once the pinned cell of the link that has just opened is drawn, offers to go there if it is below the screen. */
export function leadToPin(): void {
  const { pin } = useStore.getState().notebook;
  const offer = (): void => {
    if (!useAnswer.getState().isPinned) return;
    stopWaiting();
    if ((pinnedRectangle()?.bottom ?? 0) > innerHeight)
      notify({
        topic: TOPIC,
        text: 'This link points at a number further down.',
        action: { label: 'Show it', run: showPin },
      });
  };
  const stopWaiting = useAnswer.subscribe(offer);
  const stopWatching = useStore.subscribe(({ notebook }) => {
    if (notebook.pin === pin) return;
    stopWaiting();
    stopWatching();
    dismiss(TOPIC);
  });
  if (pinnedRectangle()) offer();
}
