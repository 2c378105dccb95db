import { expect, test } from 'vitest';
import { surveyOf } from '../../src/formats/survey';
import { loadingCell, mentionsFile } from '../../src/notebook/loading-cell';
import { fixture, utf8 } from '../formats/support';

const cellFor = (name, bytes, code = 'import numpy as np') => loadingCell(name, surveyOf(bytes), code).text;

test.each([
  ['x.npy', "x = np.load('x.npy')"],
  ['2 Größen (1).npy', "data_2_Grossen_1 = np.load('2 Größen (1).npy')"],
  ['lambda.npy', "lambda_2 = np.load('lambda.npy')"],
  ['np.npy', "np_2 = np.load('np.npy')"],
  ['数据.npy', "data = np.load('数据.npy')"],
  ["a'\\\n\u202e", "a = np.load('a\\'\\\\\\u000a\\u202e')"],
])('is valid for the name %j', (name, expected) => {
  expect(cellFor(name, fixture('matrix.npy'))).toBe(expected);
  expect(mentionsFile(expected, name)).toBe(true);
});

test.each([
  ['1 2\n3 4.5', "t = np.loadtxt('t')"],
  ['a\tb\r\n1\t2\r\n', "# Columns: 'a', 'b'\nt = np.loadtxt('t', dtype=np.int64, delimiter='\\t', skiprows=1)"],
  ['\ufeff1,2', "import stridescope\n\nt = stridescope.load('t')"],
  ['1,5;2', "import stridescope\n\nt = stridescope.load('t')"],
  ['1,2\n3', "import stridescope\n\nt = stridescope.load('t')"],
])('uses NumPy for %j only if NumPy reads it', (text, expected) => expect(cellFor('t', utf8(text))).toBe(expected));

test('names the members of an archive, and overwrites no variable', () => {
  expect(cellFor('z.npz', fixture('zip64.npz'), 'a = 1')).toBe(
    "import numpy as np\n\nz = np.load('z.npz')\na_2 = z['a']\nb = z['b']",
  );
  expect(cellFor('m', fixture('model.safetensors'))).toContain("m = safetensors.torch.load_file('m')");
});
