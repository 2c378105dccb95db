import type { CopyArguments } from '../backend';
import type { DType } from '../dtype';
import { copyWhatIsKept } from '../gradients/kept';
import { type AxisOrder, denseLayout, sameLayout, sizeOf } from '../layout/layout';
import { overlapsItself } from '../layout/locate';
import { broadcastLayout } from '../layout/movement';
import { spare } from '../memory';
import type { Guard } from '../operation';
import { quietly } from '../session';
import { capacityOf, mayOverlap, relaid, Tensor } from '../tensor';
import { fill, iota } from './create';
import { definePrimitive, defineWrite, runAside, runKernel } from './define';
import { type Chosen, cellwise, chosenBy, whereIs } from './links';
import { applyIn } from './map';

/** A copy in new storage, perhaps of another dtype. */
export const copy = definePrimitive<{ source: Tensor; dtype?: DType; order?: AxisOrder }>('copy', {
  inputs: (args) => [args.source],
  result: ({ source: { shape, dtype: own }, dtype = own, order }) => ({ shape, dtype, order }),
  run: (result, args) => runKernel('copy', result, args),
  links: ({ source }, { result }) => [cellwise('value', source, result)],
  gradient: (_, { upstream }) => upstream,
});

/** Each cell's position in row-major order. */
export function numbering(shape: Tensor['shape']): Tensor {
  return relaid(iota({ count: sizeOf(shape), dtype: 'int32', start: 0, step: 1 }), denseLayout(shape));
}

/** A stand-in for `target` to replay a write on: it has the same layout, over int32 elements that hold -1. */
export function rehearsal(target: Tensor): Tensor {
  const count = capacityOf(target);
  return relaid(fill({ shape: [count], dtype: 'int32', value: -1 }), target);
}

/** Accepts the cells whose own number is the one that stayed when their numbers were written. */
export function lastWriters(findStayed: () => Tensor): Guard {
  let both: Guard['tensors'] | undefined;
  return {
    // It takes a whole write to find them, and some who ask for links want only the positions.
    get tensors() {
      if (both) return both;
      const stayed = findStayed();
      both = [stayed, quietly(() => numbering(stayed.shape))];
      return both;
    },
    accepts: (first, second) => first === second,
  };
}

const write = defineWrite<CopyArguments & Chosen & { readonly target: Tensor }>('assign', {
  inputs: ({ source, where, choosers = [] }) => (where ? [source, where] : [source]).concat(choosers),
  save({ target }) {
    const old = runAside('copy', spare(target), { source: target });
    return {
      bytes: old.storage.byteLength,
      undo: (storage) => runAside('copy', new Tensor(storage, target.dtype, target), { source: old }),
    };
  },
  run: (args) => runKernel('copy', args.target, args),
  links(args, { past, once }) {
    const { target, source, where } = args;
    const mask = where && past(where);
    const guard = overlapsItself(target)
      ? lastWriters(() =>
          once(() => runAside('copy', rehearsal(target), { source: numbering(target.shape), where: mask })),
        )
      : mask && whereIs(true, mask, target.shape);
    const written = [cellwise('value', source, target, guard), ...chosenBy(args, target)];
    // As in `where`, the mask also chose the cells that stay.
    return where ? [...written, cellwise('selector', where, target)] : written;
  },
  keeps: ({ where }) => (where ? [where] : []),
  gradient: ({ where }, { upstream, past }) =>
    where ? applyIn(upstream.dtype)('where', past(where), upstream, 0) : upstream,
  surviving: ({ where }, { upstream, past }) => where && applyIn(upstream.dtype)('where', past(where), 0, upstream),
});

/** Every write begins with this, so that gradients still find the values that they need. */
export function prepareWrite({ storage }: Tensor): void {
  copyWhatIsKept(storage, (source) => copy({ source }));
}

/** The input itself, or a copy if writing to `target` could change it on the way. */
export function apartFrom(target: Tensor, input: Tensor): Tensor {
  return mayOverlap(target, input) ? copy({ source: input }) : input;
}

/** Writes `values`, broadcast and converted, into `target`: all of it, or the cells where `where` is true. */
export function assign(target: Tensor, values: Tensor, where?: Tensor, choosers?: Chosen['choosers']): void {
  for (const input of where ? [values, where] : [values]) broadcastLayout(input, target.shape);
  const isItself = values.storage === target.storage && values.dtype === target.dtype && sameLayout(values, target);
  if (isItself) return;
  prepareWrite(target);
  write({ target, source: apartFrom(target, values), where: where && apartFrom(target, where), choosers });
}
