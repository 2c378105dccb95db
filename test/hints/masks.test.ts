import { test } from 'vitest';
import { EVERYDAY_PROGRAMS } from './everyday-programs';
import { ARITHMETIC_CASES } from './masks/arithmetic';
import { CORRECT_PROGRAMS } from './masks/correct-programs';
import { EMPTY_ROW_CASES } from './masks/empty-rows';
import { LEAK_CASES } from './masks/leaks';
import { describeCases, expectSilence } from './support';

describeCases({ ...EMPTY_ROW_CASES, ...LEAK_CASES, ...ARITHMETIC_CASES });

test.each(Object.entries(EVERYDAY_PROGRAMS))('the everyday program %s gets no hint', (_, code) => expectSilence(code));

test.each(Object.entries(CORRECT_PROGRAMS))('a correct %s gets no hint', (_, code) => expectSilence(code));
