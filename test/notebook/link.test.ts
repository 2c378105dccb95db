import { constants, deflateRawSync, deflateSync, inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { removeCell, TEXT_LIMIT_BYTES } from '../../src/notebook/document';
import { fromFragment, toLink } from '../../src/notebook/link';
import { NotebookError } from '../../src/notebook/record';
import {
  anyNotebook,
  bytesOf,
  contentOf,
  fileOf,
  notebookOf,
  readSample,
  refusalOf,
  SAMPLE,
  SAMPLE_BYTES,
  SAMPLE_TITLE,
  textsOf,
} from './support';

const LINK = readSample('link-v1.txt');
const CELL = { kind: 'code', text: 'x = 1' };

const packed = (text) => `#v1=${deflateSync(text).toString('base64url')}`;
const linkTo = (record) => packed(JSON.stringify(record));

const toFragment = async (notebook) => (await toLink(notebook)).fragment;

describe('#v1=', () => {
  test('a link from the first release opens', async () => {
    expect(contentOf(await fromFragment(LINK))).toEqual(SAMPLE);
  });

  test('a new link holds the same record as one from the first release', async () => {
    const unpacked = (fragment) => JSON.parse(inflateSync(Buffer.from(fragment.slice(4), 'base64url')));
    expect(unpacked(await toFragment(await fromFragment(LINK)))).toEqual(unpacked(LINK));
  });

  test('any notebook comes back as it was, from characters that are safe in a URL', async () => {
    const property = fc.asyncProperty(anyNotebook, async (notebook) => {
      const fragment = await toFragment(notebook);
      expect(fragment).toMatch(/^#v1=[\w-]+$/);
      expect(contentOf(await fromFragment(fragment))).toEqual(contentOf(notebook));
    });
    await fc.assert(property, { seed: 3, numRuns: 60 });
  });

  test('open inspectors go along, and an unknown one costs only them', async () => {
    const reopened = async (inspectors) => {
      const notebook = await fromFragment(linkTo({ cells: [{ ...CELL, inspectors }], seed: 0 }));
      return (await fromFragment(await toFragment(notebook))).cells[0];
    };
    expect((await reopened(['dependencies', 'mask'])).inspectors).toEqual(['dependencies', 'mask']);
    expect(await reopened(['telescope'])).toMatchObject({ ...CELL, inspectors: undefined });
  });

  test('the pin of a deleted cell is left out', async () => {
    const notebook = await fromFragment(LINK);
    expect((await fromFragment(await toFragment(removeCell(notebook, notebook.pin.cellId)))).pin).toBeUndefined();
  });

  test.each([
    ['punctuation after it', `${LINK}).`],
    ['an angle bracket after it, as a browser escapes that', `${LINK}%3E`],
    ['a query that a site has added', `${LINK}?utm_source=forum&page=2`],
    ['a parameter that a site has added', `${LINK}&fbclid=abc`],
    ['its equals sign escaped', LINK.replace('=', '%3D')],
    ['the line breaks of a mail', `${LINK.slice(0, 70)}%0D%0A${LINK.slice(70, 140)}%20${LINK.slice(140)}`],
  ])('opens with %s', async (_, fragment) => {
    expect(contentOf(await fromFragment(fragment))).toEqual(SAMPLE);
  });

  test('cut short anywhere, it says so', async () => {
    for (let length = '#v1='.length; length < LINK.length; length++)
      expect(await refusalOf(fromFragment(LINK.slice(0, length)))).toContain('cut short');
  });

  test('with a character changed, it never opens as another notebook', async () => {
    const place = fc.integer({ min: '#v1='.length, max: LINK.length - 1 });
    const property = fc.asyncProperty(place, fc.constantFrom(...'Aq7_-%é'), async (at, character) => {
      const opened = await fromFragment(LINK.slice(0, at) + character + LINK.slice(at + 1)).catch((thrown) => thrown);
      if (opened instanceof NotebookError) expect(opened.message).toContain('damaged');
      else expect(contentOf(opened)).toEqual(SAMPLE);
    });
    await fc.assert(property, { seed: 4 });
  });

  test.each([null, [], { seed: 1 }, { cells: [CELL] }, { cells: [{ kind: 'raw', text: '' }], seed: 1 }])(
    'the record %j is refused',
    async (record) => {
      expect(await refusalOf(fromFragment(linkTo(record)))).toContain('does not hold');
    },
  );

  test('faulty settings and unknown fields are left out, and the text is kept', async () => {
    const cell = { ...CELL, focus: { line: -1 }, axes: [{ picture: 'x', placements: ['depth'] }], colour: 'red' };
    const record = { cells: [cell], seed: 1, backend: 'tpu', pin: { cell: 5, picture: 'x', position: [] }, extra: 1 };
    expect(contentOf(await fromFragment(linkTo(record)))).toEqual(contentOf(notebookOf(CELL.text)));
  });

  test('a newer format is refused by name', async () => {
    expect(await refusalOf(fromFragment(LINK.replace('#v1=', '#v2=')))).toMatch(/v2, from a newer/);
  });
});

describe('files in a link', () => {
  const noise = (length, seed) => fc.sample(fc.noBias(fc.nat(255)), { numRuns: length, seed });

  test('a link from the first release that carried them opens, with its title', async () => {
    const notebook = await fromFragment(readSample('link-v1-files.txt'));
    expect(contentOf(notebook)).toEqual(SAMPLE);
    expect(notebook).toMatchObject({
      title: SAMPLE_TITLE,
      files: [{ name: 'small.npy' }],
      absentFiles: [{ name: 'large.npy' }],
    });
    expect(await bytesOf(notebook.files[0])).toEqual(SAMPLE_BYTES);
  });

  test('the smallest go along while they fit once packed, and the reader learns the names of the rest', async () => {
    const files = [
      fileOf('second noise', noise(14_000, 1)),
      fileOf('first noise', noise(13_000, 2)),
      fileOf('zeros', new Uint8Array(300_000)),
      fileOf('too many zeros', new Uint8Array(900_000)),
      fileOf('empty', []),
    ];
    const { fragment, carried, leftOut } = await toLink({ ...notebookOf('x'), files, absentFiles: [{ name: 'lost' }] });
    expect([carried, leftOut]).toEqual([
      ['first noise', 'zeros', 'empty'],
      ['second noise', 'too many zeros', 'lost'],
    ]);
    const opened = await fromFragment(fragment);
    expect([opened.files, opened.absentFiles].map((some) => some.map(({ name }) => name))).toEqual([carried, leftOut]);
    expect(await bytesOf(opened.files[0])).toEqual(await bytesOf(files[1]));
  });

  test("it cannot name a file in the reader's storage", async () => {
    const files = [
      { name: 'a', id: 'theirs' },
      { name: 'b', id: 'theirs', data: 'AA' },
    ];
    expect(JSON.stringify(await fromFragment(linkTo({ cells: [CELL], seed: 1, files })))).not.toContain('theirs');
  });
});

describe('#src=', () => {
  test('opens percent-encoded text as cells, with the seed 0', async () => {
    const notebook = await fromFragment(`#src=${encodeURIComponent('# %% [markdown]\n# é\n# %%\na + b % 10')}`);
    expect(notebook).toMatchObject({ seed: 0, cells: [{ kind: 'markdown', text: 'é' }, { text: 'a + b % 10' }] });
  });

  test('a plus stays a plus, and a % that escapes nothing stays too', async () => {
    expect(textsOf(await fromFragment('#src=a+b%20%%20c%0A#%20%%%0Ad'))).toEqual(['a+b % c', 'd']);
  });

  test.each(['x%', 'x%2', 'x%C3', 'x%F0%9F%99'])('%s is cut short', async (data) => {
    expect(await refusalOf(fromFragment(`#src=${data}`))).toContain('cut short');
  });
});

test.each(['', '#', '#section', '#v=1', '#source=x'])('%j is not a notebook, and no error', async (fragment) => {
  expect(await fromFragment(fragment)).toBeUndefined();
});

describe('the limit', () => {
  const tooLong = 'x'.repeat(TEXT_LIMIT_BYTES + 1);

  test('lets the longest text through, even when JSON escapes every character', async () => {
    const text = '\x01'.repeat(TEXT_LIMIT_BYTES);
    const [opened] = textsOf(await fromFragment(await toFragment(notebookOf(text))));
    expect(opened === text).toBe(true);
  });

  test.each([
    ['sharing', () => toFragment(notebookOf(tooLong))],
    ['#src=', () => fromFragment(`#src=${tooLong}`)],
    ['#v1=', () => fromFragment(linkTo({ cells: [{ kind: 'code', text: tooLong }], seed: 1 }))],
    ['a short link that unpacks to far more', () => fromFragment(packed(Buffer.alloc(10 * TEXT_LIMIT_BYTES)))],
  ])('holds for %s', async (_, attempt) => {
    expect(await refusalOf(attempt())).toContain('2 MB');
  });

  test('stops a link that would unpack to 4 GB', async () => {
    // A block that ends in a full flush stands alone, so it can be repeated.
    const block = deflateRawSync(Buffer.alloc(4_000_000), { finishFlush: constants.Z_FULL_FLUSH });
    const data = Buffer.concat([Buffer.from([0x78, 0x9c]), ...new Array(1000).fill(block)]).toString('base64url');
    expect(await refusalOf(fromFragment(`#v1=${data}`))).toContain('2 MB');
  });

  test('has a twin for the number of cells', async () => {
    const linkOf = (count) => linkTo({ cells: new Array(count).fill({ kind: 'code', text: '' }), seed: 1 });
    expect((await fromFragment(linkOf(2000))).cells).toHaveLength(2000);
    expect(await refusalOf(fromFragment(linkOf(2001)))).toContain('2,000 cells');
  });
});
