import { deflateSync, zipSync, zlibSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { latin1 } from '../../src/formats/bytes';
import { readNpz } from '../../src/formats/npy/archive';
import { readNpy } from '../../src/formats/npy/read';
import { encodeNpy } from '../../src/formats/npy/write';
import { readAnyFormat } from '../../src/formats/read';
import { readSafetensors } from '../../src/formats/safetensors';
import { surveyOf } from '../../src/formats/survey';
import { decodeText } from '../../src/formats/text';
import { listZip, readZip } from '../../src/formats/zip';
import { fuzz, SEEDS } from './fuzz';
import { described, fixture, greyPng, IMAGES, joined, npyWith, refusalOf, safetensorsWith, utf8 } from './support';

function readAll(bytes, options?) {
  const contents = readAnyFormat(bytes, options);
  return contents.array ? [contents.array] : Array.from(contents.members.values(), (read) => read());
}

const refusal = (bytes, options?) => refusalOf(() => readAll(bytes, options));
const header = (descr, shape) => `{'descr': ${descr}, 'fortran_order': False, 'shape': ${shape}}`;

describe('.npy', () => {
  test('what we write is what NumPy writes, byte for byte', () => {
    const values = [0n, 1n, 2n, 3n, 4n, 5n];
    expect(encodeNpy({ dtype: 'int64', shape: [2, 3], values })).toEqual(fixture('matrix.npy'));
    const archive = fixture('shapes.npz');
    const [scalar, empty, , flags] = listZip(archive).map((entry) => readZip(archive, entry));
    expect(encodeNpy({ dtype: 'float64', shape: [], values: [2.5] })).toEqual(scalar);
    expect(encodeNpy({ dtype: 'float64', shape: [0, 3], values: [] })).toEqual(empty);
    expect(encodeNpy({ dtype: 'bool', shape: [1], values: [1] })).toEqual(flags);
  });

  test.each([
    ['keys in any order, in double quotes', '{"shape":(2,),"fortran_order":True,"descr":"u1"}', 'uint8 (2) 0 7'],
    ["Python 2's long integers", header("'|u1'", '(1L, 2L)'), 'uint8 (1,2) 0 7'],
    ['a dtype by name, and data to spare', header("'uint8'", '()'), 'uint8 () 0'],
    ['a bool that is neither 0 nor 1', header("'?'", '(2,)'), 'bool (2) 0 1'],
  ])('a header may have %s', (_, text, expected) => {
    expect(described(readNpy(npyWith(text, [0, 7])))).toBe(expected);
  });

  test.each([
    [header("'<f8'", '(1000000, 1000000)'), /^damaged: Failed to read all data/],
    [header("'<f8'", '(0, 4294967296, 4294967296)'), /^damaged: array is too big/],
    [header("'<f8'", `(${'1, '.repeat(65)})`), /^damaged: maximum supported dimension/],
    [header("'<f8'", '(-1,)'), /^damaged: shape is not valid/],
    [header("'<f8'", '(3)'), /^damaged: shape is not valid: /],
    [header("'<c8'", '()'), /^unsupported: An array of complex numbers/],
    [header("'<M8[ns]'", '()'), /^unsupported: An array of dates/],
    [header("[('O', '<f4')]", '()'), /^unsupported: A structured array/],
    [header("[('a', '|O')]", '()'), /^pickle: /],
    [header("'<f3'", '()'), /^damaged: descr is not a valid dtype descriptor: '<f3'/],
    [`${header("'<f8'", '()')}\n `, /^damaged: Cannot parse header/],
    ["{'descr': '<f8'}", /^damaged: Header does not contain the correct keys: \['descr'\]/],
    [header("'<f8'", '()') + ' '.repeat(20_000), /^damaged: Header info length/],
  ])('refuses header %#', (text, expected) => expect(refusal(npyWith(text, new Uint8Array(8)))).toMatch(expected));
});

describe('.npz', () => {
  const matrix = fixture('matrix.npy');
  function stating(size, archive) {
    for (const { index } of latin1(archive).matchAll(/PK\cA\cB/g))
      new DataView(archive.buffer).setUint32(index + 24, size, true);
    return archive;
  }

  test('a size past the limit is refused, for one member or for all', () => {
    const archive = stating(3 * 2 ** 30, zipSync({ 'a.npy': joined(matrix, new Uint8Array(30_000)) }));
    expect(refusalOf(() => readZip(archive, listZip(archive)[0]))).toBe(
      'tooLarge: it would unpack to 3 GiB, and the limit is 1 GiB',
    );
    const many = zipSync({ 'a.npy': matrix, 'b.npy': matrix, 'c.npy': matrix }, { level: 0 });
    expect(refusal(stating(2 ** 29, many))).toMatch(/^tooLarge: it would unpack to 1.5 GiB/);
  });

  test('a size that lies, or a changed bit, is found out', () => {
    expect(refusal(stating(2 ** 29, zipSync({ 'a.npy': matrix })))).toMatch(/^damaged: its compressed data ends/);
    const longer = zipSync({ 'a.npy': joined(matrix, new Uint8Array(1e5)) });
    expect(refusal(stating(matrix.length, longer))).toBe("damaged: Bad CRC-32 for file 'a.npy'");
    expect(refusal(zipSync({ 'a.npy': matrix }, { level: 0 }).with(200, 1))).toMatch(/Bad CRC-32/);
    expect(refusal(zipSync({ 'a.npy': matrix }).with(30, 0x62))).toMatch(/'a.npy' and header 'b.npy' differ/);
  });

  test('members that are no tensors are left out by name', () => {
    const { members, notes } = readNpz(fixture('mixed.npz'));
    expect([...members.keys()]).toEqual(['x']);
    expect(notes[0]).toContain("'names', 'z', 'objects', 'records'");
  });
});

describe('.safetensors', () => {
  const entry = (changes = {}) => ({ dtype: 'U8', shape: [2], data_offsets: [0, 2], ...changes });

  test.each([
    ['header too large', '{}', 0, 2 ** 40],
    ['invalid header length', '{}', 0, 100],
    ['invalid JSON in header', '{"a', 0],
    ['incomplete metadata, file not fully covered', { a: entry() }, 1],
    ['incomplete metadata, file not fully covered', { a: entry() }, 3],
    ['incomplete metadata, file not fully covered', { a: entry({ shape: [2 ** 40], data_offsets: [0, 2 ** 40] }) }, 2],
    ['invalid offset for tensor `a`', { a: entry({ data_offsets: [1, 3] }) }, 3],
    ['invalid offset for tensor `b`', { a: entry(), b: entry() }, 2],
    ['invalid shape, data type, or offset for tensor', { a: entry({ dtype: 'F16' }) }, 2],
    ['overflow computing buffer size', { a: entry({ shape: [2 ** 40, 2 ** 40] }) }, 2],
    ["invalid shape of tensor 'a'", { a: entry({ shape: [-2] }) }, 2],
    ["invalid dtype of tensor 'a'", { a: entry({ dtype: 'X' }) }, 2],
    ["the metadata 'a' is no string", { __metadata__: { a: 1 } }, 0],
  ])('%s', (message, ...parts) => expect(refusal(safetensorsWith(...parts))).toContain(message));

  test("a tensor may have a name that JavaScript's objects have too", () => {
    const text = `{"__proto__":${JSON.stringify(entry())},"constructor":${JSON.stringify(entry({ data_offsets: [2, 4] }))}}`;
    expect([...readSafetensors(safetensorsWith(text, 4)).tensors.keys()]).toEqual(['__proto__', 'constructor']);
  });

  test('a header of 640 bytes starts as a pickle does, and is none', () => {
    expect(readAll(safetensorsWith(JSON.stringify({ a: entry() }).padEnd(640), 2))).toHaveLength(1);
  });
});

describe('images', () => {
  test.each([...readNpz(fixture('images.npz')).members])('%s is as Pillow reads it', (name, read) => {
    const [{ bytes, ...ours }, { bytes: wanted, ...theirs }] = [readAll(IMAGES[name])[0], read()];
    expect(ours).toEqual(theirs);
    // JPEG leaves the rounding, and how to enlarge subsampled colours, to the decoder.
    const leeway = name.endsWith('.png') ? 0 : name === 'subsampled.jpg' ? 8 : 3;
    expect(Math.max(...Array.from(bytes, (byte, position) => Math.abs(byte - wanted[position])))).toBeLessThanOrEqual(
      leeway,
    );
  });

  test('an orientation is told, and not applied', () => {
    expect(readAnyFormat(IMAGES['turned.jpg']).notes[0]).toContain('np.rot90(x, -1)');
    expect(readAnyFormat(IMAGES['full.jpg']).notes).toEqual([]);
  });

  test('a PNG unpacks to the size in its header, and no further', () => {
    const zeros = zlibSync(new Uint8Array(1e5));
    expect(refusal(greyPng(60_000, 60_000, zeros))).toMatch(/^tooLarge: it would unpack to 3.35 GiB/);
    expect(refusal(greyPng(30_000, 30_000, zeros))).toMatch(/^damaged: its compressed data ends/);
    // With its mark of being the last block cleared, this block of 1 MB repeats to 8 GB.
    const block = deflateSync(new Uint8Array(1e6));
    const bomb = joined([0x78, 1], ...Array(8000).fill(block.with(0, block[0] & 0xfe)));
    expect(described(readAll(greyPng(2, 1, bomb))[0])).toBe('uint8 (1,2) 0 0');
  });

  test('a JPEG that lies, is cut short or is CMYK is refused', () => {
    const jpeg = IMAGES['full.jpg'];
    const frame = latin1(jpeg).indexOf('\xff\xc0');
    const sized = (high) => jpeg.with(frame + 5, high).with(frame + 7, high);
    expect(refusal(sized(0xff))).toMatch(/^tooLarge: it has 65293 × 65291 pixels/);
    expect(refusal(sized(0x10))).toMatch(/^damaged: the JPEG claims 4109 × 4107 pixels/);
    expect(refusal(jpeg.subarray(0, -20))).toBe('damaged: the JPEG is corrupt or cut short');
    expect(refusal(IMAGES['cmyk.jpg'])).toBe('unsupported: A CMYK JPEG');
  });
});

describe('JSON', () => {
  test.each([
    ['[[1, 2], [3, 4]]', 'int64 (2,2) 1 2 3 4'],
    ['\ufeff [1.0, 2]\r\n', 'float64 (2) 1 2'],
    ['[true, false]', 'bool (2) 1 0'],
    ['[NaN, -Infinity, null, 1e2]', 'float64 (4) NaN -Infinity NaN 100'],
    ['[9007199254740993, -9223372036854775808]', 'int64 (2) 9007199254740993 -9223372036854775808'],
    ['[18446744073709551615, 1]', 'uint64 (2) 18446744073709551615 1'],
    ['[[], []]', 'float64 (2,0)'],
    ['{"x": [1], "name": "a\\"]", "tags": [["b"]], "more": {"y": []}, "rate": 0.5}', 'int64 (1) 1; float64 () 0.5'],
  ])('%s', (text, expected) => expect(readAll(utf8(text)).map(described).join('; ')).toBe(expected));

  test.each([
    ['[[1, 2], [3]]', 'it is ragged: [1] has length 1, but [0] has length 2'],
    ['{"x": [[1], 2]}', "it is ragged: 'x'[1] is a number, but 'x'[0] is a list"],
    ['[[], 2]', 'it is ragged: [1] is a number, but [0] is a list'],
    ['[1, [2]]', 'it is ragged: [1] is a list, but [0] is a number'],
    ['[[1, "2"]]', '[0][1] is a string, not a number'],
    ['[1,\n2 3]', "line 2 of the JSON has '3' where a comma or ] should be"],
    ['[1, 2', 'the end of the file'],
    ['[-1, 18446744073709551615]', "a float would round '18446744073709551615'"],
    ['['.repeat(1e5), 'nested more than 64 deep'],
  ])('refuses text %#', (text, expected) => expect(refusal(utf8(text))).toContain(expected));
});

describe('tables', () => {
  const USUAL = 'float64 (2,2) 1.5 -2 3000 4';

  test.each([
    '1.5,-2\n3000,4',
    '\ufeffa,b\r\n1.5,-2\r\n3000,4\r\n',
    '1.5\t-2\r3000\t4',
    '  1.5   -2\n\t3e3 +4  \n',
    '1,5 -2\n3000 4',
    '# a b\n1.5 -2\n# more\n3000 4',
    'a;b\n1,5;−2\n3.000;4',
    'a;b\n1,5;-2\n3\u00a0000,0;4',
    "a;b\n1.5;-2\n3'000;4",
    'sep=|\na|b\n1.5|-2\n3000|4',
    '"a, first","b"\n"1.5", "-2"\n"3,000","4"',
    '"1,5",-2\n3000,4',
    'Results of 2024\n\na,b\n1.5,-2\n\n,\n3000,4\n\n',
    'Results,,\nSensor,7,\nname,a,b\nx,1.5,-2\ny,3000,4\nSource: ours',
    'a,b,\n1.5,-2,\n3000,4,',
    ',,\n,a,b\n,1.5,-2\n,3000,4',
    'a,b\n-,-\n１．５,-2\n3000,4',
    '```csv\nname,a,b\nx,1.5,-2\ny,3000,4\nTotal,3001.5,2\n```',
    'a,b\nmm,kg\n1.5,-2\n3000,4',
    ',0,1\n0,1.5,-2\n1,3000,4',
    ',a,b\n17,1.5,-2\n5,3000,4',
    '"a" "b"\n"1" 1.5 -2\n"2" 3000 4',
    'land,2020,2021\nx,1.5,-2\ny,3000,4',
    'day,a,b\n2024-01-02,1.5,-2\n03.01.2024,3000,4',
    'a,b,kind,place\n1.5,-2,cat,in\n3000,4,dog,out',
    '1.5,-2,cat\n3000,4,dog',
  ])('%j', (text) => expect(described(readAll(utf8(text))[0])).toBe(USUAL));

  test.each([
    ['1,2\n3,4', 'int64 (2,2) 1 2 3 4'],
    ['a,b\nTRUE,false\nFalse, true', 'bool (2,2) 1 0 0 1'],
    ['a,b\n1,\nNA,-inf', 'float64 (2,2) 1 NaN NaN -Infinity'],
    ['name,a,b\nx,NA,\ny,3,4', 'float64 (2,2) NaN NaN 3 4'],
    [',2\n3,4', 'float64 (2,2) NaN 2 3 4'],
    ['a,b\nNA,\n3,4', 'float64 (2,2) NaN NaN 3 4'],
    ['id\n9007199254740993\n1', 'int64 (2) 9007199254740993 1'],
    ['a,b\n1.234,2.345', 'float64 (2) 1.234 2.345'],
    ['1.234\n2.345', 'float64 (2) 1.234 2.345'],
    ['0.123;2.345', 'float64 (2) 0.123 2.345'],
    ['1,234,567;2', 'int64 (2) 1234567 2'],
    ['1.234;2.345', 'int64 (2) 1234 2345', { decimal: ',' }],
    ['a\n1,5\n2', 'float64 (2) 1.5 2', { decimal: ',' }],
    ['a\n1,5\n2,5', 'int64 (2,2) 1 5 2 5', { delimiter: ',' }],
    ['0,1\n2,3', 'int64 (2) 2 3', { header: true }],
    ['land,2020,2021\nx,1,2', 'int64 (2,2) 2020 2021 1 2', { header: false }],
  ])('%j', (text, expected, options?) => expect(described(readAll(utf8(text), options)[0])).toBe(expected));

  test.each([
    ['1,2,3\n4,5', 'row 2 has 2 cells, but row 1 has 3'],
    ['1,2\n\n4,5,6', 'row 3 has 3 cells, but row 1 has 2'],
    ['1,2\n4,5,6\n7,8,9', 'row 2 has 3 cells, but row 1 has 2'],
    ['a,b\n1,2\n3,4x\n5,6', "row 3, column 2 ('b'): '4x' is not a number"],
    ['a,b\n1,20%\n3,40%', "row 2, column 2 ('b'): '20%' is not a number"],
    ['a,b\n1,2 kg\n3,4 kg', "'2 kg' is not a number"],
    ['1,x,3\n4,5,6\n7,8,9', "row 1 has 'x' among numbers"],
    ['loss\n#DIV/0!\n2', "'#DIV/0!' is not a number"],
    ['1x\n2\n3', "'1x'"],
    ['a,b\n1,2\na,b\n3,4', "row 3 has 'a' in the middle of the numbers"],
    ['1.234;2.345', "'1.234' in row 1 is 1.234 or 1234"],
    ['a,b\n"1,234",5', "'1,234' in row 2 is 1234 or 1.234"],
    ['1.5;2\n1,5;2', "'1.5' in row 1 has a decimal point, but '1,5' in row 2 has a decimal comma"],
    ['value\n1,5\n2,5', "'1,5' in row 2 may be one number or two"],
    ['1,5\n2,05', "'2,05' in row 2 may be one number or two"],
    ['1,2\n"3,4\n5,6', 'row 2 opens a quote that is not closed'],
    ['"a"x,1\n"b",2\n"c",3', 'row 1 opens a quote'],
    ['a,b\n1,5,2,5\n3,5,4,5', 'row 2 has 4 cells, but row 1 has 2'],
    ['name,0,1\nx,5,6', 'row 1 may number the columns or be data'],
    ['5%,6%', "'5%' is not a number"],
    ['Dear reader,\nhello.', 'unknown: it is text with no table of numbers in it'],
    ['', 'unknown: it is empty'],
  ])('refuses %j', (text, expected) => expect(refusal(utf8(text))).toContain(expected));

  test.each([
    ['UTF-8', (text) => utf8(text)],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16 with no mark', (text) => Buffer.from(text, 'utf16le').swap16()],
    ['Windows-1252', (text) => joined(text.replace('€', '\x80'))],
  ])('names become labels, from %s', (_, encode) => {
    const { labels } = readAnyFormat(encode('Ort;Größe;€\nKöln;1;2\nUlm;3;4'));
    expect(labels).toEqual([
      ['Köln', 'Ulm'],
      ['Größe', '€'],
    ]);
  });

  test('a long text keeps the number of its rows, wherever a CRLF falls', () => {
    for (const lead of ['', ' ', '  ']) {
      expect(decodeText(utf8(lead + '1\r\n'.repeat(50_000))).length).toBe(lead.length + 100_000);
    }
  });

  test('whatever is left out or filled in is told', () => {
    expect(readAnyFormat(utf8('Title\nname,a,b,kind\nx,1,,cat\n,,,\ny,3,4,dog\nThe end')).notes).toEqual([
      'Skipped row 1, above the table',
      'Skipped row 4, as empty',
      'Skipped row 6, below the table',
      'Column 1 labels the rows, and is not in the array',
      "Left out, as text: 'kind'",
      'A missing value in row 3 is read as NaN',
    ]);
  });
});

test.each([
  [fixture('weights.pt'), /^pickle: .*np\.save\('x\.npy', x\.detach/],
  [fixture('list.pkl'), /^pickle: .*np\.save/],
  [fixture('old.pkl'), /^pickle: /],
  [fixture('objects.npy'), /^pickle: /],
  [joined('GIF89a\0'), /^unknown: it is a GIF image/],
  [zipSync({ 'xl/workbook.xml': utf8('') }), /^unknown: it is a spreadsheet/],
  [joined([1, 2, 3]), /^unknown: it is none of/],
])('foreign file %# is refused for what it is', (bytes, expected) => {
  expect(refusal(bytes)).toMatch(expected);
  expect(refusalOf(() => surveyOf(bytes))).toMatch(expected);
});

test.each(Object.keys(SEEDS))(
  'mutated %s files give a result or a clean error',
  (format) => {
    const { failures, loaded, refused } = fuzz(format, Number(process.env.FUZZ_RUNS ?? 300));
    expect(failures).toEqual([]);
    // Mutants that all fail at the first byte would prove nothing.
    expect(Math.min(loaded, refused)).toBeGreaterThan(0);
  },
  3_600_000,
);
