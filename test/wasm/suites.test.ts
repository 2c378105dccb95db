// The recorded programs again, by the fastest ways: Wasm kernels for every size, no record, and memory reused at once.
import { expect, test } from 'vitest';
import { DeviceFault } from '../../src/engine/backend';
import { expectAgreement } from '../conformance/agreement';
import { casesOf, SUITES, sampleOf } from '../conformance/cases';
import { forcedCpu, runReclaiming, runSpilling } from './support';

const SAMPLE = sampleOf(casesOf(...SUITES.filter((suite) => !suite.startsWith('python'))), 580);
const cpu = forcedCpu();
const restarted = [];

test.each(SAMPLE)('$suite $id', async (recorded) => {
  const result = await runReclaiming(cpu, recorded.code).catch((thrown) => {
    if (!(thrown instanceof DeviceFault)) throw thrown;
    restarted.push(recorded.id);
    return runSpilling(cpu, recorded.code);
  });
  result.accelerator.release();
  expectAgreement(result, recorded);
});

test('few of them had to start again, which gives the right answer but takes twice as long', () => {
  expect(restarted.length, restarted.join()).toBeLessThan(SAMPLE.length / 200);
});
