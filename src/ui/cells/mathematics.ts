// TeX as MathML, which the browser draws with the system's fonts. It is fetched only for Markdown that has a formula.
import 'temml/dist/Temml-Local.css';
import './mathematics.css';
import DOMPurify from 'dompurify';
import temml from 'temml';

/** The largest rule or space that a formula may ask for, in ems and in points. */
const LARGEST: [number, number] = [20, 200];

/** Temml aligns with classes and styles of its own, and puts equation numbers in spans. The TeX can set neither. */
const ALLOWED = { USE_PROFILES: { mathMl: true }, ADD_TAGS: ['span'], ADD_ATTR: ['class', 'style'] };

const span = (className: string, textContent = ''): HTMLElement =>
  Object.assign(document.createElement('span'), { className, textContent });

/** Temml goes on to quote the TeX, which is on the page already. Any other error is a macro that has outgrown the stack. */
function faultText({ name, message }: Error): string {
  return name === 'ParseError' ? message.replace(/ at (position \d+|end of input):.*/s, '').trim() : 'Too large';
}

/** Replaces the element that holds a formula's TeX. TeX with a fault stays as it is, with the fault beside it. */
export function typeset(source: HTMLElement): void {
  const [tex, displayMode] = [source.textContent, source.dataset.formula === 'display'];
  const formula = span(displayMode ? 'formula displayed' : 'formula');
  try {
    const markup = temml.renderToString(tex, { displayMode, throwOnError: true, maxSize: LARGEST });
    formula.append(DOMPurify.sanitize(markup, { ...ALLOWED, RETURN_DOM_FRAGMENT: true }) ?? '');
  } catch (thrown) {
    source.after(span('formula-fault', ` (${faultText(thrown as Error)})`));
    return;
  }
  source.replaceWith(formula);
  // MathML adds nothing to the name of a button, such as a choice of a prediction.
  if (formula.closest('button, a, summary')) Object.assign(formula, { role: 'img', ariaLabel: tex });
  // The keyboard must be able to scroll one that is wider than the page.
  else if (displayMode && formula.scrollWidth > formula.clientWidth) formula.tabIndex = 0;
}
