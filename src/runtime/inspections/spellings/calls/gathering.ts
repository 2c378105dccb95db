// What the functions that pick by position ask for.
import { broadcastShapes } from '../../../../engine';
import { axisOf, type Intent, type LibraryName, type Reading, type Term, Unspellable, type Whole } from '../intent';
import type { Argument } from '../operands';
import type { Reader } from '../reader';
import { type Read, wholeOr } from './read';

export const operandsOf = (reader: Reader, data: Argument, index: Argument): { data: Term; index: Term } => ({
  data: reader.term(data, 'data'),
  index: reader.term(index, 'index'),
});

/** Each library that has a `gather` means something else by it. */
function asGather({ dialect }: Reader, intent: Intent & { data: Term; index: Term; axis: Whole }): Reading {
  const [data, index, axis] = [intent.data.text, intent.index.text, intent.axis.text];
  const namesakes: Partial<Record<LibraryName, string>> = {
    torch: `torch.gather(${data}, ${axis}, ${intent.index.form === 'tensor' ? index : dialect.literal(intent.index)})`,
    tensorflow: `tf.gather(${data}, ${index}, axis=${axis})`,
    nd4j: `Nd4j.gather(${data}, ${index}, ${axis})`,
  };
  return { intent, lookalike: namesakes[dialect.name] };
}

export const take: Read = (reader, data, index, axis) => ({
  intent: { kind: 'take', ...operandsOf(reader, data, index), axis: axis && reader.whole(axis) },
});

/** PyTorch's has no axis. */
export const takeByName: Read = (reader, ...given) => {
  const { intent } = take(reader, ...given);
  const { data, index } = operandsOf(reader, given[0], given[1]);
  const { dialect } = reader;
  const at = index.form === 'tensor' ? index.text : dialect.literal(index);
  return { intent, lookalike: dialect.name === 'torch' ? `torch.take(${data.text}, ${at})` : undefined };
};

export const takeAlong: Read = (reader, source, positions, given) => {
  if (!given) throw new Unspellable('this call without an axis');
  const [{ data, index }, axis] = [operandsOf(reader, source, positions), reader.whole(given)];
  const others = data.shape.map((length, own) => (own === axisOf(axis, data) ? 1 : length));
  const shape = broadcastShapes([others, index.shape]);
  return { intent: { kind: 'along', data, index, axis, shape } };
};

export const gatherCells: Read = (reader, source, axis, positions) => {
  const { data, index } = operandsOf(reader, source, positions);
  return asGather(reader, { kind: 'along', data, index, axis: reader.whole(axis), shape: index.shape });
};

export function gatherSlices(
  reader: Reader,
  source: Argument,
  positions: Argument,
  given?: Argument,
  shared?: Argument,
): Reading {
  const { data, index } = operandsOf(reader, source, positions);
  const { value } = wholeOr(reader, shared, 0);
  const batch = value < 0 ? value + index.shape.length : value;
  const common = { data, index, axis: wholeOr(reader, given, batch) };
  return asGather(reader, batch > 0 ? { kind: 'batched', ...common, batch } : { kind: 'take', ...common });
}
