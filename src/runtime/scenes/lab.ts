// The stride lab: any layout over the buffer of a picture.
import { itemSize } from '../../engine/dtype';
import { denseLayout, extentOf, type Layout } from '../../engine/layout/layout';
import { cellsAt } from '../../engine/layout/locate';
import { capacityOf, relaid } from '../../engine/tensor';
import type { LabView } from '../../pictures/scene';
import { countText, subscriptText, tupleText } from '../../pictures/text';
import { textOf } from '../../python/syntax/source';
import { enclosing, type Variable } from '../../trace/record';
import { libraryOf } from '../../trace/tensors-in';
import { identifyAxes } from './axes';
import type { Exhibit } from './exhibit';
import { newSubject, type Subject } from './subject';

const AS_STRIDED = 'np.lib.stride_tricks.as_strided';
const OUT_OF_REACH = 'No variable holds this buffer at the end of the cell, so this line would not reach it.';

/** `as_strided` takes no offset, so it needs an array whose first cell is at the address. */
function startingAt(address: number, handles: readonly Variable[]): string {
  for (const { name, tensor } of handles) {
    if (tensor.offset === address) return name;
    const [cell] = cellsAt(tensor, address);
    if (cell)
      return subscriptText(
        name,
        cell.map((position) => (position > 0 ? `${position}:` : ':')),
      );
  }
  const [{ name, tensor }] = handles;
  return `${AS_STRIDED}(${name}, (2,), (${(address - tensor.offset) * itemSize(tensor.dtype)},))[1:]`;
}

/** The line that makes the view, in the library's own spelling. `handles` are over its buffer. */
function lineFor(
  library: string | undefined,
  { shape, strides, offset }: Layout,
  handles: readonly Variable[],
): string {
  const [{ name, tensor }] = handles;
  if (library === 'torch') return `torch.as_strided(${name}, ${tupleText(shape)}, ${tupleText(strides)}, ${offset})`;
  if (library === 'nd4j')
    return `Nd4j.create(${name}.data(), [${shape.join(', ')}], [${strides.join(', ')}], ${offset})`;
  // TensorFlow has no such call, but its tensors are dense, so NumPy's copy of one has the same layout.
  const arrays = library === 'tensorflow' ? [{ name: `${name}.numpy()`, tensor }] : handles;
  const bytes = strides.map((stride) => stride * itemSize(tensor.dtype));
  return `${AS_STRIDED}(${startingAt(offset, arrays)}, shape=${tupleText(shape)}, strides=${tupleText(bytes)})`;
}

function refusalOf(library: string | undefined, { strides }: Layout): string | undefined {
  const refuser = library === 'torch' ? 'PyTorch' : library === 'nd4j' ? 'ND4J' : undefined;
  return refuser && strides.some((stride) => stride < 0)
    ? `${refuser} has no negative strides, so it refuses this line.`
    : undefined;
}

function problemWith(layout: Layout, count: number): string | undefined {
  const { first, end } = extentOf(layout);
  const sides = [
    ...(first < 0 ? [`${countText(-first, 'element')} before its start`] : []),
    ...(end > count ? [`${countText(end - count, 'element')} past its end`] : []),
  ];
  return first < end && sides.length > 0
    ? `This layout leaves the buffer: it reaches ${sides.join(' and ')}. Those cells are not read.`
    : undefined;
}

/** The expression that made a tensor with no variable, if it would mean the same in the next cell. */
function expressionFor({ isNamed, madeBy }: Subject): string | undefined {
  const isRepeatable =
    !isNamed && madeBy?.results.length === 1 && !enclosing(madeBy, 'call') && !enclosing(madeBy, 'pass');
  return isRepeatable ? textOf(madeBy.node.span) : undefined;
}

/** `variables` are those at the end of the picture's cell, which is where the line will stand. */
export function viewInLab(origin: Subject, layout: Layout, variables: readonly Variable[], exhibit: Exhibit): LabView {
  const { library } = origin;
  const { tensor, version } = origin.snapshot;
  const subject = {
    ...newSubject('view', { tensor: relaid(tensor, layout), version }),
    library,
    badge: 'view' as const,
  };
  const named = variables.filter(
    ({ tensor: own }) =>
      own.storage === tensor.storage && own.dtype === tensor.dtype && own.size > 0 && libraryOf(own) === library,
  );
  const expression = expressionFor(origin);
  const handles = named.length > 0 ? named : [{ name: expression ?? origin.label, tensor }];
  const count = capacityOf(tensor);
  identifyAxes([subject]);
  exhibit.shareColours([newSubject('', { tensor: relaid(tensor, denseLayout([count])), version }), subject]);
  return {
    picture: exhibit.add(subject),
    memory: exhibit.addMemory(subject, named),
    problem:
      problemWith(layout, count) ??
      refusalOf(library, layout) ??
      (named.length > 0 || expression ? undefined : OUT_OF_REACH),
    line: lineFor(library, layout, handles),
  };
}
