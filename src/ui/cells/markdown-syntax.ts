// Markdown as teachers write it in Jupyter and on GitHub, turned into HTML that has still to be sanitised.
import { Marked, type TokenizerAndRendererExtension } from 'marked';
import { escapeHtml } from '../chrome/escape-html';

/** Those that only shape text. `<s>` is left out, since here it is more likely a token than a line through words. */
export const TAGS =
  `a b blockquote br center code del details div em font h1 h2 h3 h4 h5 h6 hr i kbd li ol p pre span strong
  sub summary sup table tbody td th thead tr u ul`.split(/\s+/);

/** An attribute needs a value, so that `a<b and c>d` is no tag. */
const ATTRIBUTE = String.raw`open|[\w-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+)`;
const TAG_OR_BRACKET = new RegExp(String.raw`(</?(?:${TAGS.join('|')})(?:\s+(?:${ATTRIBUTE}))*\s*/?>)|[<>]`, 'gi');
const COMMENT = /<!--(?:(?!<!--).)*?-->/gs;

/** As in Pandoc, there is no space just inside single dollars and no digit after them, so prices are not mathematics. */
const IN_LINE =
  /^(?:\$\$(?<display>[^$]+)\$\$|\$(?!\s)(?<inline>[^$`\n]+)(?<!\s)\$(?!\d)|\\\((?<bracketed>[^`\n]+?)\\\))/;
/** TeX allows no blank line in a formula, so one that is never closed ends with its paragraph. */
const TEX = String.raw`(?:[^\n]|\n(?!\n)){1,4000}?`;
/** On lines of its own, which Markdown would take for a list or a heading if they began with `-` or `=`. */
const ON_LINES = String.raw` {0,3}(?:\$\$(?<display>(?:[^$\n]|\n(?!\n)){1,4000})\$\$|\\\[\s(?<bracketed>${TEX})\\\]|(?<environment>\\begin\{(?<name>\w+\*?)\}${TEX}\\end\{\k<name>\})) *(?:\n|$)`;
const [AT_START, AFTER_LINE] = [new RegExp(`^${ON_LINES}`), new RegExp(String.raw`\n${ON_LINES}`)];

/** It shows as code until it is typeset, and for good if it cannot be. */
function formulaHtml(tex: string, isDisplay: boolean): string {
  return `<code data-formula="${isDisplay ? 'display' : 'inline'}">${escapeHtml(tex.trim())}</code>`;
}

function mathematics(
  level: 'block' | 'inline',
  pattern: RegExp,
  start: (source: string) => number,
): TokenizerAndRendererExtension {
  return {
    name: `${level} mathematics`,
    level,
    start,
    tokenizer(source) {
      const match = pattern.exec(source);
      if (!match?.groups) return undefined;
      const { display, inline, bracketed, environment } = match.groups;
      const tex = display ?? inline ?? bracketed ?? environment;
      return { type: `${level} mathematics`, raw: match[0], tex, isDisplay: level === 'block' || tex === display };
    },
    renderer: ({ tex, isDisplay }) =>
      level === 'block' ? `<p>${formulaHtml(tex, true)}</p>` : formulaHtml(tex, isDisplay),
  };
}

export const markdown = new Marked({
  renderer: {
    // A link may come from a stranger. Other HTML shows as the text that it is, and an image becomes a link to follow or not.
    html: ({ text }) => text.replace(COMMENT, '').replace(TAG_OR_BRACKET, (bracket, tag) => tag ?? escapeHtml(bracket)),
    image: ({ href, text }) => `<a href="${escapeHtml(href)}">${escapeHtml(text || href)}</a>`,
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
    code: ({ lang, text }) => lang === 'math' && `<p>${formulaHtml(text, true)}</p>`,
  },
  extensions: [
    mathematics('block', AT_START, (source) => source.split('\n\n', 1)[0].search(AFTER_LINE)),
    mathematics('inline', IN_LINE, (source) => source.search(/\$|\\\(/)),
  ],
});
