import { builtin } from '../builtins/signatures';
import { OutputStream, stdout } from '../builtins/streams';
import { PyRange } from '../containers/range';
import { PyRecord } from '../containers/record';
import { PyList, PyTuple, tupleType } from '../containers/sequences';
import { call } from '../core/calling';
import { errorOf, systemExitType, unsupportedError } from '../core/errors';
import { MAXIMUM_CALL_DEPTH } from '../core/limits';
import { currentMachine, perRun } from '../core/machine';
import { PyModule } from '../core/module';
import { PyFloat, plain } from '../core/number';
import { anything, int, optional } from '../core/params';
import { PyType, typeName, typeOf } from '../core/type';
import { isInt, type Value } from '../core/value';

function record(name: string, fields: Readonly<Record<string, Value>>): PyRecord {
  return new PyRecord(new PyType(name, { module: 'sys', bases: [tupleType] }), fields);
}

/** In CPython's memory. The room that a list or dict has to spare depends on its history, so those are left out. */
function sizeInBytes(given: Value): Value {
  const value = plain(given);
  if (isInt(value) || typeof value === 'boolean') {
    const bits = BigInt(value).toString(2).replace('-', '').length;
    return 24 + 4 * Math.ceil(bits / 30);
  }
  if (value instanceof PyFloat) return 24;
  if (value instanceof PyRange) return 48;
  if (value instanceof PyTuple) return 40 + 8 * value.items.length;
  const measure = typeOf(value).lookup('__sizeof__');
  if (measure === undefined) throw unsupportedError(`sys.getsizeof of '${typeName(value)}'`);
  return call(measure, [value]);
}

const recursion = perRun(() => ({ limit: MAXIMUM_CALL_DEPTH }));

const members = [
  builtin('sys.getsizeof', {
    doc: 'The bytes that an object itself takes in CPython.',
    params: { object: anything },
    run: ({ object }) => sizeInBytes(object),
  }),
  builtin('sys.setrecursionlimit', {
    doc: 'Accepts a higher limit, although calls still cannot nest more than 1,000 deep.',
    params: { limit: int },
    run({ limit }) {
      if (limit < MAXIMUM_CALL_DEPTH) throw unsupportedError('Lowering the recursion limit');
      recursion().limit = limit;
    },
  }),
  builtin('sys.exit', {
    doc: 'Ends the program by raising SystemExit.',
    params: { status: optional(anything) },
    run({ status }) {
      throw status === undefined ? errorOf(systemExitType) : errorOf(systemExitType, status);
    },
  }),
  builtin('sys.exception', {
    doc: 'The exception that is being handled, or None.',
    params: {},
    run: () => currentMachine().handling.at(-1),
  }),
  builtin('sys.getrecursionlimit', { doc: 'How deeply calls may nest.', params: {}, run: () => recursion().limit }),
];

export const sysModule = new PyModule('sys', {
  members,
  values: {
    stdout,
    stderr: new OutputStream('stderr'),
    maxsize: 2n ** 63n - 1n,
    maxunicode: 0x10ffff,
    platform: 'linux',
    byteorder: 'little',
    version: '3.12.0 (Stridescope)',
    version_info: record('version_info', { major: 3, minor: 12, micro: 0, releaselevel: 'final', serial: 0 }),
    float_info: record('float_info', {
      max: new PyFloat(Number.MAX_VALUE),
      max_exp: 1024,
      max_10_exp: 308,
      min: new PyFloat(2.2250738585072014e-308),
      min_exp: -1021,
      min_10_exp: -307,
      dig: 15,
      mant_dig: 53,
      epsilon: new PyFloat(Number.EPSILON),
      radix: 2,
      rounds: 1,
    }),
  },
  variables: () => ({ path: new PyList([]) }),
  realNames: `__stderr__ __stdin__ __stdout__ _getframe abiflags addaudithook api_version argv audit base_exec_prefix base_prefix
    breakpointhook builtin_module_names call_tracing copyright displayhook dont_write_bytecode exc_info excepthook
    exec_prefix executable flags float_repr_style get_int_max_str_digits getallocatedblocks getdefaultencoding
    getfilesystemencoding getprofile getrefcount getswitchinterval gettrace hash_info hexversion
    implementation int_info intern is_finalizing meta_path modules monitoring orig_argv path_hooks prefix
    set_int_max_str_digits setprofile setswitchinterval settrace stdin stdlib_module_names
    thread_info unraisablehook warnoptions`,
});
