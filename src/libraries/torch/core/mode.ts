import type { DType } from '../../../engine';
import { perRun } from '../../../python/core/machine';
import type { Value } from '../../../python/core/value';

export interface Autocast {
  readonly dtype: DType;
  /** The weights that have been cast so far, unless the cache is off. */
  readonly weights: Map<Value, Value> | undefined;
}

export interface GradMode {
  isEnabled: boolean;
  /** Inside `inference_mode`, whose tensors autograd can never use. */
  isInference: boolean;
  detectsAnomalies: boolean;
  checksNan: boolean;
  autocast?: Autocast;
}

export const gradMode = perRun(
  (): GradMode => ({ isEnabled: true, isInference: false, detectsAnomalies: false, checksNan: true }),
);
