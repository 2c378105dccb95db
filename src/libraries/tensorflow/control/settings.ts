// Devices, scopes and switches. A program sees one CPU.

import { PyList } from '../../../python/containers/sequences';
import { call } from '../../../python/core/calling';
import { define } from '../../../python/core/define';
import { perRun } from '../../../python/core/machine';
import { SimpleManager } from '../../../python/core/manager';
import { anything, flag, keywordOnly, optional, rest, string } from '../../../python/core/params';
import { PyType } from '../../../python/core/type';
import { namedTupleClass } from '../../../python/modules/collections/named-tuple';
import { getLogger } from '../../../python/modules/logging/loggers';
import { name } from '../core/define';
import { isInFunction, scopedName, scopes } from './scopes';

const scopeType = new PyType('scope', { module: 'tensorflow.python.framework.ops' });
const deviceType = perRun(() => namedTupleClass('PhysicalDevice', ['name', 'device_type'], []));

export const settings = [
  define('tensorflow.name_scope', {
    doc: 'Inside `with`, the names of new variables start with this one.',
    params: { name: string },
    run: ({ name }) =>
      new SimpleManager(scopeType, [], {
        enter() {
          const prefix = `${scopedName(name)}/`;
          scopes().names.push(name);
          return prefix;
        },
        exit() {
          scopes().names.pop();
          return false;
        },
      }),
  }),
  define('tensorflow.device', {
    doc: 'Asks for a device. Like TensorFlow on a machine without it, everything stays on the CPU.',
    params: { device_name: optional(string) },
    run: () => new SimpleManager(scopeType, [], {}),
  }),
  define('tensorflow.control_dependencies', {
    doc: 'Orders the operations of a graph. Eager ones are in order already.',
    params: { control_inputs: anything },
    run: () => new SimpleManager(scopeType, [], {}),
  }),
  define('tensorflow.executing_eagerly', {
    doc: 'True outside a tf.function.',
    params: {},
    run: () => !isInFunction(),
  }),
  define('tensorflow.inside_function', { doc: 'True inside a tf.function.', params: {}, run: isInFunction }),
  define('tensorflow.no_op', { doc: 'Does nothing.', params: { name }, run: () => null }),
  define('tensorflow.group', {
    doc: 'Waits for operations. Eager ones are done already.',
    params: { inputs: rest(anything), name: keywordOnly(name) },
    run: () => null,
  }),
  define('tensorflow.config.experimental.enable_op_determinism', {
    doc: 'Makes every operation repeatable, as all are here.',
    params: {},
    run: () => null,
  }),
  define('tensorflow.config.set_visible_devices', {
    doc: 'Hides accelerators, of which a program sees none here.',
    params: { devices: anything, device_type: optional(string) },
    run: () => null,
  }),
  define('tensorflow.autograph.set_verbosity', {
    doc: 'How much AutoGraph logs. It does not run here.',
    params: { level: anything, alsologtostdout: optional(flag) },
    run: () => null,
  }),
  define('tensorflow.get_logger', { doc: "TensorFlow's logger.", params: {}, run: () => getLogger('tensorflow') }),
  define('tensorflow.config.run_functions_eagerly', {
    doc: 'Whether a tf.function is called as a plain function, whose results are not converted.',
    params: { run_eagerly: flag },
    run({ run_eagerly }) {
      scopes().runsEagerly = run_eagerly;
    },
  }),
  define('tensorflow.config.list_physical_devices', {
    doc: 'The one CPU.',
    params: { device_type: optional(string) },
    run: ({ device_type = 'CPU' }) =>
      new PyList(device_type === 'CPU' ? [call(deviceType(), ['/physical_device:CPU:0', 'CPU'])] : []),
  }),
];
