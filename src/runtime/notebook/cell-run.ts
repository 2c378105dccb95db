import type { Snapshot } from '../../engine/tensor';
import { TensorValue } from '../../libraries/tensor-value';
import type { Shortcut } from '../../pictures/scene';
import { PythonError } from '../../python/core/errors';
import { repr } from '../../python/core/repr';
import type { Value } from '../../python/core/value';
import type { Source } from '../../python/syntax/source';
import { shorten } from '../../python/syntax/spelling';
import type { Block, Expression } from '../../python/syntax/tree';
import type { Step, Variable } from '../../trace/record';
import type { CellRequest, Inlay, Printed } from './messages';

/** For the whole notebook, in characters. */
export const PRINT_LIMIT = 1_000_000;
const LONGEST_ECHO = 20_000;
const MOST_REQUESTED = 12;
const MOST_REMARKS = 8;

/** Python would not have printed the value, so one that we cannot print, such as a plot's, must not end the run. */
function tryRepr(value: Value): string | undefined {
  try {
    return repr(value);
  } catch (thrown) {
    if (thrown instanceof PythonError && thrown.exception.type.name === 'UnsupportedError') return undefined;
    throw thrown;
  }
}

/** What one cell gathers while it runs, besides the record of its steps. */
export class CellRun {
  readonly source: Source;
  block: Block = [];
  echo: string | undefined;
  readonly remarks = new Set<string>();
  /** The values of its bare expressions that are not tensors. */
  readonly inlays: Inlay[] = [];
  /** Its steps that asked for a picture. */
  readonly requested: Step[] = [];
  /** The notebook's tensor variables when it ended. */
  variables: readonly (Variable & Snapshot)[] = [];
  /** Found when it is first drawn. */
  masks: readonly Shortcut[] | undefined;
  private text = '';
  private omitted = 0;

  constructor(readonly request: CellRequest) {
    this.source = { name: request.id, text: request.text };
  }

  get printed(): Printed {
    return { text: this.text, omitted: this.omitted };
  }

  /** Returns how much of the room it took. */
  print(text: string, room: number): number {
    const shown = text.length <= room ? text : text.slice(0, room);
    this.text += shown;
    this.omitted += text.length - shown.length;
    return shown.length;
  }

  remark(text: string): void {
    if (this.remarks.size < MOST_REMARKS) this.remarks.add(text);
  }

  requestPicture(step: Step): void {
    if (this.requested.length < MOST_REQUESTED) this.requested.push(step);
    else this.remark(`Only the first ${MOST_REQUESTED} pictures that this cell asks for are drawn.`);
  }

  /** As in Jupyter, the last expression's value is shown. The others get an inlay, which suits pasted transcripts. */
  noteValue(node: Expression, value: Value): void {
    const isDocstring = node.kind === 'constant';
    if (value === null || value instanceof TensorValue || isDocstring) return;
    const text = tryRepr(value);
    if (text === undefined) return;
    const last = this.block.at(-1);
    if (last?.kind === 'expression' && last.value === node)
      this.echo = text.length > LONGEST_ECHO ? `${text.slice(0, LONGEST_ECHO)}…` : text;
    // A bare object, such as the generator that `torch.manual_seed` returns, says nothing.
    else if (!/^<.* at 0x\w+>$/.test(text))
      this.inlays.push({ end: node.span.end, text: shorten(text.slice(0, 200), 48) });
  }
}
