// Every tensor of a run that the user could point to, under the name that the program has for it.
import type { Operation } from '../../engine/operation';
import type { Storage } from '../../engine/storage';
import type { Snapshot, Tensor } from '../../engine/tensor';
import type { Choice } from '../../pictures/matrix';
import { type Span, textOf } from '../../python/syntax/source';
import { shorten } from '../../python/syntax/spelling';
import { enclosing, type Step, type TraceNode } from '../../trace/record';
import { rootsOf } from '../../trace/roots';
import type { NotebookRun } from '../notebook/notebook-run';
import { labelOf } from '../scenes/labels';

const LONGEST_LABEL = 40;

export interface Entry {
  readonly label: string;
  /** Whether the label is a variable or an attribute, rather than an expression. */
  readonly isNamed: boolean;
  readonly snapshot: Snapshot;
  /** The code that gave the tensor this label. The entries of a loop's passes share it. */
  readonly span: Span;
  /** Its place among the entries with the same label. */
  readonly turn: number;
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export class Catalogue {
  /** In the order of the run, as are the steps. */
  readonly entries: Entry[] = [];
  readonly steps: Step[] = [];
  private readonly byLabel = new Map<string, Entry[]>();
  private readonly byStorage = new Map<Storage, Entry[]>();
  private readonly labels = new Map<Span, string>();
  private owners: Map<Operation, Step> | undefined;

  constructor(private readonly run: NotebookRun) {
    for (const root of rootsOf(run.recorder)) this.visit(root);
  }

  over(storage: Storage): readonly Entry[] {
    return this.byStorage.get(storage) ?? [];
  }

  /** By its first name, or else by the outermost step that gave it. A tensor from inside a call goes by another view of the same values. */
  entryOf({ tensor, version }: Snapshot): Entry | undefined {
    const current = this.over(tensor.storage).filter(({ snapshot }) => snapshot.version === version);
    const own = current.filter(({ snapshot }) => snapshot.tensor === tensor);
    const entries = own.length > 0 ? own : current;
    return entries.find(({ isNamed }) => isNamed) ?? entries.at(-1);
  }

  /** A key counts from the end of the run, so that the last `x` is still found after an edit. */
  find(key: string | undefined): Entry | undefined {
    const [, fromEnd, label] = /^(\d+) (.*)$/s.exec(key ?? '') ?? [];
    const entries = this.byLabel.get(label);
    return entries?.at(-1 - Number(fromEnd)) ?? entries?.[0];
  }

  choiceOf({ label, snapshot, span, turn }: Entry, cellId: string): Choice {
    const fromEnd = (this.byLabel.get(label)?.length ?? 0) - 1 - turn;
    return { key: `${fromEnd} ${label}`, label, shape: snapshot.tensor.shape, where: this.placeText(span, cellId) };
  }

  makerOf({ tensor }: Snapshot): Step | undefined {
    return this.steps.find(({ results }) => results.some((result) => result.tensor === tensor));
  }

  stepOf(operation: Operation): Step | undefined {
    this.owners ??= new Map(this.steps.flatMap((step) => step.operations.map((each) => [each, step])));
    return this.owners.get(operation);
  }

  private placeText(span: Span, cellId: string): string {
    return `line ${span.line}${span.source.name === cellId ? '' : ` of cell ${this.run.cellNumberOf(span)}`}`;
  }

  private add(label: string, isNamed: boolean, snapshot: Snapshot, span: Span): void {
    const { tensor, version } = snapshot;
    const last = this.byLabel.get(label)?.at(-1);
    if (last?.snapshot.tensor === tensor && last.snapshot.version === version) return;
    const entry = { label, isNamed, snapshot, span, turn: last ? last.turn + 1 : 0 };
    this.entries.push(entry);
    append(this.byLabel, label, entry);
    append(this.byStorage, tensor.storage, entry);
  }

  /** A loop asks for the same words in every pass. */
  private wordsAt(span: Span, write: () => string): string {
    const words = this.labels.get(span) ?? write();
    this.labels.set(span, words);
    return words;
  }

  private visit(node: TraceNode): void {
    if (node.kind === 'step') this.addOperands(node);
    for (const child of node.children) this.visit(child);
    if (node.kind === 'statement') {
      for (const { name, snapshot } of node.bindings) this.add(name, true, snapshot, node.span);
    } else if (node.kind === 'composite' && node.result) {
      const span = enclosing(node, 'step')?.node.span;
      if (span) this.add(node.name, false, node.result, span);
    } else if (node.kind === 'step') {
      this.addResults(node);
    }
  }

  private addOperands({ operands, lists }: Step): void {
    for (const { node, snapshot, madeBy } of [...operands, ...lists]) {
      const isNamed = node?.kind === 'name' || (node?.kind === 'attribute' && madeBy?.node !== node);
      if (!node || (!isNamed && madeBy)) continue;
      const label = this.wordsAt(node.span, () => labelOf(node));
      this.add(label, isNamed, snapshot, node.span);
    }
  }

  private addResults(step: Step): void {
    const { span } = step.node;
    const caption = (): string => this.wordsAt(span, () => shorten(textOf(span), LONGEST_LABEL));
    const addIfUnknown = (label: string, tensor: Tensor, version: number): void => {
      if (!this.byStorage.has(tensor.storage)) this.add(label, false, { tensor, version }, span);
    };
    this.steps.push(step);
    for (const result of step.results) this.add(caption(), false, result, span);
    for (const { target, after: version, aliases } of step.changes) {
      for (const { name, tensor } of aliases) this.add(name, true, { tensor, version }, span);
      if (aliases.length === 0) this.add(caption(), false, { tensor: target.base ?? target, version }, span);
    }
    for (const note of step.notes) {
      if (note.kind === 'mask') addIfUnknown(`the mask of ${caption()}`, note.mask, note.seen(note.mask).version);
      if (note.kind === 'show') addIfUnknown(caption(), note.tensor, note.seen(note.tensor).version);
    }
  }
}

const catalogues = new WeakMap<NotebookRun, Catalogue>();

export function catalogueOf(run: NotebookRun): Catalogue {
  const catalogue = catalogues.get(run) ?? new Catalogue(run);
  catalogues.set(run, catalogue);
  return catalogue;
}

/** Keeps the first or the last entry of each place in the code, and the first name of each tensor. */
export function distinctEntries(entries: readonly Entry[], kept: 'first' | 'last' = 'last'): Entry[] {
  const places = new Map<Span, Map<string, Entry>>();
  for (const entry of kept === 'last' ? entries : entries.toReversed())
    places.set(entry.span, (places.get(entry.span) ?? new Map<string, Entry>()).set(entry.label, entry));
  const versions = new Map<Tensor, number[]>();
  return entries.filter((entry) => {
    const { tensor, version } = entry.snapshot;
    if (places.get(entry.span)?.get(entry.label) !== entry || versions.get(tensor)?.includes(version)) return false;
    append(versions, tensor, version);
    return true;
  });
}
