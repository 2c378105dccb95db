import type { ReduceArguments } from '../backend';
import { NoGradientError } from '../gradients/graph';
import { type AxisOrder, type Layout, otherAxes, sizeOf } from '../layout/layout';
import { broadcastLayout, insertAxis, permuteAxes } from '../layout/movement';
import type { Guard } from '../operation';
import { picksWinner } from '../operators';
import { quietly } from '../session';
import { relaid, type Tensor } from '../tensor';
import { definePrimitive, runKernel } from './define';
import { cellwise } from './links';
import { applyIn, firstWinsIn, map } from './map';
import { view } from './view';

/** A reduction's result, repeated along the axes that it lacks. */
function spreadBack(totals: Layout, { input, axes }: ReduceArguments): Layout {
  return broadcastLayout(
    axes.reduce((layout, axis) => insertAxis(layout, axis), totals),
    input.shape,
  );
}

/** Where the extreme of each lane first is. */
function winningPositions(args: ReduceArguments): Tensor {
  const { input, axes, operator } = args;
  if (!operator.startsWith('f'))
    return reduce({ input, axes, operator: operator.includes('max') ? 'argmax' : 'argmin' });
  // `fmax` and `fmin` pass over NaN, which `argmax` and `argmin` would pick.
  const best = reduce({ input, axes, operator });
  const isBest = map({ operator: 'equal', inputs: [input, relaid(best, spreadBack(best, args))] });
  return reduce({ input: isBest, axes, operator: 'argmax' });
}

export const reduce: (args: ReduceArguments & { readonly order?: AxisOrder }) => Tensor = definePrimitive('reduce', {
  inputs: ({ input }) => [input],
  result: ({ input, axes, operator, order }) => ({
    shape: otherAxes(input.rank, axes).map((axis) => input.shape[axis]),
    dtype: operator === 'argmax' || operator === 'argmin' ? 'int64' : input.dtype,
    order,
  }),
  run: (result, args) => runKernel('reduce', result, args),
  links(args, { result, past, once }) {
    const { input, axes, operator, initial } = args;
    if (input.size === 0) return [];
    if (!picksWinner(operator) && !operator.startsWith('arg'))
      return [cellwise('value', input, spreadBack(result, args))];
    const positions = once(() => winningPositions({ input: past(input), axes, operator }));
    const lengths = axes.map((axis) => input.shape[axis]);
    const lookups = axes.map((axis, which) => ({
      positions,
      size: lengths[which],
      stride: input.strides[axis],
      divisor: sizeOf(lengths.slice(which + 1)),
    }));
    const firstWins = firstWinsIn(operator);
    const beatsInitial: Guard | undefined =
      initial === undefined
        ? undefined
        : {
            tensors: [quietly(() => reduce({ input: past(input), axes, operator }))],
            accepts: (best) => firstWins(best, initial),
          };
    const from = { layout: permuteAxes(input, otherAxes(input.rank, axes)), lookups };
    return [{ role: 'value', input, from, to: { layout: result }, guard: beatsInitial }];
  },
  keeps: ({ input, operator }, result) => (operator === 'add' ? [] : [input, result]),
  gradient(args, { upstream, result, past }) {
    const { axes, operator } = args;
    const apply = applyIn(upstream.dtype);
    const spread = (totals: Tensor): Tensor => view(totals, spreadBack(totals, args));
    if (operator === 'add') return spread(upstream);
    const input = past(args.input);
    const count = (test: Tensor): Tensor => apply('where', test, 1, 0);
    const total = (cells: Tensor): Tensor => reduce({ input: cells, axes, operator: 'add', initial: 0 });
    if (picksWinner(operator)) {
      // A tie is split evenly.
      const wins = count(apply('equal', input, spread(past(result))));
      const winners = total(wins);
      const isInitial = apply('and', apply('equal', winners, 0), apply('equal', past(result), past(result)));
      return apply('multiply', wins, spread(apply('where', isInitial, 0, apply('divide', upstream, winners))));
    }
    if (operator === 'logaddexp')
      return apply('multiply', spread(upstream), apply('exp', apply('subtract', input, spread(past(result)))));
    if (operator !== 'multiply') throw new NoGradientError(`The gradient of a reduction by ${operator}`);
    const isZero = apply('equal', input, 0);
    const factors = apply('where', isZero, 1, input);
    const product = spread(reduce({ input: factors, axes, operator, initial: args.initial ?? 1 }));
    const isOnlyZero = apply('equal', spread(total(count(isZero))), count(isZero));
    return apply('multiply', spread(upstream), apply('where', isOnlyZero, apply('divide', product, factors), 0));
  },
});
