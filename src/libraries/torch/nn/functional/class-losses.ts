// Cross entropy and the negative log likelihood. Classes lie along dimension 1, or 0 if there is no batch.

import { allAxes, isFloat, note, quietly, readNumbers, sameShape, step, type Tensor } from '../../../../engine';
import { apply, cast, where } from '../../../../ops/basics';
import { alongAxis } from '../../../../ops/coordinates';
import { anyTrue, sumAlong } from '../../../../ops/reductions';
import { inFullPrecision } from '../../../../ops/softmax';
import { take, takeAlongAxis } from '../../../../ops/take';
import { reshape, squeeze, unsqueeze } from '../../../../ops/views';
import { indexError, runtimeError, unsupportedError, valueError } from '../../../../python/core/errors';
import { optional, withDefault } from '../../../../python/core/params';
import { withFault } from '../../../wording';
import { scalarTypeName } from '../../core/dtypes';
import { checkKernel, elementwise, NON_FLOATS } from '../../core/elementwise';
import { float, int, tensor } from '../../core/params';
import { laidOut } from '../../core/strides';
import { sizeText } from '../../core/wording';
import { floatDefault, generalNumber } from '../../math/numbers';
import { normalised } from '../../math/scans';
import { functional, INTERNAL } from './define';
import { checkedReduction, legacy, type Reducible, reduceLoss, reduction } from './reduction';

interface Classifying extends Reducible {
  readonly input: Tensor;
  readonly target: Tensor;
  readonly weight: Tensor | undefined;
  readonly ignore_index: number;
  readonly label_smoothing?: number;
}

const classAxis = ({ rank }: Tensor): number => (rank === 1 ? 0 : 1);

function checkShapes({ shape, rank }: Tensor, target: Tensor): void {
  if (rank === 0) throw valueError('Expected 1 or more dimensions (got 0)');
  const batch = target.shape[0] ?? 0;
  if (rank > 1 && shape[0] !== batch)
    throw valueError(`Expected input batch_size (${shape[0]}) to match target batch_size (${batch}).`);
  if (rank <= 2) {
    if (target.rank > 1) throw runtimeError('0D or 1D target tensor expected, multi-target not supported');
    if (rank === 1 && target.size !== 1)
      throw valueError(`For 1D input, 1D target must have size 1, but got target size: ${target.size}`);
  } else if (!sameShape(shape.toSpliced(1, 1), target.shape)) {
    if (rank !== 4)
      throw runtimeError(`Expected target size ${sizeText(shape.toSpliced(1, 1))}, got ${sizeText(target.shape)}`);
    throw runtimeError(
      target.rank === 3
        ? `size mismatch (got input: ${sizeText(shape)} , target: ${sizeText(target.shape)}`
        : `only batches of spatial targets supported (3D tensors) but got targets of dimension: ${target.rank}`,
    );
  }
}

function checkWeight({ input, weight }: Classifying, prefix: string): void {
  const count = input.shape[classAxis(input)];
  if (!weight || sameShape(weight.shape, [count])) return;
  const detail =
    input.rank > 2 && prefix === ''
      ? 'or no classes'
      : `${count} classes or no classes but got weight tensor of shape: ${sizeText(weight.shape)}`;
  throw runtimeError(`${prefix}weight tensor should be defined either for all ${detail}`);
}

function checkedClasses(args: Classifying): Tensor {
  const { input, target, weight, ignore_index } = args;
  checkShapes(input, target);
  if (target.dtype !== 'int64' && target.dtype !== 'uint8')
    throw runtimeError(`expected target dtype to be Long or Byte, but got ${scalarTypeName(target.dtype)}`);
  checkWeight(args, '');
  checkKernel(input.dtype, { kernel: 'nll_loss_out_frame', lacks: NON_FLOATS });
  if (weight && weight.dtype !== input.dtype)
    throw runtimeError(`expected scalar type ${scalarTypeName(input.dtype)} but found ${scalarTypeName(weight.dtype)}`);
  const axis = classAxis(input);
  const size = input.shape[axis];
  if (size === 0) throw unsupportedError('A loss over no classes');
  const index = quietly(() => readNumbers(target)).find((each) => each !== ignore_index && (each < 0 || each >= size));
  if (index !== undefined)
    throw withFault(indexError(`Target ${index} is out of bounds.`), { kind: 'outOfBounds', index, axis, size });
  return cast(input.rank === 1 ? reshape(target, []) : target, 'int64');
}

function weighed(logs: Tensor, weight: Tensor | undefined): Tensor {
  return weight ? elementwise('multiply', [logs, alongAxis(weight, classAxis(logs), logs.rank)]) : logs;
}

const total = (terms: Tensor): Tensor => sumAlong(terms, allAxes(terms.rank));

function likelihoodLoss(args: Classifying, classes: Tensor, logs: Tensor): Tensor {
  const { ignore_index, label_smoothing: smoothing = 0 } = args;
  const [axis, weight] = [classAxis(logs), args.weight && cast(args.weight, logs.dtype)];
  const counted = step('target != ignore_index', () => apply('notEqual', classes, ignore_index));
  const ignoresSome = quietly(() => anyTrue(apply('invert', counted)));
  const onlyCounted = (cells: Tensor): Tensor => (ignoresSome ? where(counted, cells, 0) : cells);
  const chosen = onlyCounted(classes);
  const losses = step('minus the log probability of the target', () => {
    const picked = squeeze(takeAlongAxis(weighed(logs, weight), unsqueeze(chosen, [axis]), axis), [axis]);
    return apply('negative', picked);
  });
  const smoothed = (): Tensor => {
    const spread = apply('multiply', sumAlong(weighed(logs, weight), [axis]), smoothing / logs.shape[axis]);
    return apply('subtract', apply('multiply', losses, 1 - smoothing), spread);
  };
  const terms = smoothing > 0 ? step('smooth the labels', smoothed) : losses;
  if (ignoresSome) note({ kind: 'mask', mask: counted, aligned: counted, data: terms, meaning: 'keeps' });
  const kept = ignoresSome ? step('zero what is ignored', () => onlyCounted(terms)) : terms;
  const name = checkedReduction(args);
  if (name === 'none') return kept;
  const sum = step('sum', () => total(kept));
  if (name === 'sum') return sum;
  const shares = weight ? onlyCounted(take(weight, chosen, 0)) : cast(counted, logs.dtype);
  return step(weight ? 'divide by the total weight' : 'divide by the count', () => apply('divide', sum, total(shares)));
}

function negativeLogLikelihood(args: Classifying, logs: Tensor): Tensor {
  checkedReduction(args);
  const classes = checkedClasses(args);
  return laidOut(inFullPrecision(logs, (widened) => likelihoodLoss(args, classes, widened)));
}

function likelihoodName(args: Classifying): string {
  const { rank } = args.input;
  if (rank <= 2) return 'NllLossBackward0';
  return rank !== 4 && checkedReduction(args) === 'none' ? 'ViewBackward0' : 'NllLoss2DBackward0';
}

const hasProbabilities = ({ input, target }: Classifying): boolean => sameShape(input.shape, target.shape);

function checkProbabilities(args: Classifying): void {
  const { target, ignore_index } = args;
  if (!isFloat(target.dtype))
    throw runtimeError(
      `Expected floating point type for target with class probabilities, got ${scalarTypeName(target.dtype)}`,
    );
  if (ignore_index >= 0) throw runtimeError('ignore_index is not supported for floating point target');
  checkWeight(args, 'cross_entropy: ');
}

function againstProbabilities(args: Classifying, logs: Tensor): Tensor {
  const { target, weight, label_smoothing: smoothing = 0 } = args;
  const axis = classAxis(logs);
  const wanted =
    smoothing > 0
      ? step('smooth the labels', () =>
          apply('add', apply('multiply', target, 1 - smoothing), smoothing / logs.shape[axis]),
        )
      : target;
  return reduceLoss(args, () =>
    apply('negative', sumAlong(weighed(elementwise('multiply', [logs, wanted]), weight), [axis])),
  );
}

const params = {
  input: tensor,
  target: tensor,
  weight: optional(tensor),
  size_average: legacy,
  ignore_index: withDefault(int, -100),
  reduce: legacy,
  reduction,
};

export const nllLoss = functional('nll_loss', {
  doc: 'Minus the input at the class that each target names. Targets equal to ignore_index do not count.',
  params,
  parsedAs: 'nll_loss_nd',
  gradFn: likelihoodName,
  saves: 'inputs',
  run: (args) => negativeLogLikelihood(args, args.input),
});

export const crossEntropy = functional('cross_entropy', {
  doc: 'Minus log_softmax over dimension 1 at each target. Targets equal to ignore_index do not count.',
  parsedAs: 'cross_entropy_loss',
  params: { ...params, label_smoothing: floatDefault(float, 0) },
  gradFn(args) {
    if (hasProbabilities(args)) return checkedReduction(args) === 'mean' ? 'DivBackward1' : 'NegBackward0';
    return args.label_smoothing > 0 ? 'AddBackward0' : likelihoodName(args);
  },
  saves: ({ target }) => [target, INTERNAL],
  run(args) {
    const { input, label_smoothing } = args;
    if (hasProbabilities(args)) checkProbabilities(args);
    if (label_smoothing > 1)
      throw runtimeError(`label_smoothing must be between 0.0 and 1.0. Got: ${generalNumber(label_smoothing)}`);
    const logs = step('log_softmax', () => normalised('log_softmax', input, classAxis(input)));
    return hasProbabilities(args) ? againstProbabilities(args, logs) : negativeLogLikelihood(args, logs);
  },
});
