// What the sender of a link would otherwise learn from its reader.
import type { ReactNode } from 'react';
import { countText } from '../../pictures/text';
import { useVerdicts } from '../puzzles/cells';
import { namesText } from '../state/opening';
import { useStore } from '../state/store';

/** The most characters in one message. */
const CHAT_LIMITS = [
  { name: 'Discord', limit: 2000 },
  { name: 'Telegram', limit: 4096 },
  { name: 'Slack', limit: 40_000 },
];

const LOOPBACK = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/;
const LINE_OF_CODE = /^ *[^#\s]/m;

function Warning({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactNode {
  return (
    <p className="share-warning">
      <b>{title}.</b> {children}
    </p>
  );
}

export function Warnings({
  address,
  leftOut,
}: {
  readonly address: URL;
  readonly leftOut: readonly string[];
}): ReactNode {
  const cells = useStore(({ notebook }) => notebook.cells);
  const verdicts = useVerdicts();
  const answers = cells.flatMap(({ id, text }, position) =>
    verdicts[id] && LINE_OF_CODE.test(text) ? [`cell ${position + 1}`] : [],
  );
  const tooLongFor = CHAT_LIMITS.filter(({ limit }) => address.href.length > limit);
  return (
    <>
      {LOOPBACK.test(address.hostname) && (
        <Warning title="It leads to this computer">
          To reach other readers, put <code>dist/site</code> on any static host and share from there.
        </Warning>
      )}
      {answers.length > 0 && (
        <Warning title={`It holds your ${answers.length > 1 ? 'answers' : 'answer'}`}>
          To set a puzzle for others, empty {namesText(answers)} and share again.
        </Warning>
      )}
      {tooLongFor.length > 0 && (
        <Warning title="Chat tools may cut it">
          It is too long for a message in{' '}
          {namesText(tooLongFor.map(({ name, limit }) => `${name} (${countText(limit)})`))}. A .py file gets through.
        </Warning>
      )}
      {leftOut.length > 0 && (
        <Warning title={`Left out: ${namesText(leftOut)}`}>
          Links carry only small files. The reader sees what is missing.
        </Warning>
      )}
    </>
  );
}
