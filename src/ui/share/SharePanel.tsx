import './share.css';
import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { titleOf } from '../../notebook/document';
import type { Link } from '../../notebook/link';
import { countText } from '../../pictures/text';
import { copy } from '../chrome/copy';
import { linkAddress } from '../state/address';
import { namesText } from '../state/opening';
import { useStore } from '../state/store';

/** The most characters in one message. */
const CHAT_LIMITS = [
  { name: 'Discord', limit: 2000 },
  { name: 'Telegram', limit: 4096 },
  { name: 'Slack', limit: 40_000 },
];

const attribute = (text: string): string => text.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);

function embedCode(fragment: string, title: string): string {
  const { origin, pathname, search } = linkAddress(fragment);
  const address = `${origin}${pathname}${search ? `${search}&` : '?'}embed${fragment}`;
  return `<iframe src="${attribute(address)}" title="${attribute(title)}" width="100%" height="520" style="border: 0" loading="lazy"></iframe>`;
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
  const { fragment, carried, leftOut } = link;
  const { href } = linkAddress(fragment);
  const tooLongFor = CHAT_LIMITS.filter(({ limit }) => href.length > limit);
  return (
    <>
      <div role="status">
        <p>
          <b>{isCopied ? 'Link copied.' : 'Copy this link.'}</b> Its {countText(href.length, 'character')} hold the
          notebook, the step and the pinned cell{carried.length > 0 && `, with ${namesText(carried)}`}. Nothing is
          uploaded.
        </p>
        {tooLongFor.length > 0 && (
          <p className="share-warning">
            <b>Chat tools may cut it.</b> It is too long for a message in{' '}
            {namesText(tooLongFor.map(({ name, limit }) => `${name} (${countText(limit)})`))}. A .py file gets through.
          </p>
        )}
        {leftOut.length > 0 && (
          <p className="share-warning">
            <b>Left out: {namesText(leftOut)}.</b> Links carry only small files. The reader sees what is missing.
          </p>
        )}
      </div>
      <Field label="Link" text={href} />
      <h2>Embed it in a page</h2>
      <Field label="Iframe code" text={embedCode(fragment, title)} />
    </>
  );
}
