// The public `run` is also called from plain JavaScript, so nothing about its arguments is taken on trust.
import type { RunOptions } from '../runtime/run';

const OPTION_NAMES = ['timeoutSeconds', 'trace', 'seed', 'files'];

/** Unlike `instanceof`, it holds for values from a frame or a test runner's sandbox. */
const kindOf = (value: unknown): string => Object.prototype.toString.call(value).slice('[object '.length, -1);

const isRecord = (value: unknown): value is Record<string, unknown> => kindOf(value) === 'Object';
const isBytes = (value: unknown): value is Uint8Array => kindOf(value) === 'Uint8Array';
const isSeed = (value: unknown): value is number => typeof value === 'number' && value === value >>> 0;

function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === 'bigint') return `${value}n`;
  return Object(value) === value ? `a value of type ${kindOf(value)}` : String(value);
}

function refuse(name: string, wanted: string, given: unknown): never {
  throw new TypeError(`stridescope: ${name} must be ${wanted}, not ${shown(given)}`);
}

const withoutLeadingDot = (path: string): string => path.replace(/^(\.\/)+/, '');

/** It copies the bytes, since the caller may change them before the run begins. */
function fileReader(files: Record<string, unknown>): RunOptions['readFile'] {
  const contents = new Map<string, Uint8Array>();
  for (const [path, content] of Object.entries(files)) {
    if (typeof content !== 'string' && !isBytes(content))
      refuse(`options.files[${JSON.stringify(path)}]`, 'a Uint8Array or a string', content);
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : new Uint8Array(content);
    contents.set(withoutLeadingDot(path), bytes);
  }
  return (path) => contents.get(withoutLeadingDot(path));
}

export function checkedCode(code: unknown): string {
  return typeof code === 'string' ? code : refuse('the code', 'a string', code);
}

export function checkedOptions(options: unknown = {}): RunOptions {
  if (!isRecord(options)) refuse('options', 'an object', options);
  // A misspelt option that was passed over would give a plausible wrong answer.
  const unknown = Object.keys(options).find((name) => !OPTION_NAMES.includes(name));
  if (unknown !== undefined)
    throw new TypeError(`stridescope: there is no option "${unknown}"; the options are ${OPTION_NAMES.join(', ')}`);
  const { timeoutSeconds, trace, seed, files = {} } = options;
  if (timeoutSeconds !== undefined && !(typeof timeoutSeconds === 'number' && timeoutSeconds > 0))
    refuse('options.timeoutSeconds', 'a number above 0, or Infinity for no limit', timeoutSeconds);
  if (trace !== undefined && typeof trace !== 'boolean') refuse('options.trace', 'true or false', trace);
  if (seed !== undefined && !isSeed(seed)) refuse('options.seed', 'a whole number from 0 to 4294967295', seed);
  if (!isRecord(files)) refuse('options.files', 'an object that has the contents of each path', files);
  return { timeoutSeconds, trace, seed, readFile: fileReader(files) };
}
