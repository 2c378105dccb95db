// Figures as a standalone SVG. The page has laid them out already, so each part is traced from where it stands.
import font from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?inline';
import { PADDING } from '../pictures/geometry';
import { drawings } from '../pictures/pen';
import { MONOSPACE, type Palette } from '../theme/tokens';
import { type Attributes, define, element, rounded } from './elements';
import { SvgPen } from './svg-pen';

const MARGIN = 14;
/** With more shapes than this, the cells go into the file as one image. */
const MOST_SHAPES = 2500;
const CONTROLS = '.figure-tools, .plot-zoom, .lit-positions';
/** How far below the middle of its line a text's baseline lies, as a share of the font's size. */
const BASELINE = 0.36;
const FONT_FACE = `@font-face{font-family:"JetBrains Mono Variable";font-weight:100 800;src:url(${font})}text{font-variant-ligatures:none;white-space:pre}`;

const boxOf = ({ x, y, width, height }: DOMRect): Attributes => ({ x, y, width, height });
const isTransparent = (colour: string): boolean => colour === 'rgba(0, 0, 0, 0)';

/** The text of each line that a node wraps onto, and where that is. */
function linesOf(node: Text): { text: string; box: DOMRect }[] {
  const range = document.createRange();
  const lines: { text: string; box: DOMRect }[] = [];
  for (const { 0: word, index } of node.data.matchAll(/\s*\S+/g)) {
    const visible = word.trimStart();
    range.setStart(node, index + word.length - visible.length);
    range.setEnd(node, index + word.length);
    const [box, last] = [range.getBoundingClientRect(), lines.at(-1)];
    if (last?.box.y !== box.y) lines.push({ text: visible, box });
    else {
      last.text += visible === word ? word : ` ${visible}`;
      last.box.width = box.right - last.box.x;
    }
  }
  return lines;
}

class Tracing {
  readonly root = element('g');
  private readonly boxes: DOMRect[] = [];

  constructor(private readonly palette: Palette) {}

  /** Of all that was traced, which may reach beyond the figure as a slanted label does. */
  get bounds(): DOMRect {
    const side = (pick: (...values: number[]) => number, name: 'left' | 'top' | 'right' | 'bottom'): number =>
      pick(...this.boxes.map((box) => box[name]));
    const [x, y] = [side(Math.min, 'left') - MARGIN, side(Math.min, 'top') - MARGIN];
    return new DOMRect(
      x,
      y,
      Math.ceil(side(Math.max, 'right') + MARGIN - x),
      Math.ceil(side(Math.max, 'bottom') + MARGIN - y),
    );
  }

  trace(node: Node): void {
    if (node instanceof Element && node.matches(CONTROLS)) return;
    if (node instanceof Text) this.text(node);
    else if (node instanceof HTMLCanvasElement) this.canvas(node);
    else if (node instanceof SVGSVGElement) this.drawing(node);
    else if (node instanceof HTMLInputElement) this.slider(node);
    else if (node instanceof HTMLElement) {
      this.background(node);
      for (const child of node.childNodes) this.trace(child);
    }
  }

  private add(box: DOMRect, ...shapes: SVGElement[]): void {
    this.boxes.push(box);
    this.root.append(...shapes);
  }

  private text(node: Text): void {
    const { color, fontFamily, fontSize, fontWeight } = getComputedStyle(node.parentElement as Element);
    const size = Number.parseFloat(fontSize);
    const style = {
      fill: color,
      'font-family': fontFamily.endsWith('monospace') ? undefined : fontFamily,
      'font-size': size,
      'font-weight': fontWeight === '400' ? undefined : fontWeight,
    };
    for (const { text, box } of linesOf(node)) {
      const place = { x: box.x, y: box.y + box.height / 2 + BASELINE * size, textLength: box.width };
      this.add(box, element('text', { ...place, lengthAdjust: 'spacingAndGlyphs', ...style }, text));
    }
  }

  /** A badge, or a swatch of the legend. */
  private background(node: HTMLElement): void {
    const { backgroundColor, backgroundImage, borderRadius, boxShadow } = getComputedStyle(node);
    const colours = backgroundImage.match(/rgba?\([^)]*\)/g) ?? [];
    const [, stroke, spread] = /^(rgba?\([^)]*\)).* ([\d.]+)px/.exec(boxShadow) ?? [];
    if (isTransparent(backgroundColor) && colours.length === 0 && !stroke) return;
    const isCorner = node.matches('.corner');
    const stops = colours.map((colour, stop) =>
      element('stop', {
        offset: isCorner ? 0.5 : stop / (colours.length - 1),
        'stop-color': isTransparent(colour) ? this.palette.surface : colour,
      }),
    );
    const plain = isTransparent(backgroundColor) ? 'none' : backgroundColor;
    const fill =
      stops.length > 0 ? define(this.root, element('linearGradient', { y2: Number(isCorner) }, ...stops)) : plain;
    const box = node.getBoundingClientRect();
    const rx = Math.min(Number.parseFloat(borderRadius), box.height / 2);
    this.add(box, element('rect', { ...boxOf(box), rx, fill, stroke, 'stroke-width': spread }));
  }

  private slider(input: HTMLInputElement): void {
    const [box, { color }] = [input.getBoundingClientRect(), getComputedStyle(input)];
    const [middle, radius] = [box.y + box.height / 2, 5];
    const cx = box.x + radius + ((box.width - 2 * radius) * input.valueAsNumber) / Math.max(1, Number(input.max));
    const track = element('rect', { ...boxOf(box), y: middle - 1.5, height: 3, rx: 1.5, fill: this.palette.faint });
    this.add(box, track, element('circle', { cx, cy: middle, r: radius, fill: color }));
  }

  /** Axes and arrows are SVG already, and only need their styles written out. */
  private drawing(svg: SVGSVGElement): void {
    const copyOf = (node: Node): Node | string => {
      if (!(node instanceof SVGGraphicsElement)) return node.textContent ?? '';
      const own = Array.from(node.attributes, ({ name, value }) => [name, value]);
      const { fill, stroke, strokeWidth, fontSize, opacity } = getComputedStyle(node);
      const isText = node.localName === 'text';
      if (isText) this.boxes.push(node.getBoundingClientRect());
      const paint = isText ? { fill, 'font-size': fontSize } : { fill, stroke, 'stroke-width': strokeWidth, opacity };
      const attributes = {
        ...Object.fromEntries(own),
        class: undefined,
        color: undefined,
        ...(node.localName !== 'g' && paint),
      };
      return element(node.localName, attributes, ...Array.from(node.childNodes, copyOf));
    };
    const { a: scale, e: x, f: y } = svg.getScreenCTM() as DOMMatrix;
    const transform = `translate(${rounded(x)} ${rounded(y)}) scale(${rounded(scale)})`;
    // The overlay is a point in the corner of the scene, from which its arrows reach out.
    for (const part of svg.matches('.overlay') ? svg.children : [svg]) this.boxes.push(part.getBoundingClientRect());
    this.root.append(element('g', { transform }, ...Array.from(svg.children, copyOf)));
  }

  private canvas(canvas: HTMLCanvasElement): void {
    const [box, draw, pen] = [canvas.getBoundingClientRect(), drawings.get(canvas), new SvgPen()];
    if (!draw || canvas.hidden) return;
    if (draw !== 'image') draw(pen);
    pen.root.setAttribute('transform', `translate(${box.x + PADDING} ${box.y + PADDING})`);
    if (draw !== 'image' && pen.root.querySelectorAll(':not(text)').length <= MOST_SHAPES) this.add(box, pen.root);
    else this.add(box, element('image', { ...boxOf(box), href: canvas.toDataURL(), 'image-rendering': 'pixelated' }));
  }
}

export interface Traced {
  readonly svg: string;
  readonly width: number;
  readonly height: number;
}

export function traceParts(parts: Iterable<Node>, title: string, palette: Palette): Traced {
  const tracing = new Tracing(palette);
  for (const part of parts) tracing.trace(part);
  const { x, y, width, height } = tracing.bounds;
  tracing.root.setAttribute('transform', `translate(${-Math.round(x)} ${-Math.round(y)})`);
  const svg = element(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}`, role: 'img', 'font-family': MONOSPACE },
    element('title', {}, title),
    element('rect', { width, height, fill: palette.surface }),
    tracing.root,
    element('style', {}, FONT_FACE),
  );
  return { svg: new XMLSerializer().serializeToString(svg), width, height };
}
