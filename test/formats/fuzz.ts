// Seeded mutations of good files. Checksums are mostly made to fit again, or no mutant would get past them.

import { unzipSync, unzlibSync, zipSync, zlibSync } from 'fflate';
import { itemSize } from '../../src/engine/dtype';
import { sizeOf } from '../../src/engine/layout/layout';
import { latin1, viewOf } from '../../src/formats/bytes';
import { FormatError } from '../../src/formats/errors';
import { readAnyFormat } from '../../src/formats/read';
import { surveyOf } from '../../src/formats/survey';
import { integersFrom } from '../random';
import { fixture, IMAGES, joined, pngOf, safetensorsWith, utf8 } from './support';

const imagesOf = (extension) => Object.keys(IMAGES).flatMap((name) => (name.endsWith(extension) ? [IMAGES[name]] : []));

export const SEEDS = {
  npy: ['matrix.npy', 'fortran.npy', 'version-3.npy', 'objects.npy'].map(fixture),
  npz: ['zip64.npz', 'shapes.npz', 'mixed.npz'].map(fixture),
  safetensors: ['model.safetensors', 'dtypes.safetensors', 'float8.safetensors'].map(fixture),
  png: imagesOf('.png'),
  jpeg: imagesOf('.jpg'),
  json: ['[[1, 2.5], [NaN, -3e2]]', '{"a": [[true], [false]], "b": "x\\"", "c": [18446744073709551615], "d": {}}'].map(
    utf8,
  ),
  table: [
    '1,2\n3,4\n',
    'Title\n\nname;a;b;\nx;1,5;1.000;\ny;−2;;\nSource\n',
    '# a b\n1e3 nan\n"2" TRUE\n',
    'sep=|\n|0|1\n0|9007199254740993|2\n1|3|4',
    'land\t2020\t2021\r\n"x, y"\t1\t2\r\n',
  ].map(utf8),
};

const PIECES = [
  ...'\0\n\r\t ,;."\'#-()[]{}:09eL\x7f\x80\xff',
  '\xff\xff\xff\xff',
  '4294967296',
  '1e999',
  '99999999999999999999',
  'null',
  'NA',
  '\n\n',
];

function mutated(bytes, below) {
  const [at, length] = [below(bytes.length + 1), below(9)];
  const piece = joined(PIECES[below(PIECES.length)]);
  const spliced = (removed, added) => joined(bytes.subarray(0, at), added, bytes.subarray(at + removed));
  const from = below(bytes.length);
  const result = [
    () => spliced(1, [bytes[at] ^ (1 << below(8))]),
    () => spliced(1, [below(256)]),
    () => spliced(piece.length, piece),
    () => spliced(0, piece),
    () => spliced(length, []),
    () => spliced(0, bytes.subarray(from, from + 2 * length)),
    () => (below(3) === 0 ? bytes.slice(0, at) : spliced(1, [bytes[from]])),
  ][below(7)]();
  return below(2) === 0 ? result : mutated(result, below);
}

function chunksOf(png) {
  const chunks = [];
  for (let start = 8; start < png.length; start += 12 + chunks.at(-1)[1].length) {
    chunks.push([
      latin1(png.subarray(start + 4, start + 8)),
      png.subarray(start + 8, start + 8 + viewOf(png).getUint32(start)),
    ]);
  }
  return chunks;
}

const WITHIN = {
  npz(bytes, below) {
    const members = Object.entries(unzipSync(bytes));
    const member = members[below(members.length)];
    member[1] = mutated(member[1], below);
    return zipSync(Object.fromEntries(members), { level: below(2) });
  },
  safetensors(bytes, below) {
    const end = 8 + viewOf(bytes).getUint32(0, true);
    return safetensorsWith(latin1(mutated(bytes.subarray(8, end), below)), bytes.length - end);
  },
  png(bytes, below) {
    const chunks = chunksOf(bytes);
    const chunk = chunks[below(chunks.length - 1)];
    const isUnpacked = chunk[0] === 'IDAT' && below(2) === 0;
    chunk[1] = isUnpacked ? zlibSync(mutated(unzlibSync(chunk[1]), below)) : mutated(chunk[1], below);
    return pngOf(chunks);
  },
};

export function mutantOf(format, below) {
  const seed = SEEDS[format][below(SEEDS[format].length)];
  return (below(2) === 0 ? mutated : (WITHIN[format] ?? mutated))(seed, below);
}

function readEverything(bytes) {
  surveyOf(bytes);
  const { array, members, labels = [] } = readAnyFormat(bytes);
  for (const { dtype, shape, bytes: data } of array ? [array] : Array.from(members.values(), (read) => read())) {
    const areLabelsWhole = labels.every((names, axis) => !names || names.length === shape[axis]);
    if (data.length !== sizeOf(shape) * itemSize(dtype) || !areLabelsWhole) throw new Error(`(${shape}) does not fit`);
  }
}

export function fuzz(format, runs) {
  const below = integersFrom(1);
  const outcome = { failures: [], loaded: 0, refused: 0 };
  for (let run = 0; run < runs && outcome.failures.length < 5; run++) {
    const bytes = mutantOf(format, below);
    try {
      readEverything(bytes);
      outcome.loaded++;
    } catch (thrown) {
      const isClean =
        thrown instanceof FormatError && !/undefined|Infinity\b.*\bcell/.test(thrown.message.replace(/'.*'/s, ''));
      if (isClean) outcome.refused++;
      else outcome.failures.push(`${thrown.stack.slice(0, 300)} for ${JSON.stringify(latin1(bytes).slice(0, 300))}`);
    }
  }
  return outcome;
}
