import { act, render, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { type ReactNode, useState } from 'react';
import { afterEach, expect, test, vi } from 'vitest';
import { pressesOf } from '../../src/ui/keys/key-names';
import { PageKeys } from '../../src/ui/keys/PageKeys';
import { setOpensByKey, useSheet } from '../../src/ui/keys/sheet-state';
import { noteKey, useIsDue } from '../../src/ui/state/typing';

function Passing(): ReactNode {
  const [isThere, setThere] = useState(true);
  return isThere && <button type="button" onClick={() => setThere(false)} />;
}

const Said = ({ text }: { text: string }): ReactNode => useIsDue(text) && text;

afterEach(() => vi.useRealTimers());

test.each([
  ['Control+Shift+ArrowUp', 'Ctrl Shift ↑', 'Cmd Shift ↑'],
  ['Alt+Enter', 'Alt Enter', 'Option Return'],
  ['Control+ ', 'Ctrl Space', 'Ctrl Space'],
  ['d d', 'D, D', 'D, D'],
  ['+', '+', '+'],
])('%j is written %s, and on a Mac %s', (chord, ...expected) => {
  const written = (isMac: boolean): string =>
    pressesOf(chord, isMac)
      .map((keys) => keys.join(' '))
      .join(', ');
  expect([written(false), written(true)]).toEqual(expected);
});

test('? opens no sheet from a field, or once it is switched off', async () => {
  render(
    <>
      <PageKeys />
      <input />
    </>,
  );
  await userEvent.type(screen.getByRole('textbox'), '?');
  expect(useSheet.getState().isOpen).toBe(false);
  setOpensByKey(false);
  await userEvent.click(document.body);
  await userEvent.keyboard('?');
  expect(useSheet.getState().isOpen).toBe(false);
});

test('a button that goes hands the focus back', async () => {
  render(
    <>
      <PageKeys />
      <input />
      <Passing />
    </>,
  );
  await userEvent.click(screen.getByRole('textbox'));
  await userEvent.keyboard('{Tab}{Enter}');
  expect(screen.queryByRole('button')).toBeNull();
  await waitFor(() => expect(document.activeElement).toBe(screen.getByRole('textbox')));
});

test('a new error is due when the typing pauses, and at once after a paste', () => {
  vi.useFakeTimers();
  const { container, rerender } = render(<Said text="old" />);
  const press = (key: string, text: string, ctrlKey = false): string => {
    act(() => noteKey({ key, ctrlKey, metaKey: false }));
    rerender(<Said text={text} />);
    return container.textContent;
  };
  expect([press('a', 'old'), press('b', 'new')]).toEqual(['old', '']);
  act(() => void vi.runAllTimers());
  expect([container.textContent, press('v', 'pasted', true)]).toEqual(['new', 'pasted']);
});
