// The tensors that a name might stand for, the likeliest first.
import type { Draft } from './draft';
import { mentions, type Role, roleOf, size } from './sizes';
import type { Usage } from './usage';

type Shape = readonly string[];

const LAYOUTS: Readonly<Record<string, readonly Role[]>> = {
  tokens: ['batch', 'sequence', 'channels'],
  matrix: ['sequence', 'channels'],
  heads: ['batch', 'heads', 'sequence', 'headWidth'],
  image: ['batch', 'channels', 'height', 'width'],
  vector: ['channels'],
  perHead: ['batch', 'sequence', 'heads', 'headWidth'],
  square: ['batch', 'sequence', 'sequence'],
};
const USUAL_LAYOUTS = [[], LAYOUTS.vector, LAYOUTS.matrix, LAYOUTS.tokens, LAYOUTS.heads];

const QUERY = /^x?(q|k|v|quer(y|ies)|keys?|values?)(_states|_layer)?$/;
const ON_KEY_SIDE = /^x?(k|v|keys?|values?)(_states|_layer)?$|^(memory|context|enc\w*)$/;
const SCORES = /^(att|attn|wei|energy|sim|dots)$|scores?$|^att\w*_(weights|logits|probs)$/;
const TOKENS =
  /^(idx|ids|tokens?|targets?|labels?|seq(_[qk])?|indices|inds|index|positions?|pos)$|_(ids?|idx|tokens|indices)$/;
export const BIASES = /^(b\d?|g|bias|gamma|beta)$/;
export const WEIGHTS = /^w(_?[a-z]|\d|_\w+)?$|^weights?$|_weight$/;

/** A layer that was told the size of its image or window takes a sequence of just that many positions. */
function sequenceLength(draft: Draft, name?: string): string {
  const grid = draft.has('height') ? [`${size('height')} * ${size(draft.has('width') ? 'width' : 'height')}`] : [];
  const window = draft.has('window') ? [`${size('window')} * ${size('window')}`] : [];
  const longest = draft.has('longest') ? [size('longest')] : [];
  const plain = size('sequence');
  const chosen = draft.choose('sequence', [...(draft.isForLayer ? grid : []), plain, ...window, ...longest]);
  return chosen === plain ? size('sequence', name) : chosen;
}

function keyLength(draft: Draft): string {
  return draft.choose('keys', [size('keys'), sequenceLength(draft)]);
}

function axisFor(draft: Draft, role: Role, name?: string): string {
  if (role === 'sequence') return sequenceLength(draft, name);
  if (role === 'channels' && draft.has('inputs')) return size('inputs', name);
  // A constructor that took one number for the side of its image expects a square.
  if (role === 'width' && draft.isForLayer && draft.has('height') && !draft.has('width')) return size('height');
  return size(role, name);
}

/** An axis whose name says nothing gets the role that is usual at its place. */
function namedShape(draft: Draft, axes: readonly string[], isTokens: boolean): Shape {
  const words = axes.flatMap((axis) => axis.split(/ ?\* ?/));
  const roles = words.map((word) => roleOf(word, words));
  const usual = isTokens ? LAYOUTS.tokens : (USUAL_LAYOUTS[axes.length] ?? []);
  const sizeFor = (word: string, position: number): string => {
    const name = /^[a-z]/i.test(word) ? word : undefined;
    if (/^(num_windows|nW)$/.test(word) && draft.has('window') && draft.has('height'))
      return `(${size('height')} // ${size('window')}) * (${size('width')} // ${size('window')})`;
    // `S` is the length of the keys only beside another length.
    const role = /^s$/i.test(word) && !roles.includes('sequence') ? 'sequence' : roleOf(word, words);
    if (role) return axisFor(draft, role, /^(heads|head_dim)$/.test(word) ? undefined : name);
    const free = [usual[position], ...usual.slice(1)].find((each) => each && !roles.includes(each));
    const isNamedAlready = free && name && mentions([...draft.axes.values()].join(), free);
    if (!free || isNamedAlready || word !== axes[position]) return size(`other ${name ?? `n${position}`}`);
    roles.push(free);
    return axisFor(draft, free, name);
  };
  return axes.map((axis, position) =>
    axis
      .split(/ ?\* ?/)
      .map((word) => {
        const text = /^\d+$/.test(word) ? word : (draft.axes.get(word) ?? sizeFor(word, position));
        if (/^[a-z]/i.test(word)) draft.axes.set(word, text);
        return text;
      })
      .join(' * '),
  );
}

/** Tensors that the code says nothing about change layout together, since they usually have to agree. */
function layoutsFor(draft: Draft, word: string, usage: Usage): (readonly Role[])[] {
  const { tokens, matrix, heads, image } = LAYOUTS;
  const isImage = /^(img|image|pixel)/.test(word) || draft.has('patch');
  const isBatched = draft.isForLayer || draft.dialect.name !== 'np' || draft.has('batch');
  const hasHeads = draft.has('heads') || word.endsWith('_states');
  const first = QUERY.test(word) && !draft.isForLayer && hasHeads ? heads : isBatched ? tokens : matrix;
  const all = Object.values(LAYOUTS);
  const shared = draft.choose('layout', [isImage ? image : first, ...all]);
  return [shared, ...all].filter(({ length }) => length >= usage.leastRank);
}

function shapesFor(draft: Draft, word: string, usage: Usage): Shape[] {
  const spell = (layout: readonly Role[]): Shape =>
    layout.map((role) => {
      if (role === 'sequence' && ON_KEY_SIDE.test(word)) return keyLength(draft);
      const isPerHead = role === 'channels' && QUERY.test(word) && !draft.isForLayer && draft.has('headWidth');
      return axisFor(draft, isPerHead ? 'headWidth' : role);
    });
  const shapes = layoutsFor(draft, word, usage).map(spell);
  const channels = axisFor(draft, 'channels');
  const [length, keys] = [sequenceLength(draft), draft.has('keys') ? size('keys') : sequenceLength(draft)];
  const matrices = [
    [channels, size('hidden')],
    [channels, channels],
    [size('hidden'), channels],
  ];
  const vectors = [...(draft.has('hidden') ? [[size('hidden')]] : []), [channels], [length]];
  const scores = [[size('batch'), size('heads')], [size('batch')], []].map((outer) => [...outer, length, keys]);
  const likeliest = [
    usage.axes ? [namedShape(draft, usage.axes, false)] : [],
    SCORES.test(word) ? scores : [],
    word === 'logits' ? [[size('batch'), length, size('vocabulary')]] : [],
    WEIGHTS.test(word) || (usage.traits.has('rightFactor') && !QUERY.test(word)) ? matrices : [],
    BIASES.test(word) && usage.leastRank < 2 && draft.has('channels') ? vectors : [],
  ];
  const angles = [
    [length, size('headWidth')],
    [size('batch'), length, size('headWidth')],
  ];
  return [...likeliest.flat(), ...shapes, ...angles, ...matrices, ...vectors];
}

function integerGuesses(draft: Draft, word: string, usage: Usage): string[] {
  const { dialect } = draft;
  const [batch, length] = [size('batch'), sequenceLength(draft)];
  if (/offsets$|^cu_seq/.test(word)) return [dialect.literal(`[0, 3, 7, ${size('keys')}]`)];
  if (/(^|_)(lengths?|lens|seqlens)$/.test(word))
    return [`${length} - ${dialect.range(batch)}`, '[3, 5, 4]', dialect.literal('[3, 5, 4]')];
  if (/^(intervals|spans|ranges)$/.test(word)) return [dialect.literal('[[0, 4], [2, 7], [7, 10]]')];
  if (/(doc|document|segment)s?(_ids?)?$/.test(word))
    return [`${dialect.range(size(draft.isForModifier ? 'keys' : 'sequence'))} // 4`, dialect.literal('[0, 0, 2]')];
  if (/^(pos|positions?|position_ids|input_pos|cache_position)$/.test(word))
    return [dialect.range(length), `${dialect.range(length)}[None]`];
  const named = usage.axes ? [namedShape(draft, usage.axes, true)] : [];
  const bound = (['vocabulary', 'classes', 'experts'] as const).find((role) => draft.has(role));
  const bounds = [bound ? size(bound) : length, batch];
  const shapes = [...named, [batch, length], [length], [batch], [batch, length, '1']];
  return bounds.flatMap((each) => shapes.map((shape) => dialect.integers(each, shape)));
}

export function isIntegerTensor(word: string, usage: Usage): boolean {
  const byName = /offsets$|^cu_seq|(^|_)(lengths|lens|seqlens|intervals|spans|ranges|cache_position|input_pos)$/;
  return (
    TOKENS.test(word) || byName.test(word) || usage.traits.has('index') || /LongTensor|Int\[/.test(usage.description)
  );
}

export function tensorGuesses(draft: Draft, word: string, usage: Usage): string[] {
  const floats = shapesFor(draft, word, usage).map((shape) => draft.dialect.normal(shape));
  const integers = integerGuesses(draft, word, usage);
  return isIntegerTensor(word, usage) || word.endsWith('length')
    ? [...integers, ...floats]
    : [...floats, ...integers.slice(0, 2)];
}

/** Counting numbers, which show where each went. They suit a line that only picks or moves cells. */
export function countingGuesses({ dialect }: Draft, { leastRank }: Usage): string[] {
  const shapes = [
    [3, 4],
    [2, 3, 4],
    [2, 3, 4, 5],
  ];
  return shapes.filter(({ length }) => length >= leastRank).map((shape) => dialect.counting(shape));
}

/** Causal and padding masks, in which True means what the code takes it to mean. */
export function maskGuesses(draft: Draft, word: string, { traits, axes, leastRank }: Usage): string[] {
  const { dialect } = draft;
  const [batch, length] = [size('batch'), sequenceLength(draft)];
  const keys = draft.has('keys') ? size('keys') : length;
  const isAdded = traits.has('added') && !traits.has('hides') && !traits.has('keeps');
  const hides = isAdded || traits.has('hides') || (!traits.has('keeps') && /key_padding/.test(word));
  const typed = (mask: string): string => {
    if (isAdded) return `${dialect.floats(mask)} * -1e9`;
    return traits.has('numeric') ? dialect.floats(mask) : mask;
  };
  // With more keys than queries, the queries are the newest positions, as they are beside a cache.
  const queries = dialect.range(keys === length ? length : `${keys} - ${length}, ${keys}`);
  const causal = `${queries}[:, None] ${hides ? '<' : '>='} ${dialect.range(keys)}`;
  const padding = draft.isPaddedLeft
    ? `${dialect.range(keys)} ${hides ? '<' : '>='} ${dialect.range(batch)}[:, None]`
    : `${dialect.range(keys)} ${hides ? '>=' : '<'} ${keys} - ${dialect.range(batch)}[:, None]`;
  const shaped = [
    { isPadding: false, rank: 2, mask: causal },
    { isPadding: true, rank: 2, mask: padding },
    { isPadding: false, rank: 3, mask: dialect.broadcast(causal, [batch, length, keys]) },
    { isPadding: false, rank: 4, mask: `(${causal})[None, None]` },
    { isPadding: true, rank: 4, mask: `(${padding})[:, None, None]` },
    { isPadding: true, rank: 3, mask: `(${padding})[:, None]` },
    { isPadding: false, rank: 4, mask: dialect.broadcast(causal, [batch, '1', length, keys]) },
  ];
  const isPadding =
    /pad|valid/.test(word) ||
    (traits.has('spread') && leastRank < 3) ||
    (/^(attention|src|key)_mask$/.test(word) && !isAdded) ||
    (axes?.length === 2 && roleOf(axes[0]) === 'batch');
  const fit = (each: (typeof shaped)[number]): number =>
    2 * Number(each.rank === (axes?.length ?? (leastRank > 2 ? leastRank : 0))) + Number(each.isPadding === isPadding);
  const masks = shaped.sort((one, other) => fit(other) - fit(one)).map(({ mask }) => typed(mask));
  const flags = `${dialect.range(draft.isForModifier ? size('keys') : length)} % 4 == 0`;
  return draft.isForModifier ? [flags, ...masks] : [...masks, flags];
}
