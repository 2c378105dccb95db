// The gradients that a backward pass left on its leaves, under the names that the program has for those.
import type { Tensor } from '../../engine/tensor';
import type { Step, TraceNode } from '../../trace/record';
import type { Cast } from './cast';
import { labelOf } from './labels';
import { newSubject, type Subject } from './subject';

const MOST_SEARCHED = 2000;

/** Its first operand is what it differentiates. */
export const isBackwardPass = ({ callee = '' }: Step): boolean =>
  /(\.backward|autograd\.grad|GradientTape\.gradient)$/.test(callee);

/** What the steps that led to this one call their tensors. The nearest step has the say. */
function namesBehind(step: Step): Map<Tensor, string> {
  const names = new Map<Tensor, string>();
  const nodes = new Set<TraceNode>([step]);
  for (const each of nodes) {
    for (const { snapshot, node, madeBy } of each.kind === 'step' ? each.operands : []) {
      if (node?.kind === 'name' && !names.has(snapshot.tensor)) names.set(snapshot.tensor, labelOf(node));
      if (madeBy && nodes.size < MOST_SEARCHED) nodes.add(madeBy);
    }
    for (const note of each.kind === 'step' ? each.notes : [])
      if (note.kind === 'named' && !names.has(note.tensor)) names.set(note.tensor, note.name);
    for (const child of each.children) if (nodes.size < MOST_SEARCHED) nodes.add(child);
  }
  return names;
}

export function showGradients(
  { subjects, finale }: Pick<Cast, 'subjects' | 'finale'>,
  step: Step,
  inputs: Subject[],
): void {
  const notes = step.notes.filter((note) => note.kind === 'gradient');
  if (notes.length === 0) return;
  const names = namesBehind(step);
  for (const [position, { leaf, gradient, name, seen }] of notes.entries()) {
    const label = `${name ?? names.get(leaf) ?? `leaf ${position + 1}`}.grad`;
    // A gradient that was there already was added to, and is on stage as before and after.
    const drawn = subjects.filter(({ snapshot }) => snapshot.tensor === gradient);
    for (const subject of drawn) Object.assign(subject, { label, isNamed: true });
    if (drawn.length > 0) continue;
    const subject = { ...newSubject(label, seen(gradient), step, true), library: inputs[0]?.library, inputs };
    subjects.push(subject);
    finale.push(subject);
  }
}
