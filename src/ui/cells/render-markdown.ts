import DOMPurify from 'dompurify';
import { Marked } from 'marked';
import { isPlainClick, openLearn, tabNamedBy } from '../learn/window';
import { isEmbedded, linkAddress } from '../state/address';

const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const markdown = new Marked({
  renderer: {
    // A link may come from a stranger. Its HTML shows as the text that it is, and an image becomes a link to follow or not.
    html: ({ text }) => escapeHtml(text),
    image: ({ href, text }) => `<a href="${escapeHtml(href)}">${escapeHtml(text || href)}</a>`,
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
  },
});

const TAGS = 'a blockquote br code del em h1 h2 h3 h4 h5 h6 hr li ol p pre strong table tbody td th thead tr ul';

const ENTRY_LINK = /^#(lesson|puzzle|example)=/;

/** Links to what Learn offers open in this page, and all others beside it. An embedded page has no Learn window. */
function aim(link: HTMLAnchorElement): void {
  const address = link.getAttribute('href') ?? '';
  const tab = tabNamedBy(address);
  const staysHere = tab === undefined ? ENTRY_LINK.test(address) : !isEmbedded();
  if (!staysHere) {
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
