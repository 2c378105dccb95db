import './reference.css';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { LIBRARIES } from '../../learning/libraries';
import { findInReference, type Listing, nameIn, OTHER_LIBRARY } from '../../learning/reference';
import type { ReferenceEntry } from '../../runtime/notebook/messages';
import { foundText, Search, type Terms } from '../search/Search';
import { loadListings } from './listings';
import { ReferenceRow } from './ReferenceRow';

const PAGE = 50;

type Loading = readonly Listing<ReferenceEntry>[] | 'loading' | 'failed';

const WAITING = {
  loading: 'Reading the libraries…',
  failed: 'The libraries could not be loaded. Open this tab again to retry.',
};

function useListings(): Loading {
  const [listings, setListings] = useState<Loading>('loading');
  useEffect(() => {
    void loadListings().then((loaded) => setListings(loaded ?? 'failed'));
  }, []);
  return listings;
}

export function Reference(): ReactNode {
  const listings = useListings();
  const [{ terms, room }, setView] = useState({ terms: { query: nameIn(location.hash) ?? '' } as Terms, room: PAGE });
  useEffect(() => {
    const follow = (): void => {
      const query = nameIn(location.hash);
      if (query) setView({ terms: { query }, room: PAGE });
    };
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, []);
  const found = useMemo(() => {
    if (typeof listings === 'string') return [];
    return findInReference(listings, terms.query).filter(({ library }) => !terms.library || library === terms.library);
  }, [listings, terms]);
  const isLacking = typeof listings !== 'string' && found.length === 0;
  return (
    <Search
      label="Search the reference"
      placeholder="Type a name, such as np.take, or what it does"
      libraries={[...LIBRARIES.values(), OTHER_LIBRARY]}
      terms={terms}
      status={typeof listings === 'string' ? WAITING[listings] : foundText(found.length, ['entry', 'entries'], terms)}
      result=".reference-name"
      onChange={(changed) => setView({ terms: changed, room: PAGE })}
    >
      {isLacking && (
        <p className="muted">
          A function that the real library has and Stridescope lacks raises <code>UnsupportedError</code>.
        </p>
      )}
      <ul className="reference">
        {found.slice(0, room).map(({ entry }) => (
          <ReferenceRow key={entry.name} entry={entry} />
        ))}
      </ul>
      {found.length > room && (
        <button type="button" className="button" onClick={() => setView({ terms, room: room * 3 })}>
          Show more
        </button>
      )}
    </Search>
  );
}
