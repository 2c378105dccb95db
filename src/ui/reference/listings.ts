import { CODE_BY_ID } from '../../learning/gallery';
import { type Listing, listReference } from '../../learning/reference';
import type { ReferenceEntry } from '../../runtime/notebook/messages';
import { inOwnWorker } from '../state/own-worker';

let listings: Promise<Listing<ReferenceEntry>[] | undefined> | undefined;

/** Built once, since it needs every library. Resolves to undefined if they could not be loaded. */
export function loadListings(): Promise<Listing<ReferenceEntry>[] | undefined> {
  listings ??= inOwnWorker((service) => service.reference(CODE_BY_ID)).then(listReference, () => {
    listings = undefined;
    return undefined;
  });
  return listings;
}
