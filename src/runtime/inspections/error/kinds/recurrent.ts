// A recurrent layer that was given other features, or another state, than it takes.
import { type Shape, sameShape } from '../../../../engine';
import { labelOf } from '../../../../hints/names';
import { code, phrase } from '../../../../pictures/phrase';
import { tryAttribute } from '../../../../python/core/attributes';
import { typeName } from '../../../../python/core/type';
import { itemsOf, toOperand } from '../argument';
import { reordering } from '../fitting';
import { Respelling } from '../respelling';
import { byName, comparedRows, type Examiner, named, shapeCode, suspecting } from '../verdict';
import { taking } from './networks';

export const recurrent: Examiner = (attempt) => {
  const [{ input }, { callee = null }, { node }] = [attempt, attempt.given, attempt.step];
  if (!/^(RNN|GRU|LSTM)$/.test(typeName(callee)) || !input || node.kind !== 'call') return undefined;
  const setting = (name: string): number => Number(tryAttribute(callee, name));
  const [title, last, features] = [labelOf(node.callee), input.shape.length - 1, setting('input_size')];
  if (attempt.concerns(/input_size/) && input.shape[last] !== features) {
    const added = features === 1 && last === 1 ? new Respelling(attempt, input).spread([0, 1], 3) : undefined;
    return {
      title: 'The features of each position are on the last axis',
      words: phrase`${code(title)} takes ${features}, and the last axis of ${named(input)} has ${input.shape[last]}.`,
      diagrams: [taking(title, input, last, features)],
      suspects: suspecting('shape', input),
      rewrites: [added ?? reordering(attempt, input, (shape) => shape[last] === features)],
    };
  }
  const given = attempt.argument(1, 'hx');
  if (!given || last !== 2 || setting('proj_size') > 0 || !attempt.concerns(/Expected hidden/)) return undefined;
  const layers = setting('num_layers') * (1 + setting('bidirectional'));
  const wanted = [layers, input.shape[1 - setting('batch_first')], setting('hidden_size')];
  const fits = (shape: Shape): boolean => sameShape(shape, wanted);
  const state = itemsOf(given)
    .flatMap((item) => toOperand(item) ?? [])
    .find(({ shape }) => !fits(shape));
  if (!state) return undefined;
  return {
    title: 'The state has its batch on axis 1, even with batch_first',
    words: phrase`For ${named(input)} it must be ${shapeCode(wanted)}, and ${named(state)} is ${shapeCode(state.shape)}.`,
    diagrams: [byName(['layers', 'batch', 'hidden'], ...comparedRows(wanted, state))],
    suspects: suspecting('shape', state, input),
    rewrites: [reordering(attempt, state, fits)],
  };
};
