// Compilers make code faster and leave its results alone, so here each hands back what it was given.

import type { NativeFunction, Params } from '../../../python/core/define';
import { anything, optional, rest, restKeywords, withDefault } from '../../../python/core/params';
import { PyType } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { ModeManager } from '../autograd/modes';
import { define } from '../core/operation';
import { COMPILER_NAMES, JIT_NAMES } from '../real-names';
import { answering, corner } from './stand-ins';

/** With only keywords, it gives a decorator. */
function passThrough(fullName: string, subject: string, settings: Params = {}): NativeFunction {
  const decorator: NativeFunction = define<Params>(fullName, {
    doc: 'Returns its argument: nothing is compiled here.',
    params: { [subject]: optional(anything), ...settings, options: restKeywords },
    run: (args) => (args[subject] as Value | undefined) ?? decorator,
  });
  return decorator;
}

const each = (module: string, names: string, make: (fullName: string) => NativeFunction): NativeFunction[] =>
  names.split(' ').map((name) => make(`torch.${module}.${name}`));

const decorator = (fullName: string): NativeFunction => passThrough(fullName, 'fn');
const never = (fullName: string): NativeFunction => answering(fullName, false, 'False: nothing is compiled here.');
const nothing = (fullName: string, params?: Params): NativeFunction =>
  answering(fullName, null, 'Does nothing: nothing is compiled here.', params);

const marking = (fullName: string): NativeFunction =>
  nothing(fullName, { t: anything, args: rest(anything), kwargs: restKeywords });

export const compile = passThrough('torch.compile', 'model');

const annotate = define('torch.jit.annotate', {
  doc: 'Returns the value. The type is a hint for the compiler.',
  params: { the_type: anything, the_value: anything },
  run: ({ the_value }) => the_value,
});

const indexingType = new PyType('TransformGetItemToIndex', { module: 'torch._dynamo._trace_wrapped_higher_order_op' });

const indexingByTensors = define('torch._dynamo._trace_wrapped_higher_order_op.TransformGetItemToIndex', {
  doc: 'A block in which `vmap` may index by tensors with no dimensions, as it always may here.',
  params: {},
  run: () => new ModeManager(indexingType, {}),
});

const compilerMembers = (module: string): NativeFunction[] => [
  passThrough(`torch.${module}.disable`, 'fn', { recursive: withDefault(anything, true) }),
  ...each(module, 'allow_in_graph assume_constant_result', decorator),
  never(`torch.${module}.is_compiling`),
  nothing(`torch.${module}.reset`),
];

export const COMPILER_MODULES = [
  corner(
    'jit',
    [
      passThrough('torch.jit.script', 'obj'),
      ...each('jit', 'script_if_tracing export ignore unused', decorator),
      ...each('jit', 'is_scripting is_tracing', never),
      annotate,
    ],
    [],
    {},
    JIT_NAMES,
  ),
  corner(
    'compiler',
    [
      passThrough('torch.compiler.compile', 'model'),
      ...compilerMembers('compiler'),
      ...each('compiler', 'is_dynamo_compiling is_exporting', never),
    ],
    [],
    {},
    COMPILER_NAMES,
  ),
  corner(
    '_dynamo',
    [
      ...compilerMembers('_dynamo'),
      ...each('_dynamo', 'mark_static_address mark_static mark_dynamic maybe_mark_dynamic', marking),
      nothing('torch._dynamo.graph_break', { msg: withDefault(anything, '') }),
    ],
    [corner('_dynamo.config', []), corner('_dynamo._trace_wrapped_higher_order_op', [indexingByTensors])],
  ),
  corner('fx', [passThrough('torch.fx.wrap', 'fn_or_name')]),
  corner('onnx', [never('torch.onnx.is_in_onnx_export')]),
];
