import type { ScanArguments } from '../backend';
import { isFloat } from '../dtype';
import { largestFloat } from '../floats';
import { NoGradientError } from '../gradients/graph';
import { type AxisOrder, allAxes } from '../layout/layout';
import { reverseAxis } from '../layout/movement';
import { type Combiner, picksWinner } from '../operators';
import { relaid, type Tensor } from '../tensor';
import { fill, iota } from './create';
import { definePrimitive, runKernel } from './define';
import { scatter } from './indexed';
import { cellwise, fromPosition } from './links';
import { applyIn, map } from './map';
import { view } from './view';

/** For a running extreme, the position of the cell that holds it at each point. */
function runningWinners({ input, axis, operator }: ScanArguments): Tensor {
  const leads = map({ operator: 'equal', inputs: [input, scan({ input, axis, operator })] });
  const nanLeads = isFloat(input.dtype) && !operator.startsWith('f');
  const wins = nanLeads ? map({ operator: 'or', inputs: [leads, map({ operator: 'isnan', inputs: [input] })] }) : leads;
  const counting = iota({ count: input.shape[axis], dtype: 'int64', start: 0n, step: 1n });
  const own = relaid(counting, {
    shape: input.shape,
    strides: input.shape.map((_, each) => Number(each === axis)),
    offset: 0,
  });
  const candidates = map({ operator: 'where', inputs: [wins, own, fill({ shape: [], dtype: 'int64', value: 0n })] });
  return scan({ input: candidates, axis, operator: 'maximum' });
}

/** The running result along an axis, each cell included in its own. */
export const scan: (args: ScanArguments & { readonly order?: AxisOrder }) => Tensor = definePrimitive('scan', {
  inputs: ({ input }) => [input],
  result: ({ input: { shape, dtype }, order }) => ({ shape, dtype, order }),
  run: (result, args) => runKernel('scan', result, args),
  links({ input, axis, operator }, { result, past, once }) {
    if (!picksWinner(operator)) return [{ ...cellwise('value', input, result), runningAxis: axis }];
    return [
      fromPosition(
        input,
        axis,
        once(() => runningWinners({ input: past(input), axis, operator })),
        result,
      ),
    ];
  },
  keeps: ({ input, operator }, result) => (operator === 'add' ? [] : [input, result]),
  gradient({ input, axis, operator }, { upstream, result, past }) {
    if (operator === 'add') return scanBackwards(upstream, axis);
    if (operator === 'multiply') return pullThroughProducts(past(input), axis, upstream);
    if (operator === 'logaddexp') return pullThroughLogSums(past(input), past(result), axis, upstream);
    if (!picksWinner(operator)) throw new NoGradientError(`The gradient of a running ${operator}`);
    const winners = runningWinners({ input: past(input), axis, operator });
    const target = fill({ shape: input.shape, dtype: input.dtype, value: 0 });
    const picks = allAxes(input.rank).map((own) => (own === axis ? winners : own));
    scatter({ target, shape: input.shape, picks, values: upstream, combine: 'add' });
    return target;
  },
});

/** Each cell combined with all after it. */
function scanBackwards(cells: Tensor, axis: number, operator: Combiner = 'add'): Tensor {
  const mirrored = (tensor: Tensor): Tensor => view(tensor, reverseAxis(tensor, axis));
  return mirrored(scan({ input: mirrored(cells), axis, operator }));
}

/** Dividing by the input would do, but for zeros: the first of a lane counts as one, and nothing after it matters. */
function pullThroughProducts(input: Tensor, axis: number, upstream: Tensor): Tensor {
  const apply = applyIn(input.dtype);
  const isZero = apply('equal', input, 0);
  const zeros = scan({ input: apply('where', isZero, 1, 0), axis, operator: 'add' });
  const isFirstZero = apply('and', isZero, apply('equal', zeros, 1));
  const flowing = (factors: Tensor): Tensor =>
    scanBackwards(apply('multiply', upstream, scan({ input: factors, axis, operator: 'multiply' })), axis);
  const ordinary = apply(
    'where',
    apply('equal', zeros, 0),
    apply('divide', flowing(input), apply('where', isZero, 1, input)),
    0,
  );
  return apply('where', isFirstZero, flowing(apply('where', isFirstZero, 1, input)), ordinary);
}

/** It stays among logarithms, where nothing overflows, so the two signs of the gradient go separately. */
function pullThroughLogSums(input: Tensor, result: Tensor, axis: number, upstream: Tensor): Tensor {
  const apply = applyIn(input.dtype);
  const flowing = (signed: Tensor): Tensor => {
    // Neither a logarithm of zero nor -inf may appear, or the gradient of this gradient would be NaN.
    const isPositive = apply('greater', signed, 0);
    const sizes = apply('log', apply('where', isPositive, signed, 1));
    const logs = apply('subtract', apply('where', isPositive, sizes, -largestFloat(input.dtype)), result);
    return apply('exp', apply('add', input, scanBackwards(logs, axis, 'logaddexp')));
  };
  return apply('subtract', flowing(upstream), flowing(apply('negative', upstream)));
}
