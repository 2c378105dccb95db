// `stridescope.puzzle`. It draws every input and solves it at once, so a badly written puzzle fails where it is defined.
import { getAttribute } from '../../../python/core/attributes';
import { call, isCallable } from '../../../python/core/calling';
import { define, NativeFunction } from '../../../python/core/define';
import { typeError, valueError } from '../../../python/core/errors';
import { currentMachine, perRun } from '../../../python/core/machine';
import { PyModule } from '../../../python/core/module';
import { anything, flag, keywordOnly, optional, param, string, withDefault } from '../../../python/core/params';
import { typeName } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { PyFunction } from '../../../python/evaluator/functions';
import { parse } from '../../../python/syntax/parse';
import { ParseError, type Source, type Span } from '../../../python/syntax/source';
import type { Block } from '../../../python/syntax/tree';
import { isOneExpression, type Names } from './expression';
import { agrees, inputsText, isViewOfInput, newTrial, readInputs, type Trial } from './trials';

/** The example and 16 more. */
const TRIALS = 17;

export interface Puzzle {
  /** The first is the one that is shown. */
  readonly trials: readonly Trial[];
  /** The modules and library functions that the notebook had imported. */
  readonly libraries: Names;
  readonly solution: string;
  readonly hint: string | undefined;
  readonly why: string | undefined;
  readonly needsView: boolean;
}

/** Those that the run has defined, by their cells. */
export const puzzles = perRun(() => new Map<Source, Puzzle>());

const inputMaker = param((value) => {
  if (value instanceof PyFunction && value.signature.parameters.length === 0)
    throw typeError('inputs is called with a random generator, so give it a parameter: def inputs(rng)');
  if (isCallable(value)) return value;
  throw typeError(`inputs must be a function that makes a dict from a random generator, not ${typeName(value)}`);
});

const solutionText = param((value) => {
  if (typeof value === 'string') return value.trim();
  throw typeError(`the solution must be an expression in quotes, such as 'x[::-1]', not ${typeName(value)}`);
});

function parseSolution(text: string): Block {
  try {
    const block = parse({ name: 'solution', text });
    if (isOneExpression(block)) return block;
  } catch (thrown) {
    throw thrown instanceof ParseError ? valueError(`the solution is not valid Python: ${thrown.message}`) : thrown;
  }
  throw valueError('the solution must be one expression');
}

function importedLibraries(): Names {
  const isLibrary = (value: Value): boolean => value instanceof PyModule || value instanceof NativeFunction;
  return new Map([...currentMachine().globals.entries()].filter(([, value]) => isLibrary(value)));
}

/** The seeds are fixed, so every learner is checked on the inputs that the author was. */
function drawInputs(inputs: Value, count: number): Names[] {
  const newGenerator = getAttribute(currentMachine().host.findModule('numpy.random') ?? null, 'default_rng');
  return Array.from({ length: count }, (_, seed) =>
    readInputs(call(inputs, [call(newGenerator, [seed])]), 'what inputs(rng) returns'),
  );
}

function checkNames([shown, ...others]: readonly Names[]): void {
  const namesOf = (inputs: Names): string => [...inputs.keys()].sort().join(', ');
  const odd = others.find((inputs) => namesOf(inputs) !== namesOf(shown));
  if (odd) throw valueError(`the example has the inputs (${namesOf(shown)}), but inputs(rng) gave (${namesOf(odd)})`);
}

function checkTargets(trials: readonly Trial[], needsView: boolean): void {
  if (trials.every(({ target }) => agrees(target.tensor, trials[0].target.tensor)))
    throw valueError('the target never changes, so a pasted answer would pass: make the inputs depend on rng');
  const copied = needsView && trials.find((trial) => !isViewOfInput(trial, trial.target.tensor));
  if (copied) throw valueError(`view=True, but the solution gives a copy for ${inputsText(copied.inputs)}`);
}

function bind(inputs: Names, span: Span): void {
  const { globals, host } = currentMachine();
  for (const [name, value] of inputs) {
    globals.variable(name).value = value;
    host.observer?.bind({ kind: 'name', name, span }, value, 'module');
  }
}

export const puzzle: NativeFunction = define('stridescope.puzzle', {
  doc: 'Sets a puzzle: the next code cell must give what the solution does, for any dict that inputs(rng) makes.',
  params: {
    inputs: inputMaker,
    solution: solutionText,
    example: keywordOnly(optional(anything)),
    hint: keywordOnly(optional(string)),
    why: keywordOnly(optional(string)),
    view: keywordOnly(withDefault(flag, false)),
  },
  run({ inputs, solution, example, hint, why, view: needsView }) {
    const site = currentMachine().site as Span;
    const block = parseSolution(solution);
    const libraries = importedLibraries();
    const given = example === undefined ? [] : [readInputs(example, 'example')];
    const all = [...given, ...drawInputs(inputs, TRIALS - given.length)];
    checkNames(all);
    const trials = all.map((each) => newTrial(block, libraries, each));
    checkTargets(trials, needsView);
    bind(all[0], site);
    puzzles().set(site.source, { trials, libraries, solution, hint, why, needsView });
  },
});
