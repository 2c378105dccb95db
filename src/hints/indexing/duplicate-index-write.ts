import { cellsAt, overlapsItself } from '../../engine/layout/locate';
import { code, type Phrase, phrase } from '../../pictures/phrase';
import { countText, exactText, subscriptText } from '../../pictures/text';
import type { Rewrite } from '../../python/syntax/edit';
import { asArgument, asOperand } from '../../python/syntax/spelling';
import type { BinaryOperator, Expression, Subscript } from '../../python/syntax/tree';
import { versionRead } from '../../trace/lineage/operations';
import { enclosing, type Sighting, type Step, stepsOf } from '../../trace/record';
import { replacement } from '../code';
import type { Detector, Evidence } from '../hint';
import { labelOf, moduleName, nameOf, resultName } from '../names';
import { calledName, libraryIn, notesOf, siteOf } from '../steps';
import { linksIn } from '../values';
import { cellsWritten, firstCollision } from './collisions';
import { nodesIn, subscriptOf, targetsOf } from './subscripts';

const OVERWRITING_CALL = /^(put|put_along_axis|scatter|index_put|index_copy|(tensor_)?scatter(_nd)?_update)_?$/;
const UFUNCS: Partial<Record<BinaryOperator, string>> = { '+': 'add', '-': 'subtract', '*': 'multiply', '/': 'divide' };
const ACCUMULATING_CALLS = {
  numpy: 'np.add.at',
  torch: 'scatter_add',
  tensorflow: 'tf.tensor_scatter_nd_add',
  nd4j: 'scatterAdd',
};

interface Update {
  readonly operator: BinaryOperator;
  readonly value: Expression;
}

/** The `x` of a store to `x.flat[i]`, with that target. No operand leads to it, since `x.flat` is no tensor. */
function flatStoreIn(step: Step): { array: Expression; target: Subscript } | undefined {
  const [target, ...others] = targetsOf(step);
  const flat = target?.kind === 'subscript' && others.length === 0 ? target.object : undefined;
  return flat?.kind === 'attribute' && flat.name === 'flat'
    ? { array: flat.object, target: target as Subscript }
    : undefined;
}

/** `x[i] += v`, or the same spelled `x[i] = x[i] + v`. Doing `|` or `&` twice is the same as doing it once. */
function updateIn({ node }: Step, target: Subscript): Update | undefined {
  if (node.kind === 'augmentedAssign') return '|&'.includes(node.operator) ? undefined : node;
  const sum = node.kind === 'assign' && node.value.kind === 'binary' ? node.value : undefined;
  const isSpelledOut = sum && '+-'.includes(sum.operator) && asArgument(sum.left) === asArgument(target);
  return isSpelledOut ? { operator: sum.operator, value: sum.right } : undefined;
}

function accumulating(step: Step, target: Subscript, { operator, value }: Update, evidence: Evidence): Rewrite[] {
  const flattened = flatStoreIn(step)?.array;
  const [tensor, items] = [asOperand(flattened ?? target.object), nodesIn(target)];
  if (flattened || libraryIn(step) === 'numpy') {
    const np = moduleName(evidence, 'numpy');
    const hasSlices = items.some(({ kind }) => kind === 'slice');
    const index = hasSlices ? `${np}.s_[${items.map(asArgument).join(', ')}]` : asArgument(target.index);
    const cells = flattened ? `${np}.unravel_index(${index}, ${tensor}.shape)` : index;
    const ufunc = UFUNCS[operator];
    return ufunc ? [replacement(step.node, `${np}.${ufunc}.at(${tensor}, ${cells}, ${asArgument(value)})`)] : [];
  }
  if (operator !== '+' && operator !== '-') return [];
  const torch = moduleName(evidence, 'torch');
  const indices = items.map((item) =>
    step.operands.some(({ node }) => node === item) ? asArgument(item) : `${torch}.tensor(${asArgument(item)})`,
  );
  const statement = enclosing(step, 'statement');
  const isTensor = statement && stepsOf(statement).some((each) => each.operands.some(({ node }) => node === value));
  const added = operator === '-' ? `-${asOperand(value)}` : asArgument(value);
  const values = isTensor ? added : `${tensor}.new_tensor(${added})`;
  const tuple = indices.length === 1 ? `(${indices[0]},)` : `(${indices.join(', ')})`;
  return [replacement(step.node, `${tensor}.index_put_(${tuple}, ${values}, accumulate=True)`)];
}

/** Scattering positions in reverse is the usual way to find where each value first occurs. */
function sendsInReverse({ operands }: Step): boolean {
  const isReversed = ({ madeBy, snapshot }: Sighting): boolean =>
    snapshot.tensor.strides[0] < 0 || (madeBy !== undefined && calledName(madeBy) === 'flip');
  return operands.filter(isReversed).length > 1;
}

function adviceFor(step: Step, update: Update | undefined): Phrase {
  const library = libraryIn(step) ?? 'numpy';
  const isIndexed = library === 'torch' && !calledName(step)?.startsWith('scatter');
  const call = code(isIndexed ? 'index_put_(..., accumulate=True)' : ACCUMULATING_CALLS[library]);
  return update
    ? phrase`${call} applies every repeat.`
    : phrase`Make the indices unique, or add the values up with ${call}.`;
}

export const duplicateIndexWrite: Detector = {
  name: 'duplicate-index-write',
  suspects: (step) =>
    step.operations.some(({ primitive }) => primitive === 'scatter') &&
    (step.node.kind === 'call'
      ? OVERWRITING_CALL.test(calledName(step) ?? '')
      : notesOf(step, 'index').some(({ tensor }) => tensor.dtype !== 'bool') || flatStoreIn(step) !== undefined),
  examine(step, evidence, earlier) {
    const scatter = step.operations.findLast(({ primitive }) => primitive === 'scatter');
    const links = scatter && !step.failed && !overlapsItself(scatter.result) ? linksIn(scatter) : undefined;
    const combines = links?.some(({ from, to }) => from === to);
    if (!scatter || !links || combines) return undefined;
    const [link] = links;
    const flat = flatStoreIn(step);
    const subscript = flat?.target ?? subscriptOf(step);
    const update = subscript && updateIn(step, subscript);
    if (!update && (link.input.size === 1 || sendsInReverse(step))) return undefined;
    if (earlier.some((hint) => hint.name === 'integer-mask' && hint.step.parent === step.parent)) return undefined;
    const collision = firstCollision(link, { tensor: link.input, version: versionRead(scatter, link.input) }, !update);
    const { storage, dtype } = scatter.result;
    const written = flat ? undefined : step.operands.find(({ snapshot }) => snapshot.tensor.storage === storage);
    const { tensor } = written?.snapshot ?? step.results[0] ?? { tensor: scatter.result };
    if (!collision || tensor.storage !== storage) return undefined;

    // Cells that do not lie in one line are written through the array's own axes.
    const array = flat && (tensor.rank === 1 ? flat.target.object : flat.array);
    const label = array ? labelOf(array) : written ? nameOf(written) : resultName(step);
    const [place] = cellsAt(tensor, collision.address);
    const cell = label.includes('(')
      ? phrase`Cell ${code(`[${place.join(', ')}]`)}`
      : code(subscriptText(label, place));
    const { count, isCountExact } = collision;
    const howMany = `${isCountExact ? '' : 'at least '}${countText(count)}`;
    const [one, other] = collision.values.map((value) => code(exactText(value, dtype)));
    return {
      span: siteOf(step),
      message: update
        ? phrase`${cell} is named ${howMany} times but updated once, because repeated indices do not add up.`
        : phrase`${cell} is sent ${howMany} values, ${count > 2 ? 'among them ' : ''}${one} and ${other}, and keeps only one.`,
      advice: adviceFor(step, update),
      illustrate: () => [
        {
          label,
          snapshot: { tensor, version: scatter.version },
          lit: { label: 'named more than once', cells: cellsWritten(link, tensor, 2) },
        },
      ],
      rewrites: update && (() => accumulating(step, subscript, update, evidence)),
    };
  },
};
