// Looks for a draft that runs, by changing one guess at a time and keeping the change that gets furthest.
import { isFloat } from '../../engine/dtype';
import { apply } from '../../ops/basics';
import { holdsAnywhere } from '../../ops/reductions';
import type { Value } from '../../python/core/value';
import { type Span, textOf } from '../../python/syntax/source';
import type { Block } from '../../python/syntax/tree';
import { findTensors } from '../../trace/tensors-in';
import { type Failure, Program, type Setting, tryParse } from '../program';
import { type Choices, Draft, type Surroundings } from './draft';
import type { Writer } from './writers';

const SETUP_MILLISECONDS = 10_000;
const TRIAL_MILLISECONDS = 1500;
const SEARCH_MILLISECONDS = 5000;
/** How many trials in a row may get no further. Another guess is unlikely to get round a feature that we lack. */
const PATIENCE = { usual: 250, unsupported: 25 };
const LEFT_PADDING_REMARK = '# The mask pads on the left, which gives NaN here. Padding on the right does not.';

const holdsNaN = (value: Value): boolean =>
  findTensors([], value, undefined).some(
    ([tensor]) => isFloat(tensor.dtype) && holdsAnywhere(() => apply('isnan', tensor)),
  );

/** The notebook up to the place of the call, run again where nobody sees it. */
export class Scratch {
  readonly program: Program;
  readonly variables: ReadonlyMap<string, Value>;
  private deadline = performance.now() + SETUP_MILLISECONDS;

  constructor(setting: Setting, before: Block) {
    this.program = new Program({
      ...setting,
      trace: false,
      timeoutSeconds: Number.POSITIVE_INFINITY,
      write: () => undefined,
      remark: () => undefined,
      shouldStop: () => performance.now() > this.deadline,
    });
    this.program.run(before);
    this.variables = new Map(this.program.interpreter.globals.entries());
  }

  /** Gives the value of one variable too, and whether any that it set holds NaN, since they are gone afterwards. */
  run(block: Block, resultName: string): { failure?: Failure; result?: Value; hasNaN: boolean } {
    const { globals } = this.program.interpreter;
    this.deadline = performance.now() + TRIAL_MILLISECONDS;
    const failure = this.program.run(block);
    const result = globals.variable(resultName).value;
    const made = [...globals.entries()].filter(([name, value]) => value !== this.variables.get(name));
    const hasNaN = !failure && this.program.inspect(() => made.some(([, value]) => holdsNaN(value)));
    for (const [name] of [...globals.entries(), ...this.variables])
      globals.variable(name).value = this.variables.get(name);
    return { failure, result, hasNaN };
  }
}

interface Attempt {
  readonly choices: Choices;
  readonly doubts: ReadonlyMap<string, number>;
  readonly text: string;
  /** How far it got in each call that was open when it failed, from the outermost. Undefined if it ran. */
  readonly progress: readonly number[] | undefined;
  /** The error's message and the code that raised it. */
  readonly evidence: string;
  readonly isUnsupported?: boolean;
  readonly hasNaN?: boolean;
}

function isFurther(one: Attempt, other: Attempt): boolean {
  if (!one.progress || !other.progress) return other.progress !== undefined;
  const depth = one.progress.findIndex((place, level) => place !== other.progress?.[level]);
  return depth >= 0 && one.progress[depth] > (other.progress[depth] ?? -1);
}

/** Each differs in one choice. Those about a name in the error come first, and then the likelier options. */
function neighboursOf({ choices, doubts, evidence }: Attempt): Choices[] {
  const words = new Set(evidence.split(/\W+/));
  const changes = [...doubts].flatMap(([key, count]) => {
    const isBlamed = words.has(key.split(/[ .]/).at(-1) ?? '');
    const isShared = /^(layout|sequence|keys|lengths)$/.test(key);
    const cost = (option: number): number => option * (isShared ? 0.4 : isBlamed ? 0.7 : 2);
    return Array.from({ length: count }, (_, option) => ({ key, option, cost: cost(option) }));
  });
  return changes
    .sort((one, other) => one.cost - other.cost)
    .map(({ key, option }) => new Map(choices).set(key, option));
}

export interface Search {
  readonly scratch: Scratch;
  readonly surroundings: Surroundings;
  readonly write: Writer;
  /** What has to run after the written lines. */
  readonly after: Block;
}

function attempt({ scratch, after }: Search, draft: Draft, choices: Choices, text: string): Attempt {
  const source = { name: 'trial', text: `${text}\n${draft.check}` };
  const parsed = tryParse(source);
  const common = { choices, doubts: draft.doubts, text, evidence: '' };
  if ('failure' in parsed) return { ...common, progress: [Number.NEGATIVE_INFINITY] };
  const { failure, result = null, hasNaN } = scratch.run([...parsed.block, ...after], draft.result);
  if (!failure) {
    // A result that has no picture is echoed instead.
    const isUnseen = result !== null && findTensors([], result, undefined).length === 0;
    return { ...common, text: isUnseen ? `${text}\n${draft.result}` : text, progress: undefined, hasNaN };
  }
  const places = [...failure.callers.toReversed(), ...(failure.site ? [failure.site] : [])];
  // Drafts differ in length, so all that counts in one is whether it reached its last statement, or the check after that.
  const lastStart = parsed.block.findLast(({ span }) => span.start < text.length)?.span.start ?? 0;
  const stage = ({ start }: Span): number => (start > text.length ? -1 : start >= lastStart ? -2 : -3);
  const measure = (place: Span): number => (place.source === source ? stage(place) : place.end);
  const evidence = [failure.message, ...places.filter((place) => place.source !== source).map(textOf)].join(' ');
  return { ...common, progress: places.map(measure), evidence, isUnsupported: failure.type === 'UnsupportedError' };
}

/** Yields between trials, so that the worker can hear other questions. Returns the best text, whether or not it ran. */
export function* search(task: Search): Generator<void, string> {
  const deadline = performance.now() + SEARCH_MILLISECONDS;
  const tried = new Set<string>();
  const tryOut = (choices: Choices, isPaddedLeft = false): Attempt | undefined => {
    const draft = new Draft(task.surroundings, choices, isPaddedLeft);
    task.write(draft);
    const text = draft.finish();
    if (tried.has(text)) return undefined;
    tried.add(text);
    return attempt(task, draft, choices, text);
  };
  let best = tryOut(new Map()) as Attempt;
  let waiting = neighboursOf(best);
  let triedAtBest = 0;
  while (best.progress && performance.now() < deadline) {
    if (tried.size - triedAtBest > PATIENCE[best.isUnsupported ? 'unsupported' : 'usual']) break;
    const choices = waiting.shift();
    if (!choices) break;
    const next = tryOut(choices);
    if (!next) continue;
    yield;
    if (isFurther(next, best)) {
      best = next;
      triedAtBest = tried.size;
      waiting = [...neighboursOf(next), ...waiting];
    } else if (!isFurther(best, next) && waiting.length < PATIENCE.usual) waiting.push(...neighboursOf(next));
  }
  // Padding on the left leaves the first queries of a causal mask with no key, which is the NaN that people come with.
  const provoked = best.progress || best.hasNaN ? undefined : tryOut(best.choices, true);
  return provoked?.hasNaN ? `${LEFT_PADDING_REMARK}\n${provoked.text}` : best.text;
}
