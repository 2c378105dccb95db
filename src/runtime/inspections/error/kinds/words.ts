// A name that belongs to another library or language. Python's own guess goes by letters, and offers `squeeze` for `unsqueeze`.
import { pathTo, replacement, replacements } from '../../../../hints/code';
import type { Evidence } from '../../../../hints/hint';
import { moduleName, quote } from '../../../../hints/names';
import { code, phrase } from '../../../../pictures/phrase';
import { NativeFunction } from '../../../../python/core/define';
import type { TreeNode } from '../../../../python/syntax/children';
import { asArgument, asOperand } from '../../../../python/syntax/spelling';
import type { Attribute, Call } from '../../../../python/syntax/tree';
import type { Failure } from '../../../program';
import { FUNCTIONS, KEYWORDS, NAMES, VOCABULARIES } from '../foreign-words';
import { replacedIn } from '../rewrites';
import { type Examiner, slip, type Verdict } from '../verdict';

const LIST_LACKS = /^'list' object has no attribute '(shape|ndim|size|dtype|T|reshape|sum|mean|max|min|astype)'/;

function argumentTexts(call: Call | undefined, library: string): string[] {
  const own = (name: string): string => (library === 'torch' ? name : (KEYWORDS.get(name) ?? name));
  return [
    ...(call?.positional ?? []).map(asArgument),
    ...(call?.keywords ?? []).map(({ name, value }) => (name ? `${own(name)}=` : '**') + asArgument(value)),
  ];
}

/** Undefined if the spelling needs an argument that the program did not give by position. */
function filled(spelling: string, node: Attribute, given: readonly string[], module: string): string | undefined {
  const [first, second] = given.filter((text) => !/^(\w+=(?!=)|\*)/.test(text));
  if ((spelling.includes('$1') && !first) || (spelling.includes('$2') && !second)) return undefined;
  const all = given.join(', ');
  const parts = { x: asOperand(node.object), alone: asArgument(node.object), lib: module, all, 1: first, 2: second };
  // A shape that came as one sequence needs no second pair of brackets.
  const isSequence = given.length === 1 && /^[[(]/.test(all);
  return (isSequence ? spelling.replace(/(?<=, )[[(]\$all[)\]]/, '$all') : spelling)
    .replace(', $all', all ? ', $all' : '')
    .replace(/(?<=\()\$x(?=[,)])/, '$alone')
    .replace(/\$(\w+)/g, (_, part: keyof typeof parts) => parts[part]);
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
    const [spelling, module] = [spellings[node.name], moduleName(evidence, library)];
    // Arguments do not always carry over, so only a fix, which has been run, spells them out.
    const outline = filled(spelling.replace('$all', '…'), node, ['…', '…'], module) ?? '';
    const text = filled(spelling, node, argumentTexts(call, library), module);
    const words = phrase`Its nearest to ${code(node.name)} is ${code(outline)}.`;
    return slip(`${title} spells this another way`, words, text ? replacement(call ?? node, text) : undefined);
  }
  return undefined;
}

function missingName(path: readonly TreeNode[]): Verdict | undefined {
  const [node, outer] = [path.at(-1), path.at(-2)];
  if (node?.kind !== 'name') return undefined;
  // Where it is not called, `tensor` or `array` is more likely a variable that a fragment lacks.
  const isCalled = outer?.kind === 'call' && outer.callee === node;
  const own = NAMES.get(node.name) ?? (isCalled ? FUNCTIONS.get(node.name) : undefined);
  if (!own) return undefined;
  return slip('This name is spelt another way here', phrase`${quote(node)} is ${code(own)}.`, replacement(node, own));
}

export function foreignWord({ type, site, message }: Failure, evidence: Evidence): Verdict | undefined {
  if (site && type === 'AttributeError') return missingAttribute(message, pathTo(evidence, site), evidence);
  return site && type === 'NameError' ? missingName(pathTo(evidence, site)) : undefined;
}

export const foreignKeyword: Examiner = ({ failure, library, given, step: { node } }) => {
  const refused = /unexpected keyword argument '(\w+)'/.exec(failure.message)?.[1] ?? '';
  const own = KEYWORDS.get(refused);
  const isOfLibrary = given.callee instanceof NativeFunction && (library === 'numpy' || library === 'tensorflow');
  if (!own || !isOfLibrary || node.kind !== 'call') return undefined;
  const changes = node.keywords.flatMap(({ name = '', span }) => {
    const text = KEYWORDS.get(name);
    return text ? [[{ span: { ...span, end: span.start + name.length } }, text] as const] : [];
  });
  const words = phrase`NumPy and TensorFlow call it ${code(own)}.`;
  return slip(`${refused} is PyTorch’s word`, words, changes.length > 0 ? replacements(node, changes) : undefined);
};
