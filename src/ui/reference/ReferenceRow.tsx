import { Fragment, memo, type ReactNode } from 'react';
import { fragmentOf } from '../../learning/entry';
import { EXAMPLES } from '../../learning/examples';
import { referenceFragment, splitName } from '../../learning/reference';
import type { ReferenceEntry } from '../../runtime/notebook/messages';
import { spansOf } from '../cells/Sketch';
import { closeOnPlainClick } from '../learn/window';

const MOST_EXAMPLES = 4;

function Names({ label, names }: { readonly label: string; readonly names: readonly string[] }): ReactNode {
  if (names.length === 0) return null;
  return (
    <p className="muted">
      {label} {spansOf(names.map((name) => `\`${name}\``).join(', '))}
    </p>
  );
}

function ExampleLinks({ ids }: { readonly ids: readonly string[] }): ReactNode {
  if (ids.length === 0) return null;
  const shown = EXAMPLES.filter(({ id }) => ids.includes(id)).slice(0, MOST_EXAMPLES);
  return (
    <p className="muted">
      Used in{' '}
      {shown.map((example, place) => (
        <Fragment key={example.id}>
          {place > 0 && ' · '}
          <a href={fragmentOf(example)} onClick={closeOnPlainClick}>
            {example.title}
          </a>
        </Fragment>
      ))}
      {ids.length > shown.length && ` and ${ids.length - shown.length} more`}
    </p>
  );
}

export const ReferenceRow = memo(function ReferenceRow({ entry }: { readonly entry: ReferenceEntry }): ReactNode {
  const { name, aliases, kind, signatures, doc, unsupported, examples } = entry;
  const [owner, own] = splitName(name);
  const [first, ...others] = signatures;
  return (
    <li>
      <code className="signature">
        <a className="reference-name" href={referenceFragment(name)}>
          {owner}.<b>{own}</b>
        </a>
        {first} {kind !== 'function' && <span className="badge">{kind}</span>}
      </code>
      {others.map((signature) => (
        <code key={signature} className="signature">
          {name}
          {signature}
        </code>
      ))}
      <p>{spansOf(doc)}</p>
      <Names label="Only the default is supported for" names={unsupported} />
      <Names label="Also named" names={aliases} />
      <ExampleLinks ids={examples} />
    </li>
  );
});
