// Small formulas that keep the dtype of their input.

import type { Tensor } from '../engine';
import { apply, constant } from './basics';

export const times = (first: Tensor, ...others: (Tensor | number)[]): Tensor =>
  others.reduce<Tensor>((product, factor) => apply('multiply', product, factor), first);
export const squared = (input: Tensor): Tensor => apply('multiply', input, input);
export const oneOver = (input: Tensor): Tensor => apply('divide', constant(1, input.dtype), input);
export const oneMinus = (input: Tensor): Tensor => apply('subtract', constant(1, input.dtype), input);
