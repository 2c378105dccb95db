// `np.errstate`, `np.seterr` and `np.geterr`.

import { PyDict } from '../../../python/containers/dict';
import { BoundMethod, call } from '../../../python/core/calling';
import { type Arguments, setConstructor } from '../../../python/core/define';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { SimpleManager } from '../../../python/core/manager';
import { anything, keywordOnly, optional, param, rest, restKeywords, unsupported } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { PyType } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { define } from '../core/define';
import { errorState, type Mode, type Modes, TROUBLES, withModes } from './float-errors';

const mode = optional(
  param((value): Mode => {
    if (value === 'ignore' || value === 'warn' || value === 'raise') return value;
    if (value === 'call' || value === 'print' || value === 'log') throw unsupportedError(`The error mode '${value}'`);
    throw valueError(`invalid error mode ${repr(value)}`);
  }),
);

const MODE_PARAMS = { all: mode, divide: mode, over: mode, under: mode, invalid: mode };

function changesIn(args: Arguments<typeof MODE_PARAMS>): Partial<Modes> {
  return Object.fromEntries(TROUBLES.map((trouble) => [trouble, args[trouble] ?? args.all]).filter(([, set]) => set));
}

const currentModes = (): PyDict => new PyDict(Object.entries(errorState().modes));

const errstateType = new PyType('errstate', { module: 'numpy' });

class ModeManager extends SimpleManager {
  constructor(private readonly changes: Partial<Modes>) {
    let saved = errorState().modes;
    super(errstateType, [], {
      enter() {
        saved = errorState().modes;
        errorState().modes = { ...saved, ...changes };
        return null;
      },
      exit() {
        errorState().modes = saved;
        return false;
      },
    });
  }

  /** As a decorator. */
  override call([decorated]: readonly Value[]): Value {
    const wrapper = define('numpy.errstate.inner', {
      doc: 'Calls a function under an error state.',
      params: { args: rest(anything), kwargs: restKeywords },
      run: ({ args, kwargs }) => withModes(this.changes, () => call(decorated, args, kwargs)),
    });
    return Object.assign(wrapper, { getFor: (instance: Value) => new BoundMethod(instance, wrapper) });
  }
}

const named = keywordOnly(mode);

setConstructor(
  errstateType,
  define('numpy.errstate', {
    doc: 'A context in which floating-point trouble is ignored or raised.',
    params: { call: keywordOnly(unsupported), all: named, divide: named, over: named, under: named, invalid: named },
    run: (args) => new ModeManager(changesIn(args)),
  }),
);

export const errorFunctions = [
  errstateType,
  define('numpy.geterr', { doc: 'How each kind of floating-point trouble is handled.', params: {}, run: currentModes }),
  define('numpy.seterr', {
    doc: 'Sets how floating-point trouble is handled, and returns the old settings.',
    params: MODE_PARAMS,
    run(args) {
      const old = currentModes();
      errorState().modes = { ...errorState().modes, ...changesIn(args) };
      return old;
    },
  }),
];
