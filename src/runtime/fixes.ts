// A fix is offered only after it has been run.
import { edited, movedOffset, type Rewrite } from '../python/syntax/edit';
import type { Source } from '../python/syntax/source';
import type { Fix } from './notebook/messages';
import { type Failure, Program, type Setting, tryParse } from './program';
import type { RanCell } from './trials/offers';

/** For a rehearsal that nobody asked for, since the worker hears nothing else meanwhile. */
const REHEARSAL_SECONDS = 2;

/** A run that nobody sees. */
export interface Rehearsal {
  readonly program: Program;
  /** The cells that ended, well or badly. */
  readonly reached: readonly RanCell[];
  readonly failure: Failure | undefined;
}

/** Runs the sources afresh with the change made, up to the first that fails. */
export function rehearse(
  setting: Setting,
  sources: readonly Source[],
  { edits }: Rewrite,
  timeoutSeconds = REHEARSAL_SECONDS,
): Rehearsal {
  const ignore = (): void => undefined;
  const program = new Program({
    ...setting,
    write: ignore,
    remark: ignore,
    trace: true,
    timeoutSeconds,
  });
  const reached: RanCell[] = [];
  for (const source of sources.map((each) => edited(each, edits))) {
    const parsed = tryParse(source);
    if ('failure' in parsed) return { program, reached, failure: parsed.failure };
    const failure = program.run(parsed.block);
    reached.push({ source, block: parsed.block, failure });
    if (failure) return { program, reached, failure };
  }
  return { program, reached, failure: undefined };
}

export function asFix({ code, edits }: Rewrite): Fix {
  const cells = [...new Set(edits.map(({ span }) => span.source))].map((source) => {
    const end = Math.max(...edits.flatMap(({ span }) => (span.source === source ? [span.end] : [])));
    const { name: cellId, text } = edited(source, edits);
    return { cellId, source: source.text, text, offset: movedOffset(source, edits, end) };
  });
  return { code, cells };
}
