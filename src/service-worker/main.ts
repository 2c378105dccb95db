// Keeps the site for use offline, and adds the headers for cross-origin isolation, which WebGPU needs and static hosts
// do not send.
import { copyOf, dropOlderReleases, FOLDER, isInRelease, isLasting, keepRelease } from './copies';

interface Events {
  install: unknown;
  activate: unknown;
  message: { data: unknown; source: { id: string } | null };
  fetch: { request: Request; respondWith(response: Promise<Response>): void };
}

/** The page's type library has no service workers. */
interface Scope {
  readonly clients: {
    claim(): Promise<void>;
    matchAll(options: { type: 'window'; includeUncontrolled: true }): Promise<{ id: string; url: string }[]>;
  };
  addEventListener<Type extends keyof Events>(
    type: Type,
    listener: (event: Events[Type] & { waitUntil(work: Promise<unknown>): void }) => void,
  ): void;
  skipWaiting(): Promise<void>;
}

const scope = self as unknown as Scope;

/** On a network that is slower than this, the copy of the page is better than a later release. */
const PATIENCE_MILLISECONDS = 2000;

function pathOf(url: string): string | undefined {
  return url.startsWith(FOLDER) ? url.slice(FOLDER.length).replace(/[?#].*/, '') : undefined;
}

const isPage = (path: string | undefined): boolean => path === '' || path === 'index.html';

function isolated(response: Response): Response {
  // A redirect that is still to be followed cannot be read, and so cannot be copied.
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

/** So a reload brings an update at once, and a link from a newer release opens. */
async function networkFirst(request: Request, path: string): Promise<Response> {
  const fresh = fetch(request);
  const timely = await Promise.race([
    fresh.catch(() => undefined),
    new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS)),
  ]);
  return timely && timely.status < 500 ? timely : ((await copyOf(path)) ?? fresh);
}

/** `script` is the main script of the page that asks. Older releases go once the only page left is of this one. */
async function keepFor(script: string, askerId: string | undefined): Promise<void> {
  if (!(await keepRelease()) || !isInRelease(pathOf(script) ?? '')) return;
  const windows = await scope.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const pages = windows.filter(({ url }) => isPage(pathOf(url)));
  // The page that asked may have closed since, and left one of an older release.
  if (pages.length === 1 && pages[0].id === askerId) await dropOlderReleases();
}

/** Ends the installation early, for a page that is waiting for the headers. The copying goes on. */
let hurry = (): void => undefined;

scope.addEventListener('install', (event) => {
  void scope.skipWaiting();
  if (location.search === '?headers-only') return;
  const hurried = new Promise<void>((resolve) => {
    hurry = resolve;
  });
  event.waitUntil(Promise.race([keepRelease(), hurried]));
});
scope.addEventListener('activate', (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener('message', (event) =>
  event.data === 'hurry' ? hurry() : event.waitUntil(keepFor(String(event.data), event.source?.id)),
);
scope.addEventListener('fetch', (event) => {
  const { request } = event;
  const path = pathOf(request.url);
  // Whatever else lives under this folder is left alone.
  if (path === undefined || request.method !== 'GET') return;
  if (isLasting(path)) event.respondWith(copyOf(path).then(async (copy) => isolated(copy ?? (await fetch(request)))));
  else if (isPage(path)) event.respondWith(networkFirst(request, '').then(isolated));
  else if (isInRelease(path)) event.respondWith(networkFirst(request, path));
});
