// A cell's pictures, with the chips above them and the explanation beside them.
import { Play } from 'lucide-react';
import { lazy, memo, type ReactNode, Suspense, useEffect, useRef, useState } from 'react';
import type { Cell } from '../../notebook/document';
import type { Picture } from '../../pictures/picture';
import type { Focus, Scene } from '../../pictures/scene';
import { IconButton } from '../chrome/IconButton';
import { MemoryFigure } from '../pictures/MemoryFigure';
import { SpellingsButton } from '../spellings/SpellingsButton';
import { setFocus } from '../state/editing';
import { toggleInspector } from '../state/inspectors';
import { useAnswer } from '../state/pointing';
import { useStore } from '../state/store';
import { worker } from '../state/worker';
import { ExecutionLabel } from './ExecutionLabel';
import { GradientPanel } from './GradientPanel';
import { MasksInside } from './MasksInside';
import { drawArrows, glide } from './overlay';
import { Passes } from './Passes';
import { Pictures } from './Pictures';
import { Steps } from './Steps';

const StrideLab = lazy(async () => ({ default: (await import('./StrideLab')).StrideLab }));
const MaskPanel = lazy(async () => ({ default: (await import('../inspector/MaskPanel')).MaskPanel }));
const DependencyPanel = lazy(async () => ({ default: (await import('../inspector/DependencyPanel')).DependencyPanel }));

interface ToggleProps {
  readonly label: string;
  readonly title?: string;
  readonly isOn: boolean;
  onClick(): void;
}

function Toggle({ label, title, isOn, onClick }: ToggleProps): ReactNode {
  return (
    <button type="button" className="toggle" title={title} aria-pressed={isOn} onClick={onClick}>
      {label}
    </button>
  );
}

/** A name that is given in one picture follows its axis through the others. */
function axisNamesIn({ pictures }: Scene, settings: Cell['axes']): Map<number, string> {
  const named = pictures.flatMap(({ picture: { key, axes } }) =>
    axes.map(({ identity, name }, axis) => [identity, settings.get(key)?.names?.[axis] || name] as const),
  );
  return new Map(named.flatMap(([identity, name]) => (name ? [[identity, name]] : [])));
}

function SceneContent({ cell, scene }: { readonly cell: Cell; readonly scene: Scene }): ReactNode {
  const { id } = cell;
  const room = useStore((state) => state.room);
  const overlay = useRef<SVGSVGElement>(null);
  const isStepping = useRef(false);
  /** The selector of a panel that a button has asked for, which comes into view with its scene. */
  const awaited = useRef('');
  const [inLab, setInLab] = useState<Picture>();
  const showsMask = cell.inspectors?.includes('mask') === true;
  const showsDependencies = cell.inspectors?.includes('dependencies') === true;
  const toggleMask = (): void => toggleInspector(cell, 'mask');
  const toggleDependencies = (): void => toggleInspector(cell, 'dependencies');
  const axisNames = axisNamesIn(scene, cell.axes);
  const showsGradient = cell.focus.gradient !== undefined && scene.floatResult !== undefined;

  const toggle = (panel: string, changes: Focus): void => {
    awaited.current = panel;
    setFocus(id, changes);
  };
  const play = async (): Promise<void> => {
    const arrows = await worker().ask((service) => service.glides(id));
    if (arrows && overlay.current) glide(overlay.current, arrows);
  };
  useEffect(
    () =>
      useAnswer.subscribe(
        ({ owner, arrows }) => overlay.current && drawArrows(overlay.current, owner === id ? arrows : []),
      ),
    [id],
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: cells glide when the scene for a chosen step arrives
  useEffect(() => {
    if (isStepping.current) void play();
    else if (overlay.current) glide(overlay.current, []);
    isStepping.current = false;
    const panel = awaited.current && overlay.current?.parentElement?.querySelector(awaited.current);
    if (!panel) return;
    panel.scrollIntoView({ block: 'nearest' });
    awaited.current = '';
  }, [scene]);

  return (
    <div className="scene">
      <MasksInside cell={cell} scene={scene} />
      <Steps
        rows={scene.rows}
        onChoose={(path) => {
          isStepping.current = true;
          setFocus(id, { path });
        }}
      >
        {scene.pictures.some(({ hasArrow }) => hasArrow) && (
          <IconButton label="Show the cells moving" icon={Play} onClick={play} />
        )}
        <Toggle
          label="memory"
          isOn={scene.memory !== undefined}
          onClick={() => toggle(scene.memory ? '' : '.memory', { memory: !scene.memory })}
        />
        {scene.floatResult !== undefined && (
          <Toggle
            label="gradient"
            isOn={showsGradient}
            onClick={() =>
              toggle(showsGradient ? '' : '.gradient:has(.figure)', { gradient: showsGradient ? undefined : {} })
            }
          />
        )}
        {(scene.hasMask || Boolean(scene.masks?.length) || showsMask) && (
          <Toggle label="mask" title="Inspect the mask" isOn={showsMask} onClick={toggleMask} />
        )}
        {(scene.outputId !== undefined || showsDependencies) && (
          <Toggle
            label="dependencies"
            title="Which positions of an input can this result see?"
            isOn={showsDependencies}
            onClick={toggleDependencies}
          />
        )}
        <SpellingsButton cell={cell} scene={scene} />
        <ExecutionLabel execution={scene.execution} />
      </Steps>
      <Passes sliders={scene.sliders} passes={cell.focus.passes} onChange={(passes) => setFocus(id, { passes })} />
      <Suspense>{showsMask && <MaskPanel cellId={id} scene={scene} onClose={toggleMask} />}</Suspense>
      <Suspense>
        {showsDependencies && <DependencyPanel cellId={id} scene={scene} onClose={toggleDependencies} />}
      </Suspense>
      <Pictures cell={cell} scene={scene} axisNames={axisNames} onOpenLab={setInLab} />
      {showsGradient && <GradientPanel cell={cell} scene={scene} axisNames={axisNames} />}
      {scene.memory && <MemoryFigure owner={id} memory={scene.memory} room={room} />}
      <svg ref={overlay} className="overlay" aria-hidden="true" />
      <Suspense>{inLab && <StrideLab cell={cell} origin={inLab} onClose={() => setInLab(undefined)} />}</Suspense>
    </div>
  );
}

/** Nothing in a scene reads the text of its cell, so a key does not render it again. */
export const SceneView = memo(
  SceneContent,
  ({ scene, cell }, next) =>
    scene === next.scene &&
    cell.id === next.cell.id &&
    cell.focus === next.cell.focus &&
    cell.axes === next.cell.axes &&
    cell.inspectors === next.cell.inspectors,
);
