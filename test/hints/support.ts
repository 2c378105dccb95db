import { describe, expect, test } from 'vitest';
import { fitsInto } from '../../src/engine';
import type { Hint } from '../../src/hints/hint';
import { countTrue } from '../../src/ops/reductions';
import { plainText } from '../../src/pictures/phrase';
import { edited } from '../../src/python/syntax/edit';
import { parse } from '../../src/python/syntax/parse';
import { textOf } from '../../src/python/syntax/source';
import { hintsOf, proposedRewrites, tryRewrite } from '../../src/runtime/hint-fixes';
import { loadModules } from '../../src/runtime/libraries';
import { Program } from '../../src/runtime/program';

/** What a test may say of a hint. Whatever it leaves out is not compared. */
export interface Expected {
  /** From 1, not counting a blank first line. */
  readonly line?: number;
  readonly underlined?: string;
  readonly message?: string;
  readonly advice?: string;
  /** `line: words` for each. */
  readonly causes?: readonly string[];
  /** The label of each picture, followed by `: count what` if it has lit cells. */
  readonly pictures?: readonly string[];
  /** The code of the fix that is offered, having been run. Null says that none is. */
  readonly fix?: string | null;
  /** What the program prints after that fix. */
  readonly fixedOutput?: string;
  /** The type of the error that the program ends with. Without it, the program must end well. */
  readonly error?: string;
}

async function examine(text: string) {
  const source = { name: 'test', text: text.replace(/^\n/, '') };
  const setting = { modules: await loadModules(text), seed: 1 };
  let printed = '';
  const write = (piece: string): void => {
    printed += piece;
  };
  const program = new Program({ ...setting, write, remark: () => undefined, trace: true, timeoutSeconds: 30 });
  const block = parse(source);
  const failure = program.run(block);
  const run = { program, setting, reached: [{ source, block, failure }] };
  const hints = hintsOf(run, (thrown) => {
    throw thrown;
  });
  const fixFor = (hint: Hint) =>
    proposedRewrites(hint, run).find((rewrite) => tryRewrite(rewrite, hint, run, 30) === 'mends');
  return { source, program, failure, printed, hints, fixFor };
}

function picturesOf(hint: Hint): string[] {
  return hint.illustrate().map(({ label, snapshot, lit }) => {
    if (!lit) return label;
    expect(lit.cells.dtype).toBe('bool');
    expect(fitsInto(lit.cells.shape, snapshot.tensor.shape)).toBe(true);
    return `${label}: ${(countTrue(lit.cells) * snapshot.tensor.size) / (lit.cells.size || 1)} ${lit.label}`;
  });
}

const summary = ({ name, span, message }: Hint): string => `${name} on line ${span.line}: ${plainText(message)}`;

/** The program gives this hint and no other. If the hint proposes changes, one must run and leave no hint at all. */
export async function expectHint(text: string, name: string, expected: Expected = {}): Promise<void> {
  const { source, program, failure, hints, fixFor } = await examine(text);
  expect(failure?.type, failure?.message).toBe(expected.error);
  expect(
    hints.map((each) => each.name),
    hints.map(summary).join('\n'),
  ).toEqual([name]);
  const [hint] = hints;
  const fix = fixFor(hint);
  const proposed = program.inspect(() => hint.rewrites?.() ?? []).map(({ code }) => code);
  if (expected.fix !== null && proposed.length > 0) expect(fix, `none of ${proposed.join(' | ')} works`).toBeDefined();
  const fixed = fix && (await examine(edited(source, fix.edits).text));
  expect(fixed?.hints.map(summary) ?? []).toEqual([]);
  expect({
    line: hint.span.line,
    underlined: textOf(hint.span),
    message: plainText(hint.message),
    advice: plainText(hint.advice),
    causes: hint.causes?.map(({ span, words }) => `${span.line}: ${plainText(words)}`) ?? [],
    pictures: program.inspect(() => picturesOf(hint)),
    fix: fix?.code ?? null,
    fixedOutput: fixed?.printed,
    error: failure?.type,
  }).toMatchObject(expected);
}

/** The program gives no hint, and ends well unless `error` names how it ends. */
export async function expectSilence(text: string, error?: string): Promise<void> {
  const { failure, hints } = await examine(text);
  expect(failure?.type, failure?.message).toBe(error);
  expect(hints.map(summary)).toEqual([]);
}

/** For each hint: programs that give it, with what it must say, and near misses. */
export type Cases = Record<
  string,
  {
    readonly fires: Record<string, readonly [code: string, expected?: Expected]>;
    readonly silent: Record<string, string>;
  }
>;

export function describeCases(cases: Cases): void {
  describe.each(Object.entries(cases))('%s', (name, { fires, silent }) => {
    test.each(Object.entries(fires))('fires for %s', (_, [code, expected]) => expectHint(code, name, expected));
    test.each(Object.entries(silent))('is silent for %s', (_, code) => expectSilence(code));
  });
}
