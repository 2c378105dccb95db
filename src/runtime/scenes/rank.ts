// Where an axis went, or where it came from: integers, `None` and `...` in a subscript, and reductions.
import { allAxes, sameLayout, sameShape } from '../../engine/layout/layout';
import type { Tensor } from '../../engine/tensor';
import { code, joinPhrases, listOf, type Phrase, phrase } from '../../pictures/phrase';
import { textOf } from '../../python/syntax/source';
import { shorten } from '../../python/syntax/spelling';
import type { Expression } from '../../python/syntax/tree';
import { argumentsOf } from '../../trace/lineage/operations';
import type { Step } from '../../trace/record';
import { indexNodesOf } from './labels';
import type { Subject } from './subject';

function axesOf({ axes }: Subject, chosen: readonly number[]): Phrase {
  const numbers = listOf(chosen.map((axis) => [code(axis, axes?.[axis].colour)]));
  return phrase`${chosen.length > 1 ? 'axes' : 'axis'} ${numbers}`;
}

function roleOf({ kind, span }: Expression): 'slice' | 'rest' | 'new' | 'integer' {
  if (kind === 'slice') return 'slice';
  if (textOf(span) === '...') return 'rest';
  return /^(None|\w+\.newaxis)$/.test(textOf(span)) ? 'new' : 'integer';
}

function bySubscript(step: Step, source: Subject, result: Subject): Phrase[] {
  const nodes = indexNodesOf(step);
  const roles = nodes.map(roleOf);
  const { rank } = source.snapshot.tensor;
  const unnamed = rank - roles.filter((role) => role === 'slice' || role === 'integer').length;
  if (unnamed < 0) return [];
  const spelled = roles.flatMap((role) => (role === 'rest' ? allAxes(unnamed).map(() => 'slice') : role));
  const placesOf = (role: string, skipped: string): number[] =>
    spelled.filter((each) => each !== skipped).flatMap((each, axis) => (each === role ? axis : []));
  const [removed, added] = [placesOf('integer', 'new'), placesOf('new', 'integer')];
  // A name that was taken for an integer may hold a slice or a tuple, and then the count is wrong.
  if (result.snapshot.tensor.rank !== rank - removed.length + added.length) return [];
  const integers = nodes
    .filter((node) => roleOf(node) === 'integer')
    .map(({ span }) => [code(shorten(textOf(span), 20))]);
  const rest = unnamed > 0 ? [code(new Array(unnamed).fill(':').join(', '))] : ['no axis at all'];
  const [noun, verb] = removed.length > 1 ? ['integers', 'remove'] : ['integer', 'removes'];
  const sentences = [
    roles.includes('rest') && phrase`Here ${code('...')} stands for ${rest}.`,
    removed.length > 0 && phrase`The ${noun} ${listOf(integers)} ${verb} ${axesOf(source, removed)}.`,
    added.length > 0 && phrase`${code('None')} adds ${axesOf(result, added)}, of length 1.`,
  ].filter((sentence) => sentence !== false);
  return sentences.length > 0 ? [joinPhrases(sentences, ' ')] : [];
}

function byReduction({ operations }: Step, source: Subject, result: Subject): Phrase[] {
  const { tensor } = source.snapshot;
  // The mean of integers casts them first.
  const isSource = (input: Tensor | undefined): boolean =>
    input?.storage === tensor.storage && sameLayout(input, tensor);
  const casts = operations.filter((operation) => isSource(argumentsOf(operation, 'copy')?.source));
  const { axes = [] } =
    operations
      .flatMap((operation) => argumentsOf(operation, 'reduce') ?? [])
      .find(({ input }) => isSource(input) || casts.some((cast) => cast.result === input)) ?? {};
  if (axes.length === 0 || axes.length === tensor.rank) return [];
  const { shape } = result.snapshot.tensor;
  const without = tensor.shape.filter((_, axis) => !axes.includes(axis));
  const kept = tensor.shape.map((length, axis) => (axes.includes(axis) ? 1 : length));
  const [goes, stays] = axes.length > 1 ? ['those axes go', 'those axes stay'] : ['that axis goes', 'that axis stays'];
  const fate = sameShape(shape, without) ? `${goes} away` : sameShape(shape, kept) && `${stays} with length 1`;
  return fate ? [phrase`It works along ${axesOf(source, axes)} of ${code(source.label)}, and ${fate}.`] : [];
}

export function explainRank(step: Step, finale: readonly Subject[]): Phrase[] {
  const result = finale.find(({ madeBy }) => madeBy === step);
  const [source] = result?.inputs ?? [];
  if (!result || !source || result.snapshot.tensor.rank === 0) return [];
  if (step.node.kind === 'subscript') return result.badge === 'view' ? bySubscript(step, source, result) : [];
  return result.inputs.length === 1 ? byReduction(step, source, result) : [];
}
