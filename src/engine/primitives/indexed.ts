// Primitives that go by positions: gather, scatter and compact.

import type { CompactArguments, GatherArguments, ScatterArguments, Selection } from '../backend';
import { FaultError } from '../faults';
import type { AxisOrder, Shape } from '../layout/layout';
import { broadcastLayout, insertAxis, selectAxis } from '../layout/movement';
import { checkSize, spare } from '../memory';
import type { Link, Side } from '../operation';
import { picksThen, splitSelection } from '../selection';
import { activeTapes, currentSession } from '../session';
import type { Storage } from '../storage';
import { relaid, Tensor } from '../tensor';
import { apartFrom, copy, lastWriters, numbering, prepareWrite, rehearsal } from './copy';
import { fill } from './create';
import { type Backflow, definePrimitive, defineWrite, runAside, runKernel } from './define';
import { type Chosen, cellwise, spread } from './links';
import { needsOperands, ScatterGradients } from './scatter-gradients';

function indexTensors({ picks, choosers = [] }: Selection & Chosen): Tensor[] {
  return picks.filter((pick) => pick instanceof Tensor).concat(choosers);
}

/** The shape of the mask behind each table that `compact` has made. */
const maskShapes = new WeakMap<Storage, Shape>();

/** Checking them would take as long as the gather. */
function areOwnCoordinates({ storage, strides, shape, offset }: Tensor, size: number): boolean {
  const lengths = storage.version === 0 ? maskShapes.get(storage) : undefined;
  if (!lengths || strides.some((stride, axis) => shape[axis] > 1 && stride % lengths.length !== 0)) return false;
  return lengths[offset % lengths.length] <= size;
}

/** Raises a fault that names `axis` if any of these int64 positions is outside an axis of this size. */
export function checkBounds(positions: Tensor, axis: number, size: number): void {
  if (areOwnCoordinates(positions, size)) return;
  const index = currentSession().backend.findOutOfBounds(positions, size);
  if (index !== undefined) throw new FaultError({ kind: 'outOfBounds', index, axis, size });
}

function checkSelection(indexed: Tensor, { picks, shape }: Selection): void {
  for (const [axis, pick] of picks.entries()) {
    if (typeof pick === 'number') continue;
    broadcastLayout(pick, shape);
    if (!shape.includes(0)) checkBounds(pick, axis, indexed.shape[axis]);
  }
}

/** The addresses in `indexed` that the cells of a selection name. */
function selected(indexed: Tensor, shape: Shape, picks: Selection['picks']): Side {
  const { base, lookups } = splitSelection(indexed, { shape, picks });
  return { layout: base, lookups: lookups.map((each) => ({ ...each, positions: spread(each.positions, shape) })) };
}

export const gather: (args: GatherArguments & Chosen & { readonly order?: AxisOrder }) => Tensor = definePrimitive(
  'gather',
  {
    inputs: (args) => [args.source, ...indexTensors(args)],
    result(args) {
      checkSelection(args.source, args);
      return { shape: args.shape, dtype: args.source.dtype, order: args.order };
    },
    run: (result, args) => runKernel('gather', result, args),
    links: (args, { result, past }) => [
      {
        role: 'value',
        input: args.source,
        from: selected(args.source, args.shape, picksThen(args, past)),
        to: { layout: result },
      },
      ...indexTensors(args).map((index) => cellwise('selector', index, result)),
    ],
    keeps: (args) => indexTensors(args),
    // A position may repeat, so contributions add up.
    gradient(args, { upstream, past }) {
      const target = fill({ shape: args.source.shape, dtype: upstream.dtype, value: 0 });
      scatter({ target, shape: args.shape, picks: picksThen(args, past), values: upstream, combine: 'add' });
      return target;
    },
  },
);

interface ScatterWrite extends ScatterArguments, Chosen {
  readonly target: Tensor;
  /** The mask that the positions came from, broadcasting to the target. It also chose the cells that stay. */
  readonly mask?: Tensor;
  /** Where positions repeat, PyTorch and TensorFlow give the gradient to every value, and not only to the one that stayed. */
  readonly creditsOverwritten?: boolean;
}

/** `before` is a copy of the target, for a gradient that needs it. */
type TapedScatter = ScatterWrite & { readonly before?: Tensor };

function scatterGradients(args: TapedScatter, { upstream, past }: Backflow): ScatterGradients {
  const selection = { shape: args.shape, picks: picksThen(args, past) };
  const { values, before, combine, creditsOverwritten } = args;
  const operands = before && { values: past(values), before };
  return new ScatterGradients({ gather, scatter }, { selection, upstream, combine, creditsOverwritten, operands });
}

/** For each cell of the selection, the number of the cell whose value stayed at its destination. */
function survivors(target: Tensor, shape: Shape, picks: Selection['picks']): Tensor {
  const source = runAside('scatter', rehearsal(target), { shape, picks, values: numbering(shape) });
  return runAside('gather', spare({ shape, dtype: 'int32' }), { source, shape, picks });
}

const write = defineWrite<TapedScatter>('scatter', {
  inputs: (args) => [args.values, ...indexTensors(args), ...(args.mask ? [args.mask] : [])],
  save({ target, shape, picks: live }) {
    // The program may change its index arrays later, so the way back has its own.
    const picks = live.map((pick) =>
      typeof pick === 'number' ? pick : runAside('copy', spare(pick), { source: pick }),
    );
    const values = runAside('gather', spare({ shape, dtype: target.dtype }), { source: target, shape, picks });
    return {
      bytes: [values, ...indexTensors({ shape, picks })].reduce((sum, { storage }) => sum + storage.byteLength, 0),
      undo: (storage) => runAside('scatter', new Tensor(storage, target.dtype, target), { shape, picks, values }),
    };
  },
  run: (args) => runKernel('scatter', args.target, args),
  links(args, { past, once }) {
    const { target, values, shape, combine, mask } = args;
    const picks = picksThen(args, past);
    const to = selected(target, shape, picks);
    const guard =
      combine || values.size === 0 || shape.every((length) => length === 1)
        ? undefined
        : lastWriters(() => once(() => survivors(target, shape, picks)));
    const arriving = (role: Link['role'], input: Tensor): Link => ({
      role,
      input,
      from: { layout: broadcastLayout(input, shape) },
      to,
      guard,
    });
    const links = [arriving('value', values), ...indexTensors(args).map((index) => arriving('selector', index))];
    if (combine) links.push({ role: 'value', input: target, from: to, to });
    if (mask) links.push(cellwise('selector', mask, target));
    return links;
  },
  keeps: (args) => [...indexTensors(args), ...(args.before ? [args.values, args.before] : [])],
  gradient: (args, backflow) => scatterGradients(args, backflow).ofValues(),
  surviving: (args, backflow) => scatterGradients(args, backflow).ofTarget(),
});

/** Writes values to the selected cells of the target, or combines them with what is there. */
export function scatter(args: ScatterWrite): void {
  const { target, shape } = args;
  checkSize({ shape, dtype: target.dtype });
  checkSelection(target, args);
  broadcastLayout(args.values, shape);
  const picks = args.picks.map((pick) => (typeof pick === 'number' ? pick : apartFrom(target, pick)));
  const before = activeTapes().length > 0 && needsOperands(args.combine) ? copy({ source: target }) : undefined;
  prepareWrite(target);
  write({ ...args, picks, values: apartFrom(target, args.values), before });
}

/** The coordinates of the True cells of a bool tensor, in row-major order: int64, with a row for each. */
export const compact = definePrimitive<CompactArguments>('compact', {
  inputs: ({ mask }) => [mask],
  result: ({ mask }) => ({ shape: [currentSession().backend.countTrue(mask), mask.rank], dtype: 'int64' }),
  run(result, args) {
    maskShapes.set(result.storage, args.mask.shape);
    return runKernel('compact', result, args);
  },
  readsResult: true,
  links({ mask }, { result, past }) {
    const { shape } = result;
    const coordinates = past(result);
    const picks = mask.shape.map((_, axis) => relaid(coordinates, insertAxis(selectAxis(coordinates, 1, axis), 1)));
    return [{ role: 'value', input: mask, from: selected(mask, shape, picks), to: { layout: result } }];
  },
});
