// What is said about a mask.
import { allAxes, ravel, unravel } from '../../../engine/layout/layout';
import { capitalised, type Finding, numbered } from '../../../pictures/matrix';
import { code, type Phrase, phrase } from '../../../pictures/phrase';
import { countText } from '../../../pictures/text';
import { countKept, rowOf, type Slice } from './pattern';
import { patternWords } from './pattern-words';
import { idealOf, type Recognition } from './recognise';
import { keepsOrHides, type MaskStudy } from './study';
import type { Use } from './uses';

type Names = readonly [high: string, low: string];

/** How many cells of each row are left. */
export function countsLeft(slice: Slice, highKeeps: boolean): number[] {
  const counts = allAxes(slice.rows).map((row) => countKept(rowOf(slice, row)));
  return highKeeps ? counts : counts.map((count) => slice.columns - count);
}

/** The slices that stand for the examples. Heads that only repeat them would repeat their lengths in a sentence. */
function distinctPlaces({ slices, stack: { outerShape } }: MaskStudy): number[] {
  const places = slices.map((_, position) => unravel(position, outerShape));
  const repeats = outerShape.map((_, axis) =>
    places.every((place, position) => slices[position] === slices[ravel(place.with(axis, 0), outerShape)]),
  );
  return allAxes(slices.length).filter((position) =>
    places[position].every((index, axis) => !repeats[axis] || index === 0),
  );
}

/** Of the slices at these places together. Undefined if one has no pattern. */
export function wordsFor(
  { fits, isInverse }: Recognition,
  places: readonly number[],
  slice: Slice,
  isAboutPadding: boolean,
): string | undefined {
  const own = places.flatMap((place) => fits[place] ?? []);
  if (own.length < places.length) return undefined;
  const words = patternWords(own, slice, isAboutPadding);
  if (!words) return isInverse ? 'all hidden' : 'all kept';
  return isInverse ? `the inverse of ${words.includes(' and ') ? `(${words})` : words}` : words;
}

/** 1 for each cell of a slice that breaks its pattern. Undefined if none does. */
export function breachesIn(
  { recognition: { fits, isInverse }, slices, highKeeps }: MaskStudy,
  shown: number,
): Uint8Array | undefined {
  const [slice, fit] = [slices[shown], fits[shown]];
  if (!fit?.broken) return undefined;
  const [ideal, flip] = [idealOf(fit, slice).cells, Number(highKeeps === isInverse)];
  return slice.cells.map((cell, index) => cell ^ flip ^ ideal[index]);
}

function firstBreach(study: MaskStudy, shown: number): string {
  const breaches = breachesIn(study, shown);
  if (!breaches) return '';
  const [row, column] = unravel(breaches.indexOf(1), [study.stack.rows, study.stack.columns]);
  return `, ${countKept(breaches) > 1 ? 'first ' : ''}at row ${row}, column ${column}`;
}

function patternFindings(study: MaskStudy, shown: number, [high, low]: Names): Finding[] {
  const { recognition, slices, highKeeps, isOriented } = study;
  const { fits, isShared, isInverse } = recognition;
  const slice = slices[shown];
  const total = new Set(slices).size === 1 ? countKept(slice.cells) : -1;
  if (total === 0 || total === slice.cells.length)
    return [{ words: phrase`Every cell is ${code(total === 0 ? low : high)}.`, tone: 'plain' }];
  const distinct = distinctPlaces(study);
  const places = isShared ? distinct : [shown];
  const words = wordsFor(recognition, places, slice, study.isAboutSequences);
  const opening = isShared || distinct.length === 1 ? '' : 'The slices differ. This one: ';
  if (!words)
    return [
      { words: [opening ? `${opening}none of the usual patterns.` : 'None of the usual patterns.'], tone: 'plain' },
    ];
  const broken = places.reduce((sum, place) => sum + (fits[place]?.broken ?? 0), 0);
  const here = fits[shown]?.broken ?? 0;
  const sentence = capitalised(`${opening}${broken > 0 ? 'nearly ' : ''}${words}`);
  const sense = isOriented || highKeeps ? [] : phrase`, if ${code(high)} hides`;
  const breach = `${countText(broken, 'cell')} ${broken === 1 ? 'breaks' : 'break'} it${here < broken ? `, ${here || 'none'} in this slice` : ''}${firstBreach(study, shown)}.`;
  return [
    { words: phrase`${sentence}${sense}.`, tone: isInverse ? 'bad' : 'plain' },
    ...(broken > 0 ? [{ words: [breach], tone: 'bad' as const }] : []),
  ];
}

/** For each slice, its rows with nothing left. */
export function emptyRows({ slices, highKeeps }: MaskStudy): (readonly number[])[] {
  const emptyIn = (slice: Slice): number[] =>
    countsLeft(slice, highKeeps).flatMap((count, row) => (count > 0 ? [] : [row]));
  const known = new Map([...new Set(slices)].map((slice) => [slice, emptyIn(slice)]));
  return slices.map((slice) => known.get(slice) ?? []);
}

function emptyFindings(study: MaskStudy, shown: number, noun: string, high: string): Finding[] {
  const { stack, isOriented, isAboutSequences, recognition } = study;
  const empty = emptyRows(study);
  const affected = distinctPlaces(study).filter((place) => empty[place].length > 0);
  if (stack.rows === 1) return [];
  const tone = isAboutSequences || noun === 'query' ? 'bad' : 'plain';
  if (affected.length === 0)
    return isOriented && tone === 'bad' ? [{ words: [`Every ${noun} has something left.`], tone: 'good' }] : [];
  const rows = empty[shown];
  const others = affected.filter((place) => study.slices[place] !== study.slices[shown]);
  const [axis, ...more] = stack.outerAxes;
  const elsewhere =
    more.length > 0 ? countText(others.length, 'other slice') : `${numbered('slice', others)} of axis ${axis}`;
  if (rows.length === 0) return [{ words: [`Some rows have nothing left in ${elsewhere}.`], tone }];
  const isKnown = isOriented || (recognition.fits[shown] !== undefined && rows.length < stack.rows);
  const lack = isKnown ? ['nothing left'] : phrase`no ${code(high)}`;
  const subject = `${capitalised(numbered(noun, rows))} ${rows.length === 1 ? 'has' : 'have'}`;
  return [
    {
      words: phrase`${subject} ${lack}${others.length > 0 ? `, as do rows of ${elsewhere}` : ''}.`,
      tone: isKnown ? tone : 'plain',
    },
  ];
}

export function findingsOf(study: MaskStudy, shown: number, rowNoun: string, names: Names): Finding[] {
  const senses = new Set(study.uses.flatMap((use) => keepsOrHides(use) ?? []));
  const conflict = phrase`Its calls read it in opposite senses: ${code(names[0])} keeps in one and hides in another.`;
  return [
    ...patternFindings(study, shown, names),
    ...emptyFindings(study, shown, rowNoun, names[0]),
    ...(senses.size > 1 ? [{ words: conflict, tone: 'bad' as const }] : []),
  ];
}

export function meaningOf({ effect, way }: Use, [high, low]: Names): Phrase {
  if (effect === 'shifts') return ['It is only added, which hides nothing'];
  if (effect === 'chooses') return ['It chooses between two values'];
  if (effect === 'overwrites') return phrase`${code(high)} overwrites`;
  const hides = way === 'multiplies' ? 'zeroes' : 'hides';
  return effect === 'keeps'
    ? phrase`${code(high)} keeps, ${code(low)} ${hides}`
    : phrase`${code(high)} ${hides}, ${code(low)} keeps`;
}
