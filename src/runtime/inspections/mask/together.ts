// A mask that leaves every row something may still leave a row nothing beside another, as padding does under a triangle.
import { softmaxesIn } from '../../../hints/masks/analysis/softmax';
import { fullyMaskedRow } from '../../../hints/masks/fully-masked-row';
import type { Finding } from '../../../pictures/matrix';
import { phrase } from '../../../pictures/phrase';
import type { NotebookRun } from '../../notebook/notebook-run';
import { hintsByKey } from '../hints/found';
import type { MaskStudy } from './study';

/** Puts the empty rows of a softmax that the mask acts on in the place of the finding that it has none. */
export function withOtherMasks(findings: Finding[], { uses }: MaskStudy, run: NotebookRun): Finding[] {
  if (!findings.some(({ tone }) => tone === 'good')) return findings;
  const applied = new Set(uses.flatMap(({ step }) => step.operations));
  const hint = [...hintsByKey(run).values()].find(
    ({ name, step }) =>
      name === fullyMaskedRow.name &&
      softmaxesIn(step).some(
        ({ emptyRows, blockers }) => emptyRows && blockers.some(({ operation }) => applied.has(operation)),
      ),
  );
  if (!hint) return findings;
  const words = phrase`Alone it leaves every row something, but not together with another mask. ${hint.message}`;
  return findings.map((finding) => (finding.tone === 'good' ? { words, tone: 'bad' } : finding));
}
