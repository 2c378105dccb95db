// Each library is its own chunk. A run cannot await, so the text is scanned first for the ones that it may need.
import type { Library } from '../libraries/library';
import type { Value } from '../python/core/value';

interface Chunk {
  readonly mention: RegExp;
  load(): Promise<{ library: Library }>;
}

const NUMPY: Chunk = { mention: /\b(numpy|asnumpy|np)\b/, load: () => import('../libraries/numpy') };

const CHUNKS: readonly Chunk[] = [
  NUMPY,
  // A puzzle draws its inputs with NumPy's generator, whichever library it is about.
  { mention: /^(?=.*\bstridescope\b).*\bpuzzle\b/s, load: NUMPY.load },
  // It comes after NumPy, whose top module it replaces with one that has `ma`.
  { mention: /^(?=.*\b(numpy|np)\b).*\bma\b/s, load: () => import('../libraries/numpy/masked') },
  { mention: /\b(tensorflow|tf)\b/, load: () => import('../libraries/tensorflow') },
  { mention: /\bnd4j\b/i, load: () => import('../libraries/nd4j') },
  { mention: /\b(torch|timm|nn\.|F\.)/, load: () => import('../libraries/torch') },
  { mention: /\beinops\b/, load: () => import('../libraries/einops') },
  { mention: /\beinops\.layers\b/, load: () => import('../libraries/einops/layers') },
  { mention: /\b(matplotlib|plt)\b/, load: () => import('../libraries/matplotlib') },
  { mention: /\bstridescope\b/, load: () => import('../libraries/stridescope') },
  // It replaces that module with one that has `load`. The editor asks with a dot, to list every name.
  { mention: /^(?=.*\bstridescope\b).*(\bload\b|\.$)/s, load: () => import('../libraries/stridescope/load') },
  { mention: /\bpickle\b/, load: () => import('../libraries/files') },
  { mention: /\bsafetensors\b/, load: () => import('../libraries/safetensors') },
  { mention: /^(?=.*\bsafetensors\b).*\b(pt|(py)?torch)\b/s, load: () => import('../libraries/safetensors/torch') },
  {
    mention: /^(?=.*\bsafetensors\b).*\b(tf|tensorflow)\b/s,
    load: () => import('../libraries/safetensors/tensorflow'),
  },
];

/** Another import than `import numpy`, or a way to reach a name that the text does not spell out. */
const BEYOND_NUMPY = /\bimport\b(?! numpy( as \w+)? *(#|$))|\b(getattr|hasattr|dir|vars)\b|__/m;

const chunksFor = (text: string): Chunk[] => CHUNKS.filter(({ mention }) => mention.test(text));

export async function loadModules(text: string): Promise<Library> {
  const [{ standardModules }, ...chunks] = await Promise.all([
    import('../python/modules'),
    ...chunksFor(text).map(({ load }) => load()),
  ]);
  return new Map<string, Value>([...standardModules, ...chunks.flatMap(({ library }) => [...library])]);
}

/**
 * For the run that a first picture waits for. Plain NumPy code does without the standard modules and the specialised
 * functions, so these modules serve this very text, and no change to it.
 */
export async function loadFewestModules(text: string): Promise<Library> {
  const isPlain = !BEYOND_NUMPY.test(text) && chunksFor(text).every((chunk) => chunk === NUMPY);
  if (!isPlain || !NUMPY.mention.test(text)) return loadModules(text);
  const { libraryFor } = await import('../libraries/numpy/common');
  return libraryFor(text) ?? loadModules(text);
}
