// `sdpa_kernel`, which limits the kernels that `scaled_dot_product_attention` may choose from.
import { PySequence } from '../../../../python/containers/sequences';
import { perRun } from '../../../../python/core/machine';
import { anything, flag, unsupportedUnless, withDefault } from '../../../../python/core/params';
import { isInstance, PyType, Singleton, typeName } from '../../../../python/core/type';
import { PyObject, type Value } from '../../../../python/core/value';
import { assertionError, pythonFunction } from '../../core/python';

export const backendType = new PyType('SDPBackend', { module: 'torch.nn.attention' });
for (const name of ['name', 'value', 'ERROR', 'OVERRIDEABLE']) backendType.realNames.add(name);

const BACKENDS = ['MATH', 'FLASH_ATTENTION', 'EFFICIENT_ATTENTION', 'CUDNN_ATTENTION'].map((name, code) => {
  const backend = new Singleton(backendType, `<SDPBackend.${name}: ${code}>`);
  backendType.attributes.set(name, backend);
  return backend;
});

/** For each open block, the innermost last. */
const choices = perRun((): (readonly Value[])[] => []);

/** The CPU has these two. */
export function mayUse(kernel: 'composed' | 'fused'): boolean {
  return (
    choices()
      .at(-1)
      ?.includes(BACKENDS[Number(kernel === 'fused')]) ?? true
  );
}

const choiceType = new PyType('_GeneratorContextManager', { module: 'contextlib' });

class KernelChoice extends PyObject {
  readonly type = choiceType;

  constructor(private readonly backends: readonly Value[]) {
    super();
  }

  override enter(): Value {
    choices().push(this.backends);
    return null;
  }

  override exit(): boolean {
    choices().pop();
    return false;
  }
}

export const sdpaKernel = pythonFunction('torch.nn.attention.sdpa_kernel', {
  doc: 'A block in which attention may use only these kernels.',
  params: { backends: anything, set_priority: unsupportedUnless(false) },
  run({ backends }) {
    const chosen = backends instanceof PySequence ? backends.items : [backends];
    if (chosen.every((each) => isInstance(each, backendType))) return new KernelChoice(chosen);
    throw assertionError(
      `Backend must be an instance of SDPBackend or a list of SDPBackend instances, got ${typeName(backends)}`,
    );
  },
});

const on = withDefault(flag, true);

export const sdpKernel = pythonFunction('torch.backends.cuda.sdp_kernel', {
  doc: 'The older spelling of `sdpa_kernel`, with a flag for each kernel.',
  params: { enable_flash: on, enable_math: on, enable_mem_efficient: on, enable_cudnn: on },
  run({ enable_math, enable_flash, enable_mem_efficient, enable_cudnn }) {
    const flags = [enable_math, enable_flash, enable_mem_efficient, enable_cudnn];
    return new KernelChoice(BACKENDS.filter((_, code) => flags[code]));
  },
});
