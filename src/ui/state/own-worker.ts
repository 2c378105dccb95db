import { wrap } from 'comlink';
import type { Service } from '../../runtime/notebook/client';
import address from '../../runtime/notebook/worker.ts?worker&url';
import { startWorker } from './start-worker';

/** Gives the work a worker of its own, so that it neither holds up the notebook's nor replaces its run. */
export async function inOwnWorker<Result>(work: (service: Service) => Promise<Result>): Promise<Result> {
  const worker = startWorker(address);
  const crash = new Promise<never>((_, reject) => {
    worker.addEventListener('error', ({ message }) => reject(new Error(message ?? 'The worker could not be loaded')));
  });
  try {
    return await Promise.race([work(wrap(worker) as Service), crash]);
  } finally {
    worker.terminate();
  }
}
