// A picture against a variable of the notebook: what `stridescope.diff` would say, and the pictures that it would draw.
import { sameShape, type Tensor } from '../../../engine';
import { asItWas } from '../../../engine/history';
import { snapshot } from '../../../engine/tensor';
import { findDifference } from '../../../libraries/stridescope/difference';
import { drawable, type Side, sideOf } from '../../../libraries/stridescope/difference/sides';
import { TensorValue } from '../../../libraries/tensor-value';
import { type Phrase, withCode } from '../../../pictures/phrase';
import type { Picture } from '../../../pictures/picture';
import { tupleText } from '../../../pictures/text';
import { PySequence } from '../../../python/containers/sequences';
import type { Value } from '../../../python/core/value';
import type { Workbench } from '../../notebook/inspections';
import { lightDiffering } from '../../scenes/differing';
import type { Exhibit } from '../../scenes/exhibit';
import { newSubject, type Subject } from '../../scenes/subject';

/** Each list has to be read to learn its shape. */
const LONGEST_LIST = 10_000;

export interface DifferenceQuestion {
  readonly pictureId: string;
  /** The variable. Without one, the likeliest is taken. */
  readonly other?: string;
  readonly isExact: boolean;
  readonly room: number;
}

export interface DifferenceView {
  /** The likeliest first. */
  readonly choices: readonly { readonly name: string; readonly description: string }[];
  readonly chosen?: string;
  readonly verdict: Phrase;
  readonly facts: readonly Phrase[];
  readonly notes: readonly Phrase[];
  readonly pictures: readonly Picture[];
}

const nothingToCompare = (why: string): DifferenceView => ({
  choices: [],
  verdict: [why],
  facts: [],
  notes: [],
  pictures: [],
});

function tryToRead(name: string, value: Value, mine: Tensor): Side | undefined {
  if (value instanceof TensorValue) return value.hiddenCells?.() ? undefined : sideOf(name, value);
  if (!(value instanceof PySequence) || value.items.length > LONGEST_LIST) return undefined;
  if (value.items.some((item) => item instanceof TensorValue)) return undefined;
  try {
    return sideOf(name, value, mine);
  } catch {
    // It holds something other than numbers, or is ragged.
    return undefined;
  }
}

function likelihood({ name, tensor }: Side, mine: Tensor): number {
  const signs = [
    /expect|ref|want|correct|gold|true/i.test(name) && tensor.size === mine.size,
    sameShape(tensor.shape, mine.shape),
    tensor.size === mine.size,
    tensor.dtype === mine.dtype,
  ];
  return signs.reduce((score, sign) => 2 * score + Number(sign), 0);
}

/** One side of a comparison, with the cells that differ lit. `seen` is where its values came from. */
export function comparedSubject(
  { name, tensor }: Side,
  differing: Tensor | undefined,
  exhibit: Exhibit,
  seen = snapshot(tensor),
): Subject {
  const drawn = drawable(tensor);
  const subject = {
    ...newSubject(name, drawn === tensor ? seen : snapshot(drawn), undefined, true),
    comparedIn: exhibit,
  };
  if (differing) lightDiffering(subject, differing);
  return subject;
}

function draw(own: Subject, mine: Tensor, other: Side, differing: Tensor | undefined, exhibit: Exhibit): Picture[] {
  const subjects = [
    comparedSubject({ name: own.label, tensor: mine }, differing, exhibit, own.snapshot),
    comparedSubject(other, differing, exhibit),
  ];
  const all = differing && differing.size > 1 ? [...subjects, newSubject('differs', snapshot(differing))] : subjects;
  for (const subject of all) subject.library ??= own.library;
  exhibit.shareColours(all);
  return all.map((subject) => exhibit.add(subject));
}

export function inspect(workbench: Workbench, question: DifferenceQuestion): DifferenceView | undefined {
  const { program } = workbench.run;
  const subject = workbench.find(question.pictureId)?.subject;
  if (!subject) return undefined;
  return program.inspect(() => {
    const mine = asItWas(subject.snapshot);
    if (!mine) return nothingToCompare('Its values were dropped to keep the history within 512 MB.');
    if (subject.mask?.isOwn)
      return nothingToCompare('A masked array cannot be compared. Compare its filled() values, or its mask.');
    const sides = [...program.interpreter.globals.entries()]
      .flatMap(([name, value]) => tryToRead(name, value, mine) ?? [])
      .filter(({ tensor }) => tensor !== mine)
      .reverse()
      .sort((one, other) => likelihood(other, mine) - likelihood(one, mine));
    const other = sides.find(({ name }) => name === question.other) ?? sides[0];
    if (!other) return nothingToCompare('No other variable of the notebook holds a tensor or a list of numbers.');
    const name = other.name === subject.label ? `${other.name} at the end` : other.name;
    const { verdict, facts, notes, differing } = findDifference(
      { name: subject.label, tensor: mine },
      { ...other, name },
      question.isExact ? { rtol: 0, atol: 0 } : {},
    );
    return {
      choices: sides.map(({ name, tensor, isList }) => ({
        name,
        description: `${tupleText(tensor.shape)} ${isList ? 'list' : tensor.dtype}`,
      })),
      chosen: other.name,
      verdict: withCode(verdict),
      facts: facts.map(withCode),
      notes: notes.map(withCode),
      pictures: draw(subject, mine, { ...other, name }, differing, workbench.newExhibit(question.room)),
    };
  });
}
