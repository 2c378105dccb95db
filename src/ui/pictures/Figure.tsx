// A heatmap with the menu that compares and exports it, and whose cells can be selected.
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { deferred } from '../chrome/deferred';
import { Heatmap, type HeatmapProps } from './Heatmap';

const FigureMenu = deferred(async () => (await import('./FigureMenu')).FigureMenu);
const Selector = lazy(async () => ({ default: (await import('../selecting/Selector')).Selector }));
const DifferenceDialog = lazy(async () => ({
  default: (await import('../difference/DifferenceDialog')).DifferenceDialog,
}));

export function Figure(props: Omit<HeatmapProps, 'menu' | 'cover'>): ReactNode {
  const { owner, picture } = props;
  const [comparing, setComparing] = useState<{ readonly cellId: string; readonly opener: HTMLElement }>();
  const close = (): void => {
    setComparing(undefined);
    // The dialog would hand the keyboard back to an item of the menu, which is gone.
    setTimeout(() => comparing?.opener.focus());
  };
  const [isOn, onToggle] = useState(false);
  const [slot, setSlot] = useState<HTMLElement | null>(null);
  // A selection outlasts a run, unless the shape changes.
  const cover: HeatmapProps['cover'] =
    slot && picture.grid.length > 0
      ? (view) => (
          <Suspense key={picture.grid.join()}>
            <Selector {...view} owner={owner} picture={picture} slot={slot} onClose={() => onToggle(false)} />
          </Suspense>
        )
      : undefined;
  return (
    <>
      <Heatmap
        {...props}
        cover={cover}
        menu={<FigureMenu owner={owner} picture={picture} selecting={{ isOn, onToggle }} onCompare={setComparing} />}
      />
      {isOn && <div ref={setSlot} className="selection" />}
      <Suspense>
        {comparing && <DifferenceDialog cellId={comparing.cellId} picture={picture} onClose={close} />}
      </Suspense>
    </>
  );
}
