import { define, ndarray, type Topic } from '../core/define';
import { arithmeticUfuncs } from './arithmetic';
import { floatingUfuncs } from './floating';
import { logicUfuncs } from './logic';
import './operators';
import './methods';
import { closenessFunctions } from './closeness';
import { roundingFunctions, roundingMethods } from './rounding';
import { specialValueFunctions } from './special-values';
import { ufuncType } from './ufunc';

const all = [...arithmeticUfuncs, ...logicUfuncs, ...floatingUfuncs];

const ALIASES: Readonly<Record<string, readonly string[]>> = {
  absolute: ['abs'],
  arccos: ['acos'],
  arccosh: ['acosh'],
  arcsin: ['asin'],
  arcsinh: ['asinh'],
  arctan: ['atan'],
  arctan2: ['atan2'],
  arctanh: ['atanh'],
  conjugate: ['conj'],
  divide: ['true_divide'],
  invert: ['bitwise_invert', 'bitwise_not'],
  left_shift: ['bitwise_left_shift'],
  power: ['pow'],
  remainder: ['mod'],
  right_shift: ['bitwise_right_shift'],
};

const conjugateMethods = ['conj', 'conjugate'].map((name) =>
  define(`numpy.ndarray.${name}`, {
    doc: 'The complex conjugate, which for real numbers is the array itself.',
    params: { self: ndarray },
    run: ({ self }) => self,
  }),
);

export const ufuncs: Topic = {
  members: [
    ufuncType,
    ...all,

    ...roundingFunctions,
    ...closenessFunctions,
    ...specialValueFunctions,
  ],
  methods: [...roundingMethods, ...conjugateMethods],
  values: Object.fromEntries(all.flatMap((ufunc) => (ALIASES[ufunc.name] ?? []).map((alias) => [alias, ufunc]))),
};
