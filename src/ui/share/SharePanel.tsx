import './share.css';
import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { titleOf } from '../../notebook/document';
import type { Link } from '../../notebook/link';
import { countText } from '../../pictures/text';
import { copy } from '../chrome/copy';
import { escapeHtml } from '../chrome/escape-html';
import { linkAddress } from '../state/address';
import { namesText } from '../state/opening';
import { useStore } from '../state/store';
import { frameHeight } from './frame-height';
import { Warnings } from './Warnings';

/** The grey suits a light page and a dark one, and shows where a notebook that scrolls is cut off. */
const FRAME_STYLE = 'box-sizing: border-box; border: 1px solid #8886; border-radius: 8px';

function embedCode(fragment: string, title: string): string {
  const { origin, pathname, search } = linkAddress(fragment);
  const address = `${origin}${pathname}${search ? `${search}&` : '?'}embed${fragment}`;
  return `<iframe src="${escapeHtml(address)}" title="${escapeHtml(title)}" width="100%" height="${frameHeight()}" style="${FRAME_STYLE}" loading="lazy"></iframe>`;
}

function Field({ label, text }: { readonly label: string; readonly text: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const Icon = isCopied ? Check : Copy;
  return (
    <div className="share-field">
      <input
        readOnly
        aria-label={label}
        value={text}
        onFocus={({ target }) => target.setSelectionRange(0, text.length, 'backward')}
      />
      <button
        type="button"
        className="button"
        aria-label={`${isCopied ? 'Copied' : 'Copy'} the ${label.toLowerCase()}`}
        onClick={() => copy(Promise.resolve(text)).then(setCopied)}
      >
        <Icon aria-hidden="true" /> {isCopied ? 'Copied' : 'Copy'}
      </button>
    </div>
  );
}

export function SharePanel({ link, isCopied }: { readonly link: Link; readonly isCopied: boolean }): ReactNode {
  const title = useStore(({ notebook }) => titleOf(notebook));
  const isPinned = useStore(({ notebook }) => notebook.pin !== undefined);
  const { fragment, carried, leftOut } = link;
  const address = linkAddress(fragment);
  const { href } = address;
  return (
    <>
      <div role="status">
        <p>
          <b>{isCopied ? 'Link copied.' : 'Copy this link.'}</b> Its {countText(href.length, 'character')} hold the
          notebook{isPinned ? ', the step and the pinned cell' : ' and the step'}
          {carried.length > 0 && `, with ${namesText(carried)}`}. Nothing is uploaded.
        </p>
        <Warnings address={address} leftOut={leftOut} />
      </div>
      <Field label="Link" text={href} />
      <h2>Embed it in a page</h2>
      <Field label="Iframe code" text={embedCode(fragment, title)} />
    </>
  );
}
