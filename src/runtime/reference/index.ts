// The function reference, read from the records that define the libraries.
import { baseExceptionType } from '../../python/core/errors';
import { PyType } from '../../python/core/type';
import type { PyObject } from '../../python/core/value';
import { loadModules } from '../libraries';
import type { ReferenceEntry } from '../notebook/messages';
import { type Sample, takeSamples } from './attributes';
import { findConstants } from './constants';
import { findMembers } from './members';
import { type Callable, callableOf, signatureText } from './signatures';
import { membersUsedBy } from './usage';

/** A text that mentions every chunk, so that all are loaded. */
const EVERY_LIBRARY = 'numpy.ma torch tensorflow einops.layers nd4j matplotlib safetensors stridescope.load';

/** Java's overloads all go through `*args`, so their records spell the arguments out at the start of the doc. */
const SPELLED_OUT = /^\w+(\([^()]*\)): (.)/;

type Description = Pick<ReferenceEntry, 'kind' | 'signatures' | 'doc' | 'unsupported'>;

function describeCall(member: PyObject, { doc, forms }: Callable): Description {
  const spelled = SPELLED_OUT.exec(doc);
  const unsupported = forms.flat().flatMap(([name, { isUnsupported }]) => (isUnsupported ? [name] : []));
  return {
    kind: member instanceof PyType ? 'class' : member.getFor ? 'method' : 'function',
    signatures: spelled ? [spelled[1]] : [...new Set(forms.map(signatureText))],
    doc: spelled ? spelled[2].toUpperCase() + doc.slice(spelled[0].length) : doc,
    unsupported: [...new Set(unsupported)],
  };
}

function describe(member: PyObject, path: string, samples: ReadonlyMap<string, Sample>): Description | undefined {
  if (member instanceof PyType && member.inherits(baseExceptionType)) return undefined;
  const callable = callableOf(member);
  if (callable) return describeCall(member, callable);
  // Such as `np.mgrid`, which takes square brackets.
  if ('doc' in member && typeof member.doc === 'string')
    return { kind: 'function', signatures: ['[...]'], doc: member.doc, unsupported: [] };
  const dot = path.lastIndexOf('.');
  const doc = samples.get(path.slice(0, dot))?.readings.get(path.slice(dot + 1));
  return doc === undefined ? undefined : { kind: 'attribute', signatures: [], doc, unsupported: [] };
}

/** `examples` has the code of each example by its id. Each is run, to see what it uses. */
export async function buildReference(examples: ReadonlyMap<string, string>): Promise<ReferenceEntry[]> {
  const modules = await loadModules(EVERY_LIBRARY);
  const samples = takeSamples(modules);
  const uses = Array.from(examples, ([id, code]) => ({ id, used: membersUsedBy(code, modules) }));
  const members = [...findMembers(modules, samples)].flatMap(([member, [name, ...aliases]]) => {
    const description = describe(member, name, samples);
    if (!description) return [];
    return { name, aliases, ...description, examples: uses.filter(({ used }) => used.has(member)).map(({ id }) => id) };
  });
  return [...members, ...findConstants(modules)];
}
