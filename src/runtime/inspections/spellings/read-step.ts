// From a step of the record to what it asks for.
import { PendingCall, TensorValue } from '../../../libraries/tensor-value';
import { textOf } from '../../../python/syntax/source';
import type { Call } from '../../../python/syntax/tree';
import type { Step } from '../../../trace/record';
import { libraryOf } from '../../../trace/tensors-in';
import { calleeName } from '../../scenes/selecting';
import { FORMS, type Form } from './calls/forms';
import { LIBRARIES, type LibraryName, type Reading, Unspellable } from './intent';
import { type Argument, argumentsOf } from './operands';
import { readSubscript } from './read-subscript';
import type { Reader } from './reader';

const CUSTOMARY: readonly (readonly [RegExp, LibraryName])[] = [
  [/^(np|numpy)\.\w+$/, 'numpy'],
  [/^torch\.\w+$/, 'torch'],
  [/^(tf|tensorflow)\.[\w.]+$/, 'tensorflow'],
  [/^(Nd4j|Masking)\.\w+$/, 'nd4j'],
];

/** A function may be given another library's tensors, so its own name counts before theirs. */
export function libraryOfStep({ node, results, operands }: Step): LibraryName | undefined {
  const named = CUSTOMARY.find(([pattern]) => node.kind === 'call' && pattern.test(textOf(node.callee.span)));
  const holders = [...results, ...operands.map(({ snapshot }) => snapshot)].map(({ tensor }) => libraryOf(tensor));
  return named?.[1] ?? LIBRARIES.find((library) => library === holders.find(Boolean));
}

function bind({ parameters }: Form, { keywords }: Call, [receiver, ...given]: Argument[]): Argument[] {
  if (keywords.some(({ name }) => name === undefined)) throw new Unspellable('a call with ** in it');
  const names = parameters.split(' ');
  const byKeyword = given.splice(given.length - keywords.length);
  if (receiver.value instanceof TensorValue)
    given.splice(
      Math.max(
        0,
        names.findIndex((name) => name.startsWith('*')),
      ),
      0,
      receiver,
    );
  if (given.length > names.length && !names.includes('...')) throw new Unspellable('this overload');
  for (const [at, { name = '' }] of keywords.entries()) {
    // PyTorch takes NumPy's word too.
    const position = names.findIndex((own) => own.replace('*', '') === name || (own === 'dim' && name === 'axis'));
    if (position >= 0) given[position] = byKeyword[at];
    else if (name !== 'name') throw new Unspellable(`a call with the argument ${name}`);
  }
  return Array.from(given, (argument) => (argument?.value === null ? undefined : argument)) as Argument[];
}

/** `Nd4j.exec(Where(mask))` is read as the call that makes the op. */
function readCall(reader: Reader, step: Step, call: Call, library: LibraryName): Reading {
  const given = argumentsOf(step);
  const [inner] = call.positional;
  const op = given[1]?.value;
  const isOp = op instanceof PendingCall;
  const opName = isOp ? op.type.name : '';
  const name = isOp
    ? opName === 'Where'
      ? opName
      : opName.replace(/^./, (first) => first.toLowerCase())
    : calleeName(step);
  if (!name || !Object.hasOwn(FORMS[library], name)) throw new Unspellable(`this use of ${opName || name}`);
  const form = FORMS[library][name];
  const nodes = inner?.kind === 'call' ? inner.positional : [];
  const passed = isOp ? [{ value: null }, ...op.args.map((value, at) => ({ value, node: nodes[at] }))] : given;
  return form.read(reader, ...bind(form, call, passed));
}

export function readStep(reader: Reader, step: Step, own: LibraryName): Reading {
  const { node } = step;
  if (node.kind === 'call') return readCall(reader, step, node, own);
  const [object, key, value] = argumentsOf(step);
  if (node.kind === 'subscript') return readSubscript(reader, object, key);
  const origin =
    node.kind === 'augmentedAssign'
      ? `${textOf(node.target.span)} ${node.operator} ${textOf(node.value.span)}`
      : undefined;
  return readSubscript(reader, object, key, { ...value, origin });
}
