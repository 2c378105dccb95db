// What to write for a parameter or an undefined name, from what it is called and what is done with it.

import { tupleText } from '../../pictures/text';
import { textOf } from '../../python/syntax/source';
import type { ClassDefinition, Expression, FunctionDefinition } from '../../python/syntax/tree';
import { annotationOf } from './descriptions';
import { callText, type Draft } from './draft';
import { integerOf, type Outline } from './outline';
import { type Role, roleOf, size, snakeCase } from './sizes';
import { BIASES, isIntegerTensor, maskGuesses, tensorGuesses, WEIGHTS } from './tensor-guesses';
import { Observer, Usage } from './usage';

export interface Unknown {
  readonly name: string;
  readonly usage: Usage;
  /** The names that are being guessed beside it. */
  readonly siblings: readonly string[];
  readonly annotation?: string;
  readonly default?: Expression;
  /** For an argument of a constructor or a factory, or a field of a configuration, which is seldom a tensor. */
  readonly isSetting?: boolean;
}

export const CAUSAL_MASK_MOD = 'lambda b, h, q_idx, kv_idx: q_idx >= kv_idx';
const LARGEST_TINY = 32;
const CONFIGURATION = /^(self|(\w+_)?(config|cfg|conf|args|hparams|opts?|options))$/;
const TENSOR_PROPERTY = /^(shape|T|mT|ndim|dtype|device|size|data|grad|requires_grad|is_cuda|strides|real)$/;
const TENSOR_NAME =
  /^[a-hqkt-z]\d?$|^[AQKVXYZ]$|^(inputs?|hidden|hidden_states|query|keys?|img|images?|tensor|arr|array|data|logits|scores|src|tgt|values?|cos|sin)$/;

const BY_NAME: readonly (readonly [RegExp, ...string[]])[] = [
  [/drop(out)?(_?(p|prob|rate|path))?$|pdrop$|^p$/, '0.0'],
  [/eps(ilon)?$/, '1e-5'],
  [/^device$/, '"cpu"'],
  [/theta$|^base$/, '10000.0'],
  [/^(temp(erature)?|scale|scaling|alpha|tau|\w+_(ratio|factor|scale))$/, '1.0', 'None'],
  [/(std|range|^lr|_rate)$/, '0.02'],
  [/cap(ping)?$/, '2.0'],
  [/^(hidden_act|activation(_function)?)$/, '"gelu"', '"relu"'],
  [/^(pad|padding|bos|eos)\w*_(id|idx|index)$|token_id$|^(start_pos|layer_(idx|id)|offset|seed|past\w*_length)$/, '0'],
  [/^(axis)$/, '-1', '0'],
  [/^shift(_size)?$/, '1'],
  [/^(n|num)_?(\w+_)?(layers?|blocks)$|^(depths?|layers|dilation|stride|top_?k|n_rep)$|_per_tok$/, '2'],
  [/(prefix|prompt|chunk|block|sink|token)\w*_(len|length|size)$/, '4'],
  [/causal$/, 'True'],
  [/^(is|use|has|add|return|output|with|do)_|bias$|^(training|flash)$/, 'False', 'True', 'None'],
  [/^(past|cache|kv_cache|rope_scaling)/, 'None'],
];

function listLength({ usage, annotation = '', default: preset }: Unknown): number {
  const annotated = /^tuple\[(int(?:, *int)+)\]/i.exec(annotation)?.[1].split(',').length;
  return annotated ?? (usage.length || (preset?.kind === 'tuple' ? preset.items.length : 0));
}

/** A name such as `K_W` says nothing, but its line of the docstring may. */
function roleFor({ name, siblings, usage }: Unknown, draft: Draft): Role | undefined {
  const role = roleOf(name, siblings);
  if (role === 'longest' && draft.isForModifier) return /block/i.test(name) ? undefined : 'keys';
  if (role === 'sequence' && draft.isForModifier) return 'keys';
  const described = name.length <= 3 ? /\b(kernel|window|tile|patch)\b/.exec(usage.description)?.[1] : undefined;
  return role ?? (described ? roleOf(described) : undefined);
}

function sizeGuesses(draft: Draft, unknown: Unknown): string[] {
  const { name, default: preset } = unknown;
  const length = listLength(unknown);
  if (/resolution$|^(img|image|input|grid|canvas)_(size|shape|[thw]{2,3})$/.test(snakeCase(name))) {
    const grid = [size('frames'), size('height'), size('width')].slice(length === 3 ? 0 : 1);
    const isPair = length > 0 || (!preset && !name.endsWith('size'));
    const forms = isPair ? [tupleText(grid), size('height')] : [size('height'), tupleText(grid)];
    return name === 'input_size' && !isPair ? [size('inputs'), ...forms] : forms;
  }
  const role = roleFor(unknown, draft);
  if (!role) return [];
  const one = size(role, role === 'sequence' || role === 'keys' ? undefined : nameForSize(name));
  if (preset?.kind === 'list') return [`[${one}]`];
  const several = tupleText(new Array(Math.max(length, 2)).fill(one));
  return length > 1 ? [several, one] : [one, several];
}

const nameForSize = (name: string): string | undefined => (/^[A-Z]$/.test(name) ? name : undefined);

function callableGuesses(draft: Draft, word: string): string[] {
  if (/mask_mod|mask_fn/.test(word) || (draft.isForModifier && word.includes('mask'))) return [CAUSAL_MASK_MOD];
  if (draft.dialect.name !== 'torch') return ['lambda x, *args, **kwargs: x'];
  const channels = size('channels');
  const linear = (times: string): string => `nn.Linear(${channels}, ${times}${channels})`;
  const likeliest: readonly (readonly [RegExp, string])[] = [
    [/^(norm|act)_layer$/, word.startsWith('norm') ? 'nn.LayerNorm' : 'nn.GELU'],
    [/drop/, 'nn.Identity()'],
    [/norm|^ln/, `nn.LayerNorm(${channels})`],
    [/softmax|^attend$/, 'F.softmax'],
    [/^(act\w*|relu|gelu|fn|func)$/, 'F.relu'],
    [/emb|^w[tp]e$/, `nn.Embedding(${size('vocabulary')}, ${channels})`],
    [/qkv|^c_attn$/, linear('3 * ')],
  ];
  const named = likeliest.flatMap(([pattern, text]) => (pattern.test(word) ? [text] : []));
  return [...named, linear(''), linear('3 * '), linear('2 * '), 'lambda x, *args, **kwargs: x'];
}

export function parametersOf(outline: Outline, owner: FunctionDefinition | undefined, isSetting: boolean): Unknown[] {
  if (!owner) return [];
  const parameters = owner.parameters
    .slice(outline.parentOf(owner)?.kind === 'class' ? 1 : 0)
    .filter(({ passing }) => passing !== 'rest' && passing !== 'restKeywords');
  const siblings = parameters.map(({ name }) => name);
  return parameters.map((parameter) => ({
    name: parameter.name,
    usage: new Observer(outline).ofParameter(owner, parameter),
    siblings,
    annotation: annotationOf(parameter),
    default: parameter.default,
    isSetting,
  }));
}

function fieldsOf(outline: Outline, node: ClassDefinition, usage: Usage): Unknown[] {
  if (node.decorators.length === 0) return parametersOf(outline, outline.methodOf(node, '__init__'), true);
  const fields = outline
    .ancestry(node)
    .flatMap(({ body }) => body.filter((statement) => statement.kind === 'annotatedAssign'));
  const siblings = fields.map(({ target }) => textOf(target.span));
  return fields.map(({ annotation, value }, position) => ({
    name: siblings[position],
    usage: usage.attributes.get(siblings[position]) ?? new Usage(),
    siblings,
    annotation: textOf(annotation),
    default: value,
    isSetting: true,
  }));
}

function keywordsFor(draft: Draft, prefix: string, unknowns: readonly Unknown[]): string[] {
  return unknowns.flatMap((unknown) => {
    const value = guess(draft, unknown, prefix);
    return value === undefined ? [] : [`${unknown.name}=${value}`];
  });
}

/** An instance of the notebook's own class if one has most of the attributes that are read, or else just those. */
function objectGuess(draft: Draft, { name, usage, annotation = '' }: Unknown, key: string): string {
  const { outline, knows } = draft.surroundings;
  const read = [...usage.attributes.keys()];
  const fitting = outline
    .classes()
    .filter((node) => name !== 'self' && knows(node.name.name) && !outline.forwardOf(node))
    .map((node) => ({ callee: node.name.name, fields: fieldsOf(outline, node, usage) }))
    .map((each) => ({ ...each, share: each.fields.filter((field) => read.includes(field.name)).length / read.length }))
    .filter(({ callee, share }) => share > 0.5 || annotation.split(/\W/).includes(callee))
    .sort((one, other) => other.share - one.share);
  const fields = Array.from(
    usage.attributes,
    ([field, own]): Unknown => ({ name: field, usage: own, siblings: read, isSetting: true }),
  );
  const plain = { callee: usage.traits.has('keyed') ? 'dict' : 'SimpleNamespace', fields };
  const chosen = plain.callee === 'dict' ? plain : draft.choose(`${key} class`, [...fitting, plain]);
  return callText(chosen.callee, keywordsFor(draft, `${key}.`, chosen.fields));
}

export function isObject({ name, usage, annotation = '' }: Unknown): boolean {
  const hasData = [...usage.attributes].some(
    ([field, own]) => !own.traits.has('called') && !TENSOR_PROPERTY.test(field),
  );
  return (
    hasData ||
    usage.traits.has('keyed') ||
    /(Config|Args)\b/.test(annotation) ||
    (CONFIGURATION.test(name) && usage.attributes.size > 0)
  );
}

export function isMask({ name, usage: { traits }, annotation = '' }: Unknown): boolean {
  const isUsedAsOne = traits.has('keeps') || traits.has('hides');
  const isFlags = /^is_/.test(name) && annotation.includes('Tensor');
  return isFlags || ((isUsedAsOne || /(^|_)mask$/i.test(name)) && !/^(bool|int|float)$/.test(annotation));
}

export function isTensor(unknown: Unknown): boolean {
  const { name, usage, annotation = '', isSetting } = unknown;
  if (/Tensor|ndarray|Array/.test(annotation)) return true;
  if (/^(Optional\[)?(int|float|bool|str|tuple|list)\b/i.test(annotation) || usage.traits.has('integer')) return false;
  const isUsedAsOne = usage.traits.has('tensor') || usage.attributes.size > 0 || usage.leastRank > 0;
  const word = snakeCase(name);
  const isWeight = name.length > 1 && (WEIGHTS.test(word) || BIASES.test(word));
  const isNamedAsOne =
    TENSOR_NAME.test(name) ||
    isWeight ||
    (isIntegerTensor(word, usage) && !BY_NAME.some(([pattern]) => pattern.test(word)));
  return isUsedAsOne || (!isSetting && (usage.axes !== undefined || isNamedAsOne));
}

function plainGuesses(draft: Draft, unknown: Unknown): string[] {
  const { name, usage, annotation = '' } = unknown;
  const word = snakeCase(name);
  const isAxis = word === 'dim' && !unknown.isSetting && !usage.traits.has('integer');
  const dtype = { torch: 'torch.float32', np: 'np.float32', tf: 'tf.float32' }[draft.dialect.name];
  const named = BY_NAME.find(([pattern]) => pattern.test(word))?.slice(1) ?? [];
  return [
    ...usage.strings.map((text) => JSON.stringify(text)),
    ...(word.endsWith('dtype') ? [dtype] : []),
    ...(isAxis ? ['-1'] : []),
    ...(word === 'p' && !usage.traits.has('integer') ? ['0.5'] : []),
    ...(word === 'n' && !draft.has('sequence') ? [size('sequence', name)] : []),
    ...sizeGuesses(draft, unknown),
    ...(named as string[]),
    ...(/shape$/.test(word) ? [tupleText([size('batch'), size('sequence')])] : []),
    ...(/^bool/.test(annotation) || usage.traits.has('flag') ? ['True', 'False'] : []),
    ...(/^float/.test(annotation) ? ['0.5'] : []),
    ...(/^str/.test(annotation) || /^(text|name|word|string)$/.test(word) ? ['"abc"'] : []),
    ...(/^(list|sequence)/i.test(annotation) || usage.traits.has('iterated') ? ['[3, 5, 4]'] : []),
    ...(/^int/.test(annotation) || usage.traits.has('integer') || /^(n|m|num_\w+|n_\w+|\w*size|count)$/.test(word)
      ? [unknown.isSetting ? '4' : size(`other ${name}`)]
      : []),
  ];
}

/** Undefined leaves the default. A default gives way if it is a size, or if it would leave the mask out. */
function optionalGuesses(draft: Draft, unknown: Unknown, preset: Expression): (string | undefined)[] {
  const word = snakeCase(unknown.name);
  const text = textOf(preset.span);
  // A head mask switches whole heads off, and has nothing to do with positions.
  if (text === 'None' && isMask(unknown) && !word.endsWith('head_mask'))
    return [...maskGuesses(draft, word, unknown.usage), undefined];
  if (text === 'None')
    return [
      undefined,
      ...(isTensor(unknown) ? tensorGuesses(draft, word, unknown.usage) : sizeGuesses(draft, unknown)),
    ];
  if (/^shift(_size)?$/.test(word) && text === '0') return ['1', undefined];
  if (word.endsWith('causal') && text === 'False') return ['True', undefined];
  const number = integerOf('items' in preset ? preset.items[0] : preset);
  const sizes = number && (number > 0 || word !== 'dim') ? sizeGuesses(draft, unknown) : [];
  const isAxis = word === 'dim' && !unknown.isSetting;
  if (sizes.length > 0 && !isAxis) return [...sizes, undefined];
  if (number && /layers?$|blocks$|^depths?$/.test(word)) return [preset.kind === 'list' ? '[2]' : '2', undefined];
  return number && number > LARGEST_TINY && !/theta|base|seed/.test(word) ? ['2', '4', undefined] : [undefined];
}

export function guessesFor(draft: Draft, unknown: Unknown, key: string): (string | undefined)[] {
  const { usage, default: preset } = unknown;
  const word = snakeCase(unknown.name);
  if (preset) return optionalGuesses(draft, unknown, preset);
  if (usage.traits.has('called') || /^(mask_mod|fn|func)$/.test(word)) return callableGuesses(draft, word);
  if (isObject(unknown)) return [objectGuess(draft, unknown, key)];
  if (isMask(unknown)) return [...maskGuesses(draft, word, usage), 'None'];
  const plain = plainGuesses(draft, unknown);
  const tensors = tensorGuesses(draft, word, usage);
  const groups = usage.length > 1 ? tensors.map((each) => tupleText(new Array(usage.length).fill(each))) : [];
  if (/^tuple\[[\w.]*Tensor/i.test(unknown.annotation ?? '')) return [...groups, ...tensors];
  if (isTensor(unknown)) return [...tensors, ...plain, '2', 'None'];

  const others = ['2', '1.0', 'None', '[3, 5, 4]'];
  return unknown.isSetting
    ? [...plain, ...others, tensors[0]]
    : [...plain, ...groups.slice(0, 1), ...tensors, ...others];
}

export function guess(draft: Draft, unknown: Unknown, prefix = ''): string | undefined {
  const key = prefix + unknown.name;
  return draft.choose(key, guessesFor(draft, unknown, key));
}
