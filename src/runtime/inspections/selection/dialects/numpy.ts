import { tupleText } from '../../../../pictures/text';
import { hasLongRun, positionsText, subscript } from '../brackets';
import { axisInView, type Pick } from '../factors';
import type { Dialect } from './dialect';
import { beforeLists, conditionText, diagonalArguments, listsInBrackets, WITH_BRACKETS } from './python';

export function numpy(np: string): Dialect {
  const list = (pick: Pick): string =>
    `${hasLongRun(pick) ? `${np}.r_` : ''}[${positionsText(pick, (start, end) => `${start}:${end}`)}]`;
  return {
    ...WITH_BRACKETS,
    integersJoin: true,
    sliceMemory: (shape) => (shape.length === 0 ? 'scalar' : 'view'),
    lists(data, picks) {
      const { view, lists } = beforeLists(data, picks);
      const areLeading = lists.length > 1 && lists.every(([axis], place) => axis === place);
      if (!areLeading) return listsInBrackets(data, picks, list);
      return `${view}[${np}.ix_(${lists.map(([, pick]) => list(pick)).join(', ')})]`;
    },
    diagonal(data, { picks, core }, { offset, isMirrored }) {
      const view = subscript(data, picks, new Map(isMirrored ? [[core[1], '::-1']] : []));
      const axes = core.map((axis) => axisInView(picks, axis));
      return { code: `${view}.diagonal(${diagonalArguments(offset, axes, 'axis')})`, memory: 'view' };
    },
    triangleMask([rows, columns], { side, offset }) {
      const k = side === 'lower' ? offset : offset - 1;
      const sizes = [rows, ...(columns === rows ? [] : [columns]), ...(k === 0 ? [] : [`k=${k}`])];
      return `${side === 'lower' ? '' : '~'}${np}.tri(${sizes.join(', ')}, dtype=bool)`;
    },
    condition: (data, condition) => conditionText(data, condition, (test) => `${np}.is${test}(${data})`),
    aroundLists: [`${np}.array(`, ')'],
    filledMask: (shape, value) => `${np}.${value ? 'ones' : 'zeros'}(${tupleText(shape)}, dtype=bool)`,
  };
}
