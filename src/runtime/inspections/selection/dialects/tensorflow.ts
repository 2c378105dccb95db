import { allAxes } from '../../../../engine/layout/layout';
import { positionsText, subscript } from '../brackets';
import { axisInView, viewShape } from '../factors';
import { type Dialect, listText } from './dialect';
import { numpy } from './numpy';
import { beforeLists, conditionText, WITH_BRACKETS } from './python';

const axisText = (axis: number): string => (axis === 0 ? '' : `, axis=${axis}`);

/** Its brackets take no lists. */
export function tensorflow(tf: string): Dialect {
  return {
    ...WITH_BRACKETS,
    sliceMemory: () => 'copy',
    lists(data, picks) {
      const { view, lists } = beforeLists(data, picks);
      return lists.reduce(
        (text, [axis, pick]) => `${tf}.gather(${text}, [${positionsText(pick)}]${axisText(axis)})`,
        view,
      );
    },
    pairedAxes: (core) => allAxes(Math.max(...core) + 1),
    paired: (data, { picks }, cells) => `${tf}.gather_nd(${subscript(data, picks)}, ${listText(cells.map(listText))})`,
    masked: (data, { picks, core }, mask) =>
      `${tf}.boolean_mask(${subscript(data, picks)}, ${mask}${axisText(axisInView(picks, core[0]))})`,
    diagonal(data, { picks, core }, { offset, isMirrored }) {
      if (axisInView(picks, core[0]) !== viewShape(picks).length - 2) return undefined;
      const view = subscript(data, picks, new Map(isMirrored ? [[core[1], '::-1']] : []));
      return { code: `${tf}.linalg.diag_part(${view}${offset === 0 ? '' : `, k=${offset}`})`, memory: 'copy' };
    },
    triangleMask([rows, columns], { side, offset }) {
      const starts = offset === 0 ? rows : `${offset}, ${rows + offset}`;
      return `${tf}.range(${starts})[:, None] ${side === 'lower' ? '>=' : '<='} ${tf}.range(${columns})`;
    },
    condition: (data, condition) => conditionText(data, condition, (test) => `${tf}.math.is_${test}(${data})`),
    aroundLists: [`${tf}.constant(`, ')'],
    // A tensor cannot be written to, so the mask is NumPy's.
    filledMask: numpy('np').filledMask,
  };
}
