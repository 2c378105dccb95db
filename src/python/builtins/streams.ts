import { getAttribute } from '../core/attributes';
import { call } from '../core/calling';
import { addMethods } from '../core/define';
import { currentMachine, perRun } from '../core/machine';
import { PyType } from '../core/type';
import { PyObject, type Value } from '../core/value';
import { codePoints } from '../text/code-points';
import { addRealNames, builtin, receiver, stringOr } from './signatures';

const streamType = new PyType('TextIOWrapper', { module: '_io' });

export class OutputStream extends PyObject {
  readonly type = streamType;

  constructor(readonly name: 'stdout' | 'stderr') {
    super();
  }

  override repr(): string {
    return `<_io.TextIOWrapper name='<${this.name}>' mode='w' encoding='utf-8'>`;
  }
}

export const stdout = new OutputStream('stdout');

/** Where `print` writes. A program that has `sys` can assign to it. */
export function standardOutput(): Value {
  const sys = currentMachine().host.findModule('sys');
  return sys === undefined ? stdout : getAttribute(sys, 'stdout');
}

const output = perRun(() => ({ isMuted: false }));

/** For a library that repeats a call which the real one makes once. */
export function withoutOutput<Result>(work: () => Result): Result {
  const state = output();
  const { isMuted } = state;
  state.isMuted = true;
  try {
    return work();
  } finally {
    state.isMuted = isMuted;
  }
}

/** Writes to one of our streams, or to any object that has a `write` method. */
export function writeTo(file: Value, text: string): void {
  if (output().isMuted) return;
  if (file instanceof OutputStream) currentMachine().host.write(text, file.name);
  else call(getAttribute(file, 'write'), [text]);
}

const self = receiver<OutputStream>(streamType);

addMethods(streamType, [
  builtin('TextIOWrapper.write', {
    doc: 'Writes text as it is, and returns its length.',
    params: { self, text: stringOr((given) => `write() argument must be str, not ${given}`) },
    run({ self, text }) {
      writeTo(self, text);
      return codePoints(text).length;
    },
  }),
  builtin('TextIOWrapper.flush', {
    doc: 'Does nothing: output is never held back.',
    params: { self },
    run: () => null,
  }),
  builtin('TextIOWrapper.isatty', { doc: 'False: output goes to no terminal.', params: { self }, run: () => false }),
]);
addRealNames(streamType, 'buffer close closed encoding errors fileno mode name reconfigure writable writelines');
