import { lazy, type ReactNode, Suspense } from 'react';
import { NotebookView } from './cells/NotebookView';
import { deferred } from './chrome/deferred';
import { Notices } from './chrome/Notices';
import { Toolbar } from './chrome/Toolbar';
import { isEmbedded } from './state/address';

const EmbedBar = lazy(async () => ({ default: (await import('./embed/EmbedBar')).EmbedBar }));
const PageKeys = deferred(async () => (await import('./keys/PageKeys')).PageKeys);

export function App(): ReactNode {
  return (
    // The bar brings the styles of the whole embedded view, so the cells wait for it rather than jump.
    <Suspense>
      <PageKeys />
      {isEmbedded() ? <EmbedBar /> : <Toolbar />}
      <Notices />
      <NotebookView />
    </Suspense>
  );
}
