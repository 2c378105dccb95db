// `argparse`, for a pasted script. A notebook has no command line, so every argument takes its default.
import { defineClass } from '../classes/define-class';
import { PyInstance } from '../classes/instance';
import { PyList, PyTuple } from '../containers/sequences';
import { call } from '../core/calling';
import { define } from '../core/define';
import { unsupportedError } from '../core/errors';
import { PyModule } from '../core/module';
import {
  anything,
  flag,
  instanceOf,
  items,
  keywordOnly,
  omittable,
  optional,
  rest,
  restKeywords,
  string,
  unsupported,
  withDefault,
} from '../core/params';
import { repr } from '../core/repr';
import type { Value } from '../core/value';
import { defineNamespace } from './types';

const SUPPRESS = '==SUPPRESS==';

interface Argument {
  readonly flags: readonly string[];
  readonly destination: string;
  /** Undefined if the script cannot do without it. */
  readonly fallback: Value | undefined;
  readonly convert: Value | undefined;
}

class Parser extends PyInstance {
  readonly declared: Argument[] = [];
  /** From `set_defaults`. */
  readonly overrides = new Map<string, Value>();

  override references(): (Value | undefined)[] {
    return [...this.declared.map(({ fallback }) => fallback), ...this.overrides.values()];
  }
}

const self = instanceOf(Parser);
/** It only matters to a command line or to the help text. */
const unread = keywordOnly(optional(anything));

const namespaceType = defineNamespace('argparse.Namespace', 'Namespace', {
  methods: [
    define('Namespace.__contains__', {
      doc: 'Whether it has an attribute of this name.',
      params: { self: instanceOf(PyInstance), key: string },
      run: ({ self, key }) => self.ownAttributes.has(key),
    }),
  ],
});

const negatableType = defineClass('argparse.BooleanOptionalAction');

/** The default that each action has of its own. */
const ACTIONS = new Map<Value, Value>([
  ...['store', 'store_const', 'append', 'append_const', 'extend', 'count', negatableType].map(
    (action) => [action, null] as const,
  ),
  ['store_true', false],
  ['store_false', true],
  ['version', SUPPRESS],
]);

const addArgument = define('ArgumentParser.add_argument', {
  doc: 'Declares an argument, which will take its default.',
  params: {
    self,
    flags: rest(string),
    action: keywordOnly(withDefault(anything, 'store')),
    nargs: unread,
    default: keywordOnly(omittable(anything)),
    type: unread,
    required: keywordOnly(withDefault(flag, false)),
    dest: keywordOnly(optional(string)),
    ...{ const: unread, choices: unread, help: unread, metavar: unread, version: unread },
  },
  run({ self, flags, action, nargs, default: given, type, required, dest }) {
    if (!ACTIONS.has(action)) throw unsupportedError(`The action ${repr(action)} of argparse`);
    if (flags.length === 0 || self.declared.some((earlier) => earlier.flags.some((each) => flags.includes(each))))
      throw unsupportedError('A command-line argument without a name of its own');
    const name = flags.find((each) => each.startsWith('--')) ?? flags[0];
    const isOption = name.startsWith('-');
    const destination = dest ?? (isOption ? name.replace(/^-+/, '').replaceAll('-', '_') : name);
    const stated = given === undefined ? self.overrides.get(destination) : given;
    const usual = !isOption && nargs === '*' ? new PyList([]) : ACTIONS.get(action);
    const isNeeded = required || (!isOption && nargs !== '?' && nargs !== '*');
    const fallback = isNeeded ? undefined : stated === undefined ? usual : stated;
    self.declared.push({ flags, destination, fallback, convert: type });
  },
});

function parse({ declared, overrides }: Parser, words: readonly Value[] = []): Value {
  if (words.length > 0) throw unsupportedError('Parsing a command line', 'change the defaults instead');
  const values = new Map<string, Value>();
  for (const { flags, destination, fallback, convert } of declared) {
    if (fallback === undefined) throw unsupportedError(`The required argument ${flags[0]}`, 'give it a default');
    if (fallback === SUPPRESS || values.has(destination)) continue;
    values.set(destination, typeof fallback === 'string' && convert ? call(convert, [fallback]) : fallback);
  }
  for (const [name, value] of overrides) if (!values.has(name)) values.set(name, value);
  return call(namespaceType, [], values);
}

const PARSING = { self, args: optional(items), namespace: unsupported };

const parserType = defineClass('argparse.ArgumentParser', {
  allocate: (type) => new Parser(type),
  realNames: 'add_subparsers description error exit format_help format_usage get_default print_help print_usage prog',
  methods: [
    define('ArgumentParser.__init__', {
      doc: 'A reader of command lines.',
      params: {
        self,
        ...{ prog: optional(anything), usage: optional(anything), description: optional(anything), epilog: unread },
        ...{ formatter_class: unread, add_help: unread, allow_abbrev: unread, fromfile_prefix_chars: unread },
        ...{ parents: keywordOnly(unsupported), prefix_chars: keywordOnly(unsupported), exit_on_error: unread },
        ...{ argument_default: keywordOnly(unsupported), conflict_handler: unread },
      },
      run: () => null,
    }),
    addArgument,
    define('ArgumentParser.add_argument_group', {
      doc: 'A heading for some arguments in the help text.',
      params: { self, title: optional(anything), description: optional(anything) },
      run: ({ self }) => self,
    }),
    define('ArgumentParser.add_mutually_exclusive_group', {
      doc: 'A place for arguments of which at most one may be given.',
      params: { self, required: keywordOnly(withDefault(flag, false)) },
      run({ self, required }) {
        if (required) throw unsupportedError('A required group of arguments');
        return self;
      },
    }),
    define('ArgumentParser.set_defaults', {
      doc: 'Changes some defaults, or adds values that no argument has.',
      params: { self, kwargs: restKeywords },
      run({ self: { declared, overrides }, kwargs }) {
        for (const [name, value] of kwargs) overrides.set(name, value);
        for (const [place, argument] of declared.entries()) {
          if (kwargs.has(argument.destination) && argument.fallback !== undefined)
            declared[place] = { ...argument, fallback: kwargs.get(argument.destination) };
        }
      },
    }),
    define('ArgumentParser.parse_args', {
      doc: 'An object that holds the default of each argument.',
      params: PARSING,
      run: ({ self, args }) => parse(self, args),
    }),
    define('ArgumentParser.parse_known_args', {
      doc: 'The same as `parse_args`, with an empty list of the words that are left over.',
      params: PARSING,
      run: ({ self, args }) => new PyTuple([parse(self, args), new PyList([])]),
    }),
  ],
});

const formatters = ['', 'ArgumentDefaults', 'RawDescription', 'RawText'].map((kind) =>
  defineClass(`argparse.${kind}HelpFormatter`),
);

export const argparseModule = new PyModule('argparse', {
  members: [parserType, namespaceType, negatableType, ...formatters],
  values: { SUPPRESS },
  isFragment: true,
});
