import { afterAll, beforeAll, expect, test, vi } from 'vitest';

const FOLDER = 'https://host.example/site/';
const OLD = `stridescope ${FOLDER} old`;
const listeners = new Map();
let windows = [];
let dropped = [];

beforeAll(async () => {
  vi.stubGlobal('RELEASE', { name: 'new', page: '', files: ['assets/new.js'] });
  vi.stubGlobal('location', new URL('service-worker.js', FOLDER));
  vi.stubGlobal('self', {
    addEventListener: (type, listener) => listeners.set(type, listener),
    clients: { matchAll: async () => windows },
  });
  vi.stubGlobal('caches', {
    keys: async () => [OLD, `stridescope ${FOLDER} new`],
    open: async () => ({ match: async () => new Response('') }),
    delete: async (name) => dropped.push(name),
  });
  await import('../src/service-worker/main');
});
afterAll(() => vi.unstubAllGlobals());

test.each([
  ['goes once a tab of the new one is alone', 'new.js', ['asking'], [OLD]],
  ['stays while another tab is open', 'new.js', ['asking', 'other'], []],
  ['stays when the tab that asked has closed, and another is left', 'new.js', ['other'], []],
  ['stays for a lone tab of its own', 'old.js', ['asking'], []],
])('an older release %s', async (_, script, open, expected) => {
  windows = open.map((id) => ({ id, url: FOLDER }));
  dropped = [];
  await new Promise((waitUntil) =>
    listeners.get('message')({ data: `${FOLDER}assets/${script}`, source: { id: 'asking' }, waitUntil }),
  );
  expect(dropped).toEqual(expected);
});
