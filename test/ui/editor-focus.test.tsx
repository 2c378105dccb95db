import { act, render } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { newCell } from '../../src/notebook/document';
import { Editor } from '../../src/ui/editor/Editor';
import { useMonaco } from '../../src/ui/editor/load';
import { requestFocus } from '../../src/ui/state/editing';

test('an editor that arrives in the same render as a request for the focus takes it', () => {
  let tellSeen = (_entries) => undefined;
  vi.stubGlobal(
    'IntersectionObserver',
    class {
      constructor(listener) {
        tellSeen = listener;
      }
      observe() {}
      disconnect() {}
    },
  );
  const handle = { focus: vi.fn(), setText() {}, setLabel() {}, annotate() {}, dispose() {} };
  useMonaco.setState({ mount: () => handle });
  const cell = newCell('code', 'x = 1');
  render(<Editor cell={cell} label="Code" />);
  act(() => {
    tellSeen([{ isIntersecting: true }]);
    requestFocus(cell.id, 'edit', 5);
  });
  expect(handle.focus.mock.calls).toEqual([[[5, 5]]]);
});
