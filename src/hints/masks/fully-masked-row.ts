// A softmax over a row in which every score is blocked.
import type { Cell, Tensor } from '../../engine';
import { countTrue } from '../../ops/reductions';
import { code, listOf, type Phrase, phrase } from '../../pictures/phrase';
import { countText, shortText } from '../../pictures/text';
import type { Step } from '../../trace/record';
import type { Evidence, Finding } from '../hint';
import { quote } from '../names';
import { siteOf } from '../steps';
import { firstTrue } from '../values';
import { allAlong, valueAt } from './analysis/cells';
import { areRowsCleared, outcomeOf, spoiledBackwardPass } from './analysis/empty-rows';
import { type Hider, partsOf, stepThatRan, triangleMaker } from './analysis/mask';
import { invertedMask, misalignedTriangle, rowMask, strictTriangle } from './analysis/patterns';
import { type Softmax, softmaxDetector } from './analysis/softmax';
import {
  type Causes,
  capitalised,
  causeAt,
  isAttention,
  isAttentionCall,
  keyNoun,
  positionsText,
  siteStep,
  softmaxPictures,
  told,
} from './analysis/telling';
import { makerOf, startOf } from './analysis/terms';
import { writtenAs } from './analysis/written';
import { emptyRowFixes } from './fixes/empty-rows';
import { pastTheDiagonal } from './fixes/triangles';

/** `query 0 of example 1`, `row 2` or `the row at [1, :, 0]`. */
function rowName(softmax: Softmax, rows: Tensor, row: Cell): string {
  const { axis, weights } = softmax;
  if (isAttention(softmax)) {
    const example = rows.rank > 2 && rows.shape[0] > 1 ? [`example ${row[0]}`] : [];
    const isEveryQuery = rows.shape[axis - 1] < weights.tensor.shape[axis - 1];
    return [...(isEveryQuery ? [] : [`query ${row[axis - 1]}`]), ...example].join(' of ') || 'each query';
  }
  if (row.length === 1) return 'the vector';
  if (row.length === 2) return `${axis === 1 ? 'row' : 'column'} ${row[1 - axis]}`;
  return `the row at [${row.map((position, own) => (own === axis ? ':' : position)).join(', ')}]`;
}

/** The step where masks that each leave the row something met, or else the one that made a mask that leaves nothing. */
function causesOf(evidence: Evidence, softmax: Softmax, site: Step, row: Cell, subject: string): Causes {
  const { axis, weights, blockers } = softmax;
  const noun = keyNoun(softmax);
  const positions = Array.from({ length: weights.tensor.shape[axis] }, (_, position) => position);
  const hiddenBy = ({ hidden }: Hider): number[] => positions.filter((own) => valueAt(hidden, row.with(axis, own)));
  const hides = (hider: Hider, name: Phrase): Phrase => phrase`${name} hides ${positionsText(hiddenBy(hider), noun)}`;
  const empties = ({ hidden }: Hider): boolean => valueAt(allAlong(hidden, axis), row) !== 0;
  const meeting = (step: Step | undefined, parts: readonly Phrase[]): Causes =>
    step ? [{ span: siteOf(step), words: phrase`The masks meet here. From ${subject}, ${listOf(parts)}.` }] : [];

  let alone: Hider | undefined = blockers.find(empties);
  if (!alone) {
    const involved = blockers.filter((masking) => hiddenBy(masking).length > 0);
    const parts = involved.map((masking) => hides(masking, told(evidence, masking).name));
    return meeting(stepThatRan(evidence, involved.at(-1)?.operation), parts);
  }
  for (let part = partsOf(alone).find(empties); part; part = partsOf(part).find(empties)) alone = part;
  const maker = stepThatRan(evidence, makerOf(startOf(alone.mask)));
  const parts = partsOf(alone).map((part) => {
    const written = writtenAs(evidence, part);
    return hides(part, [written ? quote(written.node) : 'another']);
  });
  if (parts.length > 0) return meeting(maker, parts);
  return causeAt(maker, site, [`The mask comes from here, and hides every ${noun} from ${subject}.`]);
}

function consequence(softmax: Softmax, rows: Tensor): Phrase {
  const outcome = outcomeOf(softmax, rows);
  if (outcome === 'nan') return [', so its softmax is NaN'];
  if (outcome === 'zeros') return [', so its weights are all zero'];
  const fill = code(shortText(Math.max(...softmax.blockers.map(({ value }) => value)), 'float32'));
  return phrase`. Since ${fill} is finite, all of its weight goes to hidden ${keyNoun(softmax)}s`;
}

function adviceFor(site: Step, spoilsGradients: boolean): Phrase {
  if (spoilsGradients) return ['Leave every row a finite score before the softmax, so that no NaN is made.'];
  return isAttentionCall(site)
    ? ['Leave every query a key, such as itself, or replace its output before anything sums over it.']
    : ['Set the empty rows to zero after the softmax, or leave every row a score, such as its diagonal.'];
}

function examine(softmax: Softmax, evidence: Evidence): Finding | undefined {
  const { emptyRows: rows, blockers, weights, axis } = softmax;
  const row = rows && firstTrue(rows);
  if (!rows || !row || invertedMask(softmax) || rowMask(softmax) || misalignedTriangle(softmax)) return undefined;
  // A softmax written by hand gives zeros only if its author foresaw the empty rows.
  if (outcomeOf(softmax, rows) === 'zeros' && !isAttentionCall(softmax.step)) return undefined;
  const areCleared = areRowsCleared(evidence, softmax, rows, true);
  const pass = areCleared ? spoiledBackwardPass(evidence, softmax, rows) : undefined;
  if (areCleared && !pass) return undefined;
  const site = siteStep(evidence, softmax);
  const subject = rowName(softmax, rows, row);
  const lack = isAttention(softmax) ? 'has no key left to attend to' : 'has every score masked';
  const total = weights.tensor.size / weights.tensor.shape[axis];
  const count = (countTrue(rows) * total) / rows.size;
  const others = count > 1 ? ` In all, ${countText(count)} of the ${countText(total, 'row')} are empty.` : '';
  const strict = strictTriangle(softmax);
  const triangle = strict && triangleMaker(evidence, strict.part);
  const causes = triangle
    ? [{ span: siteOf(triangle), words: ['This triangle hides the diagonal as well as the later keys.'] }]
    : causesOf(evidence, softmax, site, row, subject);
  return {
    span: siteOf(site),
    message: phrase`${capitalised([subject])} ${lack}${consequence(softmax, rows)}.${pass ? ' That is dropped from the result, but not from the gradients.' : others}`,
    advice: adviceFor(site, pass !== undefined),
    causes: [
      ...causes,
      ...causeAt(pass, site, ['The backward pass multiplies by the NaN, and even 0 times NaN is NaN.']),
    ],
    illustrate: () => softmaxPictures(evidence, softmax, blockers, { label: 'in an empty row', cells: rows }),
    rewrites: () => [...pastTheDiagonal(triangle), ...emptyRowFixes(evidence, softmax, rows)],
  };
}

export const fullyMaskedRow = softmaxDetector('fully-masked-row', examine);
