// Whole runs on the GPU: the recorded cases, where data lives, the device's limits, and its faults.

import { beforeAll, describe, expect, test } from 'vitest';
import { connect, WebgpuAccelerator } from '../../src/backends/webgpu';
import { crossoverOf } from '../../src/backends/webgpu/crossover';
import * as engine from '../../src/engine';
import { NotebookService } from '../../src/runtime/notebook/service';
import { run, runScript } from '../../src/runtime/run';
import { expectAgreement } from '../conformance/agreement';
import { casesOf, SUITES, sampleOf } from '../conformance/cases';
import { newCensus, newGpu, openDevice, startThread } from './support';
import { expectSame } from './twins';

/** Compiling shaders takes most of the time, so a case must be short. And a hash magnifies last digits, which may differ. */
const suitsGpu = ({ code }) => code.length < 700 && !code.includes('hash(');
const SAMPLE = SUITES.flatMap((suite) => sampleOf(casesOf(suite).filter(suitsGpu), 2));

let gpu: ReturnType<typeof newGpu>;
beforeAll(() => {
  gpu = newGpu();
});

test.each(SAMPLE)('$suite $id', async (recorded) => {
  expectAgreement(await run(recorded.code, { gpu, timeoutSeconds: 170 }), { ...recorded, approx: true });
  expect(gpu.problem).toBeUndefined();
});

const COUNTING = 'x = np.arange(5000, dtype=np.int32)\nprint(x[-1])\ny = x + x\nprint(y[-1])\nprint((y + x)[-1])';
const COUNTED = '4999\n9998\n14997\n';

describe('memory', () => {
  test('a chain of kernels is one batch, and only the cell that is printed comes back', async () => {
    const batches = [];
    const spied = newGpu({}, (batch) => batches.push({ ...batch, reads: batch.reads.map(({ length }) => length) }));
    const chain =
      'x = np.arange(100_000, dtype=np.int32)\nfor _ in range(20):\n    x = x + x[::-1]\nx[:5] = x[5:10]\nprint(x[0])';
    expect((await run(chain, { gpu: spied })).stdout).toBe((await run(chain)).stdout);
    expect(batches.map(({ reads, uploads }) => ({ reads, uploads }))).toEqual([{ reads: [4], uploads: [] }]);
  });

  test('a full arena spills to the host, and loses nothing', async () => {
    const device = await openDevice();
    const work = () => {
      const all = Array.from({ length: 30 }, (_, start) =>
        engine.iota({ count: 1000, dtype: 'int32', start, step: 1 }),
      );
      expect(device.pool.lent).toBeLessThan(10);
      return all.reduce((total, each) => engine.map({ operator: 'add', inputs: [total, each] }));
    };
    for (const limits of [
      { bytes: 20_000, buffers: 100 },
      { bytes: 2 ** 30, buffers: 5 },
    ])
      expect(expectSame(device, work, undefined, { limits }).cpu).toBe(0);
    expect(device.pool.lent).toBe(0);
  });

  test('what does not fit in the pool is freed at the release, with no further batch', async () => {
    const destroyed = [];
    const device = await connect(startThread({}, (batch) => destroyed.push(...batch.destroyed)));
    const accelerator = new WebgpuAccelerator(device, { smallestWork: 0 });
    for (const buffer of [0, 1, 2].map(() => device.pool.take(100 * 2 ** 20, 'kernel'))) device.pool.giveBack(buffer);
    accelerator.release();
    expect(destroyed).toHaveLength(1);
  });

  test('a thousand runs of a notebook leak no buffers', async () => {
    const census = newCensus();
    const notebook = notebookOn({ census });
    const counts = [];
    for (let turn = 0; turn < 1000; turn++) {
      const { error, kernels } = await notebook.run(
        `x = np.arange(${5 + (turn % 50) * 7}, dtype=np.int32)\ny = x + x${turn % 2 ? '' : '[:, 0]'}`,
      );
      expect([error?.type, kernels.webgpu > 0]).toEqual([turn % 2 ? undefined : 'IndexError', true]);
      counts.push(Atomics.load(census, 0));
    }
    expect(counts[999]).toBe(counts[199]);
  });
});

function notebookOn(settings, adapter = { name: 'test', isSoftware: true }) {
  const threads = [];
  const service = new NotebookService({
    startThread: () => threads[threads.push(startThread(settings)) - 1],
    findAdapter: async () => adapter,
  });
  let id = 0;
  async function runText(text, changes = {}) {
    const outcome = {};
    const cells = [{ id: 'cell', number: 1, text, focus: {} }];
    const request = { id: ++id, seed: 0, timeoutSeconds: 30, room: 800, cells, backend: 'webgpu', ...changes };
    await service.run(request, (event) => Object.assign(outcome, event.kind === 'output' ? event.output : event));
    return outcome;
  }
  return { service, threads, run: runText };
}

describe('limits and faults give the same answer', () => {
  test('a launch of more groups than the device takes is split', async () => {
    const split = newGpu({ limits: { maxComputeWorkgroupsPerDimension: 2 } });
    expect(await run(COUNTING, { gpu: split })).toMatchObject({ stdout: COUNTED, ops: { cpu: 0 } });
  });

  test('a tensor beyond the binding limit goes to the CPU, with the reason', async () => {
    const small = newGpu({ limits: { maxStorageBufferBindingSize: 2 ** 20 } });
    const text = 'x = np.arange(300_000, dtype=np.int32)\nprint(np.arange(3, dtype=np.int32) + x[-3:].copy())';
    const said = [];
    const output = {
      write: (piece) => said.push(piece),
      remark: (remark, { line }) => said.push(`${line}: ${remark}`),
    };
    const { ops } = await runScript({ name: 'large', text }, output, { gpu: small });
    expect(said[0]).toBe(
      '1: this ran on the CPU, because it needs a buffer of more than the 1 MiB that this GPU can bind',
    );
    expect(said.join('')).toContain('[299997 299999 300001]');
    expect(ops).toEqual({ cpu: 2, webgpu: 2 });
  });

  test.each([
    [{ hasNoAdapter: true }, 'WebGPU found no adapter'],
    [{ losesAfter: 0 }, 'the GPU device was lost'],
    [{ losesAfter: 2 }, 'the GPU device was lost'],
    [{ largestAllocation: 1000 }, 'the GPU ran out of memory'],
  ])('%o', async (settings, problem) => {
    const faulty = newGpu(settings);
    const guarded = `try:\n    ${COUNTING.replaceAll('\n', '\n    ')}\nexcept BaseException:\n    print("caught")\nfinally:\n    print("end")`;
    expect(await run(guarded, { gpu: faulty })).toMatchObject({
      stdout: `${COUNTED}end\n`,
      error: null,
      ops: { webgpu: 0 },
    });
    expect(faulty.problem).toBe(problem);
    expect(await notebookOn(settings).run(COUNTING)).toMatchObject({
      printed: { text: COUNTED },
      error: undefined,
      gpuProblem: problem,
      kernels: { webgpu: 0 },
    });
  });

  test('the time limit ends a run that waits for the device, and the next run works', async () => {
    const endless = 'x = np.arange(200_000, dtype=np.int32)\nwhile True:\n    x = x + x';
    expect((await run(endless, { gpu, timeoutSeconds: 0.3 })).error?.type).toBe('TimeoutError');
    expect(await run(COUNTING, { gpu })).toMatchObject({ stdout: COUNTED, ops: { cpu: 0 } });
  });
});

describe('the notebook', () => {
  test('draws the same pictures from either back end, and times its steps', async () => {
    const notebook = notebookOn({});
    const text = 'x = np.arange(12, dtype=np.int32).reshape(3, 4)\nv = x.T\nx[x > 8] = 0';
    const tilesOf = ({ scene }) =>
      scene.pictures.map(({ picture: { label, tile, summary } }) => ({ label, tile, summary }));
    const [onGpu, onCpu] = [await notebook.run(text), await notebook.run(text, { backend: 'cpu' })];
    expect(tilesOf(onGpu)).toEqual(tilesOf(onCpu));
    expect([onGpu, onCpu].map(({ scene }) => scene.execution)).toEqual(
      ['webgpu', 'cpu'].map((backend) => [{ backend, milliseconds: expect.any(Number) }]),
    );
  });

  test('the check finds the one step whose last digits differ', async () => {
    const notebook = notebookOn({});
    await notebook.run('x = np.arange(200, dtype=np.float32)\ns = np.sin(x)\nt = s + s', {
      backend: 'cpu',
      isComparing: true,
    });
    const { compared, places, pictures } = notebook.service.compared(0, 800);
    expect(compared).toBe(3);
    expect(places).toMatchObject([{ line: 2, text: 'np.sin(x)', size: 200, isRounding: true }]);
    expect(pictures.map(({ label }) => label)).toEqual(['WebGPU', 'CPU', 'differs']);
  });
});

describe('Auto', () => {
  const SLOW = 'import time\nstart = time.perf_counter()\nwhile time.perf_counter() < start + 0.15: pass';

  test('opens no device for a software adapter or when the CPU is chosen, and measures any other', async () => {
    const [software, hardware] = [notebookOn({}), notebookOn({}, { name: 'test', isSoftware: false })];
    await software.run(SLOW, { backend: 'auto' });
    await hardware.run(SLOW, { backend: 'cpu' });
    expect([software.threads.length, hardware.threads.length]).toEqual([0, 0]);
    await hardware.run(SLOW, { backend: 'auto' });
    expect(hardware.threads.length).toBe(1);
    expect((await hardware.run('x = np.arange(10) + 1', { backend: 'auto' })).kernels.webgpu).toBe(0);
  });

  test('the crossover is the first size from which the GPU wins twice', () => {
    expect(crossoverOf((size) => size >= 2 ** 16)).toBe(2 ** 16);
    expect(crossoverOf((size) => size === 2 ** 12 || size >= 2 ** 18)).toBe(2 ** 18);
    expect(crossoverOf(() => false)).toBe(Number.POSITIVE_INFINITY);
  });

  test('a loop of small writes brings a large tensor home', async () => {
    const work = () => {
      const large = engine.iota({ count: 5000, dtype: 'int32', start: 0, step: 1 });
      const cell = (offset) => engine.view(large, { shape: [], strides: [], offset });
      for (let offset = 1; offset < 200; offset++) engine.assign(cell(offset), cell(offset + 7));
      return large;
    };
    expect(expectSame(await openDevice(), work, undefined, { smallestWork: 1000 })).toEqual({ cpu: 191, webgpu: 9 });
  });

  test('past the crossover a kernel goes to the GPU, and so does a small one on what is there', async () => {
    const device = await openDevice();
    const work = () => {
      const [small, large] = [10, 5000].map((count) => engine.iota({ count, dtype: 'int32', start: 0, step: 1 }));
      const part = engine.copy({ source: engine.view(large, { shape: [10], strides: [7], offset: 3 }) });
      return engine.map({ operator: 'add', inputs: [small, part] });
    };
    expect(expectSame(device, work, undefined, { smallestWork: 1000 })).toEqual({ cpu: 2, webgpu: 2 });
  });
});
