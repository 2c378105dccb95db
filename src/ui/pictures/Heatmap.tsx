// One tensor: its caption, its cells, its sliders and its legend.
import { Maximize2, Minimize2, SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { sameShape } from '../../engine/layout/layout';
import type { AxisSettings } from '../../notebook/document';
import { defaultArrangement, Grid } from '../../pictures/arrangement';
import type { Picture } from '../../pictures/picture';
import { moveTo, type Stops, stopsAt } from '../../pictures/sliders';
import { tupleText } from '../../pictures/text';
import { frameFor, plotRoom } from '../../pictures/viewport';
import { deferred } from '../chrome/deferred';
import { IconButton } from '../chrome/IconButton';
import { useStore } from '../state/store';
import { AxisSlider } from './AxisSlider';
import { Caption, stridesOf } from './Caption';
import { Legend } from './Legend';
import { Plot, type PlotProps } from './Plot';
import { summaryText } from './summary';
import { usePinnedSlice } from './use-pinned-slice';

const AxesMenu = deferred(async () => (await import('./AxesMenu')).AxesMenu);

export interface HeatmapProps extends Pick<PlotProps, 'cover'> {
  readonly owner: string;
  readonly picture: Picture;
  readonly room: number;
  readonly settings?: AxisSettings;
  /** Names for the scene's axes, by identity. */
  readonly axisNames?: ReadonlyMap<number, string>;
  /** Where the scene's sliders were last sent. */
  readonly stops?: Stops;
  /** It stands last among the tools. */
  readonly menu?: ReactNode;
  onSettings?(changes: AxisSettings): void;
  onSlide?(stops: Stops): void;
  onOpenLab?(): void;
}

export function Heatmap(props: HeatmapProps): ReactNode {
  const { owner, picture, room, settings, axisNames, stops, menu, cover, onSettings, onSlide, onOpenLab } = props;
  const { label, dtype, layout, grid: shape, badge, strideUnit } = picture;
  const [moved, setPositions] = useState<readonly number[]>();
  const positions = moved ?? picture.tile?.arrangement.positions;
  const [isEnlarged, setEnlarged] = useState(false);
  const chosen = settings?.placements?.length === shape.length ? settings.placements : undefined;
  const frame = useMemo(() => {
    const placements = chosen ?? defaultArrangement(shape, picture.isUpright).placements;
    const shown = shape.map((length, axis) =>
      placements[axis] === 'slider' ? Math.max(0, Math.min(positions?.[axis] ?? 0, length - 1)) : 0,
    );
    return frameFor(
      new Grid(shape, { placements, positions: shown }),
      picture.summary.textLength,
      plotRoom(room),
      isEnlarged ? 'enlarged' : picture.side,
    );
  }, [shape, chosen, positions, picture.isUpright, picture.side, picture.summary.textLength, room, isEnlarged]);
  const pinned = useStore(({ notebook: { pin } }) =>
    pin?.cellId === owner && pin.pictureKey === picture.key ? pin.position : undefined,
  );
  const [followed, setFollowed] = useState<typeof pinned>();
  // A link or a search may pin a cell that the sliders are not on. They go there once, and are then free to move.
  if (pinned !== followed) {
    setFollowed(pinned);
    if (pinned?.length === shape.length && !frame.grid.shows(pinned)) setPositions(pinned);
  }
  usePinnedSlice(picture.id, setPositions);
  const { arrangement } = frame.grid;
  const [reached, setReached] = useState(stops);
  if (stops && stops !== reached) {
    setReached(stops);
    const next = moveTo(picture, stops, arrangement.positions);
    if (!frame.grid.shows(next)) setPositions(next);
  }
  const slide = (axis: number, position: number): void => {
    setPositions(arrangement.positions.with(axis, position));
    onSlide?.(stopsAt(picture, [[axis, position]]));
  };
  const axes = picture.axes.map((axis) => ({ ...axis, name: axisNames?.get(axis.identity) ?? axis.name }));
  const isStretched = !sameShape(shape, layout.shape);
  const isEmpty = shape.includes(0);
  const details = [badge, `strides ${tupleText(stridesOf(picture))} ${strideUnit}`, summaryText(picture)]
    .filter(Boolean)
    .join(', ');

  return (
    <figure className="figure" aria-label={`${label} ${tupleText(layout.shape)} ${dtype}, ${details}`}>
      <Caption picture={picture} axes={axes} isCompact={picture.side !== undefined && !isEnlarged}>
        {onSettings && shape.length > 0 && !isEmpty && (
          <AxesMenu
            picture={picture}
            axes={axes}
            placements={arrangement.placements}
            names={shape.map((_, axis) => settings?.names?.[axis] ?? '')}
            onChange={onSettings}
          />
        )}
        {onOpenLab && !isEmpty && layout.shape.length > 0 && (
          <IconButton label={`Open ${label} in the stride lab`} icon={SlidersHorizontal} onClick={onOpenLab} />
        )}
        {(isEnlarged || frame.deepestZoom > 1) && (
          <IconButton
            label={isEnlarged ? `Shrink ${label}` : `Enlarge ${label}`}
            icon={isEnlarged ? Minimize2 : Maximize2}
            onClick={() => setEnlarged(!isEnlarged)}
          />
        )}
        {menu}
      </Caption>
      {isEmpty || !picture.tile ? (
        <p className="figure-absent">
          {isEmpty
            ? `No cells: axis ${shape.indexOf(0)} has length 0`
            : 'Its values were dropped to keep the history within 512 MB'}
        </p>
      ) : (
        <>
          <Plot owner={owner} picture={picture} frame={frame} axes={axes} cover={cover} />
          {axes.map(
            ({ identity }, axis) =>
              arrangement.placements[axis] === 'slider' && (
                <AxisSlider
                  key={identity}
                  picture={{ ...picture, axes }}
                  axis={axis}
                  position={arrangement.positions[axis]}
                  onSlide={(position) => slide(axis, position)}
                />
              ),
          )}
          {/* A lone number needs no key, but that of a NaN leads to where it started. */}
          {(shape.length > 0 || !picture.summary.range) && <Legend owner={owner} picture={picture} />}
          {isStretched && (
            <div className="legend">
              <span>
                repeated to <span className="unbroken">{tupleText(shape)}</span>
              </span>
            </div>
          )}
        </>
      )}
    </figure>
  );
}
