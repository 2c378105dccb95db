// No function may make a tensor from a tensor without lineage. A new one that fails here needs mending, or an entry in
// the tables that says how to call it or why it is exempt.
import { beforeAll, expect, test } from 'vitest';
import { assign, literal, readAll } from '../../src/engine';
import { define, tensorLike } from '../../src/libraries/numpy/core/define';
import { newArray } from '../../src/libraries/numpy/core/values';
import { EXEMPTIONS, FALLBACK_CALLS, OTHER_RECEIVERS, SPECIAL_CALLS, TENSOR_CALLS } from './registry-tables';
import { Trial, walkRegistry } from './registry-walk';

// Most of the calls tried are refused, and collecting a stack for each would be a large part of the time.
beforeAll(() => {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  // The files that come later share this process.
  return () => {
    Error.stackTraceLimit = stackTraceLimit;
  };
});

const registry = walkRegistry(OTHER_RECEIVERS);
const covers = (pattern, name) => (pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : name === pattern);

function genericOutcomes(trial) {
  const outcomes = TENSOR_CALLS.flatMap((call) => trial.attempt(call) ?? []);
  if (outcomes.some(({ reached }) => reached.length > 0)) return outcomes;
  for (const call of FALLBACK_CALLS) {
    const outcome = trial.attempt(call);
    if (outcome) return [...outcomes, outcome];
  }
  return outcomes;
}

function complaintAbout(trial, special?) {
  const outcomes = special ? [trial.attempt(special) ?? []].flat() : genericOutcomes(trial);
  if (outcomes.length === 0) return 'no call fits';
  const lost = outcomes.find(
    ({ names, reached }) =>
      reached.some(({ length }) => length === 0) || (special && names.some((name) => !reached.flat().includes(name))),
  );
  return lost && `no lineage for (${lost.call})`;
}

test('every function that makes a tensor from a tensor keeps the lineage', () => {
  const complaints = [...registry]
    .filter(([name]) => !EXEMPTIONS.some((pattern) => covers(pattern, name)))
    .map(([name, entry]) => [name, complaintAbout(new Trial(entry), SPECIAL_CALLS[name])])
    .filter(([, complaint]) => complaint);
  expect(complaints.map((each) => each.join(': '))).toEqual([]);
});

test('the walk finds functions, ufuncs, submodules, methods and properties', () => {
  const wanted = [
    'numpy.concatenate',
    'numpy.add',
    'numpy.linalg.norm',
    'numpy.ndarray.sum',
    'numpy.ndarray.T',
    'numpy.ufunc.at',
    'operator.add',
    'nd4j.Nd4j.concat',
    'nd4j.INDArray.mmul',
    'nd4j.SDVariable.get',
  ];
  expect(wanted.filter((name) => !registry.has(name))).toEqual([]);
});

test('the tables name only what exists', () => {
  const names = [...registry.keys()];
  const listed = [...EXEMPTIONS, ...Object.keys(SPECIAL_CALLS)];
  expect(listed.filter((pattern) => !names.some((name) => covers(pattern, name)))).toEqual([]);
});

const byRawElements = (tensor) => literal({ shape: tensor.shape, dtype: tensor.dtype, values: readAll(tensor) });

test.each([
  ['returns raw elements', ({ x }) => newArray(byRawElements(x)), 'no lineage for (a)'],
  ['writes raw elements', ({ x }) => assign(x, byRawElements(x)), 'no lineage for (a)'],
  ['accepts no generic call', ({ x }) => assign(x, literal({ shape: [7], dtype: 'bool', values: [] })), 'no call fits'],
])('a function that %s is caught', (_, run, complaint) => {
  const careless = define('test.careless', { doc: '', params: { x: tensorLike }, run });
  expect(complaintAbout(new Trial({ text: 'careless', module: 'numpy', maker: 'numpy.array' }, { careless }))).toBe(
    complaint,
  );
});
