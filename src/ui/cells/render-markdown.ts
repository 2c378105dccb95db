import DOMPurify from 'dompurify';
import { Marked } from 'marked';
import { escapeHtml } from '../chrome/escape-html';
import { isPlainClick, openLearn, tabNamedBy } from '../learn/window';
import { isEmbedded, linkAddress } from '../state/address';

/** As in Pandoc, there is no space just inside single dollars and no digit after them, so prices are not mathematics. */
const MATHEMATICS = /^\$\$[^$]+\$\$|^\$(?!\s)[^$`\n]+(?<!\s)\$(?!\d)/;
const LINE_BREAK = /^<br ?\/?>\s*$/i;
const COMMENT = /^\s*<!--(?:(?!-->).)*-->\s*$/s;

const markdown = new Marked({
  renderer: {
    // A link may come from a stranger. Its HTML shows as the text that it is, and an image becomes a link to follow or not.
    html: ({ text }) => (LINE_BREAK.test(text) ? '<br>' : COMMENT.test(text) ? '' : escapeHtml(text)),
    image: ({ href, text }) => `<a href="${escapeHtml(href)}">${escapeHtml(text || href)}</a>`,
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
  },
  extensions: [
    {
      // It is not typeset, but Markdown must not take its asterisks and backslashes either.
      name: 'mathematics',
      level: 'inline',
      start: (source) => source.indexOf('$'),
      tokenizer(source) {
        const raw = MATHEMATICS.exec(source)?.[0];
        return raw === undefined ? undefined : { type: 'mathematics', raw };
      },
      renderer: ({ raw }) => `<code>${escapeHtml(raw)}</code>`,
    },
  ],
});

const TAGS = 'a blockquote br code del em h1 h2 h3 h4 h5 h6 hr li ol p pre strong table tbody td th thead tr ul';

const ENTRY_LINK = /^#(lesson|puzzle|example)=/;

const HEADING_LINK = /^#[^=]*$/;

/** Jupyter and GitHub each have their own way to name a heading, and both keep its letters and digits. */
const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The address holds the notebook, so the link must not be followed. */
function goToHeading(event: MouseEvent, address: string): void {
  event.preventDefault();
  const name = lettersOf(new URLSearchParams(address).keys().next().value ?? '');
  const headings = document.querySelectorAll('.markdown :is(h1, h2, h3, h4, h5, h6)');
  const heading = [...headings].find(({ textContent }) => lettersOf(textContent ?? '') === name);
  heading?.closest<HTMLElement>('.cell')?.focus({ preventScroll: true });
  heading?.scrollIntoView({ block: 'start' });
}

/** Links to headings and to what Learn offers open in this page, and all others beside it. An embedded page has no Learn window. */
function aim(link: HTMLAnchorElement): void {
  const address = link.getAttribute('href') ?? '';
  const tab = tabNamedBy(address);
  const staysHere = tab === undefined ? ENTRY_LINK.test(address) : !isEmbedded();
  if (HEADING_LINK.test(address)) {
    link.onclick = (event) => goToHeading(event, address);
  } else if (!staysHere) {
    if (tab !== undefined) link.href = linkAddress(address).href;
    Object.assign(link, { target: '_blank', rel: 'noopener noreferrer' });
  } else if (address.startsWith('#learn=')) {
    // The address goes on naming the notebook that is behind the window.
    link.onclick = (event) => {
      if (!isPlainClick(event)) return;
      event.preventDefault();
      openLearn(tab);
    };
  }
}

export function renderMarkdown(text: string, isInline = false): DocumentFragment {
  const options = {
    ALLOWED_TAGS: TAGS.split(' '),
    ALLOWED_ATTR: ['href', 'title', 'align', 'start'],
    ALLOW_DATA_ATTR: false,
  };
  const fragment =
    DOMPurify.sanitize(markdown[isInline ? 'parseInline' : 'parse'](text, { async: false }), {
      ...options,
      RETURN_DOM_FRAGMENT: true,
    }) ?? new DocumentFragment();
  fragment.querySelectorAll('a').forEach(aim);
  return fragment;
}
