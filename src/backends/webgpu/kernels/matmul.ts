import type { MatmulArguments } from '../../../engine/backend';
import { type DType, isFloat } from '../../../engine/dtype';
import { sizeOf } from '../../../engine/layout/layout';
import { batchOf } from '../../../engine/layout/movement';
import type { Tensor } from '../../../engine/tensor';
import { Declined } from '../declined';
import type { Job } from '../job';
import { converted } from '../shaders/expressions';
import { effortFor, operatorFunction } from '../shaders/operators';
import { layoutTable } from '../shaders/shader';
import exactProduct from '../wgsl/exact-product.wgsl?raw';
import singleProduct from '../wgsl/single-product.wgsl?raw';
import { LONGEST_WALK } from './lanes';

// Beyond the edge of a matrix there are zeros.
const CELLS = `fn leftCell(start: vec4i, row: i32, step: i32) -> Wide {
  if (row >= given.height || step >= given.depth) { return WIDE_ZERO; }
  return leftAt(start.x + row * given.leftRow + step * given.leftColumn);
}
fn rightCell(start: vec4i, step: i32, column: i32) -> Wide {
  if (step >= given.depth || column >= given.width) { return WIDE_ZERO; }
  return rightAt(start.y + step * given.rightRow + column * given.rightColumn);
}
fn store(start: vec4i, row: i32, column: i32, value: Wide) {
  resultPut(start.z + row * given.resultRow + column * given.resultColumn, value);
}`;

function exactProductOf(dtype: DType): string {
  // As on the CPU, floats of any width are added up in double precision.
  const working = isFloat(dtype) ? 'float64' : dtype;
  return `${operatorFunction('times', 'multiply', [working, working])}
${operatorFunction('plus', 'add', [working, working])}
fn widened(a: Wide) -> Wide { return ${converted(dtype, working, 'a')}; }
fn narrowed(a: Wide) -> Wide { return ${converted(working, dtype, 'a')}; }
${exactProduct}`;
}

export function matmul(job: Job, result: Tensor, { left, right }: MatmulArguments): void {
  const { dtype } = result;
  const [height, width] = result.shape.slice(-2);
  const depth = left.shape[left.rank - 1];
  if (depth > LONGEST_WALK)
    throw new Declined(`each cell adds up more than ${LONGEST_WALK} products, one after another`);
  const [[leftRow, leftColumn], [rightRow, rightColumn], [resultRow, resultColumn]] = [left, right, result].map(
    ({ strides }) => strides.slice(-2),
  );
  const batchShape = result.shape.slice(0, -2);
  const tile = dtype === 'float32' ? 64 : 16;
  const across = Math.ceil(width / tile);
  const tiles = Math.ceil(height / tile) * across;
  job.launch({
    outputs: { result: job.result(result) },
    inputs: { left: job.input(left), right: job.input(right) },
    given: {
      ...{ height, width, depth, across, tiles, leftRow, leftColumn, rightRow, rightColumn, resultRow, resultColumn },
      batches: layoutTable(batchShape, [left, right, result].map(batchOf)),
    },
    declarations: `${CELLS}\n${dtype === 'float32' ? singleProduct : exactProductOf(dtype)}`,
    main: `let tile = group % given.tiles;
  multiplyTile(locate(given.batches, group / given.tiles), tile / given.across * ${tile}, tile % given.across * ${tile}, member);`,
    groups: sizeOf(batchShape) * tiles,
    effort: effortFor(dtype) * (depth + 1),
  });
}
