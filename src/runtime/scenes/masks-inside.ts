// Finds the masks that a cell's calls make or apply out of sight, so that each is one click away.
import type { Shortcut } from '../../pictures/scene';
import { type Source, textOf } from '../../python/syntax/source';
import { shorten } from '../../python/syntax/spelling';
import { enclosing, type StatementRun, type Step, type TraceNode } from '../../trace/record';
import type { Recorder } from '../../trace/recorder';
import { rootsOf } from '../../trace/roots';
import { captionOf, labelOf } from './labels';
import { MASK_NAME } from './mask-kind';
import { focusOn } from './navigation';

const MOST_SHORTCUTS = 5;
const MOST_VISITS = 50_000;

/** The parts of the libraries' attention functions, such as `attn_mask: True may attend`. */
const MASK_PART = /^(add )?(\w+_mask|is_causal|mask_mod|score_mod)\b/;

const partLabel = (node: TraceNode): string | undefined =>
  node.kind === 'composite' && node.result ? MASK_PART.exec(node.name)?.[0] : undefined;

/** The name that a statement gives to a mask that it has made. */
function madeLabel({ bindings, children, span }: StatementRun): string | undefined {
  if (children.length === 0) return undefined;
  return bindings.find(({ name }) => MASK_NAME.test(name))?.name ?? /^(self\.\w*mask\w*) *=/i.exec(textOf(span))?.[1];
}

function stepLabel(step: Step): string | undefined {
  const { node, parent, children, notes, operands } = step;
  // A step towards a mask that has a name, or one that has a part for its mask, is better seen there.
  if ((parent?.kind === 'statement' && madeLabel(parent)) || children.some(partLabel)) return undefined;
  const applied = notes.find((note) => note.kind === 'mask');
  if (applied) {
    const written = operands.find(({ snapshot }) => snapshot.tensor === applied.mask)?.node;
    const method = node.kind === 'call' && node.callee.kind === 'attribute' ? node.callee.name : undefined;
    return written ? `apply ${labelOf(written)}` : (method ?? captionOf(step));
  }
  if (node.kind === 'call' && node.callee.kind === 'attribute')
    return /^(tril|triu|band_part)$/.exec(node.callee.name)?.[0];
  const isSum = (node.kind === 'binary' || node.kind === 'augmentedAssign') && node.operator === '+';
  const term = isSum ? (node.kind === 'binary' ? node.right : node.value) : undefined;
  // In `x + attend(x, mask)` the mask is only passed on.
  const named = term?.kind === 'call' && term.positional.length > 1 ? term.callee : term;
  const added = named && /\w*mask\w*/i.exec(textOf(named.span))?.[0];
  return added ? `add ${added}` : undefined;
}

function labelFor(node: TraceNode): string | undefined {
  if (node.kind === 'composite') return partLabel(node);
  if ((node.kind !== 'step' && node.kind !== 'statement') || !enclosing(node, 'call')) return undefined;
  return node.kind === 'step' ? stepLabel(node) : madeLabel(node);
}

/** The bare word says nothing of which mask it is, so the statement stands for it. */
const spelledOut = (label: string, node: TraceNode): string =>
  node.kind === 'statement' && /^(self\.)?mask$/i.test(label) ? shorten(textOf(node.span)) : label;

export function masksInside(recorder: Recorder, source: Source): Shortcut[] {
  const pending = rootsOf(recorder, source).reverse();
  const found = new Map<string, TraceNode>();
  const seen = new Set<unknown>();
  for (let visits = 0, node = pending.pop(); node && visits < MOST_VISITS; visits++, node = pending.pop()) {
    for (const child of node.children.toReversed()) pending.push(child);
    const label = labelFor(node);
    // A line that runs again, in the next layer, makes the same kind of mask. A later line refines it.
    const place = node.kind === 'statement' ? node.span : label;
    if (label === undefined || seen.has(place)) continue;
    seen.add(place);
    found.set(label, node);
  }
  return [...found]
    .slice(-MOST_SHORTCUTS)
    .map(([label, node]) => ({ label: spelledOut(label, node), focus: focusOn(node) }));
}
