// A cell that runs an expression on the tensor as it was drawn, even if the tensor's name has moved on.
import { readAll, sameShape, type Tensor } from '../../../engine';
import { asItWas } from '../../../engine/history';
import type { Snapshot } from '../../../engine/tensor';
import { TensorValue } from '../../../libraries/tensor-value';
import { countText } from '../../../pictures/text';
import type { NotebookRun } from '../../notebook/notebook-run';
import { type Program, tryParse } from '../../program';
import { Scratch } from '../../trials/search';
import { codeFor } from '../export/code';
import type { LibraryName } from '../spellings/intent';
import type { Naming } from './naming';
import type { Expression } from './search';

const MOST_CELLS_WRITTEN = 2000;
const MOST_CELLS_COMPARED = 2 ** 25;
const RESULT = '_result';
const ND4J_CLASSES = /\b(DataType|Masking|NDArrayIndex|Nd4j|Transforms)(?=\.)/g;

export type NewCell = { readonly text: string } | { readonly refusal: string };

export interface Indexed {
  readonly label: string;
  readonly snapshot: Snapshot;
  /** The mask of a masked array. */
  readonly hidden?: Snapshot;
  readonly library: LibraryName;
  readonly naming: Naming;
}

const copyOfValues = (program: Program, find: () => Tensor | undefined): ArrayLike<unknown> | undefined =>
  program.inspect(() => {
    const tensor = find();
    return tensor && (readAll(tensor) as Float64Array).slice();
  });

/** Runs the notebook up to the cell again. A name may be a function's own, and an expression may be random. */
function stillGives(run: NotebookRun, cellId: string, source: string, { snapshot, library }: Indexed): boolean {
  const parsed = tryParse({ name: 'selection', text: `${RESULT} = ${source}` });
  if ('failure' in parsed || snapshot.tensor.size > MOST_CELLS_COMPARED) return false;
  const cells = run.reached.slice(0, run.reached.findIndex((cell) => cell.source.name === cellId) + 1);
  const scratch = new Scratch(
    run.setting,
    cells.flatMap(({ block }) => block),
  );
  const { result } = scratch.run(parsed.block, RESULT);
  if (!(result instanceof TensorValue) || !result.type.module.startsWith(library)) return false;
  const tensor = scratch.program.inspect(() => result.tensor);
  if (tensor.dtype !== snapshot.tensor.dtype || !sameShape(tensor.shape, snapshot.tensor.shape)) return false;
  const [now, drawn] = [
    copyOfValues(scratch.program, () => tensor),
    copyOfValues(run.program, () => asItWas(snapshot)),
  ];
  for (let position = 0; position < tensor.size; position++)
    if (!Object.is(now?.[position], drawn?.[position])) return false;
  return true;
}

/** The other libraries go by their customary names with no import. */
function withImports({ program }: NotebookRun, text: string): string {
  const known = new Map(program.interpreter.globals.entries());
  const missing = [...new Set(text.match(ND4J_CLASSES))].filter((name) => !known.has(name));
  return missing.length > 0 ? `from nd4j import ${missing.sort().join(', ')}\n\n${text}` : text;
}

/** `write` gives the expression for a tensor of any name. `standIn` is a name that no variable has. */
export function newCellFor(
  run: NotebookRun,
  cellId: string,
  indexed: Indexed,
  standIn: string,
  write: (data: string) => Expression | undefined,
): NewCell {
  const { label, snapshot, hidden, library, naming } = indexed;
  const finish = (data: string, ...before: string[]): NewCell => {
    const expression = write(data);
    if (!expression) return { refusal: 'Nothing was added, since the selection has changed.' };
    return { text: withImports(run, [...before, ...(expression.setup ?? []), expression.code].join('\n')) };
  };
  const { text, source, isCurrent } = naming;
  if (isCurrent) return finish(text);
  if (source && stillGives(run, cellId, source, indexed))
    return source === text ? finish(text) : finish(text, `${text} = ${source}`);
  const problem = `No code below this cell gives ${label} as it is drawn`;
  if (snapshot.tensor.size > MOST_CELLS_WRITTEN)
    return {
      refusal: `${problem}, and ${countText(snapshot.tensor.size, 'value')} are too many to write out. Copy the expression to where it is made.`,
    };
  const values = run.program.inspect(() => {
    const tensor = asItWas(snapshot);
    return tensor && codeFor(standIn, tensor, library, hidden && asItWas(hidden));
  });
  if (!values) return { refusal: `${problem}, and its values were dropped from the history.` };
  return finish(standIn, `# The values that ${label} has in the picture`, values.replace(/^.*\n\n/, '').trimEnd());
}
