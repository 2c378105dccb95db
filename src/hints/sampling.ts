// A line in a long loop does much the same in every pass, so its first runs are examined, its last, and ever fewer between.
import type { OperationNode } from '../python/core/observer';
import type { Step } from '../trace/record';
import type { Evidence } from './hint';
import { allSteps } from './steps';

/** Each doubling of a site's runs has this many examined, and so have twice as many at the start. */
const RUNS_PER_DOUBLING = 16;
/** Arithmetic is the dearest to examine, and its masks seldom change, so in a long loop it has fewer. */
const ARITHMETIC_RUNS_PER_DOUBLING = 2;
const LONG_LOOP = 64;
/** Past this many cells, a site gets one run in each doubling. */
const CELLS_PER_SITE = 2 ** 18;

const isArithmetic = ({ node, changes }: Step): boolean => node.kind !== 'subscript' && changes.length === 0;

function chooseAmong(runs: readonly Step[], chosen: Set<Step>): void {
  const usual = runs.length > LONG_LOOP && isArithmetic(runs[0]) ? ARITHMETIC_RUNS_PER_DOUBLING : RUNS_PER_DOUBLING;
  let cells = 0;
  for (let count = 1; count < runs.length; ) {
    const step = runs[count - 1];
    chosen.add(step);
    for (const { snapshot } of step.operands) cells += snapshot.tensor.size;
    count += Math.max(1, Math.floor(count / (cells > CELLS_PER_SITE ? 1 : usual)));
  }
  chosen.add(runs[runs.length - 1]);
}

/** One statement may store several times, as `x[i], x[j] = ...` does. Each target is a site of its own. */
const keyOf = ({ node, operands, changes }: Step): OperationNode => (changes.length > 0 && operands[0]?.node) || node;

export function stepsToExamine(evidence: Evidence): Step[] {
  const steps = allSteps(evidence);
  const sites = new Map<OperationNode, Step[]>();
  const chosen = new Set<Step>();
  const withZero = new Set<OperationNode>();
  for (const step of steps) {
    const key = keyOf(step);
    const runs = sites.get(key);
    if (runs) runs.push(step);
    else sites.set(key, [step]);
    // A variable is often 0 as a bound, as `j` is in `x[i, :j]`, so one such run of each site will do.
    if (step.zeroBounds && (!withZero.has(key) || step.zeroBounds.some(({ kind }) => kind !== 'name'))) {
      chosen.add(step);
      withZero.add(key);
    }
  }
  for (const runs of sites.values()) chooseAmong(runs, chosen);
  return chosen.size === steps.length ? [...steps] : steps.filter((step) => chosen.has(step));
}
