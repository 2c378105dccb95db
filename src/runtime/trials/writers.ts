// The lines that try a function, a layer or a FlexAttention modifier, or that define what a fragment lacks.
import { Placeholder } from '../../python/core/module';
import { standardModules } from '../../python/modules';
import { textOf } from '../../python/syntax/source';
import type { Block, FunctionDefinition, Name, Statement } from '../../python/syntax/tree';
import { describedAxes, remarksOn } from './descriptions';
import { callText, type Draft, type Surroundings } from './draft';
import { CAUSAL_MASK_MOD, guess, guessesFor, isMask, isObject, isTensor, parametersOf, type Unknown } from './guesses';
import { type Modifier, modifierIn, modifierOf } from './offers';
import { lastName, nodesIn, type Outline } from './outline';
import { roleOf, size } from './sizes';
import { countingGuesses } from './tensor-guesses';
import { Observer } from './usage';

export type Writer = (draft: Draft) => void;

const LARGEST_KEPT_SIZE = 16;
const MOVEMENTS =
  /^(print|reshape|view|transpose|permute|swapaxes|moveaxis|ravel|flatten|flip|roll|(un)?squeeze|expand_dims|copy|clone)$/;
const HOMES: readonly (readonly [RegExp, string])[] = [
  [/^(rearrange|reduce|repeat|pack|unpack)$/, 'einops'],
  [/^(sqrt|ceil|floor|pi|inf)$/, 'math'],
  [
    /^(and_masks|or_masks|noop_mask|create_mask|create_block_mask|flex_attention)$/,
    'torch.nn.attention.flex_attention',
  ],
  [/^(Tensor|einsum)$/, 'torch'],
  [/^(as_strided|sliding_window_view)$/, 'numpy.lib.stride_tricks'],
  [/^dataclass$/, 'dataclasses'],
  [/^partial$/, 'functools'],
];

/** Sizes come first, since tensors are made to match them, and masks last, to match the tensors. */
function inWritingOrder(unknowns: readonly Unknown[]): Unknown[] {
  const turn = (unknown: Unknown): number => (isObject(unknown) ? 1 : isMask(unknown) ? 3 : isTensor(unknown) ? 2 : 0);
  return unknowns.toSorted((one, other) => turn(one) - turn(other));
}

/** Anything but a number or the like gets a line and a name of its own, which labels its picture. */
function argumentsFor(draft: Draft, owner: FunctionDefinition | undefined, unknowns: readonly Unknown[]): string[] {
  const values = new Map<Unknown, string>();
  // Tensors with no axis of heads would broadcast against such a mask, and run, but mean nothing.
  if (!draft.isForLayer && unknowns.some(({ usage }) => usage.traits.has('perHead'))) draft.expect(size('heads'));
  for (const unknown of inWritingOrder(unknowns)) {
    const value = guess(draft, unknown, `${owner?.name.name} `);
    if (value === undefined) continue;
    const isOwnLine = /\w\(|^lambda/.test(value);
    values.set(unknown, isOwnLine ? draft.assign(unknown.name, value) : value);
    draft.expect(value);
  }
  let isPositional = true;
  return unknowns.flatMap((unknown) => {
    const value = values.get(unknown);
    const passing = owner?.parameters.find(({ name }) => name === unknown.name)?.passing;
    isPositional &&= passing === 'positionalOnly' || (passing === 'either' && value === unknown.name);
    return value === undefined ? [] : [isPositional ? value : `${unknown.name}=${value}`];
  });
}

function unknownsAmong(outline: Outline, names: readonly string[], readsOf: (name: string) => Name[]): Unknown[] {
  return names.map((name) => {
    const reads = readsOf(name);
    const usage = new Observer(outline).ofReads(reads);
    usage.description = remarksOn(name, reads[0]?.span.source.text ?? '');
    usage.axes ??= describedAxes(usage.description);
    return { name, usage, siblings: names };
  });
}

function importOf(name: string): string | undefined {
  if (standardModules.has(name) || /^(numpy|einops|tensorflow)$/.test(name)) return `import ${name}`;
  const home = HOMES.find(([pattern]) => pattern.test(name))?.[1];
  return home && `from ${home} import ${name}`;
}

/** A name that is itself a size goes on the line of sizes. */
function define(draft: Draft, name: string, value: string | undefined): void {
  if (value === undefined) return;
  const kind = /^«([^:»]+)[^»]*»$/.exec(value)?.[1];
  if (value === importOf(name)) draft.writeImport(value);
  else if (kind && !draft.given.has(kind)) draft.given.set(kind, { name });
  else draft.write(`${name} = ${value}`);
}

function definitionsOf(draft: Draft, unknown: Unknown): (string | undefined)[] {
  const imported = importOf(unknown.name);
  const isData = unknown.usage.traits.has('tensor') || unknown.usage.traits.has('integer');
  return imported && !isData ? [imported] : guessesFor(draft, unknown, unknown.name);
}

/**
 * Deals with the module's variables that some statements read. A large size is made tiny. A name that is undefined, or
 * a mask from a package that we lack, is defined only if the trial shows that it is needed.
 */
function globalsWriter(
  { outline, variables, knows }: Surroundings,
  roots: Block,
  except: readonly string[] = [],
): Writer {
  const reads = outline.globalReads(
    outline.neededBy(roots).filter(({ kind }) => kind === 'function' || kind === 'class'),
  );
  const names = [...new Set(reads.map(({ name }) => name))].filter((name) => !except.includes(name));
  const lacking = names.filter((name) => !knows(name) && !outline.definitionOf(name));
  const unknowns = unknownsAmong(outline, lacking, (name) => reads.filter((read) => read.name === name));
  return (draft) => {
    for (const name of lacking) draft.reserve(name);
    for (const name of names) {
      const value = variables.get(name);
      const role = roleOf(name, names);
      if (typeof value === 'number' && role && !draft.given.has(role)) {
        const isKept = value <= LARGEST_KEPT_SIZE && role !== 'heads';
        draft.given.set(role, draft.choose(name, isKept ? [true] : [false, true]) ? { name, value } : { name });
      }
      if (value instanceof Placeholder && /^causal(_mask)?(_mod)?$/.test(name) && draft.choose(name, [false, true]))
        draft.write(`# Stands in for ${value.name}, which is not here.\n${name} = ${CAUSAL_MASK_MOD}`);
    }
    for (const unknown of inWritingOrder(unknowns))
      define(draft, unknown.name, draft.choose(unknown.name, [undefined, ...definitionsOf(draft, unknown)]));
  };
}

/** Batches and heads get an axis of more than one only if the modifier looks at them. */
function looksAt(outline: Outline, statement: Statement, position: number): boolean {
  return nodesIn(outline.neededBy([statement])).some((node) => {
    if ((node.kind !== 'function' && node.kind !== 'lambda') || !modifierOf(node)) return false;
    const { name } = node.parameters.filter((parameter) => !parameter.default).slice(-4)[position];
    return outline
      .globalReads(node.kind === 'lambda' ? [node.body] : node.body)
      .some((read) => read.name === name && outline.parentOf(read)?.kind !== 'call');
  });
}

function writeModifierUse(draft: Draft, kind: Modifier, name: string, outer: readonly string[]): void {
  const grid = (['frames', 'height', 'width'] as const).filter((role) => draft.has(role)).map((role) => size(role));
  const area = draft.has('height') ? (grid.length > 1 ? grid : [...grid, ...grid]).join(' * ') : undefined;
  const apart = [size('sequence'), size('keys')];
  const [queries, keys] = area ? [area, area] : draft.choose('lengths', [apart, [apart[1], apart[1]]]);
  if (kind === 'mask') {
    const sizes = [`B=${outer[0]}`, `H=${outer[1]}`, `Q_LEN=${queries}`, `KV_LEN=${keys}`];
    const mask = draft.assign('mask', callText('create_mask', [name, ...sizes, 'device="cpu"']));
    draft.check = `assert ${mask}.any() and not ${mask}.all()`;
    return;
  }
  const inputs = Object.entries({ query: queries, key: keys, value: keys }).map(([input, length]) =>
    draft.assign(input, draft.dialect.normal([size('batch'), size('heads'), length, size('headWidth')])),
  );
  draft.assign('out', `flex_attention(${inputs.join(', ')}, score_mod=${name})`);
}

function modifierWriter(outline: Outline, name: string, statement: Statement, kind: Modifier): Writer {
  const factory = statement.kind === 'function' && !modifierOf(statement) ? statement : undefined;
  const unknowns = parametersOf(outline, factory, true);
  const outer = (['batch', 'heads'] as const).map((role, axis) =>
    looksAt(outline, statement, axis) ? size(role) : '1',
  );
  return (draft) => {
    const made = factory && callText(name, argumentsFor(draft, factory, unknowns));
    writeModifierUse(draft, kind, made ? draft.assign(`${kind}_mod`, made, 'combined') : name, outer);
  };
}

function plainWriter(outline: Outline, name: string, statement: Statement): Writer {
  const isLayer = statement.kind === 'class';
  const maker = isLayer ? outline.methodOf(statement, '__init__') : undefined;
  const entry = isLayer ? outline.forwardOf(statement) : (statement as FunctionDefinition);
  const [settings, inputs] = [parametersOf(outline, maker, true), parametersOf(outline, entry, false)];
  // Only PyTorch turns a call of the layer into a call of `forward`.
  const isModule =
    isLayer &&
    outline.ancestry(statement).some(({ bases }) => bases.some(({ span }) => /nn\.|Module/.test(textOf(span))));
  const method = isLayer && !isModule && !outline.methodOf(statement, '__call__') ? '.forward' : '';
  return (draft) => {
    const callee = isLayer
      ? draft.assign('model', callText(name, argumentsFor(draft, maker, settings))) + method
      : name;
    draft.isForLayer = isLayer;
    draft.result = draft.assign('out', callText(callee, argumentsFor(draft, entry, inputs)));
  };
}

export function callWriter(surroundings: Surroundings, name: string, statement: Statement): Writer {
  const { outline } = surroundings;
  const kind = modifierIn(statement);
  const writeGlobals = globalsWriter(surroundings, [statement]);
  const writeCall = kind ? modifierWriter(outline, name, statement, kind) : plainWriter(outline, name, statement);
  return (draft) => {
    draft.isForModifier = kind !== undefined;
    writeGlobals(draft);
    writeCall(draft);
  };
}

/** Whether all that a fragment does is pick and move the cells of tensors, at places that it spells out. */
function onlyMovesCells(fragment: Block): boolean {
  return nodesIn(fragment).every((node) =>
    node.kind === 'call' ? MOVEMENTS.test(lastName(node.callee)) : node.kind !== 'binary',
  );
}

export function namesWriter(surroundings: Surroundings, names: readonly string[], fragment: Block): Writer {
  const { outline } = surroundings;
  const needed = outline.neededBy(fragment).filter((statement) => !fragment.includes(statement));
  const unknowns = unknownsAmong(outline, names, (name) => [
    ...outline.readsOf(name, fragment),
    ...outline.globalReads(needed).filter((read) => read.name === name),
  ]);
  const writeGlobals = globalsWriter({ ...surroundings, variables: new Map() }, fragment, names);
  const isCounted = names.length === 1 && onlyMovesCells(fragment);
  return (draft) => {
    for (const name of names) draft.reserve(name);
    writeGlobals(draft);
    for (const unknown of inWritingOrder(unknowns)) {
      const counting = isCounted && isTensor(unknown) ? countingGuesses(draft, unknown.usage) : [];
      define(draft, unknown.name, draft.choose(unknown.name, [...counting, ...definitionsOf(draft, unknown)]));
    }
  };
}
