import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { Cell } from '../../notebook/document';
import { runKey } from '../cells/keys';
import { requestFocus, setText } from '../state/editing';
import { useStore } from '../state/store';
import { noteKey } from '../state/typing';
import {
  type Annotations,
  type EditorHandle,
  FONT_SIZE,
  type HoveredName,
  LINE_HEIGHT,
  VERTICAL_PADDING,
} from './contract';
import { useMonaco } from './load';
import { VariableHover } from './VariableHover';

const PLAIN_STYLE = { fontSize: FONT_SIZE, lineHeight: `${LINE_HEIGHT}px`, paddingBlock: VERTICAL_PADDING };

export interface EditorProps {
  readonly cell: Cell;
  readonly label: string;
  readonly annotations?: Annotations;
}

/** A plain text field until Monaco has loaded and the cell has come near the screen. */
export function Editor({ cell: { id, kind, text }, label, annotations }: EditorProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  /** It is there a render sooner than `handle`, and a request for the focus may come in between. */
  const mounted = useRef<EditorHandle>(undefined);
  const mount = useMonaco((state) => state.mount);
  const focusRequest = useStore(({ focusRequest: request }) =>
    request?.cellId === id && request.mode === 'edit' ? request : undefined,
  );
  const [isNear, setNear] = useState(false);
  const [handle, setHandle] = useState<EditorHandle>();
  const [hovered, setHovered] = useState<HoveredName>();

  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && setNear(true),
      { rootMargin: '400px' },
    );
    if (container.current) observer.observe(container.current);
    return () => observer.disconnect();
  }, []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: later text and labels go to the editor that is there
  useLayoutEffect(() => {
    if (!mount || !isNear || !container.current) return;
    const onHover = (next: HoveredName | undefined): void =>
      setHovered((last) => (last?.offset === next?.offset ? last : next));
    const editor = mount(container.current, { cellId: id, kind, label, text, onHover });
    // Someone who is already typing goes on in the editor, at the same place.
    if (field.current && field.current === document.activeElement)
      editor.focus([field.current.selectionStart, field.current.selectionEnd]);
    mounted.current = editor;
    setHandle(editor);
    return () => editor.dispose();
  }, [mount, isNear, id, kind]);

  useLayoutEffect(() => handle?.setText(text), [handle, text]);
  useEffect(() => handle?.setLabel(label), [handle, label]);
  useEffect(() => annotations && handle?.annotate(annotations), [handle, annotations]);
  useEffect(() => {
    if (!focusRequest) return;
    const { offset } = focusRequest;
    mounted.current?.focus(offset === undefined ? undefined : [offset, offset]);
    if (mounted.current) return;
    if (offset !== undefined) field.current?.setSelectionRange(offset, offset);
    field.current?.focus();
  }, [focusRequest]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') requestFocus(id, 'command');
    if (event.key !== 'Enter' || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    runKey(id, event.shiftKey ? 'next' : 'stay');
  };
  return (
    <div className="editor" onKeyDownCapture={noteKey}>
      <div ref={container} />
      {!handle && (
        <textarea
          ref={field}
          aria-label={label}
          value={text}
          rows={text.split('\n').length}
          spellCheck={false}
          autoCapitalize="off"
          style={PLAIN_STYLE}
          onChange={({ target }) => setText(id, target.value)}
          onKeyDown={onKeyDown}
        />
      )}
      {hovered && <VariableHover key={hovered.offset} cellId={id} hovered={hovered} />}
    </div>
  );
}
