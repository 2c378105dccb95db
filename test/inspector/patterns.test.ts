import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { patternWords } from '../../src/runtime/inspections/mask/pattern-words';
import { idealOf, recognise } from '../../src/runtime/inspections/mask/recognise';
import { randomFrom } from '../random';

const SETTINGS = { seed: 8, numRuns: 150 };

function grid(rows, columns, keeps) {
  const cells = Uint8Array.from({ length: rows * columns }, (_, at) => keeps(Math.floor(at / columns), at % columns));
  return { rows, columns, cells };
}

function wordsOf(slices, role = 'queries') {
  const { fits, isInverse, isShared } = recognise(slices, role, true);
  return isShared ? `${isInverse ? 'not ' : ''}${patternWords(fits, slices[0], true)}` : undefined;
}

const differences = (one, other) => [...one.cells].flatMap((cell, at) => (cell === other.cells[at] ? [] : [at]));
const documentOf = (position) => [3, 5].filter((start) => position >= start).length;

describe('words', () => {
  test.each([
    ['causal', (query, key) => key <= query],
    ['strictly causal (no query sees itself)', (query, key) => key < query],
    ['causal with offset 1 (each query sees 1 ahead)', (query, key) => key <= query + 1],
    ['not causal', (query, key) => key > query],
    ['causal with a window of 3', (query, key) => key <= query && query - key < 3],
    ['a band of 2 to each side', (query, key) => Math.abs(query - key) <= 2],
    ['a band of 3 back and 1 ahead', (query, key) => key - query <= 1 && query - key <= 3],
    ['the diagonal', (query, key) => query === key],
    ['block diagonal with sizes 3, 2, 4', (query, key) => documentOf(query) === documentOf(key)],
    ['causal and block diagonal with size 3', (query, key) => key <= query && key >= query - (query % 3)],
    ['causal and a prefix of 4 that all see', (query, key) => key <= query || key < 4],
    ['causal and dilated by 2', (query, key) => key <= query && (query - key) % 2 === 0],
    ['padding of queries and keys with length 6', (query, key) => query < 6 && key < 6],
    ['causal and left padding with length 7', (query, key) => key <= query && key >= 2],
  ])('%s', (words, keeps) => {
    expect(wordsOf([grid(9, 9, keeps)])).toBe(words);
  });

  test('a triangle that is not square says which corner it starts from', () => {
    expect(wordsOf([grid(3, 7, (query, key) => key <= query)])).toBe('causal from the first key');
    expect(wordsOf([grid(3, 7, (query, key) => key <= query + 4)])).toBe('causal from the last key (offset 4)');
  });

  test('an example too short to show the structure shares that of the others', () => {
    const slices = [1, 8, 3].map((length) => grid(8, 8, (query, key) => key <= query && key < length));
    expect(wordsOf(slices)).toBe('causal and padding with lengths 1, 8, 3');
  });
});

/** Written as people write masks, and not with the code that is being tested. */
const masks = fc
  .record({
    size: fc.integer({ min: 12, max: 28 }),
    ahead: fc.constantFrom(0, 0, 1, 3, 99),
    behind: fc.constantFrom(4, 7, 99, 99),
    padding: fc.integer({ min: 0, max: 4 }),
    isLeft: fc.boolean(),
  })
  .filter(({ ahead, behind }) => Math.min(ahead, behind) < 99)
  .map(({ size, ahead, behind, padding, isLeft }) =>
    grid(
      size,
      size,
      (query, key) => key - query <= ahead && query - key <= behind && (isLeft ? key >= padding : key < size - padding),
    ),
  );

describe('properties', () => {
  test('a mask of the usual parts is recognised exactly, and so is its inverse', () => {
    const holds = (slice, isInverted) => {
      const given = isInverted ? { ...slice, cells: slice.cells.map((cell) => 1 - cell) } : slice;
      const { fits, isInverse } = recognise([given], 'queries', false);
      const ideal = idealOf(fits[0], slice);
      expect(fits[0].broken).toBe(0);
      expect(differences(given, ideal)).toHaveLength(isInverse ? slice.cells.length : 0);
    };
    fc.assert(fc.property(masks, fc.boolean(), holds), SETTINGS);
  });

  test('a flipped cell is found, unless it makes another pattern', () => {
    const holds = (slice, place) => {
      const flipped = place % slice.cells.length;
      const given = { ...slice, cells: slice.cells.map((cell, at) => (at === flipped ? 1 - cell : cell)) };
      const { fits, isInverse } = recognise([given], 'queries', true);
      const ideal = idealOf(fits[0], slice);
      const found = differences(given, isInverse ? { cells: ideal.cells.map((cell) => 1 - cell) } : ideal);
      expect(found).toHaveLength(fits[0].broken);
      expect(found.length).toBeLessThanOrEqual(1);
    };
    fc.assert(fc.property(masks, fc.nat(), holds), SETTINGS);
  });

  test('lengths are read back from either end', () => {
    const holds = (shorter, isLeft) => {
      const lengths = [9, ...shorter];
      const slice = grid(lengths.length, 9, (row, at) => (isLeft ? 8 - at : at) < lengths[row]);
      expect(wordsOf([slice], 'examples')).toBe(`${isLeft ? 'left ' : ''}padding with lengths ${lengths.join(', ')}`);
    };
    const shorter = fc.array(fc.integer({ min: 1, max: 8 }), { minLength: 1, maxLength: 6 });
    fc.assert(fc.property(shorter, fc.boolean(), holds), SETTINGS);
  });

  test('nothing is claimed of noise', () => {
    const random = randomFrom(1);
    for (let turn = 0; turn < 200; turn++) {
      const [size, share] = [7 + (turn % 10), 0.2 + 0.6 * random()];
      expect(recognise([grid(size, size, () => random() < share)], undefined, false).fits).toEqual([undefined]);
    }
  });
});
