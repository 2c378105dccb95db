// `numpy.ma`. Few programs use it, so it is a chunk of its own, which replaces `numpy` with a module that holds it.

import { addRealNames } from '../../../python/builtins/signatures';
import { addMethods } from '../../../python/core/define';
import { PyModule } from '../../../python/core/module';
import type { Library } from '../../library';
import { numpyModule } from '..';
import { access } from './access';
import { applying, joinedRows } from './applying';
import { arranging } from './arranging';
import { creation } from './creation';
import './dispatch';
import { hiding } from './hiding';
import { joining } from './joining';
import { methods } from './methods';
import { ordering } from './ordering';
import { member } from './plain';
import { printOption } from './printing';
import { products } from './products';
import './protocols';
import { reductions } from './reductions';
import { regions } from './regions';
import { sets } from './sets';
import { statistics } from './statistics';
import { ufuncs } from './ufuncs';
import { baseErrorType, maskErrorType, masked, maskedArrayType, nomask } from './values';

const parts = [
  creation,
  hiding,
  access,
  methods,
  arranging,
  joining,
  ufuncs,
  reductions,
  statistics,
  ordering,
  sets,
  products,
  regions,
  applying,
];
const functions = parts.flatMap(({ functions = [], both = [] }) => [...functions, ...both]);

const ALIASES = {
  abs: 'absolute',
  anomalies: 'anom',
  innerproduct: 'inner',
  isMA: 'isMaskedArray',
  isarray: 'isMaskedArray',
  mod: 'remainder',
  outerproduct: 'outer',
  product: 'prod',
  round_: 'round',
  row_stack: 'vstack',
  true_divide: 'divide',
};
const aliases = Object.entries(ALIASES).map(([alias, name]) => [alias, functions.find((each) => each.name === name)]);

/** NumPy's own functions serve for these. */
const BORROWED = ['amax', 'amin', 'bool_', 'expand_dims', 'ndim', 'shape', 'size'];

addMethods(
  maskedArrayType,
  parts.flatMap(({ methods = [], both = [] }) => [...methods, ...both]),
);
addRealNames(
  maskedArrayType,
  '__setmask__ _fill_value _hardmask _sharedmask get_imag get_real ids product toflex torecords',
);

const ma = new PyModule('numpy.ma', {
  members: [maskedArrayType, baseErrorType, maskErrorType, ...functions],
  values: {
    ...Object.fromEntries([...aliases, ...BORROWED.map((name) => [name, member(name)])]),
    masked,
    masked_singleton: masked,
    nomask,
    mr_: joinedRows,
    masked_array: maskedArrayType,
    masked_print_option: printOption,
    MaskType: member('bool'),
  },
  realNames: 'angle core extras flatten_structured_array fromflex ids masked_object mrecords mvoid test testutils',
});

export const library: Library = new Map([numpyModule({ ma }), ma].map((module) => [module.name, module]));
