// A picture against a variable that the user picks.
import './difference.css';
import { type ReactNode, useState } from 'react';
import type { Picture } from '../../pictures/picture';
import { Dialog, dialogRoom } from '../chrome/Dialog';
import { FigureMenu } from '../pictures/FigureMenu';
import { Heatmap } from '../pictures/Heatmap';
import { Explanation } from '../scene/Explanation';
import { useInspection } from '../state/inspecting';
import { DifferenceReport } from './DifferenceReport';

const OWNER = 'difference';

export interface DifferenceDialogProps {
  readonly cellId: string;
  readonly picture: Picture;
  onClose(): void;
}

export function DifferenceDialog({ cellId, picture, onClose }: DifferenceDialogProps): ReactNode {
  const [other, setOther] = useState<string>();
  const [isExact, setExact] = useState(false);
  const room = dialogRoom();
  const { answer, problem, isWaiting } = useInspection('difference', cellId, {
    pictureId: picture.id,
    other,
    isExact,
    room,
  });
  const hasFloats = answer?.pictures.some(({ dtype }) => dtype.includes('float'));
  const absence = isWaiting
    ? 'Comparing…'
    : (problem ?? 'This picture belongs to a run that is gone. Run the notebook again.');
  return (
    <Dialog
      title="Compare"
      description="This picture against the last value of a variable."
      closeLabel="Close the comparison"
      className="difference"
      onClose={onClose}
    >
      {answer?.chosen && (
        <div className="difference-choice">
          <label>
            <code>{picture.label}</code> against
            <select value={other ?? answer.chosen} onChange={({ target }) => setOther(target.value)}>
              {answer.choices.map(({ name, description }) => (
                <option key={name} value={name}>
                  {name} {description}
                </option>
              ))}
            </select>
          </label>
          {hasFloats && (
            <label>
              <input type="checkbox" checked={!isExact} onChange={({ target }) => setExact(!target.checked)} />
              Allow for rounding
            </label>
          )}
        </div>
      )}
      <div role="status" aria-label="How they differ" aria-busy={isWaiting}>
        <DifferenceReport verdict={answer?.verdict ?? [absence]} facts={answer?.facts} notes={answer?.notes} />
      </div>
      {answer && answer.pictures.length > 0 && (
        <div className="pictures">
          {answer.pictures.map((each) => (
            <Heatmap
              key={each.key}
              owner={OWNER}
              picture={each}
              room={room}
              menu={<FigureMenu owner={cellId} picture={each} />}
            />
          ))}
          <Explanation owner={OWNER} />
        </div>
      )}
    </Dialog>
  );
}
