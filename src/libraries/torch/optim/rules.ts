// How each optimizer changes one parameter.

import { readElement, type Tensor } from '../../../engine';
import { squared } from '../../../ops/arithmetic';
import { apply, constant } from '../../../ops/basics';
import { toFloat, truthy } from '../../../python/core/conversion';
import { toArray } from '../../../python/core/iteration';
import type { Value } from '../../../python/core/value';
import { contains, getItem, setItem } from '../../../python/operations/items';
import { TorchTensor } from '../core/values';
import { refill } from '../nn/init';
import { filled } from '../nn/layers/define';

/** Gives the parameter's new cells. `state` is the parameter's own dict, which is made when it is first asked for. */
export type Rule = (cells: Tensor, gradient: Tensor, group: Value, state: () => Value) => Tensor;

const plusTimes = (base: Tensor, change: Tensor, factor: number): Tensor =>
  factor === 0 ? base : apply('add', base, apply('multiply', change, factor));

/** Changes a tensor of the state in place. */
function updated(state: Value, name: string, like: Tensor, change: (old: Tensor) => Tensor): Tensor {
  const held = contains(state, name) ? getItem(state, name) : null;
  const target = held instanceof TorchTensor ? held : filled(like.shape, 0, like.dtype);
  setItem(state, name, target);
  return refill(target, change).tensor;
}

const countStep = (state: Value): number =>
  Number(readElement(updated(state, 'step', constant(0, 'float32'), (old) => apply('add', old, 1))));

export const descent: Rule = (cells, gradient, group, state) => {
  const [rate, momentum, dampening, decay] = ['lr', 'momentum', 'dampening', 'weight_decay'].map((name) =>
    toFloat(getItem(group, name)),
  );
  const slope = plusTimes(gradient, cells, decay);
  if (momentum === 0) return plusTimes(cells, slope, -rate);
  const isFirst = !contains(state(), 'momentum_buffer');
  const velocity = updated(state(), 'momentum_buffer', cells, (old) =>
    isFirst ? slope : plusTimes(apply('multiply', old, momentum), slope, 1 - dampening),
  );
  return plusTimes(cells, truthy(getItem(group, 'nesterov')) ? plusTimes(slope, velocity, momentum) : velocity, -rate);
};

export const rootMeanSquare: Rule = (cells, gradient, group, state) => {
  const [rate, alpha, eps, decay, momentum] = ['lr', 'alpha', 'eps', 'weight_decay', 'momentum'].map((name) =>
    toFloat(getItem(group, name)),
  );
  const slope = plusTimes(gradient, cells, decay);
  countStep(state());
  const meanSquare = updated(state(), 'square_avg', cells, (old) =>
    plusTimes(apply('multiply', old, alpha), squared(slope), 1 - alpha),
  );
  const scaled = apply('divide', slope, apply('add', apply('sqrt', meanSquare), eps));
  if (momentum === 0) return plusTimes(cells, scaled, -rate);
  return plusTimes(
    cells,
    updated(state(), 'momentum_buffer', cells, (old) => plusTimes(scaled, old, momentum)),
    -rate,
  );
};

export const adaptiveMoments: Rule = (cells, gradient, group, state) => {
  const [rate, eps, decay] = ['lr', 'eps', 'weight_decay'].map((name) => toFloat(getItem(group, name)));
  const [first, second] = toArray(getItem(group, 'betas')).map(toFloat);
  const isDecoupled = truthy(getItem(group, 'decoupled_weight_decay'));
  const slope = isDecoupled ? gradient : plusTimes(gradient, cells, decay);
  const count = countStep(state());
  const mean = updated(state(), 'exp_avg', cells, (old) => plusTimes(old, apply('subtract', slope, old), 1 - first));
  const meanSquare = updated(state(), 'exp_avg_sq', cells, (old) =>
    plusTimes(apply('multiply', old, second), squared(slope), 1 - second),
  );
  const spread = truthy(getItem(group, 'amsgrad'))
    ? updated(state(), 'max_exp_avg_sq', cells, (old) => apply('maximum', old, meanSquare))
    : meanSquare;
  const scale = apply('add', apply('divide', apply('sqrt', spread), Math.sqrt(1 - second ** count)), eps);
  const decayed = isDecoupled && decay !== 0 ? apply('multiply', cells, 1 - rate * decay) : cells;
  return plusTimes(decayed, apply('divide', mean, scale), -rate / (1 - first ** count));
};
