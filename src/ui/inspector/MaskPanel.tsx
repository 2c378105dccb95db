// The mask inspector. It stays on its mask while the cursor moves, so that an edit can be watched taking effect.
import { type ReactNode, useEffect, useState } from 'react';
import type { Question } from '../../runtime/notebook/client';
import { useInspection } from '../state/inspecting';
import { TensorPicker } from './controls';
import { MaskBody } from './MaskBody';
import { type InspectorProps, Panel } from './Panel';

export function MaskPanel({ cellId, scene, onClose }: InspectorProps): ReactNode {
  const [chosen, choose] = useState<Question<'mask'>>({});
  const pictureId = scene.pictures[0]?.picture.id;
  const { answer, problem, isWaiting } = useInspection('mask', cellId, chosen.mask ? chosen : { pictureId });
  const found = answer?.mask.key;
  useEffect(() => choose((last) => (last.mask || !found ? last : { mask: found })), [found]);
  const view = answer?.view;
  // A slider follows the hand at once, and the picture when the worker has answered.
  const place = isWaiting && chosen.place?.length === view?.place.length ? chosen.place : undefined;
  return (
    <Panel
      name="Mask inspector"
      isWaiting={isWaiting}
      notice={problem ?? answer?.refusal ?? (isWaiting ? undefined : 'There is no mask in this run.')}
      onClose={onClose}
      controls={
        answer && (
          <>
            <b>Mask</b>
            <TensorPicker
              label="Mask"
              chosen={answer.mask}
              choices={answer.masks}
              onChange={(mask) => choose({ mask })}
            />
          </>
        )
      }
    >
      {view && (
        <MaskBody view={view} place={place ?? view.place} onPlace={(next) => choose({ ...chosen, place: next })} />
      )}
    </Panel>
  );
}
