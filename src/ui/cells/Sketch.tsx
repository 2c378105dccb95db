import { createElement, type ReactNode } from 'react';

const HEADING = /^(#{1,6}) (.*)$/;
/** Blank lines, and the ends of a heading. */
const BLOCK_BREAK = /\n\n+|\n(?=#{1,6} )|\n(?<=^#{1,6} .*\n)/m;
const LINK = /\[([^[\]]+)\]\(#[\w=-]+\)/g;
const SPAN = /(`[^`]+`|\*\*[^*]+\*\*)/;

/** A link is only its words here. */
export function spansOf(text: string): ReactNode[] {
  return text
    .replace(LINK, '$1')
    .split(SPAN)
    .map((part, position) => {
      if (position % 2 === 0) return part;
      return part.startsWith('`') ? (
        <code key={position}>{part.slice(1, -1)}</code>
      ) : (
        <strong key={position}>{part.slice(2, -2)}</strong>
      );
    });
}

/** Markdown's headings, paragraphs, bold and code, which hold its place while the first picture goes before the parser. */
export function Sketch({ text }: { readonly text: string }): ReactNode {
  return (
    <div className="markdown" aria-busy="true">
      {text.split(BLOCK_BREAK).map((block, key) => {
        const [, marks, title] = HEADING.exec(block) ?? [];
        return createElement(marks ? `h${marks.length}` : 'p', { key }, spansOf(title ?? block));
      })}
    </div>
  );
}
