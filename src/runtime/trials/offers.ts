// What each cell offers to try: the definitions that never ran, and the names that a fragment lacks.
import { Placeholder } from '../../python/core/module';
import { containsYield, walk } from '../../python/evaluator/walk';
import { type Source, type Span, textOf } from '../../python/syntax/source';
import type { Block, FunctionDefinition, Lambda, Statement } from '../../python/syntax/tree';
import type { Offer } from '../notebook/messages';
import type { Failure, Program } from '../program';
import { lastName, nodesIn, Outline, targetsOf } from './outline';

/** A cell that a run reached. */
export interface RanCell {
  readonly source: Source;
  readonly block: Block;
  readonly failure: Failure | undefined;
}

/** FlexAttention's two kinds of function: `mask_mod` and `score_mod`. */
export type Modifier = 'mask' | 'score';

/** Slips for `True`, `None` or `np.nan`, which no example mends. */
const FOREIGN_CONSTANT = /^(true|false|null|none|nan|NaN)$/;
const ABOUT_MASKS = /mask|tril|triu|causal/gi;

export function modifierOf({ parameters }: FunctionDefinition | Lambda): Modifier | undefined {
  const names = parameters.filter((parameter) => !parameter.default).map(({ name }) => name);
  if (
    !/^_*(b|batch\w*),_*(h|head\w*),_*(q\w*|m|i|row\w*|token_q),_*(k\w*|n|j|col\w*|token_kv)$/.test(
      `${names.slice(-4)}`,
    )
  )
    return undefined;
  return ({ 4: 'mask', 5: 'score' } as const)[names.length];
}

/** The kind of modifier that a statement defines, or that the function which it defines returns. */
export function modifierIn(statement: Statement): Modifier | undefined {
  if (statement.kind === 'class') return undefined;
  const nodes = nodesIn([statement]);
  const kinds = nodes.flatMap((node) => {
    if (node.kind === 'function' || node.kind === 'lambda') return modifierOf(node) ?? [];
    return node.kind === 'call' && /^(and|or)_masks$/.test(lastName(node.callee)) ? ['mask' as const] : [];
  });
  const isUsedHere = nodes.some(
    (node) => node.kind === 'call' && /^(create_(block_)?mask|flex_attention)/.test(lastName(node.callee)),
  );
  const returns = statement.kind !== 'function' || [...walk(statement.body)].some(({ kind }) => kind === 'return');
  return isUsedHere || !returns ? undefined : kinds[0];
}

/** The position in its cell of the top-level statement that failed. */
export function failingPosition({ source, block, failure }: RanCell): number | undefined {
  if (!failure) return undefined;
  const outermost = failure.callers.at(-1) ?? failure.site;
  const position = block.findIndex(({ span }) => outermost?.source === source && outermost.start < span.end);
  return Math.max(0, position);
}

/** What the notebook's text and its run together say. */
export class Survey {
  readonly outline: Outline;

  constructor(
    readonly cells: readonly RanCell[],
    private readonly program: Program,
    private readonly called: ReadonlySet<Span>,
  ) {
    this.outline = new Outline(cells.map(({ block }) => block));
  }

  offersOf(cell: RanCell): Offer[] {
    const missing = this.missingNames(cell);
    const definitions = cell.block
      .slice(0, failingPosition(cell))
      .flatMap((statement) => targetsOf(statement).map(({ name }) => ({ name, statement })))
      .filter(({ name, statement }) => this.outline.definitionOf(name) === statement && this.isUntried(name, statement))
      .map(({ name, statement }) => ({ name, interest: interestOf(name, statement) }))
      .sort((one, other) => other.interest - one.interest);
    return [
      ...(missing.length > 0 ? [{ kind: 'names' as const, names: missing }] : []),
      ...definitions.map(({ name }) => ({ kind: 'call' as const, name })),
    ];
  }

  /** The name that ended the run, and every other that the rest of the cell reads before anything binds it. */
  missingNames(cell: RanCell): string[] {
    const first = cell.failure?.type === 'NameError' && /^name '(.+)' is not defined$/.exec(cell.failure.message)?.[1];
    if (!first || FOREIGN_CONSTANT.test(first)) return [];
    const missing = new Set([first]);
    const bound = new Set<string>();
    for (const statement of cell.block.slice(failingPosition(cell))) {
      const bindings = nodesIn([statement]).flatMap((node) =>
        targetsOf(node).map(({ name, span }) => ({ name, from: node.kind === 'assign' ? node.span.end : span.start })),
      );
      const isDefinition = statement.kind === 'function' || statement.kind === 'class';
      for (const { name, span } of isDefinition ? [] : this.outline.globalReads([statement])) {
        const isBound = bound.has(name) || bindings.some((each) => each.name === name && each.from <= span.start);
        if (!isBound && !this.program.interpreter.globals.knows(name)) missing.add(name);
      }
      for (const { name } of isDefinition ? targetsOf(statement) : bindings) bound.add(name);
    }
    return [...missing];
  }

  private isUntried(name: string, statement: Statement): boolean {
    if (this.program.interpreter.globals.variable(name).value instanceof Placeholder) return false;
    if (statement.kind === 'assign') {
      const reads = (): string[] => this.outline.globalReads(this.cells.flatMap(({ block }) => block)).map(lastName);
      return modifierIn(statement) !== undefined && !reads().includes(name);
    }
    const entry = statement.kind === 'class' ? this.outline.forwardOf(statement) : statement;
    return entry?.kind === 'function' && !this.called.has(entry.span) && !containsYield(entry.body);
  }
}

function interestOf(name: string, statement: Statement): number {
  if (name === 'main' || /^(_|test_)/.test(name)) return -1;
  if (modifierIn(statement)) return Number.MAX_SAFE_INTEGER;
  return (textOf(statement.span).match(ABOUT_MASKS)?.length ?? 0) + (statement.kind === 'class' ? 0.5 : 0);
}
