// What the page and the worker say to each other about a run.
import type { Focus, Scene } from '../../pictures/scene';

export interface CellRequest {
  readonly id: string;
  /** Its place in the notebook, from 1, counting Markdown cells too. */
  readonly number: number;
  readonly text: string;
  readonly focus: Focus;
  /** Nobody is looking at it, so its scene is not composed until it is asked for, unless the cell fails. */
  readonly isOutOfSight?: boolean;
}

export interface FileRequest {
  /** The same for as long as the content is. */
  readonly id: string;
  readonly name: string;
  readonly blob: Blob;
}

export interface RunRequest {
  /** Later runs have larger ones. */
  readonly id: number;
  readonly cells: readonly CellRequest[];
  readonly seed: number;
  readonly files?: readonly FileRequest[];
  readonly timeoutSeconds: number;
  /** The width in pixels that a cell's pictures have. */
  readonly room: number;
  /** The pixels of the screen that they have to fit in. */
  readonly height?: number;
  /** The CPU, unless given. */
  readonly backend?: 'auto' | 'cpu' | 'webgpu';
  /** Runs every kernel on both back ends, whichever is chosen. */
  readonly isComparing?: boolean;
}

export const codeOf = ({ cells }: Pick<RunRequest, 'cells'>): string => cells.map(({ text }) => text).join('\n');

export type AdapterReport = { readonly name: string; readonly isSoftware: boolean } | { readonly problem: string };

export interface RunSummary {
  readonly milliseconds: number;
  /** How many kernels each back end ran. */
  readonly kernels: { readonly cpu: number; readonly webgpu: number };
  /** Why the CPU ran in place of a GPU that was wanted. */
  readonly gpuProblem?: string;
}

/** A stretch of a cell's text, in UTF-16 offsets. */
export interface Place {
  readonly cellId: string;
  readonly cellNumber: number;
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

export interface CellError {
  readonly type: string;
  readonly message: string;
  /** Where it was raised, and then the calls that led there. */
  readonly places: readonly Place[];
}

export interface Printed {
  readonly text: string;
  /** How many more characters there were than are shown. */
  readonly omitted: number;
}

export interface Inlay {
  /** The offset of the end of its statement. */
  readonly end: number;
  readonly text: string;
}

export interface CellOutput {
  /** The text that was run, which the offsets refer to. */
  readonly source: string;
  readonly printed: Printed;
  /** The value of the cell's last expression, when that is not a picture. */
  readonly echo?: string;
  readonly remarks: readonly string[];
  readonly inlays: readonly Inlay[];
  readonly scene?: Scene;
  readonly error?: CellError;
}

export type RunEvent =
  | { readonly kind: 'progress'; readonly cellId: string; readonly printed: Printed }
  | { readonly kind: 'output'; readonly cellId: string; readonly output: CellOutput }
  | { readonly kind: 'unparsed'; readonly cellId: string; readonly error: CellError; readonly source: string }
  | ({ readonly kind: 'finished' } & RunSummary);

/** Something that a cell can have code written for: a definition that never ran, or names that nothing defines. */
export type Offer =
  { readonly kind: 'call'; readonly name: string } | { readonly kind: 'names'; readonly names: readonly string[] };

/** The text of a new cell, which goes at an offset of the cell whose text is `source`. */
export interface Proposal {
  readonly cellId: string;
  readonly source: string;
  readonly offset: number;
  readonly text: string;
}

/** A change to the code that has been run and found to help. */
export interface Fix {
  /** What the changed code reads. */
  readonly code: string;
  /** Each cell's whole text, as it was run and as it becomes. `offset` is the end of the change. */
  readonly cells: readonly {
    readonly cellId: string;
    readonly source: string;
    readonly text: string;
    readonly offset: number;
  }[];
}

export interface Completion {
  readonly name: string;
  readonly kind: 'function' | 'module' | 'type' | 'variable' | 'property';
  /** A function's parameters, or a variable's shape and dtype. */
  readonly parameters?: readonly string[];
  readonly detail?: string;
  readonly doc?: string;
}

export interface ReferenceEntry {
  /** In full, such as `torch.Tensor.gather`. */
  readonly name: string;
  readonly aliases: readonly string[];
  readonly kind: 'function' | 'class' | 'method' | 'attribute';
  /** The parameters in their brackets, for each way to call it. */
  readonly signatures: readonly string[];
  /** It may hold `code`. */
  readonly doc: string;
  /** The parameters that must be left at their defaults. */
  readonly unsupported: readonly string[];
  /** The ids of the examples that use it. */
  readonly examples: readonly string[];
}

/** The slots of the signal that the page shares with the worker, where the browser allows that. */
export const Signal = { stopUpTo: 0, latestRun: 1 } as const;
