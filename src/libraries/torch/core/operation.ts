// One record gives `torch.f`, `Tensor.f`, `Tensor.f_` and `out=`, and says what autograd shows of them.

import { Tensor } from '../../../engine';
import { PySequence } from '../../../python/containers/sequences';
import {
  type Arguments,
  type Definition,
  define as defineNative,
  NativeFunction,
  type Params,
} from '../../../python/core/define';
import { typeError } from '../../../python/core/errors';
import type { ModuleContents, PyModule } from '../../../python/core/module';
import { anything, keywordOnly, optional, type ParamList } from '../../../python/core/params';
import { typeName } from '../../../python/core/type';
import type { Keywords, Value } from '../../../python/core/value';
import { callCasting } from './autocast';
import { Binder, bindFirst, invalidCombination } from './binding';
import {
  type Call,
  isTracked,
  type Outcome,
  perform,
  performInPlace,
  relayInPlace,
  type Saved,
  type SavingContext,
} from './calls';
import { setRequiresGrad } from './graph';
import { performInto } from './out';
import { changeRepeatedly, leavingUnchanged, sharesCells } from './overtaking';
import { tensorValue } from './params';
import { KERNELS_WITHOUT_UNSIGNED, refuseUnsigned } from './unsigned';
import { TorchTensor } from './values';
import { worded } from './wording';
import { storeResult } from './writing';

/** `torch.f`, `Tensor.f`, `Tensor.f_`, `torch.f_`, and the keyword `out` of `torch.f`. */
export type Form = 'function' | 'method' | 'inPlace' | 'inPlaceFunction' | 'out';

/** One way to call a function. Its body sees only the engine's tensors. */
export interface Signature<Declared extends Params> {
  /** In PyTorch's order and with its names. A method's `self` is the one called `input`, or else the first. */
  readonly params: Declared;
  run(args: Arguments<Declared>): Outcome;
  /** The in-place forms, where storing the result of `run` in `input` would not do. */
  update?(args: Arguments<Declared>): void;
  /** The name of the result's `grad_fn`, or null if it has no gradient. A result with no known name cannot be printed. */
  readonly gradFn?: string | null | ((args: Arguments<Declared>, context: SavingContext) => string | undefined);
  /** What PyTorch keeps for the backward pass, which then fails if that has changed or has been used up. */
  readonly saves?: 'inputs' | 'result' | 'both' | ((args: Arguments<Declared>, context: SavingContext) => Saved);
  /** PyTorch makes each of several views by a call of its own, so autograd lets them be changed in place. */
  readonly areResultsSeparate?: boolean;
  /** Limits this signature to some of the function's forms. */
  readonly only?: readonly Form[];
}

export interface Description {
  /** One sentence, shown by the editor. */
  readonly doc: string;
  /** By default a function and a method. */
  readonly forms?: readonly Form[];
  /** Other names with the same forms. */
  readonly aliases?: readonly string[];
  /** The real function has more signatures than are declared, so a wrong call is "an invalid combination". */
  readonly isOverloaded?: boolean;
  /** The exception to that: with this many arguments, only one of its signatures could be meant. */
  readonly plainCount?: number;
  /** Either operand may be a number, but not both. */
  readonly needsTensor?: boolean;
  /** Its in-place form changes the tensor's layout, and not its cells. */
  readonly isView?: boolean;
  /** The function that parses its arguments, where that is another, whose name its `TypeError`s then have. */
  readonly parsedAs?: string;
  /** Whether `out` may have another dtype, as it may for element-wise functions. */
  readonly castsToOut?: boolean;
}

export const EVERY_FORM: readonly Form[] = ['function', 'method', 'inPlace', 'out'];
export const WITH_OUT: readonly Form[] = ['function', 'method', 'out'];
export const FUNCTION_ONLY: readonly Form[] = ['function'];
export const METHOD_ONLY: readonly Form[] = ['method'];
export const WITH_IN_PLACE: readonly Form[] = ['function', 'method', 'inPlace'];

type AnySignature = Signature<Params>;

/** Types a further signature for `operation`. */
export function overload<Declared extends Params>(signature: Signature<Declared>): AnySignature {
  return signature as AnySignature;
}

function collectSources(found: TorchTensor[], values: Iterable<Value>): TorchTensor[] {
  for (const value of values) {
    if (value instanceof TorchTensor) found.push(value);
    else if (value instanceof PySequence)
      for (const item of value.items) if (item instanceof TorchTensor) found.push(item);
  }
  return found;
}

function backwardOf(
  { gradFn, saves }: AnySignature,
  args: Record<string, unknown>,
  sources: TorchTensor[],
): Call['backward'] {
  if (gradFn === null) return undefined;
  return {
    gradFn: (context) => (typeof gradFn === 'function' ? gradFn(args, context) : gradFn),
    saves(context) {
      if (typeof saves !== 'string') return saves?.(args, context) ?? [];
      const inputs = saves === 'result' ? [] : sources.map(({ tensor }) => tensor);
      return saves === 'inputs' ? inputs : [...inputs, ...context.results];
    },
  };
}

const selfName = ({ params }: AnySignature): string => ('input' in params ? 'input' : Object.keys(params)[0]);
const OUT: ParamList = [['out', keywordOnly(optional(anything))]];

function paramsIn(form: Form, signature: AnySignature, { forms = [] }: Description): ParamList {
  const declared = Object.entries(signature.params);
  if (form === 'method' || form === 'inPlace') return declared.filter(([name]) => name !== selfName(signature));
  const takesOut = form === 'function' && forms.includes('out') && (signature.only?.includes('out') ?? true);
  return takesOut ? [...declared, ...OUT] : declared;
}

/** These write one value everywhere, or look after overlaps themselves. */
const SAFE_ON_OVERLAPS = /fill|zero_|tri[lu]_|^copy_/;

export class TorchFunction extends NativeFunction {
  private readonly binders: readonly Binder[];
  private readonly hasSelf: boolean;
  /** As errors and named results have it: `linalg_qr`. */
  private readonly flatName: string;
  private readonly kernelWithoutUnsigned: string | undefined;

  constructor(
    fullName: string,
    private readonly form: Form,
    private readonly description: Description,
    private readonly signatures: readonly AnySignature[],
  ) {
    const hasSelf = form === 'method' || form === 'inPlace';
    const lists = signatures.map((signature) => paramsIn(form, signature, description));
    const shown = Object.fromEntries(hasSelf ? [['self', tensorValue], ...lists[0]] : lists[0]);
    const isVariant = form.startsWith('inPlace') && description.forms?.some((other) => !other.startsWith('inPlace'));
    super(fullName, {
      doc: isVariant ? `${description.doc} It works in place.` : description.doc,
      params: shown,
      run: () => null,
    });
    this.hasSelf = hasSelf;
    const path = fullName.replace(/^torch\.(Tensor\.)?/, '');
    this.flatName = path.replaceAll('.', '_');
    this.kernelWithoutUnsigned = KERNELS_WITHOUT_UNSIGNED.get(path.replace(/_$/, ''));
    const owner = { name: description.parsedAs ?? this.name, fullName };
    this.binders = lists.map((list) => new Binder(owner, list));
  }

  override get overloads(): readonly ParamList[] {
    const self = this.params.slice(0, Number(this.hasSelf));
    return this.signatures.map((signature) => [...self, ...paramsIn(this.form, signature, this.description)]);
  }

  override call(positional: readonly Value[], keywords?: Keywords): Value {
    return worded(() => callCasting(this.flatName, positional, keywords, (...args) => this.dispatch(...args)));
  }

  private dispatch(positional: readonly Value[], keywords: Keywords | undefined): Value {
    const { name, form, hasSelf, description } = this;
    const [first = null] = positional;
    if (hasSelf && !(first instanceof TorchTensor))
      throw typeError(
        `descriptor '${name}' for 'torch._C.TensorBase' objects doesn't apply to a '${typeName(first)}' object`,
      );
    const given = hasSelf ? positional.slice(1) : positional;
    const hasMore =
      description.isOverloaded === true && given.length + (keywords?.size ?? 0) !== description.plainCount;
    const [which, args] = bindFirst(name, this.binders, hasMore, given, keywords);
    const signature = this.signatures[which];
    const self = selfName(signature);
    if (hasSelf) args[self] = signature.params[self].convert(first, { owner: this, name: 'self' });
    const sources = collectSources([], positional);
    for (const [keyword, value] of keywords ?? []) if (keyword !== 'out') collectSources(sources, [value]);
    if (description.needsTensor && sources.length === 0) throw invalidCombination(this.flatName, given, keywords);
    const input = args[self];
    if (this.kernelWithoutUnsigned && input instanceof Tensor) refuseUnsigned(input.dtype, this.kernelWithoutUnsigned);

    const call = {
      name: this.flatName,
      sources,
      areResultsSeparate: signature.areResultsSeparate,
      backward: backwardOf(signature, args, sources),
    };
    if (form === 'inPlace' || form === 'inPlaceFunction') {
      const target = sources.find((source) => source.tensor === input || source === input);
      if (target) return this.change(target, call, signature, args);
      throw typeError(`${name}(): argument 'input' (position 1) must be Tensor, not ${typeName(first)}`);
    }
    const work = (): Outcome => signature.run(args);
    const out = args.out as Value | undefined;
    // A function that makes a tensor from nothing makes it in the dtype of `out`.
    if (out instanceof TorchTensor && 'requires_grad' in args) args.dtype ??= out.dtype;
    const result = out === undefined ? perform(call, work) : performInto(out, call, work, description.castsToOut);
    if (args.requires_grad === true && result instanceof TorchTensor) setRequiresGrad(result, true);
    return result;
  }

  private change(target: TorchTensor, call: Call, signature: AnySignature, args: Record<string, unknown>): Value {
    const { isView, castsToOut: isElementwise = false } = this.description;
    const compute = (): Tensor => signature.run(args) as Tensor;
    if (isView) return relayInPlace(target, call, compute);
    const [{ tensor }, inputs] = [target, call.sources.map((source) => source.tensor)];
    const write = (): void => update(signature, args, tensor, inputs);
    return performInPlace(target, call, () => {
      if (SAFE_ON_OVERLAPS.test(this.name)) write();
      else if (sharesCells(tensor))
        changeRepeatedly(tensor, compute, isElementwise && inputs.length === 1 && !isTracked(call));
      else if (isElementwise) write();
      else leavingUnchanged(inputs.toSpliced(inputs.indexOf(tensor), 1), tensor, write);
    });
  }
}

function update(signature: AnySignature, args: Record<string, unknown>, target: Tensor, inputs: Tensor[]): void {
  if (signature.update) {
    signature.update(args);
    return;
  }
  const result = signature.run(args);
  if (result instanceof Tensor) storeResult(target, result, inputs);
}

export interface Operation {
  /** For the module, and for `Tensor`: every form under every name. */
  readonly members: readonly TorchFunction[];
  readonly methods: readonly TorchFunction[];
  /** Calls it as a function, whether or not PyTorch has that form. */
  call(positional: readonly Value[], keywords?: Keywords): Value;
  callInPlace(positional: readonly Value[], keywords?: Keywords): Value;
}

/** `path` is the name after `torch.`, such as `sum` or `linalg.norm`. Signatures are tried in order. */
export function operation<Declared extends Params>(
  path: string,
  record: Description & Signature<Declared>,
  ...overloads: AnySignature[]
): Operation {
  const { forms = ['function', 'method'], aliases = [] } = record;
  const signatures = [overload(record), ...overloads];
  const make = (form: Form, name: string): TorchFunction => {
    const owner = form === 'method' || form === 'inPlace' ? 'torch.Tensor' : 'torch';
    const own = signatures.filter(({ only }) => only?.includes(form) ?? true);
    const fullName = `${owner}.${name}${form.startsWith('inPlace') ? '_' : ''}`;
    return new TorchFunction(fullName, form, record, own.length > 0 ? own : signatures);
  };
  const makeAll = (...wanted: Form[]): TorchFunction[] =>
    wanted.filter((form) => forms.includes(form)).flatMap((form) => [path, ...aliases].map((name) => make(form, name)));
  const [asFunction, inPlace] = [make('function', path), make('inPlace', path)];
  return {
    members: makeAll('function', 'inPlaceFunction'),
    methods: makeAll('method', 'inPlace'),
    call: (positional, keywords) => asFunction.call(positional, keywords),
    callInPlace: (positional, keywords) => inPlace.call(positional, keywords),
  };
}

/** For a function that binds its arguments as Python does, and deals in Python values. Autograd knows nothing of it. */
export function define<Declared extends Params>(fullName: string, definition: Definition<Declared>): NativeFunction {
  return defineNative(fullName, definition, worded);
}

/** What one folder of the library adds to `torch`. */
export interface Topic extends Pick<ModuleContents, 'members' | 'values' | 'variables'> {
  /** Their functions go to `torch` and their methods to `Tensor`. */
  readonly operations?: readonly Operation[];
  readonly methods?: readonly NativeFunction[];
  /** Submodules, each also reachable by `import` under its dotted name. List the direct children in `values` too. */
  readonly modules?: readonly PyModule[];
}
