// Steps in the user's own spelling.
import type { Snapshot } from '../../engine/tensor';
import { type Span, textOf } from '../../python/syntax/source';
import { oneLine, shorten } from '../../python/syntax/spelling';
import type { Expression } from '../../python/syntax/tree';
import type { Step } from '../../trace/record';

const LONGEST_CHIP = 34;
const LONGEST_CAPTION = 28;
const LONGEST_BRIEF_CAPTION = 20;

/** What a subscript, an attribute or a method acts on. */
function receiverOf({ node }: Step): Expression | undefined {
  if (node.kind === 'subscript' || node.kind === 'attribute') return node.object;
  return node.kind === 'call' && node.callee.kind === 'attribute' ? node.callee.object : undefined;
}

/** What a write goes to. Any other step stands for itself. */
export function targetOf(node: Step['node']): Step['node'] {
  return node.kind === 'assign' ? node.targets[0] : node.kind === 'augmentedAssign' ? node.target : node;
}

/** The items between the brackets of a step that reads or writes a subscript, unless a `*` hides how many there are. */
export function indexNodesOf({ node }: Step): readonly Expression[] {
  const target = targetOf(node);
  if (target.kind !== 'subscript' || (node.kind === 'assign' && node.targets.length > 1)) return [];
  const items = target.index.kind === 'tuple' ? target.index.items : [target.index];
  return items.some(({ kind }) => kind === 'starred') ? [] : items;
}

/** The step's text with its longer operands left out, since earlier chips show them. */
function elided({ node: { span }, operands }: Step, start: number): string {
  const inner = operands.flatMap(({ node }) =>
    node && node.span.start >= start && node.span.end - node.span.start > 10 && node.kind !== 'name' ? [node.span] : [],
  );
  let [text, position] = ['', start];
  for (const part of inner.sort((one, other) => one.start - other.start)) {
    if (part.start < position) continue;
    text += `${span.source.text.slice(position, part.start)}…`;
    position = part.end;
  }
  return text + span.source.text.slice(position, span.end);
}

/** `previous` is the expression of the chip before, which a step such as `.T` continues. */
export function chipLabel(step: Step, previous: Span | undefined): string {
  const { span } = step.node;
  const receiver = receiverOf(step)?.span;
  const continues = receiver && previous && receiver.start === previous.start && receiver.end === previous.end;
  const start = continues ? receiver.end + span.source.text.slice(receiver.end, span.end).search(/[.[]/) : span.start;
  const whole = oneLine(span.source.text.slice(start, span.end));
  const brief = whole.length <= LONGEST_CHIP * 0.7 ? whole : elided(step, start);
  // `… < …` would name nothing.
  return shorten(/\w/.test(brief) ? brief : whole);
}

/** `x[i] += 1` is two steps, the sum and then the write. This is the first: `+= 1`. */
export function updateLabel({ node }: Step): string | undefined {
  if (node.kind !== 'augmentedAssign') return undefined;
  return shorten(node.span.source.text.slice(node.target.span.end, node.span.end).replace(/^[\s)]+/, ''));
}

export function labelOf({ span }: Expression): string {
  return shorten(textOf(span), LONGEST_CAPTION);
}

/** `2 < x < 8` is two steps, and each makes the result of its own link only. */
function linkOf({ node, given }: Step): string | undefined {
  const [left, right] = given?.nodes ?? [];
  if (node.kind !== 'compare' || node.rights.length < 2 || !left || !right) return undefined;
  return node.span.source.text.slice(left.span.start, right.span.end);
}

/** For the picture of a result that has no name. */
export function captionOf(step: Step): string {
  const link = linkOf(step);
  if (link) return shorten(link, LONGEST_CAPTION);
  const whole = oneLine(textOf(step.node.span));
  if (whole.length <= LONGEST_CAPTION) return whole;
  const receiver = receiverOf(step);
  const actsOnTensor = receiver !== undefined && step.operands[0]?.node === receiver;
  return actsOnTensor && receiver.kind !== 'name' ? chipLabel(step, receiver.span) : chipLabel(step, undefined);
}

/** A shorter caption for a picture that is shrunk, if its own is long. */
export function briefLabelOf({ label, madeBy }: { label: string; madeBy: Step | undefined }): string | undefined {
  if (label.length <= LONGEST_BRIEF_CAPTION || !madeBy || label !== captionOf(madeBy)) return undefined;
  const receiver = receiverOf(madeBy);
  const actsOnTensor = receiver !== undefined && madeBy.operands[0]?.node === receiver;
  const brief = actsOnTensor ? chipLabel(madeBy, receiver.span) : elided(madeBy, madeBy.node.span.start);
  return shorten(brief, LONGEST_BRIEF_CAPTION);
}

/** For a tensor that arrives inside a list or an op: the name that it was given when made, or else its expression. */
export function calledBy(maker: Step, { tensor }: Snapshot): string {
  const bindings = maker.parent?.kind === 'statement' ? maker.parent.bindings : [];
  return bindings.find(({ snapshot }) => snapshot.tensor === tensor)?.name ?? captionOf(maker);
}

/** The variable that takes the step's value, even if that is no tensor. */
export function assignedName({ parent, node: { span } }: Step): string | undefined {
  if (parent?.kind !== 'statement' || parent.span.end !== span.end) return undefined;
  return /^(\w+)\s*=\s*$/.exec(span.source.text.slice(parent.span.start, span.start))?.[1];
}

export function firstLineOf(span: Span): string {
  return shorten(
    textOf(span)
      .split('\n', 1)[0]
      .replace(/:\s*(#.*)?$/, ''),
    44,
  );
}

export function linesOf(span: Span): [first: number, last: number] {
  return [span.line, span.line + textOf(span).split('\n').length - 1];
}
