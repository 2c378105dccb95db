// `argmax` and `argmin`.
import { type DType, isFloat, isHalf, itemSize } from '../../../engine/dtype';
import { otherAxes } from '../../../engine/layout/layout';
import { permuteAxes } from '../../../engine/layout/movement';
import { mergeAxes } from '../../../engine/layout/rows';
import type { Tensor } from '../../../engine/tensor';
import { access, apply, type Code, i32 } from '../assembly/instructions';
import { Routine } from '../assembly/routine';
import type { Plan } from '../memory/workspace';
import { Lanes, signOf } from '../vectors/lanes';
import { forEachRowOf, Planes, planeParameters } from './planes';

type Seeker = 'argmax' | 'argmin';

function writeSearch(operator: Seeker, dtype: DType): Routine {
  const routine = new Routine();
  const parameters = planeParameters(routine, 2);
  const lanes = new Lanes(routine, 1);
  const type = isFloat(dtype) ? 'f64' : 'i64';
  forEachRowOf(routine, parameters, ([target, { address, step }]) => {
    const read = (): Code => lanes.scalarAt(dtype, lanes.load(itemSize(dtype), 'dense', address), 0);
    const [best, winner] = [routine.keep(type, read()), routine.keep('i32', i32(0))];
    routine.count(parameters.count, (position) => {
      const value = routine.keep(type, read());
      const loses = apply(`${type}.${operator === 'argmax' ? 'le' : 'ge'}${signOf(dtype)}`, value, best);
      // A NaN does not lose, and once it is the best nothing replaces it.
      routine.when(apply('i32.eqz', loses), () =>
        routine.when(apply(`${type}.eq`, best, best), () => {
          routine.set(best, value);
          routine.set(winner, position);
        }),
      );
      routine.advance(address, step);
    });
    routine.emit(access('i64.store', target.address, 0, apply('i64.extend_i32_u', winner)));
  });
  return routine;
}

export function findWinners(
  result: Tensor,
  input: Tensor,
  axes: readonly number[],
  operator: Seeker,
): Plan | undefined {
  const { dtype } = input;
  const lane = permuteAxes(input, axes);
  const { lengths, strides } = mergeAxes(lane.shape, [lane]);
  if (isHalf(dtype) || lengths.length !== 1) return undefined;
  const others = otherAxes(input.rank, axes);
  return {
    inputs: [input],
    run({ arena, place }) {
      const planes = new Planes([place(result), permuteAxes(place(input), others)]);
      planes.axes.push({ length: lengths[0], steps: [0, strides[0][0] * itemSize(dtype)] });
      planes.run(
        arena.kernel(`${operator} ${dtype}`, () => writeSearch(operator, dtype)),
        lengths[0],
      );
    },
  };
}
