// Tells the record of the gradients that a backward pass has left, and of the parameters that a step changes, so that they are drawn.
import { isRecording, note } from '../../../engine';
import { currentMachine } from '../../../python/core/machine';
import type { Value } from '../../../python/core/value';
import type { TorchTensor } from '../core/values';
import { entriesOf, isModule, tryTable } from '../nn/module/type';

const MOST_DRAWN = 6;

/** The shortest way from a variable of the program to each parameter, such as `model.layers[0].weight`. */
function parameterPaths(): Map<Value, string> {
  const paths = new Map<Value, string>();
  for (const [name, value] of currentMachine().globals.entries()) if (isModule(value)) paths.set(value, name);
  for (const [owner, path] of paths) {
    if (!isModule(owner) || !tryTable(owner, '_modules')) continue;
    for (const [name, member] of [...entriesOf(owner, '_parameters'), ...entriesOf(owner, '_modules')])
      if (!paths.has(member)) paths.set(member, /^\d+$/.test(name) ? `${path}[${name}]` : `${path}.${name}`);
  }
  return paths;
}

/** Of many leaves, the oldest and the newest say most. */
function fewOf(leaves: readonly TorchTensor[]): TorchTensor[] {
  const inOrder = leaves.toSorted((one, other) => one.tensor.storage.serial - other.tensor.storage.serial);
  return inOrder.toSpliced(MOST_DRAWN / 2, Math.max(0, leaves.length - MOST_DRAWN));
}

export function noteGradients(leaves: readonly TorchTensor[]): void {
  if (!isRecording()) return;
  const paths = parameterPaths();
  for (const leaf of fewOf(leaves))
    if (leaf.grad) note({ kind: 'gradient', leaf: leaf.tensor, gradient: leaf.grad.tensor, name: paths.get(leaf) });
  if (leaves.length > MOST_DRAWN)
    note({ kind: 'explanation', text: `${leaves.length} tensors got a gradient. The first and the last are drawn.` });
}

/** Call it before they change. */
export function noteUpdates(parameters: readonly TorchTensor[]): void {
  if (!isRecording()) return;
  const paths = parameterPaths();
  for (const parameter of fewOf(parameters)) {
    const name = paths.get(parameter);
    if (name) note({ kind: 'named', tensor: parameter.tensor, name });
  }
  if (parameters.length > MOST_DRAWN)
    note({ kind: 'explanation', text: `${parameters.length} parameters change. The first and the last are drawn.` });
}
