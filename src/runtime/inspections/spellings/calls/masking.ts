// What the functions that make or apply a mask ask for.
import { broadcastShapes, sizeOf } from '../../../../engine';
import { asMask, reshaped, stretched } from '../dialects/dialect';
import { axisOf, type Item, type LibraryName, type Reading, type Term, Unspellable, whole } from '../intent';
import type { Reader } from '../reader';
import { ALL, brackets, repeated } from '../subscripts';
import { type Read, wholeOr } from './read';

export const coordinatesOf =
  (name: string, isTuple: boolean): Read =>
  (reader, condition) => {
    const mask = reader.term(condition, 'mask');
    const { module, name: library } = reader.dialect;
    const exists = library === 'numpy' || library === 'torch' || (library === 'tensorflow' && name === 'where');
    return {
      intent: { kind: 'nonzero', mask, isTuple },
      lookalike: exists ? `${module}.${name}(${mask.text})` : undefined,
    };
  };

export const where =
  (givesTuple: boolean): Read =>
  (reader, condition, first, second) => {
    if (!first || !second) return coordinatesOf('where', givesTuple)(reader, condition);
    const [mask, whenTrue, whenFalse] = [
      reader.term(condition, 'mask'),
      reader.term(first, 'data'),
      reader.term(second, 'other'),
    ];
    const lookalike = `${reader.dialect.module}.where(${mask.text}, ${whenTrue.text}, ${whenFalse.text})`;
    return { intent: { kind: 'where', mask, whenTrue, whenFalse }, lookalike };
  };

export const maskedFill: Read = (reader, data, mask, value) => ({
  intent: {
    kind: 'where',
    whenFalse: reader.term(data, 'data'),
    mask: reader.term(mask, 'mask'),
    whenTrue: reader.term(value, 'values'),
  },
});

export const maskedFillInPlace: Read = (reader, target, mask, value) => {
  const data = reader.variable(target, 'data');
  const term = stretched(reader.dialect, reader.term(mask, 'mask'), data.shape);
  return { intent: { kind: 'assign', data, items: [{ kind: 'mask', term }], value: reader.term(value, 'values') } };
};

/** Between brackets, a mask of integers would be taken for positions. */
function keeping({ dialect }: Reader, data: Term, mask: Term, axis = 0): Reading {
  const items = (term: Term): Item[] => [...repeated(ALL, axis), { kind: 'mask', term }];
  const lookalike =
    mask.dtype === 'bool' || dialect.name === 'nd4j' ? undefined : `${data.text}${brackets(items(mask))}`;
  return { intent: { kind: 'index', data, items: items(asMask(dialect, mask)) }, lookalike };
}

export const booleanMask: Read = (reader, source, mask, axis) => {
  const data = reader.term(source, 'data');
  return keeping(reader, data, reader.term(mask, 'mask'), axisOf(wholeOr(reader, axis, 0), data));
};

export const maskedSelect: Read = (reader, source, condition) => {
  const terms = [reader.term(source, 'data'), reader.term(condition, 'mask')];
  const shape = broadcastShapes(terms.map((term) => term.shape));
  const [data, mask] = terms.map((term) => stretched(reader.dialect, term, shape));
  return keeping(reader, data, mask);
};

export const compress: Read = (reader, condition, source, axis) => {
  if (axis) return booleanMask(reader, source, condition, axis);
  const flat = (term: Term): Term => reshaped(reader.dialect, term, [sizeOf(term.shape)]);
  return keeping(reader, flat(reader.term(source, 'data')), flat(reader.term(condition, 'mask')));
};

export const sequenceMask =
  (widens: boolean): Read =>
  (reader, given, limit) => {
    const lengths = reader.term(given, 'lengths');
    const longest = Math.max(0, lengths.range?.[1] ?? 0);
    const asked = wholeOr(reader, limit, longest);
    const namesakes: Partial<Record<LibraryName, string>> = {
      tensorflow: 'tf.sequence_mask',
      nd4j: 'Nd4j.sequenceMask',
    };
    const namesake = namesakes[reader.dialect.name];
    return {
      intent: { kind: 'sequence', lengths, width: widens && asked.value < longest ? whole(longest) : asked },
      lookalike: namesake && `${namesake}(${lengths.text}, ${asked.text})`,
    };
  };

export const triangle =
  (side: 'lowest' | 'highest'): Read =>
  (reader, data, diagonal) => ({
    intent: { kind: 'band', data: reader.term(data, 'data'), [side]: wholeOr(reader, diagonal, 0) },
  });

export const bandPart: Read = (reader, source, below, above) => {
  const [lower, upper] = [reader.whole(below), reader.whole(above)];
  const lowest = lower.value < 0 ? undefined : whole(0 - lower.value);
  if (!lowest && upper.value < 0) throw new Unspellable('a band that keeps every cell');
  return {
    intent: { kind: 'band', data: reader.term(source, 'data'), lowest, highest: upper.value < 0 ? undefined : upper },
  };
};
