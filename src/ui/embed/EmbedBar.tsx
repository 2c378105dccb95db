import './embed.css';
import { ExternalLink } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { titleOf } from '../../notebook/document';
import { toLink } from '../../notebook/link';
import { RunControls } from '../chrome/RunControls';
import { linkAddress } from '../state/address';
import { useStore } from '../state/store';

/** The frame saves nothing, so the way out takes along what the reader has typed. */
function useFragment(): string {
  const notebook = useStore((state) => (state.opened > 0 ? state.notebook : undefined));
  const [fragment, setFragment] = useState(location.hash);
  useEffect(() => {
    if (!notebook) return;
    let isLatest = true;
    // A notebook that has outgrown a link keeps the last one that it had.
    toLink(notebook).then(
      (link) => isLatest && setFragment(link.fragment),
      () => undefined,
    );
    return () => {
      isLatest = false;
    };
  }, [notebook]);
  return fragment;
}

export function EmbedBar(): ReactNode {
  const title = useStore(({ notebook, opened }) => (opened > 0 ? titleOf(notebook) : ''));
  const fragment = useFragment();
  return (
    <header className="toolbar embed-bar">
      {title && <title>{title}</title>}
      {/* A sandboxed frame has no origin of its own, and gets even the site's files only by asking as a stranger. */}
      <img src={`${import.meta.env.BASE_URL}icon.svg`} alt="" crossOrigin="anonymous" />
      <span className="embed-title">{title}</span>
      <div className="toolbar-end">
        <RunControls />
        <a className="button" href={linkAddress(fragment).href} target="_blank" rel="noopener">
          Open in Stridescope <ExternalLink aria-hidden="true" />
        </a>
      </div>
    </header>
  );
}
