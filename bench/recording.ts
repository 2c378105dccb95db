// What the history of a long loop costs, and a hover at the end of a long chain.

import { cpus } from 'node:os';
import { loadModules } from '../src/runtime/libraries';
import { NotebookService } from '../src/runtime/notebook/service';
import { Program, tryParse } from '../src/runtime/program';
import { median, rounded } from './figures.js';

const HOVERS = 25;

/** It records and times its steps as a notebook does. */
async function prepare(text) {
  const printed = [];
  const write = (piece) => printed.push(piece);
  const modules = await loadModules(text);
  const program = new Program({
    modules,
    write,
    remark: write,
    seed: 0,
    timeoutSeconds: 3600,
    trace: true,
    isTimed: true,
  });
  const execute = () => {
    const failure = program.run(tryParse({ name: 'bench', text }).block);
    if (failure) throw new Error(`${failure.type}: ${failure.message}`);
    return printed.join('');
  };
  return { program, execute };
}

const CHAIN_STEPS = [
  '.T',
  ' + 1',
  '[::-1]',
  'np.where(mask, @, 0)',
  '[order]',
  '@ - @.max(1, keepdims=True)',
  'np.exp(@)',
  '@ / @.sum(1, keepdims=True)',
  '[:, ::-1]',
  ' * 2',
];

function chainOf(steps) {
  const lines = steps.map((step, position) => {
    const input = `t${position}`;
    return `t${position + 1} = ${step.includes('@') ? step.replaceAll('@', input) : input + step}`;
  });
  const setUp = [
    'rng = np.random.default_rng(0)',
    'mask = np.tri(1000, dtype=bool)',
    'order = rng.permutation(1000)',
    't0 = rng.random((1000, 1000), dtype=np.float32)',
  ];
  return [setUp, lines].map((cell) => cell.join('\n'));
}

async function hoverCost(name, steps) {
  const service = new NotebookService();
  const request = {
    id: 1,
    seed: 0,
    timeoutSeconds: 600,
    room: 1400,
    cells: chainOf(steps).map((text, position) => ({ id: `cell ${position}`, number: position + 1, text, focus: {} })),
  };
  const scenes = [];
  let runTime = 0;
  await service.run(request, (event) => {
    if (event.kind === 'output') scenes.push(event.output.scene.pictures.map(({ picture }) => picture));
    if (event.kind === 'finished') runTime = event.milliseconds;
  });
  const [lastSteps, wholeChain] = [await hoverTime(service, scenes[1]), await hoverTime(service, scenes.flat())];
  return {
    chain: name,
    'run, ms': rounded(runTime),
    'last steps shown, ms': lastSteps,
    'both ends shown, ms': wholeChain,
  };
}

/** The median time to light these pictures for a cell of the last. */
async function hoverTime(service, pictures) {
  const targets = pictures.map(({ id, tile }) => ({ pictureId: id, window: tile }));
  const times = [];
  for (let turn = 0; turn < HOVERS; turn++) {
    const started = performance.now();
    const { marks } = await service.probe(
      { pictureId: pictures.at(-1).id, cell: [(turn * 397) % 1000, (turn * 211) % 1000] },
      targets,
    );
    times.push(performance.now() - started);
    if (marks.size === 0) throw new Error('The hover lit nothing');
  }
  return rounded(median(times));
}

function memoryInUse() {
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

async function loopCost(passes) {
  const text = `x = np.zeros(${passes})\nfor i in range(1, ${passes}):\n    x[i] = x[i - 1] + 1`;
  const { program, execute } = await prepare(text);
  const before = memoryInUse();
  const started = performance.now();
  execute();
  const microseconds = (1000 * (performance.now() - started)) / passes;
  const megabytes = (memoryInUse() - before) / 2 ** 20;
  return {
    passes,
    'µs a pass': rounded(microseconds),
    'history, MB': rounded(megabytes),
    dropped: program.recorder.history.completeSince > 0,
  };
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n`);
// Before the hovers, whose large tensors would be freed during this and hide what it keeps.
console.table([await loopCost(10_000), await loopCost(100_000), await loopCost(300_000)]);
const plainSteps = CHAIN_STEPS.filter((step) => !step.includes('keepdims'));
console.table([
  await hoverCost('cell to cell', [...plainSteps, ...plainSteps, ...plainSteps].slice(0, 20)),
  await hoverCost('one softmax', [...plainSteps, ...plainSteps.slice(0, 2), ...CHAIN_STEPS]),
  await hoverCost('two softmaxes across each other', [...CHAIN_STEPS, ...CHAIN_STEPS]),
]);
