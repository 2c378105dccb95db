// Notebooks in the fragment of a URL, which a browser never sends to a server. See docs/formats.md.
import { type AttachedFile, absentFilesOf, type Notebook, newNotebook, randomId, TEXT_LIMIT_BYTES } from './document';
import { parsePercent } from './percent';
import { checkSize, type FileEntry, fromRecord, NotebookError, tooLarge, toRecord } from './record';

/** JSON spends up to six bytes on a character of the text. Unpacking stops here, however much more there is. */
const LARGEST_RECORD = 7 * TEXT_LIMIT_BYTES;
/** Every reader of a `#src=` link gets the same random numbers. */
const SOURCE_LINK_SEED = 0;

/** What a link spends on files, once packed. It leaves 8,000 characters for the text under Slack's limit. */
const FILE_ROOM_BYTES = 24_000;
/** Larger files are left out however well they might pack. */
const FILES_UNPACKED_BYTES = 1_000_000;
/** A browser unpacks each piece whole, to as much as a thousand times its size, before it can be told to stop. */
const PIECE_BYTES = 2048;
/** Each costs the reader a Blob, so those beyond are only named. */
const MOST_FILES = 200;

const cutShort = (): NotebookError =>
  new NotebookError(
    'It is cut short or damaged. Chat and mail programs sometimes break long links, so ask for the whole of it.',
  );

function inPieces(bytes: Uint8Array): ReadableStream<Uint8Array> {
  let start = 0;
  return new ReadableStream({
    pull(controller) {
      if (start >= bytes.length) return controller.close();
      controller.enqueue(bytes.subarray(start, start + PIECE_BYTES));
      start += PIECE_BYTES;
    },
  });
}

async function transform(
  bytes: Uint8Array<ArrayBuffer>,
  stream: GenericTransformStream,
): Promise<Uint8Array<ArrayBuffer>> {
  const reader = inPieces(bytes).pipeThrough<Uint8Array<ArrayBuffer>>(stream).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    size += chunk.value.length;
    if (size > LARGEST_RECORD) {
      await reader.cancel();
      throw tooLarge();
    }
    chunks.push(chunk.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

function toBase64Url(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (character) => character.charCodeAt(0));
}

function pack(value: unknown): Promise<Uint8Array> {
  return transform(new TextEncoder().encode(JSON.stringify(value)), new CompressionStream('deflate'));
}

/** As many as fit, the smallest first. */
async function filesToCarry(files: readonly AttachedFile[]): Promise<Map<string, FileEntry>> {
  const carried = new Map<string, FileEntry>();
  let [packed, unpacked] = [0, 0];
  for (const { name, blob } of files.toSorted((one, other) => one.blob.size - other.blob.size)) {
    if (unpacked + blob.size > FILES_UNPACKED_BYTES || carried.size === MOST_FILES) break;
    // A file that has changed on the disk since it was picked can no longer be read.
    const bytes = await blob.arrayBuffer().catch(() => undefined);
    if (!bytes) continue;
    const entry = { name, data: toBase64Url(new Uint8Array(bytes)) };
    const { length } = await pack(entry);
    if (packed + length > FILE_ROOM_BYTES) continue;
    carried.set(name, entry);
    packed += length;
    unpacked += blob.size;
  }
  return carried;
}

export interface Link {
  /** `#v1=...` */
  readonly fragment: string;
  /** The names of the files that it holds, and of those that it only names. */
  readonly carried: readonly string[];
  readonly leftOut: readonly string[];
}

export async function toLink(notebook: Notebook): Promise<Link> {
  const { files = [] } = checkSize(notebook);
  const carried = await filesToCarry(files);
  const names = [...files, ...absentFilesOf(notebook)].map(({ name }) => name);
  const entries = names.map((name) => carried.get(name) ?? { name });
  return {
    fragment: `#v1=${toBase64Url(await pack(toRecord(notebook, entries)))}`,
    carried: names.filter((name) => carried.has(name)),
    leftOut: names.filter((name) => !carried.has(name)),
  };
}

/** Each gets a new id: one that the link chose could name a file of the reader's. */
function attached({ name, data }: FileEntry): AttachedFile[] {
  try {
    return data === undefined ? [] : [{ id: randomId(), name, blob: new Blob([fromBase64Url(data)]) }];
  } catch {
    return [];
  }
}

function fromLinkRecord(record: unknown): Notebook {
  const { notebook, files } = fromRecord(record);
  if (files.length === 0) return notebook;
  const carried = files.filter(({ data }) => data !== undefined).slice(0, MOST_FILES);
  const whole = { ...notebook, files: carried.flatMap(attached), absentFiles: files.map(({ name }) => ({ name })) };
  return { ...whole, absentFiles: absentFilesOf(whole) };
}

async function unpack(data: string): Promise<unknown> {
  try {
    // Line breaks, which `atob` skips, and punctuation are often copied with a link. The browser escapes some of them.
    // Some sites add a query of their own at the very end.
    const bytes = fromBase64Url(decodeURIComponent(data.split(/[?&]/)[0]).replace(/[.,;:!?)\]>'"\s]{1,16}$/, ''));
    return JSON.parse(new TextDecoder().decode(await transform(bytes, new DecompressionStream('deflate'))));
  } catch (thrown) {
    throw thrown instanceof NotebookError ? thrown : cutShort();
  }
}

function percentDecoded(data: string): string {
  // A hand-made link may leave the `%` of `# %%` or of `a % b` unescaped. Only one at the very end shows a cut.
  if (/%[0-9A-F]?$/i.test(data)) throw cutShort();
  try {
    return data.replace(/(%[0-9A-F]{2})+/gi, decodeURIComponent);
  } catch {
    throw cutShort();
  }
}

/** Undefined for a fragment that does not claim to hold a notebook. Throws a `NotebookError` for one that fails to. */
export async function fromFragment(fragment: string): Promise<Notebook | undefined> {
  const [, format, data] = /^#(src|v[1-9]\d{0,8})(?:=|%3[Dd])(.*)$/s.exec(fragment) ?? [];
  if (format === undefined) return undefined;
  if (format === 'src') return checkSize(newNotebook(parsePercent(percentDecoded(data)), SOURCE_LINK_SEED));
  if (format !== 'v1') throw new NotebookError(`It is in format ${format}, from a newer Stridescope than this one.`);
  return checkSize(fromLinkRecord(await unpack(data)));
}
