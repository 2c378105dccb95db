// `rearrange` and `reduce` as layers of PyTorch.
import { defineClass } from '../../python/classes/define-class';
import { PyDict } from '../../python/containers/dict';
import { getAttribute } from '../../python/core/attributes';
import { toSize } from '../../python/core/conversion';
import type { NativeFunction } from '../../python/core/define';
import { errorOf, isRaised, keyError, notImplementedErrorType } from '../../python/core/errors';
import { anything, restKeywords, string } from '../../python/core/params';
import { messageOf, repr, str } from '../../python/core/repr';
import type { PyType } from '../../python/core/type';
import type { Keywords, Value } from '../../python/core/value';
import { type Fields, pythonFunction, setAttributes } from '../torch/core/python';
import { initialise, type Module, moduleType, self } from '../torch/nn/module';
import { einopsError, einopsErrorType } from './errors';
import { parseSide, splitAtArrow } from './pattern';
import { ranksOf, recipeFor } from './recipe';
import { applyRecipe } from './transform';

/** A layer prepares for this many ranks of input, where its pattern has an ellipsis. */
const RANKS_PREPARED = 8;

/** The operations that a layer can run, although it can be made with others. */
const RUNNABLE = ['rearrange', 'repeat', 'min', 'max', 'sum', 'mean', 'prod'];

function lengthsOf(layer: Module): Keywords {
  const entries = new PyDict().update(getAttribute(layer, 'axes_lengths')).entries();
  return new Map(Array.from(entries, ({ key, value }) => [str(key), value]));
}

const ranksTaken = (pattern: string): ReturnType<typeof ranksOf> => ranksOf(parseSide(splitAtArrow(pattern)[0]));

function prepare(layer: Module, fields: Fields & { pattern: string }, operation: Value, lengths: Keywords): void {
  initialise(layer);
  setAttributes(layer, { ...fields, axes_lengths: new PyDict(lengths) });
  try {
    recipeFor(fields.pattern, operation, [...lengths.keys()], ranksTaken(fields.pattern).least);
  } catch (thrown) {
    if (!isRaised(thrown, einopsErrorType)) throw thrown;
    throw einopsError(` Error while preparing ${repr(layer)}\n ${messageOf(thrown.exception)}`);
  }
}

/** The `__repr__` of a layer that keeps these arguments as attributes. */
export function describing(name: string, settings: readonly string[]): NativeFunction {
  return pythonFunction(`einops.layers.torch.${name}.__repr__`, {
    doc: 'The call that made the layer.',
    params: { self },
    run({ self }) {
      const given = settings.map((setting) => getAttribute(self, setting)).filter((value) => value !== null);
      const lengths = Array.from(lengthsOf(self), ([axis, length]) => `${axis}=${str(length)}`);
      return `${self.type.name}(${[...given.map(repr), ...lengths].join(', ')})`;
    },
  });
}

function layerType(name: string, settings: readonly string[], initialiser: NativeFunction): PyType {
  const forward = pythonFunction(`einops.layers.torch.${name}.forward`, {
    doc: 'Applies the pattern.',
    params: { self, input: anything },
    run({ self, input }) {
      const [pattern, operation = 'rearrange'] = settings.map((setting) => getAttribute(self, setting));
      const [rank, lengths] = [toSize(getAttribute(input, 'ndim')), lengthsOf(self)];
      const { least, isOpen } = ranksTaken(str(pattern));
      if (rank < least || rank >= least + (isOpen ? RANKS_PREPARED : 1)) throw keyError(rank);
      if (!RUNNABLE.some((each) => each === operation))
        throw errorOf(notImplementedErrorType, 'Unknown reduction ', operation);
      return applyRecipe(recipeFor(str(pattern), operation, [...lengths.keys()], rank), input, lengths);
    },
  });
  return defineClass(`einops.layers.torch.${name}`, {
    bases: [moduleType],
    methods: [initialiser, forward, describing(name, settings)],
  });
}

export const rearrangeType = layerType(
  'Rearrange',
  ['pattern'],
  pythonFunction('einops.layers.torch.Rearrange.__init__', {
    doc: '`einops.rearrange` as a layer.',
    params: { self, pattern: string, axes_lengths: restKeywords },
    run: ({ self, pattern, axes_lengths }) => prepare(self, { pattern }, 'rearrange', axes_lengths),
  }),
);

export const reduceType = layerType(
  'Reduce',
  ['pattern', 'reduction'],
  pythonFunction('einops.layers.torch.Reduce.__init__', {
    doc: '`einops.reduce` as a layer.',
    params: { self, pattern: string, reduction: anything, axes_lengths: restKeywords },
    run: ({ self, pattern, reduction, axes_lengths }) => prepare(self, { pattern, reduction }, reduction, axes_lengths),
  }),
);
