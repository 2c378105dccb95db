// `no_grad` and its kin: each is a context manager and a decorator.
import { call, isCallable } from '../../../python/core/calling';
import { truthy } from '../../../python/core/conversion';
import { type Arguments, type Params, setConstructor } from '../../../python/core/define';
import { anything, omittable, withDefault } from '../../../python/core/params';
import { PyType } from '../../../python/core/type';
import { PyObject, type Value } from '../../../python/core/value';
import { PyGenerator } from '../../../python/evaluator/generator';
import { wrapperOf } from '../../../python/modules/functools-wrapping';
import { type GradMode, gradMode } from '../core/mode';
import { define } from '../core/operation';
import { bool } from '../core/params';

export class ModeManager extends PyObject {
  private outer: GradMode = { ...gradMode() };
  /** Some act as soon as they are called, with or without `with`. */
  private isEarly = false;
  private changes: Partial<GradMode> = {};

  constructor(
    readonly type: PyType,
    /** A function is asked each time that the block is entered. */
    private readonly wanted: Partial<GradMode> | (() => Partial<GradMode>),
  ) {
    super();
  }

  start(): this {
    this.enter();
    this.isEarly = true;
    return this;
  }

  override enter(): Value {
    if (!this.isEarly) this.outer = { ...gradMode() };
    this.changes = typeof this.wanted === 'function' ? this.wanted() : this.wanted;
    Object.assign(gradMode(), this.changes);
    return null;
  }

  override exit(): boolean {
    const names = Object.keys(this.changes) as (keyof GradMode)[];
    Object.assign(gradMode(), Object.fromEntries(names.map((name) => [name, this.outer[name]])));
    this.isEarly = false;
    return false;
  }

  private within<Result>(work: () => Result): Result {
    const manager = new ModeManager(this.type, this.wanted).start();
    try {
      return work();
    } finally {
      manager.exit();
    }
  }

  override call([decorated = null]: readonly Value[]): Value {
    if (this.isEarly) this.exit();
    return wrapperOf(decorated, (positional, keywords) => {
      const result = this.within(() => call(decorated, positional, keywords));
      if (result instanceof PyGenerator) {
        // The body of a generator runs later, a piece at a time.
        const resume = result.resume.bind(result);
        result.resume = (input) => this.within(() => resume(input));
      }
      return result;
    });
  }
}

function managerType<Declared extends Params>(
  path: string,
  doc: string,
  params: Declared,
  make: (args: Arguments<Declared>, manage: (changes: Partial<GradMode>) => ModeManager) => Value,
): PyType {
  const [module, name] = path.split('.');
  const type = new PyType(name, { module: `torch.autograd.${module}` });
  setConstructor(
    type,
    define(`torch.${name}`, { doc, params, run: (args) => make(args, (changes) => new ModeManager(type, changes)) }),
  );
  return type;
}

/** These also decorate without parentheses. */
function switchType(name: string, isEnabled: boolean, doc: string): PyType {
  return managerType(`grad_mode.${name}`, doc, { orig_func: omittable(anything) }, ({ orig_func }, manage) =>
    orig_func === undefined ? manage({ isEnabled }) : manage({ isEnabled }).call([orig_func]),
  );
}

export const GRAD_MODES = [
  switchType('no_grad', false, 'A context or decorator inside which autograd follows nothing.'),
  switchType('enable_grad', true, 'A context or decorator inside which autograd follows calls again.'),
  managerType(
    'grad_mode.set_grad_enabled',
    'Turns autograd on or off: from now on, or for a context or a function.',
    { mode: bool },
    ({ mode }, manage) => manage({ isEnabled: mode }).start(),
  ),
  managerType(
    'grad_mode.inference_mode',
    'Like no_grad, and autograd can never use the tensors made inside it.',
    { mode: withDefault(anything, true) },
    ({ mode }, manage) => {
      const manager = manage({ isEnabled: !truthy(mode), isInference: truthy(mode) });
      return isCallable(mode) ? manager.call([mode]) : manager;
    },
  ),
];

const check_nan = withDefault(bool, true);

export const ANOMALY_MODES = [
  managerType(
    'anomaly_mode.detect_anomaly',
    'A context in which a backward pass stops at the first NaN.',
    { check_nan },
    ({ check_nan }, manage) => manage({ detectsAnomalies: true, checksNan: check_nan }),
  ),
  managerType(
    'anomaly_mode.set_detect_anomaly',
    'Says whether a backward pass stops at the first NaN.',
    { mode: bool, check_nan },
    ({ mode, check_nan }, manage) => manage({ detectsAnomalies: mode, checksNan: check_nan }).start(),
  ),
];

const QUESTIONS: readonly (readonly [name: string, field: Exclude<keyof GradMode, 'autocast'>, doc: string])[] = [
  ['is_grad_enabled', 'isEnabled', 'Whether autograd follows calls now.'],
  ['is_inference_mode_enabled', 'isInference', 'Whether this is inside inference_mode.'],
  ['is_anomaly_enabled', 'detectsAnomalies', 'Whether anomaly detection is on.'],
];

export const MODE_QUESTIONS = QUESTIONS.map(([name, field, doc]) =>
  define(`torch.${name}`, { doc, params: {}, run: () => gradMode()[field] }),
);
