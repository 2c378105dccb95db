import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { renderMarkdown } from './render-markdown';

export interface RenderedProps {
  readonly text: string;
  /** For words inside a line, with no paragraph around them. */
  readonly isInline?: boolean;
}

export function Rendered({ text, isInline = false }: RenderedProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => container.current?.replaceChildren(renderMarkdown(text, isInline)), [text, isInline]);
  return isInline ? <span ref={container} /> : <div ref={container} className="markdown" />;
}
