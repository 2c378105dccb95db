import type { Layout } from '../../engine/layout/layout';
import { sameLayout } from '../../engine/layout/layout';
import type { MaskMeaning } from '../../engine/session';
import type { Snapshot, Tensor } from '../../engine/tensor';
import type { Axis, Badge, Lane, Usage } from '../../pictures/picture';
import type { Step } from '../../trace/record';
import { libraryOf } from '../../trace/tensors-in';

/** What stands behind a picture. The worker keeps it, to answer for tiles and lineage. */
export interface Subject {
  label: string;
  readonly snapshot: Snapshot;
  /** The package whose rules it follows. */
  library: string | undefined;
  /** Whether the label is a variable's name rather than an expression. */
  isNamed: boolean;
  readonly madeBy: Step | undefined;
  /** The subjects of the same scene that it was made from. */
  inputs: Subject[];
  badge?: Badge;
  /** For a named part of a library call: whether it only moved its values, or computed them. */
  inner?: 'moved' | 'computed';
  /** Whether the statement gave its name to another tensor, as `x = x + 1` does. */
  isReplaced?: boolean;
  /** The tensor's layout as a step broadcast it. */
  stretched?: Layout;
  /** The tensor has the shape that is drawn. `isOwn` marks the mask of a masked array. */
  mask?: {
    readonly label: string;
    readonly meaning: MaskMeaning;
    readonly snapshot: Snapshot;
    readonly isOwn?: boolean;
    readonly added?: number;
  };
  /** A view of some of its cells, which the step singled out. */
  part?: { readonly label: string; readonly tensor: Tensor };
  /** `counts` has an entry for each address of the storage. */
  usage?: { readonly kind: Usage; readonly counts: Uint16Array };
  /** Subjects with the same one are being compared, and so share their colours. */
  comparedIn?: object;
  /** Whether a vector is drawn as a column. */
  isUpright?: boolean;
  /** The side in pixels that its picture is shrunk to. */
  side?: number;
  /** Where the statement first mentions it, as an offset in the text. */
  writtenAt?: number;
  lanes?: readonly Lane[];
  axes?: readonly Axis[];
  names?: readonly string[];
  labels?: readonly (readonly string[] | undefined)[];
}

export function newSubject(label: string, snapshot: Snapshot, madeBy?: Step, isNamed = false): Subject {
  return { label, snapshot, library: libraryOf(snapshot.tensor), isNamed, madeBy, inputs: [] };
}

/** NumPy counts strides in bytes, and the other libraries in elements. */
export function strideUnitOf({ library = 'numpy' }: Subject): 'bytes' | 'elements' {
  return library === 'numpy' ? 'bytes' : 'elements';
}

export function drawnLayout({ stretched, snapshot }: Subject): Layout {
  return stretched ?? snapshot.tensor;
}

const MOVING_PRIMITIVES = new Set(['literal', 'fill', 'iota', 'copy', 'assign', 'gather', 'scatter', 'compact']);

/** Whether each of its cells is a cell of an input, unchanged. A `where` only takes a side. */
export function passesValuesOn({ badge, madeBy, inner }: Subject): boolean {
  if (badge === 'view' || badge === 'copy' || inner === 'moved') return true;
  const isWrite = (badge === 'after' || badge === 'alias') && madeBy?.node.kind !== 'augmentedAssign';
  const onlyMoves = madeBy?.operations.every(({ primitive }) => MOVING_PRIMITIVES.has(primitive)) === true;
  const hasMask = madeBy?.notes.some((note) => note.kind === 'mask' && note.meaning !== 'keeps') === true;
  // Attention applies a mask too, on its way to other values.
  return (
    (isWrite && onlyMoves) || (hasMask && madeBy?.operations.every(({ primitive }) => primitive !== 'matmul') === true)
  );
}

export const ownMask = (snapshot: Snapshot): Subject['mask'] => ({
  label: 'the mask',
  meaning: 'hides',
  snapshot,
  isOwn: true,
});

/** Whether they are the same cells at the same time, even if two tensors stand for them. */
export function areAlike(one: Snapshot, other: Snapshot): boolean {
  const [left, right] = [one.tensor, other.tensor];
  return (
    one.version === other.version &&
    left.storage === right.storage &&
    left.dtype === right.dtype &&
    sameLayout(left, right)
  );
}

/** The first subject of this very tensor. */
export function findExactly(subjects: readonly Subject[], { tensor, version }: Snapshot): Subject | undefined {
  return subjects.find(({ snapshot }) => snapshot.tensor === tensor && snapshot.version === version);
}

export function findAlike(subjects: readonly Subject[], wanted: Snapshot): Subject | undefined {
  return subjects.findLast(({ snapshot }) => areAlike(snapshot, wanted));
}
