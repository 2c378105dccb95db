// `tf.Variable`: the one kind of tensor that can be written to.

import { assign, type Combiner, copy, type DType, isFloat, sameShape, scatter, type Tensor } from '../../../engine';
import { apply, cast } from '../../../ops/basics';
import { selectionAt } from '../../../ops/take';
import { call, isCallable } from '../../../python/core/calling';
import { addMethods, addProperties, type NativeFunction, setConstructor } from '../../../python/core/define';
import { typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { anything, flag, instanceOf, optional, string, unsupported, withDefault } from '../../../python/core/params';
import { repr, str } from '../../../python/core/repr';
import type { Value } from '../../../python/core/value';
import { scopedName } from '../control/scopes';
import { findOutside } from '../core/checks';
import { convert } from '../core/conversion';
import { define, defineUnnamed, dtypeLike, name, operand, optionOr, runtimeOption } from '../core/define';
import { kernelShape, tupleShape } from '../core/errors';
import { indexAttribute, Op } from '../core/op';
import { readVariable, startedTapes, withoutTapes } from '../core/tapes';
import { TensorShape, toTensorShape } from '../core/tensor-shape';
import { EagerTensor, IndexedSlices, Variable, variableType } from '../core/values';
import { gatherAlong, gatherRows } from '../indexing/gathering';
import { scatterRows } from '../indexing/scattering';
import { updating } from './updating';

function initialTensor(initial: Value | undefined, dtype: DType | undefined): Tensor {
  if (initial === undefined) {
    throw valueError(
      'The `initial_value` arg to `tf.Variable` must be specified except when you are not providing a `variable_def`. You provided neither.',
    );
  }
  const value = isCallable(initial) ? call(initial, []) : initial;
  if (value instanceof EagerTensor && dtype && dtype !== value.dtype) {
    throw valueError(
      `initial_value: Tensor conversion requested dtype ${dtype} for Tensor with dtype ${value.dtype}: ${repr(value)}`,
    );
  }
  return withoutTapes(startedTapes(), () => copy({ source: convert(value, dtype) }));
}

function checkDeclaredShape({ shape }: Tensor, declared: Value): void {
  const wanted = toTensorShape(declared);
  if (!wanted.isCompatibleWith(new TensorShape(shape))) {
    throw valueError(
      `In this \`tf.Variable\` creation, the initial value's shape (${tupleShape(shape)}) is not compatible with the explicitly supplied \`shape\` argument (${str(declared)}).`,
    );
  }
  if (!wanted.isFullyDefined) throw unsupportedError('A variable whose shape can change');
}

setConstructor(
  variableType,
  define('Variable', {
    doc: 'A tensor that can be assigned to, and that a GradientTape watches if it is trainable.',
    params: {
      initial_value: optional(anything),
      trainable: optional(flag),
      validate_shape: runtimeOption,
      caching_device: runtimeOption,
      name: optional(string),
      variable_def: unsupported,
      dtype: optional(dtypeLike),
      import_scope: unsupported,
      constraint: unsupported,
      synchronization: unsupported,
      aggregation: unsupported,
      shape: optional(anything),
    },
    run({ initial_value, trainable = true, name = 'Variable', dtype, shape }) {
      const tensor = initialTensor(initial_value, dtype);
      if (shape !== undefined) checkDeclaredShape(tensor, shape);
      return new Variable(tensor, `${scopedName(name)}:0`, trainable);
    },
  }),
);

addProperties<Variable>(variableType, { name: ({ name }) => name, trainable: ({ trainable }) => trainable });

const self = instanceOf(Variable);
const options = { use_locking: optionOr(false), name, read_value: withDefault(flag, true) };

const assignMethod = define('Variable.assign', {
  doc: 'Replaces all the values.',
  params: { self, value: operand, ...options },
  run({ self, value, read_value }) {
    const handle = updating(self, (target) => {
      const values = convert(value, self.dtype);
      if (!sameShape(values.shape, self.shape)) {
        throw valueError(
          `Cannot assign value to variable ' ${self.name}': Shape mismatch.The variable shape ${tupleShape(self.shape)}, and the assigned value shape ${tupleShape(values.shape)} are incompatible.`,
        );
      }
      assign(target, values);
    });
    return read_value ? handle : null;
  },
});

function adjusting(word: 'Add' | 'Sub', operator: Combiner): NativeFunction {
  return define(`Variable.assign_${word.toLowerCase()}`, {
    doc: `${word === 'Add' ? 'Adds' : 'Subtracts'} a tensor of the same shape, in place.`,
    params: { self, delta: operand, ...options },
    run({ self, delta, read_value }) {
      const handle = updating(self, (target) => {
        const values = convert(delta, self.dtype);
        if (self.dtype === 'bool') throw unsupportedError('Arithmetic on a bool variable');
        if (!sameShape(values.shape, self.shape)) {
          throw new Op(`Assign${word}VariableOp`, []).invalid(
            `Cannot update variable with shape ${kernelShape(self.shape)} using a Tensor with shape ${kernelShape(values.shape)}, shapes must be equal.`,
          );
        }
        assign(target, apply(operator, target, values));
      });
      return read_value ? handle : null;
    },
  });
}

function scatterSlices(word: string, target: Tensor, slices: Value, combine: Combiner | undefined): void {
  if (!(slices instanceof IndexedSlices))
    throw typeError(`Argument \`sparse_delta\` must be a \`tf.IndexedSlices\`. Received arg: ${str(slices)}`);
  if (combine === 'divide' && !isFloat(target.dtype)) throw unsupportedError('scatter_div on integers');
  const values = convert(slices.values, target.dtype);
  const op = new Op(`ResourceScatter${word}`, [target, slices.indices, values]);
  const indices = op.input(slices.indices, indexAttribute('Tindices'));
  if (
    target.rank === 0 ||
    (values.rank > 0 && !sameShape(values.shape, [...indices.shape, ...target.shape.slice(1)]))
  ) {
    throw op.invalid(
      `Must have updates.shape = indices.shape + params.shape[1:] or updates.shape = [], got updates.shape ${kernelShape(values.shape)}, indices.shape ${kernelShape(indices.shape)}, params.shape ${kernelShape(target.shape)}`,
    );
  }
  const stray = findOutside(indices, target.shape[0]);
  if (stray) throw op.invalid(`indices${stray.text} is not in [0, ${target.shape[0]})`);
  scatter({ target, ...selectionAt(target, cast(indices, 'int64'), 0), values, combine });
}

const sliceScatter = (word: string, doc: string, combine?: Combiner): NativeFunction =>
  define(`Variable.scatter_${word.toLowerCase()}`, {
    doc: `${doc} the rows of an IndexedSlices, in place.`,
    params: { self, sparse_delta: anything, use_locking: optionOr(false) },
    run: ({ self, sparse_delta }) => updating(self, (target) => scatterSlices(word, target, sparse_delta, combine)),
  });

const rowScatter = (word: string, doc: string, combine?: Combiner): NativeFunction =>
  define(`Variable.scatter_nd_${word.toLowerCase()}`, {
    doc: `${doc} the updates, in place, where each row of coordinates says.`,
    params: { self, indices: operand, updates: operand },
    run: ({ self, indices, updates }) =>
      updating(self, (target) => {
        const values = convert(updates, self.dtype);
        const op = new Op(`ResourceScatterNd${word}`, [target, indices, values]);
        scatterRows(op, target, op.input(indices, indexAttribute('Tindices')), values, combine);
      }),
  });

const SCATTERS: readonly (readonly [word: string, doc: string, combine?: Combiner])[] = [
  ['Update', 'Writes'],
  ['Add', 'Adds', 'add'],
  ['Sub', 'Subtracts', 'subtract'],
  ['Max', 'Keeps the larger of the values and', 'maximum'],
  ['Min', 'Keeps the smaller of the values and', 'minimum'],
];

addMethods(variableType, [
  assignMethod,
  adjusting('Add', 'add'),
  adjusting('Sub', 'subtract'),
  ...SCATTERS.flatMap((each) => [sliceScatter(...each), rowScatter(...each)]),
  sliceScatter('Mul', 'Multiplies by', 'multiply'),
  sliceScatter('Div', 'Divides by', 'divide'),
  ...['value', 'read_value'].map((method) =>
    defineUnnamed(`Variable.${method}`, {
      doc: 'The values as they are now.',
      params: { self },
      run: ({ self }) => readVariable(self),
    }),
  ),
  define('Variable.__deepcopy__', {
    doc: 'Another variable with the same values.',
    params: { self, memo: anything },
    run: ({ self }) => new Variable(initialTensor(self, undefined), self.name, self.trainable),
  }),
  define('Variable.sparse_read', {
    doc: 'The rows at these positions.',
    params: { self, indices: operand },
    run: ({ self, indices }) => gatherAlong(self, indices, 0, 0),
  }),
  define('Variable.gather_nd', {
    doc: 'The cell or slice that each row of coordinates names.',
    params: { self, indices: operand },
    run: ({ self, indices }) => gatherRows(self, indices, 0),
  }),
]);
