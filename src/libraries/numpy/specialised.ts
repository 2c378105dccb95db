// The part of NumPy that a first picture seldom needs. It adds to the module alone, and nothing to `ndarray`.

import type { Topic } from './core/define';
import { fromstring } from './creation/from-text';
import { windowFunctions } from './creation/windows';
import { files } from './files';
import { applyAlongAxis, applyOverAxes } from './manipulation/applying';
import { assemblers, block } from './manipulation/assembling';
import { deleteFunction, insert, trimZeros } from './manipulation/editing';
import { nditerType } from './manipulation/nditer';
import { pad } from './manipulation/padding';
import { splitting } from './manipulation/splitting';
import { vectorizeType } from './manipulation/vectorize';
import { countingFunctions } from './ordering/counting';
import { jointHistograms } from './ordering/joint-histograms';
import { setFunctions } from './ordering/sets';
import { uniqueFunctions } from './ordering/unique';
import { savetxt } from './printing/tables';
import { textFunctions } from './printing/text-functions';
import { convolve, correlate } from './products/convolution';
import { einsum } from './products/einsum';
import { linalg } from './products/linalg';
import { polynomialFunctions } from './products/polynomials';
import { calculusFunctions } from './reductions/calculus';
import { quantileFunctions } from './reductions/quantiles';
import { weightedFunctions } from './reductions/weighted';
import { packbits, unpackbits } from './selection/bits';
import { testing } from './testing';
import { questions } from './type-info/questions';
import { i0 } from './ufuncs/bessel';
import { errorFunctions } from './ufuncs/error-state';
import { interp } from './ufuncs/interpolation';

const functions: Topic = {
  members: [
    ...[fromstring, ...windowFunctions],
    ...[...splitting, block, pad, deleteFunction, insert, trimZeros],
    ...[nditerType, vectorizeType, applyAlongAxis, applyOverAxes],
    ...[...uniqueFunctions, ...setFunctions, ...countingFunctions, ...jointHistograms],
    ...[einsum, convolve, correlate, ...polynomialFunctions],
    ...[...weightedFunctions, ...quantileFunctions, ...calculusFunctions],
    ...[savetxt, ...textFunctions, packbits, unpackbits, ...questions, interp, i0, ...errorFunctions],
  ],
  values: { ...assemblers, linalg },
  modules: [linalg],
};

export const specialisedTopics: readonly Topic[] = [functions, testing, files];
