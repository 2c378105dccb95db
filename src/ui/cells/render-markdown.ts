import DOMPurify from 'dompurify';
import { reportLoadingFailure } from '../chrome/deferred';
import { isPlainClick, openLearn, tabNamedBy } from '../learn/window';
import { isEmbedded, linkAddress } from '../state/address';
import { markdown, TAGS } from './markdown-syntax';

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
    ALLOWED_TAGS: TAGS,
    ALLOWED_ATTR: ['href', 'title', 'align', 'start', 'open', 'colspan', 'rowspan', 'data-formula'],
    ALLOW_DATA_ATTR: false,
  };
  const fragment =
    DOMPurify.sanitize(markdown[isInline ? 'parseInline' : 'parse'](text, { async: false }), {
      ...options,
      RETURN_DOM_FRAGMENT: true,
    }) ?? new DocumentFragment();
  fragment.querySelectorAll('a').forEach(aim);
  const formulas = fragment.querySelectorAll<HTMLElement>('[data-formula]');
  if (formulas.length > 0)
    import('./mathematics').then(({ typeset }) => formulas.forEach(typeset), reportLoadingFailure);
  return fragment;
}
