// The op classes, and the methods of `Nd4j` that run them. An op object only holds its arguments until it is run.

import { allAxes, type DType, type Tensor } from '../../../engine';
import { select } from '../../../ops/views';
import { addRealNames } from '../../../python/builtins/signatures';
import { PyList } from '../../../python/containers/sequences';
import { toSize } from '../../../python/core/conversion';
import { addMethods, type NativeFunction, setConstructor } from '../../../python/core/define';
import { instanceOf, items, optional } from '../../../python/core/params';
import { PyType, Singleton } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { PendingCall } from '../../tensor-value';
import { Condition, countMatches } from '../arrays/conditions';
import { DataType, dataTypeOf } from '../core/data-types';
import {
  define,
  javaClass,
  overloaded,
  reducedAxes,
  spread,
  spreadIntegers,
  tensorLike,
  toDType,
  unknownOverload,
} from '../core/define';
import { checkIntegerType, checkShape, checkType, illegalState, wrongInputCount } from '../core/errors';
import { toIndexTensor, toTensor } from '../core/from-python';
import { copyOf, INDArray } from '../core/values';
import { BASE_NAMES } from '../real-names';
import { gather, sequenceMask, slice, sliceGradient, squeeze, where } from './kernels';

interface OpKind {
  readonly name: string;
  readonly doc: string;
  /** Undefined when the arguments fit none of the op's forms. */
  run(args: readonly Value[]): INDArray | undefined;
  readonly description?: {
    readonly opName: string;
    readonly tensorflowName: string;
    /** It gets one type or three. */
    resultType(inputs: readonly DType[]): DType;
  };
}

const orderOf = (value: Value): INDArray['order'] => (value instanceof INDArray ? value.order : 'c');

/** The inputs may come as one list, which a lone list of data must not be taken for. */
function whereInputs(args: readonly Value[]): readonly Value[] {
  return spread(args).every((input) => input instanceof INDArray) ? spread(args) : args;
}

const WHERE: OpKind = {
  name: 'Where',
  doc: 'Where(cond): the coordinates of the true elements. Where(cond, x, y): x where true, else y.',
  run: (args) => new INDArray(where(whereInputs(args).map((input) => toTensor(input)))),
  description: {
    opName: 'Where',
    tensorflowName: 'Where',
    resultType(inputs) {
      if (inputs.length === 1) return 'int64';
      checkType(inputs[1], inputs[2]);
      return inputs[1];
    },
  },
};

const SLICE: OpKind = {
  name: 'Slice',
  doc: 'Slice(x, begin, size...): a copy of a window. A size of -1 runs to the end of its axis.',
  run(args) {
    if (args.length < 2) throw wrongInputCount(args.length);
    const [x, begin, ...size] = args;
    return new INDArray(slice(toTensor(x), spreadIntegers([begin]), spreadIntegers(size)));
  },
  description: {
    opName: 'slice',
    tensorflowName: 'Slice',
    resultType([x, ...bounds]) {
      for (const dtype of bounds) checkIntegerType(dtype);
      return x;
    },
  },
};

const SLICE_GRADIENT: OpKind = {
  name: 'SliceBp',
  doc: "SliceBp(x, grad, begin, size): zeros of x's shape, with grad in the window.",
  run(args) {
    if (args.length < 4) return undefined;
    const [x, gradient, begin, ...size] = args;
    return new INDArray(sliceGradient(toTensor(x), toTensor(gradient), spreadIntegers([begin]), spreadIntegers(size)));
  },
};

const SEQUENCE_MASK: OpKind = {
  name: 'SequenceMask',
  doc: 'SequenceMask(lengths [, maxLen] [, type]): true before each length. It widens to the largest length.',
  run(args) {
    const last = args.at(-1);
    const [lengths, maxLength = null, ...extra] = last instanceof DataType ? args.slice(0, -1) : args;
    if (lengths === undefined || extra.length > 0) return undefined;
    const mask = sequenceMask(toIndexTensor(lengths), maxLength === null ? undefined : toTensor(maxLength));
    const [order, dtype] = [orderOf(lengths), last instanceof DataType ? last.dtype : 'bool'] as const;
    return order === 'c' && dtype === 'bool' ? new INDArray(mask) : copyOf(mask, order, dtype);
  },
};

const GATHER: OpKind = {
  name: 'Gather',
  doc: 'Gather(x, indices, axis): the positions that the indices name along an axis.',
  run: (args) =>
    args.length === 3 ? new INDArray(gather(toTensor(args[0]), toIndexTensor(args[1]), toSize(args[2]))) : undefined,
};

const SQUEEZE: OpKind = {
  name: 'Squeeze',
  doc: 'Squeeze(x, axis): a view without that axis, which must have size 1.',
  run: (args) =>
    args.length === 2 ? new INDArray(squeeze(toTensor(args[0]), toSize(args[1])), orderOf(args[0])) : undefined,
};

const MATCH_CONDITION: OpKind = {
  name: 'MatchCondition',
  doc: 'MatchCondition(x, condition, axes...): how many elements meet the condition. exec returns the array itself.',
  run([x, condition, ...axes]) {
    if (!(x instanceof INDArray && condition instanceof Condition)) return undefined;
    return new INDArray(countMatches(x.tensor, condition, reducedAxes(spreadIntegers(axes), x.tensor.rank)));
  },
};

function runOp(kind: OpKind, args: readonly Value[]): INDArray {
  const result = kind.run(args);
  if (!result) throw unknownOverload(kind.name, args);
  return result;
}

class Op extends PendingCall {
  constructor(
    readonly type: PyType,
    readonly kind: OpKind,
    readonly args: readonly Value[],
  ) {
    super();
  }
}

const op = instanceOf(Op);

function opClass(kind: OpKind): PyType {
  const { name, doc, description } = kind;
  const type = new PyType(name, { module: 'nd4j' });
  setConstructor(
    type,
    define(name, { doc, params: { args: overloaded }, run: ({ args }) => new Op(type, kind, args) }),
  );
  addRealNames(
    type,
    'opName tensorflowName onnxName calculateOutputDataTypes calculateOutputShape doDiff inputArguments outputArguments getOutputArgument addInputArgument addOutputArgument addIArgument',
  );
  if (!description) return type;
  addMethods(type, [
    define(`${name}.opName`, { doc: "ND4J's name for the op.", params: { self: op }, run: () => description.opName }),
    define(`${name}.tensorflowName`, {
      doc: "TensorFlow's name for the op.",
      params: { self: op },
      run: () => description.tensorflowName,
    }),
    define(`${name}.calculateOutputDataTypes`, {
      doc: "A list of the result's type, given those of the inputs.",
      params: { self: op, types: items },
      run({ types }) {
        if (types.length !== 1 && types.length !== 3) throw wrongInputCount(types.length);
        return new PyList([dataTypeOf(description.resultType(types.map(toDType)))]);
      },
    }),
  ]);
  return type;
}

export const opClasses = [WHERE, SLICE, SLICE_GRADIENT, SEQUENCE_MASK, GATHER, SQUEEZE, MATCH_CONDITION].map(opClass);

function defineExec(owner: string): NativeFunction {
  return define(`${owner}.exec`, {
    doc: 'Runs an op, and returns the list of its outputs.',
    params: { op },
    run({ op: { kind, args } }) {
      const result = runOp(kind, args);
      // ND4J's older reductions have one output by design, and return it bare.
      return kind === MATCH_CONDITION ? result : new PyList([result]);
    },
  });
}

function defineShortcuts(owner: string): NativeFunction[] {
  return [SLICE, SEQUENCE_MASK, GATHER, SQUEEZE].map((kind) => {
    const name = kind.name[0].toLowerCase() + kind.name.slice(1);
    return define(`${owner}.${name}`, {
      doc: name + kind.doc.slice(name.length),
      params: { args: overloaded },
      run: ({ args }) => runOp(kind, args),
    });
  });
}

const executioner = new Singleton(
  javaClass('OpExecutioner', [defineExec('OpExecutioner')], 'commit execAndReturn setProfilingMode type'),
  '<nd4j.OpExecutioner>',
);
const base = new Singleton(javaClass('NDBase', defineShortcuts('NDBase'), BASE_NAMES), '<nd4j.NDBase>');

function coordinateColumns(condition: Tensor): INDArray[] {
  const rows = where([condition]);
  return allAxes(condition.rank).map((axis) => copyOf(select(rows, 1, axis)));
}

export const opFactories: readonly NativeFunction[] = [
  defineExec('Nd4j'),
  ...defineShortcuts('Nd4j'),
  define('Nd4j.getExecutioner', { doc: 'The object whose exec runs ops.', params: {}, run: () => executioner }),
  define('Nd4j.base', { doc: 'The basic ops, as methods.', params: {}, run: () => base }),
  define('Nd4j.where', {
    doc: 'A list. With None for x and y: the coordinates of the true elements, axis by axis. Else one array of x or y.',
    params: { condition: tensorLike, x: optional(tensorLike), y: optional(tensorLike) },
    run({ condition, x, y }) {
      if (!x && !y) return new PyList(coordinateColumns(condition));
      if (!x || !y) throw wrongInputCount(2);
      for (const { shape } of [x, y]) checkShape(condition.shape, shape, illegalState);
      return new PyList([new INDArray(where([condition, x, y]))]);
    },
  }),
];
