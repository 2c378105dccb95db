// The tuned CPU back end: it gives large work to the Wasm kernels, and the rest to the plain ones.
import type { Backend, KernelArguments, KernelName, Kernels } from '../../engine/backend';
import { type Element, isHalf } from '../../engine/dtype';
import { isContiguous } from '../../engine/layout/layout';
import type { Tensor } from '../../engine/tensor';
import { cpuBackend } from '../cpu';
import type { Elements } from '../cpu/arrays';
import { workOf } from '../work';
import { compact, countTrue } from './kernels/compact';
import { copy, fill, map, readDense } from './kernels/elementwise';
import { gather, hasOutOfBounds, scatter } from './kernels/indexed';
import { iota } from './kernels/iota';
import { matmul } from './kernels/matmul';
import { reduce } from './kernels/reduce';
import { scan } from './kernels/scan';
import { sort } from './kernels/sort';
import type { Reclaimer } from './memory/reclaimer';
import type { Plan, Workspace } from './memory/workspace';

/** Each gives undefined for work that it leaves to the plain kernel. */
const PLANNERS: {
  readonly [Name in KernelName]: (result: Tensor, args: KernelArguments[Name]) => Plan<unknown> | undefined;
} = {
  fill,
  iota,
  copy,
  map,
  reduce,
  scan,
  sort,
  gather,
  scatter,
  compact,
  matmul,
};

/** Only a broadcast is larger, and positions in it would not fit in an i32. */
const MOST_CELLS = 2 ** 30;

export interface WasmOptions {
  readonly workspace: Workspace;
  /** A kernel that visits fewer cells is sooner done by the plain code. */
  readonly smallestWork: number;
  readonly reclaimer?: Reclaimer;
  /** Whether reading a tensor of the history gives its own memory, which then stays where it is, or a copy. */
  readonly lends?: boolean;
}

export function wasmBackend({ workspace, smallestWork, reclaimer, lends }: WasmOptions): Backend {
  const least = Math.max(smallestWork, 1);
  const attempt = <Answer>(plan: Plan<Answer>, result?: Tensor): { answer: Answer } | undefined => {
    const tensors = result ? [...plan.inputs, result] : plan.inputs;
    if (tensors.some(({ size }) => size === 0 || size > MOST_CELLS)) return undefined;
    reclaimer?.prepare(tensors.map(({ storage }) => storage));
    return workspace.attempt(plan, plan.isSetByHost ? undefined : result, reclaimer);
  };
  const kernelOf = <Name extends KernelName>(name: Name): Kernels[Name] => {
    const [plain, planner, measure] = [cpuBackend.kernels[name], PLANNERS[name], workOf(name)];
    const kernel = (result: Tensor, args: KernelArguments[Name]): void => {
      const plan = measure(result, args) >= least && result.size > 0 ? planner(result, args) : undefined;
      if (!plan || !attempt(plan, result)) plain(result, args);
    };
    return kernel as Kernels[Name];
  };
  const kernels = Object.fromEntries(
    Object.keys(cpuBackend.kernels).map((name) => [name, kernelOf(name as KernelName)]),
  ) as Kernels;
  const read = (tensor: Tensor): ArrayLike<Element> => {
    const gathered =
      tensor.size >= least && !isContiguous(tensor) && !isHalf(tensor.dtype) && attempt(readDense(tensor));
    if (gathered) return gathered.answer;
    const elements = cpuBackend.read(tensor);
    const block = workspace.blockOf(tensor.storage);
    if (!block || !ArrayBuffer.isView(elements) || elements.buffer !== block.arena?.memory.buffer) return elements;
    if (!lends || !tensor.storage.isRemembered) return (elements as unknown as Elements).slice();
    block.isLent = true;
    return elements;
  };
  return {
    ...cpuBackend,
    kernels,
    read,
    countTrue: (mask) =>
      (mask.size >= least ? attempt(countTrue(mask))?.answer : undefined) ?? cpuBackend.countTrue(mask),
    findOutOfBounds: (positions, size) =>
      positions.size >= least && size <= MOST_CELLS && attempt(hasOutOfBounds(positions, size))?.answer === false
        ? undefined
        : cpuBackend.findOutOfBounds(positions, size),
  };
}
