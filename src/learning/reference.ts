// How the reference's entries are named, ordered and found.
import { LIBRARIES } from './libraries';
import { type Field, search } from './search';

/** Such as Matplotlib, safetensors and our own module. */
export const OTHER_LIBRARY = 'Others';

const CUSTOMARY: readonly (readonly [RegExp, string])[] = [
  [/^numpy\b/, 'np'],
  [/^tensorflow\b/, 'tf'],
  [/^torch\.nn\.functional\b/, 'F'],
  [/^matplotlib\.pyplot\b/, 'plt'],
];

interface Named {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly doc: string;
}

export interface Listing<Entry> {
  readonly entry: Entry;
  readonly library: string;
  readonly fields: readonly Field[];
}

export function splitName(name: string): [owner: string, own: string] {
  const dot = name.lastIndexOf('.');
  return [name.slice(0, dot), name.slice(dot + 1)];
}

export const referenceFragment = (name: string): string => `#reference=${name}`;

/** The end of a sentence is often copied with a link. */
export const nameIn = (fragment: string): string | undefined => /^#reference=([\w.]*\w)/.exec(fragment)?.[1];

function listingOf<Entry extends Named>(entry: Entry): Listing<Entry> {
  const names = [entry.name, ...entry.aliases].map(splitName);
  const owners = names.map(([owner]) => owner);
  const customary = CUSTOMARY.flatMap(([module, short]) => (owners.some((owner) => module.test(owner)) ? short : []));
  const library = LIBRARIES.get(entry.name.split('.')[0]) ?? OTHER_LIBRARY;
  const fields = [
    ...names.map(([, text]) => ({ text, weight: 10, isCode: true })),
    { text: [...owners, ...customary, library].join(' '), weight: 2 },
    { text: entry.doc, weight: 1 },
  ];
  return { entry, library, fields };
}

/** By library, and in each the shorter paths first. Searches keep this order among equal matches. */
export function listReference<Entry extends Named>(entries: readonly Entry[]): Listing<Entry>[] {
  const order = [...LIBRARIES.values(), OTHER_LIBRARY];
  const { compare } = new Intl.Collator('en');
  return entries
    .map(listingOf)
    .map((listing) => ({ listing, rank: order.indexOf(listing.library), path: splitName(listing.entry.name) }))
    .sort(
      ({ rank, path: [owner, own] }, { rank: otherRank, path: [otherOwner, otherOwn] }) =>
        rank - otherRank ||
        owner.split('.').length - otherOwner.split('.').length ||
        compare(owner, otherOwner) ||
        compare(own, otherOwn),
    )
    .map(({ listing }) => listing);
}

/** An entry that the query names in full, as a link does, comes first. */
export function findInReference<Entry extends Named>(
  listings: readonly Listing<Entry>[],
  query: string,
): Listing<Entry>[] {
  const name = query.trim();
  const isNamed = ({ entry }: Listing<Entry>): number => Number(entry.name === name || entry.aliases.includes(name));
  return search(listings, query).toSorted((first, second) => isNamed(second) - isNamed(first));
}
