// Under the memory, an arc from a view's first cell to the next along each axis.
import type { ReactNode } from 'react';
import type { MemoryPicture } from '../../pictures/scene';
import { type Frame, toPixel, type Viewport } from '../../pictures/viewport';
import { axisColour } from '../theme/tokens';

export const ARC_PITCH = 14;
export const LABEL_CHARACTER = 6.1;

interface Arc {
  readonly key: string;
  readonly from: number;
  readonly to: number;
  readonly text: string;
  readonly colour: string;
  readonly isBroken?: boolean;
}

const withSign = (stride: number): string => (stride > 0 ? `+${stride}` : String(stride));

/** The shortest first, so that longer arcs pass under them. */
export function arcsOf({ view: { layout, colours }, unmergeable }: MemoryPicture): Arc[] {
  const { shape, strides, offset } = layout;
  const arcs = strides.flatMap((stride, axis): Arc[] => {
    const text = `axis ${axis}: ${withSign(stride)}${unmergeable?.includes(axis) ? ' ✕' : ''}`;
    return shape[axis] > 1
      ? [{ key: `axis ${axis}`, from: offset, to: offset + stride, text, colour: axisColour(colours[axis]) }]
      : [];
  });
  arcs.sort((one, other) => Math.abs(one.to - one.from) - Math.abs(other.to - other.from));
  if (!unmergeable) return arcs;
  // From the last cell of the inner axis to the next cell in order, where a merged axis would need the same stride.
  const [outer, inner] = unmergeable;
  const [from, to] = [offset + (shape[inner] - 1) * strides[inner], offset + strides[outer]];
  const text = `next cell: ${withSign(to - from)}, not ${withSign(strides[inner])}`;
  return [...arcs, { key: 'break', from, to, text, colour: 'var(--error)', isBroken: true }];
}

interface StrideArcsProps {
  readonly arcs: readonly Arc[];
  readonly frame: Frame;
  readonly viewport: Viewport;
}

export function StrideArcs({ arcs, frame, viewport }: StrideArcsProps): ReactNode {
  const within = (pixel: number, margin: number): number =>
    Math.max(margin, Math.min(Math.max(frame.width, 2 * margin) - margin, pixel));
  const shapes = arcs.map(({ from, to, ...arc }, turn) => {
    const [start, end] = [from, to].map((address) => within(toPixel(viewport.x, address + 0.5), 0));
    return { ...arc, start, end, depth: 12 + turn * ARC_PITCH };
  });
  return (
    <g className="arcs">
      {shapes.map(({ key, start, end, depth, colour, isBroken }) => {
        const [radius, towards] = [Math.min(7, Math.abs(end - start) / 2), Math.sign(end - start)];
        const turn = (from: number, to: number): string => `Q${from} ${depth} ${to}`;
        // A stride of zero, or one too short to see, loops back on itself.
        const path =
          radius < 2
            ? `M${start} 1C${start - 12} ${depth + 4} ${end + 12} ${depth + 4} ${end} 5`
            : `M${start} 1V${depth - radius}${turn(start, start + towards * radius)} ${depth}H${end - towards * radius}${turn(end, end)} ${depth - radius}V4`;
        return (
          <g key={key} color={colour}>
            <path d={path} strokeDasharray={isBroken ? '4 3' : undefined} />
            <polygon points={`${end},-1 ${end - 3.5},6 ${end + 3.5},6`} />
          </g>
        );
      })}
      {shapes.map(({ key, start, end, depth, text, colour }, turn) => {
        const half = (text.length * LABEL_CHARACTER) / 2;
        // The legs of the deeper arcs pass through this row, and the label steps over those in its way.
        const legs = shapes.slice(turn + 1).flatMap((deeper) => [deeper.start, deeper.end]);
        const farthest = legs
          .sort((one, other) => one - other)
          .reduce((left, leg) => (leg > left && leg < left + 2 * half + 12 ? leg : left), Math.max(start, end));
        const fitsOnArc = Math.abs(end - start) > 2 * half + 16;
        const beside =
          farthest + 2 * half + 8 > Math.max(frame.width, 300) ? Math.min(start, end) - half - 8 : farthest + half + 8;
        return (
          <g key={key} color={colour} transform={`translate(${fitsOnArc ? (start + end) / 2 : beside} ${depth})`}>
            <rect x={-half - 3} y={-6} width={2 * half + 6} height={12} />
            <text y={3.5} textAnchor="middle">
              {text}
            </text>
          </g>
        );
      })}
    </g>
  );
}
