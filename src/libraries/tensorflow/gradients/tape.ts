// `tf.GradientTape`, on the engine's tape.

import { allAxes, copy, isFloat, type Slot, sameShape, setTaping, sizeOf, type Tensor } from '../../../engine';
import { apply, cast, full, positions } from '../../../ops/basics';
import { stack } from '../../../ops/concatenate';
import { broadcastTo, reshape } from '../../../ops/views';
import { PyTuple } from '../../../python/containers/sequences';
import { addMethods, define as defineNative, setConstructor } from '../../../python/core/define';
import { attributeError, runtimeError, typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { tick } from '../../../python/core/machine';
import { SimpleManager } from '../../../python/core/manager';
import { PyModule } from '../../../python/core/module';
import { anything, flag, instanceOf, optional, param, withDefault } from '../../../python/core/params';
import { repr, str } from '../../../python/core/repr';
import { PyType, Singleton, typeName } from '../../../python/core/type';
import { PyObject, type Value } from '../../../python/core/value';
import { gradientsOf } from '../../gradients';
import { convert } from '../core/conversion';
import { defineUnnamed, off, runtimeOption } from '../core/define';
import { tupleShape } from '../core/errors';
import { flatten, mapLeaves } from '../core/nest';
import { ProgramTape } from '../core/tapes';
import { eager, PythonClass, TfTensor, Variable } from '../core/values';
import { SparseParts } from './sparse';

export const gradientTapeType = new PythonClass('GradientTape', { module: 'tensorflow.python.eager.backprop' });

class GradientTape extends PyObject {
  readonly type = gradientTapeType;
  /** Missing before the first `with`, and once a tape that is not persistent has been used. */
  tape: ProgramTape | undefined;
  isRecording = false;

  constructor(
    readonly isPersistent: boolean,
    private readonly watchesVariables: boolean,
  ) {
    super();
  }

  start(): void {
    if (this.isRecording)
      throw valueError('Tape is still recording, This can happen if you try to re-enter an already-active tape.');
    this.tape ??= new ProgramTape(this.watchesVariables);
    setTaping(this.tape, true);
    this.isRecording = true;
  }

  stop(): void {
    if (this.tape) setTaping(this.tape, false);
    this.isRecording = false;
  }

  /** The record, for one set of gradients. */
  use(): ProgramTape {
    const { tape } = this;
    if (!tape)
      throw runtimeError(
        'A non-persistent GradientTape can only be used to compute one set of gradients (or jacobians)',
      );
    if (this.isPersistent) return tape;
    this.stop();
    this.tape = undefined;
    return tape;
  }

  override enter(): Value {
    this.start();
    return this;
  }

  override exit(): boolean {
    this.stop();
    return false;
  }

  override references(): Iterable<Value> {
    return this.tape?.variables ?? [];
  }
}

const choiceType = new PyType('UnconnectedGradients');
const [NONE, ZERO] = ['NONE', 'ZERO'].map((name) => new Singleton(choiceType, `UnconnectedGradients.${name}`));
export const unconnectedGradients = new PyModule('tensorflow.UnconnectedGradients', { values: { NONE, ZERO } });

/** Whether a source that the target does not depend on gets zeros, rather than None. */
const unconnected_gradients = withDefault(
  param((value) => {
    if (value === NONE || value === 'none') return false;
    if (value === ZERO || value === 'zero') return true;
    throw valueError(`Unknown value for unconnected_gradients: ${repr(value)}`);
  }),
  'none',
);

function tensorIn(value: Value): Tensor {
  if (value instanceof TfTensor) return value.tensor;
  if (value === null) throw typeError('Cannot convert the argument `type_value`: None to a TensorFlow DType.');
  throw attributeError(`'${typeName(value)}' object has no attribute '_id'`);
}

const slotsOf = (tape: ProgramTape, sources: Value): Slot[] =>
  flatten(sources).flatMap((source) => tape.slotOf(tensorIn(source)) ?? []);

function gradient(
  tape: ProgramTape,
  target: Value,
  sources: Value,
  given: Value | undefined,
  wantsZeros: boolean,
): Value {
  const upstreams = given === undefined ? [] : flatten(given);
  const seeds = flatten(target).flatMap((each, position): [Slot, Tensor][] => {
    const tensor = tensorIn(each);
    // A target that is also a source has a gradient, watched or not.
    if (isFloat(tensor.dtype) && flatten(sources).includes(each)) tape.watch(tensor);
    const [slot, upstream = null] = [tape.slotOf(tensor), upstreams[position]];
    if (!slot) return [];
    const seed = upstream === null ? full(tensor.shape, 1, tensor.dtype) : convert(upstream, tensor.dtype);
    if (!sameShape(seed.shape, tensor.shape))
      throw unsupportedError("output_gradients that do not have the target's shape");
    return [[slot, seed]];
  });
  const sparse = new SparseParts(seeds.map(([slot]) => slot));
  const gradients = gradientsOf(seeds, { wanted: slotsOf(tape, sources), onPull: (...heard) => sparse.hear(...heard) });
  return mapLeaves(sources, (source) => {
    const tensor = tensorIn(source);
    const slot = tape.slotOf(tensor);
    const found = slot && gradients.get(slot);
    if (slot && found) return sparse.slicesFor(slot) ?? eager(copy({ source: found }));
    return wantsZeros ? eager(full(tensor.shape, 0, tensor.dtype)) : null;
  });
}

/**
 * A backward pass for each cell of the target's axes after the first `batch`, which are seeded all at once. The result
 * has those axes after the batch, and then the source's own.
 */
function jacobians(tape: ProgramTape, target: Tensor, sources: Value, batch: number, wantsZeros: boolean): Value {
  const [root, inner] = [tape.slotOf(target), target.shape.slice(batch)];
  const count = sizeOf(inner);
  const wanted = slotsOf(tape, sources);
  const passes = allAxes(root ? count : 0).map((cell) => {
    tick();
    const seed = reshape(cast(apply('equal', positions(count), cell), target.dtype), inner);
    return gradientsOf([[root as Slot, broadcastTo(seed, target.shape)]], { wanted });
  });
  return mapLeaves(sources, (source) => {
    const tensor = tensorIn(source);
    const shape = [...target.shape, ...tensor.shape.slice(batch)];
    const slot = tape.slotOf(tensor);
    const rows = passes.flatMap((pass) => (slot && pass.get(slot)) ?? []);
    if (rows.length > 0) return eager(reshape(stack(rows, batch), shape));
    return wantsZeros ? eager(full(shape, 0, tensor.dtype)) : null;
  });
}

setConstructor(
  gradientTapeType,
  defineNative('tensorflow.GradientTape', {
    doc: 'Inside `with`, records what is computed from trainable variables and watched tensors.',
    params: { persistent: off, watch_accessed_variables: withDefault(flag, true) },
    run: ({ persistent, watch_accessed_variables }) => new GradientTape(persistent, watch_accessed_variables),
  }),
);

const self = instanceOf(GradientTape);
const jacobianOptions = {
  unconnected_gradients,
  parallel_iterations: runtimeOption,
  experimental_use_pfor: runtimeOption,
};
const pauseType = new PyType('_GeneratorContextManager', { module: 'contextlib' });

addMethods(gradientTapeType, [
  defineUnnamed('GradientTape.watch', {
    doc: 'Records what is computed from these tensors from now on.',
    params: { self, tensor: anything },
    run({ self, tensor: watched }) {
      for (const each of flatten(watched)) {
        if (!(each instanceof TfTensor)) {
          throw valueError(
            `Passed in object ${str(each)} of type '${typeName(each)}', not tf.Tensor or tf.Variable or ExtensionType.`,
          );
        }
        if (!self.tape) throw attributeError("'NoneType' object has no attribute '_tape'");
        if (each instanceof Variable) self.tape.watchVariable(each);
        else if (isFloat(each.dtype)) self.tape.watch(each.tensor);
      }
    },
  }),
  defineUnnamed('GradientTape.watched_variables', {
    doc: 'The variables that it watches, in the order of their creation.',
    params: { self },
    run: ({ self }) => new PyTuple(self.tape?.sortedVariables() ?? []),
  }),
  defineUnnamed('GradientTape.gradient', {
    doc: 'For each source, the gradient of the sum of the target. None where the target does not depend on it.',
    params: { self, target: anything, sources: anything, output_gradients: optional(anything), unconnected_gradients },
    run(args) {
      const tape = args.self.use();
      if (args.target !== null)
        return gradient(tape, args.target, args.sources, args.output_gradients, args.unconnected_gradients);
      throw typeError(
        'Argument `target` should be a list or nested structure of Tensors, Variables or CompositeTensors to be differentiated, but received None.',
      );
    },
  }),
  defineUnnamed('GradientTape.jacobian', {
    doc: "The gradient of each cell of the target. It has the target's axes, and then the source's.",
    params: { self, target: anything, sources: anything, ...jacobianOptions },
    run: (args) => jacobians(args.self.use(), tensorIn(args.target), args.sources, 0, args.unconnected_gradients),
  }),
  defineUnnamed('GradientTape.batch_jacobian', {
    doc: 'A Jacobian for each example of the first axis.',
    params: { self, target: anything, source: anything, ...jacobianOptions },
    run(args) {
      const [target, source] = [args.target, args.source].map(tensorIn);
      for (const { rank, shape } of [target, source])
        if (rank < 2) throw valueError(`Shape ${tupleShape(shape)} must have rank at least 2`);
      if (target.shape[0] === source.shape[0]) return jacobians(args.self.use(), target, args.source, 1, true);
      throw valueError(
        `Need first dimension of target shape (${tupleShape(target.shape)}) and source shape (${tupleShape(source.shape)}) to match.`,
      );
    },
  }),
  defineUnnamed('GradientTape.stop_recording', {
    doc: 'Inside `with`, the tape records nothing.',
    params: { self },
    run: ({ self }) =>
      new SimpleManager(pauseType, [self], {
        enter() {
          self.stop();
          return null;
        },
        exit() {
          self.start();
          return false;
        },
      }),
  }),
  defineUnnamed('GradientTape.reset', {
    doc: 'Forgets all that it has recorded.',
    params: { self },
    run({ self }) {
      self.stop();
      self.tape = undefined;
      self.start();
    },
  }),
]);
