// Code runs at each key, and a screen reader would read out every half-typed error. What it says waits for a pause.
import { useState } from 'react';
import { create } from 'zustand';

const PAUSE_MILLISECONDS = 700;

export const useTyping = create(() => false);

let pause: ReturnType<typeof setTimeout> | undefined;

/** Any other key, such as a paste or Shift+Enter, asks for an answer. */
export function noteKey({ key, ctrlKey, metaKey }: Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey'>): void {
  if (key === 'Shift') return;
  clearTimeout(pause);
  useTyping.setState((key.length === 1 || key === 'Backspace') && !ctrlKey && !metaKey, true);
  pause = setTimeout(() => useTyping.setState(false, true), PAUSE_MILLISECONDS);
}

/** Whether a text may be read out: it has been already, or the typing has paused. */
export function useIsDue(text: string): boolean {
  const isTyping = useTyping();
  const [said, setSaid] = useState<string>();
  if (!isTyping && said !== text) setSaid(text);
  return said === text;
}
