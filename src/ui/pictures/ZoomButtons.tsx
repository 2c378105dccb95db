import { Minus, Plus, Scan } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../chrome/IconButton';
import type { Camera } from './use-viewport';

export function ZoomButtons({ camera }: { readonly camera: Camera }): ReactNode {
  return (
    <div className="plot-zoom" role="toolbar" aria-label="Zoom">
      <IconButton label="Zoom in" icon={Plus} onClick={() => camera.zoomBy(3)} />
      <IconButton label="Zoom out" icon={Minus} disabled={!camera.isZoomed} onClick={() => camera.zoomBy(1 / 3)} />
      <IconButton label="Show all" icon={Scan} disabled={!camera.isZoomed} onClick={camera.reset} />
    </div>
  );
}
