// A name that belongs to another library or language. Python's own guess goes by letters, and offers `squeeze` for `unsqueeze`.
import { pathTo, replacement, replacements } from '../../../../hints/code';
import type { Evidence } from '../../../../hints/hint';
import { moduleName, quote } from '../../../../hints/names';
import { code, phrase } from '../../../../pictures/phrase';
import type { TreeNode } from '../../../../python/syntax/children';
import { asArgument, asOperand } from '../../../../python/syntax/spelling';
import type { Attribute, Call } from '../../../../python/syntax/tree';
import type { Failure } from '../../../program';
import { KEYWORDS, NAMES, VOCABULARIES } from '../foreign-words';
import { replacedIn } from '../rewrites';
import { slip, type Verdict } from '../verdict';

const LIST_LACKS = /^'list' object has no attribute '(shape|ndim|size|dtype|T|reshape|sum|mean|max|min|astype)'/;

function argumentTexts(call: Call | undefined, library: string): string[] {
  const own = (name: string): string => (library === 'torch' ? name : (KEYWORDS.get(name) ?? name));
  return [
    ...(call?.positional ?? []).map(asArgument),
    ...(call?.keywords ?? []).map(({ name, value }) => (name ? `${own(name)}=` : '**') + asArgument(value)),
  ];
}

/** Undefined if the spelling needs an argument that the program did not give. */
function filled(spelling: string, node: Attribute, given: readonly string[], module: string): string | undefined {
  const [first, second] = given.map((text) => text.replace(/^\w+=(?!=)/, ''));
  const all = given.join(', ');
  // A shape that came as one sequence needs no second pair of brackets.
  const bare = given.length === 1 && /^[[(]/.test(all) ? spelling.replace(/(?<=, )[[(]\$all[)\]]/, '$all') : spelling;
  const parts: Record<string, string | undefined> = {
    x: asOperand(node.object),
    whole: asArgument(node.object),
    lib: module,
    all,
    1: first,
    2: second,
  };
  if ((bare.includes('$1') && !first) || (bare.includes('$2') && !second)) return undefined;
  const spelt = (all ? bare : bare.replace(', $all', '')).replace('($x,', '($whole,').replace('($x)', '($whole)');
  return spelt.replace(/\$(\w+)/g, (_, part) => parts[part] ?? '');
}

function missingAttribute(message: string, path: readonly TreeNode[], evidence: Evidence): Verdict | undefined {
  const [node, outer] = [path.at(-1), path.at(-2)];
  if (node?.kind !== 'attribute') return undefined;
  if (LIST_LACKS.test(message))
    return slip(
      'A Python list is not an array',
      phrase`${quote(node.object)} is a list, and only an array has ${code(node.name)}.`,
      replacedIn(node, node.object, `${moduleName(evidence, 'numpy')}.array(${asArgument(node.object)})`),
    );
  const call = outer?.kind === 'call' && outer.callee === node ? outer : undefined;
  for (const { library, title, type, methods, functions } of VOCABULARIES) {
    const spellings = type.test(message) ? methods : message.startsWith(`module '${library}'`) ? functions : {};
    if (!Object.hasOwn(spellings, node.name)) continue;
    const text = filled(spellings[node.name], node, argumentTexts(call, library), moduleName(evidence, library));
    if (!text) return undefined;
    const words = phrase`What ${code(node.name)} does elsewhere is ${code(text)} here.`;
    return slip(`${title} spells this another way`, words, replacement(call ?? node, text));
  }
  return undefined;
}

function foreignKeyword(message: string, call: Call): Verdict | undefined {
  const refused = /unexpected keyword argument '(\w+)'/.exec(message)?.[1] ?? '';
  if (!KEYWORDS.has(refused)) return undefined;
  const changes = call.keywords.flatMap(({ name = '', span }) => {
    const own = KEYWORDS.get(name);
    return own ? [[{ span: { ...span, end: span.start + name.length } }, own] as const] : [];
  });
  return slip(
    `${refused} is PyTorch’s word`,
    phrase`NumPy and TensorFlow call it ${code(KEYWORDS.get(refused) ?? '')}.`,
    changes.length > 0 ? replacements(call, changes) : undefined,
  );
}

export function foreignWord({ type, site, message }: Failure, evidence: Evidence): Verdict | undefined {
  const path = site ? pathTo(evidence, site) : [];
  const node = path.at(-1);
  if (type === 'AttributeError') return missingAttribute(message, path, evidence);
  if (node?.kind === 'call') return foreignKeyword(message, node);
  const own = type === 'NameError' && node?.kind === 'name' && NAMES.get(node.name);
  return own
    ? slip('This name is spelt another way here', phrase`${quote(node)} is ${code(own)}.`, replacement(node, own))
    : undefined;
}
