// What the menu of a figure saves and copies.
import type { Picture } from '../../pictures/picture';
import { copy } from '../chrome/copy';
import { download } from '../chrome/download';
import { notify } from '../state/store';
import { worker } from '../state/worker';
import { useTheme } from '../theme/theme';
import { PALETTES, type Palette } from '../theme/tokens';
import { type Traced, traceParts } from './trace-figure';

const PIXEL_RATIO = 2;
const LONGEST_NAME = 60;

export interface Exportable {
  /** A cell of the run that made the picture. */
  readonly cellId: string;
  readonly picture: Picture;
  readonly figure: HTMLElement;
}

function fileName({ label }: Picture, extension: string): string {
  const words = label.match(/[\p{L}\p{N}_]+/gu) ?? ['tensor'];
  return `${words.join('-').slice(0, LONGEST_NAME)}.${extension}`;
}

const palette = (): Palette => PALETTES[useTheme.getState().name];

const traceFigure = (figure: HTMLElement): Traced => traceParts(figure.childNodes, figure.ariaLabel ?? '', palette());

/** The figure with the others of its step, and the arrows of a pinned cell. */
function traceStep(figure: HTMLElement): Traced {
  const scene = figure.closest('.scene') as HTMLElement;
  const title = Array.from(scene.querySelectorAll('.picture > figure'), ({ ariaLabel }) => ariaLabel).join('; ');
  return traceParts(scene.querySelectorAll('.picture > :is(figure, .joint), :scope > .overlay'), title, palette());
}

const svgFile = ({ svg }: Traced): Blob => new Blob([svg], { type: 'image/svg+xml' });

async function rasterize({ svg, width, height }: Traced): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(width * PIXEL_RATIO, height * PIXEL_RATIO);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/png' });
}

async function valuesAs(
  format: 'npy' | 'code',
  { cellId, picture }: Exportable,
): Promise<{ content: Blob; remark?: string }> {
  const answer = await worker().inspect('export', cellId, { pictureId: picture.id, format });
  if (!answer) throw new Error(`The values of ${picture.label} belong to a run that is gone. Run the notebook again.`);
  if ('refusal' in answer) throw new Error(answer.refusal);
  return answer;
}

export const EXPORTS = {
  async svg({ picture, figure }: Exportable): Promise<void> {
    download(fileName(picture, 'svg'), svgFile(traceFigure(figure)));
  },
  async png({ picture, figure }: Exportable): Promise<void> {
    download(fileName(picture, 'png'), await rasterize(traceFigure(figure)));
  },
  async stepSvg({ picture, figure }: Exportable): Promise<void> {
    download(`step-${fileName(picture, 'svg')}`, svgFile(traceStep(figure)));
  },
  async stepPng({ picture, figure }: Exportable): Promise<void> {
    download(`step-${fileName(picture, 'png')}`, await rasterize(traceStep(figure)));
  },
  async npy(target: Exportable): Promise<void> {
    const { content, remark } = await valuesAs('npy', target);
    download(fileName(target.picture, 'npy'), content);
    if (remark) notify({ topic: 'export', text: remark });
  },
  async code(target: Exportable): Promise<void> {
    const answer = valuesAs('code', target);
    const isCopied = await copy(answer.then(({ content }) => content.text()));
    const { content } = await answer;
    const action = { label: 'Download it', run: () => download(fileName(target.picture, 'py'), content) };
    if (isCopied) notify({ topic: 'export', text: `Copied the code that makes ${target.picture.label}.` });
    else notify({ topic: 'export', text: 'The browser did not let the code be copied.', action });
  },
};
