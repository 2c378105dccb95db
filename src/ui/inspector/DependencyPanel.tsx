// Can this output see that input? It stays on its output while the cursor moves, so that a leak can be watched closing.
import { type ReactNode, useEffect, useState } from 'react';
import type { Choice } from '../../pictures/matrix';
import { useInspection } from '../state/inspecting';
import { TensorPicker } from './controls';
import { type Asked, DependencyBody } from './DependencyBody';
import { type InspectorProps, Panel } from './Panel';

function AxisPicker({
  label,
  tensor,
  axis,
  onChange,
}: {
  readonly label: string;
  readonly tensor: Choice;
  readonly axis: number | undefined;
  onChange(axis: number): void;
}): ReactNode {
  if (tensor.shape.length < 2) return null;
  return (
    <select aria-label={label} value={axis ?? ''} onChange={({ target }) => onChange(Number(target.value))}>
      {axis === undefined && <option value="">axis</option>}
      {tensor.shape.map((_, own) => (
        <option key={own} value={own}>
          axis {own}
        </option>
      ))}
    </select>
  );
}

export function DependencyPanel({ cellId, scene, onClose }: InspectorProps): ReactNode {
  const [chosen, choose] = useState<Asked>({});
  const question = chosen.output ? chosen : { pictureId: scene.outputId };
  const { answer, problem, isWaiting } = useInspection('dependencies', cellId, question);
  const found = answer?.output.key;
  useEffect(() => choose((last) => (last.output || !found ? last : { output: found })), [found]);
  const change = (changes: Asked): void => choose({ ...chosen, ...changes });
  const { output, input, view } = answer ?? {};
  const axes = view?.axes ?? chosen.axes;
  const controls = answer && output && (
    <>
      <span>
        <b>Can</b>
        <TensorPicker
          label="Output"
          chosen={output}
          choices={answer.outputs}
          onChange={(key) => choose({ output: key, input: chosen.input })}
        />
        <AxisPicker
          label="Axis of the output"
          tensor={output}
          axis={axes?.output}
          onChange={(axis) => change({ axes: { ...axes, output: axis } })}
        />
      </span>
      {input && (
        <span>
          <b>see</b>
          <TensorPicker
            label="Input"
            chosen={input}
            choices={answer.inputs}
            onChange={(key) => choose({ output: output.key, input: key })}
          />
          <AxisPicker
            label="Axis of the input"
            tensor={input}
            axis={axes?.input}
            onChange={(axis) => change({ axes: { input: axis } })}
          />
          <b>?</b>
        </span>
      )}
    </>
  );
  return (
    <Panel
      name="Dependency matrix"
      controls={controls}
      isWaiting={isWaiting}
      notice={problem ?? answer?.refusal ?? (isWaiting ? undefined : 'This run no longer makes that output.')}
      onClose={onClose}
    >
      {output && input && view && (
        <DependencyBody {...{ cellId, question, output, input, view, isWaiting }} onChange={change} />
      )}
    </Panel>
  );
}
