import type { Operation } from '../../engine/operation';
import type { StepLink } from '../../pictures/matrix';
import type { Composite, Step, TraceNode } from '../../trace/record';
import type { Workbench } from '../notebook/inspections';
import { quoteStep, visitTo } from './visits';

/** The named parts of a library call that were open at this time, the outermost first. */
function partsAt({ children }: TraceNode, time: number): Composite[] {
  const part = children
    .filter((child) => child.kind === 'composite')
    .find(({ startedAt, endedAt = 0 }) => startedAt < time && time < endedAt);
  return part ? [part, ...partsAt(part, time)] : [];
}

/** With one of the step's operations, it leads to the named part of the step that ran it. */
export function linkTo(workbench: Workbench, step: Step, operation?: Operation): StepLink {
  const parts = operation ? partsAt(step, operation.time) : [];
  const text = [quoteStep(step).code, ...parts.map(({ name }) => name)].join(' › ');
  return { ...visitTo(workbench, step, parts.at(-1)), text };
}
