// `stridescope serve` and `stridescope link`. Each rejects with a message for the user.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readNotebookFile } from '../notebook/exchange';
import { toLink } from '../notebook/link';
import { readSource } from './read-source';
import { serve } from './site-server';
import { writeNow } from './streams';

const USUAL_PORT = 4173;
export const USUAL_ADDRESS = `http://127.0.0.1:${USUAL_PORT}/`;

async function fragmentOf(file: string): Promise<string> {
  const source = await readSource(file);
  if ('error' in source) throw new Error(source.error.message);
  const { notebook } = await readNotebookFile(file === '-' ? '' : basename(file), new Blob([source.text]));
  return (await toLink(notebook)).fragment;
}

export async function printLink(file: string, site: string): Promise<void> {
  // `localhost:3000` parses too, as an address whose scheme is `localhost`.
  if (!/^https?:/i.test(site) || !URL.canParse(site))
    throw new Error(`--site must be an address such as ${USUAL_ADDRESS}, not "${site}"`);
  writeNow(`${new URL(await fragmentOf(file), site)}\n`, 'stdout');
}

export async function serveApp(site: URL, file: string | undefined): Promise<void> {
  const port = process.env.PORT || String(USUAL_PORT);
  if (!/^\d+$/.test(port) || Number(port) > 65535)
    throw new Error(`PORT must be a number from 0 to 65535, not "${port}"`);
  if (!existsSync(site)) throw new Error('the site has not been built; run `npm run build`');
  const fragment = file === undefined ? '' : await fragmentOf(file);
  // Saved notebooks belong to an address, so quietly taking another port would seem to lose them.
  const { address } = await serve(fileURLToPath(site), { port: Number(port) }).catch(
    ({ code }: NodeJS.ErrnoException) => {
      throw new Error(`cannot serve on port ${port} (${code}); set PORT to choose another`);
    },
  );
  writeNow(`Stridescope is at ${address}${fragment}\n`, 'stdout');
}
