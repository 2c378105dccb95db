import { PyObject } from './value';

/** A value that we do not model. Every protocol refuses, but for those that a subclass gives it. */
export abstract class Opaque extends PyObject {
  abstract refuse(): never;
}

function refuse(this: Opaque): never {
  return this.refuse();
}

// Left out, a protocol would raise a TypeError or fall back on a default, where the real value may have an answer.
for (const protocol of [
  'repr',
  'truth',
  'asIndex',
  'asInt',
  'asFloat',
  'round',
  'absolute',
  'unary',
  'binary',
  'compare',
  'length',
  'iterate',
  'contains',
  'getItem',
  'setItem',
] as const) {
  Opaque.prototype[protocol] = refuse;
}
