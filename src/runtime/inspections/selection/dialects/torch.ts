import { positionsText, subscript } from '../brackets';
import { axisInView } from '../factors';
import type { Dialect } from './dialect';
import { conditionText, diagonalArguments, listsInBrackets, WITH_BRACKETS } from './python';

export function torch(module: string): Dialect {
  const filledMask: Dialect['filledMask'] = (shape, value) =>
    `${module}.${value ? 'ones' : 'zeros'}(${shape.join(', ')}, dtype=${module}.bool)`;
  return {
    ...WITH_BRACKETS,
    sliceMemory: () => 'view',
    lists: (data, picks) => listsInBrackets(data, picks, (pick) => `[${positionsText(pick)}]`),
    diagonal(data, { picks, core }, { offset, isMirrored }) {
      const axes = core.map((axis) => axisInView(picks, axis));
      // A step cannot be negative, and `flip` copies.
      const view = `${subscript(data, picks)}${isMirrored ? `.flip(${axes[1]})` : ''}`;
      return {
        code: `${view}.diagonal(${diagonalArguments(offset, axes, 'dim')})`,
        memory: isMirrored ? 'copy' : 'view',
      };
    },
    triangleMask: (shape, { side, offset }) =>
      `${filledMask(shape, true)}.${side === 'lower' ? 'tril' : 'triu'}(${offset || ''})`,
    condition: (data, condition) => conditionText(data, condition, (test) => `${data}.is${test}()`),
    aroundLists: [`${module}.tensor(`, ')'],
    filledMask,
  };
}
