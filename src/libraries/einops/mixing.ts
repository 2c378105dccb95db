// `EinMix`: a linear layer whose weight and bias are described by the names of their axes.
import { defineClass } from '../../python/classes/define-class';
import { PyDict } from '../../python/containers/dict';
import { PyList } from '../../python/containers/sequences';
import { PySet } from '../../python/containers/set';
import { getAttribute } from '../../python/core/attributes';
import { call } from '../../python/core/calling';
import { toSize } from '../../python/core/conversion';
import { currentMachine } from '../../python/core/machine';
import { PyFloat } from '../../python/core/number';
import { anything, optional, restKeywords, string } from '../../python/core/params';
import { repr } from '../../python/core/repr';
import type { Keywords, Value } from '../../python/core/value';
import { inPlace } from '../../python/operations/operators';
import { pythonFunction, quotientOf, send, setAttributes } from '../torch/core/python';
import { initialise, moduleType, self } from '../torch/nn/module';
import { LETTERS } from './einsum';
import { einopsError } from './errors';
import { ELLIPSIS, type Item, parseSide, splitAtArrow } from './pattern';
import { describing, rearrangeType } from './pattern-layers';

const torch = (): Value => currentMachine().host.findModule('torch') ?? null;

function namesIn(items: readonly Item[]): string[] {
  return items.flat().map((axis) => {
    if (typeof axis !== 'string') throw einopsError('Anonymous axes (numbers) are not allowed in EinMix');
    return axis;
  });
}

/** `complaint` has `{}` in the place of the strays. */
function requireAmong(names: readonly string[], known: readonly string[], complaint: string): void {
  const strays = names.filter((name) => !known.includes(name));
  if (strays.length > 0) throw einopsError(complaint.replace('{}', repr(new PySet(strays))));
}

function checkEllipses(pattern: string, input: readonly Item[], outputs: string[], weights: string[]): void {
  if (weights.includes(ELLIPSIS))
    throw einopsError('Ellipsis is not supported in weight, as its shape should be fully specified');
  if (namesIn(input).includes(ELLIPSIS) !== outputs.includes(ELLIPSIS))
    throw einopsError(`Ellipsis in EinMix should be on both sides, ${pattern}`);
  if (outputs.includes(ELLIPSIS) && !input.includes(ELLIPSIS))
    throw einopsError(`Ellipsis on left side can't be in parenthesis, got ${pattern}`);
}

/** It lines up with the output's axes, before those are merged. */
function biasShape(text: string, outputs: readonly string[], lengths: Keywords): Value[] {
  const names = namesIn(parseSide(text));
  requireAmong(names, outputs, 'Bias axes {} not present in output');
  requireAmong(names, [...lengths.keys()], 'Sizes not provided for bias axes {}');
  if (names.some((name) => outputs.indexOf(name) < outputs.indexOf(ELLIPSIS)))
    throw einopsError('all bias dimensions should go after ellipsis in the output');
  return outputs
    .filter((name) => name !== ELLIPSIS)
    .map((name) => (names.includes(name) ? (lengths.get(name) ?? 1) : 1));
}

function uniformParameter(shape: Value[], variance: number): Value {
  const bounds = [-1, 1].map((sign) => new PyFloat(sign * Math.sqrt(variance)));
  const values = send(send(torch(), 'zeros', new PyList(shape)), 'uniform_', ...bounds);
  return send(getAttribute(torch(), 'nn'), 'Parameter', values);
}

const isFlat = (items: readonly Item[]): boolean =>
  items.every((item) => item === ELLIPSIS || (item.length === 1 && item[0] !== ELLIPSIS));

const written = (names: readonly string[]): string => names.join(' ').replace(ELLIPSIS, '...');

function equationOf(inputs: string[], weights: string[], outputs: string[]): string {
  const order = [...new Set([...inputs, ...weights])].sort();
  const spell = (names: string[]): string =>
    names.map((name) => (name === ELLIPSIS ? '...' : LETTERS[order.indexOf(name)])).join('');
  return `${spell(inputs)},${spell(weights)}->${spell(outputs)}`;
}

const initialiser = pythonFunction('einops.layers.torch.EinMix.__init__', {
  doc: 'A linear layer that multiplies by a weight with named axes, and sums over those that the output lacks.',
  params: { self, pattern: string, weight_shape: string, bias_shape: optional(string), axes_lengths: restKeywords },
  run({ self, pattern, weight_shape, bias_shape, axes_lengths: lengths }) {
    const [left, right] = splitAtArrow(pattern);
    const [input, output, weight] = [left, right, weight_shape].map((side) => parseSide(side));
    const [inputs, outputs, weights] = [input, output, weight].map(namesIn);
    requireAmong(outputs, [...inputs, ...weights], 'Unrecognized identifiers on the right side of EinMix {}');
    checkEllipses(pattern, input, outputs, weights);
    if (weight_shape.includes('(')) throw einopsError(`Parenthesis is not allowed in weight shape: ${weight_shape}`);
    const unsized = weights.find((name) => !lengths.has(name));
    if (unsized) throw einopsError(`Dimension ${unsized} of weight should be specified`);
    requireAmong([...lengths.keys()], [...inputs, ...weights], 'Axes {} are not used in pattern');
    requireAmong(weights, [...inputs, ...outputs], 'Weight axes {} are redundant');

    const lengthOf = (name: string): number => toSize(lengths.get(name) ?? null);
    const fanIn = weights.reduce((product, name) => product * (outputs.includes(name) ? 1 : lengthOf(name)), 1);
    const biasLengths = bias_shape === undefined ? undefined : biasShape(bias_shape, outputs, lengths);
    const inputLengths = new Map([...lengths].filter(([name]) => inputs.includes(name)));
    initialise(self);
    setAttributes(self, {
      ...{ pattern, weight_shape, bias_shape: bias_shape ?? null, axes_lengths: new PyDict(lengths) },
      pre_rearrange: isFlat(input) ? null : call(rearrangeType, [`${left}-> ${written(inputs)}`], inputLengths),
      post_rearrange: isFlat(output) ? null : call(rearrangeType, [`${written(outputs)} ->${right}`]),
      weight: uniformParameter(weights.map(lengthOf), quotientOf(3, fanIn)),
      bias: biasLengths ? uniformParameter(biasLengths, quotientOf(1, fanIn)) : null,
      einsum_pattern: equationOf(inputs, weights, outputs),
    });
  },
});

const forward = pythonFunction('einops.layers.torch.EinMix.forward', {
  doc: 'Applies the weight and the bias.',
  params: { self, input: anything },
  run({ self, input }) {
    const [split, equation, weight, bias, merge] = [
      'pre_rearrange',
      'einsum_pattern',
      'weight',
      'bias',
      'post_rearrange',
    ].map((name) => getAttribute(self, name));
    const product = send(torch(), 'einsum', equation, split ? call(split, [input]) : input, weight);
    const sum = bias ? inPlace('+', product, bias) : product;
    return merge ? call(merge, [sum]) : sum;
  },
});

const describe = describing('EinMix', ['pattern', 'weight_shape', 'bias_shape']);

export const einMixType = defineClass('einops.layers.torch.EinMix', {
  bases: [moduleType],
  methods: [initialiser, forward, describe],
});
