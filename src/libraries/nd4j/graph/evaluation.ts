// Running a graph forwards, and backwards for gradients.

import { copy, isInteger, note, type Slot, setTaping, step, Tape, type Tensor } from '../../../engine';
import { full } from '../../../ops/basics';
import type { PyDict } from '../../../python/containers/dict';
import { tick } from '../../../python/core/machine';
import { gradientsOf } from '../../gradients';
import { checkFloatType, checkType, illegalState, shapesDiffer } from '../core/errors';
import { toTensor } from '../core/from-python';
import { arrayType } from '../core/values';
import type { Graph, Source, Variable } from './graph';

function fedValue(name: string, { dtype, shape }: Source & { kind: 'placeholder' }, feed: PyDict | undefined): Tensor {
  const given = feed?.get(name) ?? null;
  if (given === null) throw illegalState(`placeholder '${name}' has no value`);
  const tensor = toTensor(given);
  checkType(dtype, tensor.dtype);
  if (tensor.rank !== shape.length || shape.some((size, axis) => size !== -1 && size !== tensor.shape[axis])) {
    throw shapesDiffer(shape, tensor.shape, illegalState);
  }
  return tensor;
}

/** The program reaches these only through the graph, so the notebook has to be told what to call them. */
export function showAs(name: string, tensor: Tensor): void {
  tensor.holder ??= arrayType;
  note({ kind: 'named', tensor, name });
}

/** Computes the targets and only what they need. `adopt` may put another tensor in the place of each value. */
export function evaluate(
  targets: readonly Variable[],
  feed: PyDict | undefined,
  adopt: (variable: Variable, value: Tensor) => Tensor = (_, value) => value,
): Tensor[] {
  const needed = new Set(targets);
  for (const { inputs } of needed) for (const input of inputs) needed.add(input);
  const values: Tensor[] = [];
  const compute = ({ name, isNamed, source }: Variable): Tensor => {
    if (source.kind === 'stored') return source.array.tensor;
    if (source.kind === 'placeholder') return fedValue(name, source, feed);
    const inputs = source.inputs.map(({ serial }) => values[serial]);
    return step(isNamed ? `${source.op} → ${name}` : source.op, () => source.compute(inputs));
  };
  for (const variable of [...needed].sort((one, other) => one.serial - other.serial)) {
    tick();
    const value = adopt(variable, compute(variable));
    values[variable.serial] = value;
    // The constants that stand for sizes and plain numbers would only crowd the picture.
    const isData = variable.isNamed || (value.rank > 0 && !isInteger(value.dtype));
    if (variable.source.kind !== 'op' && isData) showAs(variable.name, value);
  }
  return targets.map(({ serial }) => values[serial]);
}

/** The gradient of the sum of all the losses' elements, for each of the variables. */
export function gradients(graph: Graph, variables: readonly Variable[], feed: PyDict | undefined): Tensor[] {
  if (graph.losses.size === 0) throw illegalState('no loss variable is set');
  const tape = new Tape();
  const slots: Slot[] = [];
  // One array may be fed to two placeholders, and an op may pass its input on, so each variable needs a tensor of its own.
  const watch = (variable: Variable, value: Tensor): Tensor => {
    if (!variables.includes(variable)) return value;
    checkFloatType(value.dtype);
    const own = copy({ source: value });
    slots[variable.serial] = tape.watch(own);
    return own;
  };
  let losses: Tensor[];
  setTaping(tape, true);
  try {
    losses = evaluate([...graph.losses, ...variables], feed, watch).slice(0, graph.losses.size);
  } finally {
    setTaping(tape, false);
  }
  const seeds = losses.flatMap((loss) => {
    const slot = tape.slotOf(loss);
    return slot ? [[slot, full(loss.shape, 1, loss.dtype)] as const] : [];
  });
  const wanted = variables.map(({ serial }) => slots[serial]);
  const found = gradientsOf(seeds, { wanted });
  return wanted.map((slot, position) =>
    step(`gradient of ${variables[position].name}`, () => {
      const gradient = found.get(slot);
      return gradient ? copy({ source: gradient }) : full(slot.shape, 0, slot.dtype);
    }),
  );
}
