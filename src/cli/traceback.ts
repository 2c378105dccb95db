import type { Span } from '../python/syntax/source';
import type { Failure } from '../runtime/program';

const MOST_FRAMES = 12;

function quote({ source: { name, text }, start, end, line }: Span): string {
  const lineStart = text.lastIndexOf('\n', start - 1) + 1;
  const [whole] = text.slice(lineStart).split(/\r?\n/, 1);
  const shown = whole.trimStart();
  const column = Math.max(0, start - lineStart - (whole.length - shown.length));
  const carets = '^'.repeat(Math.max(1, Math.min(end - start, shown.length - column)));
  return `  File "${name}", line ${line}\n    ${shown}\n    ${' '.repeat(column)}${carets}\n`;
}

/** Laid out as Python's own, outermost call first. */
export function formatTraceback({ type, message, suggestion, notes, site, callers }: Failure): string {
  // `sys.exit('why')` prints its words alone.
  if (type === 'SystemExit') return `${message}\n`;
  const frames = [...(site ? [site] : []), ...callers].reverse();
  const omitted = frames.length - MOST_FRAMES;
  const quoted = frames.slice(-MOST_FRAMES).map(quote).join('');
  const gap = omitted > 0 ? `  [${omitted} earlier calls not shown]\n` : '';
  const advice = suggestion ? `. Did you mean: '${suggestion}'?` : '';
  const said = [`${type}${message && `: ${message}`}${advice}`, ...notes].join('\n');
  return `Traceback (most recent call last):\n${gap}${quoted}${said}\n`;
}
