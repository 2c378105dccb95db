// PyTorch's creation, views, random numbers and autograd.
import { everyForm, words } from '../words';

export const SPECIAL_CALLS = {
  'torch.from_numpy': 'a.numpy()',
  'torch.full': '(2,), s',
  'torch.full_like': 'torch.ones(2), s',
  'Tensor.new_full': 'torch.ones(1), (2,), s',
  'torch.arange': 's, 9',
  'torch.linspace': 's, t, 3',
  'torch.logspace': 's, t, 3',
  'torch.fill': 'torch.ones(2), s',
  'torch.fill_': 'torch.ones(2), s',
  'Tensor.fill_': 'torch.ones(2), s',
  'Tensor.apply_': 'v, abs',
  'Tensor.bernoulli_': 'torch.ones(2), v',
  'Tensor.unfold': 'u, 0, 2, 1',
  'Tensor.__deepcopy__': 'a, {}',
  'torch._softmax_backward_data': 'v, w, 0, v.dtype',
  'torch.permute': 'a, (1, 0)',
  'torch.flip': 'a, (0,)',
  'torch.repeat_interleave': 'v, j',
  ...everyForm('unflatten', 'v, 0, (1, 2)'),
  ...everyForm('narrow narrow_copy', 'a, 0, 0, 1'),
  ...everyForm('as_strided', 'a, (2,), (3,)'),
  'Tensor.as_strided_': 'a.clone(), (2,), (3,)',
  ...everyForm('split_with_sizes', 'v, (1, 1)'),
  ...everyForm('dsplit', 'a[None], 2'),
  'torch.autograd.grad': 'v.requires_grad_() ** 2, v, w',
  'torch.autograd.functional.jacobian': 'lambda x: x ** 2, s',
  'torch.autograd.functional.hessian': 'lambda x: x ** 3, s',
};

export const EXEMPT = {
  'only the shape and dtype of the input count': words(`
    torch.zeros_like torch.ones_like torch.empty_like torch.rand_like torch.randn_like torch.randint_like
    Tensor.new_zeros Tensor.new_ones Tensor.new_empty Tensor.new_empty_strided`),
  'it overwrites its input with values that come from no tensor': words(`
    torch.zero_ Tensor.zero_ Tensor.uniform_ Tensor.normal_ Tensor.random_ Tensor.exponential_ Tensor.log_normal_
    Tensor.cauchy_ Tensor.geometric_`),
  'its numbers are sizes, and no cell holds them': words(`
    torch.zeros torch.ones torch.empty torch.empty_strided torch.empty_permuted torch.eye torch.hann_window
    torch.hamming_window torch.TypedStorage torch.UntypedStorage torch.rand torch.randn torch.randint torch.randperm`),
  'it takes no tensor': words(`
    torch.device torch.finfo torch.iinfo torch.promote_types torch.can_cast torch.set_default_dtype
    torch.set_default_device torch.Generator torch.set_grad_enabled torch.autocast torch._check
    torch.is_autocast_enabled torch.set_float32_matmul_precision
    torch.autograd.detect_anomaly torch.autograd.set_detect_anomaly torch.autograd.Function`),
  'it gives no tensor': words(`
    torch.set_rng_state torch.autograd.backward Tensor.backward Tensor.retain_grad Tensor.register_hook
    Tensor.register_post_accumulate_grad_hook`),
};

for (const kind of words('Char Short Int Byte Half BFloat16 Double')) SPECIAL_CALLS[`torch.${kind}Tensor`] = '[k, 2]';
