// Runs the notebook with every kernel on both back ends, and draws where they differ.
import { type ReactNode, useEffect, useState } from 'react';
import type { ComparisonView } from '../../pictures/scene';
import { countText } from '../../pictures/text';
import { Figure } from '../pictures/Figure';
import { Explanation } from '../scene/Explanation';
import { runNow, stop } from '../state/running';
import { useStore } from '../state/store';
import { worker } from '../state/worker';
import { Dialog, dialogRoom } from './Dialog';
import './comparison.css';

const OWNER = 'comparison';

function verdictOn({ compared, differing, places }: ComparisonView): string {
  if (compared === 0) return 'No kernel ran on the GPU, so there was nothing to compare.';
  const all = `${countText(compared, 'kernel')} ran on both`;
  if (differing === 0) return `${all}, and every cell is the same.`;
  const how = places.every(({ isRounding }) => isRounding) ? 'only in last digits' : 'and not only in last digits';
  return `${all}. ${countText(differing)} gave other values, ${how}.`;
}

function gapText({ count, size, largest }: ComparisonView['places'][number]): string {
  const gap = Number.isFinite(largest) ? `by up to ${Number(largest.toPrecision(2))}` : 'in a special value';
  return `${countText(count)} of ${countText(size, 'cell')}, ${gap}`;
}

export function ComparisonDialog({ onClose }: { onClose(): void }): ReactNode {
  const [ending, setEnding] = useState<{ readonly problem?: string }>();
  const [chosen, setChosen] = useState(0);
  const [view, setView] = useState<ComparisonView>();
  const room = dialogRoom();
  useEffect(() => {
    void runNow(undefined, true).then((ended) =>
      setEnding({ problem: ended?.how === 'finished' ? ended.gpuProblem : 'the run did not finish' }),
    );
    return () => {
      if (useStore.getState().notebook.backend !== 'webgpu') void runNow();
      else if (useStore.getState().run.isRunning) stop();
    };
  }, []);
  useEffect(() => {
    if (ending && !ending.problem)
      void worker()
        .ask((service) => service.compared(chosen, room))
        .then(setView);
  }, [ending, chosen, room]);

  return (
    <Dialog
      title="Check against CPU"
      description="Each kernel runs on both with the same inputs, so a difference shows only where it starts."
      closeLabel="Close the check"
      onClose={onClose}
    >
      <p role="status" aria-label="Verdict">
        {ending?.problem
          ? `Nothing was compared, because ${ending.problem}.`
          : view
            ? verdictOn(view)
            : 'Running on both…'}
        {view?.isPartial && ' The run ended early, so the rest was not compared.'}
      </p>
      {view && view.places.length > 0 && (
        <>
          <div className="differences">
            {view.places.map((place, position) => (
              <button
                key={position}
                type="button"
                aria-pressed={position === chosen}
                onClick={() => setChosen(position)}
              >
                <span className="muted">
                  cell {place.cellNumber}, line {place.line}
                </span>
                <code>{place.text}</code>
                <span data-serious={!place.isRounding || undefined}>{gapText(place)}</span>
              </button>
            ))}
          </div>
          <div className="pictures">
            {view.pictures.map((picture) => (
              <Figure key={picture.id} owner={OWNER} picture={picture} room={room} />
            ))}
            <Explanation owner={OWNER} phrases={view.sentences} />
          </div>
        </>
      )}
    </Dialog>
  );
}
