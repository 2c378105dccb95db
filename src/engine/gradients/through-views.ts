// Gradients of views, and of writes through them. One rule serves every layout: lay the gradient out in a buffer as
// the one layout says, and read it as the other does.
import { allAxes, extentOf, type Layout, otherAxes, sameLayout, sizeOf } from '../layout/layout';
import { overlapsItself } from '../layout/locate';
import { permuteAxes } from '../layout/movement';
import { assign, copy } from '../primitives/copy';
import { fill, iota } from '../primitives/create';
import { scatter } from '../primitives/indexed';
import { reduce } from '../primitives/reduce';
import { view } from '../primitives/view';
import type { Tensor } from '../tensor';
import type { Gradients, Rule } from './graph';

/** Zeros for every address that these layouts reach, and the way to move a layout onto them. */
function bufferFor(layouts: readonly Layout[], { dtype }: Tensor): [buffer: Tensor, shift: (layout: Layout) => Layout] {
  const extents = layouts.filter(({ shape }) => sizeOf(shape) > 0).map(extentOf);
  const first = extents.length > 0 ? Math.min(...extents.map((extent) => extent.first)) : 0;
  const end = Math.max(first, ...extents.map((extent) => extent.end));
  const buffer = fill({ shape: [end - first], dtype, value: 0 });
  return [buffer, ({ shape, strides, offset }) => ({ shape, strides, offset: offset - first })];
}

/** As in PyTorch, what reaches a cell that the source does not have is lost. Only `as_strided` can see such a cell. */
export function pullThroughView({ from, to }: Extract<Rule, { kind: 'view' }>, upstream: Tensor): Tensor {
  if (sameLayout(from, to)) return upstream;
  const [buffer, shift] = bufferFor([from, to], upstream);
  const axes = allAxes(upstream.rank).filter((axis) => to.strides[axis] === 0 && to.shape[axis] > 1);
  const values = axes.length > 0 ? reduce({ input: upstream, axes, operator: 'add', initial: 0 }) : upstream;
  const layout = shift(permuteAxes(to, otherAxes(upstream.rank, axes)));
  if (overlapsItself(layout)) {
    const addresses = view(iota({ count: buffer.size, dtype: 'int64', start: 0n, step: 1n }), layout);
    scatter({ target: buffer, shape: layout.shape, picks: [addresses], values, combine: 'add' });
  } else {
    assign(view(buffer, layout), values);
  }
  return view(buffer, shift(from));
}

/** Zeros that only stand for a gradient until a real one arrives. Adding them would turn -0 into 0. */
export const standIns = new WeakSet<Tensor>();

export function pullThroughWrite(
  { base, target, pull }: Extract<Rule, { kind: 'write' }>,
  upstream: Tensor,
  wanted: readonly boolean[],
): Gradients {
  if (sameLayout(base, target)) {
    const [kept, ...written] = pull([upstream], wanted);
    // What was overwritten whole has a gradient of zeros, which PyTorch tells apart from none.
    if (kept || !wanted[0]) return [kept, ...written];
    const zeros = fill({ shape: upstream.shape, dtype: upstream.dtype, value: 0 });
    standIns.add(zeros);
    return [zeros, ...written];
  }
  const [buffer, shift] = bufferFor([base, target], upstream);
  const [whole, part] = [view(buffer, shift(base)), view(buffer, shift(target))];
  assign(whole, upstream);
  const [surviving, ...others] = pull([copy({ source: part })], wanted);
  assign(part, surviving ?? fill({ shape: [], dtype: part.dtype, value: 0 }));
  return [whole, ...others];
}
