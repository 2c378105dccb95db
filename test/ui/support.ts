import { vi } from 'vitest';
// The service loads this at the first hover, which a test would otherwise have to wait for.
import '../../src/runtime/scenes/probe';
import { useStore } from '../../src/ui/state/store';

let connected = null;

/** Stands in for the worker. */
export const client = {
  ask: async (question) => (connected ? question(connected.service) : undefined),
  inspect: (...question) => client.ask((service) => service.inspect(...question)),
  run: vi.fn(async () => undefined),
};

/** Lets the page's questions be answered by a notebook that has run. */
export function connect(notebook) {
  connected = notebook;
  return notebook;
}

export const showNotebook = (notebook) => useStore.setState(({ opened }) => ({ notebook, opened: opened + 1 }));
