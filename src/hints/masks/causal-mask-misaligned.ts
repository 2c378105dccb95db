// A causal triangle that starts at the top left, when the queries are the last few of many keys.

import type { Tensor } from '../../engine';
import { apply, positions } from '../../ops/basics';
import { anyTrue } from '../../ops/reductions';
import { narrow } from '../../ops/views';
import { phrase } from '../../pictures/phrase';
import type { Evidence, Finding } from '../hint';
import { nodesIn } from '../indexing/subscripts';
import { siteOf } from '../steps';
import { isWithin } from './analysis/cells';
import { type Hider, triangleMaker, withParts } from './analysis/mask';
import { keysBehind } from './analysis/maskings';
import { misalignedTriangle } from './analysis/patterns';
import { type Softmax, softmaxDetector } from './analysis/softmax';
import { causeAt, isDotProductAttention, positionsText, siteStep, softmaxPictures, told } from './analysis/telling';
import { coreOf, type WrittenMask } from './analysis/written';
import { explicitMask, lastRows, toTheLastKey } from './fixes/triangles';

/** The unseen keys are the empty slots of a cache, or another mask hides them too. */
function areUnseenOnPurpose({ weights, maskings, blockers }: Softmax, triangle: Hider, unseen: Tensor): boolean {
  const [queries, count] = weights.tensor.shape.slice(-2);
  const keys = keysBehind(maskings);
  const holdsKeys = (start: number, length: number): boolean =>
    keys !== undefined && anyTrue(narrow(keys, keys.rank - 1, start, length));
  if (!holdsKeys(queries, count - queries) && holdsKeys(0, queries)) return true;
  const masks = blockers.flatMap((masking) => withParts(masking));
  return masks.some(({ hidden }) => isWithin(unseen, hidden) && !isWithin(triangle.hidden, hidden));
}

/** `triangle[start:start + n]` says where the queries are, so at a `start` of 0 they are truly the first. */
function isTakenByPosition(mask: WrittenMask | undefined): boolean {
  const node = mask && coreOf(mask).madeBy?.node;
  if (node?.kind !== 'subscript') return false;
  return nodesIn(node).some((item) => item.kind === 'slice' && item.start && item.start.kind !== 'constant');
}

function examine(softmax: Softmax, evidence: Evidence): Finding | undefined {
  const culprit = misalignedTriangle(softmax);
  if (!culprit) return undefined;
  const [queries, keys] = softmax.weights.tensor.shape.slice(-2);
  const unseen = apply('greaterEqual', positions(keys), queries);
  if (areUnseenOnPurpose(softmax, culprit.part, unseen)) return undefined;
  const site = siteStep(evidence, softmax);
  const { name, written } = told(evidence, culprit.masking);
  if (isTakenByPosition(written)) return undefined;
  const maker = triangleMaker(evidence, culprit.part);
  const lost = Array.from({ length: keys - queries }, (_, index) => queries + index);
  const counts = `${queries} ${queries === 1 ? 'query' : 'queries'} and ${keys} keys`;
  return {
    span: siteOf(site),
    message: phrase`With ${counts}, ${name} is a triangle that starts at the top left, so no query sees ${positionsText(lost, 'key')}.`,
    advice: [`If the queries are the newest tokens, as with a cache, move the diagonal ${lost.length} to the right.`],
    causes: causeAt(maker, site, ['This triangle lines up the first query with the first key.']),
    illustrate: () => softmaxPictures(evidence, softmax, [culprit.masking], { label: 'never seen', cells: unseen }),
    rewrites: () =>
      maker === site && isDotProductAttention(site)
        ? explicitMask(evidence, site)
        : [...lastRows(written), ...toTheLastKey(maker)],
  };
}

export const causalMaskMisaligned = softmaxDetector('causal-mask-misaligned', examine);
