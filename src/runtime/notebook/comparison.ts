// "Check against CPU": what differed in a run, by the place in the code, and its pictures.
import type { Difference } from '../../backends/webgpu/comparison';
import { readElement } from '../../engine/read';
import { snapshot } from '../../engine/tensor';
import { code, type Phrase, phrase } from '../../pictures/phrase';
import type { ComparisonView } from '../../pictures/scene';
import { exactText } from '../../pictures/text';
import { type Span, textOf } from '../../python/syntax/source';
import { shorten } from '../../python/syntax/spelling';
import { identifyAxes } from '../scenes/axes';
import type { Exhibit } from '../scenes/exhibit';
import { newSubject } from '../scenes/subject';

const MOST_PLACES = 20;

/** The pictures round their numbers, so a last digit shows only here. */
function worstCellOf({ onGpu, onCpu, worst }: Difference): Phrase {
  const [found, expected] = [onGpu, onCpu].map((tensor) => code(exactText(readElement(tensor, worst), tensor.dtype)));
  return phrase`They differ most at ${code(`[${worst.join(', ')}]`)}, where WebGPU gives ${found} and the CPU ${expected}.`;
}

export class Comparison {
  private compared = 0;
  private differing = 0;
  /** One for each place: the first, unless a later one is more than rounding. */
  private readonly places = new Map<Span, Difference>();

  add(difference: Difference | undefined, site: Span | undefined): void {
    this.compared++;
    if (!difference) return;
    this.differing++;
    const known = site && this.places.get(site);
    const hasRoom = this.places.size < (difference.isRounding ? 1 : 2) * MOST_PLACES;
    if (site && (known ? known.isRounding && !difference.isRounding : hasRoom)) this.places.set(site, difference);
  }

  view(chosen: number, cellNumberOf: (site: Span) => number, exhibit: Exhibit): Omit<ComparisonView, 'isPartial'> {
    const places = [...this.places].sort(([, one], [, other]) => Number(one.isRounding) - Number(other.isRounding));
    const shown = places[chosen]?.[1];
    const tensors = shown ? Object.entries({ WebGPU: shown.onGpu, CPU: shown.onCpu, differs: shown.cells }) : [];
    const subjects = tensors.map(([label, tensor]) => newSubject(label, snapshot(tensor)));
    identifyAxes(subjects);
    exhibit.shareColours(subjects);
    return {
      compared: this.compared,
      differing: this.differing,
      places: places.map(([site, { count, largest, isRounding, cells }]) => ({
        ...{ cellNumber: cellNumberOf(site), line: site.line, text: shorten(textOf(site)) },
        ...{ count, size: cells.size, largest, isRounding },
      })),
      pictures: subjects.map((subject) => exhibit.add(subject)),
      sentences: shown ? [worstCellOf(shown)] : [],
    };
  }
}
