// Finds the operations at which a NaN first appears in a backward pass.
import { type Gradients, readAll, sameShape, type Tensor, unravel } from '../../engine';
import type { Derivation } from '../../engine/gradients/graph';
import { code, type Phrase, phrase } from '../../pictures/phrase';
import { type Span, textOf } from '../../python/syntax/source';
import { shorten } from '../../python/syntax/spelling';

const MOST_ORIGINS = 2;

function firstNaN(tensor: Tensor | undefined): number {
  return tensor ? Array.prototype.findIndex.call(readAll(tensor), Number.isNaN) : -1;
}

export class NaNWatch {
  private readonly origins = new Map<Span, Phrase>();

  hear({ stamp }: Derivation, [upstream, ...others]: Gradients, passedOn: Gradients): void {
    const site = stamp as Span | undefined;
    const spoiled = passedOn.find((gradient) => firstNaN(gradient) >= 0);
    if (!site || !spoiled || this.origins.size >= MOST_ORIGINS || this.origins.has(site)) return;
    const place = phrase`${code(shorten(textOf(site)))} on line ${site.line}`;
    if ([upstream, ...others].some((gradient) => firstNaN(gradient) >= 0)) {
      // No operation made it, so it came of adding up.
      if (this.origins.size === 0)
        this.origins.set(site, phrase`The NaN starts where ∞ and -∞ meet in the gradient of ${place}.`);
      return;
    }
    const position = firstNaN(spoiled);
    const cell =
      spoiled.rank > 0
        ? phrase`, in cell ${code(`[${unravel(position, spoiled.shape).join(', ')}]`)} of its input`
        : [];
    const isMaskedOut = upstream && sameShape(upstream.shape, spoiled.shape) && readAll(upstream)[position] === 0;
    const cause = isMaskedOut
      ? ' The gradient that arrives there is 0, but the slope is not finite, and their product is NaN. Masking the result comes too late: make the input safe.'
      : '';
    this.origins.set(site, phrase`The NaN starts at ${place}${cell}.${cause}`);
  }

  sentences(): Phrase[] {
    return [...this.origins.values()];
  }
}
