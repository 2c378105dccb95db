// Reshapes that lose cells, and strides that a view or a conversion cannot have.
import { addressOf, allAxes, type Shape, sizeOf, type Tensor } from '../../../../engine';
import { replacement } from '../../../../hints/code';
import { notesOf } from '../../../../hints/steps';
import type { Diagram, Walk } from '../../../../pictures/diagnosis';
import { code, phrase } from '../../../../pictures/phrase';
import { countText } from '../../../../pictures/text';
import type { Rewrite } from '../../../../python/syntax/edit';
import { libraryOf } from '../../../../trace/tensors-in';
import { type Argument, type Operand, toInteger } from '../argument';
import type { Attempt } from '../attempt';
import { Respelling } from '../respelling';
import { replacedIn, stretch, within } from '../rewrites';
import { box, byAxis, type Examiner, named, shapeCode, shapeRow, suspecting } from '../verdict';

const SIZES = /reshape|is invalid for input|cannot lay out|must be divisible|total size/;
const LONGEST_RUN = 4;

/** Whether a length is that of one axis of the shape, or of some neighbours merged. */
function isRunOf(shape: Shape, length: number): boolean {
  return shape.some((_, start) =>
    shape.some((__, end) => end >= start && sizeOf(shape.slice(start, end + 1)) === length),
  );
}

/** Leaves one length for the library to work out, or keeps the batch where another length was left open. */
function inferring(
  { step, library }: Attempt,
  data: Operand,
  items: readonly Argument[],
  asked: Shape,
): (Rewrite | undefined)[] {
  const [first, last] = [items[0].node, items.at(-1)?.node];
  if (asked.includes(-1)) {
    const flattens = asked.length === 2 && asked[0] === -1 && data.shape.length > 2 && data.node?.kind === 'name';
    const batch = `${data.label}.${library === 'nd4j' ? 'size(0)' : 'shape[0]'}`;
    return flattens && first && last ? [replacedIn(step.node, stretch(first, last), `${batch}, -1`)] : [];
  }
  const outcomes = allAxes(asked.length).map((axis) => ({
    axis,
    length: data.tensor.size / sizeOf(asked.toSpliced(axis, 1)),
  }));
  const whole = outcomes.filter(({ length }) => Number.isInteger(length) && length > 0);
  const natural = whole.filter(({ length }) => isRunOf(data.shape, length));
  return (natural.length > 0 ? natural : whole)
    .slice(0, 2)
    .map(({ axis }) => replacedIn(step.node, items[axis].node, '-1'));
}

export const reshaping: Examiner = (attempt) => {
  const data = attempt.input;
  if (!data || !attempt.is('reshape', 'view', 'view_as', 'reshape_as') || !attempt.concerns(SIZES)) return undefined;
  const other = attempt.name.endsWith('_as') ? attempt.operand(1, 'other') : undefined;
  const items = attempt
    .listed('shape', 'size')
    .filter(({ value }) => attempt.library !== 'nd4j' || typeof value !== 'string');
  const lengths = other?.shape ?? (attempt.fault?.kind === 'reshape' ? attempt.fault.shape : items.map(toInteger));
  const asked = lengths.filter((length) => length !== undefined);
  const known = asked.filter((length) => length !== -1);
  const [size, room] = [data.tensor.size, sizeOf(known)];
  const isOpen = known.length < asked.length;
  if (asked.length < lengths.length || asked.length - known.length > 1 || known.some((length) => length < 0))
    return undefined;
  if (isOpen ? room === 0 || size % room === 0 : room === size) return undefined;
  const fitted = isOpen ? size - (size % room) : room;
  const label = other?.label ?? 'asked for';
  const longest = Math.max(size, fitted);
  const product = (shape: Shape): string => shape.map((length) => (length < 0 ? '?' : length)).join(' × ') || '1';
  const cells = (shape: Shape, count: number): string =>
    shape.length > 1 ? `${product(shape)} = ${countText(count)}` : countText(count);
  return {
    title: 'A reshape keeps the number of cells',
    words: isOpen
      ? phrase`${named(data)} has ${countText(size, 'cell')}, which is no multiple of ${countText(room)}, so no length can stand for the ${code(-1)}.`
      : phrase`${named(data)} has ${countText(size, 'cell')}, and ${shapeCode(asked)} holds ${countText(room)}.`,
    diagrams: [
      {
        kind: 'bars',
        bars: [
          { label: data.label, length: size / longest, text: cells(data.shape, size) },
          {
            label,
            length: fitted / longest,
            text: cells(
              asked.map((length) => (length < 0 ? fitted / room : length)),
              fitted,
            ),
          },
        ],
        note: `${countText(Math.abs(size - fitted), 'cell')} ${size > fitted ? 'left over' : 'missing'}`,
      },
    ],
    suspects: suspecting('shape', data, other),
    rewrites: !other && items.length === asked.length && items.length > 0 ? inferring(attempt, data, items, asked) : [],
  };
};

/** The first cells along the inner axis, its last, and then the same again one step along the outer axis. */
function walkAcross(
  tensor: Tensor,
  outer: number | undefined,
  inner: number,
  isWrong: (jump: number) => boolean,
): Walk['stops'] {
  const length = tensor.shape[inner];
  const positions = length > LONGEST_RUN ? [0, 1, length - 2, length - 1] : allAxes(length);
  const origin = tensor.shape.map(() => 0);
  const lanes = outer === undefined ? [origin] : [origin, origin.with(outer, 1)];
  const cells = lanes.flatMap((lane) => positions.map((position) => lane.with(inner, position)));
  return cells.map((cell, turn) => {
    const address = addressOf(tensor, cell);
    const isNext = turn > 0 && (cell[inner] === 0 || cell[inner] === cells[turn - 1][inner] + 1);
    const jump = isNext ? address - addressOf(tensor, cells[turn - 1]) : undefined;
    return { address, jump, isWrong: jump !== undefined && isWrong(jump) };
  });
}

function stridesTable({ label, tensor }: Operand, isWrong: (axis: number) => boolean): Diagram {
  const strides = tensor.strides.map((stride, axis) => box(stride, isWrong(axis) ? 'clash' : 'plain'));
  return byAxis(
    shapeRow({ label, shape: tensor.shape }, (axis) => isWrong(axis) && 'agreed'),
    { label: 'stride', boxes: strides },
  );
}

export const unmergeable: Examiner = (attempt) => {
  const [data, { node }] = [attempt.input, attempt.step];
  const note = notesOf(attempt.step, 'unmergeable').at(-1);
  if (!data || note?.source !== data.tensor || !attempt.concerns(/view size|copy|in-place/)) return undefined;
  const [outer, inner] = note.axes;
  const { shape, strides } = data.tensor;
  const callee =
    node.kind === 'call' && node.callee.kind === 'attribute' && attempt.name.startsWith('view')
      ? node.callee
      : undefined;
  const copying = callee && replacement({ span: callee.nameSpan }, attempt.name.replace('view', 'reshape'));
  const tail = callee && {
    span: { ...node.span, start: data.node?.kind === 'name' ? node.span.start : callee.nameSpan.start - 1 },
  };
  const packed = callee && replacement({ span: callee.nameSpan }, `contiguous().${attempt.name}`);
  return {
    title: `Axes ${outer} and ${inner} cannot merge without a copy`,
    words: phrase`A view steps evenly through memory. Axis ${inner} of ${named(data)} has stride ${strides[inner]} and length ${shape[inner]}, so axis ${outer} would need stride ${strides[inner] * shape[inner]}, but it has ${strides[outer]}.`,
    diagrams: [
      stridesTable(data, (axis) => axis === outer || axis === inner),
      {
        kind: 'walk',
        label: 'addresses along the merged axis',
        stops: walkAcross(data.tensor, outer, inner, (jump) => jump !== strides[inner]),
      },
    ],
    suspects: suspecting('strides', data),
    rewrites: tail ? [within(tail, copying), within(tail, packed)] : [],
  };
};

export const negativeStride: Examiner = (attempt) => {
  const data = attempt.operand(0, 'data');
  const axis = data?.tensor.strides.findIndex((stride) => stride < 0) ?? -1;
  if (!data || axis < 0 || libraryOf(data.tensor) !== 'numpy' || !attempt.concerns(/stride in the given numpy array/))
    return undefined;
  return {
    title: 'A PyTorch tensor cannot step backwards through memory',
    words: phrase`${named(data)} is a view that reads axis ${axis} in reverse, with a stride of ${data.tensor.strides[axis]} elements. A copy holds the same values in order.`,
    diagrams: [
      stridesTable(data, (own) => data.tensor.strides[own] < 0),
      {
        kind: 'walk',
        label: `addresses along axis ${axis}`,
        stops: walkAcross(data.tensor, undefined, axis, () => true),
      },
    ],
    suspects: suspecting('direction', data),
    rewrites: [new Respelling(attempt, data).followedBy('.copy()')],
  };
};
