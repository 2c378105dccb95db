import { type ReactNode, useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Cell } from '../../notebook/document';
import type { CellError } from '../../runtime/notebook/messages';
import type { Annotations } from '../editor/contract';
import { Editor } from '../editor/Editor';
import { Flags } from '../hints/Hints';
import { useHintMarks } from '../hints/state';
import { useVerdicts } from '../puzzles/cells';
import { PuzzleFold } from '../puzzles/PuzzleFold';
import { type CellResult, type State, useStore } from '../state/store';
import { CodeColumn } from './CodeColumn';
import { Output } from './Output';

const NO_RESULT: CellResult = {};

const errorsByResults = new WeakMap<State['results'], CellError[]>();

/** Every cell asks at each change of the store, so they are listed once. */
function errorsIn(results: State['results']): CellError[] {
  const errors =
    errorsByResults.get(results) ??
    [...results.values()].flatMap(
      ({ problem, output, isStale }) => problem?.error ?? (isStale ? undefined : output?.error) ?? [],
    );
  errorsByResults.set(results, errors);
  return errors;
}

/** An error in a function is marked in the cell that defines it, as well as in the one that called it. */
function errorsTouching({ results }: State, cellId: string): CellError[] {
  return errorsIn(results).filter(({ places }) => places.some((place) => place.cellId === cellId));
}

export function CodeCell({ cell, number }: { readonly cell: Cell; readonly number: number }): ReactNode {
  const { id } = cell;
  const result = useStore(({ results }) => results.get(id) ?? NO_RESULT);
  const errors = useStore(useShallow((state) => errorsTouching(state, id)));
  const hints = useHintMarks(id);
  const verdict = useVerdicts((verdicts) => verdicts[id]);
  const progress = useStore(({ run }) =>
    run.isSlow && run.progress?.cellId === id ? run.progress.printed : undefined,
  );
  const annotations = useMemo((): Annotations => {
    const { output, problem, isStale, hasOldScene } = result;
    return {
      source: problem?.source ?? output?.source ?? '',
      inlays: problem ? undefined : output?.inlays,
      lines: isStale || hasOldScene ? undefined : output?.scene?.drawnLines,
      hints,
      errors: errors.flatMap((error) => {
        const places = error.places.filter(({ cellId }) => cellId === id);
        return places.slice(0, 1).map(({ start, end }) => ({ start, end, message: `${error.type}: ${error.message}` }));
      }),
    };
  }, [result, errors, hints, id]);
  return (
    <PuzzleFold cell={cell}>
      <div className="code-cell">
        <CodeColumn drawnLine={annotations.lines?.[0]}>
          <Editor cell={cell} label={`Code of cell ${number}`} annotations={annotations} />
          <Flags cell={cell} />
          {verdict}
        </CodeColumn>
        <Output cell={cell} result={result} progress={progress} />
      </div>
    </PuzzleFold>
  );
}
