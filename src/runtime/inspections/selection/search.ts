// Finds the expressions that pick exactly the selected cells of a tensor, the simplest first.
import type { DType } from '../../../engine/dtype';
import { allAxes, type Shape, sameShape, sizeOf } from '../../../engine/layout/layout';
import { countOf, type Selection } from '../../../pictures/selection';
import { isDottedName } from '../../../pictures/text';
import { conditionsFor } from './conditions';
import { type Dialect, listedAxes, type Memory } from './dialects/dialect';
import {
  cellsIn,
  coreShape,
  type Factors,
  factorsOf,
  flagsOf,
  type Pick,
  picksOf,
  tangledAxes,
  viewShape,
} from './factors';
import { diagonalOf, triangleOf } from './shapes';
import { writtenMask } from './written-mask';

/** The values of a larger tensor or mask are not looked at, so that the answer keeps up with a drag. */
const MOST_CELLS_READ = 2 ** 20;
const MOST_PAIRED = 16;
const MOST_LISTED_FOR_CONTRAST = 6;

export type Form =
  | 'slice'
  | 'list'
  | 'cross product'
  | 'diagonal'
  | 'triangle'
  | 'mask variable'
  | 'condition'
  | 'kept axes'
  | 'paired lists'
  | 'mask';

export interface Expression {
  readonly form: Form;
  /** The statements that must run before it. */
  readonly setup?: readonly string[];
  readonly code: string;
  readonly shape: Shape;
  readonly memory: Memory;
}

export interface Operand {
  /** It needs no parentheses before a bracket. */
  readonly text: string;
  readonly shape: Shape;
  /** In row-major order. Undefined if a condition on them cannot be trusted. */
  values(): Float64Array | undefined;
}

export interface Scope {
  readonly dialect: Dialect;
  readonly data: Operand & { readonly dtype: DType };
  /** The bool variables that the expression may use. */
  readonly masks: readonly Operand[];
  /** A name like this one, which no variable has. */
  freshName(wanted: string): string;
}

const axesBetween = (first: number, last: number): number[] => allAxes(last + 1).slice(first);

const lengthOf = (expression: Expression | undefined): number => [expression?.setup, expression?.code].join().length;

class Search {
  private readonly dialect: Dialect;
  private readonly data: string;
  private readonly picks: readonly Pick[];
  private readonly tangled: readonly number[];
  /** The axes that no slice can serve. */
  private readonly core: readonly number[];

  constructor(
    private readonly scope: Scope,
    private readonly selection: Selection,
  ) {
    this.dialect = scope.dialect;
    this.data = scope.data.text;
    this.picks = picksOf(selection, scope.data.shape);
    this.tangled = tangledAxes(selection, this.picks);
    this.core = allAxes(this.picks.length).filter((axis) => this.tangled.includes(axis) || !this.picks[axis].step);
  }

  *all(): Generator<Expression | undefined> {
    const { picks, tangled, core } = this;
    if (core.length === 0) yield this.slice('slice', picks);
    else if (tangled.length === 0) yield this.lists(picks);
    else if (core.length === 2) yield* [this.diagonal(), this.triangle()];
    for (const mask of this.scope.masks) yield this.maskVariable(mask);
    yield this.condition();
    if (tangled.length > 0) yield* [this.paired(), this.mask()].sort((one, other) => lengthOf(one) - lengthOf(other));
    if (core.length === 0) yield* this.contrasts();
  }

  private factors(core: readonly number[] = this.core): Factors {
    return factorsOf(this.selection, this.picks, core);
  }

  /** The core becomes one axis. It stays in its place, unless another axis parts it, and then it goes first. */
  private shapeAfter(picks: readonly Pick[], core: readonly number[], count: number): Shape {
    const axes = allAxes(picks.length);
    const kept = axes.filter((axis) => !core.includes(axis) && !picks[axis].isInteger);
    const joined = this.dialect.integersJoin ? axes.filter((axis) => !kept.includes(axis)) : core;
    const isParted = kept.some((axis) => axis > joined[0] && axis < joined[joined.length - 1]);
    const place = isParted ? 0 : kept.filter((axis) => axis < joined[0]).length;
    return kept.map((axis) => picks[axis].count).toSpliced(place, 0, count);
  }

  private copied(form: Form, code: string, { picks, core, pattern }: Factors, setup?: readonly string[]): Expression {
    return { form, setup, code, shape: this.shapeAfter(picks, core, countOf(pattern)), memory: 'copy' };
  }

  private masked(form: Form, factors: Factors, mask: string, setup?: readonly string[]): Expression {
    return this.copied(form, this.dialect.masked(this.data, factors, mask), factors, setup);
  }

  private slice(form: Form, picks: readonly Pick[]): Expression {
    const [code, shape] = [this.dialect.slice(this.data, picks), viewShape(picks)];
    return { form, code, shape, memory: code === this.data ? 'itself' : this.dialect.sliceMemory(shape) };
  }

  private lists(picks: readonly Pick[]): Expression {
    const [axes, code] = [listedAxes(picks), this.dialect.lists(this.data, picks)];
    if (axes.length > 1) return { form: 'cross product', code, shape: viewShape(picks), memory: 'copy' };
    return { form: 'list', code, shape: this.shapeAfter(picks, axes, picks[axes[0]].count), memory: 'copy' };
  }

  /** Other ways to write a slice, which show what an integer and a list do differently. */
  private *contrasts(): Generator<Expression> {
    const { picks } = this;
    const stepped = picks.findIndex(({ step = 1, count }) => step > 1 && count <= MOST_LISTED_FOR_CONTRAST);
    if (stepped >= 0) yield this.lists(picks.with(stepped, { ...picks[stepped], step: undefined }));
    const keeping = picks.map((pick) => ({ ...pick, isInteger: false }));
    if (picks.some(({ isInteger }) => isInteger)) yield this.slice('kept axes', keeping);
  }

  private diagonal(): Expression | undefined {
    const factors = this.factors();
    const diagonal = diagonalOf(factors.pattern, coreShape(factors));
    const written = diagonal && this.dialect.diagonal(this.data, factors, diagonal);
    const others = viewShape(factors.picks.filter((_, axis) => !this.core.includes(axis)));
    return written && { ...written, form: 'diagonal', shape: [...others, countOf(factors.pattern)] };
  }

  private triangle(): Expression | undefined {
    const factors = this.factors();
    const triangle = this.core[1] === this.core[0] + 1 ? triangleOf(factors.pattern, coreShape(factors)) : undefined;
    const mask = triangle && this.dialect.triangleMask?.(coreShape(factors), triangle);
    return mask ? this.masked('triangle', factors, mask) : undefined;
  }

  /** It may lie over any neighbouring axes that it fits, and say what to leave out. */
  private maskVariable({ text, shape, values }: Operand): Expression | undefined {
    if (sizeOf(shape) > MOST_CELLS_READ) return undefined;
    for (let first = 0; first + shape.length <= this.picks.length; first++) {
      const axes = axesBetween(first, first + shape.length - 1);
      const fits = sameShape(shape, this.scope.data.shape.slice(first, first + shape.length));
      if (!fits || this.core.some((axis) => !axes.includes(axis))) continue;
      const factors = this.factors(axes);
      const [flags, held] = [flagsOf(factors.pattern, shape), values()];
      if (!held || !flags.includes(0)) continue;
      const isNegated = held[0] !== flags[0];
      if (held.every((value, position) => (value !== flags[position]) === isNegated))
        return this.masked('mask variable', factors, isNegated ? this.dialect.not(text) : text);
    }
    return undefined;
  }

  private condition(): Expression | undefined {
    const { shape, dtype, values } = this.scope.data;
    const count = countOf(this.selection);
    const held = count < sizeOf(shape) && sizeOf(shape) <= MOST_CELLS_READ ? values() : undefined;
    if (!held) return undefined;
    // An expression would be worked out twice, and a random one differently.
    const name = isDottedName(this.data) ? this.data : this.scope.freshName('t');
    for (const condition of conditionsFor(held, flagsOf(this.selection, shape), dtype)) {
      // Any one cell is the only one to have its value, which says nothing.
      const mask = count === 1 && 'value' in condition ? undefined : this.dialect.condition(name, condition);
      if (!mask) continue;
      const factors = this.factors(allAxes(shape.length));
      const setup = name === this.data ? undefined : [`${name} = ${this.data}`];
      return this.copied('condition', this.dialect.masked(name, factors, mask), factors, setup);
    }
    return undefined;
  }

  private paired(): Expression | undefined {
    const factors = this.factors(this.dialect.pairedAxes?.(this.core, this.picks.length));
    if (countOf(factors.pattern) > MOST_PAIRED) return undefined;
    const cells = cellsIn(factors.pattern, coreShape(factors));
    return this.copied('paired lists', this.dialect.paired(this.data, factors, cells), factors);
  }

  private mask(): Expression {
    const factors = this.factors(axesBetween(this.core[0], this.core[this.core.length - 1]));
    const name = this.scope.freshName('mask');
    return this.masked('mask', factors, name, writtenMask(this.dialect, name, factors.pattern, coreShape(factors)));
  }
}

/** There is at least one for any selection that has a cell. */
export function expressionsFor(scope: Scope, selection: Selection, most: number): Expression[] {
  const found: Expression[] = [];
  if (selection.length === 0) return found;
  for (const expression of new Search(scope, selection).all()) {
    const isNew = expression && !found.some(({ form, code }) => form === expression.form || code === expression.code);
    if (isNew && found.push(expression) === most) break;
  }
  return found;
}
