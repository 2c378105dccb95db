// Loading from Python. What real libraries read from the fixtures is recorded in loading.jsonl.

import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { readData } from '../../src/cli/read-data';
import { AttachedFiles } from '../../src/runtime/notebook/files';
import { run } from '../../src/runtime/run';
import { expectAgreement } from '../conformance/agreement';
import { readJsonLines } from '../conformance/cases';
import { integersFrom } from '../random';
import { open, pictureOf, printed } from '../runtime/support';
import { mutantOf } from './fuzz';
import { FIXTURES, fixture, IMAGES } from './support';

const readFile = (path) => IMAGES[path] ?? readData(fileURLToPath(FIXTURES) + path);

const outcomeOf = async (code, reader = readFile) => (await printed(code, { readFile: reader })).trim();

test.each(readJsonLines(new URL('./loading.jsonl', import.meta.url)))('$id', async (recorded) => {
  expectAgreement(await run(recorded.code, { readFile }), recorded);
});

test.each([
  ["torch.load('weights.pt', weights_only=True)", /^UnsupportedError: torch.load of the pickle 'weights.pt'.*np.save/],
  ["import pickle\npickle.load(open('list.pkl', 'rb'))", /^UnsupportedError: Loading the pickle 'list.pkl'.*np.save/],
  ["import pickle\npickle.loads(b'')", /^UnsupportedError: pickle.loads .*np.save/],
  ["np.load('weights.pt')", /^ValueError: This file contains pickled .*np.save/],
  ["np.load('objects.npy', allow_pickle=True)", /^UnsupportedError: Loading the pickle 'objects.npy'.*np.save/],
  ["import safetensors.torch as s\ns.load_file('weights.pt')", /^UnsupportedError: Loading the pickle/],
  ["np.load('mixed.npz')['names']", /^UnsupportedError: An array of strings \(dtype '<U3'\) in 'mixed.npz'/],
  ["import safetensors.torch as s\ns.load_file('float8.safetensors')", /^UnsupportedError: A tensor of dtype F8_E4M3/],
  ["import safetensors.numpy as s\ns.save_file({}, 'x')", /^UnsupportedError/],
  ["np.save('x', 1)", /^UnsupportedError/],
  ["np.load('matrix.npy', 'r+')", /^UnsupportedError: Writing a file/],
  ["open('x', 'w')", /^UnsupportedError: Writing a file/],
  ["import stridescope\nstridescope.load('cut.npy')", /^ValueError: cannot load 'cut.npy': Failed to read all data/],
])('%j is refused', async (code, expected) => expect(await outcomeOf(code)).toMatch(expected));

test('TensorFlow gets its own tensors', async () => {
  const code = "from safetensors.tensorflow import load_file\nprint(load_file('model.safetensors')['step'] + 1)";
  expect(await outcomeOf(code)).toBe('tf.Tensor(8, shape=(), dtype=int64)');
});

test('stridescope.load gives NumPy arrays, whose cells are sources', async () => {
  const code = `from stridescope import load, sources
print(load('RGB.png').shape, load('excel.csv').tolist(), load('fortran.npy').strides)
print(repr(load('model.safetensors')['layer.bias']), list(load('mixed.npz')))
for x in load('matrix.npy'), load('dtypes.npz')['float16']:
    print(sources(x.T + 1, (2, 1), x))`;
  expect((await outcomeOf(code)).split('\n')).toEqual([
    '(11, 13, 3) [[1.0, 2.5], [3.0, nan]] (4, 8, 24)',
    "array([ 0.10009766, -2.5       ], dtype=float32) ['x']",
    '[(1, 2)]',
    '[(1, 2)]',
  ]);
});

test.each([
  [`['"a", b', '1,2', '3,4'], delimiter=',', skiprows=1`, [undefined, ['a', 'b']]],
  ["['# a b c', '1 2 3', '4 5 6'], skiprows=1, usecols=(-1, 0), unpack=True", [['c', 'a'], undefined]],
  ["['a b', '1 2'], skiprows=1", [['a', 'b']]],
  ["['A long title', '1 2', '3 4'], skiprows=1", [undefined, undefined]],
  ["['1 2', '3 4'], skiprows=1", [undefined]],
])('np.loadtxt(%s) labels its picture with %j', async (given, labels) => {
  const { scene } = await open(`t = np.loadtxt(${given})`);
  expect(pictureOf(scene, 't').axes.map((axis) => axis.labels)).toEqual(labels);
});

test('a table keeps its labels where it is used, but not once it has been rearranged in place', async () => {
  const columnsIn = async (code) => {
    const { scene } = await open("t = np.loadtxt(['a b', '2 1', '4 3'], skiprows=1)", code);
    return pictureOf(scene, 't').axes[1].labels;
  };
  expect(await columnsIn('first = t[:, 0]')).toEqual(['a', 'b']);
  expect(await columnsIn('t.sort()\nfirst = t[:, 0]')).toBeUndefined();
});

test('the command line reads only regular files within the limit', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'stridescope-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'huge.npy');
  writeFileSync(path, '');
  truncateSync(path, 600e6);
  expect(await outcomeOf(`np.load(${JSON.stringify(path)})`, readData)).toMatch(
    /^MemoryError: cannot read '.*huge.npy': it has 600 MB, and the limit for a file is 512 MB/,
  );
  expect(await outcomeOf("np.load('/dev/null')", readData)).toMatch(/^OSError: .* it is not a regular file/);
});

test('a notebook finds a file by its name, and says which it has', async () => {
  const reader = await new AttachedFiles().open([{ id: '1', name: 'é.npy', blob: new Blob([fixture('matrix.npy')]) }]);
  for (const path of ['./é.npy', '/data/e\u0301.npy', 'C:\\\\data\\\\é.npy']) {
    expect(await outcomeOf(`print(np.load('${path}').sum())`, reader)).toBe('15');
  }
  expect(await outcomeOf("np.load('y.npy')", reader)).toMatch(
    /^FileNotFoundError: .*'y.npy'\nThis notebook has 'é.npy'.*drop/,
  );
});

const LOADERS = {
  npy: 'repr(np.load(path))',
  npz: 'repr(dict(np.load(path)))',
  safetensors: 'repr(safetensors.numpy.load_file(path))',
  table: `np.genfromtxt(path, invalid_raise=False), np.loadtxt(path, delimiter=',', quotechar='"')`,
};

test.each(Object.entries(LOADERS))(
  'mutated %s files raise no internal error in the real loaders',
  async (format, call) => {
    const below = integersFrom(2);
    const types = new Set();
    for (let count = 0; count < Number(process.env.FUZZ_RUNS ?? 40); count++) {
      const bytes = mutantOf(format, below);
      const { error } = await run(`import safetensors.numpy\npath = 'x'\n${call}`, {
        readFile: () => bytes,
        trace: false,
      });
      expect(error?.type, error?.message).not.toBe('InternalError');
      types.add(error?.type);
    }
    expect(types.size).toBeGreaterThan(1);
  },
  3_600_000,
);
