// Reading and changing the print options.

import { PyDict } from '../../../python/containers/dict';
import { tryFloat, tryIndex } from '../../../python/core/conversion';
import type { Arguments } from '../../../python/core/define';
import { typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { SimpleManager } from '../../../python/core/manager';
import { PyFloat } from '../../../python/core/number';
import {
  anything,
  flag,
  float,
  int,
  keywordOnly,
  optional,
  type Param,
  param,
  string,
} from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { PyType } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { define } from '../core/define';
import { FLOAT_MODES, optionsWith, type PrintOptions, SIGNS, settings } from './options';

function choiceOf<Choice extends Value>(choices: readonly Choice[], message: string): Param<Choice> {
  return param((value) => {
    if (choices.includes(value as Choice)) return value as Choice;
    throw valueError(message);
  });
}

const precision = param((value) => {
  const digits = tryIndex(value);
  if (digits === undefined) throw typeError('precision must be an integer');
  return Number(digits);
});

const threshold = param((value) => {
  const size = tryFloat(value);
  if (size === undefined) throw typeError('threshold must be numeric');
  if (Number.isNaN(size)) throw valueError('threshold must be non-NAN, try sys.maxsize for untruncated representation');
  return size;
});

const legacy = param((value): PrintOptions['legacy'] => {
  if (value === false || value === '1.21' || value === '1.25') return value;
  throw unsupportedError(`Printing with legacy=${repr(value)}`);
});

export const OPTION_PARAMS = {
  precision: optional(precision),
  threshold: optional(threshold),
  edgeitems: optional(int),
  linewidth: optional(float),
  suppress: optional(flag),
  nanstr: optional(string),
  infstr: optional(string),
  formatter: optional(anything),
  sign: optional(choiceOf(SIGNS, "sign option must be one of ' ', '+', or '-'")),
  floatmode: optional(
    choiceOf(FLOAT_MODES, `floatmode option must be one of ${FLOAT_MODES.map((mode) => `"${mode}"`).join(', ')}`),
  ),
  legacy: keywordOnly(optional(legacy)),
  override_repr: keywordOnly(optional(anything)),
};

/** Any change also clears the two options that hold functions. */
function setOptions({ formatter = null, override_repr = null, ...changes }: Arguments<typeof OPTION_PARAMS>): void {
  settings().current = optionsWith({ ...changes, formatter, override_repr });
}

function optionValue(option: Value): Value {
  if (typeof option !== 'number' || Number.isSafeInteger(option)) return option;
  // `sys.maxsize`, the usual way to lift a limit, is held as the float next to it.
  return option === 2 ** 63 ? 2n ** 63n - 1n : new PyFloat(option);
}

function optionsDict(): PyDict {
  return new PyDict(Object.entries(settings().current).map(([name, option]) => [name, optionValue(option)]));
}

const managerType = new PyType('_GeneratorContextManager', { module: 'contextlib' });

export const optionFunctions = [
  define('numpy.set_printoptions', {
    doc: 'Changes how arrays are printed for the rest of the run.',
    params: OPTION_PARAMS,
    run: setOptions,
  }),
  define('numpy.get_printoptions', { doc: 'The print options in force, as a dict.', params: {}, run: optionsDict }),
  define('numpy.printoptions', {
    doc: 'Changes how arrays are printed inside a `with` block.',
    params: OPTION_PARAMS,
    run(changes) {
      let outer = settings().current;
      return new SimpleManager(managerType, [], {
        enter() {
          outer = settings().current;
          setOptions(changes);
          return optionsDict();
        },
        exit() {
          settings().current = outer;
          return false;
        },
      });
    },
  }),
];
