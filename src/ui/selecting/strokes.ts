// A selection as the user builds it: stroke by stroke, each of which adds a block or takes one away.
import { type Block, covers, including, type Selection, without } from '../../pictures/selection';

const MOST_UNDONE = 100;

export interface Drawing {
  readonly selection: Selection;
  /** The selections before it, for undoing. */
  readonly past: readonly Selection[];
  /** The last stroke, while it can still be stretched. */
  readonly stroke?: { readonly from: Block; readonly adds: boolean };
}

export const BLANK: Drawing = { selection: [], past: [] };

export function replaced({ selection, past }: Drawing, next: Selection): Drawing {
  return { selection: next, past: [...past.slice(1 - MOST_UNDONE), selection] };
}

/** Left to itself, a stroke takes away if it starts on what is selected, and adds otherwise. */
export function begun(drawing: Drawing, from: Block, adds = !covers(drawing.selection, from)): Drawing {
  return { ...replaced(drawing, (adds ? including : without)(drawing.selection, from)), stroke: { from, adds } };
}

/** The last stroke, made again from its start to this block. Without one, a stroke that adds begins at `start`. */
export function stretched(drawing: Drawing, to: Block, start = to): Drawing {
  const { stroke, past } = drawing;
  if (!stroke) return stretched(begun(drawing, start, true), to);
  const span: Block = stroke.from.map(([from, end], axis) => [Math.min(from, to[axis][0]), Math.max(end, to[axis][1])]);
  return { stroke, past, selection: (stroke.adds ? including : without)(past[past.length - 1], span) };
}

export const ended = ({ selection, past }: Drawing): Drawing => ({ selection, past });

export const undone = ({ selection, past }: Drawing): Drawing => ({
  selection: past.at(-1) ?? selection,
  past: past.slice(0, -1),
});
