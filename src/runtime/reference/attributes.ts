// An attribute has no record, so the reference reads each one from a sample tensor and says what it got.
import { snapshot } from '../../engine/tensor';
import type { Library } from '../../libraries/library';
import { TensorValue } from '../../libraries/tensor-value';
import { getAttribute } from '../../python/core/attributes';
import { PythonError } from '../../python/core/errors';
import { repr } from '../../python/core/repr';
import { typeName, typeOf } from '../../python/core/type';
import { PyObject, type Value } from '../../python/core/value';
import { describeTensor } from '../notebook/inlays';
import { runAside } from './run-aside';
import { attributesOf } from './signatures';

/** By the name under which the reference lists their type. */
const SAMPLES = {
  'numpy.ndarray': 'np.zeros((2, 3))',
  'numpy.ma.MaskedArray': 'np.ma.masked_equal([[1, 2, 3], [3, 2, 1]], 2)',
  'torch.Tensor': 'torch.zeros(2, 3)',
  'tensorflow.Tensor': 'tf.zeros([2, 3])',
  'tensorflow.Variable': 'tf.Variable(tf.zeros([2, 3]))',
};

/** What the attributes that every learner meets mean, in all the libraries that have them. */
const MEANINGS = new Map([
  ['shape', 'The length of each axis.'],
  ['ndim', 'The number of axes.'],
  ['size', 'The number of cells.'],
  ['dtype', 'The type of its cells.'],
  ['itemsize', 'The bytes that one cell takes.'],
  ['strides', 'For each axis, the bytes from one cell to the next.'],
  ['T', 'The same cells, with the axes in reverse order.'],
  ['mT', 'The same cells, with the last two axes swapped.'],
  ['base', 'The array that owns the memory, if this is a view.'],
]);

const LONGEST_VALUE = 60;

export interface Sample {
  /** All that it has, inherited or not, since the type that a program names may be only a base of the real one. */
  readonly members: ReadonlyMap<string, Value>;
  /** A sentence for each attribute that could be read. */
  readonly readings: ReadonlyMap<string, string>;
}

function valueText(value: Value): string {
  if (value instanceof TensorValue) return `a tensor, \`${describeTensor(snapshot(value.tensor))}\``;
  const text = repr(value);
  const isTelling = text.length <= LONGEST_VALUE && !/\n| at 0x/.test(text);
  return isTelling ? `\`${text}\`` : `of type \`${typeName(value)}\``;
}

function tryReading(sample: Value, name: string): string | undefined {
  try {
    return valueText(getAttribute(sample, name));
  } catch (thrown) {
    if (thrown instanceof PythonError) return undefined;
    throw thrown;
  }
}

function takeSample(code: string, modules: Library): Sample {
  const program = runAside(`sample = ${code}`, modules);
  const sample = program.interpreter.globals.variable('sample').value ?? null;
  const members = attributesOf(typeOf(sample));
  const readings = [...members].flatMap(([name, member]) => {
    const isAttribute = member instanceof PyObject && member.setFor && !name.startsWith('_');
    const text = isAttribute && program.inspect(() => tryReading(sample, name));
    return text ? [[name, `${MEANINGS.get(name) ?? ''} For \`${code}\` it is ${text}.`.trim()] as const] : [];
  });
  return { members, readings: new Map(readings) };
}

export function takeSamples(modules: Library): Map<string, Sample> {
  return new Map(Object.entries(SAMPLES).map(([type, code]) => [type, takeSample(code, modules)]));
}
