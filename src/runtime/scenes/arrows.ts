// The cells that arrows join: those of a gather or a scatter at a hover, and all of a small step's when they glide.
import { isFloat } from '../../engine/dtype';
import { type Cell, cellsOf } from '../../engine/layout/layout';
import type { Arrow } from '../../pictures/scene';
import { searchSources } from '../../trace/lineage/backward';
import type { Influence } from '../../trace/lineage/influence';
import { complete } from '../../trace/lineage/search';
import type { Exhibit } from './exhibit';
import { periodOf } from './found';
import { type Hit, hitsIn } from './sentences';
import type { Subject } from './subject';

const MOST_ARROWS = 12;
const MOST_GLIDING = 256;

/** A loss gathers on its way too, but it has too many sources for arrows. */
function isIndexed({ madeBy, badge, snapshot: { tensor } }: Subject): boolean {
  const ran = (...names: string[]): boolean =>
    madeBy?.operations.some(({ primitive }) => names.includes(primitive)) === true;
  const isTotal = badge === 'new' && isFloat(tensor.dtype) && ran('reduce', 'matmul');
  return (
    ran('scatter') || (ran('gather') && !isTotal) || madeBy?.notes.some(({ kind }) => kind === 'coordinates') === true
  );
}

export function arrowsFor(
  exhibit: Exhibit,
  subject: Subject,
  cell: Cell,
  sources: Influence,
  readers: Influence,
): Arrow[] {
  const onStage = [...exhibit.subjects.values()];
  const here = { pictureId: exhibit.idOf(subject) ?? '', cell };
  const ends = (hits: readonly Hit[]): Arrow['from'][] =>
    hits.flatMap((hit) =>
      hit.subject.stretched
        ? []
        : hit.cells.map((each) => ({ pictureId: exhibit.idOf(hit.subject) ?? '', cell: each })),
    );
  const isOwnPast = (one: Subject, other: Subject): boolean =>
    one.snapshot.tensor.storage === other.snapshot.tensor.storage;
  const givers = isIndexed(subject)
    ? subject.inputs.filter((input) => onStage.includes(input) && !isOwnPast(input, subject))
    : [];
  const takers = onStage.filter(
    (other) =>
      isIndexed(other) && other.inputs.includes(subject) && !isOwnPast(other, subject) && other.badge !== 'alias',
  );
  return [
    ...ends(hitsIn(givers, sources, 'value')).map((from) => ({ from, to: here })),
    ...ends(hitsIn(takers, readers, 'value')).map((to) => ({ from: here, to })),
  ].slice(0, MOST_ARROWS);
}

/** For a small result, the way that each of its cells takes from the cells of its inputs. */
export function glides(exhibit: Exhibit): Arrow[] {
  const onStage = [...exhibit.subjects.values()];
  const [since] = periodOf(onStage);
  const arrows = exhibit.finale.flatMap((subject) => {
    const inputs = subject.inputs.filter((input) => onStage.includes(input) && input.badge !== 'before');
    if ([subject, ...inputs].some(({ snapshot }) => snapshot.tensor.size > MOST_GLIDING)) return [];
    return [...cellsOf(subject.snapshot.tensor.shape)].flatMap((cell) => {
      const to = { pictureId: exhibit.idOf(subject) ?? '', cell };
      return hitsIn(inputs, complete(searchSources(subject.snapshot, cell, since)), 'value').flatMap(
        ({ subject: input, cells }) => {
          const drawn = (own: Cell): Cell => (input.stretched ? cell : own);
          return cells.map((own) => ({ from: { pictureId: exhibit.idOf(input) ?? '', cell: drawn(own) }, to }));
        },
      );
    });
  });
  return arrows.length <= 4 * MOST_GLIDING ? arrows : [];
}
