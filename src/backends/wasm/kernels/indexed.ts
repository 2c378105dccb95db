// The kernels of gather and scatter, and the check of their positions.

import type { GatherArguments, ScatterArguments, Selection } from '../../../engine/backend';
import { itemSize } from '../../../engine/dtype';
import { splitSelection } from '../../../engine/selection';
import { Tensor } from '../../../engine/tensor';
import { access, apply, type Code, i32, i64, plus, times } from '../assembly/instructions';
import { Routine, type Variable } from '../assembly/routine';
import type { Job, Plan } from '../memory/workspace';
import { Lanes, VECTOR_BYTES } from '../vectors/lanes';
import { type Formula, formulaOf } from '../vectors/operators';
import { forEachRowOf, Planes, planeParameters } from './planes';

interface Transfer {
  readonly name: string;
  /** Whether the indexed tensor is the one that is read. */
  readonly isGather: boolean;
  readonly combine?: Formula;
}

/** `cells`: an index changes along the row. Otherwise each row is looked up once, and may be dense on both sides. */
type Grain = 'cells' | 'rows' | 'dense rows';

/** Its operands are the indexed tensor, the other one, and the indices. Then come the length and stride of each indexed axis. */
function writeTransfer({ isGather, combine }: Transfer, size: number, indexCount: number, grain: Grain): Routine {
  const routine = new Routine();
  const parameters = planeParameters(routine, 2 + indexCount);
  const axes = Array.from({ length: indexCount }, () => routine.parameters(2));
  forEachRowOf(routine, parameters, (cursors) => {
    const [indexed, other, ...indices] = cursors;
    const lookUp = (): Code =>
      indices.reduce<Code>((address, index, which) => {
        const [length, stride] = axes[which];
        // Positions are in bounds, so the low word is all of one.
        const position = routine.keep('i32', access('i32.load', index.address));
        const wrapped = plus(position, apply('i32.and', apply('i32.shr_s', position, i32(31)), length));
        return plus(address, times(wrapped, stride));
      }, indexed.address);
    if (grain !== 'cells') routine.set(indexed.address, lookUp());
    const left = routine.keep('i32', parameters.count);
    for (const count of grain === 'dense rows' ? [(4 * VECTOR_BYTES) / size, VECTOR_BYTES / size, 1] : [1]) {
      const lanes = new Lanes(routine, count);
      routine.while(apply('i32.ge_s', left, i32(count)), () => {
        const chosen: Variable = grain === 'cells' ? routine.keep('i32', lookUp()) : indexed.address;
        const [to, from] = isGather ? [other.address, chosen] : [chosen, other.address];
        const values = lanes.load(size, 'dense', from);
        lanes.store(
          size,
          'dense',
          to,
          i32(0),
          combine ? combine(lanes, [lanes.load(size, 'dense', to), values]) : values,
        );
        for (const { address, step } of grain === 'cells' ? cursors : [indexed, other])
          routine.advance(address, times(step, i32(count)));
        routine.advance(left, i32(-count));
      });
    }
  });
  return routine;
}

function transfer({ arena, place }: Job, kind: Transfer, tensor: Tensor, selection: Selection, other: Tensor): void {
  const { base, lookups } = splitSelection(place(tensor), selection);
  const indices = lookups.map(({ positions }) => positions);
  const axes = lookups.flatMap(({ size: length, stride }) => [length, stride]);
  const size = itemSize(tensor.dtype);
  const planes = new Planes([base, ...[other, ...indices].map(place)]);
  const [indexedStep, otherStep, ...indexSteps] = planes.row.steps;
  const isDense = indexedStep === size && otherStep === size;
  const grain = indexSteps.some((step) => step !== 0) ? 'cells' : isDense ? 'dense rows' : 'rows';
  const kernel = arena.kernel(`${kind.name} ${size} ${indices.length} ${grain}`, () =>
    writeTransfer(kind, size, indices.length, grain),
  );
  planes.run((...args) => kernel(...args, ...axes));
}

const indicesOf = ({ picks }: Selection): Tensor[] => picks.filter((pick) => pick instanceof Tensor);

export function gather(result: Tensor, args: GatherArguments): Plan {
  return {
    inputs: [args.source, ...indicesOf(args)],
    run: (job) => transfer(job, { name: 'gather', isGather: true }, args.source, args, result),
  };
}

export function scatter(target: Tensor, args: ScatterArguments): Plan | undefined {
  const { values, combine: operator } = args;
  const combine = operator && formulaOf(operator, target.dtype);
  if (operator && !combine) return undefined;
  const name = operator ? `scatter ${operator} ${target.dtype}` : 'scatter';
  return {
    inputs: [values, ...indicesOf(args)],
    isPartial: true,
    run: (job) => transfer(job, { name, isGather: false, combine }, target, args, values),
  };
}

/** It gives 1 if any position is outside. Shifted by the length, those inside are below twice the length, unsigned. */
function writeBoundsCheck(): Routine {
  const routine = new Routine();
  const parameters = planeParameters(routine, 1);
  const length = apply('i64.extend_i32_u', routine.parameters(1)[0]);
  const isOutside = routine.variable('i32');
  forEachRowOf(routine, parameters, ([{ address, step }]) =>
    routine.count(parameters.count, () => {
      const shifted = apply('i64.add', access('i64.load', address), length);
      routine.set(isOutside, apply('i32.or', isOutside, apply('i64.ge_u', shifted, apply('i64.mul', length, i64(2)))));
      routine.advance(address, step);
    }),
  );
  routine.give('i32', isOutside);
  return routine;
}

export function hasOutOfBounds(positions: Tensor, length: number): Plan<boolean> {
  return {
    inputs: [positions],
    run({ arena, place }) {
      const kernel = arena.kernel('bounds', writeBoundsCheck);
      let found = 0;
      new Planes([place(positions)]).run((...args) => (found |= kernel(...args, length)));
      return found !== 0;
    },
  };
}
