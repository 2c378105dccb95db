// Offers to write the call that a pasted definition lacks, or the variables that a fragment lacks.
import { Content, Item, Portal, Root, Trigger } from '@radix-ui/react-dropdown-menu';
import { ChevronDown, Play } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { CellOutput, Offer } from '../../runtime/notebook/messages';
import { useIsSettled } from '../state/settled';
import { takeOffer } from '../state/trying';
import { worker } from '../state/worker';

const MOST_BUTTONS = 3;
const MOST_NAMES = 5;
const DEFINITION = /\b(def|lambda|and_masks|or_masks|class)\b/;

function labelOf(offer: Offer): string {
  if (offer.kind === 'call') return offer.name;
  return offer.names.slice(0, MOST_NAMES).join(', ') + (offer.names.length > MOST_NAMES ? ', …' : '');
}

/** They are asked for in a pause, so that no picture waits for them. */
function useOffers(cellId: string, { source, error }: CellOutput): readonly Offer[] {
  const [offers, setOffers] = useState<readonly Offer[]>([]);
  const mayHaveSome = error?.type === 'NameError' || DEFINITION.test(source);
  const isDue = useIsSettled(mayHaveSome);
  useEffect(() => {
    let isCurrent = isDue;
    if (isDue)
      void worker()
        .ask((service) => service.offers(cellId))
        .then((answer) => isCurrent && setOffers(answer ?? []));
    else if (!mayHaveSome) setOffers((old) => (old.length > 0 ? [] : old));
    return () => {
      isCurrent = false;
    };
  }, [cellId, mayHaveSome, isDue]);
  return offers;
}

export function TryIt({ cellId, output }: { readonly cellId: string; readonly output: CellOutput }): ReactNode {
  const offers = useOffers(cellId, output);
  const [isBusy, setBusy] = useState(false);
  if (offers.length === 0) return null;
  const take = (offer: Offer): void => {
    setBusy(true);
    void takeOffer(cellId, offer).finally(() => setBusy(false));
  };
  const shown = offers.length > MOST_BUTTONS + 1 ? MOST_BUTTONS : offers.length;
  return (
    <div className="shortcuts" role="toolbar" aria-label="Try it" aria-busy={isBusy}>
      <span className="muted">{isBusy ? 'Trying…' : 'Try it'}</span>
      {offers.slice(0, shown).map((offer) => (
        <button
          key={offer.kind + labelOf(offer)}
          type="button"
          className="button"
          title={offer.kind === 'call' ? 'Write a call with tiny inputs' : 'Write tiny values for these names'}
          disabled={isBusy}
          onClick={() => take(offer)}
        >
          <Play aria-hidden="true" />
          {offer.kind === 'names' && 'with example '}
          <code>{labelOf(offer)}</code>
        </button>
      ))}
      {offers.length > shown && (
        <Root modal={false}>
          <Trigger className="button quiet" disabled={isBusy}>
            {offers.length - shown} more
            <ChevronDown aria-hidden="true" />
          </Trigger>
          <Portal>
            <Content className="popover menu offers" align="start" sideOffset={6} collisionPadding={8}>
              {offers.slice(shown).map((offer) => (
                <Item key={labelOf(offer)} onSelect={() => take(offer)}>
                  <code>{labelOf(offer)}</code>
                </Item>
              ))}
            </Content>
          </Portal>
        </Root>
      )}
    </div>
  );
}
