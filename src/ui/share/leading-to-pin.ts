// A link opens at its top, where the sender's words are, and the cell that they pinned may be screens below.
import { pinnedRectangle, useAnswer } from '../state/pointing';
import { dismiss, notify, useStore } from '../state/store';

const TOPIC = 'pin';

function showPin(): void {
  dismiss(TOPIC);
  // It would scroll the page around a frame too, if the cell were asked to come into view.
  scrollBy(0, (pinnedRectangle()?.top ?? 0) - innerHeight / 2);
}

/**
 * Offers to go to the pinned cell of the link that has just opened, if it is below the screen. What is above it may still
 * grow after it is drawn, so this goes on until the reader edits, pins another, or has scrolled to it.
 */
export function leadToPin(): void {
  const { notebook, edits } = useStore.getState();
  let isOffered = false;
  const review = (): void => {
    const bottom = pinnedRectangle()?.bottom;
    if (bottom === undefined) return;
    if (bottom <= innerHeight) {
      if (isOffered || scrollY > 0) stop();
    } else if (!isOffered) {
      isOffered = true;
      notify({
        topic: TOPIC,
        text: 'This link points at a number further down.',
        action: { label: 'Show it', run: showPin },
      });
    }
  };
  const growth = new ResizeObserver(review);
  const subscriptions = [
    useAnswer.subscribe(review),
    useStore.subscribe((state) => (state.notebook.pin !== notebook.pin || state.edits !== edits) && stop()),
  ];
  function stop(): void {
    for (const unsubscribe of subscriptions) unsubscribe();
    growth.disconnect();
    removeEventListener('scroll', review);
    dismiss(TOPIC);
  }
  growth.observe(document.body);
  addEventListener('scroll', review);
}
