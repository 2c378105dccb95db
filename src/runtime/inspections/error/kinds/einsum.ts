// An einsum whose letters do not suit its operands.
import { sameShape, tryBroadcastShapes } from '../../../../engine';
import { type Complain, type Equation, type Label, parseEquation } from '../../../../ops/einsum-equation';
import { code, phrase } from '../../../../pictures/phrase';
import { type Operand, toOperand } from '../argument';
import type { Attempt } from '../attempt';
import { Respelling } from '../respelling';
import { axesText, box, byName, countedRow, type Examiner, named, suspecting, type Verdict } from '../verdict';

class Miscounted extends Error {
  constructor(readonly operand: number | undefined) {
    super();
  }
}

function wrongTerm(operand: Operand, names: readonly string[]): Verdict {
  return {
    title: 'Each axis needs one name in the equation',
    words: phrase`${code(names.join(' '))} names ${axesText(names.length)}, and ${named(operand)} has ${operand.shape.length}.`,
    diagrams: [byName(names, countedRow(operand, names.length))],
    suspects: suspecting('shape', operand),
    rewrites: [],
  };
}

function clashingLetter(
  attempt: Attempt,
  operands: readonly Operand[],
  { inputs }: Equation,
  spelled: (label: Label) => string,
): Verdict | undefined {
  const labels = [...new Set(inputs.flat())];
  const lengthsOf = (label: Label): { operand: Operand; length: number }[] =>
    operands.flatMap((operand, which) =>
      inputs[which].flatMap((own, axis) => (own === label ? [{ operand, length: operand.shape[axis] }] : [])),
    );
  const clashes = (label: Label): boolean => !tryBroadcastShapes(lengthsOf(label).map(({ length }) => [length]));
  const letter = labels.find(clashes);
  if (letter === undefined) return undefined;
  const [one, ...others] = lengthsOf(letter).filter(({ length }) => length !== 1);
  const other = others.find(({ length }) => length !== one.length) ?? one;

  const rows = operands.map(({ label, shape }, which) => ({
    label,
    boxes: labels.map((own) => {
      const lengths = shape.filter((_, axis) => inputs[which][axis] === own);
      return lengths.length > 0 ? box([...new Set(lengths)].join(', '), clashes(own) ? 'clash' : 'plain') : null;
    }),
  }));
  const isMatrix = ({ shape }: Operand): boolean => shape.length === 2 && !sameShape(shape, shape.toReversed());
  return {
    title: 'A name stands for one length',
    words: phrase`${code(spelled(letter))} is ${one.length} in ${named(one.operand)} and ${other.length} in ${named(other.operand)}.`,
    diagrams: [byName(labels.map(spelled), ...rows)],
    suspects: suspecting('shape', ...new Set([one.operand, other.operand])),
    rewrites: [...new Set([other.operand, one.operand])]
      .filter(isMatrix)
      .map((operand) => new Respelling(attempt, operand).transposed()),
  };
}

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

export const einsum: Examiner = (attempt) => {
  const { positional } = attempt;
  const at = positional.findIndex(({ value }) => typeof value === 'string');
  const operands = positional.flatMap((argument) => toOperand(argument) ?? []);
  if (!attempt.is('einsum') || at < 0 || operands.length < positional.length - 1) return undefined;
  if (!attempt.concerns(/subscripts|size|dimension|broadcast|rank|Size of label/)) return undefined;
  // Einops has the pattern last, with words for letters.
  const written = String(positional[at].value);
  const word = at === 0 ? /[a-zA-Z]/g : /\w+/g;
  const names = [...new Set(written.match(word))];
  const text = written.replace(word, (name) => LETTERS[names.indexOf(name)]).replaceAll(' ', '');
  const spelled = (label: Label): string => (typeof label === 'string' ? names[LETTERS.indexOf(label)] : '…');
  const complain: Complain = (problem) => {
    throw new Miscounted(problem.kind === 'rank' ? problem.operand : undefined);
  };
  try {
    const ranks = operands.map(({ shape }) => shape.length);
    return clashingLetter(attempt, operands, parseEquation(text, ranks, complain), spelled);
  } catch (thrown) {
    if (!(thrown instanceof Miscounted)) throw thrown;
    if (thrown.operand === undefined) return undefined;
    return wrongTerm(operands[thrown.operand], written.split('->')[0].split(',')[thrown.operand].match(word) ?? []);
  }
};
