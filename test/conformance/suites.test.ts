import { describe, expect, test } from 'vitest';
import { run } from '../../src/runtime/run';
import { expectAgreement } from './agreement';
import { casesOf, SUITES } from './cases';

describe.each(SUITES)('%s', (suite) => {
  test.each(casesOf(suite))('$id', async (recorded) => {
    const result = await run(recorded.code);
    expectAgreement(result, recorded);
    // Only the traps say which hint they must give, or that they must give none.
    if ('hint' in recorded)
      expect(result.hints).toMatchObject(recorded.hint ? [{ name: recorded.hint, line: recorded.line }] : []);
  });
});
