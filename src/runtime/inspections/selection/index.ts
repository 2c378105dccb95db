// "Select to index": the expressions that pick the selected cells of a picture.
import { asItWas } from '../../../engine/history';
import type { Snapshot } from '../../../engine/tensor';
import type { Phrase } from '../../../pictures/phrase';
import { type Selection, unionOf } from '../../../pictures/selection';
import { PyModule } from '../../../python/core/module';
import { libraryOf } from '../../../trace/tensors-in';
import type { Workbench } from '../../notebook/inspections';
import type { NotebookRun } from '../../notebook/notebook-run';
import { forEachBlock } from '../../scenes/numbers';
import { LIBRARIES, type LibraryName } from '../spellings/intent';
import { DIALECTS } from './dialects';
import { indexedOf, namingOf } from './naming';
import { type NewCell, newCellFor } from './new-cell';
import { type Expression, expressionsFor, type Form, type Operand, type Scope } from './search';

const MOST_EXPRESSIONS = 3;

export interface SelectionQuestion {
  readonly pictureId: string;
  /** Over the shape that is drawn. */
  readonly selection: Selection;
  /** The cell that shows the picture. Without one, the expression is for the end of the notebook. */
  readonly ownerId?: string;
  /** Asks for a cell that runs the expression of this form. */
  readonly adding?: Form;
}

export interface SelectionAnswer {
  readonly expressions: readonly Expression[];
  /** What the tensor's name means, where that is not plain. */
  readonly remark?: Phrase;
  /** The cell below which the names hold. */
  readonly cellId: string;
  readonly newCell?: NewCell;
}

function operandOf({ program }: NotebookRun, text: string, snapshot: Snapshot, isTrusted = true): Operand {
  const read = (): Float64Array | undefined => {
    const tensor = asItWas(snapshot);
    if (!tensor) return undefined;
    const values = new Float64Array(tensor.size);
    let filled = 0;
    forEachBlock(tensor, tensor, (block) => {
      values.set(block, filled);
      filled += block.length;
    });
    return filled === values.length ? values : undefined;
  };
  return { text, shape: snapshot.tensor.shape, values: () => (isTrusted ? program.inspect(read) : undefined) };
}

function moduleNameIn({ program }: NotebookRun, library: LibraryName): string | undefined {
  return [...program.interpreter.globals.entries()].find(
    ([, value]) => value instanceof PyModule && value.name === library,
  )?.[0];
}

export function inspect({ run, find }: Workbench, question: SelectionQuestion): SelectionAnswer | undefined {
  const subject = find(question.pictureId)?.subject;
  const cellId = question.ownerId ?? run.reached.at(-1)?.source.name;
  if (!subject || !cellId) return undefined;
  const library = LIBRARIES.find((name) => name === subject.library) ?? 'numpy';
  const taken = new Set([subject.label, ...Array.from(run.program.interpreter.globals.entries(), ([name]) => name)]);
  const freshName = (wanted: string, number = 1): string => {
    const name = `${wanted}${number > 1 ? number : ''}`;
    return taken.has(name) ? freshName(wanted, number + 1) : name;
  };
  const variables = run.variablesAfter(cellId);
  const { snapshot, axes } = indexedOf(subject);
  const naming = namingOf(subject, snapshot, variables, freshName('t'));
  // A masked array's comparisons are masked too.
  const hidden = subject.mask?.isOwn ? subject.mask.snapshot : undefined;
  const dialect = DIALECTS[library](moduleNameIn(run, library));
  const scopeFor = (text: string): Scope => ({
    dialect,
    data: { ...operandOf(run, text, snapshot, !hidden), dtype: snapshot.tensor.dtype },
    masks: variables
      .filter(({ tensor }) => tensor.dtype === 'bool' && tensor.rank > 0 && libraryOf(tensor) === library)
      .filter(({ tensor }) => tensor.storage !== snapshot.tensor.storage)
      .map((variable) => operandOf(run, variable.name, variable))
      .reverse(),
    freshName,
  });
  const selection = axes
    ? unionOf(question.selection.map((block) => axes.map((axis) => (axis === undefined ? [0, 1] : block[axis]))))
    : question.selection;
  const search = (text: string): Expression[] => expressionsFor(scopeFor(text), selection, MOST_EXPRESSIONS);
  const write = (text: string): Expression | undefined => search(text).find(({ form }) => form === question.adding);
  const indexed = { label: subject.label, snapshot, hidden, library, naming };
  return {
    expressions: search(naming.text),
    remark: naming.remark,
    cellId,
    newCell: question.adding && newCellFor(run, cellId, indexed, freshName('t'), write),
  };
}
