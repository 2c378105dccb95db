// The two lines above a picture: its name, its shape, its dtype and its strides.
import { Fragment, type ReactNode } from 'react';
import { itemSize } from '../../engine/dtype';
import type { Axis, Picture } from '../../pictures/picture';
import { tupleText } from '../../pictures/text';
import { axisColour } from '../theme/tokens';

interface ColouredTupleProps {
  readonly numbers: readonly number[];
  readonly axes: readonly (Axis | undefined)[];
  readonly isNamed?: boolean;
}

function ColouredTuple({ numbers, axes, isNamed }: ColouredTupleProps): ReactNode {
  const parts = axes.map((own, axis) => (
    <Fragment key={axis}>
      {axis > 0 && ', '}
      <span style={{ color: axisColour(own?.colour ?? -1) }}>
        {isNamed && own?.name && `${own.name}=`}
        {numbers[axis]}
      </span>
    </Fragment>
  ));
  return (
    <>
      ({parts}
      {axes.length === 1 && ','})
    </>
  );
}

/** Where broadcasting has added axes to those that are drawn, the tensor's own are those that are no repeats. */
function ownAxes({ layout: { shape }, grid }: Picture, drawn: readonly Axis[]): readonly (Axis | undefined)[] {
  if (drawn.length === shape.length) return drawn;
  const moving = drawn.filter(({ isRepeated }, axis) => !isRepeated && grid[axis] > 1);
  return shape.map((length) => (length > 1 ? moving.shift() : undefined));
}

const stridesInBytes = ({ layout, dtype }: Picture): number[] =>
  layout.strides.map((stride) => stride * itemSize(dtype));

/** In the unit of its library. */
export const stridesOf = (picture: Picture): readonly number[] =>
  picture.strideUnit === 'bytes' ? stridesInBytes(picture) : picture.layout.strides;

export interface CaptionProps {
  readonly picture: Picture;
  readonly axes: readonly Axis[];
  /** Above a picture that is shrunk, the shape takes the place of the strides. */
  readonly isCompact: boolean;
  /** The tools. */
  readonly children: ReactNode;
}

export function Caption({ picture, axes: drawn, isCompact, children }: CaptionProps): ReactNode {
  const axes = ownAxes(picture, drawn);
  const { dtype, layout, badge, strideUnit } = picture;
  const label = (isCompact && picture.briefLabel) || picture.label;
  const shape = (
    <span>
      <ColouredTuple numbers={layout.shape} axes={axes} isNamed />{' '}
    </span>
  );
  return (
    <figcaption>
      <div className="figure-title">
        <b title={label === picture.label ? undefined : picture.label}>{label}</b> {!isCompact && shape}
        {badge && !(isCompact && badge === 'new') && <span className={`badge ${badge}`}>{badge}</span>}
      </div>
      <div className="figure-strides">
        <span title={`Strides ${tupleText(layout.strides)} elements, or ${tupleText(stridesInBytes(picture))} bytes`}>
          {isCompact && shape}
          {dtype}
          {!isCompact && layout.strides.length > 0 && (
            <>
              {' strides '}
              <ColouredTuple numbers={stridesOf(picture)} axes={axes} />
              {strideUnit === 'bytes' && ' B'}
            </>
          )}
        </span>
        <span className="figure-tools" role="toolbar" aria-label="Tools">
          {children}
        </span>
      </div>
    </figcaption>
  );
}
