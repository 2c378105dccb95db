// Changes to the call that made a layer, which is found through one of its weights.
import type { Tensor } from '../../../engine';
import { argumentOf } from '../../../hints/code';
import { allSteps } from '../../../hints/steps';
import type { Rewrite } from '../../../python/syntax/edit';
import type { Call } from '../../../python/syntax/tree';
import type { Attempt } from './attempt';
import { replacedIn } from './rewrites';

export function constructionOf({ evidence }: Attempt, weight: Tensor): Call | undefined {
  let { creation } = weight.storage;
  // An encoder holds copies of the layer that it was given.
  while (creation?.primitive === 'copy') creation = creation.lineage?.inputs[0].tensor.storage.creation;
  const node = allSteps(evidence).find(({ operations }) => creation && operations.includes(creation))?.node;
  return node?.kind === 'call' ? node : undefined;
}

/** Changes the first size of the failing layer, such as the 16 of `nn.Linear(16, 10)`. */
export function resizedLayer(attempt: Attempt, keyword: string, size: number): Rewrite | undefined {
  const weight = attempt.failure.innerCall && attempt.operand(1, 'weight');
  const node = weight && constructionOf(attempt, weight.tensor);
  const written = node && argumentOf(node, 0, keyword);
  // A name in its place says that the size is decided somewhere else.
  return node && (written?.kind === 'constant' || written?.kind === 'binary')
    ? replacedIn(node, written, String(size))
    : undefined;
}
