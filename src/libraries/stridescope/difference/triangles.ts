// Whether two triangles end on neighbouring diagonals, as a causal mask that hides or shows one position too many does.
import { readElement, type Tensor } from '../../../engine';
import { apply } from '../../../ops/basics';
import { anyTrue, countTrue } from '../../../ops/reductions';
import { triangleMask } from '../../../ops/triangles';
import { diagonal } from '../../../ops/views';
import { differingCells, EXACT } from './cells';
import { cellOf, type Pair } from './pair';

const SIDES = [
  { blank: 'upper', outwards: 1, call: 'tril' },
  { blank: 'lower', outwards: -1, call: 'triu' },
] as const;

export function triangleBetween({ mine, expected, names, differing }: Pair): string | undefined {
  const { rank, shape } = mine;
  if (!differing || rank < 2 || differing.count < 2) return undefined;
  const [rows, columns] = shape.slice(-2);
  const edge = differing.first[rank - 1] - differing.first[rank - 2];
  const onEdge = diagonal(differing.mask, rank - 2, rank - 1, edge);
  const isAlongEdge = countTrue(onEdge) === differing.count && 2 * differing.count > onEdge.size;
  if (!isAlongEdge || onEdge.shape[rank - 2] < 2 || Math.min(rows, columns) < 3) return undefined;

  const readings = SIDES.flatMap(({ blank, outwards, call }) => {
    const cornerCell = [...shape.slice(2).map(() => 0), ...(blank === 'upper' ? [0, columns - 1] : [rows - 1, 0])];
    const corner = cellOf(expected, cornerCell);
    const beyond = triangleMask(blank, rows, columns, edge);
    const stopsShort = (tensor: Tensor): boolean =>
      !anyTrue(apply('and', beyond, differingCells(tensor, corner, EXACT)));
    const shorter = [mine, expected].findIndex(stopsShort);
    if (shorter < 0) return [];
    const [own, wanted] = [0, 1].map((which) => (which === shorter ? edge - outwards : edge));
    const filler = Math.abs(Number(readElement(corner)));
    const text = `The triangle is off by one: ${names[0]} is cut as by \`${call}(…, ${own})\`, and ${names[1]} as by \`${call}(…, ${wanted})\`.`;
    return [{ text, filler }];
  });
  // A mask of two values is a triangle of either. The blank one is an infinity or a large fill, or else zero.
  return (readings.find(({ filler }) => filler >= 1e4) ?? readings.find(({ filler }) => filler === 0) ?? readings[0])
    ?.text;
}
