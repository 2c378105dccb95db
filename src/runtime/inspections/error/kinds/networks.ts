// Layers that were given another shape than they were made for.
import { type Shape, sameShape, sizeOf } from '../../../../engine';
import { labelOf } from '../../../../hints/names';
import type { Diagram } from '../../../../pictures/diagnosis';
import { code, phrase } from '../../../../pictures/phrase';
import { tryAttribute } from '../../../../python/core/attributes';
import { typeName } from '../../../../python/core/type';
import { itemsOf, type Operand, toInteger } from '../argument';
import { reordering } from '../fitting';
import { resizedLayer } from '../layers';
import { Respelling } from '../respelling';
import { box, byAxis, type Examiner, gaps, named, shapeCode, shapeRow, suspecting } from '../verdict';
import { MISMATCH } from './products';

/** The input, above the one length that the layer insists on. */
export function taking(layer: string, input: Operand, axis: number, wanted: number): Diagram {
  const boxes = input.shape.map((_, own) => (own === axis ? box(wanted, 'clash') : box('any', 'implied')));
  return byAxis(
    shapeRow(input, (own) => own === axis && 'clash'),
    { label: `${layer} takes`, boxes },
  );
}

export const linearInput: Examiner = (attempt) => {
  const [input, weight] = [attempt.input, attempt.operand(1, 'weight')];
  if (!attempt.is('linear') || !input?.shape.length || weight?.shape.length !== 2 || !attempt.concerns(MISMATCH))
    return undefined;
  const { shape } = input;
  const [last, wanted] = [shape.length - 1, weight.shape[1]];
  if (shape[last] === wanted) return undefined;
  const respelling = new Respelling(attempt, input);
  const isUnflattened = shape.length > 2 && sizeOf(shape.slice(1)) === wanted;
  return {
    title: 'A linear layer acts on the last axis',
    words: phrase`${code(attempt.title)} takes ${wanted} features, and the last axis of ${named(input)} has ${shape[last]}.`,
    diagrams: [taking(attempt.title, input, last, wanted)],
    suspects: suspecting('shape', input, weight),
    rewrites: [
      isUnflattened ? respelling.followedBy('.flatten(1)') : undefined,
      wanted === 1 && last === 0 ? respelling.spread([0], 2) : undefined,
      reordering(attempt, input, (order) => order[last] === wanted),
      isUnflattened || (wanted === 1 && last === 0) ? undefined : resizedLayer(attempt, 'in_features', shape[last]),
    ],
  };
};

export const channels: Examiner = (attempt) => {
  const { input, given, step } = attempt;
  const weight = /^conv\dd$/.test(attempt.name) ? attempt.operand(1, 'weight') : undefined;
  const isNorm = given.callee !== undefined && /^BatchNorm\dd$/.test(typeName(given.callee));
  const features = isNorm && given.callee ? tryAttribute(given.callee, 'num_features') : undefined;
  const wanted = weight ? weight.shape[1] * (attempt.integer(6, 'groups') ?? 1) : features;
  if (!input || typeof wanted !== 'number' || !attempt.concerns(/channels|running_mean should/)) return undefined;
  const { shape } = input;
  const axis = weight ? shape.length - weight.shape.length + 1 : 1;
  if (axis < 0 || axis > 1 || shape[axis] === wanted) return undefined;
  const title = isNorm && step.node.kind === 'call' ? labelOf(step.node.callee) : attempt.title;
  const lacksChannels = axis === 0 && wanted === 1;
  const reordered = reordering(
    attempt,
    input,
    (order) => order[axis] === wanted && (axis === 0 || order[0] === shape[0]),
  );
  const places = shape.map((_, own) => own + Math.sign(own));
  return {
    title: axis === 0 ? 'Without a batch axis, the channels come first' : 'The channels are on axis 1',
    words: phrase`${code(title)} takes ${wanted} ${wanted === 1 ? 'channel' : 'channels'}, and axis ${axis} of ${named(input)} has ${shape[axis]}.`,
    diagrams: [taking(title, input, axis, wanted)],
    suspects: suspecting('shape', input, weight),
    rewrites: [
      lacksChannels
        ? new Respelling(attempt, input).spread(places, shape.length + 1)
        : (reordered ?? resizedLayer(attempt, 'in_channels', shape[axis])),
    ],
  };
};

export const normalisedShape: Examiner = (attempt) => {
  const [input, given] = [attempt.input, attempt.argument(1, 'normalized_shape')];
  if (!attempt.is('layer_norm', 'rms_norm') || !input || !given || !attempt.concerns(/normalized_shape/))
    return undefined;
  const wanted = itemsOf(given).flatMap((item) => toInteger(item) ?? []);
  const lead = input.shape.length - wanted.length;
  const fits = (shape: Shape): boolean => sameShape(shape.slice(lead), wanted);
  if (lead < 0 || fits(input.shape)) return undefined;
  const clashes = (axis: number) => axis >= lead && input.shape[axis] !== wanted[axis - lead] && 'clash';
  return {
    title: 'It normalises over the last axes',
    words: phrase`${code(attempt.title)} takes a shape that ends in ${code(wanted.join(', '))}, and ${named(input)} has ${shapeCode(input.shape)}.`,
    diagrams: [
      byAxis(
        shapeRow(input, clashes),
        shapeRow(
          { label: `${attempt.title} takes`, shape: wanted },
          (axis) => clashes(axis + lead),
          gaps(lead).map(() => box('any', 'implied')),
        ),
      ),
    ],
    suspects: suspecting('shape', input),
    rewrites: [reordering(attempt, input, fits)],
  };
};
