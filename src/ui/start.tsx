import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { App } from './App';
import { afterPaint } from './after-paint';
import { reportLoadingFailure } from './chrome/deferred';
import { loadMonaco } from './editor/load';
import { afterFirstPicture, holdForFirstPicture } from './state/first-picture';
import { startRunning } from './state/running';
import { startSaving } from './state/saving';
import { useStore } from './state/store';
import { startTheme } from './theme/theme';

/** The rest of the page waits this much longer for a first run that has been found slow. */
const PATIENCE_MILLISECONDS = 900;

const release = holdForFirstPicture();
startTheme();
flushSync(() => createRoot(document.getElementById('root') as HTMLElement).render(<App />));
startRunning();
void startSaving();

function releaseIfDue(): void {
  const { opened, run } = useStore.getState();
  if (run.isSlow) setTimeout(release, PATIENCE_MILLISECONDS);
  else if (opened > 0 && !run.isRunning) afterPaint(release);
}

// Opening a notebook and starting its run are two changes, and the state between them means nothing.
const unsubscribe = useStore.subscribe(() => queueMicrotask(releaseIfDue));
void afterFirstPicture().then(unsubscribe).then(loadMonaco);
void afterFirstPicture()
  .then(() => import('./print/printing'))
  .then(({ preparePrinting }) => preparePrinting(), reportLoadingFailure);
