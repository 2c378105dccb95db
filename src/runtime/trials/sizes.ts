// The sizes in a written call. A guess names each by its role, as `«batch»`, or as `«batch:bsz»` to suggest a spelling,
// and they get their names and values only when the whole call is known.

interface RoleRule {
  readonly name: string;
  /** Matches a name in snake case. */
  readonly pattern: RegExp;
  readonly least: number;
  /** It is a multiple of the product of those of these that the call has. */
  readonly factors?: readonly string[];
  readonly isEven?: boolean;
}

const COUNT = '(n|num|number)_?';
const WIDTH = '_?(size|dims?|features|channels?|chans|width)';
const role = (name: string, least: number, pattern: string, more?: Partial<RoleRule>): RoleRule => ({
  name,
  least,
  pattern: new RegExp(`^(${pattern})$`),
  ...more,
});

/** In the order that they get their values, so each comes after its factors. */
const ROLES = {
  batch: role('B', 2, `b_?|bs|bsz|(max_)?batch(_size)?|${COUNT}batch`),
  keyHeads: role('G', 3, `(${COUNT})?(kv|key_value|query)_(heads?|groups)|${COUNT}local_heads`),
  heads: role('H', 3, `h|nh|n_h|(${COUNT})?(attention_|attn_|q_)?heads?`, { factors: ['keyHeads'] }),
  patch: role('P', 2, 'p|p[12hw]|patch(_size|_height|_width)?'),
  tile: role('tile', 2, 'tile(_[a-z]+)?'),
  window: role('window', 3, 'ws|[kw][hw]|(sliding_|local_|attention_)?(win|window|kernel)(_[a-z]+)?', {
    factors: ['tile'],
  }),
  headWidth: role('D', 4, `hs|hd|dh|d_?[kvq]|d_(kv|head)|dim_head|(head|key|value|qk|v)${WIDTH}`, { isEven: true }),
  sequence: role(
    'T',
    5,
    `[tli]|sz|size|slen|(t|l|len)_?q|(seq|sequence|q|query|tgt|target)_?(len|length)?|length|time|steps|tokens|${COUNT}(tokens|patches|steps)`,
  ),
  keys: role('S', 7, '[sj]|(t|l|len)_?k|(k|kv|key|src|source|mem|memory)_?(seq_)?(len|length)'),
  channels: role(
    'C',
    8,
    `[cde]|dim|d_?(model|embed)|n_?(embd?|embed|state)|channels|features|(emb|embed|embedding|model|query)${WIDTH}|hidden_size|ndim|${COUNT}(features|channels|hiddens)|normalized_shape`,
    { factors: ['heads', 'headWidth'] },
  ),
  frames: role('frames', 3, `(${COUNT})?frames`, { factors: ['tile'] }),
  height: role('H', 4, 'height|rows|(canvas|img|image|grid)_(h|height)', {
    factors: ['window', 'patch'],
    isEven: true,
  }),
  width: role('W', 6, 'w|width|cols|(canvas|img|image|grid)_(w|width)', { factors: ['window', 'patch'], isEven: true }),
  inputs: role('C_in', 3, `d_in|c_in|n_?in|in_ch|(in|input)${WIDTH}`),
  outputs: role('C_out', 6, `d_out|c_out|n_?out|out_ch|(out|output)${WIDTH}`, { factors: ['heads'] }),
  experts: role('E', 4, `(${COUNT})?(local_|routed_)?experts?`),
  longest: role(
    'T_max',
    9,
    'block_size|n_(ctx|positions)|(context|ctx)_(len|length|size)|max_?(seq_?|sequence_)?(len|length)|max_pos\\w*',
  ),
  classes: role('classes', 10, `(${COUNT})?(classes|labels)`),
  vocabulary: role('V', 11, `v|(\\w+_)?vocab(_size)?|${COUNT}(vocab|embeddings)|ntokens?`),
  hidden: role(
    'hidden',
    16,
    `d_(ff|hid|hidden|inner)|dff|n_inner|dim_feedforward|(hidden|ffn?|mlp|inner|intermediate)(${WIDTH})?`,
  ),
} satisfies Record<string, RoleRule>;

export type Role = keyof typeof ROLES;

const RULES: ReadonlyMap<string, RoleRule> = new Map(Object.entries(ROLES));
const MENTION = /«([^:»]+)(?::([^»]+))?»/g;

export const snakeCase = (name: string): string => name.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase();

/** Stands for a size in the text of a guess. One whose role is not in the table just gets a value of its own. */
export const size = (kind: Role | `other ${string}`, name?: string): string => `«${kind}${name ? `:${name}` : ''}»`;

export const mentions = (text: string, kind: Role): boolean => new RegExp(`«${kind}[:»]`).test(text);

/** `siblings` are the names beside it, which settle whether `H` is heads or height. */
export function roleOf(name: string, siblings: readonly string[] = []): Role | undefined {
  const word = snakeCase(name);
  const others = siblings.filter((other) => other !== name).map((other) => roleOf(other));
  if (word === 'h' && others.includes('width')) return 'height';
  const hasHeight = others.includes('height') || siblings.some((other) => /^h$/i.test(other));
  if (word === 'width' && siblings.length > 0 && !hasHeight) return 'channels';
  if (word === 'd' && (others.includes('channels') || (others.includes('heads') && !others.includes('width'))))
    return 'headWidth';
  if (/^hidden_(dim|features)$/.test(word) && !others.includes('channels') && !others.includes('inputs'))
    return 'channels';
  return (Object.keys(ROLES) as Role[]).find((kind) => ROLES[kind].pattern.test(word));
}

/** A size that the notebook already has a name for. Without a value, the call has to give it one. */
export interface Given {
  readonly name: string;
  readonly value?: number;
}

function valuesFor(
  kinds: ReadonlySet<string>,
  given: ReadonlyMap<string, Given>,
  least: Readonly<Record<string, number>>,
): Map<string, number> {
  const values = new Map([...given].flatMap(([kind, { value }]) => (value ? [[kind, value] as const] : [])));
  // Splitting the channels among the heads makes an axis, whether or not the call names it.
  const wanted = new Set([...kinds, ...(kinds.has('heads') && kinds.has('channels') ? ['headWidth'] : [])]);
  for (const kind of new Set([...RULES.keys(), ...wanted])) {
    if (!wanted.has(kind) || values.has(kind)) continue;
    const rule = RULES.get(kind);
    const product = (rule?.factors ?? []).reduce((total, factor) => total * (values.get(factor) ?? 1), 1);
    const step = product === 1 && rule?.isEven ? 2 : product;
    const isExact = kind === 'channels' && values.has('heads');
    let value = Math.ceil((least[kind] ?? rule?.least ?? 3) / step) * step;
    // An image of one window has nothing to mask.
    if (rule?.isEven && value === product) value += step;
    while (!isExact && [...values.values()].includes(value)) value += step;
    values.set(kind, isExact ? product : value);
  }
  return values;
}

/** The text with names for its sizes, under a line that gives each a different, tiny value. */
export function declareSizes(
  text: string,
  given: ReadonlyMap<string, Given>,
  claim: (...names: string[]) => string,
  least: Readonly<Record<string, number>> = {},
): string {
  const found = [...text.matchAll(MENTION)];
  const kinds = new Set([...found.map(([, kind]) => kind), ...given.keys()]);
  const names = new Map<string, string>();
  for (const kind of kinds) {
    const suggested = found.flatMap(([, each, name]) => (each === kind && name ? [name] : []));
    const plain = kind.replace('other ', '');
    names.set(kind, given.get(kind)?.name ?? claim(...suggested, RULES.get(kind)?.name ?? plain, snakeCase(plain)));
  }
  const values = valuesFor(kinds, given, least);
  const order = [...RULES.keys(), ...kinds];
  const declared = [...kinds]
    .filter((kind) => given.get(kind)?.value === undefined)
    .sort((one, other) => order.indexOf(one) - order.indexOf(other));
  const body = text.replace(MENTION, (_, kind: string) => names.get(kind) ?? kind);
  if (declared.length === 0) return body;
  const list = (table: ReadonlyMap<string, unknown>): string => declared.map((kind) => table.get(kind)).join(', ');
  return `${list(names)} = ${list(values)}\n${body}`;
}
