// What the code does with a value that we have to invent, followed through aliases and into the notebook's own calls.
import type { TreeNode } from '../../python/syntax/children';
import { textOf } from '../../python/syntax/source';
import type {
  Assignment,
  Attribute,
  Call,
  Expression,
  FunctionDefinition,
  Parameter,
  Subscript,
} from '../../python/syntax/tree';
import { axesInPattern, describedAxes, descriptionOf } from './descriptions';
import { integerOf, lastName, type Outline, stringOf } from './outline';
import { roleOf } from './sizes';

/**
 * `keeps` and `hides` say what True means in a mask. The attributes of a `keyed` value are read as `value["name"]`.
 * A `spread` tensor gets a new axis after its first, as a padding mask does for the queries, and one that is
 * `perHead` gets another for the heads.
 */
export type Trait =
  | 'tensor'
  | 'called'
  | 'integer'
  | 'index'
  | 'flag'
  | 'iterated'
  | 'keyed'
  | 'spread'
  | 'perHead'
  | 'rightFactor'
  | 'added'
  | 'numeric'
  | 'keeps'
  | 'hides';

export class Usage {
  readonly traits = new Set<Trait>();
  readonly attributes = new Map<string, Usage>();
  /** The strings that it is compared with. */
  readonly strings: string[] = [];
  /** The code's own names for its axes. */
  axes: readonly string[] | undefined;
  leastRank = 0;
  /** How many items are taken from it, by unpacking or by number. */
  length = 0;
  description = '';

  attribute(name: string): Usage {
    const usage = this.attributes.get(name) ?? new Usage();
    this.attributes.set(name, usage);
    return usage;
  }

  needAxis(axis: number | undefined): void {
    if (axis !== undefined) this.leastRank = Math.max(this.leastRank, axis < 0 ? -axis : axis + 1);
  }
}

const TAKES_SIZES =
  /^(range|arange|view|reshape|zeros|ones|empty|randn?|full|eye|sliding_window_view|expand|split|topk|Linear|Embedding|\w*Norm)$/;
const TAKES_AXES = /^(size|transpose|swapaxes|permute|sum|mean|softmax|flatten|cumsum|argmax|gather)$/;
const KEEPS_MEANING = /^(to|bool|float|long|type_as|astype|cast|unsqueeze|expand\w*|view|reshape|repeat|contiguous)$/;
const LIBRARY_CALL = /^(torch|np|numpy|tf|F)\./;
const DEEPEST = 12;

export class Observer {
  private readonly seen = new Map<Usage, Set<TreeNode>>();

  constructor(private readonly outline: Outline) {}

  ofReads(reads: readonly Expression[]): Usage {
    const usage = new Usage();
    for (const read of reads) this.observe(read, usage, 0);
    return usage;
  }

  ofParameter(owner: FunctionDefinition, parameter: Parameter, usage = new Usage(), depth = 0): Usage {
    const reads = this.outline.readsOf(parameter.name, owner.body);
    const description = descriptionOf(parameter, owner, this.outline.around(owner, 'class'));
    usage.description ||= description;
    // The function's own words come before those of whatever it passes the value to, and code before comments.
    const known = usage.axes;
    for (const read of reads) this.observe(read, usage, DEEPEST, false);
    usage.axes = known ?? usage.axes ?? describedAxes(description);
    for (const read of reads) this.observe(read, usage, depth + 1);
    return usage;
  }

  private observe(node: Expression, usage: Usage, depth: number, isFinal = true): void {
    const parent = this.outline.parentOf(node);
    const seen = this.seen.get(usage) ?? new Set();
    if (!parent || seen.has(node)) return;
    if (isFinal) this.seen.set(usage, seen.add(node));
    this.observeAsMask(node, usage);
    if (parent.kind === 'attribute') this.observeAttribute(parent, usage, depth, isFinal);
    else if (parent.kind === 'call') this.observeCall(parent, node, usage, depth);
    else if (parent.kind === 'subscript') this.observeSubscript(parent, node, usage, depth, isFinal);
    else if (parent.kind === 'tuple' && this.isShape(parent)) usage.traits.add('integer');
    else if (parent.kind === 'assign' && parent.value === node) this.observeAlias(parent, usage, depth);
    else if (parent.kind === 'tuple' && this.outline.parentOf(parent)?.kind === 'subscript') usage.traits.add('index');
    else if (parent.kind === 'compare' && /pad/i.test(textOf(parent.rights[0].span)) && parent.left === node)
      usage.traits.add('index');
    else if (parent.kind === 'compare') usage.strings.push(...parent.rights.flatMap(stringsIn));
    else if (parent.kind === 'slice') usage.traits.add('integer');
    else if (parent.kind === 'for' || parent.kind === 'comprehension') usage.traits.add('iterated');
    else if (parent.kind === 'not' || ('test' in parent && parent.test === node)) usage.traits.add('flag');
    else if (parent.kind === 'binary' && parent.operator === '@') {
      usage.traits.add('tensor');
      if (parent.right === node) usage.traits.add('rightFactor');
    }
  }

  private observeAttribute(node: Attribute, usage: Usage, depth: number, isFinal: boolean): void {
    this.observe(node, usage.attribute(node.name), depth, isFinal);
    const parent = this.outline.parentOf(node);
    const call = parent?.kind === 'call' && parent.callee === node ? parent : undefined;
    if (call) observeAxisArguments(call, call.positional, usage);
    const sizes =
      call && /^(view|reshape)$/.test(node.name) ? call.positional.map((item) => lastName(item) || '_') : [];
    // What is about to be split into heads has them side by side in its last axis.
    if (sizes.length === 4 && roleOf(sizes[2]) === 'heads') usage.axes ??= ['_', '_', 'heads*head_dim'];
    if (node.name !== 'shape' && !(node.name === 'size' && call?.positional.length === 0)) return;
    const user = this.outline.parentOf(call ?? node);
    if (user?.kind === 'subscript') usage.needAxis(integerOf(user.index));
    const [target] = user?.kind === 'assign' ? user.targets : [];
    if (target?.kind === 'tuple' && target.items.every(({ kind }) => kind !== 'starred'))
      usage.axes ??= target.items.map(lastName);
  }

  private observeSubscript(whole: Subscript, node: Expression, usage: Usage, depth: number, isFinal: boolean): void {
    const { object, index } = whole;
    const key = stringOf(index);
    const items = index.kind === 'tuple' ? index.items : [index];
    const names = items.map((item) => (item.kind === 'name' ? item.name : ''));
    const user = this.outline.parentOf(whole);
    const outer = user?.kind === 'tuple' ? this.outline.parentOf(user) : user;
    // A part of it may be the index, as in `grid[i, columns[i]]`.
    if (object !== node || (key === undefined && outer?.kind === 'subscript' && outer.object !== whole))
      usage.traits.add('index');
    else if (key !== undefined) {
      usage.traits.add('keyed');
      this.observe(whole, usage.attribute(key), depth, isFinal);
    } else if (names.every((name) => /^(b|h|(q|kv)_idx)$/.test(name))) {
      usage.traits.add('tensor');
      usage.axes ??= names.map((name) => (name.endsWith('idx') ? 'S' : name.toUpperCase()));
    } else if (index.kind === 'tuple') {
      usage.traits.add('tensor');
      const parts = items.map(({ span }) => textOf(span).replace(/^\w+\.newaxis$/, 'None')).join();
      if (/^:,None,(:|None)/.test(parts)) usage.traits.add('spread');
      if (parts === ':,None,None,:') usage.traits.add('perHead');
      usage.needAxis(items.filter(({ span }) => !/^(None|\.\.\.|\w+\.newaxis)$/.test(textOf(span))).length - 1);
    } else usage.length = Math.max(usage.length, (integerOf(index) ?? -1) + 1);
  }

  private isShape(items: Expression): boolean {
    const call = this.outline.parentOf(items);
    return call?.kind === 'call' && TAKES_SIZES.test(lastName(call.callee));
  }

  private observeAlias({ targets: [target], span }: Assignment, usage: Usage, depth: number): void {
    if (target.kind === 'tuple') usage.length = target.items.length;
    if (depth >= DEEPEST) return;
    const owner = this.outline.around(target, 'class');
    const later = this.outline.around(target, 'function')?.body.filter((next) => next.span.start >= span.end) ?? [];
    const reads =
      target.kind === 'attribute' && owner
        ? this.outline.mentionsOfAttribute(owner, target.name)
        : this.outline.readsOf(lastName(target), later);
    for (const read of reads) this.observe(read, usage, depth + 1);
  }

  private observeCall(call: Call, node: Expression, usage: Usage, depth: number): void {
    if (call.callee === node) {
      usage.traits.add('called');
      return;
    }
    const position = call.positional.indexOf(node);
    const keyword = call.keywords.find(({ value }) => value === node)?.name;
    const target = this.targetOf(call);
    if (target) {
      const parameters = target.parameters.filter(({ name }) => name !== 'self');
      const parameter = keyword ? parameters.find(({ name }) => name === keyword) : parameters[position];
      if (parameter && depth < DEEPEST) this.ofParameter(target, parameter, usage, depth);
      return;
    }
    const name = lastName(call.callee);
    usage.axes ??= axesInPattern(name, call.positional.map(stringOf), position);
    const takesIndex = /^(cross_entropy|nll_loss|take_along_axis|take_along_dim)$/.test(name) && position === 1;
    const layer = this.layerOf(call.callee);
    const kind = layer ? lastName(layer.callee) : '';
    const width = integerOf(layer?.positional[0]);
    if (width && kind === 'Linear') usage.axes ??= ['B', `${width}`];
    if (width && kind === 'Conv2d') usage.axes ??= ['B', `${width}`, 'H', 'W'];
    const isEmbedding = kind === 'Embedding';
    const looksUp =
      position === 0 && (isEmbedding || /^(one_hot|bincount|wte|embedding|(tok|word)\w*_emb\w*)$/.test(name));
    if (takesIndex || looksUp || keyword === 'index' || (name === 'gather' && position > 0)) usage.traits.add('index');
    else if (TAKES_SIZES.test(name) && !(position === 0 && /^(reshape|split|topk)$/.test(name)))
      usage.traits.add('integer');
    else if (keyword && /^(rearrange|reduce|repeat)$/.test(name)) usage.traits.add('integer');
    else if (/^(matmul|dot|mm|bmm)$/.test(name)) {
      usage.traits.add('tensor');
      if (position === call.positional.length - 1) usage.traits.add('rightFactor');
    } else if (position === 0 && LIBRARY_CALL.test(textOf(call.callee.span)))
      observeAxisArguments(call, call.positional.slice(1), usage);
  }

  /** Looks outwards, past the casts and reshapes that a mask goes through on its way to the scores. */
  private observeAsMask(node: Expression, usage: Usage, isInverted = false): void {
    const parent = this.outline.parentOf(node);
    const mean = (hides: boolean): void => void usage.traits.add(hides === isInverted ? 'keeps' : 'hides');
    if (parent?.kind === 'unary') this.observeAsMask(parent, usage, isInverted !== (parent.operator === '~'));
    else if (parent?.kind === 'subscript' && parent.object === node) this.observeAsMask(parent, usage, isInverted);
    else if (parent?.kind === 'attribute' && KEEPS_MEANING.test(parent.name))
      this.observeAsMask(parent, usage, isInverted);
    else if (parent?.kind === 'compare' && /^(0|0\.0?|False)$/.test(textOf(parent.rights[0].span)))
      this.observeAsMask(parent, usage, isInverted !== (parent.operators[0] === '=='));
    else if (parent?.kind === 'augmentedAssign' && parent.value === node) usage.traits.add('added');
    else if (parent?.kind === 'binary' && parent.operator === '+') usage.traits.add('added');
    else if (parent?.kind === 'binary' && (parent.operator === '-' || parent.operator === '*')) {
      usage.traits.add('numeric');
      if (parent.operator === '-' && parent.right === node) this.observeAsMask(parent, usage, !isInverted);
      else if (/-\s*(1e|\d{4})|\.min\b/.test(textOf(parent.span))) mean(true);
    } else if (parent?.kind === 'assign' && parent.value === node) {
      const later = this.outline.globalReads(this.outline.around(parent, 'function')?.body ?? this.outline.statements);
      const next = later.find(
        ({ name, span }) => name === lastName(parent.targets[0]) && span.start >= parent.span.end,
      );
      if (next) this.observeAsMask(next, usage, isInverted);
    } else if (parent?.kind === 'call') {
      const name = lastName(parent.callee);
      const keyword = parent.keywords.find(({ value }) => value === node)?.name ?? '';
      const isFirst = parent.positional[0] === node;
      if (parent.callee === node) this.observeAsMask(parent, usage, isInverted);
      else if (isFirst && name.startsWith('masked_fill')) mean(true);
      else if (isFirst && name === 'where' && parent.positional[1])
        mean(/^-|inf/.test(textOf(parent.positional[1].span)));
      else if (/^(attn|key_padding)_mask$/.test(keyword)) mean(name !== 'scaled_dot_product_attention');
    }
  }

  /** The notebook's own function that a call runs. */
  private targetOf({ callee }: Call): FunctionDefinition | undefined {
    const { outline } = this;
    if (callee.kind === 'name') {
      const definition = outline.definitionOf(callee.name);
      if (definition?.kind === 'class') return outline.methodOf(definition, '__init__');
      return definition?.kind === 'function' ? definition : undefined;
    }
    const owner = outline.around(callee, 'class');
    if (callee.kind !== 'attribute' || !owner) return undefined;
    if (textOf(callee.object.span).startsWith('super(')) {
      const base = outline.ancestry(owner).at(1);
      return base && outline.methodOf(base, callee.name);
    }
    if (lastName(callee.object) !== 'self') return undefined;
    const made = this.layerOf(callee);
    const layer = made && outline.definitionOf(lastName(made.callee));
    return outline.methodOf(owner, callee.name) ?? (layer?.kind === 'class' ? outline.forwardOf(layer) : undefined);
  }

  /** The call that made `self.name`. */
  private layerOf(callee: Expression): Call | undefined {
    const owner = this.outline.around(callee, 'class');
    const mentions = owner && callee.kind === 'attribute' ? this.outline.mentionsOfAttribute(owner, callee.name) : [];
    const made = mentions.map((mention) => this.outline.parentOf(mention)).find((user) => user?.kind === 'assign');
    return made?.value.kind === 'call' ? made.value : undefined;
  }
}

function stringsIn(node: Expression): string[] {
  const items = 'items' in node ? node.items : [node];
  return items.flatMap((item) => stringOf(item) ?? []);
}

function observeAxisArguments(call: Call, others: readonly Expression[], usage: Usage): void {
  const named = call.keywords.filter(({ name }) => name === 'dim' || name === 'axis').map(({ value }) => value);
  const axes = [...named, ...(TAKES_AXES.test(lastName(call.callee)) ? others : [])];
  for (const axis of axes) usage.needAxis(integerOf(axis));
}
