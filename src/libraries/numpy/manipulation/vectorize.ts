// `np.vectorize`: a Python function of numbers, called once for each cell of arrays.

import { allAxes, broadcastShapes, cellsOf, type DType, denseLayout, sizeOf, type Tensor } from '../../../engine';
import { broadcastTo, permute, reshape } from '../../../ops/views';
import { addRealNames } from '../../../python/builtins/signatures';
import { PyList, PyTuple } from '../../../python/containers/sequences';
import { tryAttribute } from '../../../python/core/attributes';
import { call, isCallable } from '../../../python/core/calling';
import { setConstructor } from '../../../python/core/define';
import { typeError, valueError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { checkItemCount } from '../../../python/core/limits';
import { tick } from '../../../python/core/machine';
import { plain } from '../../../python/core/number';
import { anything, items, omittable, optional, param, string, unsupportedUnless } from '../../../python/core/params';
import { PyType } from '../../../python/core/type';
import { type Keywords, PyObject, type Value } from '../../../python/core/value';
import { define } from '../core/define';
import { toDType } from '../core/dtypes';
import { sequenceAsElement, toTensor } from '../core/from-python';
import { iterationOrder, orderLike } from '../core/result-order';
import { itemAt, type NDArray, NumpyScalar, newArray } from '../core/values';
import { worded } from '../core/wording';
import { mapCores, parseSignature, type Signature } from './core-axes';

interface Settings {
  readonly dtypes: readonly DType[] | undefined;
  readonly signature: Signature | undefined;
  readonly doc: Value | undefined;
  /** Positions and names of arguments that are passed on whole. */
  readonly excluded: ReadonlySet<Value>;
}

const outputsOf = (result: Value): readonly Value[] => (result instanceof PyTuple ? result.items : [result]);

/** A trial call on the first cells, which gets NumPy scalars where the real calls get Python numbers. */
function probeDTypes(inputs: readonly Tensor[], apply: (cells: Value[]) => Value): DType[] {
  if (inputs.some(({ size }) => size === 0)) {
    throw valueError('cannot call `vectorize` on size 0 inputs unless `otypes` is set');
  }
  return outputsOf(apply(inputs.map((input) => NumpyScalar.at(input)))).map((output) => toTensor(output).dtype);
}

function mapCells(
  values: readonly Value[],
  wanted: readonly DType[] | undefined,
  apply: (cells: Value[]) => Value,
): NDArray[] {
  const inputs = values.map((value) => toTensor(value));
  const dtypes = wanted ?? probeDTypes(inputs, apply);
  const shape = broadcastShapes(inputs.map((input) => input.shape));
  checkItemCount(sizeOf(shape));
  const order = iterationOrder(
    inputs.map((input) => denseLayout(input.shape, orderLike(input))),
    shape.length,
  );
  const walked = inputs.map((input) => permute(broadcastTo(input, shape), order));
  const results = Array.from(cellsOf(walked[0].shape), (cell) => {
    tick();
    const result = apply(walked.map((input) => itemAt(input, cell)));
    return dtypes.length > 1 ? outputsOf(result) : [result];
  });
  const back = allAxes(shape.length).map((axis) => order.indexOf(axis));
  return dtypes.map((dtype, which) => {
    const cells = toTensor(new PyList(results.map((outputs) => outputs[which] ?? null)), dtype);
    if (cells.rank > 1) throw sequenceAsElement();
    return newArray(permute(reshape(cells, walked[0].shape), back));
  });
}

export const vectorizeType = new PyType('vectorize', { module: 'numpy' });

class Vectorized extends PyObject {
  readonly type = vectorizeType;

  constructor(
    /** Missing in a decorator that has settings and is still waiting for its function. */
    private readonly target: Value | undefined,
    private readonly settings: Settings,
  ) {
    super();
    if (target !== undefined && !isCallable(target))
      throw typeError('When used as a decorator, only accepts keyword arguments.');
  }

  override call(positional: readonly Value[], keywords: Keywords = new Map()): Value {
    const { target, settings } = this;
    if (target === undefined) return new Vectorized(positional[0] ?? null, settings);
    const all = [...positional.entries(), ...keywords.entries()];
    const mapped = all.filter(([key]) => !settings.excluded.has(key));
    const apply = (cells: Value[]): Value => {
      const args = all.map((entry) => (mapped.includes(entry) ? cells[mapped.indexOf(entry)] : entry[1]));
      const named = [...keywords.keys()].map((name, which) => [name, args[positional.length + which]] as const);
      return call(target, args.slice(0, positional.length), new Map(named));
    };
    if (mapped.length === 0) return apply([]);
    return worded(() => {
      const { signature, dtypes } = settings;
      const values = mapped.map(([, value]) => value);
      const outputs = signature ? mapCores(values, signature, dtypes, apply) : mapCells(values, dtypes, apply);
      return outputs.length === 1 ? outputs[0] : new PyTuple(outputs);
    });
  }

  override missingAttribute(name: string): Value | undefined {
    if (name === 'pyfunc') return this.target;
    if (name === '__doc__' && this.settings.doc !== undefined) return this.settings.doc;
    return name === '__name__' || name === '__doc__' ? tryAttribute(this.target ?? null, name) : undefined;
  }

  override references(): (Value | undefined)[] {
    return [this.target];
  }
}

addRealNames(vectorizeType, '__doc__ cache excluded otypes signature');

setConstructor(
  vectorizeType,
  define('numpy.vectorize', {
    doc: 'Wraps a function of numbers so that it is called on each cell of arrays, with broadcasting.',
    params: {
      pyfunc: omittable(anything),
      otypes: optional(param((value) => toArray(value).map(toDType))),
      doc: optional(anything),
      excluded: optional(items),
      cache: unsupportedUnless(false),
      signature: optional(string),
    },
    run: ({ pyfunc, otypes, doc, excluded = [], signature }) =>
      new Vectorized(pyfunc, {
        dtypes: otypes,
        doc,
        signature: signature === undefined ? undefined : parseSignature(signature),
        excluded: new Set(excluded.map(plain)),
      }),
  }),
);
