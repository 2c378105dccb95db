// The matrix of one output and one input, with what is said about it.
import {
  capitalised,
  type Finding,
  isYes,
  type Matrix,
  numbered,
  type StepLink,
  type Tokens,
} from '../../../pictures/matrix';
import { code, phrase } from '../../../pictures/phrase';
import { countText } from '../../../pictures/text';
import type { Search } from '../../in-slices';
import type { Workbench } from '../../notebook/inspections';
import { catalogueOf } from '../catalogue';
import { linkTo } from '../step-links';
import { tokensFor } from '../token-labels';
import { findCulprit } from './culprit';
import { Judge, type Noun, type Rule } from './findings';
import { axisFacing, type Guess, inquiryFor } from './guesses';
import { findPadding } from './padding';
import type { AxisPair } from './sight';
import type { Study } from './study';

const SPEAKS_OF_ORDER = /causal|subsequent|look_?ahead|\btri[lu]\b|band_part|decoder/i;

const FADED =
  'Some weights are below 1e-30 although no -inf or large fill hides them. Other scores could bring them back.';

type Cell = readonly [row: number, column: number];

export interface Outlook {
  readonly axes?: Partial<AxisPair>;
  readonly example?: number;
  readonly rule?: Rule;
  /** Asks for the step by which this row first sees this column. */
  readonly cell?: Cell;
}

export interface DependencyView {
  readonly axes: AxisPair;
  readonly nouns: { readonly rows: Noun; readonly columns: Noun };
  /** Whether the output is one number. The rows are then the examples of the input. */
  readonly isTotal: boolean;
  readonly matrix: Matrix;
  readonly example: number;
  readonly examples: number;
  readonly rule: Rule | undefined;
  readonly rules: readonly Rule[];
  readonly findings: readonly Finding[];
  /** The axes of the examples, if those see each other. */
  readonly mixedBatch?: AxisPair;
  readonly tokens: readonly Tokens[];
  readonly culprit?: { readonly cell: Cell; readonly step: StepLink };
}

/** A choice that an edit has put out of range is let go. */
const within = (index: number | undefined, count: number): number | undefined =>
  index !== undefined && index < count ? index : undefined;

function share({ cells }: Matrix): string {
  const count = cells.filter(isYes).length;
  return count === cells.length
    ? 'All of the output sees all of the input.'
    : `${countText(count)} of ${countText(cells.length)} pairs are connected.`;
}

function findingsOf(judge: Judge, rule: Rule | undefined, example: number, matrix: Matrix, input: string): Finding[] {
  const lost = judge.lostRows(example);
  if (lost.length === 0 && !matrix.cells.some(Boolean))
    return [{ words: phrase`Nothing here depends on ${code(input)}.`, tone: 'plain' }];
  const rules = [...(rule ? [rule] : []), ...judge.rules.filter((each) => each !== rule && each !== 'others')];
  const verdicts = rules.map((each) => judge.verdict(each, example, each === rule || each === 'padding'));
  if (lost.length === 0) return rule ? verdicts : [{ words: [share(matrix)], tone: 'plain' }, ...verdicts];
  const subject = capitalised(numbered(judge.nouns.rows, lost));
  return [{ words: [`${subject} ${lost.length === 1 ? 'holds' : 'hold'} only NaN.`], tone: 'bad' }, ...verdicts];
}

export function* viewOf(workbench: Workbench, study: Study, likely: Guess, outlook: Outlook): Search<DependencyView> {
  const { run } = workbench;
  const catalogue = catalogueOf(run);
  const { course } = study;
  const { input, batch } = likely;
  const [from, to] = [input.snapshot.tensor, course.output.tensor];
  const inputAxis = within(outlook.axes?.input, from.rank) ?? likely.axes.input;
  const axes = { input: inputAxis, output: within(outlook.axes?.output, to.rank) ?? axisFacing(from, inputAxis, to) };
  const inquiry = inquiryFor(course, input, axes, batch);
  const sight = yield* study.look(inquiry);

  const nounOf = (side: keyof AxisPair): Noun => (axes[side] === batch?.[side] ? 'example' : 'position');
  const nouns = { rows: nounOf('output'), columns: nounOf('input') };
  const isTotal = to.rank === 0;
  const isSequence = axes.input === likely.axes.input;
  const examples = nouns.rows === 'example' ? sight.rows : sight.examples;
  const judge = new Judge(
    sight,
    nouns,
    isSequence ? findPadding(catalogue, examples, sight.columns) : undefined,
    isTotal,
  );
  const { rules } = judge;
  const isMeantCausal = run.reached.some(({ source }) => SPEAKS_OF_ORDER.test(source.text));
  const rule = rules.find((each) => each === outlook.rule) ?? judge.likelyRule(isMeantCausal);
  const example = within(outlook.example, sight.examples) ?? judge.likelyExample(rule);
  const matrix = judge.matrix(rule, example);
  const findings = findingsOf(judge, rule, example, matrix, input.label);

  let mixedBatch: AxisPair | undefined;
  if (batch && nouns.columns === 'position' && !isTotal) {
    const across = yield* study.look(inquiryFor(course, input, batch, undefined));
    const verdict = new Judge(across, { rows: 'example', columns: 'example' }, undefined).verdict('others', 0, true);
    if (verdict.tone === 'bad') mixedBatch = batch;
    const caveat = `Examples see each other along axis ${batch.input}, so a column stands for that position in any of them.`;
    findings.push(mixedBatch ? { words: [caveat], tone: 'bad' } : verdict);
  }
  if (sight.hasFadedWeights) findings.push({ words: [FADED], tone: 'plain' });
  findings.sort((one, other) => Number(other.tone === 'bad') - Number(one.tone === 'bad'));

  const { cell } = outlook;
  let culprit: DependencyView['culprit'];
  if (cell && cell[0] < sight.rows && cell[1] < sight.columns && sight.sees(example, ...cell)) {
    const [row, column] = cell;
    const isAstray = (position: number): boolean => judge.isAstray(rule, example, row, column, position);
    const found = yield* findCulprit(inquiry, { example, row, column, isAstray }, catalogue.steps);
    const operation = found && 'primitive' in found ? found : undefined;
    const step = found && 'primitive' in found ? catalogue.stepOf(found) : (found ?? catalogue.makerOf(course.output));
    culprit = step && { cell, step: linkTo(workbench, step, operation) };
  }
  const tokens = isSequence ? tokensFor(run, [sight.rows, sight.columns], example) : [];
  return {
    axes,
    nouns,
    isTotal,
    matrix,
    example,
    examples: sight.examples,
    rule,
    rules,
    findings,
    mixedBatch,
    tokens,
    culprit,
  };
}
